//! Solving a grid of openings, and joining maps.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cells::{Atlas, Cell, Opening};
use super::csv::{self, Row};
use super::format::Format;
use super::grid::{Grid, Shard};
use super::store::{self, Store};
use super::survey::{BYTES_A_CELL, Doubt, Survey};
use crate::job::{Listener, Refusal, Spelling};
use crate::solve::Solver;
use crate::text::{counted, place};

/// What making a map and checking one have in common.
pub(crate) struct Scope<'a> {
    pub(crate) grid: Option<Grid>,
    pub(crate) shard: Shard,
    /// The file to save to as the work goes on, and to resume from.
    pub(crate) out: Option<&'a Path>,
    pub(crate) max_cells: u64,
    pub(crate) limits: &'a Solver,
    /// For each opening.
    pub(crate) time: Duration,
    pub(crate) spelling: Spelling,
    pub(crate) listener: &'a dyn Listener,
}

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
        let (open, time) =
            (openings.iter().copied().filter(|&opening| answer(&atlas, opening).is_none()), self.time);
        let survey =
            Survey { enters_unknown: true, ..self.survey(open.collect(), openings.len(), openings.len()) };
        let doubts = survey.run(&mut atlas, &mut publish, |opening, fresh, kept| {
            let answer = kept.get_or_insert(fresh).within(time, |solver| solver.solve(&opening.position()));
            answer.map(Cell::from).map_err(Doubt::GaveUp)
        })?;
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

    pub(super) fn check_size(&self) -> Result<(), Refusal> {
        let (cells, cap) = (self.grid.as_ref().map_or(0, Grid::len), self.max_cells);
        if cells > cap {
            let advice = format!("narrow it, or raise {}", self.spelling.of("max-cells"));
            return Err(Refusal::input(format!(
                "the grid has {cells} openings, over the cap of {cap}: {advice}"
            )));
        }
        Ok(self.limits.budget().check_scratch((cells * BYTES_A_CELL) as f64)?)
    }

    /// Of the `open` ones among `all`, beside so many cells that are `held` in memory.
    pub(super) fn survey(&self, open: Vec<Opening>, all: usize, held: usize) -> Survey<'_> {
        let limits = Solver::with_budget(
            self.limits.engine(),
            self.limits.budget().holding(held as u64 * BYTES_A_CELL),
        );
        Survey { limits, open, all, enters_unknown: false, listener: self.listener }
    }
}

/// This is how a lost or unfinished shard shows.
fn gap_in(merged: &Atlas) -> Option<String> {
    let all: u64 = Grid::around(merged).iter().map(Grid::len).sum();
    match (
        all - merged.cells().len() as u64,
        merged.cells().filter(|&(_, cell)| cell == Cell::Unknown).count(),
    ) {
        _ if all == 0 => Some("incomplete: the files hold no opening".to_owned()),
        (0, 0) => None,
        (missing, unknown) => Some(format!(
            "incomplete: of the {} that the files span, {missing} missing and {unknown} unknown. \
             Add --stones and --cards to solve them.",
            counted(all, "opening")
        )),
    }
}
