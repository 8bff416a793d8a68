//! Take from one heap, and add 1 to each heap that it points to. Who cannot move loses.

use super::bits::{Label, members};
use super::heaps::{HEAPS, Heaps, Pair};
use super::links;
use crate::variant::ruleset::*;

pub(super) struct YamaNim;

impl Ruleset for YamaNim {
    const ABOUT: About = About {
        name: "yama-nim",
        summary: "Take 2 or more from one of two heaps, and add 1 to the other. Who cannot move loses",
        parameters: &[],
        position: Shape::two_heaps(100_000),
        kinds: &[Kind::Grundy],
    };

    type State = Pair;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> Pair {
        Pair::of(position)
    }

    fn moves(&self, Pair(x, y): Pair) -> impl Iterator<Item = (impl Display, Pair)> {
        let take = |amount: u32, heap: char| Label(move |f| write!(f, "{amount} from {heap}"));
        let from_x = (2..x + 1).map(move |amount| (take(amount, 'x'), Pair(x - amount, y + 1)));
        from_x.chain((2..y + 1).map(move |amount| (take(amount, 'y'), Pair(x + 1, y - amount))))
    }

    /// No move raises 2x + y, or x + 2y.
    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        Pair(top[0] + top[1] / 2, top[1] + top[0] / 2).all_within()
    }
}

const ARCS: Parameter = Parameter {
    key: "edges",
    about: "The arcs between heaps, which count from 0: 0-1,1-2",
    needed: Some("its arcs, such as 0-1,1-2"),
    form: Form::List(Syntax::Pattern(r"\s*([0-9]|1[0-5])\s*-\s*([0-9]|1[0-5])\s*", "-"), 0..=240),
};

pub(super) struct DigraphYamaNim {
    /// For each heap, the set that it points to.
    targets: [u16; 16],
    last_named: Option<usize>,
}

impl Ruleset for DigraphYamaNim {
    const ABOUT: About = About {
        name: "digraph-yama-nim",
        summary: "Take more from a heap than it has arcs, and add 1 along each. Who cannot move loses",
        parameters: &[ARCS],
        // All the stones may gather on one heap, which has 16 bits.
        position: Shape { each: 0..=4_000, ..HEAPS },
        kinds: &[Kind::Grundy],
    };

    type State = Heaps;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let (arcs, mut targets) = (links::edges(settings, &ARCS, 16, true)?, [0; 16]);
        arcs.iter().for_each(|&[from, to]| targets[from] |= 1 << to);
        Ok(Self { targets, last_named: arcs.into_iter().flatten().max() })
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        links::check_named(self.last_named, grid.ranges.len(), "heap")
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        (0..heaps.len()).flat_map(move |heap| {
            let (targets, size, mut fed) = (self.targets[heap], heaps[heap], heaps);
            members(targets.into()).for_each(|target| fed[target] += 1);
            (0..size.saturating_sub(targets.count_ones() as u16)).map(move |left| {
                (Label(move |f| write!(f, "{} from heap {heap}", size - left)), fed.with(heap, left))
            })
        })
    }

    /// One move from each heap in turn makes that many.
    fn least_states(&self, top: &[u32]) -> f64 {
        let moves =
            |(size, targets): (&u32, u16)| f64::from(size.saturating_sub(targets.count_ones()).max(1));
        top.iter().zip(self.targets).map(moves).product()
    }
}
