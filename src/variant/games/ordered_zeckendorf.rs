//! The Zeckendorf game on a list, in which moves act on neighbours.
//!
//! From the lowest bit up, a state has i - 1 zeros and a one for each term Fi. So F1, F3, F2 is `10_100_1`.
//! No move makes that longer.

use super::bits::{Label, Packed};
use crate::variant::ruleset::*;

pub(super) struct OrderedZeckendorf;

impl Ruleset for OrderedZeckendorf {
    const ABOUT: About = About {
        name: "ordered-zeckendorf",
        summary: "Combine, split and swap neighbours in a list of n ones. The last to move wins",
        parameters: &[],
        position: Shape::number("the number of ones", 1..=60),
        kinds: &[Kind::Grundy],
    };

    type State = Packed<u64>;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> Packed<u64> {
        Packed((1 << position[0]) - 1)
    }

    fn moves(&self, Packed(list): Packed<u64>) -> impl Iterator<Item = (impl Display, Packed<u64>)> {
        let mut next_start = 0;
        let neighbours = std::iter::from_fn(move || {
            let (start, left) = (next_start, (list >> next_start).trailing_zeros() + 1);
            let rest = Some(list >> start >> left).filter(|&rest| rest != 0)?;
            next_start += left;
            Some((start, left, rest.trailing_zeros() + 1))
        });
        neighbours.filter_map(move |(start, left, right)| {
            // A first term of 0 is none.
            let (verb, first, second) = match (left, right) {
                (1, 1) => ("combine", 0, 2),
                (2, 2) => ("split", 1, 3),
                _ if right == left => ("split", left - 2, left + 1),
                _ if right == left + 1 => ("combine", 0, right + 1),
                _ if right < left => ("swap", right, left),
                _ => return None,
            };
            let (before, after) = (list & ((1 << start) - 1), list >> (start + left + right));
            let from_here = (after << second | 1 << (second - 1)) << first | 1 << first >> 1;
            Some((
                Label(move |f| write!(f, "{verb} at {}", before.count_ones())),
                Packed(from_here << start | before),
            ))
        })
    }
}
