//! One [`Solver`] over the engines. They share the question and nothing else, so that they check each other.

pub(crate) mod advice;
mod answer;
mod engine;
mod fallback;
mod reference;
mod retrograde;
mod search;
mod tables;
mod verdict;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use advice::{Client, Question};
pub use answer::{Answer, Table};
pub use engine::Engine;
pub(crate) use search::Lemmas;
pub use search::{Technique, Uses};
use verdict::Verdict;

use crate::budget::{Budget, Moment, SolveError, Watch};
use crate::game::{Card, Hand, Pile, Position, Seat, Team};

/// Answers questions about positions, exactly or not at all.
///
/// ```
/// use cardnim::{Position, Seat, Solver};
///
/// let position: Position = "10 1..5 1..5".parse()?;
/// let answer = Solver::new().solve(&position)?;
/// assert_eq!(answer.winner, Some(Seat::FIRST));
/// assert_eq!(answer.winning_move.map(|card| card.get()), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    engine: Engine,
    budget: Budget,
    /// Who wins and how are usually asked in turn, and one run of an engine tells both.
    latest: Option<(Position, Team, Verdict)>,
    /// The latest position at which `auto` fell back on a table.
    tabulated: Option<Position>,
    search: search::Search,
}

impl Solver {
    /// A solver that picks its engine, uses every core and half of the available memory, and has no deadline.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_budget(engine: Engine, budget: Budget) -> Self {
        Self { engine, budget, ..Self::default() }
    }

    /// A new solver with this engine.
    pub(crate) fn under(&self, budget: Budget) -> Self {
        Self::with_budget(self.engine, budget)
    }

    /// A new solver with these limits, but only one of so many `parts` of the memory that they leave.
    pub(crate) fn with_share(&self, parts: u64) -> Self {
        let left = self.budget.memory().saturating_sub(self.budget.held);
        self.under(self.budget.holding(left / parts * (parts - 1)))
    }

    /// Uses `engine` for every question.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self::with_budget(engine, self.budget)
    }

    /// Uses at most `threads` threads, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self::with_budget(self.engine, Budget { threads: Some(threads.max(1)), ..self.budget })
    }

    /// Keeps the engines' tables within `bytes`.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self::with_budget(self.engine, Budget { memory: Some(bytes), ..self.budget })
    }

    /// For benchmarks and tests: switches these techniques of the search off. Set it after any other option.
    #[doc(hidden)]
    #[must_use]
    pub fn without(self, techniques: &[Technique]) -> Self {
        Self { search: search::Search::without(techniques), latest: None, ..self }
    }

    /// For benchmarks and tests: how often the search has used `technique`.
    #[doc(hidden)]
    pub fn uses(&self, technique: Technique) -> Uses {
        self.search.uses(technique)
    }

    /// Calls `watcher` many times a second while the solver works, from any of its threads, with a count of
    /// steps that rises. Once it breaks, that question and all later ones end in [`SolveError::Cancelled`].
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use cardnim::{SolveError, Solver};
    ///
    /// let mut solver = Solver::new().with_watcher(|steps| if steps < 50_000 { Continue(()) } else { Break(()) });
    /// assert_eq!(solver.solve(&"500 1..40 1..40".parse()?), Err(SolveError::Cancelled));
    /// # Ok::<(), cardnim::InputError>(())
    /// ```
    #[must_use]
    pub fn with_watcher(mut self, watcher: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        self.budget.watch = Some(Watch::new(watcher));
        self
    }

    /// Gives `questions` at most `time` together. Past that they end in [`SolveError::TimedOut`].
    pub fn within<T>(&mut self, time: Duration, questions: impl FnOnce(&mut Self) -> T) -> T {
        self.until(self.budget.within(time).deadline, questions)
    }

    /// Gives `questions` this deadline in place of its own.
    pub(crate) fn until<T>(&mut self, deadline: Option<Moment>, questions: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.budget.deadline, deadline);
        let answers = questions(self);
        self.budget.deadline = outer;
        answers
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Who can force a win alone, and a winning move if that is the mover.
    ///
    /// # Errors
    /// At the time or memory limit.
    pub fn solve(&mut self, position: &Position) -> Result<Answer, SolveError> {
        let mover: Team = position.mover().into_iter().collect();
        let winner = self.winner(position)?;
        let winning_move =
            if winner == position.mover() { self.winning_move(position, mover)? } else { None };
        Ok(Answer { winner, winning_move, engine: self.engine_for(position) })
    }

    /// Whether `team` can make one of its members the winner, whatever the others do together.
    ///
    /// # Errors
    /// At the time or memory limit.
    pub fn can_force_win(&mut self, position: &Position, team: impl Into<Team>) -> Result<bool, SolveError> {
        Ok(self.decide(position, team.into())?.team_wins)
    }

    /// A card after which the mover's side can force a win, when `team` plays the rest.
    ///
    /// # Errors
    /// At the time or memory limit.
    pub fn winning_move(
        &mut self,
        position: &Position,
        team: impl Into<Team>,
    ) -> Result<Option<Card>, SolveError> {
        Ok(self.find_winning_moves(position, team.into(), 1)?.pop())
    }

    /// Every card after which the mover's side can force a win, ascending, when `team` plays the rest.
    ///
    /// # Errors
    /// At the time or memory limit.
    pub fn winning_moves(
        &mut self,
        position: &Position,
        team: impl Into<Team>,
    ) -> Result<Vec<Card>, SolveError> {
        self.find_winning_moves(position, team.into(), usize::MAX)
    }

    /// The player who can force a win alone, if there is one.
    pub(crate) fn winner(&mut self, position: &Position) -> Result<Option<Seat>, SolveError> {
        let still_in: Vec<Seat> = position.still_in().collect();
        match still_in[..] {
            _ if position.is_over() => Ok(position.winner()),
            // Rule 7: of two, one wins.
            [mover, other] => Ok(Some(if self.can_force_win(position, mover)? { mover } else { other })),
            _ => {
                for seat in still_in {
                    if self.can_force_win(position, seat)? {
                        return Ok(Some(seat));
                    }
                }
                Ok(None)
            }
        }
    }

    /// Answers the questions of `client` about the game that starts with `pile` and `hands`, whose cards all fit
    /// and have no common factor. The search engine stays set up between them, on one thread.
    pub(crate) fn advise(&mut self, pile: Pile, hands: &[Hand; 2], client: &mut Client<'_>) {
        let is_searching = matches!(self.engine, Engine::Search | Engine::Auto);
        if !is_searching || !self.search.advise(pile, hands, &self.budget, client) {
            client(&mut |&Question { pile, hands, .. }| {
                let Ok(pile) = Pile::new(pile) else { return Ok(None) };
                let hands = hands.map(|cards| Hand::new(cards.iter().flat_map(|&card| Card::new(card))));
                let position = Position::new(pile, hands.into_iter().flatten()).expect("there are two hands");
                match position.mover() {
                    Some(Seat::FIRST) => Ok(self.winning_move(&position, Seat::FIRST)?.map(Card::get)),
                    _ => Ok(None),
                }
            });
        }
    }

    /// The lost positions that the search's prover has shown, for a certificate to cite.
    pub(crate) fn lemmas(&self) -> Option<Arc<Lemmas>> {
        self.search.lemmas()
    }

    /// The engine that has answered for `position`, or else the one that would start on it.
    pub(crate) fn engine_for(&self, position: &Position) -> Engine {
        let position = &*self.engine.as_asked(position);
        match self.tabulated.as_ref() == Some(position) {
            true => Engine::Retrograde,
            false => self.engine.resolve(position, &self.budget),
        }
    }

    /// At least `wanted` winning moves, ascending, or all if there are fewer.
    fn find_winning_moves(
        &mut self,
        position: &Position,
        team: Team,
        wanted: usize,
    ) -> Result<Vec<Card>, SolveError> {
        let Some(mover) = position.mover() else { return Ok(Vec::new()) };
        let Verdict { team_wins, winning_moves: mut found, has_every_move } = self.decide(position, team)?;
        if has_every_move || team_wins != team.contains(mover) || found.len() >= wanted {
            return Ok(found);
        }
        let position = &*self.engine.as_asked(position);
        let others = |solver: &mut Self| {
            for (card, next) in position.successors().rev() {
                if found.len() < wanted
                    && !found.contains(&card)
                    && solver.can_force_win(&next, team)? == team_wins
                {
                    found.push(card);
                }
            }
            found.sort_unstable();
            Ok(Verdict { team_wins, winning_moves: found, has_every_move: false })
        };
        Ok(self.or_by_table(position, team, others)?.winning_moves)
    }

    /// The verdict of `questions`, unless `auto` cuts them off for a table.
    fn or_by_table(
        &mut self,
        position: &Position,
        team: Team,
        questions: impl FnOnce(&mut Self) -> Result<Verdict, SolveError>,
    ) -> Result<Verdict, SolveError> {
        let asked = position.clone();
        if let Some(verdict) =
            self.before_a_table(move |budget| retrograde::cost(&asked, team, budget), questions)?
        {
            return Ok(verdict);
        }
        self.tabulated = Some(position.clone());
        let verdict = retrograde::decide(position, team, &self.budget)?;
        self.latest = Some((position.clone(), team, verdict.clone()));
        Ok(verdict)
    }

    fn decide(&mut self, position: &Position, team: Team) -> Result<Verdict, SolveError> {
        if !position.rules().is_plain()
            && self.engine != Engine::Reference
            && let Some(mover) = position.mover()
            && position.still_in().all(|seat| team.contains(seat) == team.contains(mover))
        {
            // By `House.one_side_left`. The engines for house rules need an opponent.
            let winning_moves = position.moves().collect();
            return Ok(Verdict { team_wins: team.contains(mover), winning_moves, has_every_move: true });
        }
        let position = &*self.engine.as_asked(position);
        if let Some(winner) = position.winner() {
            return Ok(Verdict::without_moves(team.contains(winner)));
        }
        if let Some((_, _, verdict)) = self.latest.as_ref().filter(|(p, t, _)| (p, *t) == (position, team)) {
            return Ok(verdict.clone());
        }
        self.budget.check()?;
        let verdict = match self.engine.resolve(position, &self.budget) {
            Engine::Retrograde => retrograde::decide(position, team, &self.budget)?,
            Engine::Reference => {
                Verdict::without_moves(reference::can_force_win(position, team, &self.budget, 0)?)
            }
            Engine::Search | Engine::Auto => self
                .or_by_table(position, team, |solver| solver.search.decide(position, team, &solver.budget))?,
        };
        self.latest = Some((position.clone(), team, verdict.clone()));
        Ok(verdict)
    }
}
