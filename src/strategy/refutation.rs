//! Sample games that show a claim, or a solver's reply, to be wrong.

use super::{Strategy, narration};
use crate::budget::SolveError;
use crate::game::{Card, Names, Position, Team};
use crate::solve::Solver;

/// The most cards of one game that are shown.
const LONGEST: usize = 40;

pub(crate) struct Refutation<'a> {
    pub(crate) lines: Vec<String>,
    pub(crate) names: &'a Names,
    pub(crate) solver: &'a mut Solver,
}

impl<'a> Refutation<'a> {
    /// The lines that `argue` writes. At a limit they are cut short, and say so.
    pub(crate) fn write(
        names: &'a Names,
        solver: &'a mut Solver,
        argue: impl FnOnce(&mut Self) -> Result<(), SolveError>,
    ) -> Vec<String> {
        let mut refutation = Self { lines: Vec::new(), names, solver };
        if let Err(limit) = argue(&mut refutation) {
            refutation.lines.push(format!("The search for the refuting play stopped: {limit}."));
        }
        refutation.lines
    }

    /// Adds one game, starting with `first` if given, in which the better of `team` and the rest wins. The losers
    /// avoid losing at once while they can.
    pub(crate) fn play_out(
        &mut self,
        lead: &str,
        start: &Position,
        first: Option<Card>,
        team: Team,
    ) -> Result<(), SolveError> {
        let mut position = first.and_then(|card| start.play(card).ok()).unwrap_or_else(|| start.clone());
        let mut strategy = Strategy::of_winning_side(self.solver, &position, team)?;
        let winners = self.names.of_team(strategy.winners);
        self.lines.push(format!("{lead}{winners} can force a win, as in this game:"));
        let mut tell = |line: String| self.lines.push(format!("  {line}"));
        first.into_iter().for_each(|card| tell(narration::play(start, card, &position, self.names)));
        for _ in 0..LONGEST {
            let chosen = strategy.key_move(&position)?.or_else(|| {
                let holds_out = |next: &Position| !next.is_over() && strategy.finish(next).is_none();
                position.successors().max_by_key(|(card, next)| (card.fits(position.pile()), holds_out(next)))
            });
            let Some((card, next)) = chosen else { break };
            tell(narration::play(&position, card, &next, self.names));
            position = next;
        }
        tell(match position.winner() {
            Some(winner) => format!("{} wins.", self.names.of(winner)),
            None => "Play goes on from there.".to_owned(),
        });
        Ok(())
    }
}
