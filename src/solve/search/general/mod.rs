//! The path for every other question: repeats, large values, more players and teams.
//! It is depth-first, largest card first, with the table.

mod keys;

use keys::Stack;
pub(super) use keys::Weights;

use super::cache::{Cache, Note};
use super::crew::{Crew, Found, Stopped};
use crate::budget::deeper;
use crate::game::{Position, Seat, Team};

/// Threads divide the moves of this many turns from the start. Later ones are too small to be worth it.
const SHARED_TURNS: u32 = 12;
/// Cheaper positions are not worth a place in the table.
const STEPS_WORTH_A_NOTE: u64 = 4;

/// A winning card for the mover's side, given the `counts` of the position's cards among `weights`.
pub(super) fn search(
    position: &Position,
    team: Team,
    (weights, counts): (&Weights, &[Vec<u16>]),
    table: &Cache,
    crew: Crew<'_>,
) -> Found {
    let mask = |seats: &mut dyn Iterator<Item = Seat>| seats.fold(0, |mask, seat| mask | 1 << seat.index());
    let players =
        weights.seats.iter().zip(counts).map(|(stacks, counts)| Player::new(stacks, counts)).collect();
    let mut searcher = Searcher { players, team: mask(&mut team.seats()), table, crew };
    let mover = position.mover().map_or(0, Seat::index);
    let turn =
        Moment { pile: position.pile().get(), mover, still_in: mask(&mut position.still_in()), depth: 0 };
    searcher.winning_card(turn)
}

struct Player<'a> {
    stacks: &'a [Stack],
    /// The copies held of each stack.
    counts: Vec<u16>,
    key: u128,
    cards: usize,
    sum: u64,
}

impl<'a> Player<'a> {
    fn new(stacks: &'a [Stack], counts: &[u16]) -> Self {
        let mut player = Self { stacks, counts: vec![0; stacks.len()], key: 0, cards: 0, sum: 0 };
        for (place, &count) in counts.iter().enumerate() {
            (0..count).for_each(|_| player.take_back(place));
        }
        player
    }

    fn play(&mut self, place: usize) {
        let Stack { value, weights } = &self.stacks[place];
        self.counts[place] -= 1;
        self.key = self.key.wrapping_sub(weights[usize::from(self.counts[place])]);
        (self.cards, self.sum) = (self.cards - 1, self.sum - u64::from(*value));
    }

    fn take_back(&mut self, place: usize) {
        let Stack { value, weights } = &self.stacks[place];
        self.key = self.key.wrapping_add(weights[usize::from(self.counts[place])]);
        self.counts[place] += 1;
        (self.cards, self.sum) = (self.cards + 1, self.sum + u64::from(*value));
    }

    /// The number of stacks whose cards fit.
    fn fitting(&self, pile: u32) -> usize {
        match self.stacks.last() {
            Some(top) if top.value <= pile => self.stacks.len(),
            _ => self.stacks.partition_point(|stack| stack.value <= pile),
        }
    }

    /// The highest stack below `end` that is not used up.
    fn held_below(&self, end: usize) -> Option<usize> {
        self.counts[..end].iter().rposition(|&count| count > 0)
    }
}

/// A position, less the hands.
#[derive(Clone, Copy)]
struct Moment {
    pile: u32,
    mover: usize,
    /// A bit for each seat.
    still_in: u8,
    depth: u32,
}

impl Moment {
    /// The players still in, in turn order from the one after the mover, who comes last.
    fn onward(self) -> impl Iterator<Item = usize> {
        let mut waiting = self.still_in.rotate_right(self.mover as u32 + 1);
        std::iter::from_fn(move || {
            let gap = (waiting != 0).then(|| waiting.trailing_zeros())?;
            waiting &= waiting - 1;
            Some((self.mover + 1 + gap as usize) % 8)
        })
    }

    fn passed_on(self, stones: u32) -> Self {
        let mover = self.onward().next().unwrap_or(self.mover);
        Self { pile: self.pile - stones, mover, depth: self.depth + 1, ..self }
    }

    fn with_mover_out(self) -> Self {
        Self { still_in: self.still_in ^ 1 << self.mover, ..self }.passed_on(0)
    }
}

struct Searcher<'a> {
    /// By seat.
    players: Vec<Player<'a>>,
    /// A bit for each member.
    team: u8,
    table: &'a Cache,
    crew: Crew<'a>,
}

