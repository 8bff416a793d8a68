//! Proving and checking each cell of a map.

use std::collections::BTreeSet;
use std::path::Path;

use super::cells::{Atlas, Cell, Opening};
use super::grid::Grid;
use super::store::{self, CHECKERS, Store};
use super::survey::{Doubt, Doubts, Scope};
use crate::budget::SolveError;
use crate::certificate::notary::confirm;
use crate::certificate::prove::adviser;
use crate::certificate::{Order, ProveError, Verdict, Version};
use crate::game::{Card, Seat};
use crate::job::Refusal;
use crate::solve::Solver;
use crate::status::Status;
use crate::strategy::Puzzle;
use crate::text::{grouped, place};

pub(crate) struct Audit<'a> {
    pub(crate) map: &'a Path,
    pub(crate) is_chosen: &'a dyn Fn(Opening) -> bool,
    /// How many cells to draw, and from which seed. The shards share one sample.
    pub(crate) sample: Option<(usize, u64)>,
}

pub(crate) struct Audited {
    pub(crate) status: Status,
    /// A line of counts.
    pub(crate) summary: String,
    /// The first opening that was given up, and why.
    pub(crate) gap: Option<String>,
}

impl Audit<'_> {
    /// Each opening of the grid of `scope` is asked for, whether or not the map has it.
    pub(crate) fn run(&self, scope: &Scope) -> Result<Audited, Refusal> {
        scope.check_size()?;
        let mut map = Atlas::new(scope.max_cells);
        store::add("verify", self.map, &mut map)?;
        let (mut chosen, unknown): (Vec<_>, Vec<_>) =
            map.cells().filter(|cell| (self.is_chosen)(cell.0)).partition(|(_, cell)| *cell != Cell::Unknown);
        // Unless the players are given too, the grid is that of each number of players that the map has in it.
        let counts = BTreeSet::from_iter(chosen.iter().chain(&unknown).map(|cell| cell.0.players));
        let asked = scope.grid.iter().flat_map(Grid::openings);
        let asked =
            asked.flat_map(|opening| counts.iter().map(move |&players| Opening { players, ..opening }));
        let missing =
            asked.filter(|&opening| scope.shard.holds(opening) && map.get(opening).is_none()).count();
        let in_shard = |cell: &(Opening, Cell)| scope.shard.holds(cell.0);
        let unknown = unknown.into_iter().filter(in_shard).count();
        if unknown == 0 && !chosen.iter().any(in_shard) {
            return Err(Refusal::file("verify", self.map, "it has no answer for any of those openings"));
        }
        if let Some((size, seed)) = self.sample {
            let size = chosen.len().min(size);
            chosen = fastrand::Rng::with_seed(seed).choose_multiple(chosen, size);
            chosen.sort_unstable_by_key(|&(opening, _)| opening);
        }
        chosen.retain(in_shard);

        let (store, earlier) =
            scope.out.map(|out| Store::of_accepted(out, scope.max_cells)).transpose()?.unzip();
        let is_open = |&(opening, cell): &(Opening, Cell)| {
            earlier.as_ref().is_none_or(|list| list.get(opening) != Some(cell))
        };
        let open = Vec::from_iter(chosen.iter().filter(|cell| is_open(cell)).map(|cell| cell.0));
        let save =
            |found: &Atlas, is_finished| store.iter().try_for_each(|store| store.save(found, is_finished));
        let (time, mut found) = (scope.time, Atlas::new(scope.max_cells));
        let work = |opening, mut limits: Solver, kept: &mut Option<Solver>| {
            let (cell, kept) = (map.cells[&opening], kept.get_or_insert_with(|| adviser(&limits)));
            limits.within(time, |limits| check(opening, cell, limits, kept)).map(|()| cell)
        };
        let Doubts { wrong, given_up } = scope.survey(
            (&open, chosen.len(), map.cells().len()),
            &mut found,
            |so_far| save(so_far, false),
            work,
        )?;
        save(&found, true)?;

        let (earlier, number) = (chosen.len() - open.len(), |count: usize| grouped(count as u64));
        let accepted = number(earlier + found.cells().len() - given_up.len());
        let mut summary = format!(
            "{}: {accepted} of {} accepted by {CHECKERS}",
            place(self.map, None),
            number(chosen.len())
        );
        let remarks = [
            (earlier, "of them in earlier runs"),
            (wrong, "wrong or rejected"),
            (given_up.len(), "given up"),
            (unknown, "more left out as `unknown`"),
            (missing, "more missing from the map"),
        ];
        summary.extend(
            remarks
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, what)| format!(", {} {what}", number(*count))),
        );
        let gap = given_up.first_key_value().map(|(first, &limit)| {
            format!("The first given up, `{first}`: {}", scope.spelling.remedy(limit))
        });
        Ok(Audited {
            status: Status::of(wrong, given_up.len() + unknown + missing),
            summary: summary + ".",
            gap,
        })
    }
}

/// Proves what is true after the cell's card, if it has one, and compares the checked claim with the cell.
fn check(opening: Opening, cell: Cell, limits: &Solver, kept: &mut Solver) -> Result<(), Doubt> {
    let (played, expected) = match cell {
        Cell::First(card) => (Card::new(card).ok(), Seat::new(0)),
        Cell::Later(seat) => (None, Seat::new(usize::from(seat) - 1)),
        Cell::Nobody | Cell::Unknown => (None, None),
    };
    let order = Order { version: Some(Version::Lemmas), ..Order::default() };
    let puzzle = Puzzle::played(&opening.position(), played.as_slice());
    let (file, verified) = order.prove(&puzzle, limits, Some(kept)).map_err(|error| match error {
        ProveError::GaveUp(limit) => Doubt::GaveUp(limit),
        bug => Doubt::Wrong(format!("has no proof: {bug}")),
    })?;
    confirm(&file, &verified.claim, limits.with_share(2).budget()).map_err(|error| match error {
        SolveError::NotAccepted => Doubt::Wrong(format!("has no proof: {error}")),
        limit => Doubt::GaveUp(limit),
    })?;
    let winner = if let Verdict::Winner(seat) = verified.claim.verdict { Some(seat) } else { None };
    if winner == expected {
        return Ok(());
    }
    let [said, shown] = [expected, winner]
        .map(|seat| seat.map_or("nobody".to_owned(), |seat| format!("player {}", seat.index() + 1)));
    let (with, then) = played.map(|card| (format!(" with {card}"), "then ")).unwrap_or_default();
    Err(Doubt::Wrong(format!(
        "is wrong: the map says that {said} wins{with}, but a checked certificate shows that {shown} {then}can force a win"
    )))
}
