//! Nim in which each stone scores 1, and the last scores a bonus as well.

use super::heaps::{HEAPS, Heaps, to};
use crate::variant::fraction;
use crate::variant::ruleset::*;

const BONUS: Parameter = Parameter {
    key: "bonus",
    about: "What the last stone scores besides its 1: 4, -3/2 or 0.5",
    needed: Some("the bonus of the last stone, such as 4 or -3/2"),
    form: Form::one(Syntax::Fraction),
};

/// The bonus is `bonus` / `parts` points.
pub(super) struct ScoringNim {
    bonus: i32,
    parts: u32,
}

impl Ruleset for ScoringNim {
    const ABOUT: About = About {
        name: "scoring-nim",
        summary: "Take from one heap. Each stone scores 1, and the last a bonus as well",
        parameters: &[BONUS],
        position: HEAPS,
        kinds: &[Kind::Score],
    };

    type State = Heaps;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let (above, below) =
            settings.one(&BONUS, |text| fraction::signed(text, "a bonus"))?.unwrap_or_default().into_parts();
        match (i32::try_from(above), u32::try_from(below)) {
            (Ok(bonus @ -1_000_000_000..=1_000_000_000), Ok(parts @ ..=1_000_000_000)) => {
                Ok(Self { bonus, parts })
            }
            _ => Err(BONUS.fault("its numerator or denominator is above the limit of 1,000,000,000")),
        }
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, heaps: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        (0..heaps.len()).flat_map(move |heap| (0..heaps[heap]).map(move |left| to(heaps.with(heap, left))))
    }

    fn gain(&self, heaps: Heaps, next: Heaps) -> i64 {
        let [before, after] =
            [heaps, next].map(|heaps| heaps.iter().map(|&size| i64::from(size)).sum::<i64>());
        (before - after) * i64::from(self.parts) + if after == 0 { self.bonus.into() } else { 0 }
    }

    fn parts_of_a_point(&self) -> u32 {
        self.parts
    }

    fn representative(&self, heaps: Heaps) -> Heaps {
        heaps.descending()
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Heaps) -> usize + use<>>> {
        Heaps::of(top).descending().descending_within()
    }
}
