use std::time::Duration;

use clap::Args;

use super::args::{PositionArgs, SolverArgs};
use super::input::next_line;
use super::outcome::{Failure, Outcome, Status};
use super::{columns, output};
use crate::game::names::Names;
use crate::game::{Card, Position, Seat, Team};
use crate::solve::Solver;
use crate::strategy::choice::{self, Choice};
use crate::strategy::explanation::{Explanation, READABLE};
use crate::strategy::narration;
use crate::strategy::puzzle::Puzzle;
use crate::strategy::review::{Finding, Review};
use crate::text::{counted, quoted};

const THINKING_TIME: Duration = Duration::from_secs(5);
const COMMANDS: &str = "Type a card to play it, or hint, why, undo or quit.";

/// Play a position against the solver, with hints, explanations and undo
#[derive(Args)]
#[command(
    mut_arg("team", |arg| arg.visible_alias("as").help("The players whom you play [default: the mover]")),
    mut_arg("timeout", |arg| arg.help("Think for at most this long on a move, a hint or an explanation [default: 5]")),
    after_help = "Examples:
  cardnim play 10 1..5 1..5
  cardnim play 100 1..25 1..25 --as Bob"
)]
pub(super) struct Play {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

struct Sitting<'a> {
    position: Position,
    /// Each card played, after the position in which it was.
    history: Vec<(Position, Card)>,
    person: Team,
    names: &'a Names,
    solver: Solver,
    thinking_time: Duration,
}

impl Play {
    pub(super) fn run(self) -> Outcome {
        let puzzle = self.position.resolve()?;
        let Puzzle { position, names, .. } = &puzzle;
        output::line(puzzle.restated())?;
        if position.is_over() {
            output::line(narration::winner(position, position.winner(), names))?;
            return Ok(Status::Passed);
        }
        let mut game = Sitting {
            position: position.clone(),
            history: Vec::new(),
            person: puzzle.team_or_mover(),
            names,
            solver: self.solver.untimed_solver(),
            thinking_time: self.solver.timeout.unwrap_or(THINKING_TIME),
        };
        output::line(format_args!("You play {}. {COMMANDS}", names.of_team(game.person)))?;
        game.let_others_play()?;
        while output::check_is_read().is_ok() && game.take_command()? {}
        Ok(Status::Passed)
    }
}

