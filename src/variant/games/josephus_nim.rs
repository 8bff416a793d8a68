//! Stones weigh 1 or -2. Take stones of one kind that weigh at most half of the whole. Who cannot move loses.

use super::heaps::{Pair, to};
use crate::variant::ruleset::*;

pub(super) struct JosephusNim;

impl Ruleset for JosephusNim {
    const ABOUT: About = About {
        name: "josephus-nim",
        summary: "Take stones of weight 1, or of -2, up to half of the whole weight. Who cannot move loses",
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
        // Half of the weight is x / 2 - y, so at most one of these two limits binds.
        let (most_x, least_y) = ((x / 2).saturating_sub(y), y.saturating_sub(x / 2).div_ceil(2).max(1));
        let from_y = (0..(y + 1).saturating_sub(least_y)).map(move |y| Pair(x, y));
        from_y.chain((x - most_x..x).map(move |x| Pair(x, y))).map(to)
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Pair) -> usize + use<>>> {
        Pair::of(top).all_within()
    }
}
