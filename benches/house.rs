//! Times house rules on one thread: `cargo bench --bench house [-- SEED COUNT]`. `pool` and `pass-on` race minimax
//! with a table, and `misere` races the plain game with one stone fewer.

pub mod common;

use std::ops::RangeInclusive;

use cardnim::{Position, Seat, Solver};
use common::{arguments, geometric_mean, timed};
use foldhash::HashMap;

/// Hands of 1..k are sets of values. Under `pass-on`, a player holds both cards of a value that the other lacks.
struct Minimax {
    is_pool: bool,
    /// Whether it skips the cards that leave a pile which the other holds.
    looks_ahead: bool,
    known: HashMap<(u32, u64, u64), bool>,
}

impl Minimax {
    /// Largest card first.
    fn wins(&mut self, pile: u32, mine: u64, theirs: u64) -> bool {
        let holds = |hand: u64, card: u32| hand.unbounded_shr(card) & 1 == 1;
        if let Some(&wins) = self.known.get(&(pile, mine, theirs)) {
            return wins;
        }
        let (mut cards, mut wins) = (mine & !u64::MAX.unbounded_shl(pile + 1), false);
        while cards != 0 && !wins {
            let (card, bit) = (cards.ilog2(), 1 << cards.ilog2());
            cards ^= bit;
            let (next, kept) =
                if self.is_pool { (mine ^ bit, mine ^ bit) } else { (theirs | bit, mine ^ theirs & bit) };
            let is_answered = self.looks_ahead && holds(next, pile - card);
            wins = !is_answered && !self.wins(pile - card, next, kept);
        }
        self.known.insert((pile, mine, theirs), wins);
        wins
    }
}

fn solve(text: String) -> (f64, bool) {
    let position: Position = text.parse().unwrap();
    timed(|| Solver::new().with_threads(1).can_force_win(&position, Seat::FIRST).unwrap())
}

/// The seconds that we take on an opening, and then each rival.
fn race(rule: &str, stones: u32, k: u32) -> Vec<f64> {
    let (hand, is_pool) = ((2 << k) - 2, rule == "pool");
    let minimax = |looks_ahead| {
        timed(|| Minimax { is_pool, looks_ahead, known: HashMap::default() }.wins(stones, hand, hand))
    };
    let mut runs = vec![solve(format!("{stones}/{k} under {rule}"))];
    match rule {
        "misere" => runs.push(solve(format!("{}/{k}", stones - 1))),
        _ => runs.extend([false, true].map(minimax)),
    }
    assert!(runs.iter().all(|run| run.1 == runs[0].1), "{stones}/{k} under {rule}");
    runs.iter().map(|run| run.0).collect()
}

fn main() {
    let [seed, count] = arguments([1, 12]);
    let groups: [(&str, RangeInclusive<u32>, RangeInclusive<u32>); 7] = [
        ("pool", 100..=100, 25..=25),
        ("pool", 80..=120, 20..=30),
        ("pool", 120..=160, 22..=28),
        ("pass-on", 100..=100, 25..=25),
        ("pass-on", 80..=120, 20..=30),
        ("pass-on", 170..=230, 22..=28),
        ("misere", 300..=440, 25..=40),
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    for (rule, stones, cards) in groups {
        let count = if stones.start() == stones.end() { 1 } else { count };
        let times = Vec::from_iter(
            (0..count).map(|_| race(rule, random.u32(stones.clone()), random.u32(cards.clone()))),
        );
        print!(
            "{rule:8} stones {stones:?}, k {cards:?}: {:.2} ms",
            geometric_mean(&Vec::from_iter(times.iter().map(|run| 1e3 * run[0])))
        );
        let rivals: &[&str] =
            if rule == "misere" { &["the plain game"] } else { &["minimax", "looking ahead"] };
        for (rival, name) in (1..).zip(rivals) {
            print!(
                ", {name} {:.1}x",
                geometric_mean(&Vec::from_iter(times.iter().map(|run| run[rival] / run[0])))
            );
        }
        println!();
    }
}
