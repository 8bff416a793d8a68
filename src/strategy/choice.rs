//! Choosing a card when one must be played, whether or not the position is won or can be solved in time.

use std::time::Duration;

use crate::budget::Stopwatch;
use crate::game::{Card, Position, Team};
use crate::solve::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Choice {
    pub(crate) card: Card,
    /// Whether the mover's side can force a win, if that is known. If it can, `card` does.
    pub(crate) wins: Option<bool>,
}

/// The best card that `time` allows when `team` plays the rest, in a game that is not over.
pub(crate) fn choose(position: &Position, team: Team, solver: &mut Solver, time: Duration) -> Choice {
    const LONGEST_DEFENCE: Duration = Duration::from_secs(1);
    let stopwatch = Stopwatch::start();
    match solver.within(time / 4 * 3, |solver| solver.winning_move(position, team)) {
        Ok(Some(card)) => Choice { card, wins: Some(true) },
        Ok(None) => {
            let card =
                solver.within(LONGEST_DEFENCE.min(time / 4), |solver| stubborn(position, team, solver));
            Choice { card, wins: Some(false) }
        }
        Err(_) => best_guess(position, team, solver, || time.saturating_sub(stopwatch.elapsed())),
    }
}

/// A card without any search. The largest is most often right, and soonest makes the game small enough to solve.
pub(crate) fn at_a_glance(position: &Position) -> Card {
    *plausible(position).last().expect("the mover has a card that fits")
}

/// The cards that survive a glance, ascending: one that takes the last stone, or else those that do not
/// let the next player take it, or else all that fit. Under `misere` that is the last stone but one.
pub(crate) fn plausible(position: &Position) -> Vec<Card> {
    let simplified = position.simplified();
    if simplified.is_over() {
        return position.moves().filter(|card| card.fits(position.pile())).collect();
    }
    let position = &*simplified;
    let last_stone = |position: &Position| {
        let card = Card::new(position.pile().get()).ok()?;
        position.hand(position.mover()?).contains(card).then_some(card)
    };
    if let Some(card) = last_stone(position) {
        return vec![card];
    }
    let fitting = position.successors().filter(|(card, _)| card.fits(position.pile()));
    let (safe, fatal): (Vec<_>, Vec<_>) = fitting.partition(|(_, next)| last_stone(next).is_none());
    if safe.is_empty() { fatal } else { safe }.into_iter().map(|(card, _)| card).collect()
}

/// In a lost position, the card after which the least share of the plausible replies win. It looks at as many
/// cards as the solver's deadline allows.
pub(crate) fn stubborn(position: &Position, team: Team, solver: &mut Solver) -> Card {
    let cards = plausible(position);
    let mut share_that_wins = |card: Card| {
        let next = position.play(card).ok()?;
        let winning = solver.winning_moves(&next, team).ok()?.len();
        Some(if next.is_over() { f64::INFINITY } else { winning as f64 / plausible(&next).len() as f64 })
    };
    // Large cards first, since they leave the least to solve. Of equals the smallest keeps the game longest.
    let shares = cards.iter().rev().map_while(|&card| Some((share_that_wins(card)?, card)));
    shares.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map_or(cards[0], |(_, card)| card)
}

/// Gives each card a slice of the time that is left: one that is shown to win, or else the largest that is
/// not shown to lose.
fn best_guess(
    position: &Position,
    team: Team,
    solver: &mut Solver,
    time_left: impl Fn() -> Duration,
) -> Choice {
    let side = position.movers_side(team);
    let cards = plausible(position);
    let mut unrefuted = None;
    for (others_left, &card) in cards.iter().enumerate().rev() {
        let slice = time_left() / (others_left as u32 + 1);
        if slice.is_zero() {
            unrefuted = unrefuted.or(Some(card));
            break;
        }
        match position.play(card).map(|next| solver.within(slice, |solver| solver.can_force_win(&next, side)))
        {
            Ok(Ok(true)) => return Choice { card, wins: Some(true) },
            Ok(Ok(false)) => {}
            _ => unrefuted = unrefuted.or(Some(card)),
        }
    }
    Choice { card: unrefuted.unwrap_or(cards[0]), wins: None }
}
