//! Trains the network on games against itself, by temporal differences. The games are seeded, so a question gets the
//! same network every time.

use fastrand::Rng;

use super::narrow::Narrow;
use super::network::{View, as_chance};
use super::proof::{Proof, or_else};
use crate::solve::search::tuning::{
    SELF_PLAY_CLOSE, SELF_PLAY_DECAY, SELF_PLAY_DOUBT, SELF_PLAY_EXPLORATION, SELF_PLAY_MORE_SPENT,
    SELF_PLAY_NOISE, SELF_PLAY_RATE, SELF_PLAY_VARIETY,
};
use crate::solve::search::worker::Stop;

/// A position of a game, with the network's chances that its mover wins.
struct Ply {
    duel: Narrow,
    view: View,
    by_best: f32,
    by_played: f32,
    /// Whether the mover kept the card, so that the game's end says nothing about this position.
    is_kept: bool,
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn train(
    proof: &mut Proof<'_, '_>,
    start: &Narrow,
    plies: u64,
    rng: &mut Rng,
) -> Result<(), Stop> {
    let (mut played, mut game) = (0, Vec::new());
    while played < plies {
        let rate = SELF_PLAY_RATE * (1.05 - played as f32 / plies as f32);
        let end = proof.play_out(opening(start, rng), &mut game, rng)?;
        played += game.len() as u64 + 1;
        let is_lost = !or_else(true, proof.endgames.is_won(&end, proof.worker))?;
        proof.learn_from(&mut game, &end, is_lost, rate);
    }
    Ok(())
}

/// Mostly within a card of `start`, with either player to move. Now and then a hand lacks a few more cards.
fn opening(start: &Narrow, rng: &mut Rng) -> Narrow {
    let lower =
        if rng.f32() < SELF_PLAY_VARIETY { start.pile } else { start.pile.min(start.round() / 2 + 1) };
    let mut duel = Narrow { pile: start.pile - rng.u32(..lower), ..*start };
    duel = if rng.bool() { duel.passed() } else { duel };
    for _ in 0..if rng.f32() < SELF_PLAY_VARIETY { rng.u32(..SELF_PLAY_MORE_SPENT) } else { 0 } {
        let card = rng.u32(duel.mine.top() / 4..=duel.mine.top());
        duel.mine = if duel.mine.cards().has(card) { duel.mine.without(card) } else { duel.mine };
    }
    if rng.bool() { duel.passed() } else { duel }
}

impl Proof<'_, '_> {
    /// Plays down to an endgame. In half of the games one player keeps some of the cards that they play, as a loser
    /// who is given cards back does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn play_out(&mut self, mut duel: Narrow, game: &mut Vec<Ply>, rng: &mut Rng) -> Result<Narrow, Stop> {
        let (keeper, keeping) = (rng.bool(), if rng.bool() { rng.f32() } else { 0.0 });
        while duel.pile > self.self_play_end() && !duel.mine.cards().is_empty() {
            self.worker.spend(3 * u64::from(duel.mine.cards().len()))?;
            let (view, is_exploring) = (self.network.view(&duel), rng.f32() < SELF_PLAY_EXPLORATION);
            let (mut best, mut chosen) = (f32::MIN, (f32::MIN, 0, 0.0));
            for card in duel.mine.cards().descending() {
                let odds = self.network.odds_near(&view, &duel.after(card));
                let [sure, noise] = SELF_PLAY_NOISE;
                let appeal = noise * rng.f32() + if is_exploring { 0.0 } else { odds.clamp(-sure, sure) };
                (best, chosen) =
                    (best.max(odds), if appeal > chosen.0 { (appeal, card, odds) } else { chosen });
            }
            let (_, card, odds) = chosen;
            let is_kept = duel.is_second == keeper && card > duel.round() / 8 && rng.f32() < keeping;
            game.push(Ply { duel, view, by_best: as_chance(best), by_played: as_chance(odds), is_kept });
            let next = duel.after(card);
            duel = if is_kept { Narrow { theirs: duel.mine, ..next } } else { next };
        }
        Ok(duel)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn learn_from(&mut self, game: &mut Vec<Ply>, end: &Narrow, is_lost: bool, rate: f32) {
        let mut loss = f32::from(u8::from(is_lost));
        self.network.learn(&self.network.view(end), end, loss, rate);
        while let Some(Ply { duel, view, by_best, by_played, is_kept }) = game.pop() {
            let by_result = by_played + if is_kept { 0.0 } else { SELF_PLAY_DECAY * (loss - by_played) };
            let regret = by_best - by_played;
            let win = if regret < SELF_PLAY_CLOSE { by_result + regret } else { by_result.max(by_best) };
            loss = (1.0 - win).clamp(SELF_PLAY_DOUBT, 1.0 - SELF_PLAY_DOUBT);
            self.network.learn(&view, &duel, loss, rate);
        }
    }
}
