use std::sync::Arc;

use super::{Card, InputError, MAX_CARDS, Pile};

/// A multiset of up to 1,000 cards. Hands with the same cards are equal, whatever their order.
///
/// `{}` prints runs as ranges, and `{:#}` spells out every card.
///
/// ```
/// use cardnim::Hand;
///
/// let hand: Hand = "7,1..3,7".parse()?;
/// assert_eq!(hand.len(), 5);
/// assert_eq!(format!("{hand} or {hand:#}"), "1..3,7,7 or 1,2,3,7,7");
/// # Ok::<(), cardnim::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(Arc<[Card]>);

impl Hand {
    /// A hand of `cards`, given in any order.
    ///
    /// # Errors
    /// If there are more than 1,000.
    pub fn new(cards: impl IntoIterator<Item = Card>) -> Result<Self, InputError> {
        let mut cards: Vec<Card> = cards.into_iter().take(MAX_CARDS + 1).collect();
        if cards.len() > MAX_CARDS {
            return Err(InputError::new("more cards than the limit of 1,000 a hand"));
        }
        cards.sort_unstable();
        Ok(Self(cards.into()))
    }

    /// The cards, ascending, with repeats.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// The number of cards, counting repeats.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the hand has no card.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The stones that all the cards take together.
    pub fn sum(&self) -> u64 {
        self.0.iter().map(|card| u64::from(card.get())).sum()
    }

    /// Whether the hand holds `card`.
    pub fn contains(&self, card: Card) -> bool {
        self.0.binary_search(&card).is_ok()
    }

    /// The hand with one `card` fewer, or `None` if it holds none.
    pub fn without(&self, card: Card) -> Option<Self> {
        let place = self.0.binary_search(&card).ok()?;
        Some(Self(self.0[..place].iter().chain(&self.0[place + 1..]).copied().collect()))
    }

    /// The sum of all the cards of `hands`.
    pub(crate) fn total<'a>(hands: impl IntoIterator<Item = &'a Self>) -> u64 {
        hands.into_iter().map(Self::sum).sum()
    }

    /// The hand with one `card` more. The caller keeps it within the limit.
    pub(super) fn with(&self, card: Card) -> Self {
        let (lower, higher) = self.0.split_at(self.0.partition_point(|&held| held < card));
        Self([lower, &[card], higher].concat().into())
    }

    /// Each value once, ascending.
    pub(crate) fn distinct(&self) -> impl DoubleEndedIterator<Item = Card> + '_ {
        self.0.chunk_by(Card::eq).map(|equal| equal[0])
    }

    /// The cards that do not overdraw `pile`, ascending.
    pub(crate) fn fitting(&self, pile: Pile) -> &[Card] {
        &self.0[..self.0.partition_point(|card| card.fits(pile))]
    }

    pub(crate) fn has_card_that_fits(&self, pile: Pile) -> bool {
        self.0.first().is_some_and(|smallest| smallest.fits(pile))
    }
}
