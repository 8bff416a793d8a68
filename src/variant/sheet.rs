//! The values of every run of a sweep.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Values;
use super::answer::Answer;
use super::report::{self, Each};
use super::sweep::{Axis, Sweep};
use crate::text::list;

#[doc(hidden)]
pub struct Sheet {
    pub(crate) sweep: Sweep,
    /// The numbers that vary: those of the rules, and then those of a position.
    pub(crate) axes: Vec<Axis>,
    pub(crate) runs: Vec<Values>,
}

impl Sheet {
    pub(crate) fn title(&self) -> String {
        if self.sweep.axes.is_empty() { self.runs[0].rules.description() } else { self.sweep.description() }
    }

    /// The game with its settings, and then its rules in words.
    pub(crate) fn split_title(&self) -> (String, String) {
        let title = self.title();
        let (game, rules) = title.split_once(": ").unwrap_or((&title, ""));
        (game.to_owned(), capitalised(rules))
    }

    /// "At heap 0 = 3.", of the numbers of a position that no axis shows.
    pub(crate) fn fixed_numbers(&self) -> String {
        let Values { rules, grid, .. } = &self.runs[0];
        let fixed = grid.ranges.iter().enumerate().filter(|(_, range)| range.start() == range.end());
        let all = list(
            fixed.map(|(place, range)| format!("{} = {}", rules.about.position.name(place), range.start())),
            "and",
        );
        if all.is_empty() { all } else { format!("At {all}.") }
    }

    /// What the cells of a table or a map are.
    pub(crate) fn caption(&self) -> String {
        let caption = format!("{}. {}", report::heading(&self.runs), self.fixed_numbers());
        capitalised(caption.trim_end())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Answer> {
        self.runs.iter().flat_map(Values::iter)
    }

    /// The names of a row's numbers, of its value, and of its moves if it has them.
    pub fn columns(&self) -> Vec<String> {
        let first = &self.runs[0];
        let position = (0..first.grid.ranges.len()).map(|place| first.rules.about.position.name(place));
        let numbers = self.sweep.axes.iter().map(|axis| axis.name.clone()).chain(position);
        let findings = ["value".to_owned()].into_iter().chain(first.moves.first().map(|_| first.moves_key()));
        numbers.map(|name| name.replace(' ', "_")).chain(findings).collect()
    }

    /// Hands `take` the [columns](Self::columns) of each position of each run.
    ///
    /// # Errors
    /// Those of `take`.
    pub fn try_each_row<'a, E>(
        &'a self,
        mut take: impl FnMut(&[i64], &'a Answer, Option<&'a Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut position = Vec::new();
        for (run, values) in self.runs.iter().enumerate() {
            let mut numbers = self.sweep.numbers(run);
            for (index, value) in (0..).zip(values.iter()) {
                values.grid.fill(index, &mut position);
                numbers.truncate(self.sweep.axes.len());
                numbers.extend(position.iter().map(|&number| number as i64));
                take(&numbers, value, values.moves.get(index as usize))?;
            }
        }
        Ok(())
    }

    /// Each value, after how many steps along each of two axes it lies.
    pub(crate) fn points(&self) -> impl Iterator<Item = ([usize; 2], &Answer)> {
        let ranges = self.runs[0].grid.ranges.iter().map(|range| range.start() < range.end());
        let varies = Vec::from_iter(self.sweep.axes.iter().map(|_| true).chain(ranges));
        let (places, mut points) =
            (Vec::from_iter((0..varies.len()).filter(|&place| varies[place])), Vec::new());
        let Ok(()) = self.try_each_row::<std::convert::Infallible>(|numbers, value, _| {
            points.push((
                [0, 1].map(|axis| (numbers[places[axis]] - self.axes[axis].values.start()) as usize),
                value,
            ));
            Ok(())
        });
        points.into_iter()
    }
}

fn capitalised(text: &str) -> String {
    text.split_at_checked(1).map_or(text.to_owned(), |(first, rest)| first.to_uppercase() + rest)
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sweep.axes.is_empty() {
            return self.runs[0].fmt(f);
        }
        writeln!(f, "{}\n", self.title())?;
        let rules = Vec::from_iter(self.sweep.axes.iter().map(|axis| (axis.name.clone(), axis.digits())));
        report::write_lines(f, &self.runs, &rules, |run| self.sweep.numbers(run))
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
