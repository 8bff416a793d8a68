//! Conditions that settle a position without playing it out.
//!
//! `mine` is the hand of the mover of a two-player game, and `theirs` is the opponent's.

use super::{Card, Hand, HouseRules, Pile, Seat};

/// Who wins when the pile outlasts every card: whoever holds most, and the latest in turn order among equals.
/// `hands` are the players still in, in turn order from the one whose turn comes.
pub(crate) fn last_to_run_out<'a>(hands: impl Iterator<Item = (Seat, &'a Hand)>) -> Option<Seat> {
    hands.max_by_key(|(_, hand)| hand.len()).map(|(seat, _)| seat)
}

/// The stones that those `hands` can take in all, and who wins any larger pile. Under `pass-on` the cards never run
/// out. Proved by `House.long_pile_as_plain` and `House.pool_exhaustion`.
pub(crate) fn long_game<'a>(
    rules: HouseRules,
    mut hands: impl Iterator<Item = (Seat, &'a Hand)> + Clone,
) -> Option<(u64, Seat)> {
    if rules.has(HouseRules::POOL) {
        let (players, (_, pool)) = (hands.clone().count(), hands.clone().next()?);
        return Some((pool.sum(), hands.nth((pool.len() + players - 1) % players)?.0));
    }
    let all_cards = Hand::total(hands.clone().map(|(_, hand)| hand));
    Some((all_cards, last_to_run_out(hands).filter(|_| rules.keep_hands_apart())?))
}

/// Exhaustion for any players: the same, if no card can overdraw at this `pile`.
pub(crate) fn survivor<'a>(
    pile: Pile,
    hands: impl Iterator<Item = (Seat, &'a Hand)> + Clone,
) -> Option<Seat> {
    let all_fit = Hand::total(hands.clone().map(|(_, hand)| hand)) <= pile.get().into();
    last_to_run_out(hands).filter(|_| all_fit)
}

/// Exhaustion: if no card can ever overdraw, whether the mover wins. The longer hand lasts longer.
pub(crate) fn exhaustion(pile: Pile, mine: &Hand, theirs: &Hand) -> Option<bool> {
    (u64::from(pile.get()) >= mine.sum() + theirs.sum()).then(|| mine.len() > theirs.len())
}

/// The greatest. Between two players, the cards and the pile can be divided by it. Proved by `scaling`.
pub(crate) fn common_factor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_factor(b, a % b) }
}

/// A way for the mover's opponent to make the rounds take one total each, until no card of the mover's fits.
/// Certificates cite these, so their conditions are part of that format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mirror {
    /// Each of the mover's cards has a partner. Proved by `mirror_sound`.
    Plain,
    /// The lowest needs none: it is answered with the partner of the next lowest, which takes its place. Proved
    /// by `wideOffsetMirror_sound`.
    Offset,
    /// The highest needs none, since it takes a little more than a round. Proved by `overshootMirror_sound`.
    Overshoot,
}

impl Mirror {
    /// In the order of their numbers in a certificate.
    pub(crate) const ALL: [Self; 3] = [Self::Plain, Self::Offset, Self::Overshoot];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "the mirror",
            Self::Offset => "the offset mirror",
            Self::Overshoot => "the overshoot mirror",
        }
    }

    /// Whether the law says that the mover loses. The cards ascend and all fit, and `total` is not 0.
    pub(crate) fn holds(self, pile: Pile, mine: &[Card], theirs: &[Card], total: u32) -> bool {
        let (Some((lowest, upper)), Some((highest, lower))) = (mine.split_first(), mine.split_last()) else {
            return false;
        };
        let (rounds, remainder) = ((pile.get() / total) as usize, pile.get() % total);
        let lasts = |cards: &[Card], rounds: usize| {
            !cards.is_empty() && rounds <= cards.len() && has_partners(cards, theirs, total)
        };
        remainder < lowest.get()
            && match self {
                Self::Plain => lasts(mine, rounds),
                Self::Offset => lasts(upper, rounds),
                Self::Overshoot => {
                    let excess = highest.get().saturating_sub(total + remainder);
                    (1..=lowest.get()).contains(&excess) && lasts(lower, rounds - 1)
                }
            }
    }
}

/// Whether each of `cards` has a partner of its own in `theirs`, with which it makes `total`.
fn has_partners(cards: &[Card], theirs: &[Card], total: u32) -> bool {
    let mut unused = theirs.iter();
    cards.iter().rev().all(|card| unused.any(|partner| card.get() + partner.get() == total))
}
