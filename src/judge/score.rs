//! A score from 0 to 1 that guessing does not raise. `docs/teaching.md` defines it.
//!
//! Most positions can be answered at a glance, so the share that a program passes says little. It is multiplied
//! by the program's edge on [contrasts](Contrast), where a guess gains as much on one side as it loses on the other.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Report;
use super::cases::Batch;
use super::tally::Mark;
use crate::game::{Card, Hand, Position, Seat};
use crate::solve::Solver;
use crate::strategy::choice::plausible;

/// A position or a game: the index of its suite, and its index there.
pub(crate) type Item = (usize, usize);

/// Two sets of items, such that no guess is right on both.
type Contrast = [Vec<Item>; 2];

#[derive(Default)]
pub(crate) struct Rubric {
    /// Lost and won positions that look alike.
    outcomes: Vec<Contrast>,
    /// Positions with one winning card, which is not the smallest plausible one, or not the largest.
    choices: Contrast,
}

impl Rubric {
    /// The rubric of `batches`, with `time` to solve each request.
    pub(crate) fn of_positions(batches: &[Batch], solver: &mut Solver, time: Duration) -> Self {
        let (mut choices, mut groups) = (Contrast::default(), BTreeMap::<_, Contrast>::new());
        for (suite, batch) in batches.iter().enumerate() {
            for (index, request) in batch.requests.iter().enumerate() {
                solver.within(time, |solver| {
                    let Ok(card) = solver.winning_move(request, Seat::FIRST) else { return };
                    groups.entry((suite, looks(request))).or_default()[usize::from(card.is_some())]
                        .push((suite, index));
                    if let Some(card) =
                        card.filter(|&card| !ends_at_once(request) && is_the_only_win(card, request, solver))
                    {
                        let cards = plausible(request);
                        for (side, guess) in choices.iter_mut().zip([cards.first(), cards.last()]) {
                            side.extend((guess != Some(&card)).then_some((suite, index)));
                        }
                    }
                });
            }
        }
        Self { outcomes: groups.into_values().collect(), choices }
    }

    /// The rubric of games, from the reports of players who only guess. What counts is the games that they all lose.
    pub(crate) fn of_games(guessers: &[Report]) -> Self {
        let suites = guessers.iter().take(1).flat_map(|report| report.tallies.iter().enumerate());
        let games = suites.flat_map(|(suite, tally)| (0..tally.total).map(move |index| (suite, index)));
        let hard =
            Vec::from_iter(games.filter(|&game| guessers.iter().all(|one| mark(one, game) == Mark::Missed)));
        Self { outcomes: vec![[hard.clone(), hard]], ..Self::default() }
    }

    /// Rounded down to four places, so that only a clean pass is 1.
    pub(crate) fn score(&self, report: &Report) -> f64 {
        let (passed, total) =
            report.tallies.iter().fold((0, 0), |sums, tally| (sums.0 + tally.passed(), sums.1 + tally.total));
        // `move` is never wrong in a lost position, so a program that uses it must show that it finds the card.
        let has_only_chosen = report.tallies.iter().any(|tally| tally.has_only_chosen);
        let on_choices = edge(std::slice::from_ref(&self.choices), report).filter(|_| has_only_chosen);
        let least = edge(&self.outcomes, report).into_iter().chain(on_choices).fold(1.0, f64::min);
        if least <= 0.0 { 0.0 } else { (least * (1e4 * passed as f64 / total.max(1) as f64)).floor() / 1e4 }
    }
}

fn mark(report: &Report, (suite, index): Item) -> Mark {
    report.tallies.get(suite).and_then(|tally| tally.marks.get(index)).copied().unwrap_or(Mark::Missed)
}

/// The mean mark, from -1 to 1, with both sides of a contrast counting alike, and each contrast as much as its
/// smaller side is large. `None` if none has two sides.
fn edge(contrasts: &[Contrast], report: &Report) -> Option<f64> {
    let points = |&item: &Item| match mark(report, item) {
        Mark::Right => 1.0,
        Mark::Wrong => -1.0,
        Mark::Missed | Mark::Unknown => 0.0,
    };
    let mean = |side: &[Item]| side.iter().map(points).sum::<f64>() / side.len() as f64;
    let (mut sum, mut weights) = (0.0, 0.0);
    for [one, other] in contrasts.iter().filter(|sides| sides.iter().all(|side| !side.is_empty())) {
        let weight = one.len().min(other.len()) as f64;
        (sum, weights) = (sum + weight * (mean(one) + mean(other)) / 2.0, weights + weight);
    }
    (weights > 0.0).then(|| sum / weights)
}

/// All that the rubric takes to be seen without a search.
fn looks(request: &Position) -> impl Ord + use<> {
    let (pile, hands) = (request.pile(), request.hands());
    let gives_last_stone =
        |card: &Card| Card::new(pile.get() - card.get()).is_ok_and(|last| hands[1].contains(last));
    let most_that_fit = hands[1..].iter().map(|hand| hand.fitting(pile).len()).max();
    (
        ends_at_once(request),
        hands[0].fitting(pile).iter().all(gives_last_stone),
        Some(hands[0].fitting(pile).len()).cmp(&most_that_fit),
        u64::from(pile.get()) > hands.iter().map(Hand::sum).sum(),
    )
}

fn ends_at_once(request: &Position) -> bool {
    request.successors().any(|(_, next)| next.winner() == Some(Seat::FIRST))
}

/// False too if that cannot be settled.
fn is_the_only_win(card: Card, request: &Position, solver: &mut Solver) -> bool {
    let mut others = request.successors().rev().filter(|(other, _)| *other != card);
    others.all(|(_, next)| solver.can_force_win(&next, Seat::FIRST) == Ok(false))
}
