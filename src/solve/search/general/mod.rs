//! The path for three or more players, and for teams. It is right for two as well.
//! It is depth-first with the table, and tries the [`abstraction`] and [`sorted_plays`] wherever the mover looks lost.

mod abstraction;
mod keys;
mod moment;
mod player;
mod sorted_plays;
#[cfg(test)]
mod tests;
mod totals;

pub(super) use keys::Weights;
use moment::{Moment, seats};
use player::{Choices, Player};

use super::cache::{Cache, Entry};
use super::worker::{Found, Stop, Worker};
use crate::budget::deeper;
use crate::game::{Position, Seat, Team};
use crate::solve::search::tuning::{
    KILLER_LEAST_TURNS, SHORTCUT_AFTER_STEPS, SHORTCUT_EAGER_TURNS, SHORTCUT_GROWTH, SHORTCUT_LEAST_CARDS,
    SHORTCUT_LEAST_STEPS, SHORTCUT_STEPS_A_WASTED_STEP, SORTED_PLAYS_ALLOWANCES, SPLIT_TURNS,
    STEPS_WORTH_STORING, Technique,
};

/// A winning card for the mover's side, given the `counts` of the position's cards among `weights`.
pub(super) fn search(
    position: &Position,
    team: Team,
    (weights, counts): (&Weights, &[Vec<u16>]),
    table: &Cache,
    worker: Worker<'_>,
) -> Found {
    let (mut searcher, turn) = Searcher::at(position, team, (weights, counts), table, worker);
    searcher.winning_card(turn)
}

/// How a position is to use the table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    /// Not at all. After the first card tried, an ally's turn is seldom reached in any other way.
    Unstored,
    Stored,
    /// It is also given up if another thread is at work there.
    UnlessBusy,
}

/// Whether the mover is shown to lose within an allowance.
type Shortcut<'a> = fn(&mut Searcher<'a>, Moment, u64) -> Result<bool, Stop>;

struct Searcher<'a> {
    /// By seat.
    players: Vec<Player<'a>>,
    /// A bit for each member.
    team: u8,
    table: &'a Cache,
    worker: Worker<'a>,
    /// The steps of each shortcut that showed nothing.
    wasted: [u64; 2],
}

