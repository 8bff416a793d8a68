//! What a user sets to pick one game of a family. Each parameter is a flag, and a key of a scenario's `rules`.

use std::ops::RangeInclusive;

use super::answer::Kind;
use crate::game::{InputError, notation};
use crate::text::grouped;

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) key: &'static str,
    /// For help and the schema.
    pub(crate) about: &'static str,
    /// What to ask for if it is missing, or `None` if it may be left out.
    pub(crate) needed: Option<&'static str>,
    pub(crate) form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    /// On or off. When on, it may give the game another kind of value.
    Flag(Option<Kind>),
    /// So many items, joined by commas.
    List(Syntax, RangeInclusive<usize>),
    /// Up to so many lists, each with a flag of its own.
    Lists(Syntax, usize),
}

/// What one item looks like.
#[derive(Debug)]
pub(crate) enum Syntax {
    Number(RangeInclusive<u32>),
    /// A number, or a range of them.
    Range(RangeInclusive<u32>),
    /// A number of a position, or a range of them.
    Numbers(RangeInclusive<u64>),
    Chance,
    /// A whole number or a fraction, of either sign.
    Fraction,
    /// `a:b`, of two whole numbers, of which the second may be negative.
    Vector,
    /// One number, or several with dashes between them.
    Set(RangeInclusive<u32>),
    /// A regular expression, and what joins the numbers of an item that has several.
    Pattern(&'static str, &'static str),
}

/// One use of a parameter. A place is whatever lets its source point at a fault, such as a line.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) parameter: &'static Parameter,
    pub(crate) place: usize,
    /// Each with its place. A flag that is on has none.
    pub(crate) items: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(pub(crate) Vec<Setting>);

pub(crate) struct RuleFault {
    pub(crate) key: &'static str,
    /// `None` if it concerns the parameter as a whole.
    pub(crate) place: Option<usize>,
    pub(crate) cause: InputError,
}

impl Form {
    pub(super) const fn one(syntax: Syntax) -> Self {
        Self::List(syntax, 1..=1)
    }
}

impl Parameter {
    /// A whole number that must be given.
    pub(super) const fn number(key: &'static str, about: &'static str, limits: RangeInclusive<u32>) -> Self {
        Self { key, about, needed: Some("a number here, such as 2"), form: Form::one(Syntax::Number(limits)) }
    }

    pub(crate) fn fault(&self, cause: impl Into<String>) -> RuleFault {
        RuleFault { key: self.key, place: None, cause: InputError::new(cause) }
    }
}

impl Setting {
    pub(super) fn texts(&self) -> Vec<&str> {
        self.items.iter().map(|(_, text)| text.as_str()).collect()
    }
}

impl Settings {
    pub(crate) fn of(&self, parameter: &Parameter) -> impl Iterator<Item = &Setting> {
        self.0.iter().filter(|setting| setting.parameter.key == parameter.key)
    }

    pub(crate) fn has(&self, parameter: &Parameter) -> bool {
        self.of(parameter).next().is_some()
    }

    /// Reads each use of `parameter`: first each `item`, and then the `whole` that they make.
    pub(super) fn lists<I, T>(
        &self,
        parameter: &Parameter,
        item: impl Fn(&str) -> Result<I, InputError>,
        whole: impl Fn(Vec<I>) -> Result<T, InputError>,
    ) -> Result<Vec<T>, RuleFault> {
        let at = |place| move |cause| RuleFault { key: parameter.key, place: Some(place), cause };
        let read = |setting: &Setting| {
            let items = setting.items.iter().map(|(place, text)| item(text).map_err(at(*place)));
            whole(items.collect::<Result<_, _>>()?).map_err(at(setting.place))
        };
        self.of(parameter).map(read).collect()
    }

    /// The same for a parameter that is used once.
    pub(super) fn list<I, T>(
        &self,
        parameter: &Parameter,
        item: impl Fn(&str) -> Result<I, InputError>,
        whole: impl Fn(Vec<I>) -> Result<T, InputError>,
    ) -> Result<T, RuleFault> {
        let lists = <[T; 1]>::try_from(self.lists(parameter, item, whole)?);
        lists.map(|[only]| only).map_err(|_| parameter.fault("give it once"))
    }

    /// The items of a list, if it has as many as its form allows.
    pub(super) fn items<I>(
        &self,
        parameter: &Parameter,
        item: impl Fn(&str) -> Result<I, InputError>,
    ) -> Result<Vec<I>, RuleFault> {
        let Form::List(_, count) = &parameter.form else { unreachable!("{} is no list", parameter.key) };
        self.list(parameter, item, |items| match (items.len(), *count.end()) {
            (given, _) if count.contains(&given) => Ok(items),
            (0, _) => Err(InputError::new("this must not be empty")),
            (given, 1) => Err(InputError::new(format!("give one value, not {given}"))),
            (_, most) => Err(InputError::new(format!(
                "there are more items than the limit of {}",
                grouped(most as u64)
            ))),
        })
    }

    /// The only item of a parameter, if it is given.
    pub(super) fn one<I>(
        &self,
        parameter: &Parameter,
        item: impl Fn(&str) -> Result<I, InputError>,
    ) -> Result<Option<I>, RuleFault> {
        if self.has(parameter) { Ok(self.items(parameter, item)?.pop()) } else { Ok(None) }
    }

    /// A whole number within the limits of its form. If it is left out, the least of them.
    pub(super) fn number(&self, parameter: &Parameter) -> Result<u32, RuleFault> {
        let Form::List(Syntax::Number(limits), _) = &parameter.form else {
            unreachable!("{} is no number", parameter.key)
        };
        let given = self.one(parameter, |text| match text.contains("..") {
            true => {
                Err(InputError::new("give one number: only the command `cardnim variant` takes a range here"))
            }
            false => notation::number(text, limits.clone(), "the number"),
        })?;
        Ok(given.unwrap_or(*limits.start()))
    }
}
