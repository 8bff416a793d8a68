//! Choosing moves against a clock.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::game::Position;
use crate::solve::Solver;
use crate::strategy::{Choice, choice};

/// The solver works on a thread of its own, so that a move goes out on time even if it overruns its deadline.
pub(crate) struct Thinker {
    questions: Sender<(Position, Instant)>,
    answers: Receiver<(Position, Choice)>,
    is_winning: bool,
    most_a_move: Duration,
}

impl Thinker {
    pub(crate) fn new(mut solver: Solver, most_a_move: Option<Duration>) -> Self {
        let (questions, asked) = mpsc::channel::<(Position, Instant)>();
        let (answered, answers) = mpsc::channel();
        thread::spawn(move || {
            asked.iter().try_for_each(|(position, deadline)| {
                let time = deadline.saturating_duration_since(Instant::now());
                let choice =
                    choice::choose(&position, position.mover().into_iter().collect(), &mut solver, time);
                answered.send((position, choice)).ok()
            })
        });
        Self { questions, answers, is_winning: false, most_a_move: most_a_move.unwrap_or(Duration::MAX) }
    }

    /// A move for a player with `clock` left for the rest of the game.
    pub(crate) fn choose(&mut self, position: &Position, clock: Duration) -> Choice {
        let started = Instant::now();
        let time = allowance(position, clock, self.is_winning).min(self.most_a_move);
        // Should the solver's thread have died, the glance below still plays.
        let _ = self.questions.send((position.clone(), started + time.mul_f64(0.9)));
        let mut answers =
            std::iter::from_fn(|| self.answers.recv_timeout(time.saturating_sub(started.elapsed())).ok());
        let answer = answers.find(|(asked, _)| asked == position).map(|(_, choice)| choice);
        let choice = answer.unwrap_or_else(|| Choice { card: choice::at_a_glance(position), wins: None });
        self.is_winning = choice.wins == Some(true);
        choice
    }
}

/// Games shrink fast, so early moves deserve the most. A win in hand is worth more still.
fn allowance(position: &Position, clock: Duration, is_winning: bool) -> Duration {
    share_of_clock(position, clock, if is_winning { 2 } else { 4 })
}

/// One of so many `parts` of the clock, after setting aside enough to send every move that may still come.
pub(crate) fn share_of_clock(position: &Position, clock: Duration, parts: u32) -> Duration {
    const TO_SEND_A_MOVE: Duration = Duration::from_millis(100);
    const LEAST: Duration = Duration::from_millis(5);
    const MOST: Duration = Duration::from_secs(3600);
    let cards = position.mover().map_or(&[][..], |mover| position.hand(mover).cards());
    let left = cards.iter().scan(position.pile().get(), |pile, card| {
        *pile = pile.checked_sub(card.get())?;
        Some(())
    });
    let moves = left.count().max(1) as u32;
    let spare = clock.saturating_sub(TO_SEND_A_MOVE * moves + Duration::from_secs(1));
    // A clock that is shorter than the reserve still allows some thought.
    (spare / parts).max(clock / (10 * moves)).clamp(LEAST, MOST)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::allowance;
    use crate::game::Position;

    #[test]
    fn the_longest_game_leaves_time_to_send_every_move() {
        for is_winning in [false, true] {
            let mut position: Position = "500 1..200 1..200".parse().unwrap();
            let mut clock = Duration::from_secs(120);
            while !position.is_over() {
                let spent = allowance(&position, clock, is_winning) + Duration::from_millis(100);
                clock = clock.checked_sub(spent).expect("the clock ran out");
                for _ in 0..2 {
                    let smallest = position.moves().next();
                    position = smallest.map_or(position.clone(), |card| position.play(card).unwrap());
                }
            }
        }
    }
}
