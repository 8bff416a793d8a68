use clap::Args;

use super::args::{PositionArgs, SolverArgs, one_of};
use super::output::{self, Outcome};
use crate::explain::{Explainer, Format};
use crate::job::Spelling;
use crate::strategy::MOST_DEFENCES;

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
    #[arg(long, default_value = "text", value_parser = one_of([
        (Format::Text, "text", "Prose"),
        (Format::Dot, "dot", "A graph for Graphviz"),
        (Format::Markdown, "markdown", "A worksheet: the puzzles, and then their solutions"),
    ]))]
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

impl Explain {
    pub(super) fn run(self) -> Outcome {
        let (format, Self { depth, max_defences, .. }) =
            (if self.json { Format::Json } else { self.format }, &self);
        let explainer =
            Explainer { format, depth: *depth, max_defences: *max_defences, spelling: Spelling::Flags };
        output::answer(self.solver.run(|solver| match self.position.file()? {
            Some(path) => explainer.file(path, solver),
            None => explainer.puzzle(self.position.resolve()?, solver),
        })?)
    }
}
