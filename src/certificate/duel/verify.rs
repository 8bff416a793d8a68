//! The checker for versions 2 and 4. It follows the file's arguments from the claim downward, and plays endgames out itself.

use std::fmt::Display;

use super::effort::{Effort, Halt};
use super::hand::{Cards, Duel};
use super::line::{Line, Spot};
use super::start::{Start, Task};
use crate::budget::{Budget, ShardedMap, deeper};
use crate::certificate::format::{Argument, Move};
use crate::certificate::read::{Reader, Rejection, Unverified, misapplied};
use crate::game::{Card, Hand, Mirror, Names, Pile};
use crate::text::counted;

/// The check of one strategy. It gives the number of positions that have a move or an argument.
pub(in crate::certificate) struct Check<'a, 'f> {
    pub(in crate::certificate) start: &'a Start,
    pub(in crate::certificate) file: &'a mut Reader<'f>,
    pub(in crate::certificate) names: &'a Names,
    pub(in crate::certificate) budget: &'a Budget,
}

impl Task for Check<'_, '_> {
    type Output = Result<u64, Unverified>;

    fn run<H: Cards>(self, duel: &Duel<H>) -> Self::Output {
        let Self { start, file, names, budget } = self;
        let (effort, lost) = (Effort::new(budget), ShardedMap::default());
        let mut checker = Checker { start, file, names, effort, lost, other_bytes: 0, positions: 0 };
        if start.is_winner_first { checker.check_win(duel) } else { checker.check_loss(duel) }?;
        Ok(checker.positions)
    }
}

const WINNER: usize = 0;
const LOSER: usize = 1;

struct Checker<'a, 'f, H> {
    start: &'a Start,
    file: &'a mut Reader<'f>,
    names: &'a Names,
    effort: Effort,
    /// The positions that were argued by answers or by the line.
    lost: ShardedMap<Duel<H>, ()>,
    /// Held by those positions' hands, and by the lines being checked.
    other_bytes: usize,
    positions: u64,
}

impl<H: Cards> Checker<'_, '_, H> {
    fn check_win(&mut self, duel: &Duel<H>) -> Result<(), Unverified> {
        let offset = self.file.offset();
        match self.file.duel_move()? {
            Some(chosen) => self.check_move(offset, duel, chosen),
            None => Err(self.rejection(offset, duel, WINNER, "it gives no move")),
        }
    }

    fn check_move(&mut self, offset: usize, duel: &Duel<H>, chosen: Move) -> Result<(), Unverified> {
        let Move { card, is_argued } = chosen;
        self.positions += 1;
        let fault = if card > duel.pile || !duel.mover.has(card) {
            "is not a move that they have"
        } else if is_argued {
            return deeper(|| self.check_loss(&duel.after(card)));
        } else if self.mover_wins(&duel.after(card))? {
            "loses"
        } else {
            return Ok(());
        };
        let card = u64::from(card) * u64::from(self.start.unit);
        Err(self.rejection(offset, duel, WINNER, format_args!("the move {card} {fault}")))
    }

    fn check_loss(&mut self, duel: &Duel<H>) -> Result<(), Unverified> {
        let (offset, duel) = (self.file.offset(), duel.trimmed());
        let argument = self.file.argument()?;
        self.positions += 1;
        self.effort.spend(1 + duel.mover.len() as usize).map_err(|halt| self.limit(halt))?;
        let fault = match argument {
            Argument::Search => {
                self.mover_wins(&duel)?.then(|| "a search shows that the mover wins".to_owned())
            }
            Argument::Earlier => {
                self.lost.get(&duel).is_none().then(|| "no earlier argument is about it".to_owned())
            }
            Argument::Exhaustion => (!is_exhausted(&duel)).then(|| misapplied("exhaustion")),
            Argument::Mirror(law, total) => (!is_mirrored(&duel, law, total)).then(|| misapplied(law.name())),
            Argument::GiveBack => match self.give_back(&duel)? {
                Some(stronger) => return deeper(|| self.check_loss(&stronger)),
                None => Some("it must give back cards that the mover has spent, and that fit".to_owned()),
            },
            _ if duel.mover.top() == duel.pile => Some("the mover can take all that is left".to_owned()),
            Argument::Answers => {
                duel.defences().try_for_each(|card| self.check_win(&duel.after(card)))?;
                return self.remember(duel);
            }
            Argument::Line => match self.find_fault_in_line(&Line { start: &duel })? {
                None => return self.remember(duel),
                fault => fault,
            },
        };
        fault.map_or(Ok(()), |fault| Err(self.rejection(offset, &duel, LOSER, fault)))
    }

