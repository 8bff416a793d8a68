//! The spots of version 3, and the steps between them. The prover and the checker take the same steps.

use foldhash::HashMap;

use crate::certificate::duel::start::Start;
use crate::game::{Card, Hand, MAX_PLAYERS, Pile, Position, Seat, Team, laws};

/// A position to which rule 6 has not been applied. Its hands are numbers that only its [`Turns`] can read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::certificate) struct Spot {
    pub(in crate::certificate) pile: Pile,
    pub(in crate::certificate) mover: Seat,
    pub(in crate::certificate) still_in: Team,
    hands: [u32; MAX_PLAYERS],
    blur: Option<Blur>,
}

/// In a blur the opponents' hands stay as they were, and only this is kept of what they play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Blur {
    opponents: Team,
    /// The one whose turn came first.
    first: Seat,
    played: [u16; MAX_PLAYERS],
    total: u32,
}

const NO_CARDS: u32 = 0;

impl Spot {
    pub(in crate::certificate) fn is_blurred(&self) -> bool {
        self.blur.is_some()
    }

    /// The players who are in, from the mover on.
    pub(in crate::certificate) fn queue(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let still_in = self.still_in;
        self.mover.onward(MAX_PLAYERS).filter(move |&seat| still_in.contains(seat))
    }

    /// The move that overdraws, or that takes a player with no card out.
    pub(in crate::certificate) fn leaving(&self) -> u32 {
        self.pile.get() + 1
    }

    /// After `card`, which leaves a stone, with the hands as they are.
    fn passed_on(self, card: Card) -> Self {
        let pile = self.pile.take(card).expect("the card fits");
        Self { pile, mover: self.queue().nth(1).expect("two are in"), ..self }
    }

    fn without_mover(mut self) -> Self {
        if !self.blur.is_some_and(|blur| blur.opponents.contains(self.mover)) {
            self.hands[self.mover.index()] = NO_CARDS;
        }
        let others = self.queue().skip(1);
        Self { still_in: others.clone().collect(), mover: others.clone().next().expect("two are in"), ..self }
    }
}

/// The game of one strategy.
pub(in crate::certificate) struct Turns {
    pub(in crate::certificate) team: Team,
    players: usize,
    hands: Vec<Hand>,
    numbers: HashMap<Hand, u32>,
    /// The hand that each hand leaves, less a card.
    remainders: HashMap<(u32, Card), u32>,
    cards: usize,
}

impl Turns {
    /// With the spot of `position`, unless the game is over.
    pub(in crate::certificate) fn from(position: &Position, team: Team) -> Option<(Self, Spot)> {
        let (numbers, remainders) = Default::default();
        let mut turns =
            Self { team, players: position.players(), hands: Vec::new(), numbers, remainders, cards: 0 };
        let mut hands = [turns.number(Hand::default()); MAX_PLAYERS];
        position.still_in().for_each(|seat| hands[seat.index()] = turns.number(position.hand(seat).clone()));
        let (pile, still_in) = (position.pile(), position.still_in().collect());
        Some((turns, Spot { pile, mover: position.mover()?, still_in, hands, blur: None }))
    }

    fn number(&mut self, hand: Hand) -> u32 {
        *self.numbers.entry(hand).or_insert_with_key(|hand| {
            self.cards += hand.len();
            self.hands.push(hand.clone());
            self.hands.len() as u32 - 1
        })
    }

    /// With room for the lists and maps to double.
    pub(in crate::certificate) fn bytes(&self) -> usize {
        4 * self.cards + 128 * self.hands.len() + 40 * self.remainders.len()
    }

    pub(in crate::certificate) fn hand(&self, spot: &Spot, seat: Seat) -> &Hand {
        &self.hands[spot.hands[seat.index()] as usize]
    }

    /// Rule 6 is applied to it, so its mover is the spot's only if they have a card that fits.
    pub(in crate::certificate) fn position(&self, spot: &Spot) -> Position {
        let hands = Seat::all(self.players).map(|seat| self.hand(spot, seat).clone()).collect();
        Position::resumed(spot.pile, hands, spot.still_in.rest(self.players), spot.mover)
    }

    /// The game as version 2 takes it, if just two are in and the mover has a card that fits.
    pub(in crate::certificate) fn duel(&self, spot: &Spot) -> Option<Start> {
        Start::of(&self.position(spot), self.team).filter(|_| spot.still_in.len() == 2)
    }

