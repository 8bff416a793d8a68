//! The flags that the listed games declare.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::variant::games::GAMES;
use crate::variant::parameter::{Form, Parameter};

/// Each use of one, as its key and its text.
pub(super) struct RuleFlags(pub(super) Vec<(&'static str, String)>);

/// Each once, with the games that have it.
fn parameters() -> Vec<(&'static Parameter, Vec<&'static str>)> {
    let mut all: Vec<(&Parameter, Vec<&str>)> = Vec::new();
    for about in GAMES.iter().map(|listing| &listing.about) {
        for parameter in about.parameters {
            match all.iter_mut().find(|(known, _)| known.key == parameter.key) {
                Some((_, games)) => games.push(about.name),
                None => all.push((parameter, vec![about.name])),
            }
        }
    }
    all
}

pub(super) fn position_help() -> String {
    let others = GAMES.iter().map(|listing| &listing.about).filter(|about| !about.position.is_pile);
    let shapes =
        String::from_iter(others.map(|about| format!(". For {}, {}", about.name, about.position.about)));
    format!("The numbers of a position, each of which may be a range{shapes}")
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(parameters().into_iter().map(|(Parameter { key, about, form, .. }, games)| {
            let flag =
                Arg::new(key).long(key).help_heading("Rules").help(format!("{about} ({})", games.join(", ")));
            match form {
                Form::Flag(_) => flag.action(ArgAction::Set).num_args(0).default_missing_value(""),
                Form::List(..) => flag.value_name("LIST").allow_hyphen_values(true),
                Form::Lists(..) => {
                    flag.value_name("LIST").allow_hyphen_values(true).action(ArgAction::Append)
                }
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let uses =
            |key| matches.get_many::<String>(key).into_iter().flatten().map(move |text| (key, text.clone()));
        Ok(Self(parameters().iter().flat_map(|(parameter, _)| uses(parameter.key)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
