//! Judging a function of another language.

use std::io;
use std::path::PathBuf;

use serde::Deserialize;

use crate::bridge::{Told, duration, game, read};
use crate::budget::Budget;
use crate::game::Position;
use crate::job::{Refusal, Spelling};
use crate::judge::verdict::{unreadable, with_card};
use crate::judge::{Quiz, Reply, Response, Session, Settings, Subject, Syllabus, Verdict};
use crate::solve::Solver;
use crate::text::{self, shortened};

/// The solver that is being judged.
pub trait Function {
    /// Makes it forget, if it [can](Self::can_forget).
    fn forget(&mut self);

    fn can_forget(&self) -> bool;

    /// `hands` start with the mover's.
    fn call(&mut self, stones: u32, hands: Vec<Vec<u32>>) -> Returned;
}

pub enum Returned {
    /// A winning card in decimal digits, or else some value that is no answer, as it prints.
    Text(String),
    /// Whether the mover wins, with no card named.
    Wins(bool),
    /// An exception, in one line.
    Raised(String),
}

/// The report, and how it reads.
pub fn judge(request: &str, function: &mut dyn Function, solver: Solver) -> Result<String, Refusal> {
    #[derive(Deserialize)]
    struct Request {
        suites: Vec<PathBuf>,
        positions: Vec<String>,
        seed: u64,
        rules: Option<Vec<String>>,
        keep_going: bool,
        shrink_time: Option<f64>,
        ladder_time: Option<f64>,
    }
    let Request { suites, positions, seed, rules, keep_going, shrink_time, ladder_time } = read(request)?;
    let positions = positions.iter().map(|text| text.parse()).collect::<Result<Vec<Position>, _>>();
    let positions = positions.map_err(|fault| fault.within("positions"))?;
    let rules = rules.as_deref().map(game::rules).transpose()?;
    let batches = Syllabus { suites, positions, seed, rules, spelling: Spelling::Keywords }.requests()?;
    let (shrink_time, ladder_time) = (duration(shrink_time), Some(duration(ladder_time)));
    let settings = Settings { keep_going, shrink_time, ladder_time, ..Settings::default() };
    let report = Session::new(settings, solver, &()).run(&batches, &mut Quiz::new(&mut Caller(function)));
    Ok(text::json(&report.map(|result| Told { text: result.to_string(), result }).map_err(Refusal::input)?))
}

struct Caller<'a>(&'a mut dyn Function);

impl Subject for Caller<'_> {
    fn restart(&mut self) -> io::Result<()> {
        self.0.forget();
        Ok(())
    }

    fn how_to_forget(&self) -> Option<&'static str> {
        (!self.0.can_forget()).then_some("give `reset=` a function that clears it")
    }

    fn ask(&mut self, request: &Position, _: &Budget) -> Response {
        const WHY: &str = "The function returns a winning card, or None if there is none.";
        let hands = request.hands().iter().map(|hand| hand.cards().iter().map(|card| card.get()).collect());
        match self.0.call(request.pile().get(), hands.collect()) {
            Returned::Text(text) => with_card(&text, Reply::WinWith, &format!("win {text}"))
                .unwrap_or_else(|| unreadable(text, WHY)),
            Returned::Wins(wins) => Response::Reply(if wins { Reply::Win } else { Reply::Loss }),
            Returned::Raised(error) => {
                Response::silent(Verdict::Crash, format!("The function raised {}", shortened(&error, 500)))
            }
        }
    }
}
