//! A score from 0 to 1 that guessing does not raise. `docs/competitions.md` defines it.
//!
//! Most positions can be answered at a glance, so the share that a program passes says little. It is multiplied
//! by the program's edge over guessing.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::game::{Card, Hand, Position, Seat};
use crate::judge::{Batch, Mark, Report};
use crate::solve::Solver;
use crate::strategy::choice::plausible;

/// A position or a game: the index of its suite, and its index there.
pub(crate) type Item = (usize, usize);

/// Two sets of items, such that a guess loses as much on one as it gains on the other.
type Contrast = [Vec<Item>; 2];

#[derive(Default)]
pub(crate) struct Rubric {
    /// Lost and won positions that look alike.
    outcomes: Vec<Contrast>,
    /// The won positions in which the best habit picks a losing card, and those in which it picks a winning one.
    choices: [Vec<Item>; 2],
}

impl Rubric {
    /// The rubric of `batches`, with `time` to solve each request.
    pub(crate) fn of_positions(batches: &[Batch], solver: &mut Solver, time: Duration) -> Self {
        let (mut alike, mut by_count) = (BTreeMap::<_, Contrast>::new(), BTreeMap::<_, Vec<_>>::new());
        for (suite, batch) in batches.iter().enumerate() {
            for (index, request) in batch.questions.iter().enumerate() {
                solver.within(time, |solver| {
                    let Ok(is_won) = solver.can_force_win(request, Seat::FIRST) else { return };
                    alike.entry((suite, looks(request))).or_default()[usize::from(is_won)]
                        .push((suite, index));
                    if is_won
                        && !ends_at_once(request)
                        && let Ok(winning) = solver.winning_moves(request, Seat::FIRST)
                    {
                        let wins =
                            Vec::from_iter(plausible(request).iter().map(|card| winning.contains(card)));
                        by_count.entry((suite, wins.len())).or_default().push(((suite, index), wins));
                    }
                });
            }
        }
        // A habit is to play, say, the second smallest of five plausible cards.
        let mut choices = <[Vec<Item>; 2]>::default();
        for ((_, count), won) in by_count {
            let habit = (0..count).max_by_key(|&rank| won.iter().filter(|(_, wins)| wins[rank]).count());
            for (item, wins) in won {
                choices[usize::from(habit.is_some_and(|rank| wins[rank]))].push(item);
            }
        }
        Self { outcomes: alike.into_values().collect(), choices }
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
        let on_choices = self.edge_on_choices(report).filter(|_| has_only_chosen);
        let least = edge(&self.outcomes, report).into_iter().chain(on_choices).fold(1.0, f64::min);
        if least <= 0.0 { 0.0 } else { (least * (1e4 * passed as f64 / total.max(1) as f64)).floor() / 1e4 }
    }

    /// How much of the way from the best habit to perfect play it goes. That is squared, since a habit misses so
    /// seldom that luck goes some of the way. `None` if the habit is perfect.
    fn edge_on_choices(&self, report: &Report) -> Option<f64> {
        let [misses, hits] = &self.choices;
        let count =
            |items: &[Item], wanted| items.iter().filter(|&&item| mark(report, item) == wanted).count();
        let gain = count(misses, Mark::Right).saturating_sub(count(hits, Mark::Wrong));
        (!misses.is_empty()).then(|| (gain as f64 / misses.len() as f64).powi(2))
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
