//! Judging a contest bot by playing it. The bot has the winning side, so it must never let the win go.

use std::io;
use std::time::Duration;

use super::contender::Contender;
use super::schedule::{Game, Schedule};
use super::turns::{self, Players};
use crate::budget::Budget;
use crate::contest::game::{CLOCK, HostedGame};
use crate::game::{Card, Seat};
use crate::judge::cases::as_request;
use crate::judge::failure::{Failure, Played, Repeat};
use crate::judge::{Ending, Exam, Response, Session, Tally, Verdict, explain};

pub(crate) struct Trial<'a> {
    contender: &'a Contender,
    /// The bot's time for a whole game.
    clock: Duration,
}

impl Exam for Trial<'_> {
    type Question = Game;
    const UNIT: &'static str = "game";

    fn put(
        &mut self,
        session: &mut Session,
        schedule: &Schedule,
        tally: &mut Tally,
        budget: &Budget,
    ) -> io::Result<Ending> {
        let (started, fixture) = (session.settings.timer.now(), &schedule.questions[tally.reached]);
        let play = |session: &mut Session, script: &[Card]| {
            self.play(session, &schedule.name, fixture, script, budget)
        };
        let mut ending = play(session, &fixture.script)?;
        tally.charged += session.settings.timer.since(started);
        tally.ended_early += usize::from(matches!(ending, Ending::Stopped));
        if let Ending::Failed(failure) = &mut ending {
            if let Some(game) = failure.game.as_ref().filter(|_| session.looks_into(failure.verdict(), tally))
            {
                failure.repeat = match play(session, &game.moves)? {
                    Ending::Failed(again) if again.headline() == failure.headline() => Repeat::Repeated,
                    Ending::Stopped | Ending::Unsettled(..) => Repeat::Untried,
                    _ => Repeat::NotRepeated,
                };
                failure.explanation = explain::fault(&failure.fault, &mut session.solver);
            }
            // It is explained by the seats of the game, and listed as a request.
            failure.found_at = as_request(failure.position()).expect("the bot was to move");
            failure.fault.position = failure.found_at.clone();
        }
        Ok(ending)
    }
}

impl<'a> Trial<'a> {
    pub(crate) fn new(contender: &'a Contender) -> Self {
        Self { contender, clock: CLOCK }
    }

    fn play(
        &self,
        session: &mut Session,
        suite: &str,
        Game { opening, defence, .. }: &Game,
        script: &[Card],
        budget: &Budget,
    ) -> io::Result<Ending> {
        let seat = match session.solver.within(session.settings.solve_time, |solver| solver.winner(opening)) {
            Ok(winner) => winner.expect("one of two players wins"),
            Err(limit) => return Ok(Ending::Unsettled(opening.clone(), limit)),
        };
        let names = if seat == Seat::FIRST { ["bot", "cardnim judge"] } else { ["cardnim judge", "bot"] };
        let (mut game, mut players) = (HostedGame::new(opening, names, self.clock), Players::default());
        game.timer = session.settings.timer.clone();
        let mut bot = self.contender.start(&game, seat)?;
        // One that does not join fails at its first turn, which finds its seat empty.
        let mut absence = bot.admit(&game, budget).err();
        bot.rest();
        players[seat.index()] = absence.is_none().then_some(bot);
        let played = turns::play(&mut game, &mut players, budget, |game, mover, response| {
            let Some(mut response) = response.or_else(|| absence.take_if(|_| mover == seat)) else {
                let scripted = script.strip_prefix(&game.moves[..]).and_then(<[_]>::first).copied();
                let defend = |game: &HostedGame| defence.card(&game.position, seat, &mut session.solver);
                return Ok(scripted.unwrap_or_else(|| game.timed(defend)));
            };
            if response.card().is_none() && budget.check().is_err() {
                return Err(Ending::Stopped);
            }
            if game.time_left(seat).is_zero() {
                let clock = self.clock.as_secs_f64();
                let why = format!("The bot took over {clock} seconds in one game, and would lose on time.");
                response =
                    Response::Broken { verdict: Verdict::ServerWouldRefuse, text: response.text(), why };
            }
            let card = response.card();
            match session.grade(&game.position, response) {
                Ok(None) => Ok(card.expect("only a move passes")),
                Ok(Some(fault)) => {
                    let mut failure = Failure::new(suite, fault);
                    failure.game = Some(Played { opening: opening.clone(), seat, moves: game.moves.clone() });
                    Err(Ending::Failed(failure.into()))
                }
                Err(limit) => Err(Ending::Unsettled(opening.clone(), limit)),
            }
        });
        players.iter_mut().flatten().filter(|_| played.is_ok()).for_each(|bot| bot.dismiss(&game));
        Ok(played.err().unwrap_or(Ending::Right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::referee::schedule;
    use crate::game::Position;
    use crate::judge::Settings;
    use crate::judge::Source;
    use crate::solve::Solver;

    #[test]
    fn a_bot_that_overruns_its_clock_fails_though_its_moves_are_right() {
        let slow = Contender::Guesser(|position: &Position| {
            std::thread::sleep(Duration::from_millis(5));
            position.moves().next().unwrap()
        });
        let games =
            schedule::of(Source::Positions(vec!["1/1".parse().unwrap()]), Default::default(), 0).unwrap();
        let verdicts = |clock| {
            let session = &mut Session::new(Settings::default(), Solver::new(), &());
            let tally = &session.run(&games, &mut Trial { contender: &slow, clock }).unwrap().tallies[0];
            (tally.passed(), Vec::from_iter(tally.failures.iter().map(Failure::verdict)))
        };
        assert_eq!(verdicts(CLOCK), (3, vec![]));
        assert_eq!(verdicts(Duration::from_millis(4)), (0, vec![Verdict::ServerWouldRefuse]));
    }
}
