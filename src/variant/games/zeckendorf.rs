//! A bag of ones is combined and split into the terms of a recurrence. The last to move wins.
//!
//! A state has a field of 8 bits for the copies of each term, but of 12 for each of the first four. No count
//! reaches the top bit of its field, so one subtraction with those bits set tells whether a move has its terms.

use super::bits::{Label, Packed};
use crate::game::MAX_PLAYERS;
use crate::variant::listing::{Listing, Made};
use crate::variant::ruleset::*;

/// The fifth term is at least 8, so it has at most 123 copies, and the fifteenth at least 987.
const MAX_ONES: u32 = 986;
const TERMS: usize = 14;

const PLAYERS: Parameter = Parameter {
    needed: None,
    ..Parameter::number("players", "How many play, from 2, the default, to 8", 2..=MAX_PLAYERS as u32)
};
const C: Parameter = Parameter::number("c", "How many copies of each term make the next", 1..=100);
const K: Parameter = Parameter::number("k", "One less than the terms that make the next", 1..=100);

pub(super) const GENERALIZED: Listing = Listing {
    about: About {
        name: "generalized-zeckendorf",
        summary: "Combine and split n ones, where a term is c times the k + 1 before it. The last to move wins",
        parameters: &[C, K, PLAYERS],
        ..Zeckendorf::ABOUT
    },
    make: |settings| Zeckendorf::of(settings.number(&C)?, settings.number(&K)?, settings).map(Made::of),
};

pub(super) struct Zeckendorf {
    rewrites: Vec<Rewrite>,
    players: usize,
}

struct Rewrite {
    verb: &'static str,
    /// The largest term that it takes, from 1.
    term: usize,
    taken: u128,
    given: u128,
}

/// Where the field of `term` starts.
const fn shift(term: usize) -> usize {
    if term <= 4 { 12 * (term - 1) } else { 8 * (term + 1) }
}

const TOP_BITS: u128 = {
    let (mut bits, mut term) = (0, 1);
    while term <= TERMS {
        term += 1;
        bits |= 1 << (shift(term) - 1);
    }
    bits
};

impl Zeckendorf {
    fn of(c: u32, k: u32, settings: &Settings) -> Result<Self, RuleFault> {
        let (k, mut sizes, mut rewrites) = (k as usize, vec![0, 1], Vec::new());
        let packed = |terms: &[(usize, u32)]| {
            terms.iter().map(|&(term, copies)| u128::from(copies) << shift(term)).sum()
        };
        for term in 1..TERMS {
            let mut combined = Vec::from_iter((term.saturating_sub(k).max(1)..=term).map(|term| (term, c)));
            combined.extend((term <= k).then_some((1, 1)));
            sizes.push(combined.iter().map(|&(term, copies)| sizes[term] * copies).sum());
            if sizes[term + 1] > MAX_ONES {
                break;
            }
            let next = packed(&[(term + 1, 1)]);
            rewrites.push(Rewrite { verb: "combine", term, taken: packed(&combined), given: next });
            if term > 1 && sizes[term] * (c + 1) <= MAX_ONES {
                let rest = match term.saturating_sub(k) {
                    0 => 0,
                    1 => packed(&[(1, 1)]),
                    above => packed(&[(above - 1, c)]),
                };
                rewrites.push(Rewrite {
                    verb: "split",
                    term,
                    taken: packed(&[(term, c + 1)]),
                    given: next + rest,
                });
            }
        }
        rewrites.reverse();
        Ok(Self { rewrites, players: settings.number(&PLAYERS)? as usize })
    }
}

impl Ruleset for Zeckendorf {
    const ABOUT: About = About {
        name: "zeckendorf",
        summary: "Combine and split n ones into Fibonacci numbers. The last to move wins",
        parameters: &[PLAYERS],
        position: Shape::number("the number of ones", 1..=MAX_ONES as u64),
        kinds: &[Kind::Grundy, Kind::Seat],
    };

    /// The bag, and among three or more, who is to move.
    type State = (Packed<u128>, Option<Seat>);

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        Self::of(1, 1, settings)
    }

    fn start(&self, position: &[u32], starter: Seat) -> Self::State {
        (Packed(position[0].into()), (self.players > 2).then_some(starter))
    }

    fn moves(&self, (Packed(bag), mover): Self::State) -> impl Iterator<Item = (impl Display, Self::State)> {
        let next = mover.and_then(|mover| Seat::new((mover.index() + 1) % self.players));
        let is_possible = move |rewrite: &&Rewrite| ((bag | TOP_BITS) - rewrite.taken) & TOP_BITS == TOP_BITS;
        self.rewrites.iter().filter(is_possible).map(move |Rewrite { verb, term, taken, given }| {
            (Label(move |f| write!(f, "{verb} {term}")), (Packed(bag - taken + given), next))
        })
    }

    fn players(&self) -> usize {
        self.players
    }

    fn mover(&self, (_, mover): Self::State) -> Option<Seat> {
        mover
    }
}
