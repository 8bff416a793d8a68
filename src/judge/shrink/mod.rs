//! From a failure to the smallest one with the same verdict, in bounded time.

mod steps;

use std::collections::HashSet;
use std::time::Duration;

use super::cases::{Kind, size};
use super::failure::{Failure, Repeat};
use super::subject::Subject;
use super::verdict::{Fault, Response, Verdict, grade};
use crate::budget::Budget;
use crate::game::Position;
use crate::solve::Solver;

/// What the solver was asked before it failed.
#[derive(Clone, Copy)]
pub(super) struct History<'a> {
    pub(super) requests: &'a [Position],
    pub(super) took: Duration,
}

/// The search cannot go on: its time is up, or the solver no longer starts.
struct Stopped;

/// The fault, if a request fails with the verdict that is being shrunk.
type Trial = Result<Option<Fault>, Stopped>;

struct Shrinker<'a> {
    subject: &'a mut dyn Subject,
    solver: &'a mut Solver,
    kind: Kind,
    verdict: Verdict,
    /// For the search, and for solving any one position.
    time: Duration,
    budget: Budget,
    /// Each one costs a whole timeout.
    hangs_left: u8,
    is_running: bool,
    /// Whether an answer has been seen to depend on earlier requests.
    remembers: bool,
}

/// Shrinks `failure` among the requests of `kind`. Whatever it puts there has been seen in a fresh process.
pub(super) fn shrink(
    failure: &mut Failure,
    history: History,
    kind: Kind,
    time: Duration,
    subject: &mut dyn Subject,
    solver: &mut Solver,
) {
    let (verdict, budget) = (failure.verdict(), solver.budget().clone());
    let mut shrinker = Shrinker {
        subject,
        solver,
        kind,
        verdict,
        time,
        budget,
        hangs_left: 3,
        is_running: false,
        remembers: false,
    };
    failure.is_minimal = shrinker.search(failure, history).is_ok();
}

