//! Any listed game as the subject of a scenario. A start is numbered by its place in the grid.

use super::claim::{Claim, Fact, Truth};
use super::subject::{Subject, Witness};
use crate::budget::Budget;
use crate::game::{Names, Seat};
use crate::solve::{Engine, Solver};
use crate::text::counted;
use crate::variant::inquiry::Inquiry;
use crate::variant::oracle::Question;
use crate::variant::{Answer, Grid, Kind, Rules};

/// What the naive solver may spend on a fact when it only cross-checks: about a tenth of a second.
const CROSS_CHECK_STEPS: u64 = 2_000_000;
/// In a browser the memory also bounds its depth, since the stack there cannot grow.
const CROSS_CHECK_BYTES: u64 = if cfg!(target_family = "wasm") { 2 << 20 } else { 32 << 20 };

#[derive(Clone, Debug)]
pub(super) struct Related {
    pub(super) rules: Rules,
    pub(super) grid: Grid,
    pub(super) names: Names,
}

impl Related {
    fn ask(&self, key: &'static str, solver: &Solver) -> Witness<'_> {
        let kind = if ["winner", "winning_moves"].contains(&key) { Kind::Seat } else { self.rules.kind };
        let question = Question { kind, is_exact: true, is_naive: solver.engine() == Engine::Reference };
        let mut inquiry = Inquiry::new(&self.rules, &self.grid, question, solver.budget());
        Box::new(move |start| {
            let inquiry = inquiry.as_mut().map_err(|limit| *limit)?;
            Ok(match if key == "winning_moves" { inquiry.best_moves(start) } else { inquiry.value(start) }? {
                Answer::Seat(seat) if key == "winner" => Truth::Player(seat),
                answer => Truth::Plain(answer),
            })
        })
    }
}

impl Subject for Related {
    fn names(&self) -> &Names {
        &self.names
    }

    /// The reference engine is the naive solver. An engine that these games lack counts as `Auto`.
    fn solvers(&self, _: &[Claim], chosen: Engine, budget: &Budget) -> Vec<Solver> {
        if matches!(chosen, Engine::Reference | Engine::Retrograde) {
            return vec![Solver::with_budget(chosen, budget.clone())];
        }
        let memory = Some(CROSS_CHECK_BYTES.min(budget.memory() / 4));
        let cross_check = Budget { memory, steps: Some(CROSS_CHECK_STEPS), ..budget.clone() };
        vec![
            Solver::with_budget(Engine::Retrograde, budget.clone()),
            Solver::with_budget(Engine::Reference, cross_check),
        ]
    }

    fn starts(&self, _: &Fact) -> Box<dyn Iterator<Item = u32>> {
        Box::new(0..self.grid.len())
    }

    fn place(&self, _: &Fact, start: u32) -> String {
        match self.grid.len() {
            1 => String::new(),
            _ if self.grid.is_stones => format!(" with {}", counted(self.grid.spelled(start), "stone")),
            _ => format!(" at {}", self.grid.spelled(start)),
        }
    }

    fn witness<'a>(&'a self, _: &'a Claim, fact: &'a Fact, solver: &'a mut Solver) -> Witness<'a> {
        self.ask(fact.key, solver)
    }

    fn refute(&self, _: &Claim, _: &Fact, (start, truth): (u32, &Truth), solver: &mut Solver) -> Vec<String> {
        let Truth::Player(winner) = truth else { return Vec::new() };
        let Ok(Truth::Plain(Answer::Moves(labels))) = self.ask("winning_moves", solver)(start) else {
            return Vec::new();
        };
        let rest = self.names.of_team(Seat::all(self.rules.made.players).skip(1).collect());
        vec![match labels.first() {
            Some(amount) if self.rules.about.position.is_pile => format!("Alice wins by taking {amount}."),
            Some(label) => format!("Alice wins with the move `{label}`."),
            None if *winner == Some(Seat::FIRST) => "Alice cannot move, and so wins.".to_owned(),
            None => format!(
                "Alice has no move after which {rest} {}.",
                if rest == "Bob" { "loses" } else { "lose" }
            ),
        }]
    }

    /// With so few stones, no game's table comes near that much memory.
    fn is_light(&self, _: &[Claim], budget: &Budget) -> bool {
        self.rules.about.position.is_pile && self.grid.ends().1 <= 200 && budget.memory() >= 512 << 20
    }
}
