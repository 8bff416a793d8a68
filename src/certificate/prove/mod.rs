//! Walks a winning strategy, and records each position after all that it depends on.

mod leaf;
mod recorded;

use leaf::law;
use recorded::{Recorded, Round};

use super::format::{NO_REPLY, Reason};
use super::packing::Deal;
use super::verify::{duel, is_plainly_won};
use super::{Claim, Verdict, write};
use crate::budget::{Budget, SolveError, deeper};
use crate::game::{Card, Position, Seat, Team};
use crate::solve::Solver;
use crate::text::bytes;

/// A certificate of who can force a win at the `start` of a game, or of whether `team` can.
///
/// # Errors
/// If the solver gives up, or contradicts itself.
pub fn prove(start: &Position, team: Option<Team>, solver: &mut Solver) -> Result<Vec<u8>, ProveError> {
    let verdict = Verdict::find(start, team, solver)?;
    let claim = Claim { start: start.clone(), played: Vec::new(), position: start.clone(), verdict };
    Prover::write(&claim, &solver.budget().clone(), u64::MAX, solver)
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    #[error(transparent)]
    GaveUp(#[from] SolveError),
    #[error("the solver contradicts itself: it finds no winning move in {0}. This is a bug in cardnim")]
    Contradiction(Position),
    #[error("the certificate is larger than {}", bytes(*.0 as f64))]
    TooLarge(u64),
}

impl Verdict {
    pub(crate) fn find(
        position: &Position,
        team: Option<Team>,
        solver: &mut Solver,
    ) -> Result<Self, SolveError> {
        // A file cannot name a seat that the game does not have.
        let seated =
            |team: Team| team.seats().filter(|seat| seat.index() < position.players()).collect::<Team>();
        Ok(match team.map(seated) {
            Some(team) if solver.can_force_win(position, team)? => Self::TeamWins(team),
            Some(team) => Self::TeamLoses(team),
            None => solver.winner(position)?.map_or(Self::Nobody, Self::Winner),
        })
    }
}

pub(crate) struct Prover<'a> {
    solver: &'a mut Solver,
    /// For the file and the records, each of which is a step. The solver has its own.
    budget: &'a Budget,
    max_size: u64,
    deal: Deal,
    seats: Vec<Seat>,
    file: Vec<u8>,
    /// The team whose strategy is being written, and the positions recorded for it.
    team: Team,
    recorded: Recorded,
    packed: Vec<u8>,
}

impl<'a> Prover<'a> {
    /// The certificate of a true claim.
    pub(crate) fn write(
        claim: &Claim,
        budget: &'a Budget,
        max_size: u64,
        solver: &'a mut Solver,
    ) -> Result<Vec<u8>, ProveError> {
        let mut prover = Self {
            solver,
            budget,
            max_size,
            deal: Deal::of(&claim.start),
            seats: Seat::all(claim.start.players()).collect(),
            file: write::header(claim),
            team: Team::default(),
            recorded: Recorded::default(),
            packed: Vec::new(),
        };
        for team in claim.teams() {
            (prover.team, prover.recorded) = (team, Recorded::default());
            prover.establish(&claim.position)?;
            write::push_number(&mut prover.file, 0);
        }
        prover.check_size()?;
        Ok(prover.file)
    }

    fn check_size(&self) -> Result<(), ProveError> {
        if self.file.len() as u64 > self.max_size {
            return Err(ProveError::TooLarge(self.max_size));
        }
        Ok(self.budget.check_growth((self.file.len() + self.recorded.bytes()) as f64)?)
    }

    fn is_won(&self, position: &Position) -> bool {
        is_plainly_won(position, self.team) || !position.is_over() && self.recorded.contains(position)
    }

    fn is_our_turn(&self, position: &Position) -> bool {
        position.mover().is_some_and(|mover| self.team.contains(mover))
    }

    /// Records `position`, unless there is no need.
    fn establish(&mut self, position: &Position) -> Result<(), ProveError> {
        if self.is_won(position) {
            return Ok(());
        }
        if position.is_over() {
            return Err(ProveError::Contradiction(position.clone()));
        }
        let reason = deeper(|| match law(position, self.team) {
            Some(law) => Ok(law),
            None if self.is_our_turn(position) => self.choose(position).map(Reason::Move),
            None => self.answer(position).map(Reason::Answers),
        })?;
        self.deal.pack(position, &self.seats, &mut self.packed);
        self.file.extend(&self.packed);
        write::push_reason(&mut self.file, &reason);
        self.recorded.insert(position, self.budget)?;
        self.budget.advance(1)?;
        self.check_size()
    }

    fn answer(&mut self, position: &Position) -> Result<Vec<u32>, ProveError> {
        let team = self.team;
        if let Some(round) = duel(position, team).and_then(|_| Round::of(position)) {
            let reply = |(place, defence)| match round.known_reply(place, &self.recorded) {
                Some(reply) => Ok(reply.get()),
                None => self.choose_anew(&position.play(defence).expect("a defence is held")),
            };
            return round.defences().map(reply).collect();
        }
        let defences = options(position).filter_map(|card| position.play(card).ok());
        let replies =
            defences.filter(|next| !is_plainly_won(next, team)).map(|next| match self.is_our_turn(&next) {
                true => self.choose(&next),
                false => self.establish(&next).map(|()| NO_REPLY),
            });
        replies.collect()
    }

    /// A member's winning move, once the position after it is recorded. Best is one that needs no new record.
    fn choose(&mut self, position: &Position) -> Result<u32, ProveError> {
        self.budget.check()?;
        match options(position).rev().find(|&card| position.play(card).is_ok_and(|next| self.is_won(&next))) {
            Some(card) => Ok(number(card, position)),
            None => self.choose_anew(position),
        }
    }

    /// Next best is one that needs only a law.
    fn choose_anew(&mut self, position: &Position) -> Result<u32, ProveError> {
        self.budget.check()?;
        // Near the end of a duel, most cards hand over the last stone and are not worth playing out.
        let opponent = duel(position, self.team.rest(position.players())).map(|(_, theirs)| theirs);
        let hands_over = |card: Card| {
            let left = Card::new(position.pile().get().saturating_sub(card.get()));
            opponent.is_some_and(|theirs| left.is_ok_and(|left| theirs.contains(left)))
        };
        let by_law = |&card: &Card| position.play(card).is_ok_and(|next| law(&next, self.team).is_some());
        let card = match options(position).rev().filter(|&card| !hands_over(card)).find(by_law) {
            None => self.solver.winning_move(position, self.team)?,
            found => found,
        };
        let Some((card, Ok(next))) = card.map(|card| (card, position.play(card))) else {
            return Err(ProveError::Contradiction(position.clone()));
        };
        self.establish(&next)?;
        Ok(number(card, position))
    }
}

/// A move as a file has it.
fn number(card: Card, position: &Position) -> u32 {
    card.get().min(position.pile().get() + 1)
}

/// The moves, ascending, with one overdraw standing for all.
fn options(position: &Position) -> impl DoubleEndedIterator<Item = Card> {
    let largest = position.moves().next_back();
    position.moves().filter(move |&card| card.fits(position.pile()) || Some(card) == largest)
}
