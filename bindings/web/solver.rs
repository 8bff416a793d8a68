//! The library's questions, for the page's workers.

use std::ops::ControlFlow;
use std::time::Duration;

use cardnim::bridge::{self, Refusal, duration, page};
use cardnim::{SolveError, Status};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// The worker defines it.
    #[wasm_bindgen(js_name = reportSteps)]
    fn report_steps(steps: f64);

    /// So too.
    #[wasm_bindgen(js_name = runChecker)]
    fn run_checker(file: &[u8]) -> Option<String>;
}

/// Keeps what it learns from one question to the next.
#[wasm_bindgen]
pub struct Solver(cardnim::Solver);

#[wasm_bindgen]
impl Solver {
    /// One whose tables stay within `memory` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(memory: u32) -> Self {
        bridge::lend_clock(|| Duration::from_secs_f64(now() / 1000.0));
        bridge::lend_checker(run_checker);
        Self(cardnim::Solver::new().with_threads(1).with_memory(memory.into()).with_watcher(|steps| {
            report_steps(steps as f64);
            ControlFlow::Continue(())
        }))
    }

    /// The reply to `request`, both in JSON.
    ///
    /// # Errors
    /// A kind (`input`, `time`, `memory` or `bug`) and a message.
    pub fn ask(&mut self, request: &str, seconds: Option<f64>) -> Result<String, Vec<String>> {
        self.0.within(duration(seconds), |solver| page::ask(request, solver)).map_err(kind_and_message)
    }

    /// What the checkers make of a certificate, in JSON.
    ///
    /// # Errors
    /// As for [`Self::ask`].
    pub fn verify(&mut self, file: &[u8]) -> Result<String, Vec<String>> {
        bridge::verify(file, &self.0).map_err(kind_and_message)
    }
}

fn kind_and_message(refusal: Refusal) -> Vec<String> {
    let kind = match (refusal.limit, refusal.status) {
        (Some(SolveError::TimedOut), _) => "time",
        (Some(SolveError::OutOfMemory { .. } | SolveError::CheckerStopped), _) => "memory",
        (None, Status::Invalid) => "input",
        _ => "bug",
    };
    vec![kind.to_owned(), refusal.to_string()]
}
