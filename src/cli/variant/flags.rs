//! The flags that the listed games declare.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::variant::{Form, GAMES, Given, Parameter};

/// Each use of one, as its key and its text.
pub(in crate::cli) struct RuleFlags(pub(in crate::cli) Vec<(String, Given)>);

/// Each key once, with each game that has it.
fn parameters() -> Vec<Vec<(&'static Parameter, &'static str)>> {
    let mut all: Vec<Vec<(&Parameter, &str)>> = Vec::new();
    for about in GAMES.iter().map(|listing| &listing.about) {
        for parameter in about.parameters {
            match all.iter_mut().find(|uses| uses[0].0.key == parameter.key) {
                Some(uses) => uses.push((parameter, about.name)),
                None => all.push(vec![(parameter, about.name)]),
            }
        }
    }
    all
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(parameters().iter().map(|uses| {
            let meanings = uses.chunk_by(|one, other| one.0.about == other.0.about).map(|alike| {
                format!("{} ({})", alike[0].0.about, Vec::from_iter(alike.iter().map(|own| own.1)).join(", "))
            });
            let Parameter { key, form, .. } = uses[0].0;
            let flag =
                Arg::new(key).long(key).help_heading("Rules").help(Vec::from_iter(meanings).join("\n"));
            match form {
                Form::Flag(_) => flag.action(ArgAction::Set).num_args(0).default_missing_value(""),
                Form::List(_, count) => flag
                    .value_name(if *count.end() == 1 { "VALUE" } else { "LIST" })
                    .allow_hyphen_values(true),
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
        let uses = |key: &'static str| {
            matches
                .get_many::<String>(key)
                .into_iter()
                .flatten()
                .map(move |text| (key.to_owned(), Given::Text(text.clone())))
        };
        Ok(Self(parameters().iter().flat_map(|games| uses(games[0].0.key)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
