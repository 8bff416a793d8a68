//! A proof for one side that never lists the sets of cards that its opponents spend.
//! Certificates call it a *blur*, and `blur_sound` proves it.
//!
//! It keeps only how many cards each opponent has played, and the total of them all. An opponent may play any of
//! their cards, even again, if some real plays have the new counts and the new total. That only helps them, so a
//! win here is a win, and a loss says nothing. All the totals go through the search together, as bits.
//!
//! A [`Moment`]'s pile here is before the opponents' total is taken from it.

use foldhash::{HashMap, HashMapExt};

use super::moment::{Moment, seats};
use super::player::{Choices, Player};
use super::totals::Totals;
use crate::budget::deeper;
use crate::solve::search::tuning::ABSTRACTION_MOST_BYTES;
use crate::solve::search::worker::{Stop, Worker};

/// Whether `side` is shown to win within `allowance` steps.
pub(super) fn proves_win(
    side: u8,
    turn: Moment,
    players: &mut [Player<'_>],
    allowance: u64,
    worker: &mut Worker<'_>,
) -> Result<bool, Stop> {
    let opponents = || seats(turn.still_in & !side).map(|seat| &players[seat]);
    let largest = opponents().map(Player::largest).max().unwrap_or(0);
    let most =
        opponents().map(|player| player.sum).sum::<u64>().min(u64::from(turn.pile) + u64::from(largest));
    let attempt = match most / 64 {
        _ if opponents().any(|player| player.cards > u8::MAX.into()) => return Ok(false),
        0..2 => Abstraction::<2>::attempt,
        2..4 => Abstraction::<4>::attempt,
        4..8 => Abstraction::<8>::attempt,
        8..16 => Abstraction::<16>::attempt,
        16..32 => Abstraction::<32>::attempt,
        _ => return Ok(false),
    };
    match attempt(side, turn, players, allowance, worker) {
        Err(Stop::Allowance) => Ok(false),
        result => result,
    }
}

/// How many cards each opponent has played, a byte to a seat.
type Played = u64;

struct Abstraction<'a, 'hands, 'worker, const WORDS: usize> {
    side: u8,
    /// The side's hands follow the play. The opponents' stay whole.
    players: &'a mut [Player<'hands>],
    /// The totals that real plays can have.
    possible: HashMap<Played, Totals<WORDS>>,
    /// For each state, the totals that are decided, and those of them that beat the side.
    known: HashMap<(u128, u64, Played), [Totals<WORDS>; 2]>,
    last_step: u64,
    worker: &'a mut Worker<'worker>,
}

