//! How far up the ladder a solver came.

use std::fmt;

use serde::Serialize;

use super::cases::{Part, as_hard_under, ladder};
use super::tally::{Cut, Tally};
use crate::text::aligned;

/// It prints as a table.
#[derive(Serialize)]
pub(crate) struct Reach {
    /// The highest that was passed whole, with all those below it. 0 if there is none.
    pub(crate) rung: usize,
    of: usize,
    /// Those that were tried.
    rungs: Vec<Rung>,
}

#[derive(Serialize)]
struct Rung {
    rung: usize,
    most_stones: u32,
    total: usize,
    passed: usize,
    seconds: f64,
    result: &'static str,
}

impl Reach {
    /// `None` if the ladder is not among the `tallies`.
    pub(crate) fn of(tallies: &[Tally]) -> Option<Self> {
        let mut rungs = Vec::new();
        for tally in tallies {
            let Part::Rung(rung) = tally.part else { continue };
            let most_stones =
                ladder::positions(rung).map(|plain| as_hard_under(tally.rules, &plain).pile().get()).max()?;
            let is_too_slow = tally.cut == Some(Cut::TooSlow) && tally.failures.is_empty();
            let result = if is_too_slow { "too slow" } else { tally.label() };
            let seconds = tally.charged.as_millis() as f64 / 1000.0;
            rungs.push(Rung {
                rung,
                most_stones,
                total: tally.total,
                passed: tally.passed(),
                seconds,
                result,
            });
            if tally.ends_the_climb() {
                break;
            }
        }
        let rung = rungs.iter().take_while(|rung| rung.passed == rung.total).count();
        (!rungs.is_empty()).then_some(Self { rung, of: ladder::TOP, rungs })
    }

    pub(crate) fn summary(&self) -> String {
        format!("reached rung {} of {}", self.rung, self.of)
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![["rung", "stones", "passed", "time", ""].map(str::to_owned).to_vec()];
        for Rung { rung, most_stones, total, passed, seconds, result } in &self.rungs {
            let remark = if passed == total { "" } else { result };
            let (passed, time) = (format!("{passed} of {total}"), format!("{seconds:.2} s"));
            rows.push(vec![rung.to_string(), format!("to {most_stones}"), passed, time, remark.to_owned()]);
        }
        writeln!(f, "{}", aligned(&rows, |column| column < 4))
    }
}
