//! Writes strategies in version 1. It walks each, and records every position after all that it depends on.

use super::job::{Job, ProveError};
use super::leaf::law;
use super::progress::Span;
use super::recorded::{Recorded, Round};
use crate::budget::deeper;
use crate::certificate::format::{NO_REPLY, Reason};
use crate::certificate::packing::Deal;
use crate::certificate::records::{duel, is_plainly_won};
use crate::certificate::{Claim, write};
use crate::game::{Card, Position, Seat, Team};
use crate::solve::Solver;

/// Adds the strategies of `claim` to `file`.
pub(super) fn write(
    file: Vec<u8>,
    claim: &Claim,
    job: Job<'_>,
    solver: &mut Solver,
) -> Result<Vec<u8>, ProveError> {
    let mut prover = Prover {
        solver,
        job,
        deal: Deal::of(&claim.start),
        seats: Seat::all(claim.start.players()).collect(),
        file,
        team: Team::default(),
        recorded: Recorded::default(),
        packed: Vec::new(),
    };
    let teams = claim.teams();
    for (index, &team) in teams.iter().enumerate() {
        (prover.team, prover.recorded) = (team, Recorded::default());
        prover.establish(&claim.position, Span::WHOLE.part(index, teams.len()))?;
        write::push_number(&mut prover.file, 0);
    }
    Ok(prover.file)
}

struct Prover<'a> {
    solver: &'a mut Solver,
    job: Job<'a>,
    deal: Deal,
    seats: Vec<Seat>,
    file: Vec<u8>,
    /// The team whose strategy is being written, and the positions recorded for it.
    team: Team,
    recorded: Recorded,
    packed: Vec<u8>,
}

impl Prover<'_> {
    fn is_won(&self, position: &Position) -> bool {
        is_plainly_won(position, self.team) || !position.is_over() && self.recorded.contains(position)
    }

    fn is_our_turn(&self, position: &Position) -> bool {
        position.mover().is_some_and(|mover| self.team.contains(mover))
    }

    /// Records `position`, unless there is no need.
    fn establish(&mut self, position: &Position, span: Span) -> Result<(), ProveError> {
        if self.is_won(position) {
            return Ok(());
        }
        if position.is_over() {
            return Err(ProveError::Contradiction(position.clone()));
        }
        let reason = deeper(|| match law(position, self.team) {
            Some(law) => Ok(law),
            None if self.is_our_turn(position) => self.choose(position, span).map(Reason::Move),
            None => self.answer(position, span).map(Reason::Answers),
        })?;
        self.deal.pack(position, &self.seats, &mut self.packed);
        self.file.extend(&self.packed);
        write::push_reason(&mut self.file, &reason);
        self.recorded.insert(position, self.job.budget)?;
        self.job.advance(span, &self.file, self.recorded.bytes())
    }

    fn answer(&mut self, position: &Position, span: Span) -> Result<Vec<u32>, ProveError> {
        let (team, count) = (self.team, options(position).count());
        if let Some(round) = duel(position, team).and_then(|_| Round::of(position)) {
            let reply = |(place, defence)| match round.known_reply(place, &self.recorded) {
                Some(reply) => Ok(reply.get()),
                None => self.choose_anew(
                    &position.play(defence).expect("a defence is held"),
                    span.part(place, count),
                ),
            };
            return round.defences().map(reply).collect();
        }
        let defences = options(position).filter_map(|card| position.play(card).ok()).enumerate();
        let replies =
            defences.filter(|(_, next)| !is_plainly_won(next, team)).map(|(place, next)| {
                match self.is_our_turn(&next) {
                    true => self.choose(&next, span.part(place, count)),
                    false => self.establish(&next, span.part(place, count)).map(|()| NO_REPLY),
                }
            });
        replies.collect()
    }

    /// A member's winning move, once the position after it is recorded. Best is one that needs no new record.
    fn choose(&mut self, position: &Position, span: Span) -> Result<u32, ProveError> {
        self.job.budget.check()?;
        match options(position).rev().find(|&card| position.play(card).is_ok_and(|next| self.is_won(&next))) {
            Some(card) => Ok(number(card, position)),
            None => self.choose_anew(position, span),
        }
    }

    /// Next best is one that needs only a law.
    fn choose_anew(&mut self, position: &Position, span: Span) -> Result<u32, ProveError> {
        self.job.budget.check()?;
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
        self.establish(&next, span)?;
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
