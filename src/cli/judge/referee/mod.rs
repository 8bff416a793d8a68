//! Judging a contest bot by playing it. The bot has the winning side, so it must never let the win go.

mod bot;
pub(super) mod schedule;

use std::io;
use std::time::{Duration, Instant};

use bot::Bot;
use schedule::{Defence, Schedule};

use crate::budget::SolveError;
use crate::cli::contest::host::{Host, HostedGame};
use crate::cli::program::process::Launch;
use crate::game::{Card, Position};
use crate::judge::cases::as_request;
use crate::judge::explain;
use crate::judge::failure::{Failure, Played, Repeat};
use crate::judge::report::{Report, Tally};
use crate::judge::session::Session;
use crate::judge::verdict::{Fault, Response, grade};

pub(crate) struct Referee<'a> {
    pub(crate) session: Session<'a>,
    pub(crate) launch: &'a Launch,
    /// Starts a server for one game.
    pub(crate) host: &'a dyn Fn() -> io::Result<Box<dyn Host>>,
    /// For the timed suites together. Games are adjourned to keep pace with it, and none starts after it.
    pub(crate) time_limit: Duration,
}

enum Ending {
    Won,
    /// Every move so far was right, but the run is behind its pace.
    Adjourned,
    /// The bot's first fault, and the game up to there.
    Failed(Box<(Fault, HostedGame)>),
    Unsettled(SolveError),
}

impl Referee<'_> {
    /// Fails only if the server or the bot cannot be started.
    pub(crate) fn run(&mut self, schedules: &[Schedule]) -> io::Result<Report> {
        let mut time_left = self.time_limit;
        Report::gather(schedules.iter().map(|schedule| schedule.name.as_str()), |index| {
            let schedule = &schedules[index];
            if !schedule.is_timed {
                return self.judge(schedule, Duration::MAX);
            }
            let timed = schedules[index..].iter().filter(|later| later.is_timed);
            let games_left: usize = timed.map(|later| later.games.len()).sum();
            let tally = self.judge(schedule, time_left / games_left as u32 * schedule.games.len() as u32)?;
            time_left = time_left.saturating_sub(tally.time);
            Ok(tally)
        })
    }

    fn judge(&mut self, schedule: &Schedule, time: Duration) -> io::Result<Tally> {
        let started = Instant::now();
        let mut tally = Tally::new(&schedule.name, "game", schedule.games.len());
        for (index, (opening, defence)) in schedule.games.iter().enumerate() {
            if index > 0 && started.elapsed() >= time {
                tally.is_cut_short = true;
                break;
            }
            (self.session.progress)(&tally, false);
            // A slow bot is better asked the first moves of every game than all the moves of the small ones.
            let due = started.checked_add(time / tally.total as u32 * (index as u32 + 1));
            match self.play(opening, *defence, &[], due)? {
                Ending::Won => tally.passed += 1,
                Ending::Adjourned => {
                    (tally.passed, tally.adjourned) = (tally.passed + 1, tally.adjourned + 1)
                }
                Ending::Failed(found) => {
                    let (fault, game) = *found;
                    let stops = fault.response.is_fatal() || !self.session.settings.keep_going;
                    let is_new = tally.failures.iter().all(|known| known.verdict() != fault.verdict);
                    let mut failure = failure(&schedule.name, &fault, &game);
                    if is_new {
                        failure.repeat = self.repeat(&fault, &game, *defence)?;
                        failure.explanation = explain::fault(&fault, &mut self.session.solver);
                    }
                    tally.failures.push(failure);
                    if stops {
                        break;
                    }
                }
                Ending::Unsettled(limit) => tally.unsettled.push((opening.clone(), limit)),
            }
        }
        tally.time = started.elapsed();
        Ok(tally)
    }

    fn repeat(&mut self, fault: &Fault, game: &HostedGame, defence: Defence) -> io::Result<Repeat> {
        Ok(match self.play(&game.opening, defence, &game.moves, None)? {
            Ending::Failed(again)
                if again.0.position == fault.position && again.0.verdict == fault.verdict =>
            {
                Repeat::Repeated
            }
            _ => Repeat::NotRepeated,
        })
    }

    /// The judge follows `script` for as long as the bot does. Once `due`, the bot's next move is its last.
    fn play(
        &mut self,
        opening: &Position,
        defence: Defence,
        script: &[Card],
        due: Option<Instant>,
    ) -> io::Result<Ending> {
        let mut game = match self
            .session
            .solver
            .within(self.session.settings.solve_time, |solver| solver.winner(opening))
        {
            Ok(winner) => HostedGame::new(opening, winner.expect("one of two players wins")),
            Err(limit) => return Ok(Ending::Unsettled(limit)),
        };
        let mut bot = Bot::start(self.launch, (self.host)()?, &game)?;
        let mut trouble = bot.admit(&game).err();
        while let Some(mover) = game.position.mover() {
            if mover != game.guest {
                let scripted = script.strip_prefix(&game.moves[..]).and_then(<[_]>::first).copied();
                let card = scripted
                    .unwrap_or_else(|| defence.card(&game.position, game.guest, &mut self.session.solver));
                game.play(card).expect("the defence holds its card");
                continue;
            }
            let started = Instant::now();
            let response = trouble.take().unwrap_or_else(|| bot.next_move(&game));
            game.clock = game.clock.saturating_sub(started.elapsed());
            let card = if let Response::Reply(reply) = response { reply.card() } else { None };
            match self
                .session
                .solver
                .within(self.session.settings.solve_time, |solver| grade(&game.position, response, solver))
            {
                Ok(None) => game.play(card.expect("only a move passes")).expect("only a legal move passes"),
                Ok(Some(fault)) => return Ok(Ending::Failed(Box::new((fault, game)))),
                Err(limit) => return Ok(Ending::Unsettled(limit)),
            }
            if due.is_some_and(|due| Instant::now() >= due) {
                return Ok(if game.position.is_over() { Ending::Won } else { Ending::Adjourned });
            }
            bot.acknowledge(&game);
        }
        bot.dismiss(&game);
        Ok(Ending::Won)
    }
}

fn failure(suite: &str, fault: &Fault, game: &HostedGame) -> Failure {
    let position = as_request(&fault.position).expect("the bot was to move");
    let mut failure = Failure::new(suite, Fault { position, ..fault.clone() });
    failure.game =
        Some(Played { opening: game.opening.clone(), seat: game.guest, moves: game.moves.clone() });
    failure
}
