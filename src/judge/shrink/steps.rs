//! The positions one step smaller than a given one, boldest steps first.

use crate::game::Position;
use crate::judge::cases::{Kind, Layout, opening_cards, size};

/// Up to here, every smaller pile is tried.
const SMALL_PILES: u32 = 130;

pub(super) fn smaller(request: &Position, kind: Kind) -> impl Iterator<Item = Position> + '_ {
    let layouts: Box<dyn Iterator<Item = Layout>> = match opening_cards(request) {
        Some(cards) if kind == Kind::Opening => Box::new(openings(request.pile().get(), cards)),
        _ => Box::new(simplifications(request)),
    };
    let limit = size(request);
    layouts
        .filter_map(move |layout| kind.request(layout, request.rules()))
        .filter(move |next| size(next) < limit)
}

/// The small openings, which are quick to ask; then halvings; then every one with no more cards and stones.
fn openings(pile: u32, cards: u32) -> impl Iterator<Item = Layout> {
    let grid = |most_cards: u32, most_stones: u32| {
        (1..=most_cards).flat_map(move |k| (1..=most_stones.min(k * (k + 1))).map(move |pile| (pile, k)))
    };
    let halved = cuts(cards).flat_map(move |cut| [(pile / 2, cards - cut), (pile, cards - cut)]);
    let all =
        grid(cards.min(8), u32::MAX).chain(halved).chain(lower_piles(pile).map(move |pile| (pile, cards)));
    all.chain(grid(cards, pile)).map(|(pile, cards)| Layout::opening(pile, cards))
}

fn simplifications(request: &Position) -> impl Iterator<Item = Layout> + '_ {
    let layout = Layout::of(request);
    // A solver that is wrong here is often wrong a move later too.
    let later = request.successors().rev().map(|(_, next)| Layout::of(&next));
    let same_hands = layout.clone();
    (fewer_players(layout.clone()).chain(halved_hands(layout.clone())).chain(later))
        .chain(fewer_cards(layout.clone()))
        .chain(lower_piles(layout.pile).map(move |pile| same_hands.with_pile(pile)))
        .chain(lower_cards(layout))
}

fn fewer_players(layout: Layout) -> impl Iterator<Item = Layout> {
    (0..layout.hands.len()).flat_map(move |seat| edited(&layout, |hands| drop(hands.remove(seat))))
}

fn halved_hands(layout: Layout) -> impl Iterator<Item = Layout> {
    let low =
        edited(&layout, |hands| hands.iter_mut().for_each(|hand| hand.truncate(hand.len().div_ceil(2))));
    let high = edited(&layout, |hands| hands.iter_mut().for_each(|hand| drop(hand.drain(..hand.len() / 2))));
    low.into_iter().chain(high)
}

/// Without one card, or without one of the mover's and one other, which keeps a midgame a midgame.
fn fewer_cards(layout: Layout) -> impl Iterator<Item = Layout> {
    let all = places(&layout);
    let singles = all.clone().into_iter().map(|place| vec![place]);
    let (mine, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|&(seat, _)| seat == 0);
    let pairs =
        mine.into_iter().flat_map(move |one| others.clone().into_iter().map(move |two| vec![one, two]));
    singles.chain(pairs).flat_map(move |gone| {
        edited(&layout, |hands| gone.iter().for_each(|&(seat, index)| _ = hands[seat].remove(index)))
    })
}

/// With one card lower, or with every card of that value lower.
fn lower_cards(layout: Layout) -> impl Iterator<Item = Layout> {
    places(&layout).into_iter().flat_map(move |(seat, index)| {
        let (layout, value) = (layout.clone(), layout.hands[seat][index]);
        cuts(value).flat_map(move |cut| {
            let one = edited(&layout, |hands| hands[seat][index] -= cut);
            let all = edited(&layout, |hands| {
                hands.iter_mut().flatten().filter(|card| **card == value).for_each(|card| *card -= cut);
            });
            one.into_iter().chain(all)
        })
    })
}

fn lower_piles(pile: u32) -> impl Iterator<Item = u32> {
    (1..pile.min(SMALL_PILES)).chain(cuts(pile).map(move |cut| pile - cut))
}

/// What to take from `value`: all but 1, then half of that, and so on down to 1.
fn cuts(value: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(value - 1), |cut| Some(cut / 2)).take_while(|&cut| cut > 0)
}

/// The seat and index of each card, with equal cards of a hand counted once.
fn places(layout: &Layout) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    for (seat, hand) in layout.hands.iter().enumerate() {
        let firsts = (0..hand.len()).rev().filter(|&index| index == 0 || hand[index - 1] != hand[index]);
        places.extend(firsts.map(|index| (seat, index)));
    }
    places
}

/// The layout after `edit`: with the pile lowered by as much as the cards were, and with the same pile.
fn edited(layout: &Layout, edit: impl FnOnce(&mut Vec<Vec<u32>>)) -> [Layout; 2] {
    let mut next = layout.clone();
    edit(&mut next.hands);
    [next.with_pile(layout.pile.saturating_sub(layout.total() - next.total())), next]
}
