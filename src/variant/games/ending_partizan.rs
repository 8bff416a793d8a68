//! Take an amount from a fixed set. When none fits, Left wins an even pile and Right an odd one.

use super::amounts::{self, Amounts};
use crate::variant::ruleset::*;

const TAKE: Parameter = amounts::take(2);
const LEFT: Seat = Seat::FIRST;

pub(super) struct EndingPartizan {
    take: Amounts,
}

impl Ruleset for EndingPartizan {
    const ABOUT: About = About {
        name: "ending-partizan",
        summary: "When no amount fits, Left wins an even pile and Right an odd one",
        parameters: &[TAKE],
        position: Shape::PILE,
        kinds: &[Kind::Outcome],
    };

    /// The stones, and who is to move.
    type State = (u32, Seat);

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        match Amounts::read(settings)? {
            take if take.smallest() > 1 => Ok(Self { take }),
            _ => Err(TAKE.fault("each amount must be at least 2: with 1, Left would always win")),
        }
    }

    fn describe(&self) -> Option<String> {
        let ending = "When none fits, Left wins an even pile and Right an odd one";
        Some(format!("Ending partizan subtraction Nim: take an amount from {}. {ending}.", self.take))
    }

    fn start(&self, position: &[u32], starter: Seat) -> Self::State {
        (position[0], starter)
    }

    fn moves(&self, (stones, mover): Self::State) -> impl Iterator<Item = (impl Display, Self::State)> {
        self.take.up_to(stones).map(move |amount| (amount, (stones - amount, mover.other())))
    }

    fn without_a_move(&self, (stones, mover): Self::State) -> Turn<Self::State> {
        if stones.is_multiple_of(2) == (mover == LEFT) { Turn::Won } else { Turn::Lost }
    }

    fn mover(&self, (_, mover): Self::State) -> Option<Seat> {
        Some(mover)
    }

    fn recurrence(&self) -> Recurrence {
        Recurrence::Window(self.take.largest())
    }

    fn numbering(&self, _: &[u32]) -> Option<Numbering<impl Fn(&Self::State) -> usize + use<>>> {
        Numbering::of_piles(|&(stones, mover): &Self::State| 2 * stones as usize + mover.index())
    }
}
