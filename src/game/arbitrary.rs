//! Structured values for fuzzers. Most are small, since that is where cards meet the pile.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::{Card, Hand, HouseRules, MAX_PLAYERS, MAX_VALUE, Pile, Position, Seat, Team};

fn value(input: &mut Unstructured<'_>, usual: u32) -> Result<u32> {
    let top = *input.choose(&[usual, usual, usual, usual, usual, 70, 300, MAX_VALUE])?;
    input.int_in_range(1..=top)
}

impl Arbitrary<'_> for Card {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        Self::new(value(input, 9)?).map_err(|_| Error::IncorrectFormat)
    }
}

impl Arbitrary<'_> for Pile {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        Self::new(value(input, 30)?).map_err(|_| Error::IncorrectFormat)
    }
}

impl Arbitrary<'_> for Team {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let members = u8::arbitrary(input)?;
        Ok(Seat::all(MAX_PLAYERS).filter(|seat| members >> seat.index() & 1 == 1).collect())
    }
}

impl Arbitrary<'_> for HouseRules {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let bits = u8::arbitrary(input)?;
        let names = (0..).zip(Self::ALL.names()).filter(|(bit, _)| bits >> bit & 1 == 1);
        Self::named(names.map(|(_, name)| name)).map_err(|_| Error::IncorrectFormat)
    }
}

fn hand(input: &mut Unstructured<'_>, most_cards: usize) -> Result<Hand> {
    let cards: Result<Vec<Card>> =
        (0..input.int_in_range(0..=most_cards)?).map(|_| input.arbitrary()).collect();
    Hand::new(cards?).map_err(|_| Error::IncorrectFormat)
}

impl Arbitrary<'_> for Hand {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        hand(input, 12)
    }
}

/// The start of a game that is small enough for plain minimax.
impl Arbitrary<'_> for Position {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (players, most_cards) =
            *input.choose(&[(2, 6), (2, 6), (3, 4), (3, 4), (4, 3), (5, 2), (8, 2)])?;
        let hands = (0..players).map(|_| hand(input, most_cards)).collect::<Result<Vec<Hand>>>()?;
        let mut stones = u64::from(value(input, 30)?);
        // A pile that large cards can reach is close to a sum of some of them.
        if input.arbitrary()? {
            for card in hands.iter().flat_map(Hand::cards) {
                stones += u64::from(card.get()) * u64::from(input.arbitrary::<bool>()?);
            }
        }
        Pile::new(stones.min(MAX_VALUE.into()) as u32)
            .and_then(|pile| Self::new(pile, hands))
            .map_err(|_| Error::IncorrectFormat)
    }
}
