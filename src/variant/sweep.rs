//! Rules whose numbers are ranges, such as a cash of `0..20,0..20`. Each choice of numbers is one run.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::given::Given;
use super::listing::Listing;
use super::parameter::{Form, Settings, Syntax};
use super::{Rules, games};
use crate::game::{InputError, notation};
use crate::job::Spelling;
use crate::text::{grouped, quoted};

const MAX_RUNS: u32 = 100_000;

/// A number that varies, of the rules or of a position.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) name: String,
    pub(crate) values: RangeInclusive<i64>,
}

impl Axis {
    pub(crate) fn len(&self) -> u64 {
        self.values.end().abs_diff(*self.values.start()) + 1
    }

    /// Of its longest number.
    pub(crate) fn digits(&self) -> usize {
        self.values.start().to_string().len().max(self.values.end().to_string().len())
    }
}

pub(crate) struct Sweep {
    listing: &'static Listing,
    settings: Settings,
    /// Where each range is: in which setting, which of its items, and which part of that.
    slots: Vec<[usize; 3]>,
    spelling: Spelling,
    /// One for each range, in order. The last varies fastest.
    pub(crate) axes: Vec<Axis>,
}

/// The numbers that `text` spans, if it is a range that `syntax` would not take by itself.
fn range(text: &str, syntax: &Syntax) -> Result<Option<RangeInclusive<i64>>, InputError> {
    let ends = text.split_once("..=").or_else(|| text.split_once(".."));
    match (syntax, ends) {
        (Syntax::Number(limits), _)
            if ends.is_some() || text.trim().find('-').is_some_and(|place| place > 0) =>
        {
            let (first, last) = notation::range(text, limits.clone(), "a number")?.into_inner();
            Ok(Some(first.into()..=last.into()))
        }
        (Syntax::Fraction | Syntax::Vector, Some((first, last))) => {
            match [first, last].map(|end| end.trim().parse::<i32>()) {
                [Ok(first), Ok(last)] if first <= last => Ok(Some(first.into()..=last.into())),
                _ => Err(InputError::new(format!("{} is not a rising range of whole numbers", quoted(text)))),
            }
        }
        _ => Ok(None),
    }
}

impl Sweep {
    pub(super) fn new(game: &str, rules: &[(String, Given)], spelling: Spelling) -> Result<Self, InputError> {
        let listing = games::named(game)?;
        let mut settings = Settings::given(&listing.about, rules, spelling)?;
        settings.0.sort_by_key(|setting| {
            listing.about.parameters.iter().position(|own| own.key == setting.parameter.key)
        });
        let (mut slots, mut axes) = (Vec::new(), Vec::new());
        for (index, setting) in settings.0.iter().enumerate() {
            let (key, Form::List(syntax, _)) = (setting.parameter.key, &setting.parameter.form) else {
                continue;
            };
            let numbers = Vec::from_iter(setting.items.iter().enumerate().flat_map(|(item, (_, text))| {
                text.split(':').enumerate().map(move |(part, number)| ([index, item, part], number))
            }));
            for (place, &(slot, number)) in (1..).zip(&numbers) {
                if let Some(values) = range(number, syntax).map_err(|fault| fault.within(spelling.of(key)))? {
                    slots.push(slot);
                    axes.push(Axis {
                        name: if numbers.len() > 1 { format!("{key} {place}") } else { key.to_owned() },
                        values,
                    });
                }
            }
        }
        let sweep = Self { listing, settings, slots, spelling, axes };
        if sweep.axes.iter().map(|axis| axis.len() as f64).product::<f64>() > MAX_RUNS.into() {
            let most = grouped(MAX_RUNS);
            return Err(InputError::new(format!(
                "the ranges make more sets of rules than the limit of {most}"
            )));
        }
        Ok(sweep)
    }

    pub(crate) fn runs(&self) -> usize {
        self.axes.iter().map(Axis::len).product::<u64>() as usize
    }

    /// The number on each axis.
    pub(crate) fn numbers(&self, run: usize) -> Vec<i64> {
        let mut later_runs = self.runs() as u64;
        let number = |axis: &Axis| {
            later_runs /= axis.len();
            axis.values.start() + (run as u64 / later_runs % axis.len()) as i64
        };
        self.axes.iter().map(number).collect()
    }

    /// The settings with `numbers` in place of their ranges.
    fn filled(&self, numbers: impl IntoIterator<Item = impl ToString>) -> Settings {
        let mut settings = self.settings.clone();
        for (&[setting, item, part], number) in self.slots.iter().zip(numbers) {
            let text = &mut settings.0[setting].items[item].1;
            let mut parts = Vec::from_iter(text.split(':').map(str::to_owned));
            parts[part] = number.to_string();
            *text = parts.join(":");
        }
        settings
    }

    pub(super) fn rules(&self, run: usize) -> Result<Rules, InputError> {
        Rules::spelled(self.listing, &self.filled(self.numbers(run)), self.spelling)
    }

    /// The rules with their ranges, for a heading.
    pub(super) fn description(&self) -> String {
        let ranges =
            self.axes.iter().map(|Axis { values, .. }| format!("{}..{}", values.start(), values.end()));
        self.listing.about.with(&self.filled(ranges))
    }

    /// The rules that vary, as a scenario has them.
    pub(super) fn varying_rules(&self, run: usize) -> Value {
        let item = |text: &str| text.trim().parse::<i64>().map_or_else(|_| text.trim().into(), Value::from);
        let settings = self.filled(self.numbers(run)).0;
        let rule =
            |&[index, ..]: &[usize; 3]| match (settings[index].parameter.key, &settings[index].texts()[..]) {
                (key, [only]) => (key.to_owned(), item(only)),
                (key, items) => (key.to_owned(), items.iter().copied().map(item).collect()),
            };
        Map::from_iter(self.slots.iter().map(rule)).into()
    }
}
