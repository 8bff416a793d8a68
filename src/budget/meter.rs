use super::{Budget, SolveError};

/// About a tenth of a millisecond. Under test it is less, so that small positions reach a look too.
const STEPS_BETWEEN_LOOKS: u64 = if cfg!(any(test, fuzzing)) { 1 << 6 } else { 1 << 12 };

/// One thread's count of its steps. It looks at the budget only now and then, since a clock costs many steps.
#[derive(Debug)]
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    pub(crate) steps: u64,
    next_look: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, steps: 0, next_look: STEPS_BETWEEN_LOOKS }
    }

    /// Counts `steps`, and says whether the job may go on.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), SolveError> {
        if self.is_due_after(steps) { self.look() } else { Ok(()) }
    }

    /// Counts `steps`, and says whether it is time to [`look`](Self::look).
    #[inline(always)]
    pub(crate) fn is_due_after(&mut self, steps: usize) -> bool {
        self.steps += steps as u64;
        self.steps >= self.next_look
    }

    /// After an error, each later step looks again.
    #[cold]
    pub(crate) fn look(&mut self) -> Result<(), SolveError> {
        if self.budget.steps.is_some_and(|most| self.steps > most) {
            return Err(SolveError::TimedOut);
        }
        self.budget.advance(self.steps + STEPS_BETWEEN_LOOKS - self.next_look)?;
        self.next_look = self.steps + STEPS_BETWEEN_LOOKS;
        Ok(())
    }
}
