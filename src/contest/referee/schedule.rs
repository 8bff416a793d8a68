//! Which games a contest bot plays, and how the judge defends in each.

use std::collections::HashSet;
use std::time::Duration;

use crate::game::{Card, HouseRules, InputError, Position, Seat};
use crate::judge::cases::{opening_cards, size};
use crate::judge::{Batch, Kind, Layout, Sampler, Source, Suite, WORD_EDGES};
use crate::scenario::Scenario;
use crate::solve::Solver;
use crate::strategy::choice;
use crate::text::place;

/// How the judge plays its lost side.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Defence {
    /// Leaves the fewest ways to go right.
    Narrowest,
    /// Small cards, for a long game.
    Longest,
    /// Any card that does not lose at once, from this seed.
    Random(u64),
}

impl Defence {
    pub(super) fn card(self, position: &Position, bot: Seat, solver: &mut Solver) -> Card {
        /// Small games never need this long.
        const MOST_THOUGHT: Duration = Duration::from_secs(1);
        match self {
            Self::Narrowest => {
                solver.within(MOST_THOUGHT, |solver| choice::stubborn(position, bot.into(), solver))
            }
            Self::Longest => choice::plausible(position)[0],
            Self::Random(seed) => Sampler::new(seed.wrapping_add(position.pile().get().into()))
                .pick(&choice::plausible(position)),
        }
    }
}

pub(crate) struct Game {
    pub(crate) opening: Position,
    pub(super) defence: Defence,
    /// The moves of both sides. The judge follows them for as long as the bot does.
    pub(super) script: Vec<Card>,
}

impl Game {
    fn new(opening: Position, defence: Defence) -> Self {
        Self { opening, defence, script: Vec::new() }
    }
}

/// The games of one suite.
pub(crate) type Schedule = Batch<Game>;

pub(crate) fn of(source: Source, rules: HouseRules, seed: u64) -> Result<Vec<Schedule>, InputError> {
    check_rules(rules)?;
    let (name, (games, left_out)) = match source {
        Source::Suite(suite) => return of_suite(suite, seed),
        Source::Positions(positions) => {
            if let Some(other) = positions.iter().find(|position| opening_cards(position).is_none()) {
                return Err(cannot_set_up(format!("`{other}`")));
            }
            (Batch::POSITIONS.to_owned(), (against_each_defence(positions, seed), Vec::new()))
        }
        Source::File(name, scenarios, left_out) => (name.clone(), of_file(&name, &scenarios, left_out, seed)),
    };
    Ok(vec![smallest_first(&Batch { left_out, ..Batch::new(&name, []) }, games)])
}

/// Fails unless a bot can be asked to play under `rules`.
pub(crate) fn check_rules(rules: HouseRules) -> Result<(), InputError> {
    match rules.is_plain() {
        true => Ok(()),
        false => Err(InputError::new(format!(
            "the contest's tcp and http protocols play only the plain game, not {rules}: use the line protocol"
        ))),
    }
}

fn smallest_first(batch: &Batch, mut games: Vec<Game>) -> Schedule {
    games.sort_by_key(|game| size(&game.opening));
    batch.asking(games)
}

fn cannot_set_up(what: String) -> InputError {
    InputError::new(format!("a contest game starts with two hands of 1..k, so it cannot set up {what}"))
}

fn of_suite(suite: Suite, seed: u64) -> Result<Vec<Schedule>, InputError> {
    let games = |batch: &Batch| match suite {
        Suite::Openings => Ok(openings()),
        Suite::Midgames => Ok(midgames(&mut Sampler::new(seed))),
        Suite::Contest | Suite::Ladder => Ok(narrowest(batch.questions.clone())),
        Suite::Any | Suite::Multiplayer => Err(cannot_set_up(format!("the suite `{suite}`"))),
    };
    suite
        .batches(seed, HouseRules::PLAIN)?
        .iter()
        .map(|batch| Ok(smallest_first(batch, games(batch)?)))
        .collect()
}

/// Each opening against each defence, and along each `after`. It adds to what is `left_out`.
fn of_file(
    name: &str,
    scenarios: &[Scenario],
    mut left_out: Vec<String>,
    seed: u64,
) -> (Vec<Game>, Vec<String>) {
    let (mut openings, mut scripted) = (Vec::new(), Vec::new());
    for scenario in scenarios {
        for (start, lines) in scenario.lines().filter(|(start, _)| !start.is_over()) {
            if opening_cards(&start).is_none() {
                let why = cannot_set_up(format!("`{start}`"));
                left_out.push(format!("{}: {why}", place(name, Some(scenario.line()))));
                break;
            }
            let along = |(_, script)| Game { script, ..Game::new(start.clone(), Defence::Narrowest) };
            scripted.extend(lines.into_iter().map(along));
            openings.push(start);
        }
    }
    scripted.extend(against_each_defence(openings, seed));
    (scripted, left_out)
}

fn against_each_defence(mut openings: Vec<Position>, seed: u64) -> Vec<Game> {
    let (defences, mut seen) =
        ([Defence::Narrowest, Defence::Longest, Defence::Random(seed)], HashSet::new());
    openings.retain(|opening| seen.insert(opening.clone()));
    openings.iter().flat_map(|opening| defences.map(|defence| Game::new(opening.clone(), defence))).collect()
}

fn narrowest(positions: Vec<Position>) -> Vec<Game> {
    let openings = positions.into_iter().filter(|position| opening_cards(position).is_some());
    openings.map(|opening| Game::new(opening, Defence::Narrowest)).collect()
}

/// Every opening of up to 3 cards. Up to 9, every one that the first player wins, but not with a single card.
fn openings() -> Vec<Game> {
    let mut solver = Solver::new();
    let mut openings = Kind::Opening.every(18, 9, HouseRules::PLAIN);
    openings.retain(|opening| {
        let cards = opening.hand(Seat::FIRST).len() as u32;
        cards <= 3 || (opening.pile().get() > cards && solver.can_force_win(opening, Seat::FIRST) == Ok(true))
    });
    narrowest(openings)
}

/// Any opening, so mostly ones that the second player wins, against each defence in turn.
fn midgames(sampler: &mut Sampler) -> Vec<Game> {
    let mut layouts: Vec<Layout> = WORD_EDGES.iter().map(|&pile| Layout::opening(pile, 11)).collect();
    for cards in (4..=10).flat_map(|cards| [cards; 4]) {
        layouts.push(Layout::opening(sampler.between(cards + 2..=cards * (cards + 1) / 2), cards));
    }
    let mut defences = (0..).map(|turn| match turn % 4 {
        0 => Defence::Narrowest,
        1 => Defence::Longest,
        _ => Defence::Random(sampler.between(0..=u32::MAX).into()),
    });
    layouts.iter().filter_map(|layout| Some(Game::new(layout.request()?, defences.next()?))).collect()
}