impl Sitting<'_> {
    /// Whether to go on.
    fn take_command(&mut self) -> Result<bool, Failure> {
        let mover = self.position.mover();
        if mover.is_none() && self.last_own_move().is_none() {
            return Ok(false);
        }
        output::text(format_args!(
            "{}> ",
            mover.map_or("why, undo or quit".to_owned(), |seat| self.names.of(seat))
        ))?;
        let Some(line) = next_line()? else {
            return output::line("").map(|()| false);
        };
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        match (word.as_str(), mover) {
            ("q" | "quit" | "exit", _) => return Ok(false),
            ("u" | "undo", _) => self.undo()?,
            ("w" | "why", _) => output::text(self.why())?,
            (_, None) => output::line("The game is over.")?,
            ("h" | "hint", Some(mover)) => output::line(self.hint(mover))?,
            ("" | "?" | "help", _) => output::line(COMMANDS)?,
            (_, Some(mover)) => match word.parse::<Card>() {
                Ok(card) if self.position.hand(mover).contains(card) => {
                    self.play(card)?;
                    self.let_others_play()?;
                }
                _ => {
                    let hand = self.position.hand(mover);
                    output::line(format_args!(
                        "{} is not one of your cards, {hand}. {COMMANDS}",
                        quoted(&word)
                    ))?;
                }
            },
        }
        Ok(true)
    }

    /// Plays on until it is the person's turn, and shows where things stand.
    fn let_others_play(&mut self) -> Result<(), Failure> {
        while self.position.mover().is_some_and(|mover| !self.person.contains(mover)) {
            let choice = choice::choose(&self.position, self.person, &mut self.solver, self.thinking_time);
            self.play(choice.card)?;
        }
        self.show()
    }

    fn play(&mut self, card: Card) -> Result<(), Failure> {
        let next = self.position.play(card).map_err(Failure::input)?;
        output::line(narration::play(&self.position, card, &next, self.names))?;
        self.history.push((std::mem::replace(&mut self.position, next), card));
        Ok(())
    }

    fn last_own_move(&self) -> Option<usize> {
        self.history
            .iter()
            .rposition(|(before, _)| before.mover().is_some_and(|mover| self.person.contains(mover)))
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let Some(index) = self.last_own_move() else { return output::line("There is nothing to undo.") };
        self.position = self.history.split_off(index).swap_remove(0).0;
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        if let Some(winner) = self.position.winner() {
            return output::line(format_args!("{} wins.\n{}", self.names.of(winner), self.post_mortem()));
        }
        let hands =
            self.position.still_in().map(|seat| (self.names.of(seat), self.position.hand(seat).to_string()));
        let rows = [("stones".to_owned(), self.position.pile().to_string())].into_iter().chain(hands);
        let rows = Vec::from_iter(rows.map(|(name, value)| vec![format!("  {name}"), value]));
        output::text(format_args!("\n{}", columns::aligned(&rows, &[])))
    }

    /// Who plays together with `seat`. A person who plays every seat has no side but the mover's.
    fn sides(&self) -> impl Fn(Seat) -> Team + use<> {
        let (person, others) = (self.person, self.person.rest(self.position.players()));
        move |seat| match others.contains(seat) {
            _ if others.is_empty() => seat.into(),
            true => others,
            false => person,
        }
    }

    fn findings(&mut self) -> Vec<(usize, Finding)> {
        let (moves, sides) = (Vec::from_iter(self.history.iter().map(|(_, card)| *card)), self.sides());
        let start = self.history.first().map_or(&self.position, |(start, _)| start);
        self.solver
            .within(self.thinking_time, |solver| Review::default().findings((start, &moves), sides, solver))
    }

    /// Which moves of the game threw a win away.
    fn post_mortem(&mut self) -> String {
        let (mut lines, mut undecided) = (Vec::new(), 0);
        for (index, finding) in self.findings() {
            let (before, card) = &self.history[index];
            match finding {
                Finding::Blunder(better) => lines.push(format!(
                    "{} threw the win away with {card}, at {}. {better} wins.",
                    self.names.of_winner(before.mover()),
                    counted(before.pile(), "stone")
                )),
                Finding::Undecided => undecided += 1,
            }
        }
        if undecided > 0 {
            lines.push(format!(
                "{} could not be checked within the limits (see --timeout).",
                counted(undecided, "move")
            ));
        }
        if lines.is_empty() { "No move threw a win away.".to_owned() } else { lines.join("\n") }
    }

    /// The worked solution of the position. Once the game is over, that of the last blunder, or else of the start.
    fn why(&mut self) -> String {
        let mut position = self.position.clone();
        if position.is_over() {
            let blunder = self.findings().into_iter().rfind(|(_, finding)| *finding != Finding::Undecided);
            position = self.history[blunder.map_or(0, |(index, _)| index)].0.clone();
        }
        let team = position.mover().filter(|_| position.players() > 2).map(self.sides());
        let setting = narration::setting(&position, &[], self.names);
        let explain = |solver: &mut Solver| {
            Explanation::new(&position, team, self.names, READABLE, solver)?.prose(&setting, "")
        };
        let explained = self.solver.within(self.thinking_time, explain);
        explained
            .unwrap_or_else(|_| "This could not be explained within the limits (see --timeout).\n".to_owned())
    }

    fn hint(&mut self, mover: Seat) -> String {
        let side = self.sides()(mover);
        let Choice { card, wins } =
            choice::choose(&self.position, side, &mut self.solver, self.thinking_time);
        match wins {
            Some(true) => format!("{card} forces a win."),
            Some(false) => format!("No card forces a win. Try {card}, and hope for a mistake."),
            None => format!("This was not solved within the limits (see --timeout). {card} is a guess."),
        }
    }
}
