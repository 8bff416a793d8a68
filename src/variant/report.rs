//! [`Values`] as text and as JSON.

use std::fmt::{self, Display, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Values;
use super::answer::{Answer, OUTCOMES};
use super::period::Period;
use crate::text::{Columns, list};

/// A value as a person reads it.
pub(crate) struct InWords<'a>(pub(crate) &'a Answer);

impl Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Answer::Truth(wins) => f.write_str(if *wins { "Alice" } else { "Bob" }),
            Answer::Seat(Some(_)) => write!(f, "seat {}", self.0),
            Answer::Outcome(letter) => {
                let mut meaning = OUTCOMES.iter().filter(|(other, _)| other == letter);
                meaning.try_for_each(|(_, meaning)| write!(f, "{letter}  {meaning}"))
            }
            Answer::Chance(chance) => write!(f, "{:.6}  {chance}", chance.to_f64()),
            Answer::Approximation(chance) => write!(f, "{chance:.9}"),
            Answer::Moves(labels) if labels.is_empty() => f.write_str("none"),
            other => other.fmt(f),
        }
    }
}

/// What to call the values of `runs`.
pub(crate) fn heading(runs: &[Values]) -> String {
    let mut headings = Vec::from_iter(runs.iter().map(|run| run.kind.heading()));
    headings.sort_unstable();
    headings.dedup();
    list(headings, "or")
}

/// A line of headings, and one for each position of each run. Before the position come the `rules` that vary, each
/// with its name and its most digits, and with the `numbers` of that run.
pub(super) fn write_lines(
    f: &mut fmt::Formatter<'_>,
    runs: &[Values],
    rules: &[(String, usize)],
    numbers: impl Fn(usize) -> Vec<i64>,
) -> fmt::Result {
    let (grid, has_moves) = (&runs[0].grid, !runs[0].moves.is_empty());
    let position = (grid.key().to_owned(), grid.spelled(grid.len() - 1).len());
    let values = runs.iter().filter(|_| has_moves).flat_map(Values::iter);
    // A fraction of thousands of digits does not push the moves of all the others out of sight.
    let value =
        (heading(runs), values.map(|value| InWords(value).to_string().len().min(40)).max().unwrap_or(0));
    let moves = has_moves.then(|| (runs[0].kind.moves_heading().to_owned(), 0));
    let all = rules.iter().cloned().chain([position, value]).chain(moves).enumerate();
    let (mut cells, widths): (Vec<_>, _) = all
        .map(|(column, (name, width))| (name.clone(), (width.max(name.len()), column <= rules.len())))
        .unzip();
    let columns = Columns(widths);
    columns.write(f, &cells)?;
    // There may be millions of lines, so their texts are reused, and each is handed on whole.
    let mut line = String::new();
    for (number, run) in runs.iter().enumerate() {
        cells.splice(..rules.len(), numbers(number).iter().map(i64::to_string));
        for (index, value) in (0..).zip(run.iter()) {
            cells[rules.len()] = grid.spelled(index);
            let findings = [value].into_iter().chain(run.moves.get(index as usize));
            for (cell, finding) in cells[rules.len() + 1..].iter_mut().zip(findings) {
                cell.clear();
                write!(cell, "{}", InWords(finding))?;
            }
            line.clear();
            columns.write(&mut line, &cells).and_then(|()| f.write_str(&line))?;
        }
    }
    Ok(())
}

impl Answer {
    /// A value in a few characters.
    pub(crate) fn brief(&self) -> String {
        if matches!(self, Self::Truth(_) | Self::Seat(_)) {
            InWords(self).to_string()
        } else {
            self.to_string()
        }
    }
}

impl Values {
    /// What is known of the period, as a sentence.
    pub(crate) fn period_in_words(&self) -> String {
        match (self.period, self.iter().next()) {
            (Some(Period { preperiod, length }), _) => {
                format!(
                    "Period {length}, preperiod {preperiod}: from pile {preperiod} on, the values repeat for ever."
                )
            }
            (_, Some(Answer::Approximation(_))) => {
                "The values are rounded, so they establish no period.".to_owned()
            }
            _ => "These values establish no period.".to_owned(),
        }
    }

    /// The key of its moves in JSON and CSV.
    pub(crate) fn moves_key(&self) -> String {
        self.kind.moves_heading().replace(' ', "_")
    }

    /// Its cells one at a time, since there may be millions. `rules` are those that vary among several runs.
    pub(crate) fn cells<'a>(
        &'a self,
        rules: Option<&'a serde_json::Value>,
    ) -> impl Iterator<Item = Cell<'a>> + Clone {
        (0..).zip(self.iter()).map(move |(index, value)| Cell { values: self, index, value, rules })
    }
}

impl Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.rules.description())?;
        write_lines(f, std::slice::from_ref(self), &[], |_| Vec::new())?;
        if self.grid.is_stones { writeln!(f, "\n{}", self.period_in_words()) } else { Ok(()) }
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", self.rules.about.name)?;
        if self.grid.is_stones {
            map.serialize_entry("first", self.grid.ranges[0].start())?;
            map.serialize_entry("last", self.grid.ranges[0].end())?;
            map.serialize_entry("period", &self.period.map(|period| period.length))?;
            map.serialize_entry("preperiod", &self.period.map(|period| period.preperiod))?;
            map.serialize_entry("values", &Each(self.iter()))?;
            if !self.moves.is_empty() {
                map.serialize_entry(&self.moves_key(), &self.moves)?;
            }
        } else if self.grid.is_single {
            self.cells(None).try_for_each(|only| only.serialize_findings(&mut map))?;
        } else {
            map.serialize_entry("cells", &Each(self.cells(None)))?;
        }
        map.end()
    }
}

/// A list that is never in memory as a whole.
pub(crate) struct Each<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(crate) struct Cell<'a> {
    values: &'a Values,
    index: u32,
    value: &'a Answer,
    rules: Option<&'a serde_json::Value>,
}

impl Cell<'_> {
    fn serialize_findings<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("value", self.value)?;
        let moves = self.values.moves.get(self.index as usize);
        moves.map_or(Ok(()), |moves| map.serialize_entry(&self.values.moves_key(), moves))
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(rules) = self.rules {
            map.serialize_entry("rules", rules)?;
        }
        map.serialize_entry("position", &self.values.grid.position(self.index))?;
        self.serialize_findings(&mut map)?;
        map.end()
    }
}
