//! Which positions get a line. It wins by far where one side dominates. Where the winner must steer, it spends
//! their best cards and is often given up.

use super::spacing::Spacing;
use super::state::Duel;
use crate::solve::search::tuning::{
    ADMISSION_FAILURES, ADMISSION_LONG_GAME, ADMISSION_SKIPS_A_TRIAL, ADMISSION_SURE_LOSS,
};

/// One thread's counts of the positions that it might have decided by the line.
#[derive(Clone, Copy)]
pub(super) struct Admission {
    /// Whether every position gets one. Without repeats, a player who holds all their lower cards need not steer.
    is_trusted: bool,
    pub(super) tried: u64,
    pub(super) given_up: u64,
    skipped: u64,
}

impl Admission {
    pub(super) fn new<S: Spacing, const N: usize, const P: usize>(start: &Duel<S, N, P>) -> Self {
        let is_trusted = P == 1 && (start.mine.has_lower_half() || start.theirs.has_lower_half());
        Self { is_trusted, tried: 0, given_up: 0, skipped: 0 }
    }

    /// Whether to try the line for a mover with these log-odds of winning.
    pub(super) fn admit<S: Spacing, const N: usize, const P: usize>(
        &mut self,
        duel: &Duel<S, N, P>,
        odds: f32,
    ) -> bool {
        let Self { is_trusted, tried, given_up, skipped } = *self;
        let suits = is_trusted
            || given_up <= ADMISSION_FAILURES[0] + tried / ADMISSION_FAILURES[1]
            || ((odds < -ADMISSION_SURE_LOSS || duel.pile / ADMISSION_LONG_GAME >= duel.round())
                && 2 * given_up <= tried + skipped / ADMISSION_SKIPS_A_TRIAL);
        self.skipped += u64::from(!suits);
        suits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::search::duel::spacing::Dense;
    use crate::solve::search::duel::testing::duel;

    /// How many of 64 positions get a line, after `given_up` of 1,000 lines failed.
    fn admitted(pile: u32, theirs: &[u32], given_up: u64, odds: f32) -> usize {
        let duel = duel::<_, 1>(Dense, pile, &[1, 3, 4, 5], theirs);
        let mut lines = Admission { tried: 1000, given_up, ..Admission::new(&duel) };
        (0..64).filter(|_| lines.admit(&duel, odds)).count()
    }

    #[test]
    fn failures_narrow_the_line_to_long_games_and_likely_losses_and_then_end_it() {
        let (whole, gapped) = ([1, 2, 5], [2, 3, 5]);
        assert_eq!(admitted(39, &whole, 900, 0.0), 64);
        assert_eq!([11, 12].map(|given_up| admitted(39, &gapped, given_up, 0.0)), [64, 0]);
        assert_eq!([admitted(40, &gapped, 500, 0.0), admitted(39, &gapped, 500, -3.0)], [64, 64]);
        assert_eq!([501, 900].map(|given_up| admitted(40, &gapped, given_up, -3.0)), [32, 0]);
    }
}
