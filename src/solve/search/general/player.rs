//! A hand that cards are played from and taken back into. A *place* is the rank of a value among those dealt.

use super::keys::Stack;
use crate::game::MAX_CARDS;

pub(super) struct Player<'a> {
    stacks: &'a [Stack],
    /// The copies held of each stack.
    counts: Vec<u16>,
    /// A bit for each stack that is not used up.
    held: [u64; MAX_CARDS / 64 + 1],
    /// For small piles, how many stacks fit.
    fitting: [u8; 128],
    /// By the number of cards in hand, the place that won last. Similar positions tend to want the same card.
    favourites: Vec<Option<u16>>,
    pub(super) key: u128,
    pub(super) cards: usize,
    pub(super) sum: u64,
}

impl<'a> Player<'a> {
    pub(super) fn new(stacks: &'a [Stack], counts: &[u16]) -> Self {
        let mut fitting = [0; _];
        for stack in stacks {
            fitting.iter_mut().skip(stack.value as usize).for_each(|count| *count += 1);
        }
        let mut player = Self {
            stacks,
            counts: vec![0; stacks.len()],
            held: [0; _],
            fitting,
            favourites: Vec::new(),
            key: 0,
            cards: 0,
            sum: 0,
        };
        for (place, &count) in counts.iter().enumerate() {
            (0..count).for_each(|_| player.take_back(place));
        }
        player.favourites.resize(player.cards + 1, None);
        player
    }

    #[inline(always)]
    pub(super) fn play(&mut self, place: usize) {
        let (Stack { value, weights }, count) = (&self.stacks[place], &mut self.counts[place]);
        *count -= 1;
        self.held[place / 64] ^= u64::from(*count == 0) << (place % 64);
        self.key = self.key.wrapping_sub(weights[usize::from(*count)]);
        (self.cards, self.sum) = (self.cards - 1, self.sum - u64::from(*value));
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self, place: usize) {
        let (Stack { value, weights }, count) = (&self.stacks[place], &mut self.counts[place]);
        self.key = self.key.wrapping_add(weights[usize::from(*count)]);
        *count += 1;
        self.held[place / 64] |= 1 << (place % 64);
        (self.cards, self.sum) = (self.cards + 1, self.sum + u64::from(*value));
    }

    pub(super) fn value(&self, place: usize) -> u32 {
        self.stacks[place].value
    }

    /// The place that won last with as many cards in hand, if it is held and no higher than `top`.
    pub(super) fn favourite(&self, top: usize) -> Option<usize> {
        self.favourites[self.cards].map(usize::from).filter(|&place| place <= top && self.counts[place] > 0)
    }

    /// A high place up to `top` that can be spared. Many values give many ways to take the last stone, so it is
    /// a repeat, or else not the largest.
    pub(super) fn spare(&self, top: usize) -> usize {
        let repeat = self.down_from(Some(top)).find(|&place| self.counts[place] > 1);
        repeat.or_else(|| self.held_below(top)).unwrap_or(top)
    }

    /// The middle one of the places up to `top`. Spending it keeps the hand's range wide.
    pub(super) fn middle(&self, top: usize) -> usize {
        self.down_from(Some(top)).nth(self.down_from(Some(top)).count() / 2).unwrap_or(top)
    }

    /// Notes that the card at `place` wins, and gives its value.
    pub(super) fn wins_with(&mut self, place: usize) -> u32 {
        self.favourites[self.cards] = Some(place as u16);
        self.value(place)
    }

    /// The highest place below `end` that is held.
    #[inline(always)]
    fn held_below(&self, end: usize) -> Option<usize> {
        let (mut word, mut bits) = (end / 64, self.held[end / 64] & !(u64::MAX << (end % 64)));
        while bits == 0 {
            word = word.checked_sub(1)?;
            bits = self.held[word];
        }
        Some(64 * word + bits.ilog2() as usize)
    }

    /// The place of the largest card that fits.
    #[inline(always)]
    pub(super) fn largest_fitting(&self, pile: u32) -> Option<usize> {
        self.held_below(match self.fitting.get(pile as usize) {
            Some(&count) => count.into(),
            None if self.stacks.last().is_none_or(|top| top.value <= pile) => self.stacks.len(),
            None => self.stacks.partition_point(|stack| stack.value <= pile),
        })
    }

    /// The largest card, or 0.
    pub(super) fn largest(&self) -> u32 {
        self.held_below(self.stacks.len()).map_or(0, |place| self.value(place))
    }

    #[inline(always)]
    pub(super) fn holds(&self, card: u32) -> bool {
        self.largest_fitting(card).is_some_and(|place| self.value(place) == card)
    }

    /// The places that are held, from `top` down.
    pub(super) fn down_from(&self, top: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(top, |&place| self.held_below(place))
    }

    /// Each value that is held, descending, with its copies.
    pub(super) fn values(&self) -> impl Iterator<Item = (u32, u16)> {
        self.down_from(self.held_below(self.stacks.len()))
            .map(|place| (self.value(place), self.counts[place]))
    }
}

/// A walk over a player's places from `top` down, with one of them moved to the front. It borrows nothing, since
/// the hand changes between its steps.
pub(super) struct Choices {
    first: usize,
    /// `None` until the first has been given.
    end: Option<usize>,
    top: usize,
}

impl Choices {
    pub(super) fn new(first: usize, top: usize) -> Self {
        Self { first, end: None, top }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, player: &Player<'_>) -> Option<usize> {
        let Some(end) = &mut self.end else {
            self.end = Some(self.top + 1);
            return Some(self.first);
        };
        *end = player.held_below(*end)?;
        if *end == self.first {
            *end = player.held_below(*end)?;
        }
        Some(*end)
    }
}
