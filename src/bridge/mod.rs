//! The door for Python and the page: one typed request in JSON, dispatched to a job. Both are built with the
//! library, so none of this is a released interface.
#![allow(clippy::missing_errors_doc)]

mod board;
mod game;
pub mod page;
#[cfg(feature = "cli")]
pub mod python;

use std::time::Duration;

use serde::de::DeserializeOwned;

pub use crate::budget::lend_clock;
pub use crate::certificate::proved::lend_checker;
use crate::certificate::verified::{Verification, verification};
use crate::game::{Card, Names};
pub use crate::job::{Refusal, Spelling};
use crate::solve::Solver;
use crate::strategy::Solution;
use crate::text;
use game::Game;

/// Declares the requests of a door: each topic, what it takes and gives, and the job that does that. Those that
/// are `typed` get TypeScript types.
macro_rules! topics {
    (typed $($topic:ident: $asked:ty => $reply:ty = $job:expr,)*) => {
        topics! { $($topic: $asked => $reply = $job,)* }

        /// Each topic's request and reply.
        #[cfg(feature = "typescript")]
        #[derive(ts_rs::TS)]
        #[expect(unused, reason = "only its types are wanted")]
        pub struct Topics { $($topic: ($asked, $reply),)* }
    };
    ($($topic:ident: $asked:ty => $reply:ty = $job:expr,)*) => {
        #[derive(serde::Deserialize)]
        #[allow(non_camel_case_types, reason = "they are the keys of the JSON")]
        enum Request { $($topic($asked),)* }

        /// The reply to `request`, which is an object with its topic as the only key. Both are JSON.
        pub fn ask(request: &str, solver: &mut Solver) -> Result<String, Refusal> {
            match $crate::bridge::read(request)? {
                $(Request::$topic(asked) => {
                    let job: fn($asked, &mut Solver) -> Result<$reply, Refusal> = $job;
                    Ok(serde_json::to_string(&job(asked, solver)?).expect("every reply has a JSON form"))
                })*
            }
        }
    };
}
use topics;

/// A result, and how it reads.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Told<T> {
    result: T,
    text: String,
}

fn read<T: DeserializeOwned>(request: &str) -> Result<T, Refusal> {
    serde_json::from_str(request).map_err(Refusal::input)
}

/// So many `seconds`, or for ever.
pub fn duration(seconds: Option<f64>) -> Duration {
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()).unwrap_or(Duration::MAX)
}

fn solve(game: Game, solver: &mut Solver) -> Result<Told<Solution>, Refusal> {
    let result = Solution::find(&game.puzzle()?, false, solver)?;
    Ok(Told { text: result.prose.clone(), result })
}

fn solve_verified(game: Game, limits: &mut Solver) -> Result<Told<Solution>, Refusal> {
    let result = Solution::verify(&game.puzzle()?, false, limits)?;
    Ok(Told { text: result.prose.clone(), result })
}

/// What the checkers make of a certificate, as JSON. The text is its claim, if that is established.
pub fn verify(file: &[u8], limits: &Solver) -> Result<String, Refusal> {
    let source = (file, "the certificate".as_ref());
    let result = verification(source, |players| Ok(Names::standard(players)), None, limits.budget())?;
    let text =
        if let Verification::Accepted(verified) = &result { verified.in_words() } else { String::new() };
    Ok(text::json(&Told { result, text }))
}

fn winning_moves(game: Game, solver: &mut Solver) -> Result<Vec<Card>, Refusal> {
    let puzzle = game.puzzle()?;
    Ok(solver.winning_moves(&puzzle.position, puzzle.team_or_mover())?)
}