impl<'a, 'hands, 'worker, const WORDS: usize> Abstraction<'a, 'hands, 'worker, WORDS> {
    fn attempt(
        side: u8,
        turn: Moment,
        players: &'a mut [Player<'hands>],
        allowance: u64,
        worker: &'a mut Worker<'worker>,
    ) -> Result<bool, Stop> {
        let (possible, known) = (HashMap::with_capacity(28), HashMap::with_capacity(56));
        let mut abstraction =
            Self { side, players, possible, known, last_step: worker.meter.steps + allowance, worker };
        Ok(abstraction.upsets(turn, 0, Totals::below(1))?.is_empty())
    }

    /// Those of `totals` at which the side loses. All of them leave a stone.
    #[inline(always)]
    fn upsets(&mut self, turn: Moment, played: Played, totals: Totals<WORDS>) -> Result<Totals<WORDS>, Stop> {
        match turn.is_left_to(self.side) {
            Some(true) => Ok(Totals::NONE),
            None if !totals.is_empty() => deeper(|| self.look_up_or_search(turn, played, totals)),
            _ => Ok(totals),
        }
    }

    /// Stops the attempt unless there is room for `steps` and `notes` more. A step takes as long as the search's.
    fn spend(&mut self, steps: usize, notes: usize) -> Result<(), Stop> {
        let bytes = (self.known.len() + self.possible.len() + notes) * (32 + 16 * WORDS);
        if self.worker.meter.steps + steps as u64 > self.last_step || bytes > ABSTRACTION_MOST_BYTES {
            return Err(Stop::Allowance);
        }
        self.worker.spend(steps as u64 + 1)
    }

    fn look_up_or_search(
        &mut self,
        turn: Moment,
        played: Played,
        totals: Totals<WORDS>,
    ) -> Result<Totals<WORDS>, Stop> {
        self.spend(WORDS.max(4), 1)?;
        let hands =
            seats(turn.still_in & self.side).fold(0, |key, seat| self.players[seat].key.wrapping_add(key));
        let key = (hands, turn.key(), played);
        let [decided, mut upsets] = self.known.get(&key).copied().unwrap_or([Totals::NONE; 2]);
        let open = totals - decided;
        if !open.is_empty() {
            let is_ours = self.side >> turn.mover & 1 == 1;
            upsets = upsets
                | if is_ours { self.ours(turn, played, open)? } else { self.theirs(turn, played, open)? };
            self.known.insert(key, [decided | open, upsets]);
        }
        Ok(totals & upsets)
    }

    /// Each move is tried only at the totals that no earlier one has won.
    fn ours(&mut self, turn: Moment, played: Played, mut open: Totals<WORDS>) -> Result<Totals<WORDS>, Stop> {
        let player = &self.players[turn.mover];
        // Rule 3.
        player
            .values()
            .filter_map(|(card, _)| turn.pile.checked_sub(card))
            .for_each(|total| open.remove(total));
        // Rules 5 and 6.
        let leaves_from =
            if player.cards == 0 { 0 } else { (turn.pile + 1).saturating_sub(player.largest()) };
        if let Some(top) = player.largest_fitting(turn.pile) {
            let mut choices = Choices::new(player.favourite(top).unwrap_or_else(|| player.middle(top)), top);
            while let Some(place) = choices.next(&self.players[turn.mover]).filter(|_| !open.is_empty()) {
                let next = turn.passed_on(self.players[turn.mover].value(place));
                let fitting = open & Totals::below(next.pile);
                self.players[turn.mover].play(place);
                let upsets = self.upsets(next, played, fitting);
                self.players[turn.mover].take_back(place);
                open = (open - fitting) | upsets?;
            }
        }
        let staying = open & Totals::below(leaves_from);
        Ok(staying | self.upsets(turn.with_mover_out(), played, open - staying)?)
    }

    /// Every card is tried at every total. It takes the last stone, overdraws, or falls short.
    fn theirs(&mut self, turn: Moment, played: Played, open: Totals<WORDS>) -> Result<Totals<WORDS>, Stop> {
        if usize::from(played.to_le_bytes()[turn.mover]) == self.players[turn.mover].cards {
            return self.upsets(turn.with_mover_out(), played, open);
        }
        let one_more = played + (1 << (8 * turn.mover));
        let possible = self.possible(one_more)?;
        let cards = self.players[turn.mover].values();
        let reached = cards.fold(Totals::NONE, |reached, (card, _)| reached | open.plus(card)) & possible;
        let (short, fitting) = (reached & Totals::below(turn.pile), reached & Totals::below(turn.pile + 1));
        let mut upsets = open & self.before_a_card(turn.mover, fitting - short);
        let leaving = (open & self.before_a_card(turn.mover, reached - fitting)) - upsets;
        upsets = upsets | self.upsets(turn.with_mover_out(), played, leaving)?;
        if upsets != open {
            let later = self.upsets(turn.passed_on(0), one_more, short)?;
            upsets = upsets | (open & self.before_a_card(turn.mover, later));
        }
        Ok(upsets)
    }

    /// The totals from which one of `seat`'s cards leads to one of these.
    #[inline(always)]
    fn before_a_card(&self, seat: usize, totals: Totals<WORDS>) -> Totals<WORDS> {
        if totals.is_empty() {
            return totals;
        }
        self.players[seat].values().fold(Totals::NONE, |before, (card, _)| before | totals.minus(card))
    }

    fn possible(&mut self, played: Played) -> Result<Totals<WORDS>, Stop> {
        let Some(seat) = played.checked_ilog2().map(|bit| bit as usize / 8) else {
            return Ok(Totals::below(1));
        };
        if let Some(&totals) = self.possible.get(&played) {
            return Ok(totals);
        }
        // One pass over the last seat's hand gives the totals for every count of its cards.
        let earlier = played & !(0xff << (8 * seat));
        let counts = self.players[seat].cards + 1;
        self.spend(counts * counts * WORDS / 32, counts)?;
        let mut by_count = vec![Totals::NONE; counts];
        by_count[0] = self.possible(earlier)?;
        let cards =
            self.players[seat].values().flat_map(|(card, copies)| std::iter::repeat_n(card, copies.into()));
        for (seen, card) in cards.enumerate() {
            (0..=seen)
                .rev()
                .for_each(|count| by_count[count + 1] = by_count[count + 1] | by_count[count].plus(card));
        }
        self.possible.extend((0..).map(|count| earlier | count << (8 * seat)).zip(by_count));
        Ok(self.possible[&played])
    }
}