impl Searcher<'_> {
    fn is_member(&self, seat: usize) -> bool {
        self.team >> seat & 1 == 1
    }

    /// Whether the team wins. It is `None` only if `may_put_off` and another thread is at work there.
    fn team_wins(&mut self, mut turn: Moment, may_put_off: bool) -> Result<Option<bool>, Stopped> {
        loop {
            // Rule 7, as soon as only one side is left.
            let members = turn.still_in & self.team;
            if members == 0 || members == turn.still_in {
                return Ok(Some(members != 0));
            }
            let player = &self.players[turn.mover];
            match player.held_below(player.fitting(turn.pile)) {
                // Rule 3.
                Some(top) if player.stacks[top].value == turn.pile => {
                    return Ok(Some(self.is_member(turn.mover)));
                }
                Some(_) => break,
                // Rule 6.
                None => turn = turn.with_mover_out(),
            }
        }
        self.crew.step()?;
        let (key, start, is_member) = (self.key(turn), self.crew.meter.steps, self.is_member(turn.mover));
        match self.table.get(&key) {
            Some(Note::Won(_)) => return Ok(Some(is_member)),
            Some(Note::Lost) => return Ok(Some(!is_member)),
            Some(Note::Busy) if may_put_off => return Ok(None),
            _ => {}
        }
        if let Some(winner) = self.exhaustion(turn) {
            return Ok(Some(self.is_member(winner)));
        }
        let is_claimed = self.crew.is_shared && turn.depth <= SHARED_TURNS;
        if is_claimed {
            self.table.put(&key, Note::Busy, 0);
        }
        let found = deeper(|| self.winning_card(turn))?;
        if is_claimed || self.crew.meter.steps - start >= STEPS_WORTH_A_NOTE {
            self.table.put(&key, Note::decided(found), self.crew.meter.steps - start);
        }
        Ok(Some(found.is_some() == is_member))
    }

    /// For a mover who has a card that fits.
    fn winning_card(&mut self, turn: Moment) -> Found {
        let wanted = Some(self.is_member(turn.mover));
        let fitting = self.players[turn.mover].fitting(turn.pile);
        let (mut end, mut put_off) = (fitting, Vec::new());
        while let Some(place) = self.players[turn.mover].held_below(end) {
            // The first move is the likeliest to decide, so all threads take it together.
            match self.after(turn, place, self.crew.is_shared && end < fitting)? {
                None => put_off.push(place),
                result if result == wanted => return Ok(Some(self.players[turn.mover].stacks[place].value)),
                Some(_) => {}
            }
            end = place;
        }
        for place in put_off {
            if self.after(turn, place, false)? == wanted {
                return Ok(Some(self.players[turn.mover].stacks[place].value));
            }
        }
        // Rule 5. Every card that overdraws has the same effect.
        let player = &self.players[turn.mover];
        let Some(top) = player.held_below(player.stacks.len()).filter(|&top| top >= fitting) else {
            return Ok(None);
        };
        let card = player.stacks[top].value;
        Ok((self.team_wins(turn.with_mover_out(), false)? == wanted).then_some(card))
    }

    /// [`Self::team_wins`] after a card that fits.
    fn after(&mut self, turn: Moment, place: usize, may_put_off: bool) -> Result<Option<bool>, Stopped> {
        let card = self.players[turn.mover].stacks[place].value;
        if card == turn.pile {
            return Ok(Some(self.is_member(turn.mover)));
        }
        self.players[turn.mover].play(place);
        let result = self.team_wins(turn.passed_on(card), may_put_off);
        self.players[turn.mover].take_back(place);
        result
    }

    /// Exhaustion: if no card can ever overdraw, the winner is whoever holds most, and the latest in turn
    /// order among equals.
    fn exhaustion(&self, turn: Moment) -> Option<usize> {
        if turn.onward().map(|seat| self.players[seat].sum).sum::<u64>() > turn.pile.into() {
            return None;
        }
        turn.onward().max_by_key(|&seat| (self.players[seat].cards, seat != turn.mover))
    }

    /// ```text
    /// | the hands of those still in: 128 | team: 8 | still in: 8 | mover: 8 | pile: 32 |
    /// ```
    fn key(&self, turn: Moment) -> [u64; 3] {
        let hands = turn.onward().fold(0_u128, |key, seat| key.wrapping_add(self.players[seat].key));
        let seats = u64::from(self.team) << 16 | u64::from(turn.still_in) << 8 | turn.mover as u64;
        [hands as u64, (hands >> 64) as u64, seats << 32 | u64::from(turn.pile)]
    }
}
