//! Judging a function of another language.

use std::io;
use std::path::PathBuf;

use serde::Deserialize;

use super::request::{Reply, bad_input, cards, duration, read};
use crate::budget::Budget;
use crate::game::Position;
use crate::judge::session::{Session, Settings};
use crate::judge::source::{self, Source};
use crate::judge::subject::Subject;
use crate::judge::verdict::{Response, unreadable, with_card};
use crate::judge::{self as judging, Verdict, json};
use crate::solve::Solver;
use crate::text::shortened;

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

/// The JSON of `cardnim judge`, with the text that it prints, and each failure's position in numbers.
pub fn judge(request: &str, function: &mut dyn Function, solver: Solver) -> Reply {
    #[derive(Deserialize)]
    struct Request {
        suites: Vec<PathBuf>,
        positions: Vec<String>,
        seed: u64,
        keep_going: bool,
        shrink_time: Option<f64>,
    }
    let Request { suites, positions, seed, keep_going, shrink_time } = read(request)?;
    let positions = positions.iter().map(|text| text.parse()).collect::<Result<Vec<Position>, _>>();
    let positions = positions.map_err(|fault| fault.within("positions"))?;
    let mut sources = suites.iter().map(|word| Source::named(word, "")).collect::<Result<Vec<_>, _>>()?;
    sources.extend(Source::of_positions(&positions, "the position")?);
    if sources.is_empty() {
        return Err(bad_input("nothing to judge: give a suite or a position"));
    }
    let settings = Settings { keep_going, shrink_time: duration(shrink_time), ..Settings::default() };
    let mut session = Session::new(settings, solver, &|_, _| {});
    let report = session.run(&source::batches(sources, seed)?, &mut Caller(function)).map_err(bad_input)?;
    let mut reply = json::report(&report);
    for (index, failure) in report.failures().enumerate() {
        let (entry, position) = (&mut reply["failures"][index], failure.position());
        entry["stones"] = position.pile().get().into();
        entry["hands"] = position.hands().iter().map(|hand| cards(hand.cards())).collect();
        entry["text"] = failure.to_string().into();
    }
    reply["text"] = report.to_string().into();
    Ok(reply)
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
            Returned::Text(text) => with_card(&text, judging::Reply::WinWith, &format!("win {text}"))
                .unwrap_or_else(|| unreadable(text, WHY)),
            Returned::Wins(wins) => {
                Response::Reply(if wins { judging::Reply::Win } else { judging::Reply::Loss })
            }
            Returned::Raised(error) => {
                let why = format!("The function raised {}", shortened(&error, 500));
                Response::Broken { verdict: Verdict::Crash, text: None, why }
            }
        }
    }
}
