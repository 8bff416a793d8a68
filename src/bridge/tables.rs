//! Many positions at once, and other games.

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Refusal, Reply, bad_input, read, team, words};
use crate::atlas::cells::{Atlas, Cell};
use crate::atlas::compact;
use crate::game::{InputError, VALUES, notation};
use crate::solve::Solver;
use crate::variant::answer::Kind;
use crate::variant::grid::Given;
use crate::variant::values::Wanted;
use crate::variant::{Error, Rules, Values};

/// The runs of piles at which a team wins with given hands.
pub fn table(request: &str, solver: &mut Solver) -> Reply {
    #[derive(Deserialize)]
    struct Request {
        hands: Vec<String>,
        team: Vec<i64>,
        stones: Option<String>,
    }
    let request: Request = read(request)?;
    let hands = notation::hands(&words(&request.hands))?;
    let piles = request.stones.map(|text| notation::range(&text, VALUES, "a pile"));
    let piles = piles.transpose().map_err(|fault| fault.within("stones"))?;
    let piles = piles.map_or(1..=u64::MAX, |piles| (*piles.start()).into()..=(*piles.end()).into());
    let table = solver.table(&hands, team(&request.team, hands.len())?, piles)?;
    let runs = table.winning_piles().map(|run| json!([run.start(), run.end()]));
    Ok(json!({ "runs": Value::from_iter(runs), "beyond": table.beyond() }))
}

/// The two-player cells of a compact atlas, by cards and then by stones, each from 1: the first player's winning
/// card, 0 if the second player wins, or null.
pub fn openings(request: &str, _: &mut Solver) -> Reply {
    const MOST: u32 = 1_000;
    let mut atlas = Atlas::new(u64::from(MOST * MOST));
    compact::read(&read::<String>(request)?, 1, &mut atlas).map_err(bad_input)?;
    let mut rows: Vec<Vec<Value>> = Vec::new();
    for (opening, cell) in atlas.cells().filter(|(opening, _)| opening.players == 2 && opening.stones <= MOST)
    {
        rows.resize(rows.len().max(opening.cards as usize), Vec::new());
        // The cells come with their stones ascending.
        let row = &mut rows[opening.cards as usize - 1];
        row.resize(opening.stones as usize - 1, Value::Null);
        row.push(match cell {
            Cell::First(card) => card.into(),
            Cell::Later(_) => 0.into(),
            Cell::Nobody | Cell::Unknown => Value::Null,
        });
    }
    Ok(rows.into())
}

/// The value of one position of a related game as `cardnim variant --json` has it, and the kind of that value.
pub fn variant(request: &str, solver: &mut Solver) -> Reply {
    #[derive(Deserialize)]
    struct Request {
        game: String,
        rules: Vec<(String, String)>,
        position: Vec<String>,
        winner: bool,
    }
    let Request { game, rules, position, winner } = read(request)?;
    let flags = Vec::from_iter(rules.iter().map(|(key, text)| (key.as_str(), text.as_str())));
    // Rules are named as flags are.
    let undashed = |fault: InputError| bad_input(format!(" {fault}").replace(" --", " ").trim_start());
    let rules = Rules::new(&game, &flags).map_err(undashed)?;
    if winner && let Some(fault) = rules.winner_fault() {
        return Err(bad_input(format!("winner: {fault}")));
    }
    let given = if rules.about.position.is_pile { Given::Stones } else { Given::Position };
    let grid = rules.grid(&words(&position), given, true).map_err(|fault| fault.within("position"))?;
    let wanted = Wanted { only_the_winner: winner, moves: Some(false), ..Wanted::default() };
    let values =
        Values::solve(&rules, grid, wanted, solver.engine(), solver.budget()).map_err(
            |error| match error {
                Error::GaveUp(limit) => Refusal::GaveUp(limit),
                other => bad_input(other),
            },
        )?;
    let kind = Kind::ALL.iter().find(|(kind, _)| *kind == values.kind).map(|(_, name)| name);
    Ok(json!({ "value": values.iter().next(), "kind": kind }))
}
