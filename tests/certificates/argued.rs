//! Versions 2 and 4, read and checked by `docs/certificate-format.md` alone. It tries every set of a line.

use std::ops::Range;

use cardnim::{Card, Hand, Pile, Position, Seat, Solver};

use crate::certificates::anatomy::*;

pub const SEARCH: u32 = 0;
pub const LINE: u32 = 6;
pub const EARLIER: u32 = 7;
pub const GIVE_BACK: u32 = 8;

/// A claim, and the numbers of its strategy.
#[derive(Clone)]
pub struct Argued {
    pub version: u8,
    pub claim: Anatomy,
    pub numbers: Vec<u32>,
}

/// A part of a strategy. Its places are indices of numbers.
pub enum Part {
    Argument { at: usize },
    Departure { line: usize, span: Range<usize>, spot: Duel, is_given_up: bool },
}

#[derive(Clone, PartialEq)]
pub struct Duel {
    pub pile: u32,
    pub mover: Vec<u32>,
    pub other: Vec<u32>,
}

pub fn hand(cards: &[u32]) -> Hand {
    Hand::new(cards.iter().flat_map(|&card| Card::new(card))).unwrap()
}

fn less(hand: &[u32], cards: &[u32]) -> Option<Vec<u32>> {
    cards.iter().try_fold(hand.to_vec(), |mut left, card| {
        left.remove(left.iter().position(|held| held == card)?);
        Some(left)
    })
}

fn top(hand: &[u32]) -> u32 {
    hand.last().copied().unwrap_or(0)
}

impl Duel {
    pub fn after(&self, card: u32) -> Option<Self> {
        let (pile, other) = (self.pile.checked_sub(card)?, less(&self.mover, &[card])?);
        Some(Self { pile, mover: self.other.clone(), other })
    }

    pub fn mover_wins(&self) -> bool {
        let wins = |pile| {
            let position = Position::new(pile, [hand(&self.mover), hand(&self.other)]).unwrap();
            Solver::new().with_threads(1).can_force_win(&position, Seat::FIRST).unwrap()
        };
        self.mover.iter().any(|&card| card <= self.pile) && Pile::new(self.pile).is_ok_and(wins)
    }

    fn in_units_of(&self, unit: u32) -> Self {
        let fitting =
            |hand: &[u32]| hand.iter().filter(|&&card| card <= self.pile).map(|card| card / unit).collect();
        Self { pile: self.pile / unit, mover: fitting(&self.mover), other: fitting(&self.other) }
    }

    fn spot(&self, set: &[u32]) -> Option<Self> {
        let (kept, answers) = self.other.split_at((self.other.len() + 1).checked_sub(set.len())?);
        let pile = set.iter().chain(answers).try_fold(self.pile, |pile, &card| pile.checked_sub(card))?;
        Some(Self { pile, mover: kept.into(), other: less(&self.mover, set)? })
    }

    fn is_mirrored(&self, law: u32, total: u32) -> Option<bool> {
        let (rounds, rest) = ((self.pile / total) as usize, self.pile % total);
        let (lowest, highest, cards) = (*self.mover.first()?, top(&self.mover), self.mover.len());
        let (paired, also) = match law {
            MIRROR => (&self.mover[..], true),
            OFFSET_MIRROR => (&self.mover[1..], cards > rounds),
            _ => (&self.mover[..cards - 1], (1..=lowest).contains(&highest.checked_sub(total + rest)?)),
        };
        let partners: Option<Vec<u32>> = paired.iter().map(|&card| total.checked_sub(card)).collect();
        less(&self.other, &partners?).map(|_| also && rest < lowest && cards >= rounds)
    }
}

impl Argued {
    pub fn of(file: &[u8]) -> Self {
        let version = if file.starts_with(&first_line(4)) { 4 } else { 2 };
        let (claim, mut source) = Anatomy::claim_of(file, version);
        Self {
            version,
            claim,
            numbers: std::iter::from_fn(|| (!source.is_empty()).then(|| source.number())).collect(),
        }
    }

    /// A certificate that `seat` wins, whatever its numbers show.
    pub fn forged(position: &str, seat: u32, numbers: &[u32]) -> Self {
        Self { version: 2, claim: Anatomy::forged(position, seat, &[]), numbers: numbers.into() }
    }

    pub fn spliced(&self, span: Range<usize>, new: &[u32]) -> Self {
        let numbers = [&self.numbers[..span.start], new, &self.numbers[span.end..]].concat();
        Self { numbers, ..self.clone() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.claim.claim_bytes(self.version), numbers(&self.numbers)].concat()
    }

    pub fn offset(&self, index: usize) -> usize {
        self.spliced(index..self.numbers.len(), &[]).bytes().len()
    }

    /// The reduced game, and whether its mover is the winner.
    fn start(&self) -> Option<(Duel, bool)> {
        let Anatomy { stones, hands, played, verdict, .. } = &self.claim;
        let start =
            Position::new(Pile::new(*stones).unwrap(), hands.iter().map(|cards| hand(cards))).unwrap();
        let now = played.iter().fold(start, |now, &card| now.play(Card::new(card).unwrap()).unwrap());
        let in_turn =
            (now.mover()?.index()..).take(hands.len()).flat_map(|seat| Seat::new(seat % hands.len()));
        let seats: [Seat; 2] =
            Vec::from_iter(in_turn.filter(|&seat| !now.out().contains(seat))).try_into().ok()?;
        let team = match verdict[..] {
            [WINNER, seat] => 1 << seat,
            [TEAM_WINS, team] => team,
            [TEAM_LOSES, team] => !team,
            _ => unimplemented!("one of two players can always force a win"),
        };
        let [is_first, is_second] = seats.map(|seat| team >> seat.index() & 1 == 1);
        let [mover, other] =
            seats.map(|seat| now.hands()[seat.index()].cards().iter().map(|card| card.get()).collect());
        let duel = Duel { pile: now.pile().get(), mover, other }.in_units_of(1);
        let cards = || duel.mover.iter().chain(&duel.other);
        let unit = (1..=*cards().min()?).rev().find(|unit| cards().all(|card| card % unit == 0))?;
        (is_first != is_second).then(|| (duel.in_units_of(unit), is_first))
    }

