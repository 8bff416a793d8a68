//! Judging a contest bot by playing it. The bot has the winning side, so it must never let the win go.

use std::io;
use std::time::{Duration, Instant};

use super::contender::Contender;
use super::schedule::{Game, Schedule};
use crate::budget::{Budget, SolveError};
use crate::cli::contest::game::{CLOCK, HostedGame};
use crate::cli::program::process::POLL;
use crate::game::{Card, Seat};
use crate::judge::cases::as_request;
use crate::judge::failure::{Failure, Played, Repeat};
use crate::judge::session::{Session, Stage};
use crate::judge::tally::{Cut, Mark, Tally};
use crate::judge::verdict::{Fault, Response};
use crate::judge::{Report, Verdict, explain};

pub(crate) struct Trial<'a> {
    contender: &'a Contender,
    /// The bot's time for a whole game.
    clock: Duration,
}

enum Ending {
    Won,
    /// The budget ended while the bot was thinking.
    Stopped,
    /// The bot's first fault, and the game up to there.
    Failed(Box<(Fault, Played)>),
    Unsettled(SolveError),
}

impl<'a> Trial<'a> {
    /// Fails only if the server or the bot cannot be started.
    pub(crate) fn run(
        session: &mut Session,
        schedules: &[Schedule],
        contender: &'a Contender,
    ) -> io::Result<Report> {
        let trial = Self { contender, clock: CLOCK };
        let suites = Vec::from_iter(schedules.iter().map(|one| (one.name.as_str(), one.games.len() as u32)));
        session.gather(&suites, |session, index, time| trial.judge(session, &schedules[index], time))
    }

    fn judge(&self, session: &mut Session, schedule: &Schedule, time: Duration) -> io::Result<Tally> {
        let (started, budget) = (Instant::now(), session.solver.budget().within(time));
        let mut tally = Tally::new(&schedule.name, "game", schedule.games.len(), &schedule.left_out);
        for fixture in &schedule.games {
            tally.cut = session.cut().or(budget.check().is_err().then_some(Cut::TimeLimit));
            if tally.cut.is_some() {
                break;
            }
            (session.progress)(&tally, Stage::Asking);
            match self.play(session, fixture, &fixture.script, &budget)? {
                Ending::Won => tally.marks.push(Mark::Right),
                Ending::Stopped => {
                    (tally.cut, tally.ended_early) = (session.cut().or(Some(Cut::TimeLimit)), 1);
                    break;
                }
                Ending::Failed(found) => {
                    let (fault, game) = *found;
                    let position = as_request(&fault.position).expect("the bot was to move");
                    let mut failure = Failure::new(&schedule.name, Fault { position, ..fault.clone() });
                    if session.settings.looks_into(fault.verdict, &tally) {
                        failure.repeat = repeat(&fault, self.play(session, fixture, &game.moves, &budget)?);
                        failure.explanation = explain::fault(&fault, &mut session.solver);
                    }
                    failure.game = Some(game);
                    tally.fail(Mark::Missed, failure);
                    (session.progress)(&tally, Stage::Found);
                    if session.settings.stops_at(&fault.response) {
                        break;
                    }
                }
                Ending::Unsettled(limit) => tally.unsettle(&fixture.opening, limit),
            }
        }
        (tally.time, tally.charged) = (started.elapsed(), started.elapsed());
        Ok(tally)
    }

    fn play(
        &self,
        session: &mut Session,
        Game { opening, defence, .. }: &Game,
        script: &[Card],
        budget: &Budget,
    ) -> io::Result<Ending> {
        let seat = match session.solver.within(session.settings.solve_time, |solver| solver.winner(opening)) {
            Ok(winner) => winner.expect("one of two players wins"),
            Err(limit) => return Ok(Ending::Unsettled(limit)),
        };
        let names = if seat == Seat::FIRST { ["bot", "cardnim judge"] } else { ["cardnim judge", "bot"] };
        let mut game = HostedGame::new(opening, names, self.clock);
        let mut bot = self.contender.start(&game, seat)?;
        let mut trouble = bot.admit(&game, budget).err();
        while let Some(mover) = game.mover() {
            if mover != seat {
                let scripted = script.strip_prefix(&game.moves[..]).and_then(<[_]>::first).copied();
                let card = scripted.unwrap_or_else(|| {
                    game.timed(|game| defence.card(&game.position, seat, &mut session.solver))
                });
                game.play(card).expect("the defence holds its card");
                continue;
            }
            let on_the_clock = budget.within(game.time_left(seat).saturating_add(POLL));
            let mut response =
                trouble.take().unwrap_or_else(|| game.timed(|game| bot.next_move(game, &on_the_clock)));
            if response.card().is_none() && budget.check().is_err() {
                return Ok(Ending::Stopped);
            }
            if game.time_left(seat).is_zero() {
                let clock = self.clock.as_secs_f64();
                let why = format!("The bot took over {clock} seconds in one game, and would lose on time.");
                response =
                    Response::Broken { verdict: Verdict::ServerWouldRefuse, text: response.text(), why };
            }
            let card = response.card();
            match session.grade(&game.position, response) {
                Ok(None) => game.play(card.expect("only a move passes")).expect("only a legal move passes"),
                Ok(Some(fault)) => {
                    return Ok(Ending::Failed(Box::new((
                        fault,
                        Played { opening: game.opening, seat, moves: game.moves },
                    ))));
                }
                Err(limit) => return Ok(Ending::Unsettled(limit)),
            }
            bot.host().into_iter().for_each(|host| host.acknowledge(&game));
        }
        bot.dismiss(&game);
        Ok(Ending::Won)
    }
}

fn repeat(fault: &Fault, replayed: Ending) -> Repeat {
    match replayed {
        Ending::Failed(again) if again.0.position == fault.position && again.0.verdict == fault.verdict => {
            Repeat::Repeated
        }
        Ending::Stopped | Ending::Unsettled(_) => Repeat::Untried,
        _ => Repeat::NotRepeated,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::judge::session::Settings;
    use crate::judge::source::Source;
    use crate::solve::Solver;

    #[test]
    fn a_bot_that_overruns_its_clock_fails_though_its_moves_are_right() {
        let slow = Contender::Guesser(|position: &Position| {
            std::thread::sleep(Duration::from_millis(5));
            position.moves().next().unwrap()
        });
        let schedule = Schedule::of(Source::Positions(vec!["1/1".parse().unwrap()]), 0).unwrap();
        let verdicts = |clock| {
            let session = &mut Session::new(Settings::default(), Solver::new(), &|_, _| {});
            let tally = Trial { contender: &slow, clock }.judge(session, &schedule, Duration::MAX).unwrap();
            (tally.passed(), Vec::from_iter(tally.failures.iter().map(Failure::verdict)))
        };
        assert_eq!(verdicts(CLOCK), (3, vec![]));
        assert_eq!(verdicts(Duration::from_millis(4)), (0, vec![Verdict::ServerWouldRefuse]));
    }
}
