//! The checker for version 3. It follows the file from the claim downward.

use std::fmt::Display;

use super::spot::{Spot, Turns};
use crate::budget::{Budget, Meter, ShardedMap, deeper};
use crate::certificate::duel::verify::Check;
use crate::certificate::format::{BYTES_REMEMBERED, ONLY_DUELS, Way};
use crate::certificate::read::{Reader, Rejection, Unverified, misapplied};
use crate::certificate::records::{describe, is_plainly_won};
use crate::game::{Names, Position, Team};

const NO_MEMBER: &str = "no member is left";

/// Checks the strategy of `team`, and counts the spots for which it gives a move or a reason.
pub(in crate::certificate) fn check(
    position: &Position,
    team: Team,
    file: &mut Reader<'_>,
    names: &Names,
    budget: &Budget,
) -> Result<u64, Unverified> {
    let Some((turns, spot)) = Turns::from(position, team) else {
        return if is_plainly_won(position, team) {
            Ok(0)
        } else {
            Err(Rejection::at(file.offset(), NO_MEMBER).into())
        };
    };
    let (meter, earlier) = (Meter::new(budget.clone()), ShardedMap::default());
    let mut checker = Checker { turns, file, names, meter, earlier, positions: 0 };
    checker.check(&spot).map(|()| checker.positions)
}

struct Checker<'a, 'f> {
    turns: Turns,
    file: &'a mut Reader<'f>,
    names: &'a Names,
    meter: Meter,
    earlier: ShardedMap<Spot, ()>,
    positions: u64,
}

impl Checker<'_, '_> {
    fn check(&mut self, spot: &Spot) -> Result<(), Unverified> {
        let offset = self.file.offset();
        self.meter.spend(1)?;
        if let Some(is_won) = self.turns.plain_result(spot) {
            return self.require(is_won, spot, offset, NO_MEMBER);
        }
        let Some(way) = self.file.way(self.turns.team.contains(spot.mover))? else {
            return self.require(
                self.earlier.get(spot).is_some(),
                spot,
                offset,
                "no earlier proof is about it",
            );
        };
        self.positions += 1;
        deeper(|| self.follow(way, spot, offset))?;
        if self.file.offset() - offset >= BYTES_REMEMBERED {
            self.earlier.insert(*spot, (), &self.meter.budget)?;
        }
        Ok(self.meter.budget.check_growth(self.bytes() as f64)?)
    }

    fn follow(&mut self, way: Way, spot: &Spot, offset: usize) -> Result<(), Unverified> {
        match way {
            Way::Move(number) => match self.turns.after(spot, number) {
                Some(next) => self.check(&next),
                None => self.require(
                    false,
                    spot,
                    offset,
                    format_args!("{number} is not a move that the mover has"),
                ),
            },
            Way::Answers => match self.turns.defences(spot) {
                Some(defences) => defences.iter().try_for_each(|next| self.check(next)),
                None => self.require(false, spot, offset, "the mover can take all that is left"),
            },
            _ if spot.is_blurred() => self.require(false, spot, offset, "only answers can follow"),
            Way::Exhaustion => {
                let holds = self.turns.survivor(spot).is_some_and(|seat| self.turns.team.contains(seat));
                self.require(holds, spot, offset, misapplied("exhaustion"))
            }
            Way::Blur => self.check(&self.turns.blurred(spot)),
            Way::Duel => {
                let start =
                    self.turns.duel(spot).ok_or_else(|| Rejection::at(self.file.offset(), ONLY_DUELS))?;
                let budget = &self.meter.budget.holding(self.bytes() as u64);
                self.positions +=
                    start.run(Check { start: &start, file: self.file, names: self.names, budget })?;
                Ok(())
            }
        }
    }

    fn bytes(&self) -> usize {
        self.earlier.bytes() + self.turns.bytes()
    }

    fn require(
        &self,
        holds: bool,
        spot: &Spot,
        offset: usize,
        cause: impl Display,
    ) -> Result<(), Unverified> {
        if holds {
            return Ok(());
        }
        let place =
            describe(spot.pile, spot.queue().map(|seat| (seat, self.turns.hand(spot, seat))), self.names);
        let blur = if spot.is_blurred() { ", in a blur" } else { "" };
        Err(Rejection::at(offset, format!("at {place}{blur}: {cause}")).into())
    }
}
