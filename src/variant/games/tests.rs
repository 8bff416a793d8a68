//! Kinds of game that none in the list is yet: of scores, of three players, and on a poset. Each is held to a
//! result from its literature, on both solvers.

use dashu_ratio::RBig;

use crate::solve::{Engine, Solver};
use crate::variant::Rules;
use crate::variant::listing::Listing;
use crate::variant::ruleset::*;

const fn about(kinds: &'static [Kind]) -> About {
    let position = Shape { about: "numbers", count: 1..=9, each: 0..=99, is_pile: false };
    About { name: "test", summary: "", parameters: &[], position, kinds }
}

fn values<R: Ruleset>(positions: &str) -> String {
    let rules =
        Rules::from_settings(Box::leak(Box::new(Listing::of::<R>())), Settings::default()).ok().unwrap();
    let [naive, retrograde] = [Engine::Reference, Engine::Retrograde]
        .map(|engine| rules.values(positions, &Solver::new().with_engine(engine)).unwrap().answers);
    assert_eq!(naive, retrograde);
    Vec::from_iter(naive.iter().map(ToString::to_string)).join(" ")
}

/// Nim, in which a stone scores 1 and the last scores -3/2 more.
struct Scoring;

impl Ruleset for Scoring {
    const ABOUT: About = about(&[Kind::Score]);
    type State = [u32; 2];

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> [u32; 2] {
        [position[0], position[1]]
    }

    fn moves(&self, &[x, y]: &[u32; 2]) -> impl Iterator<Item = (impl Display, [u32; 2])> {
        (0..x).map(move |x| ("x", [x, y])).chain((0..y).map(move |y| ("y", [x, y])))
    }

    fn gain(&self, [x, y]: &[u32; 2], next: &[u32; 2]) -> RBig {
        RBig::from(x + y - next[0] - next[1]) - RBig::from(3 * u8::from(*next == [0, 0])) / RBig::from(2)
    }
}

#[test]
fn scores() {
    // With the bonus B, f(4, 0) = 3 + |1 + B|, f(4, 1) = 3 + |B|, f(4, y) = 4 - y + |1 - |1 + B||, and f(4, 4) = 1 - |1 + B|.
    assert_eq!(values::<Scoring>("4,0..4"), "7/2 9/2 5/2 3/2 1/2");
}

/// The Zeckendorf game. A state counts the copies of each Fibonacci number.
struct Zeckendorf;

impl Ruleset for Zeckendorf {
    const ABOUT: About = about(&[Kind::Grundy, Kind::Seat]);
    type State = ([i8; 7], Seat);

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], starter: Seat) -> Self::State {
        ([position[0] as i8, 0, 0, 0, 0, 0, 0], starter)
    }

    fn moves(&self, &(bag, mover): &Self::State) -> impl Iterator<Item = (impl Display, Self::State)> {
        let splits = (0..5_usize).map(|i| ([i, i], [Some(i + 1), (i > 0).then(|| i.saturating_sub(2))]));
        splits.chain((0..5).map(|i| ([i, i + 1], [Some(i + 2), None]))).filter_map(move |(taken, given)| {
            let mut bag = bag;
            taken.iter().for_each(|&i| bag[i] -= 1);
            given.iter().flatten().for_each(|&i| bag[i] += 1);
            bag.iter().all(|&copies| copies >= 0).then_some((taken[0], (bag, mover.onward(3).nth(1)?)))
        })
    }

    fn players(&self) -> usize {
        3
    }

    fn mover(&self, state: &Self::State) -> Option<Seat> {
        Some(state.1)
    }
}

#[test]
fn three_players() {
    // Cusenza and others, arXiv 2009.03708: from 5 on nobody wins. Below, every game has 0, 1 or 2 moves, or at 4
    // the second player picks between 2 and 3.
    assert_eq!(values::<Zeckendorf>("1..9"), "3 1 2 2 nobody nobody nobody nobody nobody");
}

/// Remove an element and all above it. A position gives, for each element, the one below it, or itself.
struct Forest;

impl Ruleset for Forest {
    const ABOUT: About = about(&[Kind::Grundy]);
    /// For each element that is left, the set of those at or below it.
    type State = Vec<u32>;

    fn new(_: &Settings) -> Result<Self, RuleFault> {
        Ok(Self)
    }

    fn start(&self, position: &[u32], _: Seat) -> Vec<u32> {
        position.iter().fold(Vec::new(), |sets, &below| {
            [&sets[..], &[1 << sets.len() | sets.get(below as usize).unwrap_or(&0)]].concat()
        })
    }

    fn moves(&self, sets: &Vec<u32>) -> impl Iterator<Item = (impl Display, Vec<u32>)> {
        sets.iter()
            .map(|set| (set.ilog2(), sets.iter().copied().filter(|other| other & set != *set).collect()))
    }
}

#[test]
fn posets() {
    // Chains are heaps of Nim: 1 and 2 beside a chain of 3, and then of 4.
    assert_eq!([values::<Forest>("0,1,1,3,3,4"), values::<Forest>("0,1,1,3,3,4,5")], ["0", "7"]);
}
