//! Switches each technique of the search off in turn, and prints how many times as long each kind of work then takes:
//! `cargo bench --bench techniques [-- SEED [POSITIONS]]`.

pub mod common;

use std::iter::{repeat_with, successors};
use std::time::{Duration, Instant};

use cardnim::{Engine, Position, Seat, Solver, Technique};
use common::deals::{KINDS, midgame, position};
use common::{arguments, geometric_mean};
use fastrand::Rng;

/// Without a technique, a position is given up at this many times its time with all of them.
const MOST_RATIO: f64 = 4.0;

const OF_THE_PROVER: [Technique; 5] = {
    use Technique::*;
    [Prover, SelfPlay, OnlineLearning, GivingBack, ReplyReuse]
};

struct Work {
    name: &'static str,
    threads: usize,
    /// A position counts if it takes between these many seconds with every technique.
    seconds: [f64; 2],
    /// Positions in order of growing size, of which the first that counts is taken.
    draw: fn(&mut Rng, usize) -> Vec<Position>,
    /// If so, it counts only what the prover answers, in half as many positions, and weighs only the prover's parts.
    is_for_the_prover: bool,
}

const WORKS: [Work; 6] = [
    Work { name: "openings", threads: 1, seconds: [0.02, 0.2], draw: opening, is_for_the_prover: false },
    Work {
        name: "midgames",
        threads: 1,
        seconds: [0.05, 0.4],
        draw: |rng, _| vec![midgame(rng)],
        is_for_the_prover: false,
    },
    Work {
        name: "other hands",
        threads: 1,
        seconds: [0.01, 0.1],
        draw: other_hands,
        is_for_the_prover: false,
    },
    Work {
        name: "three players",
        threads: 1,
        seconds: [0.005, 0.1],
        draw: three_players,
        is_for_the_prover: false,
    },
    Work { name: "two threads", threads: 2, seconds: [0.03, 0.2], draw: opening, is_for_the_prover: false },
    Work { name: "low gaps", threads: 2, seconds: [0.8, 2.0], draw: low_gaps, is_for_the_prover: true },
];

fn low_gaps(rng: &mut Rng, _: usize) -> Vec<Position> {
    let k = rng.u32(40..=56);
    let hands = [(); 2].map(|()| {
        let played = [rng.u32(3..=15), rng.u32(1..=k)];
        Vec::from_iter((1..=k).filter(|card| !played.contains(card)))
    });
    vec![position(rng.u32(330..=420), &hands)]
}

fn opening(rng: &mut Rng, _: usize) -> Vec<Position> {
    vec![position(rng.u32(300..=500), &vec![Vec::from_iter(1..=rng.u32(20..=70)); 2])]
}

fn other_hands(rng: &mut Rng, index: usize) -> Vec<Position> {
    growing(&KINDS[index % KINDS.len()].1(rng))
}

fn three_players(rng: &mut Rng, index: usize) -> Vec<Position> {
    let (cards, largest) = (rng.u32(9..=14), rng.u32(12..=50));
    let hand = |_| {
        (1..=cards).map(|card| if index.is_multiple_of(2) { card } else { rng.u32(1..=largest) }).collect()
    };
    growing(&Vec::from_iter((0..3).map(hand)))
}

fn growing(hands: &[Vec<u32>]) -> Vec<Position> {
    let all: u32 = hands.iter().flatten().sum();
    let piles = successors(Some(all / 20 + 1), |pile| Some(pile + pile / 10 + 1));
    piles.take_while(|&pile| pile < all).map(|pile| position(pile, hands)).collect()
}

struct Run {
    seconds: f64,
    /// Who can force a win alone, if that was found in time.
    winner: Option<Option<Seat>>,
    tried: Vec<Technique>,
    is_by_the_prover: bool,
}

fn run(position: &Position, threads: usize, off: &[Technique], most_seconds: f64) -> Run {
    let mut solver = Solver::new().with_engine(Engine::Search).with_threads(threads).without(off);
    let (started, ask) = (Instant::now(), |solver: &mut Solver| solver.solve(position));
    let winner = solver.within(Duration::from_secs_f64(most_seconds), ask).ok().map(|answer| answer.winner);
    let tried = Technique::ALL.iter().copied().filter(|&technique| solver.uses(technique).tried > 0);
    Run {
        seconds: started.elapsed().as_secs_f64().min(most_seconds),
        winner,
        tried: tried.collect(),
        is_by_the_prover: solver.uses(Technique::Prover).paid > 0,
    }
}

impl Work {
    fn pick(&self, rng: &mut Rng, index: usize) -> (Position, Run) {
        let [least, most] = self.seconds;
        let counting = |positions: Vec<Position>| {
            let runs =
                positions.into_iter().map(|position| (run(&position, self.threads, &[], most), position));
            runs.into_iter()
                .find(|(run, _)| run.seconds >= least)
                .filter(|(run, _)| run.winner.is_some() && run.is_by_the_prover == self.is_for_the_prover)
        };
        let (run, position) = repeat_with(|| (self.draw)(rng, index)).find_map(counting).unwrap();
        (position, run)
    }

    /// The geometric mean of the ratios and the largest, or a dash if the technique is never tried.
    fn weigh(&self, technique: Technique, cases: &[(Position, Run)]) -> String {
        let ratio = |(position, with): &(Position, Run)| {
            if !with.tried.contains(&technique) {
                return 1.0;
            }
            // Timed again, since the machine's speed drifts.
            let with = run(position, self.threads, &[], 100.0 * with.seconds);
            let without = run(position, self.threads, &[technique], MOST_RATIO * with.seconds);
            assert!(
                without.winner.is_none() || without.winner == with.winner,
                "{position} without {technique:?}"
            );
            without.seconds / with.seconds
        };
        if self.is_for_the_prover != OF_THE_PROVER.contains(&technique)
            || cases.iter().all(|(_, with)| !with.tried.contains(&technique))
        {
            return "-".to_owned();
        }
        let ratios = Vec::from_iter(cases.iter().map(ratio));
        format!("{:.2} ({:.1})", geometric_mean(&ratios), ratios.iter().copied().fold(0.0, f64::max))
    }
}

fn main() {
    let [seed, count] = arguments([1, 12]);
    let mut rng = Rng::with_seed(seed);
    let cases = WORKS.each_ref().map(|work| {
        let count = count as usize / if work.is_for_the_prover { 2 } else { 1 };
        Vec::from_iter((0..count).map(|index| work.pick(&mut rng, index)))
    });
    println!("| technique | {} |", WORKS.each_ref().map(|work| work.name).join(" | "));
    println!("|{}", " --- |".repeat(WORKS.len() + 1));
    for &technique in Technique::ALL {
        let cells = WORKS.iter().zip(&cases).map(|(work, cases)| work.weigh(technique, cases));
        println!("| {technique:?} | {} |", Vec::from_iter(cells).join(" | "));
    }
}
