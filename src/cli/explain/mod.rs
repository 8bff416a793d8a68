mod dot;
mod json;
mod worksheet;

use std::path::Path;

use clap::{Args, ValueEnum};
use serde_json::json;
use worksheet::Worksheet;

use super::args::{PositionArgs, SolverArgs};
use super::outcome::{Failure, Outcome, Status, in_file, place};
use super::output;
use crate::scenario::Scenario;
use crate::solve::Solver;
use crate::strategy::explanation::{Explanation, MOST_DEFENCES, READABLE};
use crate::strategy::puzzle::Puzzle;
use crate::strategy::tree::{Extent, Tree};
use crate::text::printable;

const MOST_PUZZLES: usize = 1000;

/// Give a worked solution: the key move, each defence, and its answer
#[derive(Args)]
#[command(
    mut_arg("position", |arg| arg.help("The stones, then each hand in turn order: 10 1..5 1..5. Or a scenario file")),
    after_help = "Examples:
  cardnim explain 10 1..5 1..5
  cardnim explain 10 1..4 1..4 --format dot | dot -Tsvg > strategy.svg
  cardnim explain puzzles.yaml --format markdown > worksheet.md"
)]
pub(super) struct Explain {
    #[command(flatten)]
    position: PositionArgs,
    /// How to show the strategy
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Print the strategy as a tree, in JSON
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// How many turns of the losing side to follow [default: as many as stay readable]
    #[arg(long, value_name = "TURNS")]
    depth: Option<usize>,
    /// The most defences to work out for --depth
    #[arg(long, value_name = "N", default_value_t = MOST_DEFENCES)]
    max_defences: usize,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Prose
    Text,
    /// A graph for Graphviz
    Dot,
    /// A worksheet: the puzzles, and then their solutions
    Markdown,
}

/// A puzzle, with the file and the scenario that pose it, if any do.
type Posed<'a> = (Puzzle, Option<(&'a Path, &'a Scenario)>);

impl Explain {
    pub(super) fn run(self) -> Outcome {
        let file = self.position.file()?;
        let read = |path| Scenario::read(path).map_err(|fault| Failure::input(in_file(path, &fault)));
        let scenarios = file.map(read).transpose()?.unwrap_or_default();
        let puzzles = match file {
            Some(path) => posed_in(path, &scenarios)?,
            None => vec![(self.position.resolve()?, None)],
        };
        output::text(self.solver.run(|solver| self.write_all(puzzles, solver))?)?;
        Ok(Status::Passed)
    }

    fn write_all(&self, puzzles: Vec<Posed>, solver: &mut Solver) -> Result<String, Failure> {
        let (mut sheet, mut parts, mut is_a_file) = (Worksheet::default(), Vec::new(), false);
        for (mut puzzle, origin) in puzzles {
            let scenario = origin.map(|(_, scenario)| scenario);
            if self.format == Format::Markdown {
                puzzle.names = worksheet::plain_names(&puzzle.names);
            }
            let part = self.write(&puzzle, scenario, solver).map_err(|failure| match origin {
                Some((path, scenario)) => Failure {
                    message: format!("{}: {}", place(path, Some(scenario.line())), failure.message),
                    ..failure
                },
                None => failure,
            })?;
            if self.format == Format::Markdown {
                let title =
                    scenario.map_or_else(|| puzzle.start.to_string(), |scenario| scenario.name().to_owned());
                sheet.add(&title, &puzzle, &part, scenario.and_then(Scenario::source));
            } else {
                parts.push(part);
            }
            is_a_file = origin.is_some();
        }
        Ok(match self.format {
            _ if self.json && is_a_file => format!("{{\"puzzles\":[{}]}}\n", parts.join(",")),
            _ if self.json => parts.remove(0) + "\n",
            Format::Markdown => sheet.finish(),
            _ if is_a_file => parts.join("\n"),
            _ => parts.remove(0),
        })
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        scenario: Option<&Scenario>,
        solver: &mut Solver,
    ) -> Result<String, Failure> {
        let extent = match self.depth {
            Some(depth) => Extent { depth, defences: self.max_defences },
            None => Extent { defences: READABLE.defences.min(self.max_defences), ..READABLE },
        };
        let explanation = Explanation::new(&puzzle.position, puzzle.team, &puzzle.names, extent, solver)?;
        let is_capped =
            |tree: &&Tree| self.depth.is_some_and(|depth| tree.depth < depth) && !tree.is_complete();
        if let Some(tree) = explanation.strategies.iter().map(|(_, tree)| tree).find(is_capped) {
            return Err(Failure::input(format!(
                "past --depth {} the strategy has more defences than the cap of {}: lower --depth, or raise --max-defences",
                tree.depth, self.max_defences
            )));
        }
        let name = scenario.map(Scenario::name);
        Ok(match self.format {
            _ if self.json => {
                json::write(name.map_or(json!({}), |name| json!({ "name": name })), puzzle, explanation)
            }
            Format::Text => {
                let heading = name.map(|name| format!("== {}\n", printable(name))).unwrap_or_default();
                explanation.prose(
                    &(heading + &puzzle.restated()),
                    " See more with --depth, or follow a line with --after.",
                )
            }
            Format::Dot => dot::draw(explanation),
            Format::Markdown => explanation.prose("", ""),
        }?)
    }
}

fn posed_in<'a>(path: &'a Path, scenarios: &'a [Scenario]) -> Result<Vec<Posed<'a>>, Failure> {
    let (mut puzzles, refusal) = (Vec::new(), |fault| Failure::input(in_file(path, &fault)));
    for scenario in scenarios {
        for puzzle in scenario.puzzles().map_err(refusal)? {
            if puzzles.len() == MOST_PUZZLES {
                return Err(Failure::input(format!(
                    "{} has more puzzles than the limit of 1,000",
                    place(path, None)
                )));
            }
            puzzles.push((puzzle.map_err(refusal)?, Some((path, scenario))));
        }
    }
    Ok(puzzles)
}