    /// More cards never hurt, so a mover who loses with the cards that the file lists loses without them.
    fn give_back(&mut self, duel: &Duel<H>) -> Result<Option<Duel<H>>, Rejection> {
        let (cards, dealt) = (self.file.cards()?, &self.start.hands[usize::from(self.start.is_winner_first)]);
        let mut all = Vec::from_iter(duel.mover.cards().chain(cards.iter().copied()));
        all.sort_unstable();
        let mut unmatched = dealt.iter().filter(|&&card| card <= duel.pile);
        let were_spent = !cards.is_empty() && all.iter().all(|card| unmatched.any(|dealt| dealt == card));
        Ok(were_spent.then(|| Duel { mover: H::of(&all), ..duel.clone() }))
    }

    /// Every way into a spot that the winner has lost must pass through one that the file lists.
    fn find_fault_in_line(&mut self, line: &Line<'_, H>) -> Result<Option<String>, Unverified> {
        let (mut listed, mut given_up, mut bytes) = (foldhash::HashSet::default(), Vec::new(), 0);
        loop {
            let (offset, spent) = (self.file.offset(), self.file.cards()?);
            if spent.is_empty() {
                break;
            }
            let Some(spot) = line.spot(&spent) else {
                let cause = format!("the line cannot pass through the cards {}", self.shown(&spent));
                return Err(self.rejection(offset, line.start, LOSER, cause));
            };
            self.effort.spend(spent.len()).map_err(|halt| self.limit(halt))?;
            listed.insert(spot.spent.clone());
            // The set's table and the list double as they grow.
            let entry = 4 * size_of::<Spot<H>>() + 2 * spot.spent.heap_bytes() + spot.duel.heap_bytes();
            bytes += entry;
            self.grow(entry)?;
            let offset = self.file.offset();
            match self.file.duel_move()? {
                Some(chosen) => self.check_move(offset, &spot.duel, chosen)?,
                None => given_up.push(spot),
            }
        }
        let mut missing = None;
        let mut check_avoided = |spot: &Spot<H>, effort: &mut Effort| {
            let last_cards = line.last_cards(spot);
            effort.spend(last_cards.len() as usize)?;
            let unlisted = last_cards.values().find(|&card| !listed.contains(&spot.spent.without(card)));
            missing = unlisted.map(|card| (Vec::from_iter(spot.spent.without(card).cards()), card));
            if missing.is_some() { Err(Halt) } else { Ok(()) }
        };
        let checked = (given_up.iter().try_for_each(|spot| check_avoided(spot, &mut self.effort)))
            .and_then(|()| line.find_upsets(&mut self.effort, &mut check_avoided));
        self.other_bytes -= bytes;
        let Some((spent, card)) = missing else {
            return checked.map(|()| None).map_err(|halt| self.limit(halt));
        };
        let card = card * self.start.unit;
        Ok(Some(match &spent[..] {
            [] => format!("the line has no answer to {card}"),
            spent => format!("the line needs a departure after {}, or it loses to {card}", self.shown(spent)),
        }))
    }

    fn mover_wins(&mut self, duel: &Duel<H>) -> Result<bool, Unverified> {
        Ok(H::search(duel, &mut self.effort).map_err(|halt| self.limit(halt))?.mover_wins)
    }

    fn remember(&mut self, duel: Duel<H>) -> Result<(), Unverified> {
        let bytes = duel.heap_bytes();
        self.lost.insert(duel, (), &self.effort.meter.budget)?;
        self.grow(bytes)
    }

    fn grow(&mut self, bytes: usize) -> Result<(), Unverified> {
        self.other_bytes += bytes;
        Ok(self.effort.meter.budget.check_growth((self.lost.bytes() + self.other_bytes) as f64)?)
    }

    fn limit(&self, halt: Halt) -> Unverified {
        self.effort.limit(halt).expect("a checker's patience has no end").into()
    }

    /// In the stones of the claim, not in units.
    fn shown(&self, cards: &[u32]) -> Hand {
        Hand::new(cards.iter().flat_map(|card| Card::new(card.saturating_mul(self.start.unit))))
            .expect("no more cards are read than a hand can have")
    }

    fn rejection(&self, offset: usize, duel: &Duel<H>, mover: usize, cause: impl Display) -> Unverified {
        let [mine, theirs] = [&duel.mover, &duel.other].map(|hand| self.shown(&Vec::from_iter(hand.cards())));
        let [mover, other] = [mover, 1 - mover].map(|side| self.names.of(self.start.seats[side]));
        let stones = counted(duel.pile * self.start.unit + self.start.odd_stones, "stone");
        let place = format!("{stones}, {mover} to play with {mine}, {other} with {theirs}");
        Rejection::at(offset, format!("at {place}: {cause}")).into()
    }
}

fn is_exhausted<H: Cards>(Duel { pile, mover, other }: &Duel<H>) -> bool {
    mover.len() <= other.len()
        && mover.cards().chain(other.cards()).map(u64::from).sum::<u64>() <= (*pile).into()
}

fn is_mirrored<H: Cards>(duel: &Duel<H>, law: Mirror, total: u32) -> bool {
    let [mine, theirs] = duel.as_cards();
    Pile::new(duel.pile).is_ok_and(|pile| law.holds(pile, &mine, &theirs, total))
}
