//! A worked solution: who wins, and the strategy that shows it.

use super::tree::{Account, Extent, Tree};
use super::{narration, prose};
use crate::budget::SolveError;
use crate::game::{Names, Position, Team};
use crate::solve::Solver;
use crate::text::counted;

/// As deep as a person would read.
pub(crate) const READABLE: Extent = Extent { depth: usize::MAX, defences: 100 };

/// The most defences to work out for a depth that is asked for, unless the user says otherwise.
pub(crate) const MOST_DEFENCES: usize = 20_000;

pub(crate) struct Explanation<'a> {
    pub(crate) names: &'a Names,
    /// What is said before the strategies, if no one of them tells the result.
    pub(crate) result: Option<String>,
    /// Each after its title.
    pub(crate) strategies: Vec<(String, Tree)>,
    pub(crate) account: Account,
}

impl<'a> Explanation<'a> {
    /// Of whether `team` can force a win, or without one, of who can alone.
    pub(crate) fn new(
        position: &Position,
        team: Option<Team>,
        names: &'a Names,
        extent: Extent,
        solver: &mut Solver,
    ) -> Result<Self, SolveError> {
        let winner = if team.is_none() { solver.winner(position)? } else { None };
        let mut account = Account { budget: solver.budget().clone(), bytes: 0 };
        let mut grow = |team: Team| Tree::grow(solver, position, team, extent, &mut account);
        let (mut result, mut strategies) = (None, Vec::new());
        if let Some(team) = team {
            let tree = grow(team)?;
            let mut title = narration::team_result(position, team, tree.winners == team, names);
            if tree.winners != team && !position.is_over() {
                title += &format!(" {} can.", names.of_team(tree.winners));
            }
            strategies.push((title, tree));
        } else if let Some(seat) = winner {
            strategies.push((narration::winner(position, winner, names), grow(seat.into())?));
        } else {
            result = Some(narration::winner(position, None, names));
            for seat in position.still_in() {
                let others = names.of_team(position.still_in().filter(|&other| other != seat).collect());
                strategies.push((format!("{others} can stop {}.", names.of(seat)), grow(seat.into())?));
            }
        }
        Ok(Self { names, result, strategies, account })
    }

    /// The lines that follow `setting`. `advice` follows the note that a strategy is not shown whole.
    pub(crate) fn prose(mut self, setting: &str, advice: &str) -> Result<String, SolveError> {
        let mut text = format!("{setting}\n");
        text.extend(self.result.map(|result| format!("\n{result}\n")));
        for (title, tree) in &self.strategies {
            text += &format!("\n{title}\n");
            prose::tell(tree, self.names, &mut text, &mut self.account)?;
            if !tree.is_complete() {
                text += &format!("Shown to {} of the losing side.{advice}\n", counted(tree.depth, "turn"));
            }
        }
        Ok(text)
    }
}

impl Solver {
    /// A worked solution in prose, as `cardnim explain` prints it: the key move, each defence and its answer, as
    /// deep as stays readable. The wording may change between releases.
    ///
    /// ```
    /// let text = cardnim::Solver::new().explain(&"10 1..5 1..5".parse()?)?;
    /// assert!(text.contains("The key move: Alice plays 4, leaving 6."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the time or memory limit.
    pub fn explain(&mut self, position: &Position) -> Result<String, SolveError> {
        let names = Names::standard(position.players());
        Explanation::new(position, None, &names, READABLE, self)?
            .prose(&narration::setting(position, &[], &names), "")
    }
}
