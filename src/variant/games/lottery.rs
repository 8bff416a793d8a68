//! Choose a lottery, and take the amount that it draws. Who empties or overdraws the pile loses.

use dashu_int::UBig;

use super::odds::{Odds, check_exact, least_common_multiple};
use crate::text::abridged;
use crate::variant::ruleset::*;

const MAX_LOTTERIES: usize = 100;
const MAX_EXACT_STONES: u32 = 10_000;
const MAX_EXACT_DIGITS: u32 = 20_000;

const LOTTERY: Parameter = Parameter {
    key: "lottery",
    about: "The chances of taking 1, 2, ... stones: 1/3,2/3 or 0.25,0.75. Give one such list for each lottery, up to 100",
    needed: Some("at least one lottery, such as 1/3,2/3"),
    form: Form::Lists(Syntax::Chance, MAX_LOTTERIES),
};

pub(super) struct Lottery {
    lotteries: Vec<Odds>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum State {
    Choosing(u32),
    /// The mover waits while the other player's lottery is drawn.
    Drawing {
        stones: u32,
        lottery: u8,
    },
}

impl Ruleset for Lottery {
    const ABOUT: About = About {
        name: "lottery",
        summary: "Choose a lottery and take what it draws. Who empties the pile loses",
        parameters: &[LOTTERY],
        position: Shape::PILE,
        kinds: &[Kind::Chance],
    };

    type State = State;

    fn new(settings: &Settings) -> Result<Self, RuleFault> {
        match settings.lists(&LOTTERY, str::parse, Odds::new)? {
            lotteries if lotteries.len() <= MAX_LOTTERIES => Ok(Self { lotteries }),
            _ => Err(LOTTERY.fault("there are more lotteries than the limit of 100")),
        }
    }

    fn describe(&self) -> Option<String> {
        let lotteries: Vec<String> = self.lotteries.iter().map(Odds::describe).collect();
        let lotteries = abridged(&lotteries, 4, " or ");
        Some(format!(
            "Bachet's game with lottery moves: take 1, 2, … by the chances {lotteries}. Who empties the pile loses."
        ))
    }

    fn start(&self, position: &[u32], _: Seat) -> State {
        State::Choosing(position[0])
    }

    fn moves(&self, state: State) -> impl Iterator<Item = (impl Display, State)> {
        let (stones, choices) = match state {
            State::Choosing(stones @ 1..) => (stones, self.lotteries.len() as u8),
            _ => (0, 0),
        };
        (0..choices).map(move |lottery| (lottery + 1, State::Drawing { stones, lottery }))
    }

    fn without_a_move(&self, state: State) -> Turn<State> {
        let State::Drawing { stones, lottery } = state else { return Turn::Won };
        let after =
            |&(tickets, amount): &(u64, u32)| (tickets, State::Choosing(stones.saturating_sub(amount)));
        Turn::Draw(self.lotteries[usize::from(lottery)].draws.iter().map(after).collect())
    }

    fn numbering(&self, _: &[u32]) -> Option<Numbering<impl Fn(&State) -> usize + use<>>> {
        let per_pile = 1 + self.lotteries.len();
        Numbering::of_piles(move |state: &State| match *state {
            State::Choosing(stones) => per_pile * stones as usize,
            State::Drawing { stones, lottery } => per_pile * stones as usize + 1 + usize::from(lottery),
        })
    }

    fn recurrence(&self) -> Recurrence {
        let amounts = self.lotteries.iter().flat_map(|odds| &odds.draws).map(|&(_, amount)| amount);
        Recurrence::Window(amounts.fold(1, u32::max))
    }

    /// Each stone can multiply a chance's denominator by the one that all the lotteries share.
    fn check(&self, grid: &Grid, is_exact: bool) -> Result<(), InputError> {
        let shared = (self.lotteries.iter())
            .fold(UBig::ONE, |shared, odds| least_common_multiple(shared, &odds.tickets.into()));
        let digits_a_stone = (shared - 1_u8).to_string().len() as u32;
        check_exact(grid, is_exact, MAX_EXACT_STONES.min(MAX_EXACT_DIGITS / digits_a_stone))
    }
}
