//! The values of every run of a sweep: as lines, JSON or CSV, or along two axes.

use std::fmt;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::sweep::{Axis, Sweep};
use crate::cli::columns::aligned;
use crate::cli::spreadsheet;
use crate::variant::answer::Answer;
use crate::variant::grid::Grid;
use crate::variant::report::{self, Each};
use crate::variant::{Rules, Values};

pub(super) struct Sheet {
    pub(super) sweep: Sweep,
    pub(super) runs: Vec<Values>,
}

/// The numbers that vary: those of the rules, and then those of a position.
pub(super) fn axes(sweep: &Sweep, rules: &Rules, grid: &Grid) -> Vec<Axis> {
    let ranges = grid.ranges.iter().enumerate().filter(|(_, range)| range.start() < range.end());
    let of_a_position = ranges.map(|(place, range)| Axis {
        name: rules.about.position.name(place),
        values: *range.start() as i64..=*range.end() as i64,
    });
    sweep.axes.iter().cloned().chain(of_a_position).collect()
}

impl Sheet {
    pub(super) fn title(&self) -> String {
        let rules = &self.runs[0].rules;
        if self.sweep.axes.is_empty() {
            return rules.description();
        }
        let items = |text: String| Vec::from_iter(text.split_terminator(',').map(str::to_owned));
        rules.about.with(self.sweep.as_typed().map(|(key, text)| (key, items(text))))
    }

    pub(super) fn axes(&self) -> Vec<Axis> {
        axes(&self.sweep, &self.runs[0].rules, &self.runs[0].grid)
    }

    /// "At heap 0 = 3.", of the numbers of a position that no axis shows.
    pub(super) fn fixed_numbers(&self) -> String {
        let Values { rules, grid, .. } = &self.runs[0];
        let fixed = grid.ranges.iter().enumerate().filter(|(_, range)| range.start() == range.end());
        let fixed =
            fixed.map(|(place, range)| format!("{} = {}", rules.about.position.name(place), range.start()));
        Some(crate::text::list(fixed, "and"))
            .filter(|all| !all.is_empty())
            .map_or_else(String::new, |all| format!("At {all}."))
    }

    /// Each value, after how many steps along each axis it lies.
    pub(super) fn points(&self) -> impl Iterator<Item = (Vec<usize>, &Answer)> {
        self.runs.iter().enumerate().flat_map(move |(run, values)| {
            let numbers = self.sweep.axes.iter().zip(self.sweep.numbers(run));
            let of_the_rules =
                Vec::from_iter(numbers.map(|(axis, number)| (number - axis.values.start()) as usize));
            (0..).zip(values.iter()).map(move |(index, value)| {
                let numbers = values.grid.ranges.iter().zip(values.grid.position(index));
                let varying = numbers.filter(|(range, _)| range.start() < range.end());
                let steps = varying.map(|(range, number)| (number - range.start()) as usize);
                (of_the_rules.iter().copied().chain(steps).collect(), value)
            })
        })
    }

    /// A row for each step of the first of two axes, and a column for each of the second.
    pub(super) fn table(&self, [down, across]: &[Axis; 2]) -> String {
        let labelled = |label: String| [vec![label], vec![String::new(); across.len() as usize]].concat();
        let mut rows = vec![vec![format!("{} \\ {}", down.name, across.name)]];
        rows[0].extend(across.values.clone().map(|number| number.to_string()));
        rows.extend(down.values.clone().map(|number| labelled(number.to_string())));
        for (steps, value) in self.points() {
            rows[1 + steps[0]][1 + steps[1]] = brief(value);
        }
        let heading = [report::heading(&self.runs) + ".", self.fixed_numbers()].join(" ");
        let columns = Vec::from_iter(0..rows[0].len());
        format!(
            "{}\n{}{}\n\n{}",
            self.title(),
            heading[..1].to_uppercase(),
            heading[1..].trim_end(),
            aligned(&rows, &columns)
        )
    }

    pub(super) fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let (mut csv, first) = (csv::Writer::from_writer(out), &self.runs[0]);
        let position = (0..first.grid.ranges.len()).map(|place| first.rules.about.position.name(place));
        let names = self.sweep.axes.iter().map(|axis| axis.name.clone()).chain(position);
        let findings = ["value".to_owned()].into_iter().chain(first.moves.first().map(|_| first.moves_key()));
        // A spreadsheet takes `1/2` for a date, so the value is a decimal, and the fraction has two columns.
        let has_fractions = first.iter().next().is_some_and(|value| value.fraction().is_some());
        let parts = ["numerator", "denominator"].into_iter().filter(|_| has_fractions).map(str::to_owned);
        csv.write_record(names.map(|name| name.replace(' ', "_")).chain(findings).chain(parts))
            .map_err(unwrapped)?;
        let mut position = Vec::new();
        for (run, values) in self.runs.iter().enumerate() {
            let numbers = self.sweep.numbers(run);
            for (index, value) in (0..).zip(values.iter()) {
                values.grid.fill(index, &mut position);
                let moves =
                    values.moves.get(index as usize).map(|moves| spreadsheet::moves(moves.to_string()));
                match value.fraction() {
                    Some(exact) => csv.serialize((
                        (&numbers, &position, exact.to_f64().value().to_string(), moves.as_slice()),
                        (exact.numerator().to_string(), exact.denominator().to_string()),
                    )),
                    None => csv.serialize((&numbers, &position, value, moves.as_slice())),
                }
                .map_err(unwrapped)?;
            }
        }
        csv.flush()
    }
}

/// The error of the output itself, so that a closed pipe is known for one.
fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => unreachable!("every row has the same fields: {other:?}"),
    }
}

/// A value in a few characters.
pub(super) fn brief(value: &Answer) -> String {
    match value {
        Answer::Truth(_) | Answer::Seat(_) => report::InWords(value).to_string(),
        _ => value.to_string(),
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes = &self.sweep.axes;
        if axes.is_empty() {
            return self.runs[0].fmt(f);
        }
        let width = |Axis { name, values }: &Axis| {
            name.len().max(values.start().to_string().len()).max(values.end().to_string().len())
        };
        writeln!(f, "{}\n", self.title())?;
        report::write_lines(f, &self.runs, |run| {
            let numbers = run.map(|run| self.sweep.numbers(run));
            let cell = |(place, axis): (usize, &Axis)| {
                let text =
                    numbers.as_ref().map_or_else(|| axis.name.clone(), |numbers| numbers[place].to_string());
                format!("{text:>0$}  ", width(axis))
            };
            axes.iter().enumerate().map(cell).collect()
        })
    }
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.sweep.axes.is_empty() {
            return self.runs[0].serialize(serializer);
        }
        let rules = Vec::from_iter((0..self.runs.len()).map(|run| self.sweep.varying_rules(run)));
        let cells = self.runs.iter().zip(&rules).flat_map(|(values, rules)| values.cells(Some(rules)));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", self.runs[0].rules.about.name)?;
        map.serialize_entry("cells", &Each(cells))?;
        map.end()
    }
}
