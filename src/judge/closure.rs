//! Judging a Rust function.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use super::cases::Batch;
use super::quiz::Quiz;
use super::session::{Session, Settings};
use super::subject::Subject;
use super::verdict::Response;
use super::{Reply, Report, Suite, Verdict};
use crate::budget::Budget;
use crate::game::{HouseRules, Position};
use crate::solve::Solver;
use crate::text::printable;

/// Judges a solver that is a closure. It is given positions in which the first player is to move, and has a
/// card that fits. A panic counts as a crash. There is no timeout, since a closure cannot be interrupted.
///
/// ```
/// use cardnim::judge::{Judge, Reply, Suite};
/// use cardnim::{Seat, Solver};
///
/// let mut solver = Solver::new();
/// Judge::new()
///     .with_suites([Suite::Any])
///     .with_position("10 1..5 1..5".parse()?)
///     .run(|position| Reply::from(solver.winning_move(position, Seat::FIRST).unwrap()))
///     .assert_ok();
/// # Ok::<(), cardnim::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    suites: Vec<Suite>,
    positions: Vec<Position>,
    seed: u64,
    rules: HouseRules,
    settings: Settings,
}

impl Default for Judge {
    fn default() -> Self {
        let suites = Suite::DEFAULT.to_vec();
        Self {
            suites,
            positions: Vec::new(),
            seed: 0,
            rules: HouseRules::PLAIN,
            settings: Settings { ladder_time: Some(Self::LADDER_TIME), ..Settings::default() },
        }
    }
}

impl Judge {
    const LADDER_TIME: Duration = Duration::from_secs(10);

    /// A judge of [`Suite::Openings`] and [`Suite::Midgames`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs these suites instead.
    #[must_use]
    pub fn with_suites(self, suites: impl IntoIterator<Item = Suite>) -> Self {
        Self { suites: suites.into_iter().collect(), ..self }
    }

    /// Also asks about `position`, with its mover first. A finished game adds nothing.
    #[must_use]
    pub fn with_position(mut self, position: Position) -> Self {
        self.positions.push(position);
        self
    }

    /// Takes the suites' positions under `rules`. A suite that they do not allow is left out, which is no pass.
    /// An [added position](Self::with_position) carries its own.
    #[must_use]
    pub fn with_rules(self, rules: HouseRules) -> Self {
        Self { rules, ..self }
    }

    /// Samples other positions. The default seed is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Finishes each suite instead of stopping at its first wrong answer.
    #[must_use]
    pub fn keep_going(self) -> Self {
        Self { settings: Settings { keep_going: true, ..self.settings }, ..self }
    }

    /// Ends the climb of [`Suite::Ladder`] after a call that takes longer than `time`. The default is 10 seconds.
    #[must_use]
    pub fn with_ladder_time(self, time: Duration) -> Self {
        Self { settings: Settings { ladder_time: Some(time), ..self.settings }, ..self }
    }

    /// Judges `solve`. If it keeps a cache between calls, prefer [`run_fresh`](Self::run_fresh).
    pub fn run(&self, solve: impl FnMut(&Position) -> Reply) -> Report {
        self.judge(Closure { solve, renew: None })
    }

    /// Judges the solvers that `start` makes. Each failure is tried again on a new one, so that one which is
    /// due to earlier requests comes with [those requests](super::Failure::earlier_requests).
    pub fn run_fresh<S: FnMut(&Position) -> Reply>(&self, mut start: impl FnMut() -> S) -> Report {
        self.judge(Closure { solve: start(), renew: Some(&mut start) })
    }

    fn judge(&self, mut subject: impl Subject) -> Report {
        let batches = |suite: &Suite| {
            let left_out =
                |why| vec![Batch { left_out: vec![format!("{why}")], ..Batch::new(suite.name(), []) }];
            suite.batches(self.seed, self.rules).unwrap_or_else(left_out)
        };
        let mut batches = Vec::from_iter(self.suites.iter().flat_map(batches));
        batches.push(Batch::new(Batch::POSITIONS, self.positions.iter().cloned()));
        batches.retain(|batch| !batch.questions.is_empty() || !batch.left_out.is_empty());
        let mut session = Session::new(self.settings.clone(), Solver::new(), &());
        session.run(&batches, &mut Quiz::new(&mut subject)).expect("a closure always starts")
    }
}

struct Closure<'a, S> {
    solve: S,
    renew: Option<&'a mut dyn FnMut() -> S>,
}

impl<S: FnMut(&Position) -> Reply> Subject for Closure<'_, S> {
    fn restart(&mut self) -> io::Result<()> {
        if let Some(renew) = &mut self.renew {
            self.solve = renew();
        }
        Ok(())
    }

    fn how_to_forget(&self) -> Option<&'static str> {
        self.renew.is_none().then_some("use `Judge::run_fresh`")
    }

    fn ask(&mut self, request: &Position, _: &Budget) -> Response {
        match panic::catch_unwind(AssertUnwindSafe(|| (self.solve)(request))) {
            Ok(reply) => Response::Reply(reply),
            Err(payload) => {
                let owned = payload.downcast_ref::<String>().map(String::as_str);
                let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
                Response::silent(Verdict::Crash, format!("The solver panicked: {}", printable(message)))
            }
        }
    }
}
