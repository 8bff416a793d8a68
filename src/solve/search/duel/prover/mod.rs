//! The one-sided prover, for midgames in which both players have spent a low card.
//!
//! There the winner must steer and keep their large cards, so the line fails and a plain proof is vast. The prover
//! guesses the winner, and tries to show just that, with [`lemmas`] that each settle many positions. If it fails it
//! concludes nothing, and starts again with wider limits and a new guess.

mod give_back;
mod lemmas;
mod narrow;
mod network;
mod proof;
mod ranking;
mod replies;
mod self_play;
#[cfg(test)]
mod tests;

use fastrand::Rng;
pub(crate) use lemmas::Lemmas;
pub(super) use narrow::Narrow;
use network::Network;
use proof::Proof;
use ranking::{Habits, Reuse};

use super::endgame::Endgames;
use super::local_cache::LocalCache;
use super::search::Attempt;
use crate::solve::search::tuning::{
    PROVER_DOUBT, PROVER_MEMORY, SELF_PLAY_AGAIN, SELF_PLAY_PLIES, Technique,
};
use crate::solve::search::worker::{Found, Stop, Worker};

pub(super) struct Prover<'l, 'a> {
    start: Narrow,
    lemmas: &'l mut Lemmas,
    endgames: Endgames<'a>,
    network: Network,
    rng: Rng,
    failures: LocalCache,
    /// Who is being shown to win: 0 for the mover, or 1. There is none at first, and after a failure.
    winner: Option<usize>,
    /// These two are by winner.
    habits: [Habits; 2],
    restarts: [u32; 2],
}

impl<'l, 'a> Prover<'l, 'a> {
    /// It is `None` unless the position suits the prover, and the memory allows.
    pub(super) fn new(start: &Narrow, lemmas: &'l mut Lemmas, worker: &mut Worker<'a>) -> Option<Self> {
        let fits =
            worker.meter.budget.check_memory(Network::bytes_for(start.pile) as f64 / PROVER_MEMORY).is_ok();
        (fits && worker.counters.tries(Technique::Prover)).then(|| {
            let mut rng = Rng::with_seed(0);
            Self {
                start: *start,
                lemmas,
                endgames: Endgames::new(worker.counters.fresh()),
                network: Network::new(start, &mut rng),
                rng,
                failures: LocalCache::default(),
                winner: None,
                habits: Default::default(),
                restarts: [0; 2],
            }
        })
    }

    /// Goes on for about `allowance` steps. It stops as unsuited once its lemmas have filled their memory.
    pub(super) fn resume(&mut self, allowance: u64, worker: &mut Worker<'a>) -> Result<Attempt, Stop> {
        let last_step = worker.meter.steps.saturating_add(allowance);
        while worker.meter.steps <= last_step {
            let winner = self.guess_winner(worker)?;
            match self.show_win(winner, last_step, worker) {
                Err(Stop::Allowance) => break,
                Ok(Attempt::Open) => {
                    self.restarts[winner] += 1;
                    (self.winner, self.failures) = (None, LocalCache::default());
                }
                decided => {
                    worker.counters.paid(Technique::Prover, decided.is_ok());
                    let is_trained = worker.counters.is_on(Technique::SelfPlay);
                    worker
                        .counters
                        .paid(Technique::SelfPlay, is_trained && decided.is_ok() && self.restarts == [0; 2]);
                    return decided;
                }
            }
        }
        Ok(Attempt::Open)
    }

    fn guess_winner(&mut self, worker: &mut Worker<'a>) -> Result<usize, Stop> {
        if let Some(winner) = self.winner {
            return Ok(winner);
        }
        let (start, [first, second]) = (self.start, self.restarts);
        let is_due =
            first + second == 0 || (first + second >= SELF_PLAY_AGAIN && (first + second).is_power_of_two());
        if is_due && worker.counters.tries(Technique::SelfPlay) {
            let mut rng = self.rng.fork();
            let plies = SELF_PLAY_PLIES * u64::from(((first + second) / SELF_PLAY_AGAIN).max(1));
            self_play::train(&mut self.proof(0, u64::MAX, worker), &start, plies, &mut rng)?;
        }
        let view = self.network.view(&start);
        let moves =
            start.mine.cards().ascending().map(|card| self.network.odds_near(&view, &start.after(card)));
        let odds = moves.fold(f32::MIN, f32::max) + PROVER_DOUBT * (second as f32 - first as f32);
        Ok(*self.winner.insert(usize::from(odds < 0.0)))
    }

    fn show_win(&mut self, winner: usize, last_step: u64, worker: &mut Worker<'a>) -> Result<Attempt, Stop> {
        let start = self.start;
        let mut proof = self.proof(winner, last_step, worker);
        let found: Found = match winner {
            0 => proof.winning_reply(&start, &proof.network.view(&start), &mut Reuse::default()),
            _ => return Ok(if proof.is_lost(&start)? { Attempt::Decided(None) } else { Attempt::Open }),
        };
        Ok(found?.map_or(Attempt::Open, |card| Attempt::Decided(Some(card))))
    }

    fn proof<'p>(&'p mut self, winner: usize, last_step: u64, worker: &'p mut Worker<'a>) -> Proof<'p, 'a> {
        Proof {
            worker,
            endgames: &mut self.endgames,
            network: &mut self.network,
            lemmas: self.lemmas,
            habits: &mut self.habits[winner],
            failures: &mut self.failures,
            top: self.start.mine.top().max(self.start.theirs.top()),
            restarts: self.restarts[winner],
            last_step,
        }
    }
}
