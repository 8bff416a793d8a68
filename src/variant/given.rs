//! A rule or a position as a door gives it, before the game says what it means.

use super::parameter::{Form, Parameter, Setting, Settings, Syntax};
use super::ruleset::About;
use crate::game::InputError;
use crate::job::Spelling;
use crate::text::list;

#[derive(serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum Given {
    Switch(bool),
    Number(serde_json::Number),
    /// In the notation of scenario files.
    Text(String),
    List(Vec<Self>),
    Span {
        first: i64,
        last: i64,
    },
}

impl Given {
    /// As a scenario writes the items of a list. `joint` goes between the parts of one.
    pub(super) fn items(&self, joint: &str) -> Vec<String> {
        match self {
            Self::Text(text) if text.trim().is_empty() => Vec::new(),
            Self::Text(text) => text.split(',').map(str::to_owned).collect(),
            Self::List(items) => items.iter().map(|item| item.items(joint).join(joint)).collect(),
            Self::Switch(is_on) => vec![is_on.to_string()],
            Self::Number(number) => vec![number.to_string()],
            Self::Span { first, last } => vec![format!("{first}..{last}")],
        }
    }

    /// The items of each use of `parameter`, or `None` if it takes no value.
    fn uses(&self, parameter: &Parameter) -> Option<Vec<Vec<String>>> {
        Some(match (self, &parameter.form) {
            (Self::Switch(false), _) => Vec::new(),
            (Self::Switch(true), Form::Flag(_)) => vec![Vec::new()],
            (Self::Text(text), Form::Flag(_)) if text.is_empty() => vec![Vec::new()],
            (_, Form::Flag(_)) => return None,
            (Self::List(uses), Form::Lists(..)) if uses.iter().any(|one| matches!(one, Self::List(_))) => {
                uses.iter().map(|one| one.items(",")).collect()
            }
            (_, Form::List(Syntax::Vector, _)) => vec![self.items(":")],
            (_, Form::List(Syntax::Set(_), _)) => vec![self.items("-")],
            (_, Form::List(Syntax::Pattern(_, joint), _)) => vec![self.items(joint)],
            _ => vec![self.items(",")],
        })
    }
}

impl Settings {
    /// The place of each is its index.
    pub(super) fn given(
        about: &About,
        rules: &[(String, Given)],
        spelling: Spelling,
    ) -> Result<Self, InputError> {
        let mut settings = Vec::new();
        for (key, given) in rules {
            let name = spelling.of(&key.escape_debug().to_string());
            let Some(parameter) = about.parameters.iter().find(|parameter| parameter.key == key) else {
                let own = list(about.parameters.iter().map(|parameter| spelling.of(parameter.key)), "and");
                let own = if own.is_empty() { "none" } else { &own };
                return Err(InputError::new(format!(
                    "{name} is not a rule of the {} game, which has {own}",
                    about.name
                )));
            };
            for items in
                given.uses(parameter).ok_or_else(|| InputError::new(format!("{name} takes no value")))?
            {
                let place = settings.len();
                settings.push(Setting {
                    parameter,
                    place,
                    items: items.into_iter().map(|item| (place, item)).collect(),
                });
            }
        }
        Ok(Self(settings))
    }
}
