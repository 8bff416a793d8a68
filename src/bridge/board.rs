//! A game in play, and one turn of its worked solution, as the page shows them.

use serde::Serialize;

use super::game::Game;
use crate::game::{Card, HouseRules, Pile, Seat, replay};
use crate::job::Refusal;
use crate::solve::Solver;
use crate::strategy::{Branch, Explanation, Extent, Puzzle, narration, prose};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Board {
    game: Game,
    /// Each house rule in words.
    rules: Vec<String>,
    stones: Pile,
    left: Pile,
    players: Vec<Player>,
    out: Vec<Seat>,
    mover: Option<Seat>,
    winner: Option<Seat>,
    /// Who is out before any move.
    outset: Option<String>,
    /// Who made each move, and how it reads.
    plays: Vec<(Seat, String)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Player {
    name: String,
    /// Ascending, so the first `fitting` of them are not overdraws.
    cards: Vec<Card>,
    fitting: usize,
    /// The first so many of them may be played.
    legal: usize,
}

pub(super) fn board(game: Game, _: &mut Solver) -> Result<Board, Refusal> {
    let puzzle = game.puzzle()?;
    let Puzzle { start, played, position, names, .. } = &puzzle;
    let plays = replay::plays(start, played).into_iter();
    let plays = plays
        .filter_map(|(from, card, to)| Some((from.mover()?, narration::play(&from, card, &to, names))))
        .collect();
    let players = Seat::all(start.players()).zip(position.hands()).map(|(seat, hand)| Player {
        name: names.of(seat),
        cards: hand.cards().to_vec(),
        fitting: hand.fitting(position.pile()).len(),
        legal: if start.rules().has(HouseRules::NO_OVERDRAW) {
            hand.fitting(position.pile()).len()
        } else {
            hand.len()
        },
    });
    let (game, players, out) = (Game::of(&puzzle), players.collect(), position.out().seats().collect());
    let (mover, winner, outset) =
        (position.mover(), position.winner(), narration::put_out(start.out(), names));
    Ok(Board {
        game,
        rules: start.rules().sentences(),
        stones: start.pile(),
        left: position.pile(),
        players,
        out,
        mover,
        winner,
        outset,
        plays,
    })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Step {
    setting: String,
    result: Option<String>,
    strategies: Vec<Strategy>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Strategy {
    title: String,
    winners: Vec<Seat>,
    opening: Vec<String>,
    /// Each in words, with the moves that lead to it unless the game is then over.
    defences: Vec<(String, Option<Vec<Card>>)>,
}

/// For the next turn, ask again after the moves of a defence, with its `winners` as the team.
pub(super) fn step(game: Game, solver: &mut Solver) -> Result<Step, Refusal> {
    let (puzzle, extent) = (game.puzzle()?, Extent { depth: 1, defences: usize::MAX });
    let Explanation { names, result, strategies, .. } =
        Explanation::new(&puzzle.position, puzzle.team, &puzzle.names, extent, solver)?;
    let strategies = strategies.into_iter().map(|(title, tree)| {
        let root = &tree.branches[0];
        let moves = |branch: &Branch| root.plays.iter().chain(&branch.plays).map(|play| play.card).collect();
        let defences =
            prose::first_defences(&tree, names).into_iter().map(|(text, open)| (text, open.map(moves)));
        let (winners, opening) = (tree.winners.seats().collect(), prose::opening(root, names));
        Strategy { title, winners, opening, defences: defences.collect() }
    });
    Ok(Step { setting: puzzle.restated(), result, strategies: strategies.collect() })
}
