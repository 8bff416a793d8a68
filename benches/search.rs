//! Times the two-player search against a plain search, and prints the ratios.
//!
//! `cargo bench --bench search [-- STONES/K ...]` takes openings, and `cargo bench --bench search -- hands [SEED]`
//! random hands of several kinds.

pub mod common;

use cardnim::{Seat, Solver};
use common::deals::{Hands, KINDS, position};
use common::{geometric_mean, timed};
use fastrand::Rng;

const OPENINGS: [&str; 7] = ["245/20", "250/25", "300/30", "300/40", "350/45", "400/60", "500/76"];
const SLOT_BITS: u32 = 23;
const DEALS_A_KIND: usize = 6;
/// A deal's pile grows until the plain search takes the first many steps, and is dropped if it takes the second.
const STEPS: [u64; 2] = [3_000_000, 60_000_000];

/// Minimax, largest card first, with a fixed cache of 63-bit signatures.
struct Plain {
    /// A signature, and in its lowest bit whether the mover wins.
    cache: Vec<u64>,
    steps: u64,
}

struct Player {
    /// By value, up to the pile.
    copies: Vec<u8>,
    /// Descending, each with a random number. A position's signature is the sum of those played.
    values: Vec<(usize, u64)>,
}

impl Plain {
    /// Whether the first player wins, and the steps that it took. The answer counts only within `most` steps.
    fn solve(pile: u32, hands: &Hands, most: u64) -> (bool, u64) {
        let mut rng = Rng::with_seed(1);
        let [mut mine, mut theirs] = hands.each_ref().map(|cards| {
            let mut copies = vec![0; pile as usize + 1];
            cards.iter().filter(|&&card| card <= pile).for_each(|&card| copies[card as usize] += 1);
            let held = (1..copies.len()).rev().filter(|&card| copies[card] > 0);
            Player { values: held.map(|card| (card, rng.u64(..) << 1)).collect(), copies }
        });
        let mut plain = Self { cache: vec![0; 1 << SLOT_BITS], steps: most };
        (plain.wins(pile as usize, &mut mine, &mut theirs, rng.u64(..) << 1), most - plain.steps)
    }

    fn wins(&mut self, pile: usize, mine: &mut Player, theirs: &mut Player, signature: u64) -> bool {
        if mine.copies[pile] > 0 || self.steps == 0 {
            return true;
        }
        self.steps -= 1;
        let slot = (signature >> (64 - SLOT_BITS)) as usize;
        if self.cache[slot] & !1 == signature {
            return self.cache[slot] & 1 == 1;
        }
        let wins = (mine.values.partition_point(|&(card, _)| card > pile)..mine.values.len()).any(|place| {
            let (card, mark) = mine.values[place];
            mine.copies[card] > 0 && theirs.copies[pile - card] == 0 && {
                mine.copies[card] -= 1;
                let loses = self.wins(pile - card, theirs, mine, signature.wrapping_add(mark));
                mine.copies[card] += 1;
                !loses
            }
        });
        self.cache[slot] = signature | u64::from(wins);
        wins
    }
}

/// The seconds of the plain search, and of the engine on one thread.
fn race(pile: u32, hands: &Hands) -> [f64; 2] {
    let position = position(pile, hands);
    let (plain, (expected, _)) = timed(|| Plain::solve(pile, hands, u64::MAX));
    let (seconds, wins) = timed(|| Solver::new().with_threads(1).can_force_win(&position, Seat::FIRST));
    assert_eq!(wins, Ok(expected), "{position}");
    [plain, seconds]
}

/// The least pile, in steps of a tenth, that is hard enough.
fn hard_pile(hands: &Hands) -> Option<u32> {
    let (top, all) = (hands.iter().flatten().max()?, hands.iter().flatten().sum());
    let piles = std::iter::successors(Some(2 * top), |pile| Some(pile + pile / 10 + 1))
        .take_while(|&pile| pile < all);
    let mut costs = piles.map(|pile| (pile, Plain::solve(pile, hands, STEPS[1]).1));
    costs.find(|&(_, steps)| steps >= STEPS[0]).filter(|&(_, steps)| steps < STEPS[1]).map(|(pile, _)| pile)
}

fn report(name: &str, times: &[[f64; 2]]) {
    let mean = |of: fn(&[f64; 2]) -> f64| geometric_mean(&Vec::from_iter(times.iter().map(of)));
    let (plain, seconds) = (mean(|times| times[0]), mean(|times| times[1]));
    let least = times.iter().map(|[plain, seconds]| plain / seconds).fold(f64::INFINITY, f64::min);
    println!(
        "{name:<30} plain {plain:5.2} s  cardnim {:6.1} ms {:6.0}x  least {least:.1}x",
        1e3 * seconds,
        plain / seconds
    );
}

fn main() {
    let given: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut all = Vec::new();
    let mut add = |name: &str, times: Vec<[f64; 2]>| {
        report(name, &times);
        all.extend(times);
    };
    if given.first().is_some_and(|word| word == "hands") {
        let mut rng = Rng::with_seed(given.get(1).map_or(1, |seed| seed.parse().expect("SEED is a number")));
        for (name, deal) in KINDS {
            let deals = std::iter::repeat_with(|| deal(&mut rng));
            add(
                name,
                deals.filter_map(|hands| Some(race(hard_pile(&hands)?, &hands))).take(DEALS_A_KIND).collect(),
            );
        }
    } else {
        for opening in if given.is_empty() { OPENINGS.map(String::from).to_vec() } else { given } {
            let parsed =
                opening.split_once('/').and_then(|(stones, k)| stones.parse().ok().zip(k.parse().ok()));
            let (stones, k) = parsed.expect("an opening is STONES/K");
            add(&opening, vec![race(stones, &[(); 2].map(|()| (1..=k).collect()))]);
        }
    }
    report("geometric mean", &all);
}
