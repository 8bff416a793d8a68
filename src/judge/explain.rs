//! Why a response is wrong, with the play that refutes it.

use std::time::Duration;

use super::verdict::{Fault, Response, Verdict};
use crate::budget::SolveError;
use crate::game::{Card, IllegalMove, Names, Position, Seat};
use crate::solve::Solver;
use crate::strategy::{Refutation, narration};
use crate::text::{counted, list};

const MOST_TIME: Duration = Duration::from_secs(10);

pub(crate) fn fault(Fault { position, response, verdict }: &Fault, solver: &mut Solver) -> String {
    let names = Names::standard(position.players());
    let mover = position.mover().expect("no request is about a finished game");
    let (name, hand) = (names.of(mover), position.hand(mover));
    let hands = narration::holdings(Seat::all(position.players()).zip(position.hands()), &names);
    let why = match response {
        _ if *verdict == Verdict::IllegalMove => match response.card().map(|card| position.play(card)) {
            Some(Err(illegal @ IllegalMove::Overdraw(_))) => format!("{illegal}."),
            _ => format!("That card is not in {name}'s hand, {hand}."),
        },
        Response::Broken { why, .. } => return why.clone(),
        Response::Reply(reply) => solver.within(MOST_TIME, |solver| {
            let argue =
                |refutation: &mut Refutation| refute(refutation, position, mover, *verdict, reply.card());
            Refutation::write(&names, solver, argue).join("\n")
        }),
    };
    let setting = format!("{}. {hands} The solver plays {name}.", counted(position.pile(), "stone"));
    [vec![setting], position.rules().sentences(), vec![why]].concat().join("\n")
}

fn refute(
    refutation: &mut Refutation<'_>,
    position: &Position,
    mover: Seat,
    verdict: Verdict,
    chosen: Option<Card>,
) -> Result<(), SolveError> {
    // A large hand gets only one winning move, since each of the others may be costly to settle.
    const SMALL_HAND: usize = 12;
    let cards = match position.hand(mover).len() {
        ..=SMALL_HAND => refutation.solver.winning_moves(position, mover)?,
        _ => refutation.solver.winning_move(position, mover)?.into_iter().collect(),
    };
    let (name, right) = (refutation.names.of(mover), list(&cards, "or"));
    let truth = match chosen {
        _ if cards.is_empty() => format!("The reply is a win, but {name} has no winning move: "),
        Some(card) if verdict == Verdict::WinThrownAway => {
            format!("{name} can force a win with {right}, but {card} throws it away. After {card}, ")
        }
        _ => format!("The reply is a loss, but {right} wins: "),
    };
    refutation.play_out(&truth, position, chosen, mover.into())
}
