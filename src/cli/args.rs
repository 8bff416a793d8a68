//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::progress;
use crate::budget::{Budget, signals};
use crate::game::{HouseRules, InputError, Names, Position, Team, VALUES, notation};
use crate::job::Refusal;
use crate::solve::{Engine, Solver};
use crate::strategy::Puzzle;
use crate::text::quoted;

#[derive(Args)]
#[command(next_help_heading = "Solver")]
pub(super) struct SolverArgs {
    /// The engine to use
    #[arg(long, default_value_t, value_parser = one_of([
        (Engine::Auto, "auto", "Whichever engine suits the position"),
        (Engine::Reference, "reference", "Plain minimax, for small positions"),
        (Engine::Retrograde, "retrograde", "Backward induction over all piles at once"),
        (Engine::Search, "search", "Proof search, for positions too large to tabulate"),
    ]))]
    pub(super) engine: Engine,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
    /// The memory budget, such as 512M or 8G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl SolverArgs {
    /// The budget without the timeout, for a command that allows that much to each of many questions.
    pub(super) fn untimed(&self) -> Budget {
        Budget { memory: self.memory, threads: self.threads.map(usize::from), ..Budget::default() }
    }

    pub(super) fn untimed_solver(&self) -> Solver {
        Solver::with_budget(self.engine, self.untimed())
    }

    /// Runs `work` with no timeout. A signal calls it off, and ends the process once it has reported what it has.
    pub(super) fn winding_down<T>(&self, work: impl FnOnce(Solver) -> T) -> T {
        signals::winding_down(self.untimed(), |budget| work(Solver::with_budget(self.engine, budget)))
    }

    /// The timeout, which is for ever if none was given.
    pub(super) fn time(&self) -> Duration {
        self.timeout.unwrap_or(Duration::MAX)
    }

    /// Runs `work`, which must not print, within the whole budget and with its progress on show.
    pub(super) fn run<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        let budget = self.untimed().within(self.time());
        progress::watching(
            budget,
            |steps| format!("solving: {steps} steps"),
            |budget| work(&mut Solver::with_budget(self.engine, budget)),
        )
    }
}

/// A flag whose value is one of `choices`, each with its name and its help.
pub(super) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let value = |&(_, name, help): &(T, &'static str, &'static str)| {
        PossibleValue::new(name).help((!help.is_empty()).then_some(help))
    };
    PossibleValuesParser::new(choices.iter().map(value)).try_map(move |name| {
        choices.iter().find(|choice| choice.1 == name).map(|choice| choice.0.clone()).ok_or("no such value")
    })
}

#[derive(Args)]
pub(super) struct PlayerArgs {
    /// The players' names, in turn order [default: Alice,Bob,Carol,...]
    #[arg(long, value_name = "A,B,...")]
    names: Option<String>,
    /// Ask whether these players can force a win together
    #[arg(long, value_name = "A,B,...")]
    team: Option<String>,
}

impl PlayerArgs {
    pub(super) fn resolve(&self, players: usize) -> Result<(Names, Option<Team>), InputError> {
        let names = names(self.names.as_deref(), players)?;
        let team = self.team.as_ref().map(|list| names.team(list.split(',')));
        let team = team.transpose().map_err(|fault| fault.within("--team"))?;
        Ok((names, team))
    }
}

pub(super) fn names(list: Option<&str>, players: usize) -> Result<Names, InputError> {
    let given = |list: &str| Names::given(&Vec::from_iter(list.split(',').map(Some)), players);
    list.map_or(Ok(Names::standard(players)), given).map_err(|fault| fault.within("--names"))
}

#[derive(Args)]
pub(super) struct RulesArg {
    /// House rules: misere (the last stone loses), pool (one set of cards for all), pass-on (a played card goes to the
    /// next player) or no-overdraw. Join several with commas
    #[arg(long, value_name = "RULES")]
    rules: Vec<String>,
}

impl RulesArg {
    pub(super) fn given(&self) -> Result<Option<HouseRules>, InputError> {
        let rules = (!self.rules.is_empty()).then(|| self.rules.join(",").parse());
        rules.transpose().map_err(|fault: InputError| fault.within("--rules"))
    }

    pub(super) fn or_none(&self) -> Result<HouseRules, InputError> {
        Ok(self.given()?.unwrap_or_default())
    }
}

#[derive(Args)]
pub(super) struct PositionArgs {
    /// The stones, then each hand in turn order: 10 1..5 1..5
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Play these cards first: 4,2 or Alice:4,Bob:2
    #[arg(long, value_name = "CARDS")]
    after: Option<String>,
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    players: PlayerArgs,
}

impl PositionArgs {
    /// The file that was named in place of a position, if one was.
    pub(super) fn file(&self) -> Result<Option<&Path>, Refusal> {
        let [word] = &self.position[..] else { return Ok(None) };
        let path = Path::new(word);
        let is_a_file = path.is_file() || (word.contains(char::is_alphabetic) && !word.contains(' '));
        if is_a_file && self.has_flags() {
            return Err(Refusal::input(
                "--after, --names, --team and --rules go with a position: a scenario has its own",
            ));
        }
        Ok(is_a_file.then_some(path))
    }

    pub(super) fn text(&self) -> String {
        self.position.join(" ")
    }

    pub(super) fn has_moves(&self) -> bool {
        self.after.is_some()
    }

    pub(super) fn has_flags(&self) -> bool {
        let PlayerArgs { names, team } = &self.players;
        self.has_moves() || names.is_some() || team.is_some() || !self.rules.rules.is_empty()
    }

    pub(super) fn resolve(&self) -> Result<Puzzle, Refusal> {
        self.puzzle(self.text().parse()?)
    }

    /// What the flags make of `start`.
    pub(super) fn puzzle(&self, start: Position) -> Result<Puzzle, Refusal> {
        let start = start.under(self.rules.or_none()?).map_err(|fault| fault.within("--rules"))?;
        let (names, team) = self.players.resolve(start.players())?;
        Ok(played(start, self.after.as_deref(), names, team)?)
    }
}

/// The puzzle that the cards of `--after` lead to.
pub(super) fn played(
    start: Position,
    after: Option<&str>,
    names: Names,
    team: Option<Team>,
) -> Result<Puzzle, InputError> {
    let cards = after.iter().filter(|line| !line.is_empty()).flat_map(|line| line.split(','));
    let steps = cards.map(str::parse).collect::<Result<Vec<_>, _>>();
    steps.and_then(|steps| Puzzle::after(start, &steps, names, team)).map_err(|fault| fault.within("--after"))
}

/// Parses `A..B`, or one pile.
pub(super) fn piles(text: &str) -> Result<RangeInclusive<u32>, InputError> {
    notation::range(text, VALUES, "a pile")
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds.is_finite() => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("give a number of seconds above 0, such as 30 or 0.5".to_owned()),
    }
}

/// Parses `512M`, `1.5G` or `8GiB`, in powers of two. A bare number is bytes.
pub(super) fn size(text: &str) -> Result<u64, String> {
    // The parser wants a digit first, and `.5G` has none.
    let padded = format!("0{}", text.trim().trim_start_matches('+'));
    let size = parse_size::Config::new().with_binary().parse_size(padded).ok().filter(|&size| size > 0);
    size.ok_or_else(|| format!("{} is not a size above 0, such as 512M or 8G", quoted(text)))
}
