//! The flags that say what is to be judged.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

use super::args::RulesArg;
use crate::game::{InputError, Position};
use crate::job::Spelling;
use crate::judge::{Suite, Syllabus};

#[derive(Args)]
#[command(next_help_heading = "What to judge")]
pub(super) struct Suites {
    /// openings, midgames, any, multiplayer, contest, ladder, none, or scenario files. Repeatable
    /// [default: openings midgames]
    #[arg(long, value_name = "SUITE", num_args = 1..)]
    suite: Vec<PathBuf>,
    #[command(flatten)]
    positions: Positions,
    /// Chooses the sampled positions
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RulesArg,
}

impl Suites {
    pub(super) fn syllabus(&self) -> Result<Syllabus, InputError> {
        let (suite, positions, seed) = (&self.suite, self.positions.0.clone(), self.seed);
        let usual = Suite::DEFAULT.iter().filter(|_| suite.is_empty()).map(|suite| suite.name().into());
        // `none` chooses no suite, so that only `--position` is judged.
        let given = suite.iter().flat_map(|word| split_names(word)).filter(|word| word != Path::new("none"));
        let (suites, rules) = (usual.chain(given).collect(), self.rules.given()?);
        Ok(Syllabus { suites, positions, seed, rules, spelling: Spelling::Flags })
    }
}

/// `any,contest` is two suites, unless a file has that name.
fn split_names(word: &Path) -> Vec<PathBuf> {
    match word.to_str() {
        Some(names) if !word.exists() => names.split(',').map(PathBuf::from).collect(),
        _ => vec![word.to_owned()],
    }
}

const FLAG: &str = "position";

/// In quotes or not. clap's derive cannot keep the words of each use apart.
struct Positions(Vec<Position>);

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
