//! Any hand, as a list. Its search is plain minimax, which also finds how far its answer holds.

use super::effort::{Effort, Halt};
use super::hand::{Cards, Duel, Finding};
use crate::budget::deeper;

/// Ascending.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::certificate) struct Listed(Vec<u32>);

impl Cards for Listed {
    fn of(ascending: &[u32]) -> Self {
        Self(ascending.to_vec())
    }

    fn cards(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.0.iter().copied()
    }

    fn len(&self) -> u32 {
        self.0.len() as u32
    }

    fn has(&self, card: u32) -> bool {
        self.0.binary_search(&card).is_ok()
    }

    fn without(&self, card: u32) -> Self {
        let place = self.0.partition_point(|&held| held < card);
        Self([&self.0[..place], &self.0[place + 1..]].concat())
    }

    fn with(&self, card: u32) -> Self {
        let (lower, upper) = self.0.split_at(self.0.partition_point(|&held| held < card));
        Self([lower, &[card], upper].concat())
    }

    fn between(&self, least: u32, most: u32) -> Self {
        let up_to_most = &self.0[..self.0.partition_point(|&held| held <= most)];
        Self::of(&up_to_most[up_to_most.partition_point(|&held| held < least)..])
    }

    fn search(duel: &Duel<Self>, effort: &mut Effort) -> Result<Finding, Halt> {
        effort.start_search();
        search(duel.pile, &mut duel.mover.0.clone(), &mut duel.other.0.clone(), effort)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..]) + 16
    }
}

/// A win lasts as long as the loss that it leaves. A loss lasts while every answer does, and no other card fits.
fn search(
    pile: u32,
    mover: &mut Vec<u32>,
    other: &mut Vec<u32>,
    effort: &mut Effort,
) -> Result<Finding, Halt> {
    effort.search_step()?;
    let fitting = mover.partition_point(|&card| card <= pile);
    let mut slack = mover.get(fitting).map_or(u32::MAX, |next| next - 1) - pile;
    for place in (0..fitting).rev() {
        if mover.get(place + 1) == Some(&mover[place]) {
            continue;
        }
        let card = mover.remove(place);
        let left = deeper(|| search(pile - card, other, mover, effort))?;
        mover.insert(place, card);
        if !left.mover_wins {
            return Ok(Finding { mover_wins: true, ..left });
        }
        slack = slack.min(left.slack);
    }
    Ok(Finding { mover_wins: false, slack })
}
