//! Which games a contest bot plays, and how the judge defends in each.

use std::time::Duration;

use crate::game::{Card, Position, Seat};
use crate::judge::Suite;
use crate::judge::cases::{Batch, Kind, Layout, Sampler, WORD_EDGES, opening_cards, size};
use crate::solve::Solver;
use crate::strategy::choice;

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

/// The games of one suite, smallest first.
pub(crate) struct Schedule {
    pub(crate) name: String,
    pub(crate) games: Vec<(Position, Defence)>,
    /// Whether it shares the run's time limit. What was asked for by name is played in full.
    pub(super) is_timed: bool,
}

impl Schedule {
    /// `None` for a suite whose positions a contest server cannot set up.
    pub(crate) fn of_suite(suite: Suite, seed: u64) -> Option<Self> {
        let mut sampler = Sampler::new(seed);
        let mut games = match suite {
            Suite::Openings => openings(),
            Suite::Midgames => midgames(&mut sampler),
            Suite::Contest => narrowest(suite.batch(seed).requests),
            Suite::Any | Suite::Multiplayer => return None,
        };
        games.sort_by_key(|(opening, _)| size(opening));
        Some(Self { name: suite.name().to_owned(), games, is_timed: suite != Suite::Contest })
    }

    /// Each opening in `batch`, once against each defence.
    pub(crate) fn of_batch(batch: &Batch, seed: u64) -> Self {
        let defences = [Defence::Narrowest, Defence::Longest, Defence::Random(seed)];
        let openings = batch.requests.iter().filter(|request| opening_cards(request).is_some());
        let games = openings.flat_map(|opening| defences.map(|defence| (opening.clone(), defence))).collect();
        Self { name: batch.name.clone(), games, is_timed: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }
}

fn narrowest(positions: Vec<Position>) -> Vec<(Position, Defence)> {
    let openings = positions.into_iter().filter(|position| opening_cards(position).is_some());
    openings.map(|opening| (opening, Defence::Narrowest)).collect()
}

/// Every opening of up to 3 cards. Up to 9, every one that the first player wins, but not with a single card.
fn openings() -> Vec<(Position, Defence)> {
    let mut solver = Solver::new();
    let mut openings = Kind::Opening.every(18, 9);
    openings.retain(|opening| {
        let cards = opening.hand(Seat::FIRST).len() as u32;
        cards <= 3 || (opening.pile().get() > cards && solver.can_force_win(opening, Seat::FIRST) == Ok(true))
    });
    narrowest(openings)
}

/// Any opening, so mostly ones that the second player wins, against each defence in turn.
fn midgames(sampler: &mut Sampler) -> Vec<(Position, Defence)> {
    let mut layouts: Vec<Layout> = WORD_EDGES.iter().map(|&pile| Layout::opening(pile, 11)).collect();
    for cards in (4..=10).flat_map(|cards| [cards; 4]) {
        layouts.push(Layout::opening(sampler.between(cards + 2..=cards * (cards + 1) / 2), cards));
    }
    let mut defences = (0..).map(|turn| match turn % 4 {
        0 => Defence::Narrowest,
        1 => Defence::Longest,
        _ => Defence::Random(sampler.between(0..=u32::MAX).into()),
    });
    layouts.iter().filter_map(|layout| layout.request().zip(defences.next())).collect()
}
