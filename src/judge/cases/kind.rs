//! The kinds of position. A solver written for one kind is never shown a counterexample of a wider one.

use super::layout::{Layout, size};
use crate::game::{Hand, HouseRules, InputError, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Two players hold 1..k, and the cards outlast the pile.
    Opening,
    /// Reached from an opening, with cards left on both sides.
    Midgame,
    /// Two players.
    Duel,
    /// Three or more.
    Multiplayer,
}

impl Kind {
    /// The narrowest kind that holds `request`.
    pub(crate) fn of(request: &Position) -> Self {
        let narrowest =
            [Self::Opening, Self::Midgame, Self::Duel].into_iter().find(|kind| kind.holds(request));
        narrowest.unwrap_or(Self::Multiplayer)
    }

    pub(crate) fn holds(self, request: &Position) -> bool {
        let ([mine, theirs], rules) = (request.hands(), request.rules()) else {
            return self == Self::Multiplayer;
        };
        let cards = mine.sum() + if rules.has(HouseRules::POOL) { 0 } else { theirs.sum() };
        let cards_last = u64::from(request.pile().get()) <= cards;
        let has_no_repeats = |hand: &Hand| hand.distinct().count() == hand.len();
        match self {
            Self::Opening => cards_last && opening_cards(request).is_some(),
            Self::Midgame if rules.has(HouseRules::PASS_ON) => {
                let mut cards = [mine.cards(), theirs.cards()].concat();
                cards.sort_unstable();
                let is_whole = cards.iter().zip(2..).all(|(card, place)| card.get() == place / 2);
                cards_last
                    && is_whole
                    && !theirs.is_empty()
                    && [0, 2].contains(&mine.len().wrapping_sub(theirs.len()))
            }
            Self::Midgame => {
                let took_turns = mine.len() == theirs.len() || mine.len() == theirs.len() + 1;
                cards_last
                    && took_turns
                    && !theirs.is_empty()
                    && has_no_repeats(mine)
                    && has_no_repeats(theirs)
            }
            Self::Duel => true,
            Self::Multiplayer => false,
        }
    }

    /// Fails if `rules` allow no position of this kind.
    pub(crate) fn check(self, rules: HouseRules) -> Result<(), InputError> {
        rules.check_players(if self == Self::Multiplayer { 3 } else { 2 })
    }

    /// `layout` as a request of this kind under `rules`, if it makes one. A pool is the first hand, and in a midgame
    /// under `pass-on` each player holds the cards that the other has played.
    pub(crate) fn request(self, mut layout: Layout, rules: HouseRules) -> Option<Position> {
        if rules.has(HouseRules::POOL) {
            layout.hands = vec![layout.hands.first()?.clone(); layout.hands.len()];
        } else if let [mine, theirs] = &mut layout.hands[..]
            && rules.has(HouseRules::PASS_ON)
            && self == Self::Midgame
        {
            for card in 1..=*mine.iter().chain(&*theirs).max()? {
                match [&*mine, &*theirs].map(|hand| hand.iter().filter(|&&held| held == card).count()) {
                    [1, 0] => mine.push(card),
                    [0, 1] => theirs.push(card),
                    [0, 0] => [&mut *mine, &mut *theirs].into_iter().for_each(|hand| hand.push(card)),
                    _ => {}
                }
            }
        }
        layout.request()?.under(rules).ok().filter(|request| self.holds(request))
    }

    /// Every request of this kind with at most `cards` cards in all and none above `top`, smallest first.
    /// A multiplayer one has three players. Piles go one past all the cards, beyond which the plain game does not change.
    pub(crate) fn every(self, cards: usize, top: u32, rules: HouseRules) -> Vec<Position> {
        let deals: Vec<Layout> = match self {
            Self::Opening => (1..=top).take(cards / 2).map(|k| Layout::opening(1, k)).collect(),
            Self::Midgame => deals(2, cards, &hands(cards, top, false)),
            Self::Duel => deals(2, cards, &hands(cards, top, true)),
            Self::Multiplayer => deals(3, cards, &hands(cards, top, true)),
        };
        let layouts = deals.iter().flat_map(|deal| (1..=deal.total() + 1).map(|pile| deal.with_pile(pile)));
        let mut requests = Vec::from_iter(layouts.filter_map(|layout| self.request(layout, rules)));
        requests.sort_by_cached_key(size);
        requests
    }
}

/// The k of a position in which two players each hold 1..k.
pub(crate) fn opening_cards(position: &Position) -> Option<u32> {
    let [mine, theirs] = position.hands() else { return None };
    let counts_up = mine.cards().iter().zip(1..).all(|(card, place)| card.get() == place);
    (mine == theirs && counts_up).then_some(mine.len() as u32)
}

/// Every hand of at most `cards` cards, none above `top`.
fn hands(cards: usize, top: u32, repeats: bool) -> Vec<Vec<u32>> {
    (1..=top).fold(vec![Vec::new()], |hands, value| {
        let with_copies = |hand: Vec<u32>| {
            let room = cards - hand.len();
            let most = if repeats { room } else { room.min(1) };
            (0..=most).map(move |copies| [&hand[..], &vec![value; copies]].concat())
        };
        hands.into_iter().flat_map(with_copies).collect()
    })
}

/// Every way to give each of `players` one of `hands`, with at most `cards` cards in all.
fn deals(players: usize, cards: usize, hands: &[Vec<u32>]) -> Vec<Layout> {
    let mut deals: Vec<Vec<Vec<u32>>> = vec![Vec::new()];
    for _ in 0..players {
        let with_next_hand = |deal: Vec<Vec<u32>>| {
            let room = cards - deal.iter().map(Vec::len).sum::<usize>();
            let fitting = hands.iter().filter(move |hand| hand.len() <= room);
            fitting.map(move |hand| deal.iter().chain([hand]).cloned().collect())
        };
        deals = deals.into_iter().flat_map(with_next_hand).collect();
    }
    deals.into_iter().map(|hands| Layout { pile: 1, hands }).collect()
}
