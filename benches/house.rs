//! Times house rules: `cargo bench --bench house [-- SEED COUNT]`. `pool` and `pass-on` race plain minimax with a
//! table, and `misere` races the plain game with one stone fewer. All run on one thread.

pub mod common;

use std::ops::RangeInclusive;

use cardnim::{Position, Seat, Solver};
use common::{arguments, geometric_mean, timed};

const TABLE_BITS: u32 = 22;

/// Hands of 1..k are sets of values. Under `pass-on`, a player holds both cards of a value that the other lacks.
struct Minimax {
    is_pool: bool,
    /// A position's hash, with whether it is won in the lowest bit.
    seen: Vec<u64>,
}

impl Minimax {
    fn opening(is_pool: bool, stones: u32, k: u32) -> bool {
        let hand = (2 << k) - 2;
        Self { is_pool, seen: vec![0; 1 << TABLE_BITS] }.wins(stones, hand, hand)
    }

    /// Largest card first. It sees a last stone that can be taken, and never leaves one.
    fn wins(&mut self, pile: u32, mine: u64, theirs: u64) -> bool {
        let holds = |hand: u64, card: u32| hand.unbounded_shr(card) & 1 == 1;
        let mut cards = mine & !u64::MAX.unbounded_shl(pile + 1);
        if cards == 0 || holds(mine, pile) {
            return cards != 0;
        }
        let mix = |hash: u64, word: u64| (hash ^ hash >> 29 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = [pile.into(), mine, theirs, 0].into_iter().fold(1, mix);
        let slot = (hash >> (64 - TABLE_BITS)) as usize;
        if self.seen[slot] | 1 == hash | 1 {
            return self.seen[slot] & 1 == 1;
        }
        let mut wins = false;
        while cards != 0 && !wins {
            let (card, bit) = (cards.ilog2(), 1 << cards.ilog2());
            cards ^= bit;
            let (next, kept) =
                if self.is_pool { (mine ^ bit, mine ^ bit) } else { (theirs | bit, mine ^ theirs & bit) };
            wins = !holds(next, pile - card) && !self.wins(pile - card, next, kept);
        }
        self.seen[slot] = hash & !1 | u64::from(wins);
        wins
    }
}

fn solve(text: String) -> (f64, bool) {
    let position: Position = text.parse().unwrap();
    timed(|| Solver::new().with_threads(1).can_force_win(&position, Seat::FIRST).unwrap())
}

/// The seconds that the rival takes on an opening, and that we do.
fn race(rule: &str, stones: u32, k: u32) -> [f64; 2] {
    let (rival, expected) = match rule {
        "misere" => solve(format!("{}/{k}", stones - 1)),
        _ => timed(|| Minimax::opening(rule == "pool", stones, k)),
    };
    let (own, wins) = solve(format!("{stones}/{k} under {rule}"));
    assert_eq!(wins, expected, "{stones}/{k} under {rule}");
    [rival, own]
}

fn main() {
    let [seed, count] = arguments([1, 20]);
    let groups: [(&str, RangeInclusive<u32>, RangeInclusive<u32>); 7] = [
        ("pool", 100..=100, 25..=25),
        ("pool", 80..=120, 20..=30),
        ("pool", 120..=170, 22..=30),
        ("pass-on", 100..=100, 25..=25),
        ("pass-on", 80..=120, 20..=30),
        ("pass-on", 180..=260, 22..=30),
        ("misere", 250..=400, 25..=40),
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    for (rule, stones, cards) in groups {
        let count = if stones.start() == stones.end() { 1 } else { count };
        let times = Vec::from_iter(
            (0..count).map(|_| race(rule, random.u32(stones.clone()), random.u32(cards.clone()))),
        );
        let [rival, own] = [0, 1].map(|side| times.iter().map(|pair| pair[side]).sum::<f64>());
        let mean = geometric_mean(&Vec::from_iter(times.iter().map(|[rival, own]| rival / own)));
        println!(
            "{rule:8} stones {stones:?}, k {cards:?}: rival {rival:.4} s, ours {own:.4} s, {:.1}x in total, {mean:.1}x as a geometric mean",
            rival / own
        );
    }
}
