//! Playing a program against the judge's defences, or against another program.

pub(super) mod bout;
pub(crate) mod contender;
mod hosted_bot;
pub(super) mod player;
pub(crate) mod schedule;
pub(crate) mod trial;
mod turns;

use contender::Contender;
use trial::Trial;

use crate::job::Refusal;
use crate::judge::program::Program;
use crate::judge::{Quiz, Report, Session, Syllabus};

/// Judges a program: by its answers if it speaks the line protocol, and otherwise by its games.
pub(crate) fn judge(
    program: &Contender,
    syllabus: &Syllabus,
    session: &mut Session,
) -> Result<Report, Refusal> {
    let report = match program {
        Contender::Line(launch) => {
            session.run(&syllabus.requests()?, &mut Quiz::new(&mut Program::new(launch, true)))
        }
        bot => session.run(
            &syllabus.batches(|source, rules| schedule::of(source, rules, syllabus.seed))?,
            &mut Trial::new(bot),
        ),
    };
    report.map_err(Refusal::input)
}
