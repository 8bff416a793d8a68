//! Finds a law that settles a position, so that the strategy can stop there.

use crate::certificate::format::{Argument, Reason};
use crate::certificate::records::{duel, outlasts};
use crate::game::{Card, Mirror, Pile, Position, Team};

/// A law by which `team` wins the position as it is recorded, that is, after trimming.
pub(super) fn law(position: &Position, team: Team) -> Option<Reason> {
    let pile = position.pile();
    let Some((mine, theirs)) = duel(position, team) else {
        return (!position.is_over() && outlasts(position, team)).then_some(Reason::Exhaustion);
    };
    Some(match duel_law(pile, mine.fitting(pile), theirs.fitting(pile))? {
        Argument::Mirror(law, total) => Reason::Mirror(law, total),
        _ => Reason::Exhaustion,
    })
}

/// Exhaustion or a mirror, if one says that the mover loses. The cards ascend, and all fit.
pub(super) fn duel_law(pile: Pile, mine: &[Card], theirs: &[Card]) -> Option<Argument> {
    // Each law needs a card of theirs for each of the mover's, or for all but one.
    if theirs.len() + 1 < mine.len() {
        return None;
    }
    let stones: u64 = mine.iter().chain(theirs).map(|card| u64::from(card.get())).sum();
    if stones <= pile.get().into() && mine.len() <= theirs.len() {
        return Some(Argument::Exhaustion);
    }
    let (lowest, partnered) = (mine.first()?.get(), mine.get(1..mine.len() - 1).unwrap_or_default());
    let has_partner = |card: &Card, total: u32| {
        theirs.binary_search_by_key(&total, |partner| partner.get() + card.get()).is_ok()
    };
    // In every mirror, all but the lowest and the highest card have partners, and so does one of those two.
    let anchors = partnered.get(..1).unwrap_or(mine);
    let totals = anchors.iter().flat_map(|anchor| theirs.iter().map(|partner| anchor.get() + partner.get()));
    let least_total = partnered.last().map_or(0, |top| top.get()) + theirs.first()?.get();
    totals
        .filter(|&total| total >= least_total && pile.get() % total < lowest)
        .filter(|&total| partnered.iter().rev().all(|card| has_partner(card, total)))
        .find_map(|total| {
            let law = Mirror::ALL.into_iter().find(|law| law.holds(pile, mine, theirs, total))?;
            Some(Argument::Mirror(law, total))
        })
}
