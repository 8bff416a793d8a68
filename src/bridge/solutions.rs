//! Who wins a game, and how.

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Reply, cards, puzzle, read, seats};
use crate::game::Seat;
use crate::solve::Solver;
use crate::strategy::explanation::{Explanation, MOST_DEFENCES, READABLE};
use crate::strategy::prose;
use crate::strategy::solution::Solution;
use crate::strategy::tree::{Branch, Extent};

pub fn solve(request: &str, solver: &mut Solver) -> Reply {
    let puzzle = puzzle(request)?;
    let solution = Solution::find(&puzzle, false, solver)?;
    Ok(json!({
        "winner": solution.winner.map(Seat::index),
        "move": solution.winning_moves.last().map(|card| card.get()),
        "mover": puzzle.position.mover().map(Seat::index),
        "team_wins": solution.team_wins,
        "engine": solution.engine.name(),
        "text": solution.prose(&puzzle),
    }))
}

pub fn winning_moves(request: &str, solver: &mut Solver) -> Reply {
    let puzzle = puzzle(request)?;
    Ok(cards(&solver.winning_moves(&puzzle.position, puzzle.team_or_mover())?))
}

/// The worked solution in prose, to a `depth` or as deep as stays readable.
pub fn explain(request: &str, solver: &mut Solver) -> Reply {
    #[derive(Deserialize)]
    struct Own {
        depth: Option<usize>,
    }
    let (puzzle, Own { depth }) = (puzzle(request)?, read(request)?);
    let extent = depth.map_or(READABLE, |depth| Extent { depth, defences: MOST_DEFENCES });
    let explanation = Explanation::new(&puzzle.position, puzzle.team, &puzzle.names, extent, solver)?;
    Ok(explanation.prose(&puzzle.restated(), " Follow a line with after=.")?.into())
}

/// One turn of the worked solution. For the next, ask again after the `moves` of a defence, with its `winners` as
/// the team.
pub fn step(request: &str, solver: &mut Solver) -> Reply {
    let (puzzle, extent) = (puzzle(request)?, Extent { depth: 1, defences: usize::MAX });
    let Explanation { names, result, strategies, .. } =
        Explanation::new(&puzzle.position, puzzle.team, &puzzle.names, extent, solver)?;
    let strategies = strategies.iter().map(|(title, tree)| {
        let root = &tree.branches[0];
        let moves = |branch: &Branch| {
            Value::from_iter(root.plays.iter().chain(&branch.plays).map(|play| play.card.to_string()))
        };
        let defences = prose::first_defences(tree, names).into_iter();
        let defences = defences.map(|(text, open)| json!({ "text": text, "moves": open.map(moves) }));
        json!({
            "title": title,
            "winners": seats(tree.winners),
            "opening": prose::opening(root, names),
            "defences": Value::from_iter(defences),
        })
    });
    Ok(json!({ "setting": puzzle.restated(), "result": result, "strategies": Value::from_iter(strategies) }))
}
