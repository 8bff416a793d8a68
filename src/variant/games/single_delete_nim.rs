//! Discard one heap, and split another in two. Who cannot move loses.

use super::bits::Label;
use super::heaps::{HEAPS, Heaps};
use crate::variant::ruleset::*;

pub(super) struct SingleDeleteNim;

impl Ruleset for SingleDeleteNim {
    const ABOUT: About = About {
        name: "single-delete-nim",
        summary: "Discard one heap, and split another in two. Who cannot move loses",
        parameters: &[],
        position: Shape { about: "2 to 16 heaps", count: 2..=16, each: 1..=10_000, ..HEAPS },
        kinds: &[Kind::Grundy],
    };

    type State = Heaps;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        let pairs = (0..heaps.len()).flat_map(move |gone| (0..heaps.len()).map(move |split| (gone, split)));
        pairs.filter(|(gone, split)| gone != split).flat_map(move |(gone, split)| {
            let (discarded, size) = (heaps[gone], heaps[split]);
            (1..size / 2 + 1).map(move |part| {
                let label = Label(move |f| write!(f, "discard {discarded} and split {part}+{}", size - part));
                (label, heaps.with(gone, part).with(split, size - part))
            })
        })
    }

    fn representative(&self, heaps: Heaps) -> Heaps {
        heaps.descending()
    }

    /// No move raises the largest heap, or the sum.
    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Heaps) -> usize + use<>>> {
        let (largest, sum) = (*top.iter().max()?, top.iter().sum::<u32>());
        Heaps::of(&Vec::from_iter((1..=top.len() as u32).map(|rank| largest.min(sum / rank))))
            .descending_within()
    }
}
