//! Two heaps, from which a player may also take the same amount at once.

use super::heaps::{Pair, to};
use crate::variant::ruleset::*;

fn from_both(Pair(x, y): Pair) -> impl Iterator<Item = Pair> {
    (1..x.min(y) + 1).rev().map(move |amount| Pair(x - amount, y - amount))
}

fn from_one_or_both(Pair(x, y): Pair) -> impl Iterator<Item = Pair> {
    let from_one = (0..y).map(move |y| Pair(x, y)).chain((0..x).map(move |x| Pair(x, y)));
    from_one.chain(from_both(Pair(x, y)))
}

pub(super) struct TriangularWythoff;

impl Ruleset for TriangularWythoff {
    const ABOUT: About = About {
        name: "triangular-wythoff",
        summary: "Take from one heap and add fewer, but some, to the other, or take from both alike. Who cannot move loses",
        parameters: &[],
        position: Shape::two_heaps(10_000),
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
        // Each leaves fewer stones in all, with one heap lower and the other higher.
        let with_x = move |left| (y + 1..x + y - left).map(move |raised| Pair(left, raised));
        let raising_x = move |raised| (0..x + y - raised).map(move |left| Pair(raised, left));
        from_both(Pair(x, y)).chain((0..x).flat_map(with_x)).chain((x + 1..x + y).flat_map(raising_x)).map(to)
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        Pair(top[0] + top[1], top[0] + top[1]).all_within()
    }
}

/// With no option banned, the game has Grundy values.
pub(super) struct Wythoff;

impl Ruleset for Wythoff {
    const ABOUT: About = About {
        name: "wythoff",
        summary: "Take from one heap, or from both alike. Who cannot move loses",
        parameters: &[],
        kinds: &[Kind::Grundy],
        ..BlockingWythoff::ABOUT
    };

    type State = Pair;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> Pair {
        Pair::of(position)
    }

    fn moves(&self, heaps: Pair) -> impl Iterator<Item = (impl Display, Pair)> {
        from_one_or_both(heaps).map(to)
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        Pair::of(top).all_within()
    }
}

const NEEDED: Parameter =
    Parameter::number("k", "One more than the options that the opponent may ban", 1..=1_000);

pub(super) struct BlockingWythoff {
    k: u32,
}

impl Ruleset for BlockingWythoff {
    const ABOUT: About = About {
        name: "blocking-wythoff",
        summary: "Take from one heap, or both alike, after the opponent bans k - 1 options. Who cannot move loses",
        parameters: &[NEEDED],
        position: Shape::two_heaps(100_000),
        kinds: &[Kind::Wins],
    };

    type State = Pair;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        Ok(Self { k: settings.number(&NEEDED)? })
    }

    fn start(&self, position: &[u32], _: Seat) -> Pair {
        Pair::of(position)
    }

    fn moves(&self, heaps: Pair) -> impl Iterator<Item = (impl Display, Pair)> {
        from_one_or_both(heaps).map(to)
    }

    fn bans(&self) -> u32 {
        self.k - 1
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        Pair::of(top).all_within()
    }
}
