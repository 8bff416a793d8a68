//! The link from a question to the certificates that settle it. This is trusted code.
//!
//! Whoever gives the certificates is not trusted. All that is known is that the proved checker accepted a claim that
//! a side wins after some cards. Each step from there names the theorem that allows it. Under house
//! rules that is the theorem of the same name in `House`.

#[cfg(all(test, feature = "verified"))]
mod tests;

use std::borrow::Cow;

use super::proved::{self, Accepted, Report};
use super::{Claim, Verdict, write};
use crate::budget::{Budget, SolveError};
use crate::game::{Card, Position, Seat, Team};
use crate::strategy::{Findings, Puzzle};

/// The side of the work that is not trusted.
pub(crate) trait Prover {
    /// A card that may win for `side`, whose turn it is.
    fn suggest(&mut self, position: &Position, side: Team) -> Result<Option<Card>, SolveError>;

    /// A certificate of whether `side` wins after the cards `played`.
    fn certify(&mut self, start: &Position, played: &[Card], side: Team) -> Result<Vec<u8>, SolveError>;

    /// What is left for the checker.
    fn budget(&self) -> &Budget;
}

/// Answers questions about one puzzle, with what the proved checker accepts or not at all.
pub(crate) struct Notary<'a> {
    puzzle: &'a Puzzle,
    prover: &'a mut dyn Prover,
    /// The sides that are shown to win: at the puzzle's position, or after one card more.
    winners: Vec<(Option<Card>, Team)>,
}

impl<'a> Notary<'a> {
    /// Has the checker confirm that the puzzle's cards lead to its position, by the claim that all players together win.
    pub(crate) fn of(puzzle: &'a Puzzle, prover: &'a mut dyn Prover) -> Result<Self, SolveError> {
        let Puzzle { start, played, position, .. } = puzzle;
        let verdict = Verdict::TeamWins(Team::default().rest(start.players()));
        let claim =
            Claim { start: start.clone(), played: played.clone(), position: position.clone(), verdict };
        confirm(&write::header(super::Version::Teams, &claim), &claim, prover.budget())?;
        Ok(Self { puzzle, prover, winners: Vec::new() })
    }

    /// All that `solve` says.
    pub(crate) fn findings(&mut self, every_move: bool) -> Result<Findings, SolveError> {
        let team = self.puzzle.team_or_mover();
        let moves =
            if every_move { self.winning_moves(team)? } else { Vec::from_iter(self.winning_move(team)?) };
        let team_wins = self.puzzle.team.map(|team| self.wins(None, team)).transpose()?;
        Ok(Findings { moves, team_wins, winner: self.winner()? })
    }

    /// Whether `team` can force a win, after `card` if there is one.
    pub(crate) fn wins(&mut self, card: Option<Card>, team: Team) -> Result<bool, SolveError> {
        let Puzzle { start, played, .. } = self.puzzle;
        // By `determinacy` the team wins exactly when the rest do not, and `allies_never_hurt`.
        let rest = team.rest(start.players());
        let team = rest.rest(start.players());
        for &(_, side) in self.winners.iter().filter(|(after, _)| *after == card) {
            if side.is_within(team) || side.is_within(rest) {
                return Ok(side.is_within(team));
            }
        }
        let played = Vec::from_iter(played.iter().copied().chain(card));
        let file = self.prover.certify(start, &played, team)?;
        let wins = match accepted(&file, start, &played, self.prover.budget())?.verdict {
            proved::Verdict::TeamWins(members) if members == seats(team) => true,
            proved::Verdict::TeamLoses(members) if members == seats(team) => false,
            _ => return Err(SolveError::NotAccepted),
        };
        self.winners.push((card, if wins { team } else { rest }));
        Ok(wins)
    }

    /// The player who can force a win alone. By `alone_unique` there is at most one, and by `one_side_left` they are in.
    pub(crate) fn winner(&mut self) -> Result<Option<Seat>, SolveError> {
        for seat in self.puzzle.position.still_in() {
            if self.wins(None, seat.into())? {
                return Ok(Some(seat));
            }
        }
        Ok(None)
    }

    /// Those of `cards` that the mover holds, and with which their side wins when `team` plays the rest.
    pub(crate) fn those_that_win(&mut self, cards: &[Card], team: Team) -> Result<Vec<Card>, SolveError> {
        let (side, mut winning) = (self.puzzle.position.movers_side(team), Vec::new());
        for card in self.puzzle.position.moves().filter(|card| cards.contains(card)) {
            if self.wins(Some(card), side)? {
                winning.push(card);
                // By `wins_iff_card_wins`.
                self.winners.push((None, side));
            }
        }
        Ok(winning)
    }

    pub(crate) fn winning_move(&mut self, team: Team) -> Result<Option<Card>, SolveError> {
        let (position, side) = (&self.puzzle.position, self.puzzle.position.movers_side(team));
        match self.prover.suggest(position, side)? {
            Some(card) if self.those_that_win(&[card], team)? == [card] => Ok(Some(card)),
            // By `wins_iff_card_wins`, a side that loses has no winning card.
            None if position.is_over() || !self.wins(None, side)? => Ok(None),
            _ => Err(SolveError::NotAccepted),
        }
    }

    pub(crate) fn winning_moves(&mut self, team: Team) -> Result<Vec<Card>, SolveError> {
        match self.winning_move(team)? {
            Some(_) => self.those_that_win(&Vec::from_iter(self.puzzle.position.moves()), team),
            None => Ok(Vec::new()),
        }
    }
}

/// Fails unless the proved checker accepts `file`, and reads this very `claim` in it.
pub(crate) fn confirm(file: &[u8], claim: &Claim, budget: &Budget) -> Result<(), SolveError> {
    let (position, found) = (&claim.position, accepted(file, &claim.start, &claim.played, budget)?);
    let verdict = match claim.verdict {
        Verdict::Winner(seat) => proved::Verdict::Winner(seat.index()),
        Verdict::Nobody => proved::Verdict::Nobody,
        Verdict::TeamWins(team) => proved::Verdict::TeamWins(seats(team)),
        Verdict::TeamLoses(team) => proved::Verdict::TeamLoses(seats(team)),
    };
    let is_same = found.verdict == verdict
        && found.pile == position.pile().get()
        && found.still_in == Vec::from_iter(position.still_in().map(Seat::index))
        && found.hand == position.mover().map_or(Vec::new(), |mover| values(position.hand(mover).cards()));
    if is_same { Ok(()) } else { Err(SolveError::NotAccepted) }
}

/// What the proved checker accepts in `file`, which must be about this game.
fn accepted(file: &[u8], start: &Position, played: &[Card], budget: &Budget) -> Result<Accepted, SolveError> {
    let hands = Vec::from_iter(start.hands().iter().map(|hand| values(hand.cards())));
    // The checker takes the house rules from a byte before the file, as `rulesOf` says.
    let file = match start.rules() {
        rules if rules.is_plain() => Cow::Borrowed(file),
        rules => Cow::Owned([&[128 | rules.bits()], file].concat()),
    };
    match proved::check(&file, budget)? {
        Report::Accepted(found)
            if (found.stones, &found.hands, &found.played)
                == (start.pile().get(), &hands, &values(played)) =>
        {
            Ok(found)
        }
        _ => Err(SolveError::NotAccepted),
    }
}

fn values(cards: &[Card]) -> Vec<u32> {
    cards.iter().map(|card| card.get()).collect()
}

fn seats(team: Team) -> Vec<usize> {
    team.seats().map(Seat::index).collect()
}
