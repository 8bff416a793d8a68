//! Remove an element of a partial order, and all above it. Who cannot move loses.

use super::bits::{Packed, members};
use super::heaps::{HEAPS, Heaps, to};
use super::links;
use crate::variant::ruleset::*;
use crate::variant::sorted::Order;

const MAX_ELEMENTS: u32 = 100;

const ORDER: Parameter = Parameter {
    key: "order",
    about: "Which elements, counting from 0, are below which: '0<1,0<2'",
    needed: Some("its order, such as '0<1,0<2'"),
    form: Form::List(Syntax::Pattern(r"\s*[1-9]?[0-9]\s*<\s*[1-9]?[0-9]\s*", "<"), 0..=10_000),
};

pub(super) struct Poset {
    /// For each element, the set of itself and all above it.
    upsets: Vec<u128>,
    last_named: Option<usize>,
}

impl Ruleset for Poset {
    const ABOUT: About = About {
        name: "poset",
        summary: "Remove an element of a partial order, and all above it. Who cannot move loses",
        parameters: &[ORDER],
        position: Shape::number("the number of elements", 0..=MAX_ELEMENTS as u64),
        kinds: &[Kind::Grundy],
    };

    type State = Packed<u128>;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let pairs = settings.items(&ORDER, |text| links::pair(text, '<', MAX_ELEMENTS, "an element"))?;
        let mut upsets = Vec::from_iter((0..MAX_ELEMENTS).map(|element| 1_u128 << element));
        for &[low, high] in &pairs {
            let above = upsets[high];
            if above >> low & 1 == 1 {
                let cause =
                    format!("{low}<{high} closes a cycle, since the pairs before it put {high} below {low}");
                return Err(ORDER.fault(cause));
            }
            upsets.iter_mut().filter(|upset| **upset >> low & 1 == 1).for_each(|upset| *upset |= above);
        }
        Ok(Self { upsets, last_named: pairs.into_iter().flatten().max() })
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        links::check_named(self.last_named, grid.ends().0 as usize, "element")
    }

    fn start(&self, position: &[u32], _: Seat) -> Packed<u128> {
        Packed((1 << position[0]) - 1)
    }

    fn moves(&self, Packed(left): Packed<u128>) -> impl Iterator<Item = (impl Display, Packed<u128>)> {
        members(left).map(move |element| (element, Packed(left & !self.upsets[element])))
    }

    /// Any set of the elements with none above them may be gone.
    fn least_states(&self, top: &[u32]) -> f64 {
        (self.upsets[..top[0] as usize].iter().filter(|upset| upset.is_power_of_two()).count() as f64).exp2()
    }
}

pub(super) struct Chomp;

impl Ruleset for Chomp {
    const ABOUT: About = About {
        name: "chomp",
        summary: "Take a cell, and all right of it and below it. Who is left with the poisoned corner loses",
        parameters: &[],
        position: Shape {
            about: "the lengths of 1 to 16 rows",
            names: &["row"],
            order: Some(Order::Descending),
            ..HEAPS
        },
        kinds: &[Kind::Grundy],
    };

    type State = Heaps;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        match grid.ends() {
            (0, _) => Err(InputError::new("the first row has the poisoned corner, so it is at least 1")),
            _ => Ok(()),
        }
    }

    fn start(&self, position: &[u32], _: Seat) -> Heaps {
        Heaps::of(position)
    }

    fn moves(&self, rows: Heaps) -> impl Iterator<Item = (impl Display, Heaps)> {
        (0..rows.len()).flat_map(move |row| {
            (u16::from(row == 0)..rows[row]).map(move |cell| {
                let mut next = rows;
                next[row..].iter_mut().for_each(|length| *length = cell.min(*length));
                to(next)
            })
        })
    }

    fn numbering(&self, top: &[u32]) -> Option<Numbering<impl Fn(&Heaps) -> usize + use<>>> {
        Heaps::of(top).descending_within()
    }
}
