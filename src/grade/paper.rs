//! What every solver is asked, or every bot, in groups that no guess passes.

use std::ops::Range;

use super::groups;
use crate::budget::SolveError;
use crate::contest::referee::schedule::{self, Game};
use crate::contest::{Contender, Trial};
use crate::game::{Position, Seat};
use crate::job::Refusal;
use crate::judge::verdict::grade;
use crate::judge::{Batch, Part, Reply, Response, Session, Syllabus};

/// What is asked of nobody.
#[derive(Default)]
pub(super) struct LeftOut {
    /// Those that the judge cannot solve, and why.
    pub(super) positions: Vec<(Position, SolveError)>,
    /// For each that cannot be put: where it is, and why.
    pub(super) scenarios: Vec<String>,
}

pub(super) struct Paper<Question> {
    pub(super) batches: Vec<Batch<Question>>,
    /// Each group's name, and its batches.
    pub(super) groups: Vec<(String, Range<usize>)>,
}

/// The guesses that pass a batch, each in words.
type Guesses = Vec<String>;

pub(super) fn of_positions(
    syllabus: &Syllabus,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Position>, Refusal> {
    let batches = left_out.sift(syllabus.requests()?, |request| request, session)?;
    Paper::new(batches, |batch| {
        let cards = batch.questions[0].hand(Seat::FIRST).distinct();
        let mut replies = Vec::from_iter([Reply::Win, Reply::Loss].into_iter().chain(cards.map(Reply::Move)));
        for request in &batch.questions {
            // What the judge cannot check passes nothing.
            let passes = |reply: &Reply| {
                let graded = |solver: &mut _| grade(request, Response::Reply(*reply), solver);
                matches!(session.solver.within(session.settings.solve_time, graded), Ok(None))
            };
            replies.retain(passes);
        }
        Ok(replies.iter().map(|reply| format!("always replies `{reply}`")).collect())
    })
}

pub(super) fn of_games(
    syllabus: &Syllabus,
    session: &mut Session,
    left_out: &mut LeftOut,
) -> Result<Paper<Game>, Refusal> {
    let batches = syllabus.batches(|source, rules| schedule::of(source, rules, syllabus.seed))?;
    let batches = left_out.sift(batches, |game| &game.opening, session)?;
    let smallest = Contender::Guesser(|position| position.moves().next().expect("the mover has a card"));
    let largest = Contender::Guesser(|position| {
        position.moves().rfind(|card| card.fits(position.pile())).expect("the mover has a card that fits")
    });
    let guessers = [("smallest card", smallest), ("largest card that fits", largest)];
    Paper::new(batches, |batch| {
        let mut guesses = Vec::new();
        for (card, guesser) in &guessers {
            let report =
                session.run(std::slice::from_ref(batch), &mut Trial::new(guesser)).map_err(Refusal::input)?;
            guesses.extend(report.is_ok().then(|| format!("always plays its {card}")));
        }
        Ok(guesses)
    })
}

impl<Question> Paper<Question> {
    /// A batch that some guess passes is no group by itself, and joins its neighbour.
    fn new(
        batches: Vec<Batch<Question>>,
        mut guesses: impl FnMut(&Batch<Question>) -> Result<Guesses, Refusal>,
    ) -> Result<Self, Refusal> {
        // With the guesses that pass all of each.
        let mut groups: Vec<(String, Range<usize>, Guesses)> = Vec::new();
        for (index, batch) in batches.iter().enumerate() {
            let name = groups::name(batch);
            let own = if matches!(batch.part, Part::Rung(_)) { Vec::new() } else { guesses(batch)? };
            match groups.last_mut().filter(|(.., shared)| !shared.is_empty() || !own.is_empty()) {
                Some((names, range, shared)) => {
                    (*names, range.end) = (format!("{names} and {name}"), index + 1);
                    shared.retain(|guess| own.contains(guess));
                }
                None => groups.push((name, index..index + 1, own)),
            }
        }
        match groups.iter().find_map(|(.., shared)| shared.first()) {
            Some(guess) => Err(Refusal::input(format!(
                "a program that {guess} would pass all of these positions: add some on which it fails, or a --suite"
            ))),
            None => Ok(Self {
                groups: groups.into_iter().map(|(name, range, _)| (name, range)).collect(),
                batches,
            }),
        }
    }
}

impl LeftOut {
    /// In their groups, the questions whose `start` the judge can solve. The ladder is solved only as it is climbed.
    fn sift<Question>(
        &mut self,
        suites: Vec<Batch<Question>>,
        start: fn(&Question) -> &Position,
        session: &mut Session,
    ) -> Result<Vec<Batch<Question>>, Refusal> {
        let mut batches = Vec::new();
        for mut batch in suites {
            let is_a_rung = matches!(batch.part, Part::Rung(_));
            batch.questions.retain(|question| is_a_rung || self.is_settled(start(question), session));
            self.scenarios.append(&mut batch.left_out);
            batches.extend(groups::split(batch, start));
        }
        match self.positions.first().filter(|_| batches.is_empty()) {
            Some((position, limit)) => Err(Refusal::gave_up(format!(
                "the judge can solve none of the positions, such as {position}: {limit} (see --solver-timeout and --memory)"
            ))),
            None => Ok(batches),
        }
    }

    /// Whether the judge can solve `position`. If not, it is left out.
    fn is_settled(&mut self, position: &Position, session: &mut Session) -> bool {
        if self.positions.iter().any(|(known, _)| known == position) {
            return false;
        }
        let time = session.settings.solve_time;
        let solved = session.solver.within(time, |solver| solver.can_force_win(position, Seat::FIRST));
        let limit = solved.err().filter(|limit| *limit != SolveError::Cancelled);
        self.positions.extend(limit.map(|limit| (position.clone(), limit)));
        limit.is_none()
    }
}
