//! Take an amount from a fixed set, and pay a dollar a stone. Who cannot move or pay loses.

use super::amounts::{self, Amounts};
use crate::game::{MAX_VALUE, notation};
use crate::variant::ruleset::*;

const MAX_SIZE: u128 = 200_000_000;

const CASH: Parameter = Parameter {
    key: "cash",
    about: "Alice's dollars and Bob's: 5,6",
    needed: Some("each player's dollars, such as 5,6"),
    form: Form::List(Syntax::Number(0..=MAX_VALUE), 2..=2),
};

pub(super) struct Cash {
    take: Amounts,
    /// Alice's dollars, then Bob's.
    cash: [u32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    stones: u32,
    /// The mover's dollars, then the other player's.
    cash: [u32; 2],
}

impl Ruleset for Cash {
    const ABOUT: About = About {
        name: "cash",
        summary: "Take an amount from a set, at a dollar a stone. Who cannot move or pay loses",
        parameters: &[amounts::take(1), CASH],
        position: Shape::PILE,
        kinds: &[Kind::Wins],
    };

    type State = State;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        let purses = |sums: Vec<u32>| {
            sums.try_into().map_err(|_| InputError::new("give two sums, Alice's and then Bob's, such as 5,6"))
        };
        let take = Amounts::read(settings)?;
        Ok(Self {
            take,
            cash: settings.list(&CASH, |sum| notation::number(sum, 0..=MAX_VALUE, "a sum"), purses)?,
        })
    }

    fn describe(&self) -> Option<String> {
        let Self { take, cash: [alice, bob] } = self;
        Some(format!(
            "Nim with cash: take an amount from {take} at $1 a stone. Alice has ${alice} and Bob ${bob}."
        ))
    }

    fn start(&self, position: &[u32], _: Seat) -> State {
        State { stones: position[0], cash: self.cash }
    }

    fn moves(
        &self,
        State { stones, cash: [mine, yours] }: State,
    ) -> impl Iterator<Item = (impl Display, State)> {
        let after = move |amount| (amount, State { stones: stones - amount, cash: [yours, mine - amount] });
        self.take.up_to(stones.min(mine)).map(after)
    }

    /// Stones beyond all the dollars are never taken. Nor can one player pay for the whole pile, since the other
    /// takes at least the smallest amount in each round.
    fn representative(&self, State { stones, cash }: State) -> State {
        let (smallest, largest) = (self.take.smallest(), self.take.largest());
        let most = stones - stones.saturating_sub(1) / (smallest + largest) * smallest;
        State { stones: stones.min(cash[0] + cash[1]), cash: cash.map(|dollars| dollars.min(most)) }
    }

    fn recurrence(&self) -> Recurrence {
        Recurrence::ConstantFrom(self.cash[0] + self.cash[1])
    }

    fn self_contained_piles(&self) -> u32 {
        self.cash[0].min(self.cash[1])
    }

    /// Each pile at which cash matters has its own states, one or two for each pair of sums spent.
    fn check(&self, grid: &Grid, _: bool) -> Result<(), InputError> {
        let [alice, bob] = self.cash;
        let [first, last] = <[u64; 2]>::from(grid.ends()).map(|pile| pile.min((alice + bob).into()) as u32);
        let tight_piles = (last + 1).saturating_sub(first.max(alice.min(bob) + 1));
        let spending = |own: u32, other: u32| {
            let turns = u128::from(other / self.take.smallest()) + 1;
            u128::from(own.min(last)).min(turns * u128::from(self.take.largest()))
        };
        let (alice, bob) = (spending(alice, bob), spending(bob, alice));
        if u128::from(tight_piles) * alice * bob <= MAX_SIZE {
            return Ok(());
        }
        Err(InputError::new(format!(
            "the piles at which cash matters ({tight_piles}), times what Alice can spend ({alice}), times what \
             Bob can ({bob}), is above the limit of 200,000,000: ask for fewer piles, or give less cash"
        )))
    }
}
