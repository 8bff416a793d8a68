use std::time::Duration;

use clap::Args;

use super::args::{PositionArgs, Setup, SolverArgs};
use super::input::next_line;
use super::outcome::{Exit, Failure, Outcome};
use super::output;
use crate::game::names::Names;
use crate::game::{Card, Position, Seat, Team};
use crate::solve::Solver;
use crate::strategy::choice::{self, Choice};
use crate::strategy::narration;
use crate::text::quoted;

const THINKING_TIME: Duration = Duration::from_secs(5);
const COMMANDS: &str = "Type a card to play it, or hint, undo or quit.";

/// Play a position against the solver, with hints and undo
#[derive(Args)]
#[command(
    mut_arg("team", |arg| arg.visible_alias("as").help("The players whom you play [default: the mover]")),
    mut_arg("timeout", |arg| arg.help("Think for at most this long on a move or a hint [default: 5]")),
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
    /// The position before each of the person's moves.
    undone_to: Vec<Position>,
    person: Team,
    names: &'a Names,
    solver: Solver,
    thinking_time: Duration,
}

impl Play {
    pub(super) fn run(self) -> Outcome {
        let setup = self.position.resolve()?;
        let Setup { position, names, .. } = &setup;
        output::line(setup.restated())?;
        if position.is_over() {
            output::line(narration::winner(position, position.winner(), names))?;
            return Ok(Exit::Done);
        }
        let mut game = Sitting {
            position: position.clone(),
            undone_to: Vec::new(),
            person: setup.team_or_mover(),
            names,
            solver: self.solver.untimed_solver(),
            thinking_time: self.solver.timeout.unwrap_or(THINKING_TIME),
        };
        output::line(format_args!("You play {}. {COMMANDS}", names.of_team(game.person)))?;
        game.let_others_play()?;
        while game.take_command()? {}
        Ok(Exit::Done)
    }
}

impl Sitting<'_> {
    /// Whether to go on.
    fn take_command(&mut self) -> Result<bool, Failure> {
        let mover = self.position.mover();
        if mover.is_none() && self.undone_to.is_empty() {
            return Ok(false);
        }
        output::text(format_args!(
            "{}> ",
            mover.map_or("undo or quit".to_owned(), |seat| self.names.of(seat))
        ))?;
        let Some(line) = next_line()? else {
            return output::line("").map(|()| false);
        };
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        match (word.as_str(), mover) {
            ("q" | "quit" | "exit", _) => return Ok(false),
            ("u" | "undo", _) => self.undo()?,
            (_, None) => output::line("The game is over.")?,
            ("h" | "hint", Some(mover)) => output::line(self.hint(mover))?,
            ("" | "?" | "help", _) => output::line(COMMANDS)?,
            (_, Some(mover)) => match word.parse::<Card>() {
                Ok(card) if self.position.hand(mover).contains(card) => {
                    self.undone_to.push(self.position.clone());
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
        self.position = next;
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let Some(earlier) = self.undone_to.pop() else { return output::line("There is nothing to undo.") };
        self.position = earlier;
        self.show()
    }

    fn show(&self) -> Result<(), Failure> {
        if let Some(winner) = self.position.winner() {
            return output::line(format_args!("{} wins.", self.names.of(winner)));
        }
        let rows = self.position.still_in().map(|seat| (self.names.of(seat), self.position.hand(seat)));
        let width = rows.clone().map(|(name, _)| name.chars().count()).fold("stones".len(), usize::max);
        let rows: String = rows.map(|(name, hand)| format!("  {name:width$}  {hand}\n")).collect();
        output::text(format_args!("\n  {:width$}  {}\n{rows}", "stones", self.position.pile()))
    }

    fn hint(&mut self, mover: Seat) -> String {
        // A person who plays every seat has no side but the mover's.
        let plays_all = self.person.rest(self.position.players()).is_empty();
        let side = if plays_all { mover.into() } else { self.person };
        let Choice { card, wins } =
            choice::choose(&self.position, side, &mut self.solver, self.thinking_time);
        match wins {
            Some(true) => format!("{card} forces a win."),
            Some(false) => format!("No card forces a win. Try {card}, and hope for a mistake."),
            None => format!("This was not solved within the limits (see --timeout). {card} is a guess."),
        }
    }
}
