//! `--position`, in quotes or not. clap's derive cannot keep the words of each use apart.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::game::Position;

const FLAG: &str = "position";

pub(super) struct Positions(pub(super) Vec<Position>);

impl Args for Positions {
    fn augment_args(command: Command) -> Command {
        let flag = Arg::new(FLAG).long(FLAG).value_name("POSITION").num_args(1..).action(ArgAction::Append);
        command.arg(flag.help("Also judge this position, such as 100 1..25 1..25. Repeatable"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Positions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let uses = matches.get_occurrences::<String>(FLAG).into_iter().flatten();
        let positions = uses.map(|words| words.map(String::as_str).collect::<Vec<_>>().join(" ").parse());
        let positions = positions.collect::<Result<Vec<Position>, _>>();
        positions
            .map(Self)
            .map_err(|fault| Error::raw(ErrorKind::ValueValidation, format!("--{FLAG}: {fault}")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|positions| *self = positions)
    }
}
