//! Positions as plain numbers, which are easier to enumerate and to alter.

use crate::game::{Card, Hand, HouseRules, Pile, Position, Seat};

/// A pile and hands in turn order, not yet checked.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) pile: u32,
    pub(crate) hands: Vec<Vec<u32>>,
}

impl Layout {
    pub(crate) fn opening(pile: u32, cards: u32) -> Self {
        Self { pile, hands: vec![(1..=cards).collect(); 2] }
    }

    /// The players who are still in, from the mover.
    pub(crate) fn of(position: &Position) -> Self {
        let values = |seat| position.hand(seat).cards().iter().map(|card| card.get()).collect();
        Self { pile: position.pile().get(), hands: position.still_in().map(values).collect() }
    }

    /// The position of the plain game, if it is one that may be asked: valid, and the first player has a card that fits.
    pub(crate) fn request(&self) -> Option<Position> {
        let hand = |values: &Vec<u32>| {
            let cards: Result<Vec<Card>, _> = values.iter().copied().map(Card::new).collect();
            cards.and_then(Hand::new).ok()
        };
        let hands: Option<Vec<Hand>> = self.hands.iter().map(hand).collect();
        let position = Position::new(Pile::new(self.pile).ok()?, hands?).ok()?;
        (position.mover() == Some(Seat::FIRST)).then_some(position)
    }

    /// The stones that all the cards take together.
    pub(crate) fn total(&self) -> u32 {
        self.hands.iter().flatten().fold(0, |total, &card| total.saturating_add(card))
    }

    pub(crate) fn with_pile(&self, pile: u32) -> Self {
        Self { pile, hands: self.hands.clone() }
    }
}

/// `position` as a request, with the mover first. A finished game has none.
pub(crate) fn as_request(position: &Position) -> Option<Position> {
    Layout::of(position).request()?.under(position.rules()).ok()
}

/// The request under `rules` that comes down to a `plain` game of two. They keep the hands apart.
pub(crate) fn as_hard_under(rules: HouseRules, plain: &Position) -> Position {
    let layout = Layout::of(plain);
    let request = layout.with_pile(layout.pile + u32::from(rules.has(HouseRules::MISERE))).request();
    request.and_then(|request| request.under(rules).ok()).expect("the game goes on between two")
}

/// What "smaller" means: fewer players, then fewer cards, then fewer stones, then lower cards.
pub(crate) fn size(position: &Position) -> (usize, usize, Pile, u64) {
    let hands = position.hands();
    (hands.len(), hands.iter().map(Hand::len).sum(), position.pile(), Hand::total(hands))
}
