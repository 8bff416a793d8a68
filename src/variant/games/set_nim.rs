//! Choose one of some sets of heaps, and lower any of its heaps. Who cannot move loses.

use super::bits::members;
use super::heaps::{HEAPS, Heaps, check_k, to};
use super::links;
use crate::variant::listing::{Listing, Made};
use crate::variant::ruleset::*;

const SETS: Parameter = Parameter {
    key: "sets",
    about: "The sets of heaps, which count from 0: 0-1-2,2-3",
    needed: Some("its sets of heaps, such as 0-1-2,2-3"),
    form: Form::List(Syntax::Set(0..=15), 1..=1_000),
};
const K: Parameter = Parameter::number("k", "How many adjacent heaps a move may lower", 1..=16);

pub(super) const NIM: Listing = Listing {
    about: About {
        name: "nim",
        summary: "Lower any one heap. Who cannot move loses",
        parameters: &[],
        ..SetNim::ABOUT
    },
    make: |_| Ok(Made::of(SetNim::Adjacent { k: 1, is_ring: false })),
};

pub(super) const CIRCULAR: Listing = Listing {
    about: About {
        name: "circular-nim",
        summary: "Lower any of k adjacent heaps in a ring. Who cannot move loses",
        parameters: &[K],
        ..SetNim::ABOUT
    },
    make: |settings| Ok(Made::of(SetNim::Adjacent { k: settings.number(&K)? as usize, is_ring: true })),
};

pub(super) const PATH: Listing = Listing {
    about: About {
        name: "path-nim",
        summary: "Lower any of k adjacent heaps in a row. Who cannot move loses",
        ..CIRCULAR.about
    },
    make: |settings| Ok(Made::of(SetNim::Adjacent { k: settings.number(&K)? as usize, is_ring: false })),
};

pub(super) enum SetNim {
    Adjacent { k: usize, is_ring: bool },
    Listed(Vec<u32>),
}

impl SetNim {
    /// The set with this `index`, among `count` heaps.
    fn set(&self, index: usize, count: usize) -> Option<u32> {
        match *self {
            Self::Listed(ref sets) => sets.get(index).copied(),
            Self::Adjacent { k, is_ring } => {
                let (starts, row) = (if is_ring && k < count { count } else { count - k + 1 }, (1 << k) - 1);
                (index < starts).then(|| (row << index | row << index >> count) & ((1 << count) - 1))
            }
        }
    }
}

/// Every way to lower some of `set`, counting up from where it is all empty.
fn lowerings(heaps: Heaps, set: u32) -> impl Iterator<Item = Heaps> {
    let mut next = members(set.into()).fold(heaps, |lowered, heap| lowered.with(heap, 0));
    std::iter::from_fn(move || {
        let lowered = next;
        let mut rest = set;
        while rest != 0 {
            let heap = rest.ilog2() as usize;
            if next[heap] < heaps[heap] {
                next[heap] += 1;
                return Some(lowered);
            }
            (next[heap], rest) = (0, rest ^ 1 << heap);
        }
        next = heaps;
        None
    })
}

impl Ruleset for SetNim {
    const ABOUT: About = About {
        name: "set-nim",
        summary: "Lower any of the heaps in one of some sets. Who cannot move loses",
        parameters: &[SETS],
        position: HEAPS,
        kinds: &[Kind::Grundy],
    };

    type State = Heaps;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let set = |text: &str| Ok(links::joined(text, '-', 16, "a heap")?.iter().map(|heap| 1 << heap).sum());
        settings.items(&SETS, set).map(Self::Listed)
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        match self {
            Self::Adjacent { k, .. } => check_k(*k, grid),
            Self::Listed(sets) => links::check_named(
                sets.iter().map(|set| set.ilog2() as usize).max(),
                grid.ranges.len(),
                "heap",
            ),
        }
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        let count = heaps.len();
        (0..)
            .map_while(move |index| self.set(index, count))
            .flat_map(move |set| lowerings(heaps, set))
            .map(to)
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Heaps) -> usize + use<>>> {
        let sets = (0..).map_while(|index| self.set(index, top.len()));
        let is_every_heap_in_play = sets.fold(0, |all, set| all | set).count_ones() as usize == top.len();
        Heaps::of(top).all_within().map(|numbering| numbering.filled_if(is_every_heap_in_play))
    }
}
