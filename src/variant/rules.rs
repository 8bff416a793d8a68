//! A listed game with its parameters set, as the command line and scenario files give it.

use std::fmt;

use super::answer::Kind;
use super::games;
use super::listing::{Listing, Made};
use super::parameter::{Form, RuleFault, Setting, Settings};
use super::period::Recurrence;
use super::ruleset::About;
use crate::game::InputError;
use crate::text::{list, quoted};

/// One of the games of `cardnim variant`, with its parameters set.
///
/// ```
/// use cardnim::variant::Rules;
///
/// let rules = Rules::new("subtraction", &[("take", "1,2")])?;
/// let values = rules.values("0..5", &cardnim::Solver::new())?;
/// assert_eq!(serde_json::to_value(&values)?["values"].to_string(), "[0,1,2,0,1,2]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(crate) about: &'static About,
    pub(crate) settings: Settings,
    pub(crate) kind: Kind,
    pub(crate) made: Made,
}

impl Rules {
    /// The `game` with these flags, each as its name without dashes and its text. One that takes no text has `""`.
    ///
    /// # Errors
    /// If there is no such game, or a flag is unsound, missing or not one of this game's.
    pub fn new(game: &str, flags: &[(&str, &str)]) -> Result<Self, InputError> {
        let listing = games::named(game)?;
        let About { name, parameters, .. } = &listing.about;
        let setting = |(place, &(key, text)): (usize, &(&str, &str))| {
            let Some(parameter) = parameters.iter().find(|parameter| parameter.key == key) else {
                let own = list(parameters.iter().map(|parameter| format!("--{}", parameter.key)), "and");
                let own = if own.is_empty() { "none" } else { &own };
                return Err(InputError::new(format!(
                    "--{} is not a rule of the {name} game, which has {own}",
                    key.escape_debug()
                )));
            };
            if matches!(parameter.form, Form::Flag(_)) && !text.is_empty() {
                return Err(InputError::new(format!("--{key} takes no value")));
            }
            let items =
                text.split(',').filter(|_| !text.trim().is_empty()).map(|item| (place, item.to_owned()));
            Ok(Setting { parameter, place, items: items.collect() })
        };
        let settings = Settings(flags.iter().enumerate().map(setting).collect::<Result<_, _>>()?);
        Self::from_settings(listing, settings).map_err(|RuleFault { key, place, cause }| {
            let is_repeatable =
                parameters.iter().any(|own| own.key == key && matches!(own.form, Form::Lists(..)));
            match place.filter(|_| is_repeatable) {
                Some(place) => cause.within(format_args!("--{key} {}", quoted(flags[place].1))),
                None => cause.within(format_args!("--{key}")),
            }
        })
    }

    /// `settings` has none but the game's own parameters.
    pub(crate) fn from_settings(listing: &'static Listing, settings: Settings) -> Result<Self, RuleFault> {
        let (about, mut kind) = (&listing.about, listing.about.kinds[0]);
        for parameter in about.parameters {
            match (settings.has(parameter), parameter.needed, &parameter.form) {
                (false, Some(what), _) => {
                    return Err(parameter.fault(format!("the {} game needs {what}", about.name)));
                }
                (true, _, &Form::Flag(Some(other))) => kind = other,
                _ => {}
            }
        }
        let made = (listing.make)(&settings)?;
        Ok(Self { about, settings, kind: if made.players > 2 { Kind::Seat } else { kind }, made })
    }

    /// Why only the winner cannot be asked for, if it cannot.
    pub(crate) fn winner_fault(&self) -> Option<String> {
        matches!(self.kind, Kind::Outcome | Kind::Chance | Kind::Score)
            .then(|| format!("this replaces a Grundy value, and the {} game has none", self.about.name))
    }

    /// What the rules say about larger piles. Rounded values can repeat where the true ones do not.
    pub(super) fn recurrence(&self, is_exact: bool) -> Recurrence {
        if is_exact { self.made.recurrence } else { Recurrence::Unknown }
    }

    /// The rules as they are set, for a heading.
    pub(crate) fn description(&self) -> String {
        let settings = self.settings.0.iter();
        let settings =
            settings.map(|own| (own.parameter.key, own.items.iter().map(|(_, text)| text.clone()).collect()));
        self.made.description.clone().unwrap_or_else(|| self.about.with(settings))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.description()).finish()
    }
}
