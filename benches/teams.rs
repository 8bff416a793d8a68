//! Times the search for three and four players against a plain search, and prints the ratios:
//! `cargo bench --bench teams [-- SEED [CASES]]`.

pub mod common;

use std::time::Instant;

use cardnim::{Position, Seat, Solver, Team};
use common::{arguments, geometric_mean, timed};
use fastrand::Rng;

const SLOT_BITS: u32 = 23;
/// A question that the plain search answers sooner says little, and is not counted.
const LEAST_SECONDS: f64 = 1e-3;
/// Nor is one that takes it more steps than this, which is some seconds.
const MOST_STEPS: u64 = 200_000_000;

/// The name, the players, the cards to a hand, and how they are dealt.
const KINDS: [(&str, usize, [u32; 2], Deal); 5] = [
    ("3 players, 1..k", 3, [8, 12], Deal::Opening),
    ("3 players, random to 12", 3, [8, 12], Deal::Equal { largest: 12 }),
    ("3 players, random to 50", 3, [8, 12], Deal::Equal { largest: 50 }),
    ("3 players, unequal to 25", 3, [8, 12], Deal::Unequal { largest: 25 }),
    ("4 players, random to 15", 4, [6, 9], Deal::Equal { largest: 15 }),
];

#[derive(Clone, Copy)]
enum Deal {
    Opening,
    Equal { largest: u32 },
    Unequal { largest: u32 },
}

struct Question {
    stones: u32,
    /// Ascending.
    hands: Vec<Vec<u32>>,
    /// A bit for each member.
    team: u8,
}

impl Question {
    fn random(players: usize, [fewest, most]: [u32; 2], deal: Deal, rng: &mut Rng) -> Self {
        let k = rng.u32(fewest..=most);
        let mut hand = || -> Vec<u32> {
            match deal {
                Deal::Opening => (1..=k).collect(),
                Deal::Equal { largest } => (0..k).map(|_| rng.u32(1..=largest)).collect(),
                Deal::Unequal { largest } => {
                    (0..rng.u32(fewest..=most)).map(|_| rng.u32(1..=largest)).collect()
                }
            }
        };
        let mut hands = Vec::from_iter((0..players).map(|_| hand()));
        hands.iter_mut().for_each(|hand| hand.sort_unstable());
        Self { stones: rng.u32(1..=hands.iter().flatten().sum()), hands, team: rng.u8(1..(1 << players) - 1) }
    }

    fn for_cardnim(&self) -> (Position, Team) {
        let spelled = |hand: &Vec<u32>| Vec::from_iter(hand.iter().map(u32::to_string)).join(",");
        let hands = Vec::from_iter(self.hands.iter().map(spelled)).join(" ");
        let team = (0..self.hands.len()).filter(|seat| self.team >> seat & 1 == 1).flat_map(Seat::new);
        (format!("{} {hands}", self.stones).parse().unwrap(), team.collect())
    }
}

/// Minimax, largest card first and an overdraw last, with a fixed cache of 63-bit signatures.
struct Plain<'a> {
    question: &'a Question,
    /// A signature, and in its lowest bit whether the team wins.
    cache: &'a mut [u64],
    /// A random number for each card of each player, and then one for their being out and one for their turn.
    marks: [[u64; 18]; 4],
    /// Bit `i` is the player's card `i`.
    held: [u32; 4],
    steps: u64,
}

impl<'a> Plain<'a> {
    /// The seconds and the answer. The marks are new, so what the cache holds from other questions is never found.
    fn run(question: &'a Question, cache: &'a mut [u64], rng: &mut Rng) -> Option<(f64, bool)> {
        let marks = [(); 4].map(|()| [(); 18].map(|()| rng.u64(..) << 1));
        let held =
            std::array::from_fn(|seat| question.hands.get(seat).map_or(0, |hand| (1 << hand.len()) - 1));

        let (mut plain, started) = (Self { question, cache, marks, held, steps: 0 }, Instant::now());
        let wins = plain.team_wins(question.stones, 0, (1 << question.hands.len()) - 1, 0);
        (plain.steps <= MOST_STEPS).then(|| (started.elapsed().as_secs_f64(), wins))
    }

    fn team_wins(&mut self, pile: u32, mover: usize, still_in: u8, played: u64) -> bool {
        let (hand, members) = (&self.question.hands[mover], still_in & self.question.team);
        self.steps += 1;
        if members == 0 || members == still_in || self.steps > MOST_STEPS {
            return members != 0;
        }
        let signature = played ^ self.marks[mover][17];
        let slot = (signature >> (64 - SLOT_BITS)) as usize;
        if self.cache[slot] & !1 == signature {
            return self.cache[slot] & 1 == 1;
        }
        let later = still_in & u8::MAX << mover << 1;
        let next = if later == 0 { still_in } else { later }.trailing_zeros() as usize;
        let (wanted, held) = (members >> mover & 1 == 1, self.held[mover]);
        let (mut left, mut tried, mut can_leave, mut found) = (held, 0, held == 0, false);
        while let Some(place) = left.checked_ilog2().filter(|_| !found) {
            left ^= 1 << place;
            let (card, mark) = (hand[place as usize], self.marks[mover][place as usize]);
            if card > pile {
                can_leave = true;
            } else if std::mem::replace(&mut tried, card) != card {
                self.held[mover] = held ^ 1 << place;
                found = card == pile || self.team_wins(pile - card, next, still_in, played ^ mark) == wanted;
                self.held[mover] = held;
            }
        }
        if !found && can_leave {
            found =
                self.team_wins(pile, next, still_in ^ 1 << mover, played ^ self.marks[mover][16]) == wanted;
        }
        self.cache[slot] = signature | u64::from(found == wanted);
        found == wanted
    }
}

fn main() {
    let [seed, cases] = arguments([1, 40]);
    let (mut cache, mut all) = (vec![1; 1 << SLOT_BITS], Vec::new());
    for (kind, (name, players, cards, deal)) in (0..).zip(KINDS) {
        let (mut rng, mut times, mut dealt) = (Rng::with_seed(seed << 8 | kind), Vec::new(), 0);
        while times.len() < cases as usize {
            let question = Question::random(players, cards, deal, &mut rng);
            let (position, team) = question.for_cardnim();
            dealt += 1;
            let Some((plain, expected)) = Plain::run(&question, &mut cache, &mut rng) else { continue };
            let (seconds, wins) = timed(|| Solver::new().with_threads(1).can_force_win(&position, team));
            assert_eq!(wins, Ok(expected), "{position} for {team:?}");
            times.extend((plain >= LEAST_SECONDS).then_some((plain, seconds)));
        }
        report(&format!("{name}, {cases} of {dealt}"), &times);
        all.extend(times);
    }
    report("all", &all);
}

fn report(name: &str, times: &[(f64, f64)]) {
    let ratios = || times.iter().map(|(plain, seconds)| plain / seconds);
    let mean = geometric_mean(&Vec::from_iter(ratios()));
    let least = ratios().fold(f64::INFINITY, f64::min);
    let (plain, seconds) = times.iter().fold((0.0, 0.0), |sums, time| (sums.0 + time.0, sums.1 + time.1));
    println!(
        "{name:<38} plain {plain:6.2} s  cardnim {seconds:7.3} s  geometric mean {mean:6.1}x  least {least:.1}x"
    );
}
