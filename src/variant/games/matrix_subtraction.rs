//! One pile, with a matrix that says which smaller pile each may become. Who cannot move loses.

use crate::text::{counted, quoted};
use crate::variant::ruleset::*;

const MAX_ROWS: usize = 1_000;

const MATRIX: Parameter = Parameter {
    key: "matrix",
    about: "Row j has j digits, and its digit i, from 0, is 1 if a pile of j may become i: 1,01,110",
    needed: Some("its matrix, such as 1,01,110"),
    form: Form::List(Syntax::Pattern("[01]+", ""), 1..=MAX_ROWS),
};

pub(super) struct MatrixSubtraction {
    /// For each pile from 0, those that it may become.
    targets: Vec<Vec<u32>>,
}

impl Ruleset for MatrixSubtraction {
    const ABOUT: About = About {
        name: "matrix-subtraction",
        summary: "Lower one pile as a matrix allows. Who cannot move loses",
        parameters: &[MATRIX],
        position: Shape::pile(MAX_ROWS as u64),
        kinds: &[Kind::Grundy],
    };

    type State = u32;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let rows = settings.items(&MATRIX, |text| match text.trim() {
            row if row.bytes().all(|digit| b"01".contains(&digit)) => Ok(row.to_owned()),
            row => Err(InputError::new(format!("a row has only the digits 0 and 1, not {}", quoted(row)))),
        })?;
        if let Some((pile, row)) = (1..).zip(&rows).find(|(pile, row)| row.len() != *pile) {
            return Err(MATRIX.fault(format!(
                "row {pile} must have {}, not {}",
                counted(pile, "digit"),
                row.len()
            )));
        }
        let ones = |row: &String| row.match_indices('1').map(|(target, _)| target as u32).collect();
        Ok(Self { targets: [Vec::new()].into_iter().chain(rows.iter().map(ones)).collect() })
    }

    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        match (grid.ends().1, self.targets.len() as u64 - 1) {
            (pile, rows) if pile > rows => Err(InputError::new(format!(
                "the matrix has {}, so there is no pile of {pile}",
                counted(rows, "row")
            ))),
            _ => Ok(()),
        }
    }

    fn start(&self, position: &[u32], _: Seat) -> u32 {
        position[0]
    }

    fn moves(&self, stones: u32) -> impl Iterator<Item = (impl Display, u32)> {
        self.targets[stones as usize].iter().map(move |&left| (stones - left, left))
    }

    fn numbering(&self, _: &[u32]) -> Option<Numbering<impl Fn(&u32) -> usize + use<>>> {
        Numbering::of_piles(|&stones: &u32| stones as usize)
    }
}
