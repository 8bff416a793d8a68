//! The Zeckendorf game on a list, in which moves act on neighbours.
//!
//! A state has a bit for each of the n ones, which is set where a term ends. From the lowest bit up, 1, 3, 2 is
//! `10_100_1`. A move keeps the sum of two neighbours, so it only shifts or clears the bit between them.

use super::bits::{Label, Packed};
use crate::variant::ruleset::*;

const MAX_ONES: usize = 60;

#[derive(Clone, Copy)]
enum Verb {
    Combine,
    Split,
    Swap,
}

pub(super) struct OrderedZeckendorf {
    /// For two neighbours, by their sizes: the verb of their move, and the size of the first term that it leaves.
    rewrites: [[Option<(Verb, u8)>; MAX_ONES]; MAX_ONES],
}

impl Ruleset for OrderedZeckendorf {
    const ABOUT: About = About {
        name: "ordered-zeckendorf",
        summary: "Combine, split and swap neighbours in a list of n ones. The last to move wins",
        parameters: &[],
        position: Shape::number("the number of ones", 1..=MAX_ONES as u64),
        kinds: &[Kind::Grundy],
    };

    type State = Packed<u64>;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        const F: [u8; 9] = [1, 2, 3, 5, 8, 13, 21, 34, 55];
        let mut rewrites = [[None; MAX_ONES]; MAX_ONES];
        for (left, right) in (0..F.len()).flat_map(|left| (0..F.len()).map(move |right| (left, right))) {
            rewrites[usize::from(F[left])][usize::from(F[right])] = match (left, right) {
                _ if right == left + 1 || right + left == 0 => Some((Verb::Combine, F[left] + F[right])),
                _ if right == left => Some((Verb::Split, F[left.saturating_sub(2)])),
                _ if right < left => Some((Verb::Swap, F[right])),
                _ => None,
            };
        }
        Ok(Self { rewrites })
    }

    fn start(&self, position: &[u32], _: Seat) -> Packed<u64> {
        Packed((1 << position[0]) - 1)
    }

    fn moves(&self, Packed(list): Packed<u64>) -> impl Iterator<Item = (impl Display, Packed<u64>)> {
        let (mut start, mut ends) = (0, list);
        std::iter::from_fn(move || {
            while ends & (ends - 1) != 0 {
                let (from, middle) = (start, ends.trailing_zeros() + 1);
                (start, ends) = (middle, ends & (ends - 1));
                let (left, right) = (middle - from, ends.trailing_zeros() + 1 - middle);
                if let Some((verb, first)) = self.rewrites[left as usize][right as usize] {
                    let label = Label(move |f| {
                        let place = (list & ((1 << from) - 1)).count_ones();
                        write!(f, "{} at {place}", ["combine", "split", "swap"][verb as usize])
                    });
                    return Some((
                        label,
                        Packed(list ^ 1 << (middle - 1) | 1 << (from + u32::from(first) - 1)),
                    ));
                }
            }
            None
        })
    }

    /// A state is its own number. Many pages of those have no list, so the table grows more slowly than 2^n.
    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Packed<u64>) -> usize + use<>>> {
        let count = 1.9_f64.powi(top[0] as i32);
        (top[0] < usize::BITS).then_some(Numbering {
            count,
            is_filled: true,
            of: |&Packed(list): &Packed<u64>| list as usize,
        })
    }
}
