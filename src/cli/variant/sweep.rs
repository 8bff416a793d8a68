//! Rules whose numbers are ranges, such as `--cash 0..20,0..20`. Each choice of numbers is one run.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::game::{InputError, notation};
use crate::text::{grouped, quoted};
use crate::variant::Rules;
use crate::variant::games;
use crate::variant::parameter::{Form, Syntax};

const MAX_RUNS: u32 = 100_000;

/// A number that varies, of the rules or of a position.
#[derive(Clone)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) values: RangeInclusive<i64>,
}

impl Axis {
    pub(super) fn len(&self) -> u64 {
        self.values.end().abs_diff(*self.values.start()) + 1
    }
}

pub(super) struct Sweep {
    game: &'static str,
    /// Each flag's key, and its text before, between and after its ranges.
    flags: Vec<(&'static str, Vec<String>)>,
    /// One for each range, in order. The last varies fastest.
    pub(super) axes: Vec<Axis>,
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
    pub(super) fn new(game: &'static str, flags: &[(&'static str, String)]) -> Result<Self, InputError> {
        let (parameters, mut sweep) =
            (games::named(game)?.about.parameters, Self { game, flags: Vec::new(), axes: Vec::new() });
        let place_of = |key: &str| parameters.iter().position(|own| own.key == key);
        let mut flags = Vec::from_iter(flags);
        flags.sort_by_key(|(key, _)| place_of(key));
        for (key, text) in flags {
            let form = place_of(key).map(|place| &parameters[place].form);
            let (numbers, mut pieces) =
                (Vec::from_iter(text.split_inclusive([',', ':'])), vec![String::new()]);
            for (place, &piece) in (1..).zip(&numbers) {
                let number = piece.strip_suffix([',', ':']).unwrap_or(piece);
                let values =
                    if let Some(Form::List(syntax, _)) = form { range(number, syntax) } else { Ok(None) };
                match values.map_err(|fault| fault.within(format_args!("--{key}")))? {
                    Some(values) => {
                        let name =
                            if numbers.len() > 1 { format!("{key} {place}") } else { (*key).to_owned() };
                        sweep.axes.push(Axis { name, values });
                        pieces.push(piece[number.len()..].to_owned());
                    }
                    None => pieces.last_mut().expect("there is a first piece").push_str(piece),
                }
            }
            sweep.flags.push((key, pieces));
        }
        if sweep.axes.iter().map(|axis| axis.len() as f64).product::<f64>() > MAX_RUNS.into() {
            let most = grouped(MAX_RUNS);
            return Err(InputError::new(format!(
                "the ranges make more sets of rules than the limit of {most}"
            )));
        }
        Ok(sweep)
    }

    pub(super) fn runs(&self) -> usize {
        self.axes.iter().map(Axis::len).product::<u64>() as usize
    }

    /// The number on each axis.
    pub(super) fn numbers(&self, run: usize) -> Vec<i64> {
        let mut later_runs = self.runs() as u64;
        let number = |axis: &Axis| {
            later_runs /= axis.len();
            axis.values.start() + (run as u64 / later_runs % axis.len()) as i64
        };
        self.axes.iter().map(number).collect()
    }

    /// Each flag with `numbers` in place of its ranges, and whether it has any.
    fn filled(
        &self,
        mut numbers: impl Iterator<Item = String>,
    ) -> impl Iterator<Item = (&'static str, String, bool)> {
        self.flags.iter().map(move |(key, pieces)| {
            let rest = pieces[1..].iter().zip(&mut numbers).map(|(piece, number)| number + piece);
            (*key, pieces[0].clone() + &String::from_iter(rest), pieces.len() > 1)
        })
    }

    fn flags_of(&self, run: usize) -> impl Iterator<Item = (&'static str, String, bool)> {
        self.filled(self.numbers(run).into_iter().map(|number| number.to_string()))
    }

    pub(super) fn rules(&self, run: usize) -> Result<Rules, InputError> {
        let flags = Vec::from_iter(self.flags_of(run));
        Rules::new(self.game, &Vec::from_iter(flags.iter().map(|(key, text, _)| (*key, text.as_str()))))
    }

    /// The flags with their ranges, for a heading.
    pub(super) fn as_typed(&self) -> impl Iterator<Item = (&'static str, String)> {
        let ranges =
            self.axes.iter().map(|Axis { values, .. }| format!("{}..{}", values.start(), values.end()));
        self.filled(ranges).map(|(key, text, _)| (key, text))
    }

    /// The rules that vary, as a scenario has them.
    pub(super) fn varying_rules(&self, run: usize) -> Value {
        let item = |text: &str| text.trim().parse::<i64>().map_or_else(|_| text.trim().into(), Value::from);
        let rule = |(key, text, _): (&str, String, bool)| match text.contains(',') {
            true => (key.to_owned(), text.split(',').map(item).collect()),
            false => (key.to_owned(), item(&text)),
        };
        Map::from_iter(self.flags_of(run).filter(|flag| flag.2).map(rule)).into()
    }
}
