//! From the suites, files and positions that a user names to what is judged.

use std::path::{Path, PathBuf};

use super::Suite;
use super::cases::Batch;
use crate::game::{HouseRules, InputError, Position, Seat};
use crate::job::Spelling;
use crate::scenario::Scenario;
use crate::scenario::error::in_file;
use crate::text::{list, nearest, place, printable, quoted};

const MOST_POSITIONS_A_FILE: usize = 1_000_000;

pub(crate) enum Source {
    Suite(Suite),
    Positions(Vec<Position>),
    /// With the name that it was given by, and the place of each scenario of another game, with that cause.
    File(String, Vec<Scenario>, Vec<String>),
}

/// What is to be judged.
pub(crate) struct Syllabus {
    /// The names of suites, and scenario files.
    pub(crate) suites: Vec<PathBuf>,
    pub(crate) positions: Vec<Position>,
    pub(crate) seed: u64,
    /// A solver plays one game. If none is given, it is the one that all the files' scenarios are of, or else the plain one.
    pub(crate) rules: Option<HouseRules>,
    pub(crate) spelling: Spelling,
}

impl Syllabus {
    /// The positions to ask about.
    pub(crate) fn requests(&self) -> Result<Vec<Batch>, InputError> {
        self.batches(|source, rules| {
            Ok(match source {
                Source::Suite(suite) => suite.batches(self.seed, rules)?,
                Source::Positions(positions) => vec![Batch::new(Batch::POSITIONS, positions)],
                Source::File(name, scenarios, left_out) => vec![Batch {
                    left_out,
                    ..Batch::new(&name, scenarios.iter().flat_map(Scenario::positions))
                }],
            })
        })
    }

    /// At least one. A file of finished games has nothing to ask, and makes none.
    pub(crate) fn batches<Question>(
        &self,
        batch: impl Fn(Source, HouseRules) -> Result<Vec<Batch<Question>>, InputError>,
    ) -> Result<Vec<Batch<Question>>, InputError> {
        let sources = self.sources()?;
        let rules = self.rules.unwrap_or_else(|| shared_rules(&sources));
        let each = sources.into_iter().map(|source| batch(source.under(rules, self.spelling)?, rules));
        let each = each.collect::<Result<Vec<_>, _>>()?;
        let mut batches = Vec::from_iter(each.into_iter().flatten());
        if batches.iter().all(|batch| batch.questions.is_empty()) {
            let left_out = batches.iter().flat_map(|batch| &batch.left_out).next();
            let why = left_out.map_or("every game is over", String::as_str);
            return Err(InputError::new(format!("nothing to judge: {why}")));
        }
        batches.retain(|batch| !batch.questions.is_empty() || !batch.left_out.is_empty());
        Ok(batches)
    }

    fn sources(&self) -> Result<Vec<Source>, InputError> {
        let [suite, position] = ["suite", "position"].map(|setting| self.spelling.of(setting));
        let mut sources = Vec::new();
        for (index, word) in self.suites.iter().enumerate() {
            match Suite::ALL.iter().find(|suite| word.as_os_str() == suite.name()) {
                _ if self.suites[..index].contains(word) => {}
                Some(&suite) => sources.push(Source::Suite(suite)),
                None => sources.push(file(word, &suite)?),
            }
        }
        if let Some(over) = self.positions.iter().find(|position| position.mover() != Some(Seat::FIRST)) {
            let cause = "its first player has no card that fits, so there is nothing to ask";
            return Err(InputError::new(format!("{position} `{over}`: {cause}")));
        }
        sources.extend((!self.positions.is_empty()).then(|| Source::Positions(self.positions.clone())));
        if sources.is_empty() {
            return Err(InputError::new(format!("nothing to judge: give a {suite} or a {position}")));
        }
        Ok(sources)
    }
}

/// The rules of every scenario, and of every position that names any, if they all have the same.
fn shared_rules(sources: &[Source]) -> HouseRules {
    let mut named = sources.iter().flat_map(|source| match source {
        Source::Suite(_) => Vec::new(),
        Source::Positions(all) => all.iter().map(Position::rules).filter(|rules| !rules.is_plain()).collect(),
        Source::File(_, scenarios, _) => scenarios.iter().filter_map(Scenario::house_rules).collect(),
    });
    named.next().filter(|&first| named.all(|rules| rules == first)).unwrap_or_default()
}

impl Source {
    /// With nothing but the game of `rules`.
    fn under(self, rules: HouseRules, spelling: Spelling) -> Result<Self, InputError> {
        let game = |rules: HouseRules| {
            if rules.is_plain() { "the plain game".to_owned() } else { rules.to_string() }
        };
        let other = |own| {
            format!(
                "it is about {}, and this run is about {} (see {})",
                game(own),
                game(rules),
                spelling.of("rules")
            )
        };
        Ok(match self {
            Self::Suite(_) => self,
            Self::Positions(positions) => {
                let amended = |position: Position| {
                    let place = format!("{} `{position}`", spelling.of("position"));
                    match position.rules() {
                        own if own.is_plain() || own == rules => position.under(rules),
                        own => Err(InputError::new(other(own))),
                    }
                    .map_err(|fault| fault.within(place))
                };
                Self::Positions(positions.into_iter().map(amended).collect::<Result<_, _>>()?)
            }
            Self::File(name, mut scenarios, _) => {
                let why = |scenario: Scenario| match scenario.puzzles().err() {
                    Some(related) => in_file(&name, &related),
                    None => format!(
                        "{}: {}",
                        place(&name, Some(scenario.line())),
                        other(scenario.house_rules().unwrap_or_default())
                    ),
                };
                let left_out = scenarios
                    .extract_if(.., |scenario| scenario.house_rules() != Some(rules))
                    .map(why)
                    .collect();
                Self::File(name, scenarios, left_out)
            }
        })
    }
}

fn file(path: &Path, setting: &str) -> Result<Source, InputError> {
    let name = path.to_string_lossy();
    let shown = printable(&name);
    if path.is_dir() {
        return Err(InputError::new(format!(
            "{shown} is a folder: name its files, as in {setting} {shown}/*.yaml"
        )));
    }
    if !path.exists() {
        let suites: Vec<&str> = Suite::ALL.iter().map(|suite| suite.name()).collect();
        let hint = nearest(&name, &suites).map_or_else(
            || format!("the suites are {}", list(&suites, "and")),
            |near| format!("did you mean `{near}`?"),
        );
        return Err(InputError::new(format!("{} is neither a suite nor a file: {hint}", quoted(&name))));
    }
    let scenarios = Scenario::read(path).map_err(|fault| InputError::new(in_file(path, &fault)))?;
    if scenarios.iter().flat_map(Scenario::positions).nth(MOST_POSITIONS_A_FILE).is_some() {
        return Err(InputError::new(format!("{shown} has more positions than the limit of 1,000,000")));
    }
    Ok(Source::File(name.into_owned(), scenarios, Vec::new()))
}