impl Shrinker<'_> {
    fn search(&mut self, failure: &mut Failure, history: History) -> Result<(), Stopped> {
        let request = failure.position().clone();
        let repeated = self.subject.how_to_forget().map_or(Repeat::Repeated, Repeat::RepeatedWarm);
        if let Some(fault) = self.replay(&[], &request)? {
            (failure.fault, failure.repeat) = (fault, repeated);
            self.allow(self.time);
            return self.lone_request(&mut failure.fault);
        }
        self.allow(self.time.saturating_add(history.took * 2));
        let Some(fault) = self.replay(history.requests, &request)? else {
            failure.repeat = Repeat::NotRepeated;
            return Err(Stopped);
        };
        (failure.fault, failure.repeat) = (fault, repeated);
        failure.earlier = history.requests.to_vec();
        self.allow(self.time);
        self.drop_requests(failure)?;
        while self.simplify_a_request(failure)? {
            self.drop_requests(failure)?;
        }
        Ok(())
    }

    fn allow(&mut self, time: Duration) {
        self.budget = self.solver.budget().within(time);
    }

    /// Takes small steps down, then tries every tiny position, since steps can end in a dip.
    fn lone_request(&mut self, best: &mut Fault) -> Result<(), Stopped> {
        let mut passed = HashSet::new();
        let mut screen = |this: &mut Self, request: &Position| match passed.insert(request.clone()) {
            true => this.screen(request),
            false => Ok(None),
        };
        // Only a few hangs can be afforded, and each step down would cost one.
        if self.verdict != Verdict::Timeout {
            self.descend(best, &mut screen)?;
        }
        let (cards, top) = match self.kind {
            Kind::Opening => (16, 8),
            Kind::Midgame => (10, 5),
            Kind::Duel => (4, 5),
            Kind::Multiplayer => (4, 3),
        };
        let tiny = self.kind.every(cards, top, best.position.rules());
        let limit = size(&best.position);
        for request in tiny.iter().take_while(|request| size(request) < limit) {
            if let Some(fault) = screen(self, request)? {
                *best = fault;
                break;
            }
        }
        self.descend(best, &mut screen)?;
        if self.remembers {
            // What it remembered may also have hidden a failure.
            self.descend(best, &mut |this, request| this.replay(&[], request))?;
        }
        Ok(())
    }

    /// Moves `best` to a smaller position that `fails`, until there is none.
    fn descend(
        &mut self,
        best: &mut Fault,
        fails: &mut dyn FnMut(&mut Self, &Position) -> Trial,
    ) -> Result<(), Stopped> {
        loop {
            let candidates = steps::smaller(&best.position, self.kind);
            let found = candidates.filter_map(|request| fails(self, &request).transpose()).next();
            match found {
                Some(fault) => *best = fault?,
                None => return Ok(()),
            }
        }
    }

    /// Leaves out runs of earlier requests, from halves down to single ones.
    fn drop_requests(&mut self, failure: &mut Failure) -> Result<(), Stopped> {
        let mut run = failure.earlier.len().div_ceil(2);
        while run > 0 {
            let mut start = 0;
            while start < failure.earlier.len() {
                let mut fewer = failure.earlier.clone();
                fewer.drain(start..fewer.len().min(start + run));
                match self.replay(&fewer, failure.position())? {
                    Some(fault) => (failure.fault, failure.earlier) = (fault, fewer),
                    None => start += run,
                }
            }
            run = if run == 1 { 0 } else { run.div_ceil(2) };
        }
        Ok(())
    }

    /// Whether one request of the sequence could be made smaller, with the others held still. The sequence
    /// stays distinct and smallest first, so that a saved copy is asked in the same order.
    fn simplify_a_request(&mut self, failure: &mut Failure) -> Result<bool, Stopped> {
        let sequence = [&failure.earlier[..], std::slice::from_ref(failure.position())].concat();
        for (index, current) in sequence.iter().enumerate() {
            for request in steps::smaller(current, self.kind).filter(|request| !sequence.contains(request)) {
                let mut simpler = sequence.clone();
                simpler[index] = request;
                if simpler.is_sorted_by_key(size)
                    && let Some(last) = simpler.pop()
                    && let Some(fault) = self.replay(&simpler, &last)?
                {
                    (failure.fault, failure.earlier) = (fault, simpler);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Asks the running process, which is far quicker than starting one, and confirms a failure in a fresh one.
    fn screen(&mut self, request: &Position) -> Trial {
        if !self.is_running {
            return self.replay(&[], request);
        }
        self.check_budget()?;
        if self.fault(request)?.is_none() {
            return Ok(None);
        }
        self.restart()?;
        let confirmed = self.fault(request)?;
        self.remembers |= confirmed.is_none();
        Ok(confirmed)
    }

    /// Asks a fresh process `earlier`, and then `request`.
    fn replay(&mut self, earlier: &[Position], request: &Position) -> Trial {
        self.check_budget()?;
        self.restart()?;
        for position in earlier {
            if self.ask(position)?.is_fatal() {
                return Ok(None);
            }
            self.check_budget()?;
        }
        self.fault(request)
    }

    fn fault(&mut self, request: &Position) -> Trial {
        let response = self.ask(request)?;
        let fault =
            self.solver.within(self.time, |solver| grade(request, response, solver)).map_err(|_| Stopped)?;
        Ok(fault.filter(|fault| fault.verdict == self.verdict))
    }

    fn ask(&mut self, request: &Position) -> Result<Response, Stopped> {
        let response = self.subject.ask(request, self.solver.budget());
        self.solver.budget().check().map_err(|_| Stopped)?;
        self.is_running = !response.is_fatal();
        if matches!(response, Response::Broken { verdict: Verdict::Timeout, .. }) {
            self.hangs_left = self.hangs_left.saturating_sub(1);
        }
        Ok(response)
    }

    fn restart(&mut self) -> Result<(), Stopped> {
        self.subject.restart().map_err(|_| Stopped)
    }

    fn check_budget(&self) -> Result<(), Stopped> {
        if self.budget.check().is_err() || self.hangs_left == 0 { Err(Stopped) } else { Ok(()) }
    }
}
