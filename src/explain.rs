//! Worked solutions of a puzzle, or of each in a scenario file.

use std::path::Path;

use serde_json::json;

use crate::job::{Refusal, Spelling};
use crate::render::worksheet::{self, Worksheet};
use crate::render::{dot, strategy_json};
use crate::scenario::Scenario;
use crate::scenario::error::in_file;
use crate::solve::Solver;
use crate::strategy::{Explanation, Extent, Puzzle, READABLE, Tree};
use crate::text::{place, printable};

const MOST_PUZZLES: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
    Dot,
    Markdown,
}

/// A strategy can come to gigabytes, so it is written as it is walked, within the memory budget.
pub(crate) struct Explainer {
    pub(crate) format: Format,
    /// How many turns of the losing side to follow. By default, as many as stay readable.
    pub(crate) depth: Option<usize>,
    pub(crate) max_defences: usize,
    pub(crate) spelling: Spelling,
}

impl Explainer {
    pub(crate) fn puzzle(&self, puzzle: Puzzle, solver: &mut Solver) -> Result<String, Refusal> {
        let mut sheet = Worksheet::default();
        let part = self.write(puzzle, None, &mut sheet, solver)?;
        Ok(match self.format {
            Format::Json => part + "\n",
            Format::Markdown => sheet.finish(),
            _ => part,
        })
    }

    pub(crate) fn file(&self, path: &Path, solver: &mut Solver) -> Result<String, Refusal> {
        let refusal = |fault| Refusal::input(in_file(path, &fault));
        let (scenarios, mut puzzles) = (Scenario::read(path).map_err(refusal)?, Vec::new());
        for scenario in &scenarios {
            for puzzle in scenario.puzzles().map_err(refusal)? {
                if puzzles.len() == MOST_PUZZLES {
                    return Err(Refusal::input(format!(
                        "{} has more puzzles than the limit of 1,000",
                        place(path, None)
                    )));
                }
                puzzles.push((puzzle.map_err(refusal)?, scenario));
            }
        }
        let (mut sheet, mut parts) = (Worksheet::default(), Vec::new());
        for (puzzle, scenario) in puzzles {
            let part = self.write(puzzle, Some(scenario), &mut sheet, solver);
            parts.push(part.map_err(|refusal| refusal.within(place(path, Some(scenario.line()))))?);
        }
        Ok(match self.format {
            Format::Json => format!("{{\"puzzles\":[{}]}}\n", parts.join(",")),
            Format::Markdown => sheet.finish(),
            _ => parts.join("\n"),
        })
    }

    /// Markdown goes to `sheet` instead.
    fn write(
        &self,
        mut puzzle: Puzzle,
        scenario: Option<&Scenario>,
        sheet: &mut Worksheet,
        solver: &mut Solver,
    ) -> Result<String, Refusal> {
        if self.format == Format::Markdown {
            puzzle.names = worksheet::plain_names(&puzzle.names);
        }
        let extent = match self.depth {
            Some(depth) => Extent { depth, defences: self.max_defences },
            None => Extent { defences: READABLE.defences.min(self.max_defences), ..READABLE },
        };
        let explanation = Explanation::new(&puzzle.position, puzzle.team, &puzzle.names, extent, solver)?;
        let [depth, cap, after] = ["depth", "max-defences", "after"].map(|setting| self.spelling.of(setting));
        let is_capped =
            |tree: &&Tree| self.depth.is_some_and(|depth| tree.depth < depth) && !tree.is_complete();
        if let Some(tree) = explanation.strategies.iter().map(|(_, tree)| tree).find(is_capped) {
            return Err(Refusal::input(format!(
                "past {depth} {} the strategy has more defences than the cap of {}: lower {depth}, or raise {cap}",
                tree.depth, self.max_defences
            )));
        }
        let name = scenario.map(Scenario::name);
        Ok(match self.format {
            Format::Json => strategy_json::write(
                name.map_or(json!({}), |name| json!({ "name": name })),
                &puzzle,
                explanation,
            )?,
            Format::Text => {
                let heading = name.map(|name| format!("== {}\n", printable(name))).unwrap_or_default();
                explanation.prose(
                    &(heading + &puzzle.restated()),
                    &format!(" See more with {depth}, or follow a line with {after}."),
                )?
            }
            Format::Dot => dot::draw(explanation)?,
            Format::Markdown => {
                let title = name.map_or_else(|| puzzle.start.to_string(), str::to_owned);
                sheet.add(&title, &puzzle, &explanation.prose("", "")?, scenario.and_then(Scenario::source));
                String::new()
            }
        })
    }
}
