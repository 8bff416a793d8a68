//! The library's questions, for the page's workers.

use std::ops::ControlFlow;
use std::time::Duration;

use cardnim::SolveError;
use cardnim::bridge::{self, Question, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// The worker defines it.
    #[wasm_bindgen(js_name = reportSteps)]
    fn report_steps(steps: f64);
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
        Self(cardnim::Solver::new().with_threads(1).with_memory(memory.into()).with_watcher(|steps| {
            report_steps(steps as f64);
            ControlFlow::Continue(())
        }))
    }

    /// The reply to `request`, both in JSON.
    ///
    /// # Errors
    /// A kind (`input`, `time`, `memory` or `bug`) and a message.
    pub fn ask(&mut self, topic: &str, request: &str, seconds: Option<f64>) -> Result<String, Vec<String>> {
        let question: Question = match topic {
            "board" => bridge::board,
            "choose" => bridge::choose,
            "solve" => bridge::solve,
            "winningMoves" => bridge::winning_moves,
            "step" => bridge::step,
            "openings" => bridge::openings,
            "documents" => bridge::documents,
            "checkDocument" => bridge::check_document,
            "scenario" => bridge::scenario,
            _ => |_, _| Err(Refusal::Bug("there is no such question".to_owned())),
        };
        let reply = bridge::within(&mut self.0, seconds, |solver| question(request, solver));
        reply.map(|reply| reply.to_string()).map_err(|refusal| {
            let kind = match refusal {
                Refusal::Input(_) => "input",
                Refusal::GaveUp(SolveError::TimedOut) => "time",
                Refusal::GaveUp(_) => "memory",
                Refusal::Rejected(_) | Refusal::Bug(_) => "bug",
            };
            vec![kind.to_owned(), refusal.to_string()]
        })
    }
}
