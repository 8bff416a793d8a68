use std::path::PathBuf;

use clap::Args;

use super::args::{PositionArgs, SolverArgs};
use super::output::{self, Outcome};
use super::variant::RuleFlags;
use crate::files::OutFile;
use crate::game::notation;
use crate::job::{Refusal, Spelling};
use crate::scenario::{Moves, Scenario, append};
use crate::solve::Solver;
use crate::status::Status;
use crate::strategy::Puzzle;
use crate::text::{place, quoted};
use crate::variant::{Given, Grid, Rules, Survey};

/// Write a scenario with its answers filled in
#[derive(Args)]
#[command(
    mut_arg("position", |arg| arg.help("The stones or a range of them, then each hand: 10 1..5 1..5. Or a related game")),
    mut_args(|arg| if arg.get_help_heading() == Some("Rules") { arg.hide(true) } else { arg }),
    after_help = "A related game takes the flags that it has in `cardnim variant`.

Examples:
  cardnim new 12 1..5 1..5 --title \"twelve stones\" --out fixtures/puzzles/mine.yaml
  cardnim new 1..40 1..5 1..5 --rules pass-on
  cardnim new nim --position 3,4,5
  cardnim new subtraction --take 2,5,7 --stones 0..40"
)]
pub(super) struct New {
    #[command(flatten)]
    position: PositionArgs,
    /// The scenario's name [default: the position]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Tag the scenario. Repeat it, or join tags with commas
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Append to this file, which may be new, instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// State one winning move, and not all of them, which can take far longer on a large game
    #[arg(long)]
    one_move: bool,
    /// The piles of a related game of one pile
    #[arg(long, value_name = "A..B")]
    stones: Option<String>,
    /// The numbers of a related game's position, each of which may be a range
    #[arg(long = "position", value_name = "N,N,...", conflicts_with = "stones", allow_hyphen_values = true)]
    numbers: Option<String>,
    #[command(flatten)]
    flags: RuleFlags,
    #[command(flatten)]
    solver: SolverArgs,
}

enum Subject {
    Puzzle(Puzzle),
    Piles(std::ops::RangeInclusive<u32>, Puzzle),
    Related(Rules, Grid),
}

impl New {
    pub(super) fn run(mut self) -> Outcome {
        let (subject, usual_title) = self.subject()?;
        let title = self.title.unwrap_or(usual_title);
        if self.tag.iter().chain([&title]).any(|text| text.trim().is_empty()) {
            return Err(Refusal::input("--title and --tag cannot be blank"));
        }
        let out = self.out.map(|path| OutFile::claim(&path, append::KIND)).transpose()?;
        if let Some(out) = &out
            && let Some(twin) = append::saved(out)?.iter().find(|saved| saved.name().trim() == title.trim())
        {
            let place = place(&out.path, Some(twin.line()));
            output::note(format_args!(
                "warning: {place} already has a scenario named {} (see --title)",
                quoted(&title)
            ));
        }
        let (heading, moves) = ((&*title, self.tag), if self.one_move { Moves::One } else { Moves::All });
        let scenario = self.solver.run(|solver: &mut Solver| match subject {
            Subject::Puzzle(puzzle) => Ok(Scenario::answered(heading, &puzzle, moves, solver)?),
            Subject::Piles(piles, puzzle) => Scenario::of_piles(heading, piles, &puzzle, solver),
            Subject::Related(rules, grid) => Scenario::of_related(heading, (rules, grid), solver),
        })?;
        match out {
            None => output::text(scenario)?,
            Some(out) => {
                append::append(&out, &[scenario])?;
                output::line(format_args!("Added {} to {}.", quoted(&title), place(&out.path, None)))?;
            }
        }
        Ok(Status::Passed)
    }

    /// What the scenario is about, and that in words.
    fn subject(&mut self) -> Result<(Subject, String), Refusal> {
        let text = self.position.text();
        if text.starts_with(char::is_alphabetic) && !text.contains(' ') {
            return self.related(text);
        }
        let starts = [("stones", &self.stones), ("position", &self.numbers)];
        let mut flags = starts.iter().filter(|(_, given)| given.is_some()).map(|(flag, _)| *flag);
        if let Some(flag) = flags.next().or(self.flags.0.first().map(|(flag, _)| flag.as_str())) {
            return Err(Refusal::input(format!(
                "--{flag} is for a related game. Card Nim takes its stones first, and its house rules with --rules"
            )));
        }
        let (piles, start) = notation::with_piles(&text)?;
        let (first, last) = piles.clone().into_inner();
        if first < last && (self.one_move || self.position.has_moves()) {
            return Err(Refusal::input("--after and --one-move go with one pile, not a range"));
        }
        let puzzle = self.position.puzzle(start)?;
        let title = puzzle.start.to_string();
        Ok(match first < last {
            true => (Subject::Piles(piles, puzzle), title.replacen(' ', &format!("..{last} "), 1)),
            false => (Subject::Puzzle(puzzle), title),
        })
    }

    fn related(&mut self, game: String) -> Result<(Subject, String), Refusal> {
        let title =
            format!("{game} {}", self.stones.as_ref().or(self.numbers.as_ref()).map_or("", |text| text));
        let survey = Survey {
            game,
            rules: std::mem::take(&mut self.flags.0),
            stones: self.stones.take().map(Given::Text),
            position: self.numbers.take().map(Given::Text),
            spelling: Spelling::Flags,
            ..Survey::default()
        };
        let (rules, grid) = survey.only_run()?;
        if self.one_move || self.position.has_flags() {
            return Err(Refusal::input("--after, --names, --team, --rules and --one-move are for Card Nim"));
        }
        Ok((Subject::Related(rules, grid), title))
    }
}
