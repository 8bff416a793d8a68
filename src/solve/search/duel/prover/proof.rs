//! One attempt to show that a player loses. Each of their moves needs an answer, but the winner's replies may be
//! pruned at will, since a failure concludes nothing.

use super::lemmas::Lemmas;
use super::narrow::{Cards, Narrow};
use super::network::{Network, View};
use super::ranking::{Habits, Ranked, Reuse};
use crate::budget::deeper;
use crate::solve::search::bits::Bits;
use crate::solve::search::duel::endgame::Endgames;
use crate::solve::search::duel::local_cache::LocalCache;
use crate::solve::search::tuning::{
    ONLINE_RATE, PROVER_ENDGAME_PERCENT, PROVER_LARGE_FIRST, PROVER_MEMORY, PROVER_STEPS_A_POSITION,
    SELF_PLAY_ENDGAME_PERCENT, Technique,
};
use crate::solve::search::worker::{Stop, Worker};

pub(super) struct Proof<'p, 'a> {
    pub(super) worker: &'p mut Worker<'a>,
    pub(super) endgames: &'p mut Endgames<'a>,
    pub(super) network: &'p mut Network,
    pub(super) lemmas: &'p mut Lemmas,
    pub(super) habits: &'p mut Habits,
    /// By the pile and the winner's hand, a hand of the loser's against which no proof was found.
    pub(super) failures: &'p mut LocalCache,
    /// The largest card dealt.
    pub(super) top: u32,
    /// Each earlier failure for this winner lets more replies be tried.
    pub(super) restarts: u32,
    pub(super) last_step: u64,
}

impl Proof<'_, '_> {
    /// The largest pile that is left to the search of endgames.
    #[inline(always)]
    pub(super) fn endgame_top(&self) -> u32 {
        self.top + self.top * PROVER_ENDGAME_PERCENT / 100
    }

    pub(super) fn self_play_end(&self) -> u32 {
        self.top + self.top * SELF_PLAY_ENDGAME_PERCENT / 100
    }

    /// Whether the mover is shown to lose. The pile must be above every card.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_lost(&mut self, duel: &Narrow) -> Result<bool, Stop> {
        debug_assert!(duel.pile > self.top);
        if self.lemmas.is_lost(duel) {
            return Ok(true);
        }
        if self.has_failed(duel) {
            return Ok(false);
        }
        let view = self.network.view(duel);
        if let Some((stronger, view)) =
            self.give_back(duel, &view).filter(|(stronger, _)| !self.has_failed(stronger))
        {
            let is_lost = deeper(|| answer_all(self, &stronger, &view))?;
            if self.worker.counters.paid(Technique::GivingBack, is_lost) {
                return Ok(true);
            }
        }
        deeper(|| answer_all(self, duel, &view))
    }

    /// The steps for a position whose mover is to be shown lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn answer_all(&mut self, duel: &Narrow, view: &View) -> Result<bool, Stop> {
        self.check_limits()?;
        let (moves, mut reuse) = self.unanswered_by_lemmas(duel)?;
        let is_lost = self.answer_each(duel, view, moves, &mut reuse)?;
        self.record(duel, view, is_lost);
        Ok(is_lost)
    }

    fn check_limits(&mut self) -> Result<(), Stop> {
        self.worker.spend(PROVER_STEPS_A_POSITION)?;
        match self.worker.meter.budget.check_memory(self.lemmas.bytes() as f64 / PROVER_MEMORY) {
            Err(_) => Err(Stop::Unsuited),
            Ok(()) if self.worker.meter.steps > self.last_step => Err(Stop::Allowance),
            Ok(()) => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unanswered_by_lemmas(&mut self, duel: &Narrow) -> Result<(Cards, Reuse), Stop> {
        let (mut moves, mut reuse) = (duel.mine.cards(), Reuse::default());
        for reply in duel.theirs.cards().ascending() {
            if moves.is_empty() || duel.pile <= self.endgame_top() + moves.lowest() + reply {
                break;
            }
            let (answered, lemmas) = self.lemmas.answered_by(duel, reply);
            self.worker.spend(1 + lemmas as u64 / 32)?;
            (moves, reuse.lemmas[reply as usize]) = (moves & !answered, lemmas as f32);
        }
        Ok((moves, reuse))
    }

    /// The most dangerous move goes first, so that a failure comes soon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn answer_each(
        &mut self,
        duel: &Narrow,
        view: &View,
        moves: Cards,
        reuse: &mut Reuse,
    ) -> Result<bool, Stop> {
        self.weigh_breadth(duel, view, moves, reuse)?;
        let by_danger = Ranked::by(
            moves,
            #[inline(always)]
            |card| self.network.odds_near(view, &duel.after(card)) + PROVER_LARGE_FIRST * card as f32,
        );
        for (card, _) in by_danger {
            let next = duel.after(card);
            if self.winning_reply(&next, view, reuse)?.is_none() {
                self.learn(&self.network.view_from(view, &next), &next, true);
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn record(&mut self, duel: &Narrow, view: &View, is_lost: bool) {
        match is_lost {
            true => self.lemmas.add(duel),
            false => self.failures.put(&failure_key(duel), duel.mine.cards().0[0]),
        }
        self.learn(view, duel, is_lost);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn learn(&mut self, view: &View, duel: &Narrow, is_lost: bool) {
        if self.worker.counters.tries(Technique::OnlineLearning) {
            let error = self.network.learn(view, duel, f32::from(u8::from(is_lost)), ONLINE_RATE);
            self.worker.counters.paid(Technique::OnlineLearning, error.abs() > 0.5);
        }
    }

    /// Whether the prover has failed against this hand, or a part of it.
    #[inline(always)]
    fn has_failed(&mut self, duel: &Narrow) -> bool {
        self.failures
            .get(&failure_key(duel))
            .is_some_and(|hand| (Bits([hand]) & !duel.mine.cards()).is_empty())
    }
}

/// `unknown` takes the place of an endgame that is too long.
#[inline(always)]
pub(super) fn or_else<T>(unknown: T, found: Result<T, Stop>) -> Result<T, Stop> {
    found.or_else(|stop| if stop == Stop::Unsuited { Ok(unknown) } else { Err(stop) })
}

#[inline(always)]
fn failure_key(duel: &Narrow) -> [u64; 2] {
    [duel.theirs.cards().0[0], duel.pile.into()]
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn answer_all(proof: &mut Proof<'_, '_>, duel: &Narrow, view: &View) -> Result<bool, Stop> {
    proof.answer_all(duel, view)
}
