//! Varied scenarios with their answers, drawn as the suites' positions are.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::Suite;
use super::cases::{Kind, Sampler};
use crate::budget::SolveError;
use crate::game::{HouseRules, Position, Seat};
use crate::job::{Listener, Refusal};
use crate::scenario::{Moves, Scenario};
use crate::solve::Solver;
use crate::strategy::Puzzle;
use crate::strategy::length::{BYTES_A_POSITION, wins_within};

pub(crate) struct Wish {
    pub(crate) count: usize,
    pub(crate) seed: u64,
    pub(crate) rules: HouseRules,
    /// With none, every suite that has one kind of position, if the rules allow it.
    pub(crate) suites: Vec<Suite>,
    /// Only positions that the first player wins with just one card.
    pub(crate) unique: bool,
    /// Only positions that the first player wins in so many turns.
    pub(crate) turns: Option<RangeInclusive<u32>>,
}

/// Tells `listener` a scenario file, a scenario at a time, within the limits of `solver`.
pub(crate) fn generate(wish: &Wish, solver: &Solver, listener: &dyn Listener) -> Result<(), Refusal> {
    wish.suites.iter().try_for_each(|suite| suite.check(wish.rules))?;
    let is_wished = |suite: &&Suite| wish.suites.is_empty() || wish.suites.contains(suite);
    let suites = Suite::ALL.iter().filter(is_wished).filter(|suite| suite.check(wish.rules).is_ok());
    let mut kinds = Vec::from_iter(suites.filter_map(|suite| Some((suite.name(), suite.kind()?))));
    // The solver has half of the memory, and the positions that were seen the rest.
    let (sampler, solver) = (Sampler::new(wish.seed), solver.with_share(2));
    let (mut source, mut written) = (Source { sampler, solver, seen: HashSet::new(), wish }, 0);
    while written < wish.count {
        listener.check_is_heard()?;
        let Some(turn) = written.checked_rem(kinds.len()) else {
            return Err(Refusal::input(format!(
                "only {written} different scenarios of that kind were found"
            )));
        };
        let (tag, kind) = kinds[turn];
        let Some(position) = source.next(kind)? else {
            kinds.remove(turn);
            continue;
        };
        let heading = (&*position.to_string(), vec![tag.to_owned()]);
        let scenario = Scenario::answered(heading, &Puzzle::of(&position), Moves::All, &mut source.solver)?;
        listener.tell(&format!("{}{scenario}", if written == 0 { "" } else { "---\n" }))?;
        written += 1;
    }
    Ok(())
}

struct Source<'a> {
    sampler: Sampler,
    solver: Solver,
    /// Those that were given, or are no puzzle of the kind wished for.
    seen: HashSet<Position>,
    wish: &'a Wish,
}

impl Source<'_> {
    /// A position not seen before, or `None` if the kind has run dry. Most random positions are lost, so this
    /// tosses a coin for the outcome, and looks a little for one that has it.
    fn next(&mut self, kind: Kind) -> Result<Option<Position>, SolveError> {
        const CHOOSY_DRAWS: u32 = 10;
        const MOST_DRAWS: u32 = 10_000;
        let wanted = self.sampler.pick(&[true, false]);
        for draw in 0..MOST_DRAWS {
            self.solver.budget().check()?;
            self.solver.budget().check_scratch((self.seen.len() * BYTES_A_POSITION) as f64)?;
            let position = self.sampler.cheap(kind, self.wish.rules);
            if self.seen.contains(&position) {
                continue;
            }
            let wants_puzzles = self.wish.unique || self.wish.turns.is_some();
            let suits = match wants_puzzles {
                true => self.is_a_puzzle(&position)?,
                false => draw >= CHOOSY_DRAWS || self.solver.can_force_win(&position, Seat::FIRST)? == wanted,
            };
            if suits || wants_puzzles {
                self.seen.insert(position.clone());
            }
            if suits {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn is_a_puzzle(&mut self, position: &Position) -> Result<bool, SolveError> {
        let Wish { unique, turns, .. } = self.wish;
        // No game lasts longer than the hand does, or under `pass-on` the pile.
        let is_refilled = position.rules().has(HouseRules::PASS_ON);
        let longest =
            if is_refilled { position.pile().get() } else { position.hand(Seat::FIRST).len() as u32 };
        let budget = self.solver.budget().clone();
        let takes_at_most =
            |most: u32| Ok(most >= longest || wins_within(position, Seat::FIRST, most, &budget)?);
        let (least, most) = turns.clone().unwrap_or(1..=longest).into_inner();
        Ok(least <= longest
            && self.solver.can_force_win(position, Seat::FIRST)?
            && (!unique || self.solver.winning_moves(position, Seat::FIRST)?.len() == 1)
            && (turns.is_none() || !takes_at_most(least - 1)? && takes_at_most(most)?))
    }
}