impl<'a> Searcher<'a> {
    fn at(
        position: &Position,
        team: Team,
        (weights, counts): (&'a Weights, &[Vec<u16>]),
        table: &'a Cache,
        worker: Worker<'a>,
    ) -> (Self, Moment) {
        let mask =
            |seats: &mut dyn Iterator<Item = Seat>| seats.fold(0, |mask, seat| mask | 1 << seat.index());
        let players =
            weights.seats.iter().zip(counts).map(|(stacks, counts)| Player::new(stacks, counts)).collect();
        let mover = position.mover().map_or(0, Seat::index);
        (
            Self { players, team: mask(&mut team.seats()), table, worker, wasted: [0; 2] },
            Moment { pile: position.pile().get(), mover, still_in: mask(&mut position.still_in()), depth: 0 },
        )
    }

    fn is_member(&self, seat: usize) -> bool {
        self.team >> seat & 1 == 1
    }

    /// A bit for each seat on the side of this one.
    fn side_of(&self, seat: usize) -> u8 {
        if self.is_member(seat) { self.team } else { !self.team }
    }

    fn ally_follows(&self, turn: Moment) -> bool {
        self.is_member(turn.next_mover()) == self.is_member(turn.mover)
    }

    fn useful_steps(&self) -> u64 {
        self.worker.meter.steps - self.wasted.iter().sum::<u64>()
    }

    /// Whether the team wins, unless the visit is given up.
    #[inline(always)]
    fn team_wins(&mut self, mut turn: Moment, mut visit: Visit) -> Result<Option<bool>, Stop> {
        let top = loop {
            if let Some(team_wins) = turn.is_left_to(self.team) {
                return Ok(Some(team_wins));
            }
            match self.players[turn.mover].largest_fitting(turn.pile) {
                Some(top) => break top,
                // Rule 6.
                None => turn = turn.with_mover_out(),
            }
            if visit == Visit::Unstored {
                visit = Visit::Stored;
            }
        };
        let is_member = self.is_member(turn.mover);
        // Rule 3.
        if self.players[turn.mover].value(top) == turn.pile || self.can_hand_to_ally(turn, top) {
            return Ok(Some(is_member));
        }
        self.worker.spend(1)?;
        if let Some(winner) = self.exhaustion(turn) {
            return Ok(Some(self.is_member(winner)));
        }
        if visit == Visit::Unstored {
            return Ok(Some(deeper(|| self.winning_card(turn))?.is_some() == is_member));
        }
        let (key, start) = (self.key(turn), self.useful_steps());
        match self.worker.counters.finds(Technique::Transpositions, || self.table.get(&key)) {
            Some(Entry::Won(_)) => return Ok(Some(is_member)),
            Some(Entry::Lost) => return Ok(Some(!is_member)),
            Some(Entry::Busy) if visit == Visit::UnlessBusy => return Ok(None),
            _ => {}
        }
        let is_claimed = self.worker.is_shared
            && turn.depth <= SPLIT_TURNS
            && self.worker.counters.tries(Technique::SplitPoints);
        if is_claimed {
            self.table.put(&key, Entry::Busy, 0);
        }
        let found = deeper(|| self.winning_card(turn))?;
        if is_claimed || self.useful_steps() - start >= STEPS_WORTH_STORING[1] {
            self.table.put(&key, Entry::decided(found), self.useful_steps() - start);
        }
        Ok(Some(found.is_some() == is_member))
    }

    /// For a mover who has a card that fits.
    fn winning_card(&mut self, turn: Moment) -> Found {
        let (wanted, player) = (Some(self.is_member(turn.mover)), &self.players[turn.mover]);
        let top = player.largest_fitting(turn.pile).expect("a card fits");
        // Near the end, the largest card leaves least to search.
        let first = if turn.pile < KILLER_LEAST_TURNS * player.value(top)
            || !self.worker.counters.tries(Technique::KillerMoves)
        {
            top
        } else {
            player.favourite(top).unwrap_or_else(|| player.spare(top))
        };
        let is_eager = turn.depth < SHORTCUT_EAGER_TURNS && player.cards >= SHORTCUT_LEAST_CARDS;
        let (start, mut shortcuts_at) =
            (self.useful_steps(), if is_eager { 0 } else { SHORTCUT_AFTER_STEPS });
        let (mut choices, mut put_off) = (Choices::new(first, top), Vec::new());
        while let Some(place) = choices.next(&self.players[turn.mover]) {
            let cost = self.useful_steps() - start;
            if cost >= shortcuts_at {
                if self.is_shown_lost(turn, cost)? {
                    return Ok(None);
                }
                shortcuts_at = SHORTCUT_AFTER_STEPS.max(SHORTCUT_GROWTH * cost);
            }
            // The first move is the likeliest to decide, so all threads take it together.
            let visit = match place == first {
                true if self.ally_follows(turn) => Visit::Unstored,
                false if self.worker.is_shared => Visit::UnlessBusy,
                _ => Visit::Stored,
            };
            match self.after(turn, place, visit)? {
                None => put_off.push(place),
                result if result == wanted => {
                    self.worker.counters.paid(Technique::KillerMoves, place == first && first != top);
                    return Ok(Some(self.players[turn.mover].wins_with(place)));
                }
                Some(_) => {}
            }
        }
        self.last_resorts(turn, put_off)
    }

    /// A winning card among those that were put off, or else one that overdraws.
    fn last_resorts(&mut self, turn: Moment, put_off: Vec<usize>) -> Found {
        let wanted = Some(self.is_member(turn.mover));
        for place in put_off {
            if self.after(turn, place, Visit::Stored)? == wanted {
                return Ok(Some(self.players[turn.mover].wins_with(place)));
            }
        }
        // Rule 5. Every card that overdraws has the same effect.
        let card = self.players[turn.mover].largest();
        Ok((card > turn.pile && self.team_wins(turn.with_mover_out(), Visit::Stored)? == wanted)
            .then_some(card))
    }

    /// [`Self::team_wins`] after a card that fits.
    #[inline(always)]
    fn after(&mut self, turn: Moment, place: usize, visit: Visit) -> Result<Option<bool>, Stop> {
        let card = self.players[turn.mover].value(place);
        if card == turn.pile {
            return Ok(Some(self.is_member(turn.mover)));
        }
        self.players[turn.mover].play(place);
        let result = self.team_wins(turn.passed_on(card), visit);
        self.players[turn.mover].take_back(place);
        result
    }

    /// Whether a card up to `top` leaves a pile that the next player holds, and they are on the mover's side.
    /// Proved to win by `ally_takes_last_stone`.
    #[inline(always)]
    fn can_hand_to_ally(&mut self, turn: Moment, top: usize) -> bool {
        let (player, next) = (&self.players[turn.mover], &self.players[turn.next_mover()]);
        self.ally_follows(turn)
            && self.worker.counters.shows(Technique::AllyHandover, || {
                let (piles, reach) = (
                    player.down_from(Some(top)).map(|place| turn.pile - player.value(place)),
                    next.largest(),
                );
                piles.take_while(|&pile| pile <= reach).any(|pile| next.holds(pile))
            })
    }

    fn abstraction_loses(&mut self, turn: Moment, allowance: u64) -> Result<bool, Stop> {
        abstraction::proves_win(
            !self.side_of(turn.mover),
            turn,
            &mut self.players,
            allowance,
            &mut self.worker,
        )
    }

    /// Tries the shortcuts that have not wasted too much, for a mover whose moves have failed for `cost` steps.
    #[inline(never)]
    fn is_shown_lost(&mut self, turn: Moment, cost: u64) -> Result<bool, Stop> {
        let shortcuts: [(Technique, Shortcut<'a>, u64); 2] = [
            (Technique::Abstraction, Self::abstraction_loses, 1),
            (Technique::SortedPlays, Self::sorted_plays_lose, SORTED_PLAYS_ALLOWANCES),
        ];
        for (index, (technique, loses, scale)) in shortcuts.into_iter().enumerate() {
            let start = self.useful_steps();
            if self.wasted[index] > 2 * SHORTCUT_LEAST_STEPS + start / SHORTCUT_STEPS_A_WASTED_STEP
                || !self.worker.counters.tries(technique)
            {
                continue;
            }
            let is_lost = loses(self, turn, scale * cost.max(SHORTCUT_LEAST_STEPS))?;
            if self.worker.counters.paid(technique, is_lost) {
                return Ok(true);
            }
            self.wasted[index] += self.useful_steps() - start;
        }
        Ok(false)
    }

    /// Exhaustion: if no card can ever overdraw, the winner is whoever holds most, and the latest in turn
    /// order among equals.
    fn exhaustion(&self, turn: Moment) -> Option<usize> {
        if seats(turn.still_in).map(|seat| self.players[seat].sum).sum::<u64>() > turn.pile.into() {
            return None;
        }
        seats(turn.still_in).max_by_key(|&seat| (self.players[seat].cards, seat < turn.mover))
    }

    /// ```text
    /// | the hands of those still in: 128 | team: 8 | still in: 8 | mover: 8 | pile: 32 |
    /// ```
    fn key(&self, turn: Moment) -> [u64; 3] {
        let hands = seats(turn.still_in).fold(0_u128, |key, seat| key.wrapping_add(self.players[seat].key));
        [hands as u64, (hands >> 64) as u64, u64::from(self.team) << 48 | turn.key()]
    }
}
