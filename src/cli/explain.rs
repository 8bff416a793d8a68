use clap::{Args, ValueEnum};

use super::args::{PositionArgs, Setup, SolverArgs};
use super::outcome::{Exit, Failure, Outcome};
use super::{dot, output};
use crate::solve::Solver;
use crate::strategy::explanation::{Explanation, READABLE};
use crate::strategy::tree::{Extent, Tree};

/// Give a worked solution: the key move, each defence, and its answer
#[derive(Args)]
#[command(after_help = "Examples:
  cardnim explain 10 1..5 1..5
  cardnim explain 10 1..4 1..4 --format dot | dot -Tsvg > strategy.svg")]
pub(super) struct Explain {
    #[command(flatten)]
    position: PositionArgs,
    /// How to show the strategy
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// How many turns of the losing side to follow [default: as many as stay readable]
    #[arg(long, value_name = "TURNS")]
    depth: Option<usize>,
    /// The most defences to work out for --depth
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_defences: usize,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Prose
    Text,
    /// A graph for Graphviz
    Dot,
}

impl Explain {
    pub(super) fn run(self) -> Outcome {
        let setup = self.position.resolve()?;
        output::text(self.solver.run(|solver| self.explain(&setup, solver))?)?;
        Ok(Exit::Done)
    }

    fn explain(&self, setup: &Setup, solver: &mut Solver) -> Result<String, Failure> {
        let extent = match self.depth {
            Some(depth) => Extent { depth, defences: self.max_defences },
            None => Extent { defences: READABLE.defences.min(self.max_defences), ..READABLE },
        };
        let explanation = Explanation::new(&setup.position, setup.team, &setup.names, extent, solver)?;
        let is_capped =
            |tree: &&Tree| self.depth.is_some_and(|depth| tree.depth < depth) && !tree.is_complete();
        if let Some(tree) = explanation.strategies.iter().map(|(_, tree)| tree).find(is_capped) {
            return Err(Failure::input(format!(
                "past --depth {} the strategy has more defences than the cap of {}: lower --depth, or raise --max-defences",
                tree.depth, self.max_defences
            )));
        }
        Ok(match self.format {
            Format::Text => {
                explanation.prose(&setup.restated(), " See more with --depth, or follow a line with --after.")
            }
            Format::Dot => dot::draw(explanation),
        }?)
    }
}
