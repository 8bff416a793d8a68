//! Solving a grid of openings, and joining maps.

use std::path::PathBuf;

use super::cells::{Atlas, Cell};
use super::csv::{self, Row};
use super::format::Format;
use super::grid::Grid;
use super::store::{self, Store};
use super::survey::{Doubt, Scope};
use crate::job::Refusal;
use crate::text::{counted, place};

#[derive(serde::Serialize)]
pub(crate) struct Mapped {
    cells: Atlas,
    /// Why it falls short of a full grid, if it does.
    pub(crate) gap: Option<String>,
}

impl Scope<'_> {
    /// Solves what the files to `merge` lack of the grid, or without a grid, only joins them. Without a file to save
    /// to, the listener is told the map.
    pub(crate) fn map(&self, merge: &[PathBuf], format: Option<Format>) -> Result<Mapped, Refusal> {
        self.check_size()?;
        let mut known = Atlas::new(self.max_cells);
        merge.iter().try_for_each(|path| store::add("merge", path, &mut known))?;
        let opened = self.out.map(|path| Store::of_map(path, format, self.grid.as_ref(), self.max_cells));
        let (store, stored) = opened.transpose()?.unzip();
        let mut atlas = stored.unwrap_or_else(|| Atlas::new(self.max_cells));
        let deliver = |atlas: &Atlas| match &store {
            Some(store) => store.save(atlas, true),
            None => self.listener.tell(&format.unwrap_or_default().write(atlas)?),
        };
        let Some(grid) = &self.grid else {
            atlas.merge(known.cells())?;
            return deliver(&atlas).map(|()| Mapped { gap: gap_in(&atlas), cells: atlas });
        };
        let openings = Vec::from_iter(grid.openings().filter(|&opening| self.shard.holds(opening)));
        let answer = |atlas: &Atlas, opening| {
            Some((opening, atlas.get(opening).filter(|&cell| cell != Cell::Unknown)?))
        };
        atlas.merge(openings.iter().filter_map(|&opening| answer(&known, opening)))?;
        drop(known);

        // CSV is told a row at a time, once those before it are out.
        let (is_streamed, mut waiting) =
            (store.is_none() && format.unwrap_or_default() == Format::Csv, &openings[..]);
        let mut publish = |atlas: &Atlas| match &store {
            Some(store) => store.save(atlas, false),
            None if is_streamed => {
                let ready =
                    waiting.iter().map_while(|&opening| Some(Row(opening, atlas.get(opening)?).to_string()));
                let rows = Vec::from_iter(ready);
                waiting = &waiting[rows.len()..];
                self.listener.tell(&rows.concat())?;
                if waiting.is_empty() { Ok(()) } else { self.listener.check_is_heard() }
            }
            None => Ok(()),
        };
        self.listener.tell(if is_streamed { csv::HEADER } else { "" })?;
        let open = Vec::from_iter(openings.iter().copied().filter(|&one| answer(&atlas, one).is_none()));
        let time = self.time;
        let doubts = self.survey(
            (&open, openings.len(), openings.len()),
            &mut atlas,
            &mut publish,
            |opening, fresh, kept| {
                let answer =
                    kept.get_or_insert(fresh).within(time, |solver| solver.solve(&opening.position()));
                answer.map(Cell::from).map_err(Doubt::GaveUp)
            },
        )?;
        if is_streamed { publish(&atlas) } else { deliver(&atlas) }?;
        let gap = doubts.given_up.first_key_value().map(|(first, &limit)| {
            let (unknown, all, why) =
                (doubts.given_up.len(), counted(openings.len(), "opening"), self.spelling.remedy(limit));
            let again = store
                .map(|store| format!("\nAnother run on {} tries only those.", place(&store.out.path, None)));
            format!("unknown: {unknown} of {all}. The first, `{first}`: {why}{}", again.unwrap_or_default())
        });
        Ok(Mapped { cells: atlas, gap })
    }
}

/// This is how a lost or unfinished shard shows.
fn gap_in(merged: &Atlas) -> Option<String> {
    let all: u64 = Grid::around(merged).iter().map(Grid::len).sum();
    let unknown = merged.cells().filter(|&(_, cell)| cell == Cell::Unknown).count();
    match (all - merged.cells().len() as u64, unknown) {
        _ if all == 0 => Some("incomplete: the files hold no opening".to_owned()),
        (0, 0) => None,
        (missing, unknown) => Some(format!(
            "incomplete: of the {} that the files span, {missing} missing and {unknown} unknown. \
             Add --stones and --cards to solve them.",
            counted(all, "opening")
        )),
    }
}