    /// Whether the team has won, if only one side is left or a member is about to take the last stone.
    pub(in crate::certificate) fn plain_result(&self, spot: &Spot) -> Option<bool> {
        let is_member = self.team.contains(spot.mover);
        let holds_pile =
            || Card::new(spot.pile.get()).is_ok_and(|last| self.hand(spot, spot.mover).contains(last));
        let is_over =
            spot.still_in.is_within(if is_member { self.team } else { self.team.rest(MAX_PLAYERS) });
        (is_over || is_member && holds_pile()).then_some(is_member)
    }

    /// Exhaustion: who lasts longest, if no card can overdraw.
    pub(in crate::certificate) fn survivor(&self, spot: &Spot) -> Option<Seat> {
        laws::survivor(spot.pile, spot.queue().map(|seat| (seat, self.hand(spot, seat))))
    }

    /// The spot at which a blur begins.
    pub(in crate::certificate) fn blurred(&self, spot: &Spot) -> Spot {
        let opponents = spot.queue().filter(|&seat| !self.team.contains(seat));
        let first = opponents.clone().next().expect("an opponent is in");
        Spot { blur: Some(Blur { opponents: opponents.collect(), first, played: [0; _], total: 0 }), ..*spot }
    }

    /// The spot after a member's move, if they have it and it does not take the last stone.
    pub(in crate::certificate) fn after(&mut self, spot: &Spot, number: u32) -> Option<Spot> {
        if number == spot.leaving() {
            let largest = self.hand(spot, spot.mover).cards().last();
            return largest.is_none_or(|card| !card.fits(spot.pile)).then(|| spot.without_mover());
        }
        self.taken(spot, Card::new(number).ok().filter(|_| number < spot.pile.get())?)
    }

    fn taken(&mut self, spot: &Spot, card: Card) -> Option<Spot> {
        let (key, mut next) = ((spot.hands[spot.mover.index()], card), spot.passed_on(card));
        next.hands[spot.mover.index()] = match self.remainders.get(&key) {
            Some(&known) => known,
            None => {
                let number = self.number(self.hand(spot, spot.mover).without(card)?);
                *self.remainders.entry(key).or_insert(number)
            }
        };
        Some(next)
    }

    /// The spot after each card of an opponent's that leaves a stone, ascending, and then the spot without them, if
    /// they can leave. It is `None` if they can take the last stone.
    pub(in crate::certificate) fn defences(&mut self, spot: &Spot) -> Option<Vec<Spot>> {
        let (hand, seat) = (self.hand(spot, spot.mover).clone(), spot.mover.index());
        if hand.len() == spot.blur.map_or(0, |blur| blur.played[seat].into()) {
            return Some(vec![spot.without_mover()]);
        }
        let allowed = spot.blur.map_or(0..=u64::MAX, |blur| self.allowed(spot, &blur));
        let mut spots = Vec::with_capacity(hand.len());
        for card in hand.distinct().filter(|card| allowed.contains(&card.get().into())) {
            if card.get() == spot.pile.get() {
                return None;
            }
            if !card.fits(spot.pile) {
                spots.push(spot.without_mover());
                break;
            }
            spots.push(match spot.blur {
                None => self.taken(spot, card).expect("the card is held"),
                Some(mut blur) => {
                    blur.played[seat] += 1;
                    blur.total += card.get();
                    Spot { blur: Some(blur), ..spot.passed_on(card) }
                }
            });
        }
        Some(spots)
    }

    /// The cards that bring the total to no less than as many of the opponents' lowest cards, and to no more than
    /// as many of their highest.
    fn allowed(&self, spot: &Spot, blur: &Blur) -> std::ops::RangeInclusive<u64> {
        let cards = blur.opponents.seats().flat_map(|seat| self.hand(spot, seat).cards());
        let mut pool = Vec::from_iter(cards.map(|card| u64::from(card.get())));
        pool.sort_unstable();
        let count = 1 + usize::from(blur.played.iter().sum::<u16>());
        let more = |cards: &[u64]| cards.iter().sum::<u64>().saturating_sub(blur.total.into());
        more(&pool[..count])..=more(&pool[pool.len() - count..])
    }
}
