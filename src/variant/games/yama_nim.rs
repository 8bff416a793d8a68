//! Take 2 or more from one of two heaps, and add 1 to the other. Who cannot move loses.

use crate::variant::ruleset::*;

pub(super) struct YamaNim;

impl Ruleset for YamaNim {
    const ABOUT: About = About {
        name: "yama-nim",
        summary: "Take 2 or more from one of two heaps, and add 1 to the other. Who cannot move loses",
        parameters: &[],
        position: Shape { about: "the two heaps x,y", count: 2..=2, each: 0..=100_000, is_pile: false },
        kinds: &[Kind::Grundy],
    };

    type State = [u32; 2];

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> [u32; 2] {
        [position[0], position[1]]
    }

    fn moves(&self, &[x, y]: &[u32; 2]) -> impl Iterator<Item = (impl Display, [u32; 2])> {
        let from_x = (2..=x).map(move |amount| (Take(amount, 'x'), [x - amount, y + 1]));
        from_x.chain((2..=y).map(move |amount| (Take(amount, 'y'), [x + 1, y - amount])))
    }
}

struct Take(u32, char);

impl Display for Take {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} from {}", self.0, self.1)
    }
}
