//! The prover's own search for version 3, on real spots and blurred ones alike.
//!
//! A proof is small if the team answers with the same cards wherever it can, since the opponents' cards then lead to
//! the same spot in any order. The solver does not keep the moves that it finds, so it is asked only where this fails.

use foldhash::HashMap;

use crate::budget::{Budget, Meter, ShardedMap, SolveError, deeper};
use crate::certificate::format::Way;
use crate::certificate::teams::spot::{Spot, Turns};
use crate::game::{Card, Seat};

/// The steps of the first attempt at a spot. Each later one has twice as many.
const LEAST_ALLOWANCE: u64 = 2_000;
/// Later attempts that fail may take this many steps, and as many more as those that succeed.
const FIRST_CREDIT: u64 = 1_000_000;

pub(super) struct Search {
    pub(super) turns: Turns,
    /// How the team wins each spot that is decided, if it does.
    known: ShardedMap<Spot, Option<Way>>,
    /// The card that won last, by whether the spot was blurred, the mover, and the size of their hand.
    favourites: HashMap<(bool, Seat, usize), u32>,
    meter: Meter,
    last_step: u64,
    credit: u64,
}

/// Why the search stopped: a limit, or else the end of its allowance.
type Stop = Option<SolveError>;

impl Search {
    pub(super) fn new(turns: Turns, budget: &Budget) -> Self {
        let (known, favourites) = Default::default();
        Self {
            turns,
            known,
            favourites,
            meter: Meter::new(budget.clone()),
            last_step: 0,
            credit: FIRST_CREDIT,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.known.bytes() + self.turns.bytes()
    }

    pub(super) fn note(&mut self, spot: &Spot, way: Option<Way>) -> Result<(), SolveError> {
        self.known.insert(*spot, way, &self.meter.budget)?;
        self.meter.budget.check_growth(self.bytes() as f64)
    }

    /// How the team wins `spot`, if that is known or a limited search finds it. It tries a blur and the real spot
    /// by turns, since either may be far the quicker.
    pub(super) fn way(&mut self, spot: &Spot) -> Result<Option<Way>, SolveError> {
        if let Some(&known) = self.known.get(spot) {
            return Ok(known);
        }
        let is_member = self.turns.team.contains(spot.mover);
        if !is_member && self.turns.survivor(spot).is_some_and(|seat| self.turns.team.contains(seat)) {
            return Ok(Some(Way::Exhaustion));
        }
        let (blurred, mut allowance) = (self.turns.blurred(spot), LEAST_ALLOWANCE);
        loop {
            if let Some(Some(way)) = self.attempt(&blurred, allowance)? {
                return Ok(Some(if is_member { way } else { Way::Blur }));
            }
            if let Some(decided) = self.attempt(spot, allowance)? {
                return Ok(decided);
            }
            allowance *= 2;
            // Version 2 does better for two players.
            if 2 * allowance > self.credit || spot.still_in.len() == 2 {
                return Ok(None);
            }
        }
    }

    fn attempt(&mut self, spot: &Spot, allowance: u64) -> Result<Option<Option<Way>>, SolveError> {
        let first_step = self.meter.steps;
        self.last_step = first_step + allowance;
        let (result, steps) = (self.wins(spot), self.meter.steps - first_step);
        self.credit =
            if result == Ok(true) { self.credit + steps } else { self.credit.saturating_sub(steps) };
        match result {
            Err(Some(limit)) => Err(limit),
            _ => Ok(self.known.get(spot).copied()),
        }
    }

    fn wins(&mut self, spot: &Spot) -> Result<bool, Stop> {
        if let Some(wins) =
            self.turns.plain_result(spot).or_else(|| self.known.get(spot).map(Option::is_some))
        {
            return Ok(wins);
        }
        self.meter.spend(1)?;
        if self.meter.steps > self.last_step {
            return Err(None);
        }
        let way =
            deeper(
                || if self.turns.team.contains(spot.mover) { self.ours(spot) } else { self.theirs(spot) },
            )?;
        self.note(spot, way)?;
        Ok(way.is_some())
    }

    fn ours(&mut self, spot: &Spot) -> Result<Option<Way>, Stop> {
        for number in self.moves(spot) {
            if let Some(next) = self.turns.after(spot, number)
                && self.wins(&next)?
            {
                if !self.is_near_the_end(spot) {
                    self.favourites.insert(self.occasion(spot), number);
                }
                return Ok(Some(Way::Move(number)));
            }
        }
        Ok(None)
    }

    fn theirs(&mut self, spot: &Spot) -> Result<Option<Way>, Stop> {
        if let Some(seat) = self.turns.survivor(spot).filter(|_| !spot.is_blurred()) {
            return Ok(self.turns.team.contains(seat).then_some(Way::Exhaustion));
        }
        let Some(defences) = self.turns.defences(spot) else { return Ok(None) };
        for next in defences.iter().rev() {
            if !self.wins(next)? {
                return Ok(None);
            }
        }
        Ok(Some(Way::Answers))
    }

    /// A member's moves, the likeliest first. The last is to leave, which they may not be able to.
    pub(super) fn moves(&self, spot: &Spot) -> Vec<u32> {
        let (hand, pile) = (self.turns.hand(spot, spot.mover), spot.pile.get());
        let mut moves = Vec::from_iter(hand.distinct().rev().map(Card::get).filter(|&card| card < pile));
        let first = if self.is_near_the_end(spot) {
            // A pile that an ally holds is the shortest proof, and otherwise the largest card leaves least.
            let ally = spot.queue().nth(1).filter(|&next| self.turns.team.contains(next));
            let holds = |left| {
                ally.zip(Card::new(left).ok())
                    .is_some_and(|(ally, left)| self.turns.hand(spot, ally).contains(left))
            };
            moves.iter().position(|card| holds(pile - card))
        } else {
            // The largest card is kept back, since a wide hand has more ways to take the last stone.
            let favourite = self.favourites.get(&self.occasion(spot));
            moves.iter().position(|card| Some(card) == favourite).or((moves.len() > 1).then_some(1))
        };
        first.into_iter().for_each(|place| moves[..=place].rotate_right(1));
        moves.push(spot.leaving());
        moves
    }

    fn is_near_the_end(&self, spot: &Spot) -> bool {
        self.turns.hand(spot, spot.mover).cards().last().is_some_and(|top| spot.pile.get() < 3 * top.get())
    }

    fn occasion(&self, spot: &Spot) -> (bool, Seat, usize) {
        (spot.is_blurred(), spot.mover, self.turns.hand(spot, spot.mover).len())
    }
}
