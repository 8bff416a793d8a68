//! Take an amount from a fixed set. Who cannot move loses, or under misère wins.

use super::amounts::{self, Amounts};
use crate::variant::ruleset::*;

pub(super) const MISERE: Parameter = Parameter {
    key: "misere",
    about: "Who cannot move wins",
    needed: None,
    form: Form::Flag(Some(Kind::Wins)),
};

pub(super) struct Subtraction {
    take: Amounts,
    misere: bool,
}

impl Ruleset for Subtraction {
    const ABOUT: About = About {
        name: "subtraction",
        summary: "Take an amount from a set. Who cannot move loses, or under misère wins",
        parameters: &[amounts::take(1), MISERE],
        position: Shape::PILE,
        kinds: &[Kind::Grundy],
    };

    type State = u32;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        Ok(Self { take: Amounts::read(settings)?, misere: settings.has(&MISERE) })
    }

    fn describe(&self) -> Option<String> {
        let fate = if self.misere { "wins" } else { "loses" };
        Some(format!("Subtraction game: take an amount from {}. Who cannot move {fate}.", self.take))
    }

    fn start(&self, position: &[u32], _: Seat) -> u32 {
        position[0]
    }

    fn moves(&self, stones: u32) -> impl Iterator<Item = (impl Display, u32)> {
        self.take.up_to(stones).map(move |amount| (amount, stones - amount))
    }

    fn without_a_move(&self, _: u32) -> Turn<u32> {
        if self.misere { Turn::Won } else { Turn::Lost }
    }

    fn recurrence(&self) -> Recurrence {
        Recurrence::Window(self.take.largest())
    }

    fn numbering(&self, _: &[u32]) -> Option<Numbering<impl Fn(&u32) -> usize + use<>>> {
        Numbering::of_piles(|&stones: &u32| stones as usize)
    }
}
