//! Take one stone from each of up to k heaps, or of exactly k.

use super::heaps::{HEAPS, Heaps, check_k, to};
use super::subtraction::MISERE;
use crate::variant::ruleset::*;

const K: Parameter = Parameter::number("k", "The most heaps from which a move takes a stone", 1..=16);
const EXACT: Parameter = Parameter {
    key: "exact",
    about: "A move takes from exactly k heaps",
    needed: None,
    form: Form::Flag(None),
};

pub(super) struct SlowNim {
    k: u32,
    is_exact: bool,
    is_misere: bool,
}

/// The sets of `size` among `count` things, in Gosper's order.
fn subsets(count: u32, size: u32) -> impl Iterator<Item = u32> {
    let next = |set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> set.trailing_zeros() >> 2)
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |&set| set < 1 << count)
}

impl Ruleset for SlowNim {
    const ABOUT: About = About {
        name: "slow-nim",
        summary: "Take 1 from each of up to k heaps, or exactly k. Who cannot move loses, or under misère wins",
        parameters: &[K, EXACT, MISERE],
        position: HEAPS,
        kinds: &[Kind::Grundy],
    };

    type State = Heaps;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        Ok(Self { k: settings.number(&K)?, is_exact: settings.has(&EXACT), is_misere: settings.has(&MISERE) })
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        check_k(self.k as usize, grid)
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        let (filled, least) =
            (heaps.iter().filter(|&&size| size > 0).count(), if self.is_exact { self.k } else { 1 });
        (least..self.k + 1).rev().flat_map(move |size| subsets(filled as u32, size)).map(move |mut set| {
            let mut next = heaps;
            for size in next.iter_mut().filter(|size| **size > 0) {
                (*size, set) = (*size - (set & 1) as u16, set >> 1);
            }
            to(next)
        })
    }

    fn without_a_move(&self, _: Heaps) -> Turn<Heaps> {
        if self.is_misere { Turn::Won } else { Turn::Lost }
    }

    fn representative(&self, heaps: Heaps) -> Heaps {
        heaps.descending()
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Heaps) -> usize + use<>>> {
        Heaps::of(top).descending().descending_within().map(|numbering| numbering.filled_if(!self.is_exact))
    }
}
