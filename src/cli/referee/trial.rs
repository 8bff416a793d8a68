//! Judging a contest bot by playing it. The bot has the winning side, so it must never let the win go.

use std::io;
use std::time::{Duration, Instant};

use super::contender::Contender;
use super::schedule::{Defence, Schedule};
use crate::budget::{Budget, SolveError};
use crate::cli::contest::game::{CLOCK, HostedGame};
use crate::game::{Card, Position, Seat};
use crate::judge::cases::as_request;
use crate::judge::failure::{Failure, Played, Repeat};
use crate::judge::session::{Session, Stage};
use crate::judge::tally::{Cut, Mark, Tally};
use crate::judge::verdict::{Fault, Response};
use crate::judge::{Report, Verdict, explain};

const OUT_OF_TIME: &str =
    "The bot took over 120 seconds in one game, and the real server would have it lose on time.";

pub(crate) struct Trial<'a> {
    contender: &'a Contender,
    /// Whether what the real server would refuse is a failure, and not a warning.
    is_strict: bool,
    warnings: Vec<String>,
}

/// One game to play.
#[derive(Clone, Copy)]
struct Fixture<'a> {
    opening: &'a Position,
    defence: Defence,
    /// The judge follows this for as long as the bot does.
    script: &'a [Card],
    /// From then on, the bot's next move is its last.
    due: Option<Instant>,
}

enum Ending {
    Won,
    /// Every move so far was right, but the run is behind its pace.
    Adjourned,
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
        is_strict: bool,
    ) -> io::Result<Report> {
        let mut trial = Self { contender, is_strict, warnings: Vec::new() };
        let is_grading = session.settings.is_grading;
        let weight = |one: &Schedule| if one.is_timed || is_grading { one.games.len() as u32 } else { 0 };
        let suites = Vec::from_iter(schedules.iter().map(|one| (one.name.as_str(), weight(one))));
        let report =
            session.gather(&suites, |session, index, time| trial.judge(session, &schedules[index], time))?;
        Ok(Report { warnings: trial.warnings, is_strict, ..report })
    }

    fn judge(&mut self, session: &mut Session, schedule: &Schedule, time: Duration) -> io::Result<Tally> {
        let (started, is_grading) = (Instant::now(), session.settings.is_grading);
        let mut tally = Tally::new(&schedule.name, "game", schedule.games.len());
        // A grade has no use for part of a game, and a judge plays at least one.
        let budget = session.solver.budget().within(if is_grading { time } else { Duration::MAX });
        for (index, (opening, defence)) in schedule.games.iter().enumerate() {
            tally.cut = session.cut().or((index > 0 && started.elapsed() >= time).then_some(Cut::TimeLimit));
            if tally.cut.is_some() {
                break;
            }
            (session.progress)(&tally, Stage::Asking);
            // A slow bot is better asked the first moves of every game than all the moves of the small ones.
            let due =
                started.checked_add(time / tally.total as u32 * (index as u32 + 1)).filter(|_| !is_grading);
            let fixture = Fixture { opening, defence: *defence, script: &[], due };
            match self.play(session, fixture, &budget)? {
                Ending::Won => tally.marks.push(Mark::Right),
                Ending::Adjourned => {
                    tally.marks.push(Mark::Right);
                    tally.adjourned += 1;
                }
                Ending::Stopped => {
                    tally.cut = session.cut().or(Some(Cut::TimeLimit));
                    break;
                }
                Ending::Failed(found) => {
                    let (fault, game) = *found;
                    let position = as_request(&fault.position).expect("the bot was to move");
                    let mut failure = Failure::new(&schedule.name, Fault { position, ..fault.clone() });
                    if session.settings.looks_into(fault.verdict, &tally) {
                        let again = Fixture { script: &game.moves, due: None, ..fixture };
                        failure.repeat = repeat(&fault, self.play(session, again, &budget)?);
                        failure.explanation = explain::fault(&fault, &mut session.solver);
                    }
                    failure.game = Some(game);
                    tally.fail(Mark::Missed, failure);
                    (session.progress)(&tally, Stage::Found);
                    if session.settings.stops_at(&fault.response) {
                        break;
                    }
                }
                Ending::Unsettled(limit) => tally.unsettle(opening, limit),
            }
        }
        (tally.time, tally.charged) = (started.elapsed(), started.elapsed());
        Ok(tally)
    }

    fn play(&mut self, session: &mut Session, fixture: Fixture, budget: &Budget) -> io::Result<Ending> {
        let Fixture { opening, defence, script, due } = fixture;
        let seat = match session.solver.within(session.settings.solve_time, |solver| solver.winner(opening)) {
            Ok(winner) => winner.expect("one of two players wins"),
            Err(limit) => return Ok(Ending::Unsettled(limit)),
        };
        let names = if seat == Seat::FIRST { ["bot", "cardnim judge"] } else { ["cardnim judge", "bot"] };
        let mut game = HostedGame::new(opening, names, CLOCK);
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
            let response = trouble.take().unwrap_or_else(|| game.timed(|game| bot.next_move(game, budget)));
            if response.card().is_none() && budget.check().is_err() {
                return Ok(Ending::Stopped);
            }
            let mut lapses = bot.host().map(|host| host.lapses()).unwrap_or_default();
            lapses.extend(game.time_left(seat).is_zero().then_some(OUT_OF_TIME));
            let response = self.heed(&lapses, response);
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
            if due.is_some_and(|due| Instant::now() >= due) {
                return Ok(if game.position.is_over() { Ending::Won } else { Ending::Adjourned });
            }
            bot.host().into_iter().for_each(|host| host.acknowledge(&game));
        }
        bot.dismiss(&game);
        Ok(Ending::Won)
    }

    /// What `response` comes to, after the `lapses` that led up to it.
    fn heed(&mut self, lapses: &[&str], response: Response) -> Response {
        if self.is_strict && !lapses.is_empty() && response.card().is_some() {
            return Response::Broken {
                verdict: Verdict::ServerWouldRefuse,
                text: response.text(),
                why: lapses.join("\n"),
            };
        }
        for &lapse in lapses {
            if self.warnings.iter().all(|known| known != lapse) {
                self.warnings.push(lapse.to_owned());
            }
        }
        response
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
