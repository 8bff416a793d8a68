//! What all the questions share: a game, limits, and the ways to have no answer.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::budget::{Budget, SolveError};
use crate::game::names::Names;
use crate::game::{Card, InputError, Position, Seat, Team, notation};
use crate::solve::{Engine, Solver};
use crate::strategy::puzzle::Puzzle;
use crate::text::{list, quoted};

/// Takes a request in JSON.
pub type Question = fn(&str, &mut Solver) -> Reply;

pub type Reply = Result<Value, Refusal>;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    GaveUp(#[from] SolveError),
    /// A certificate does not establish its claim.
    #[error("{0}")]
    Rejected(String),
    #[error("{0}")]
    Bug(String),
}

pub(super) fn bad_input(cause: impl ToString) -> Refusal {
    InputError::new(cause.to_string()).into()
}

pub(super) fn read<T: DeserializeOwned>(request: &str) -> Result<T, Refusal> {
    serde_json::from_str(request).map_err(bad_input)
}

/// A solver with the engine of this name. `memory` is in bytes.
pub fn solver(engine: &str, threads: Option<usize>, memory: Option<u64>) -> Result<Solver, Refusal> {
    let mut engines = [Engine::Auto].iter().chain(Engine::ALL);
    let known = list(engines.clone(), "and");
    let fault = || bad_input(format!("no engine is named {}: the engines are {known}", quoted(engine)));
    let &engine = engines.find(|known| known.name() == engine).ok_or_else(fault)?;
    Ok(Solver::with_budget(engine, Budget { threads, memory, ..Budget::default() }))
}

/// Gives `work` so many `seconds`, or for ever.
pub fn within<T>(solver: &mut Solver, seconds: Option<f64>, work: impl FnOnce(&mut Solver) -> T) -> T {
    solver.within(duration(seconds), work)
}

pub(super) fn duration(seconds: Option<f64>) -> Duration {
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()).unwrap_or(Duration::MAX)
}

/// A game as it is posed, not yet validated. A request about one has these keys beside its own.
#[derive(Deserialize)]
struct Game {
    /// The notation: whole, or as the stones and then each hand.
    position: Vec<String>,
    #[serde(default)]
    after: Vec<String>,
    names: Option<Vec<Option<String>>>,
    team: Option<Vec<i64>>,
}

pub(super) fn puzzle(request: &str) -> Result<Puzzle, Refusal> {
    let game: Game = read(request)?;
    let start = match &words(&game.position)[..] {
        [stones, hands @ ..] if !hands.is_empty() => notation::position(stones, hands),
        whole => whole.concat().parse::<Position>(),
    }?;
    let names = match game.names {
        Some(given) => Names::given(&Vec::from_iter(given.iter().map(Option::as_deref)), start.players())
            .map_err(|fault| fault.within("names"))?,
        None => Names::standard(start.players()),
    };
    let team = game.team.map(|seats| team(&seats, start.players())).transpose()?;
    let steps = game.after.iter().map(String::as_str);
    Ok(Puzzle::after(start, steps, names, team).map_err(|fault| fault.within("after"))?)
}

pub(super) fn words(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

pub(super) fn team(seats: &[i64], players: usize) -> Result<Team, Refusal> {
    let seat = |&index: &i64| {
        let seat = usize::try_from(index).ok().filter(|&index| index < players).and_then(Seat::new);
        seat.ok_or_else(|| bad_input(format!("team: the seats are 0 to {}, not {index}", players - 1)))
    };
    if seats.is_empty() { Err(bad_input("team: it needs a seat")) } else { seats.iter().map(seat).collect() }
}

pub(super) fn seats(team: Team) -> Value {
    team.seats().map(Seat::index).collect()
}

pub(super) fn cards(cards: &[Card]) -> Value {
    cards.iter().map(|card| card.get()).collect()
}