    /// The parts of a sound strategy, or the index of the number at fault.
    pub fn check(&self) -> Result<Vec<Part>, usize> {
        let (duel, is_winner_first) = self.start().ok_or(0_usize)?;
        let dealt = (self.version == 4).then(|| if is_winner_first { &duel.other[..] } else { &duel.mover });
        let mut walk = Walk { dealt, numbers: &self.numbers, next: 0, ended: Vec::new(), parts: Vec::new() };
        if is_winner_first { walk.a_move(&duel) } else { walk.argument(&duel) }?;
        holds(walk.next == self.numbers.len(), walk.next).map(|()| walk.parts)
    }
}

fn holds(condition: bool, at: usize) -> Result<(), usize> {
    if condition { Ok(()) } else { Err(at) }
}

struct Walk<'a> {
    /// The loser's cards at the start, if they may be given back.
    dealt: Option<&'a [u32]>,
    numbers: &'a [u32],
    next: usize,
    ended: Vec<Duel>,
    parts: Vec<Part>,
}

impl Walk<'_> {
    fn number(&mut self, least: u32, most: u32) -> Result<u32, usize> {
        let number = *self
            .numbers
            .get(self.next)
            .filter(|&number| (least..=most).contains(number))
            .ok_or(self.next)?;
        self.next += 1;
        Ok(number)
    }

    fn cards(&mut self, size: u32) -> Result<Vec<u32>, usize> {
        let mut cards = Vec::new();
        for _ in 0..size {
            cards.push(self.number(top(&cards).max(1), 1_000_000_000)?);
        }
        Ok(cards)
    }

    fn a_move(&mut self, duel: &Duel) -> Result<(), usize> {
        let (at, number) = (self.next, self.number(1, 2_000_000_000)?);
        let left = duel.after(number.div_ceil(2)).ok_or(at)?;
        if number % 2 == 0 { self.argument(&left) } else { holds(!left.mover_wins(), at) }
    }

    fn argument(&mut self, duel: &Duel) -> Result<(), usize> {
        let (at, duel) = (self.next, duel.in_units_of(1));
        let Duel { pile, ref mover, ref other } = duel;
        self.parts.push(Part::Argument { at });
        match self.number(0, if self.dealt.is_some() { GIVE_BACK } else { EARLIER })? {
            SEARCH => return holds(!duel.mover_wins(), at),
            EXHAUSTION => {
                let sum: u64 = mover.iter().chain(other).map(|&card| u64::from(card)).sum();
                return holds(u64::from(pile) >= sum && mover.len() <= other.len(), at);
            }
            EARLIER => return holds(self.ended.contains(&duel), at),
            GIVE_BACK => {
                let (size, mut stronger) = (self.number(0, 1000)?, mover.clone());
                stronger.extend(self.cards(size)?);
                stronger.sort_unstable();
                holds(
                    size > 0 && top(&stronger) <= pile && less(self.dealt.unwrap(), &stronger).is_some(),
                    at,
                )?;
                return self.argument(&Duel { mover: stronger, ..duel });
            }
            law @ MIRROR..=OVERSHOOT_MIRROR => {
                return holds(duel.is_mirrored(law, self.number(1, 2_000_000_000)?) == Some(true), at);
            }
            _ if pile <= top(mover) => return Err(at),
            LINE => self.line(at, &duel)?,
            _ => {
                let values = mover.chunk_by(u32::eq).map(|equal| equal[0]);
                let mut defences = values.filter(|card| !other.contains(&(pile - card)));
                defences.try_for_each(|card| self.a_move(&duel.after(card).unwrap()))?;
            }
        }
        self.ended.push(duel);
        Ok(())
    }

    fn line(&mut self, line: usize, duel: &Duel) -> Result<(), usize> {
        let (mut listed, mut given_up) = (Vec::new(), Vec::new());
        while let (at, size @ 1..) = (self.next, self.number(0, 1000)?) {
            let set = self.cards(size)?;
            let (spot, is_given_up) = (duel.spot(&set).ok_or(at)?, self.number(0, 0).is_ok());
            if is_given_up {
                given_up.push(set.clone())
            } else {
                self.a_move(&spot)?
            }
            self.parts.push(Part::Departure { line, span: at..self.next, spot, is_given_up });
            listed.push(set);
        }
        let mut sets = vec![Vec::new()];
        for &card in &duel.mover {
            let larger = sets.iter().map(|set| [&set[..], &[card]].concat());
            sets.extend(Vec::from_iter(larger.filter(|set| duel.spot(set).is_some())));
        }
        let largest = top(&duel.mover);
        let is_guarded = |set: &Vec<u32>| {
            let spot = duel.spot(set).unwrap();
            let is_endgame = spot.mover.is_empty() || spot.pile <= top(&spot.mover) + largest;
            let mut last_cards = set.iter().filter(|&card| spot.pile + card > largest);
            last_cards.all(|&card| listed.contains(&less(set, &[card]).unwrap()))
                || !(given_up.contains(set) || is_endgame && !spot.mover_wins())
        };
        holds(sets[1..].iter().all(is_guarded), line)
    }
}
