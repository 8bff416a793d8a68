use std::ffi::OsString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::Args;

use super::args::{SolverArgs, seconds};
use super::contest::guest::{Chooser, Ending, Event};
use super::contest::thinker::{Thinker, share_of_clock};
use super::contest::{http, tcp};
use super::outcome::{Failure, Outcome, Status};
use super::program::Program;
use super::program::launch::Launch;
use super::program::process::POLL;
use super::referee::bout::Forfeit;
use super::referee::player::ask_for_a_card;
use super::{output, signals};
use crate::budget::Budget;
use crate::game::{MAX_CARDS, Position};
use crate::judge::Reply;
use crate::judge::subject::Subject;
use crate::judge::verdict::Response;
use crate::strategy::choice::Choice;
use crate::text::{counted, printable};

/// Play one game on a contest server, with our solver or with yours
#[derive(Args)]
#[command(
    mut_arg("timeout", |arg| arg.help("Think for at most this long on any move")),
    after_help = "The exit status is 0 once the game has ended, whoever won, or 1 if COMMAND failed to give a move.

Examples:
  cardnim bot --tcp localhost:5000
  cardnim bot --server http://localhost:8000 --game K7PX --seat 2
  cardnim bot --tcp localhost:5000 --name Ada -- python3 solver.py"
)]
pub(super) struct Bot {
    /// Play the moves of this program, which speaks the line protocol of `cardnim judge`
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Play on this TCP server, whatever the HTTP settings say
    #[arg(long, value_name = "HOST:PORT")]
    tcp: Option<String>,
    /// With --tcp, the k of the hands 1..k, for a server that does not say
    #[arg(long, value_name = "K", requires = "tcp", value_parser = clap::value_parser!(u16).range(1..=MAX_CARDS as i64))]
    cards: Option<u16>,
    /// The time for all our moves, and to reach the server. An HTTP server then reports its own
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    clock: Duration,
    /// Play on this HTTP server
    #[arg(long, value_name = "URL", env = "CARDNIM_SERVER")]
    server: Option<String>,
    /// The game's id on the HTTP server
    #[arg(long, value_name = "ID", env = "CARDNIM_GAME")]
    game: Option<String>,
    /// The seat to ask the HTTP server for: 1 or 2 [default: the first that is free]
    #[arg(long, value_name = "N", env = "CARDNIM_SEAT")]
    seat: Option<String>,
    /// The name to play under
    #[arg(long, env = "CARDNIM_NAME", default_value = "cardnim")]
    name: String,
    /// The picture to ask the HTTP server for, from 1 to 16
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=16))]
    avatar: Option<u8>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Bot {
    pub(super) fn run(self) -> Outcome {
        if self.command.is_empty() {
            let mut thinker = Thinker::new(self.solver.untimed_solver(), self.solver.timeout);
            return self
                .play(&mut |position, clock| thinker.choose(position, clock))
                .map(|()| Status::Passed);
        }
        let ((ask, questions), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        // The game waits on the network, so it has a thread of its own. This one can end the program at a signal.
        thread::scope(|scope| {
            signals::winding_down(Budget::default(), |budget| {
                let mut program =
                    Program::new(&Launch { words: self.command.clone(), timeout: self.solver.time() });
                program.restart().map_err(Failure::input)?;
                let bot = &self;
                let game = scope.spawn(move || {
                    bot.play(&mut |position, clock| {
                        let _ = ask.send((position.clone(), clock));
                        answers.recv().expect("the sender outlives the game")
                    })
                });
                let mut failures = 0;
                loop {
                    budget.check()?;
                    let (position, clock) = match questions.recv_timeout(POLL) {
                        Ok(question) => question,
                        Err(RecvTimeoutError::Timeout) => continue,
                        Err(RecvTimeoutError::Disconnected) => break,
                    };
                    let choice = choice_of(&mut program, &position, clock, &budget);
                    budget.check()?;
                    failures += usize::from(choice.is_err());
                    let _ = answer
                        .send(choice.unwrap_or_else(|response| stand_in(&mut program, &position, &response)));
                }
                game.join().expect("playing does not panic").map(|()| Status::of(failures, 0))
            })
        })
    }

    fn play(&self, choose: Chooser) -> Result<(), Failure> {
        // Losing the log is no reason to lose the game.
        let mut tell = |event: Event| match event {
            Event::Waiting { .. } => output::note(describe(&event)),
            _ => drop(output::line(describe(&event))),
        };
        let ending = match &self.tcp {
            Some(address) => {
                tcp::play(address, &printable(&self.name), self.cards, self.clock, choose, &mut tell)
            }
            None => http::play(&self.venue()?, self.clock, choose, &mut tell),
        };
        output::line(match ending.map_err(Failure::input)? {
            Ending::Won => "Won.".to_owned(),
            Ending::Lost => "Lost.".to_owned(),
            Ending::Aborted(reason) => format!("The game ended with no winner: {reason}"),
        })
    }

    /// Launchers set a variable to nothing, or the seat to 0, to leave it open.
    fn venue(&self) -> Result<http::Venue<'_>, Failure> {
        let [server, game, seat] = [&self.server, &self.game, &self.seat]
            .map(|given| given.as_deref().filter(|text| !text.is_empty()));
        let (Some(server), Some(game)) = (server, game) else {
            return Err(Failure::input("say where to play: --tcp HOST:PORT, or --server URL and --game ID"));
        };
        let seat = match seat {
            None | Some("0") => None,
            Some("1") => Some(1),
            Some("2") => Some(2),
            Some(_) => return Err(Failure::input("--seat is 1 or 2")),
        };
        Ok(http::Venue {
            server,
            game,
            name: &self.name,
            seat,
            avatar: self.avatar.filter(|&number| number > 0),
        })
    }
}

fn choice_of(
    program: &mut Program,
    position: &Position,
    clock: Duration,
    budget: &Budget,
) -> Result<Choice, Response> {
    let budget = budget.within(share_of_clock(position, clock, 1));
    let (card, wins) = ask_for_a_card(program, position, &budget)?;
    position.play(card).map(|_| Choice { card, wins }).map_err(|_| Response::Reply(Reply::Move(card)))
}

/// The game may yet be won after a `response` that is no move, and leaving it would keep the opponent waiting.
fn stand_in(program: &mut Program, position: &Position, response: &Response) -> Choice {
    let Forfeit { verdict, why, .. } = Forfeit::of(position.mover().expect("it is our turn"), response);
    output::note(format_args!("{verdict} at {position}, so the smallest card is played. {why}"));
    // If it does not start, the next request tells.
    let _ = program.restart();
    Choice { card: position.moves().next().expect("we hold a card"), wins: None }
}

fn describe(event: &Event) -> String {
    match event {
        Event::Waiting { error, patience } => {
            format!("{error}. Trying again for up to {:.1} s.", patience.as_secs_f64())
        }
        Event::Seated(seat) => format!("Playing in seat {}.", seat.index() + 1),
        Event::Moved { position, choice, clock } => {
            let outlook = match choice.wins {
                Some(true) => "a forced win",
                Some(false) => "lost against best play",
                None => "not solved yet",
            };
            let (pile, left) = (counted(position.pile(), "stone"), clock.as_secs_f64());
            format!("{pile}: played {} ({outlook}), {left:.1} s left.", choice.card)
        }
    }
}
