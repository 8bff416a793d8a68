//! The positions that a solver is asked about.

mod kind;
pub(crate) mod ladder;
mod layout;
mod sampler;

use std::collections::HashSet;

use derive_more::Display;

pub(crate) use kind::{Kind, opening_cards};
pub(crate) use layout::{Layout, as_hard_under, as_request, size};
pub(crate) use sampler::{Sampler, WORD_EDGES};

use crate::game::{HouseRules, InputError, Position};

/// A family of positions to judge a solver on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{}", self.name())]
#[non_exhaustive]
pub enum Suite {
    /// Two players each hold 1..k.
    Openings,
    /// Positions reached from openings.
    Midgames,
    /// Any two hands: repeats, unequal and empty hands, and piles beyond all the cards.
    Any,
    /// Three to eight players.
    Multiplayer,
    /// Openings and midgames of the size that contests use, too large for plain memoisation.
    Contest,
    /// Rungs of growing hardness, from trivial to the hardest contest openings. A solver climbs until it is too
    /// slow, which is no failure: see [`Report::reach`](super::Report::reach).
    Ladder,
}

impl Suite {
    /// Every suite.
    pub const ALL: &'static [Self] =
        &[Self::Openings, Self::Midgames, Self::Any, Self::Multiplayer, Self::Contest, Self::Ladder];

    /// The suites that any contest solver should pass.
    pub(crate) const DEFAULT: &'static [Self] = &[Self::Openings, Self::Midgames];

    /// The name that `--suite` and reports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Openings => "openings",
            Self::Midgames => "midgames",
            Self::Any => "any",
            Self::Multiplayer => "multiplayer",
            Self::Contest => "contest",
            Self::Ladder => "ladder",
        }
    }

    /// `None` for a suite that mixes kinds.
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Openings => Some(Kind::Opening),
            Self::Midgames => Some(Kind::Midgame),
            Self::Any => Some(Kind::Duel),
            Self::Multiplayer => Some(Kind::Multiplayer),
            Self::Contest | Self::Ladder => None,
        }
    }

    /// Every tiny position of the suite's kind, and a sample of larger ones. The ladder has a batch for each rung.
    pub(crate) fn batches(self, seed: u64, rules: HouseRules) -> Result<Vec<Batch>, InputError> {
        self.check(rules)?;
        let batch = |part, requests| Batch { suite: Some(self), part, ..Batch::new(self.name(), requests) };
        let mut sampler = Sampler::new(seed);
        let (mut requests, samples) = match self {
            Self::Openings => (openings(rules), 40),
            Self::Midgames => (Kind::Midgame.every(8, 4, rules), 600),
            Self::Any => (Kind::Duel.every(4, 3, rules), 800),
            Self::Multiplayer => (Kind::Multiplayer.every(3, 3, rules), 500),
            Self::Contest => {
                (contest(&mut sampler).iter().map(|plain| as_hard_under(rules, plain)).collect(), 0)
            }
            Self::Ladder => {
                let rung = |rung| ladder::positions(rung).map(|plain| as_hard_under(rules, &plain)).collect();
                return Ok((1..=ladder::TOP).map(|number| batch(Part::Rung(number), rung(number))).collect());
            }
        };
        if let Some(kind) = self.kind() {
            requests.extend((0..samples).map(|_| sampler.cheap(kind, rules)));
        }
        Ok(vec![batch(Part::Whole, requests)])
    }

    /// Fails if the suite has no positions under `rules`.
    pub(crate) fn check(self, rules: HouseRules) -> Result<(), InputError> {
        match self.kind() {
            Some(kind) => kind.check(rules),
            None if rules.keep_hands_apart() => Ok(()),
            None => Err(InputError::new(format!(
                "its positions were chosen for how hard they are in the plain game, which says nothing under {rules}"
            ))),
        }
        .map_err(|fault| fault.within(format_args!("the suite `{self}`")))
    }
}

fn openings(rules: HouseRules) -> Vec<Position> {
    let mut requests = Kind::Opening.every(18, 9, rules);
    requests.extend(
        WORD_EDGES.into_iter().filter_map(|pile| Kind::Opening.request(Layout::opening(pile, 10), rules)),
    );
    requests
}

/// The course's example, then hands up to its limit of 200 cards, each with piles that take us under a second. Most
/// of those are won by the largest card, so the ladder lends openings that are not.
fn contest(sampler: &mut Sampler) -> Vec<Position> {
    let sizes = [
        (15, 60..=120),
        (20, 70..=130),
        (25, 80..=130),
        (33, 90..=140),
        (65, 130..=220),
        (200, 300..=500),
        (40, 220..=300),
        (55, 280..=360),
        (80, 380..=460),
        (130, 440..=500),
    ];
    let mut requests = Vec::from_iter(Layout::opening(100, 25).request());
    requests.extend((9..=15).flat_map(ladder::won_openings));
    for (cards, piles) in sizes {
        for _ in 0..4 {
            requests.extend(Layout::opening(sampler.between(piles.clone()), cards).request());
            requests.push(sampler.early_midgame(cards, piles.clone()));
        }
    }
    requests
}

/// How much of a suite a batch is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    #[default]
    Whole,
    /// Of a grade.
    Group(&'static str),
    /// Of the ladder, counted from 1.
    Rung(usize),
}

/// The questions of one suite, file or list of positions, or of a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Batch<Question = Position> {
    pub(crate) name: String,
    /// If it is built in.
    pub(crate) suite: Option<Suite>,
    pub(crate) part: Part,
    /// Those of its first question.
    pub(crate) rules: HouseRules,
    /// Smallest first.
    pub(crate) questions: Vec<Question>,
    /// For each scenario that cannot be asked: where it is, and why.
    pub(crate) left_out: Vec<String>,
}

impl Batch {
    /// The name of the positions that are given one by one.
    pub(crate) const POSITIONS: &str = "position";

    /// Each is asked once. Finished games are left out, since there is nothing to ask about them.
    pub(crate) fn new(name: &str, positions: impl IntoIterator<Item = Position>) -> Self {
        let mut seen = HashSet::new();
        let requests = positions.into_iter().filter_map(|position| as_request(&position));
        let mut requests: Vec<Position> = requests.filter(|request| seen.insert(request.clone())).collect();
        requests.sort_by_cached_key(size);
        Self {
            name: name.to_owned(),
            suite: None,
            part: Part::Whole,
            rules: requests.first().map(Position::rules).unwrap_or_default(),
            questions: requests,
            left_out: Vec::new(),
        }
    }
}

impl<Question> Batch<Question> {
    /// With other `questions` in place of its own.
    pub(crate) fn asking<Other>(&self, questions: Vec<Other>) -> Batch<Other> {
        let Self { name, suite, part, rules, left_out, .. } = self;
        Batch {
            name: name.clone(),
            suite: *suite,
            part: *part,
            rules: *rules,
            questions,
            left_out: left_out.clone(),
        }
    }
}
