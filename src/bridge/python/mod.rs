//! What the Python package asks. Bytes, functions and grids of values travel beside the JSON.

mod judging;

use std::ops::RangeInclusive;
use std::path::PathBuf;

pub use judging::{Function, Returned, judge};
use serde::Deserialize;

use super::game::{self, Game, Part};
use super::{Told, duration, read, solve, solve_verified, topics, winning_moves};
use crate::atlas::mapping::Mapped;
use crate::atlas::survey::Scope;
use crate::atlas::{Grid, Shard};
use crate::budget::Budget;
use crate::certificate::Order;
pub use crate::certificate::verify::usual_time as time_to_verify;
use crate::explain::{Explainer, Format};
use crate::game::Card;
pub use crate::game::names::DEFAULTS as NAMES;
use crate::job::Refusal;
use crate::job::Spelling::Keywords;
use crate::scenario::batch::{Checker, Run};
use crate::solve::{Engine, Solver};
use crate::strategy::Solution;
use crate::text::{list, quoted};
pub use crate::variant::answer::Answer;
pub use crate::variant::sheet::Sheet;
use crate::variant::{Survey, games};

topics! {
    solve: Game => Told<Solution> = solve,
    solve_verified: Game => Told<Solution> = solve_verified,
    winning_moves: Game => Vec<Card> = winning_moves,
    explain: Explain => String = explain,
    table: Table => (Vec<Piles>, Option<bool>) = table,
    check: Check => (Run, Vec<f64>) = check,
    atlas: Openings => Mapped = atlas,
}

/// A solver with the engine of this name. `memory` is in bytes.
pub fn solver(engine: &str, threads: Option<usize>, memory: Option<u64>) -> Result<Solver, Refusal> {
    let mut engines = [Engine::Auto].iter().chain(Engine::ALL);
    let known = list(engines.clone(), "and");
    let fault = || Refusal::input(format!("no engine is named {}: the engines are {known}", quoted(engine)));
    let &engine = engines.find(|known| known.name() == engine).ok_or_else(fault)?;
    Ok(Solver::with_budget(engine, Budget { threads, memory, ..Budget::default() }))
}

#[derive(Deserialize)]
struct Explain {
    game: Game,
    depth: Option<usize>,
    max_defences: usize,
}

fn explain(Explain { game, depth, max_defences }: Explain, solver: &mut Solver) -> Result<String, Refusal> {
    Explainer { format: Format::Text, depth, max_defences, spelling: Keywords }.puzzle(game.puzzle()?, solver)
}

type Piles = RangeInclusive<u64>;

#[derive(Deserialize)]
struct Table {
    hands: Vec<Part>,
    team: Vec<u64>,
    piles: Option<RangeInclusive<u32>>,
    rules: Vec<String>,
}

/// The runs of winning piles, since there may be a billion piles, and whether those beyond the cards are won.
fn table(
    Table { hands, team, piles, rules }: Table,
    solver: &mut Solver,
) -> Result<(Vec<Piles>, Option<bool>), Refusal> {
    let hands = game::hands(&hands)?;
    let table = solver.tabulate(game::rules(&rules)?, &hands, game::team(&team, hands.len())?, piles)?;
    Ok((table.winning_piles().collect(), table.beyond))
}

#[derive(Deserialize)]
struct Check {
    paths: Vec<PathBuf>,
    tags: Vec<String>,
    skipped_tags: Vec<String>,
    seconds: Option<f64>,
    verified: bool,
}

/// With the seconds that each scenario took.
fn check(asked: Check, solver: &mut Solver) -> Result<(Run, Vec<f64>), Refusal> {
    let (Check { paths, tags, skipped_tags, seconds, verified }, mut times) = (&asked, Vec::new());
    let timeout = duration(*seconds);
    let checker = Checker {
        solver,
        timeout,
        tags,
        skipped_tags,
        update: false,
        verified: *verified,
        spelling: Keywords,
    };
    Ok((checker.check(paths, |checked| times.push(checked.time.as_secs_f64()))?, times))
}

#[derive(Deserialize)]
struct Openings {
    players: u64,
    stones: RangeInclusive<u32>,
    cards: RangeInclusive<u32>,
    seconds: Option<f64>,
    max_cells: u64,
}

fn atlas(asked: Openings, limits: &mut Solver) -> Result<Mapped, Refusal> {
    let grid = Some(Grid::new(asked.players, asked.stones, asked.cards)?);
    let (shard, max_cells, time) = (Shard::default(), asked.max_cells, duration(asked.seconds));
    let scope = Scope { grid, shard, out: None, max_cells, limits, time, spelling: Keywords, listener: &() };
    scope.map(&[], None)
}

/// The position of a game of one pile is that pile.
pub fn variant(request: &str, solver: &Solver) -> Result<Sheet, Refusal> {
    let mut survey = Survey { spelling: Keywords, ..read(request)? };
    if games::named(&survey.game)?.about.position.is_pile && !survey.ascending {
        survey.stones = survey.position.take();
    }
    survey.solve(solver, None)
}

pub fn prove(game: &str, limits: &Solver) -> Result<Vec<u8>, Refusal> {
    Ok(Order::default().prove(&read::<Game>(game)?.puzzle()?, limits, None)?.0)
}
