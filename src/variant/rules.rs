//! A listed game with its parameters set, as the command line and scenario files give it.

use std::fmt;

use super::answer::Kind;
use super::games;
use super::given::Given;
use super::listing::{Listing, Made};
use super::parameter::{Form, RuleFault, Setting, Settings};
use super::period::Recurrence;
use super::ruleset::About;
use crate::game::InputError;
use crate::job::Spelling;
use crate::text::quoted;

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
        let rules =
            Vec::from_iter(flags.iter().map(|&(key, text)| (key.to_owned(), Given::Text(text.to_owned()))));
        let listing = games::named(game)?;
        Self::spelled(listing, &Settings::given(&listing.about, &rules, Spelling::Flags)?, Spelling::Flags)
    }

    /// A fault is named by its rule, and by which use of it, if that may be repeated.
    pub(super) fn spelled(
        listing: &'static Listing,
        settings: &Settings,
        spelling: Spelling,
    ) -> Result<Self, InputError> {
        Self::from_settings(listing, settings.clone()).map_err(|RuleFault { key, place, cause }| {
            let is_the_use =
                |own: &&Setting| Some(own.place) == place && matches!(own.parameter.form, Form::Lists(..));
            let text =
                settings.0.iter().find(is_the_use).map(|own| format!(" {}", quoted(&own.texts().join(","))));
            cause.within(spelling.of(key) + &text.unwrap_or_default())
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

    /// What the rules say about larger piles. Rounded values can repeat where the true ones do not.
    pub(super) fn recurrence(&self, is_exact: bool) -> Recurrence {
        if is_exact { self.made.recurrence } else { Recurrence::Unknown }
    }

    /// The rules as they are set, for a heading.
    pub(crate) fn description(&self) -> String {
        self.made.description.clone().unwrap_or_else(|| self.about.with(&self.settings))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.description()).finish()
    }
}
