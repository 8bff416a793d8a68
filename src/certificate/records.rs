//! The checker for version 1. It keeps the set of positions that the team is known to win, and admits a record to
//! the set only if it follows from those before it. There is no search and no recursion.

use super::Claim;
use super::format::{NO_REPLY, Reason};
use super::packing::Deal;
use super::read::{Reader, Rejection, Unverified, misapplied};
use crate::budget::{Budget, ShardedMap};
use crate::game::{Card, Hand, Names, Pile, Position, Seat, Team, laws};
use crate::text::{counted, list};

/// Checks the strategy of `team`, and counts its records. The file has had `earlier` ones. Each is a step of `budget`.
pub(super) fn check(
    claim: &Claim,
    team: Team,
    file: &mut Reader<'_>,
    earlier: u64,
    names: &Names,
    budget: &Budget,
) -> Result<u64, Unverified> {
    let (deal, mut known) = (Deal::of(&claim.start), ShardedMap::default());
    let (mut offset, mut records) = (file.offset(), 0);
    while let Some(pile) = file.pile()? {
        let (position, seats) = deal.unpack(pile, file)?;
        let (packed, reason) = (file.since(offset), file.reason()?);
        records += 1;
        let mut step = Step::new(&deal, &known, &seats, team, names);
        let mut checked = step.justify(&position, &reason);
        if known.insert(packed, (), budget)?.is_some() {
            checked = checked.and(Err("the position is recorded twice".to_owned()));
        }
        checked.map_err(|cause| {
            let place = describe(pile, seats.iter().copied().zip(position.hands()), names);
            Rejection::at(offset, format!("record {} ({place}): {cause}", earlier + records))
        })?;
        offset = file.offset();
        budget.advance(1).and_then(|()| budget.check_growth(known.bytes() as f64))?;
    }
    let seats: Vec<Seat> = Seat::all(claim.start.players()).collect();
    if !Step::new(&deal, &known, &seats, team, names).is_won(&claim.position) {
        let cause = format!("the claim needs a win for {}, which no record shows", names.of_team(team));
        return Err(Rejection::at(offset, cause).into());
    }
    Ok(records)
}

/// Whether `team` has won, has no opponent left, or is about to take the last stone.
pub(super) fn is_plainly_won(position: &Position, team: Team) -> bool {
    let Some(mover) = position.mover() else {
        return position.winner().is_some_and(|winner| team.contains(winner));
    };
    team.contains(mover)
        && (Card::new(position.pile().get()).is_ok_and(|last| position.hand(mover).contains(last))
            || position.still_in().all(|seat| team.contains(seat)))
}

/// Exhaustion: no card can overdraw, and the player who lasts longest is in `team`.
pub(super) fn outlasts(position: &Position, team: Team) -> bool {
    let hands = position.still_in().map(|seat| (seat, position.hand(seat)));
    laws::survivor(position.pile(), hands).is_some_and(|seat| team.contains(seat))
}

/// The hands of the mover and the other, if just two are left, and only the other is in `team`.
pub(super) fn duel(position: &Position, team: Team) -> Option<(&Hand, &Hand)> {
    let mut still_in = position.still_in();
    let (mover, other) = (position.mover()?, still_in.nth(1)?);
    (still_in.next().is_none() && !team.contains(mover) && team.contains(other))
        .then(|| (position.hand(mover), position.hand(other)))
}

/// The check of one record, whose position numbers its players from the mover.
struct Step<'a> {
    deal: &'a Deal,
    known: &'a ShardedMap<&'a [u8], ()>,
    /// Where each of those players really sits.
    seats: &'a [Seat],
    /// The team, in the position's own numbering.
    team: Team,
    names: &'a Names,
    packed: Vec<u8>,
}

impl<'a> Step<'a> {
    fn new(
        deal: &'a Deal,
        known: &'a ShardedMap<&[u8], ()>,
        seats: &'a [Seat],
        team: Team,
        names: &'a Names,
    ) -> Self {
        let team = Seat::all(seats.len()).filter(|own| team.contains(seats[own.index()])).collect();
        Self { deal, known, seats, team, names, packed: Vec::new() }
    }

    fn is_won(&mut self, position: &Position) -> bool {
        is_plainly_won(position, self.team)
            || !position.is_over() && {
                self.deal.pack(position, self.seats, &mut self.packed);
                self.known.get(&self.packed[..]).is_some()
            }
    }

    fn justify(&mut self, position: &Position, reason: &Reason) -> Result<(), String> {
        let (pile, duel) = (position.pile(), duel(position, self.team));
        let (holds, law) = match *reason {
            Reason::Move(number) => return self.check_move(position, number),
            Reason::Answers(ref replies) => return self.check_answers(position, replies),
            Reason::Exhaustion => (outlasts(position, self.team), "exhaustion"),
            Reason::Mirror(law, total) => (
                duel.is_some_and(|(mine, theirs)| law.holds(pile, mine.cards(), theirs.cards(), total)),
                law.name(),
            ),
        };
        if holds { Ok(()) } else { Err(misapplied(law)) }
    }

    /// A member's move must keep the win. The number after the pile's stands for any overdraw.
    fn check_move(&mut self, position: &Position, number: u32) -> Result<(), String> {
        let Some(mover) = position.mover().filter(|&mover| self.team.contains(mover)) else {
            return Err(format!("it gives the move {number}, but the winning side is not to play"));
        };
        let card = match number == position.pile().get() + 1 {
            true => position.moves().next_back().filter(|card| !card.fits(position.pile())),
            false => Card::new(number).ok().filter(|card| card.fits(position.pile())),
        };
        let fault = match card.and_then(|card| position.play(card).ok()) {
            Some(next) if self.is_won(&next) => return Ok(()),
            Some(_) => "is not shown to win",
            None => "is not a move that they have",
        };
        Err(format!("{}'s {number} {fault}", self.names.of(self.seats[mover.index()])))
    }

    /// Every move of an opponent must lose at once, or have an answer.
    fn check_answers(&mut self, position: &Position, replies: &[u32]) -> Result<(), String> {
        if self.team.contains(Seat::FIRST) {
            return Err("it answers defences, but the winning side is to play".to_owned());
        }
        let defences: Vec<(Card, Position)> =
            position.successors().filter(|(_, next)| !is_plainly_won(next, self.team)).collect();
        if replies.len() != defences.len() {
            let cards = list(defences.iter().map(|(card, _)| card), "and");
            let needed = if defences.is_empty() { "none" } else { &format!("one for each of: {cards}") };
            return Err(format!("it has {}, but needs {needed}", counted(replies.len(), "answer")));
        }
        for ((card, next), &reply) in defences.iter().zip(replies) {
            if reply != NO_REPLY {
                self.check_move(next, reply).map_err(|fault| format!("after the defence {card}, {fault}"))?;
            } else if !self.is_won(next) {
                return Err(format!("the defence {card} has no answer"));
            }
        }
        Ok(())
    }
}

/// "6 stones, Bob to play with 1..5, Alice with 1..3,5".
pub(super) fn describe<'a>(
    pile: Pile,
    queue: impl Iterator<Item = (Seat, &'a Hand)>,
    names: &Names,
) -> String {
    let players = queue.enumerate().map(|(index, (seat, hand))| {
        format!(", {}{} with {hand}", names.of(seat), if index == 0 { " to play" } else { "" })
    });
    counted(pile, "stone") + &players.collect::<String>()
}
