use std::borrow::Cow;

use super::{Card, Hand, HouseRules, InputError, MAX_PLAYERS, Pile, Seat, Team};

/// A moment in a game. Rule 6 has always been applied: either the mover has a card that fits, or
/// the game is over.
///
/// ```
/// use cardnim::{Card, Position, Seat};
///
/// let start: Position = "5 1..3 1..3".parse()?;
/// let end = start.play(Card::new(1)?)?.play(Card::new(3)?)?;
/// // One stone is left, and the first player has no card that fits.
/// assert_eq!(end.pile().get(), 1);
/// assert_eq!(end.winner(), Seat::new(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pile: Pile,
    hands: Vec<Hand>,
    out: Team,
    phase: Phase,
    rules: HouseRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    ToPlay(Seat),
    WonBy(Seat),
}

/// Why [`Position::play`] refused a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game already has a winner.
    #[error("the game is over")]
    GameOver,
    /// The mover has no such card.
    #[error("the mover does not hold {0}")]
    NotHeld(Card),
    /// The card is larger than the pile, and the rules are `no-overdraw`.
    #[error("{0} is larger than the pile, so under no-overdraw it may not be played")]
    Overdraw(Card),
}

impl Position {
    /// The start of a game, with `hands` in turn order.
    ///
    /// # Errors
    /// If the pile is empty, or there are not 2 to 8 hands.
    pub fn new(pile: Pile, hands: impl IntoIterator<Item = Hand>) -> Result<Self, InputError> {
        // Rule 1.
        let pile = Pile::new(pile.get())?;
        let hands: Vec<Hand> = hands.into_iter().take(MAX_PLAYERS + 1).collect();
        Self::check_player_count(hands.len())?;
        Ok(Self::resumed(pile, hands, Team::default(), Seat::FIRST))
    }

    /// The same position, with `rules` for the rest of the game. No rules leave it as it is.
    ///
    /// # Errors
    /// If they do not suit the hands, or the position is already under other house rules.
    pub fn under(self, rules: HouseRules) -> Result<Self, InputError> {
        if rules.is_plain() {
            return Ok(self);
        } else if !self.rules.is_plain() && self.rules != rules {
            return Err(InputError::new(format!("the position is under {}, not {rules}", self.rules)));
        }
        rules.check(&self.hands).map(|()| Self { rules, ..self })
    }

    /// The middle of a plain game, at the turn of `seat`. Someone is not `out`.
    pub(crate) fn resumed(pile: Pile, hands: Vec<Hand>, out: Team, seat: Seat) -> Self {
        Self { pile, hands, out, phase: Phase::ToPlay(seat), rules: HouseRules::PLAIN }.pass_turn_to(seat)
    }

    pub(crate) fn check_player_count(players: usize) -> Result<(), InputError> {
        match players {
            0 | 1 => Err(InputError::new(format!("a game needs at least 2 players, not {players}"))),
            2..=MAX_PLAYERS => Ok(()),
            _ => Err(InputError::new("more players than the limit of 8")),
        }
    }

    /// The stones that are left.
    pub fn pile(&self) -> Pile {
        self.pile
    }

    /// What each player still holds, by seat. Players who are out keep their cards.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    /// The house rules.
    pub fn rules(&self) -> HouseRules {
        self.rules
    }

    /// The players who are out.
    pub fn out(&self) -> Team {
        self.out
    }

    /// Who is to play, or `None` if the game is over.
    pub fn mover(&self) -> Option<Seat> {
        match self.phase {
            Phase::ToPlay(seat) => Some(seat),
            Phase::WonBy(_) => None,
        }
    }

    /// Who has won, or `None` while the game goes on. To learn who will win, ask a
    /// [`Solver`](crate::Solver).
    pub fn winner(&self) -> Option<Seat> {
        match self.phase {
            Phase::ToPlay(_) => None,
            Phase::WonBy(seat) => Some(seat),
        }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.winner().is_some()
    }

    /// The legal moves, ascending: each value that the mover holds, overdraws included unless the rules forbid them.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Card> + '_ {
        let held = self.mover().into_iter().flat_map(|mover| self.hand(mover).distinct());
        held.filter(|card| card.fits(self.pile) || !self.rules.has(HouseRules::NO_OVERDRAW))
    }

    /// The position after the mover plays `card`.
    ///
    /// # Errors
    /// If the game is over, or `card` is not one of the [moves](Self::moves).
    pub fn play(&self, card: Card) -> Result<Self, IllegalMove> {
        // Rule 2.
        let mover = self.mover().ok_or(IllegalMove::GameOver)?;
        let mut next = self.clone();
        next.hands[mover.index()] = self.hand(mover).without(card).ok_or(IllegalMove::NotHeld(card))?;
        match self.pile.take(card) {
            // Rule 4.
            Some(left) => next.take_stones(mover, card, left),
            // Rule 5.
            None if self.rules.has(HouseRules::NO_OVERDRAW) => return Err(IllegalMove::Overdraw(card)),
            None => next.out = next.out.with(mover),
        }
        // Rule 3.
        if next.pile.get() == 0 {
            let winner = if self.rules.has(HouseRules::MISERE) { mover.other() } else { mover };
            return Ok(Self { phase: Phase::WonBy(winner), ..next });
        }
        Ok(next.pass_turn_to(self.seat_after(mover)))
    }

    /// With the house rules that amend rule 2.
    fn take_stones(&mut self, mover: Seat, card: Card, left: Pile) {
        self.pile = left;
        if self.rules.has(HouseRules::POOL) {
            for other in mover.onward(self.players()).skip(1) {
                let hand = &mut self.hands[other.index()];
                *hand = hand.without(card).unwrap_or_else(|| hand.clone());
            }
        } else if self.rules.has(HouseRules::PASS_ON) {
            let next = self.still_in().nth(1).expect("two are in while the game goes on");
            self.hands[next.index()] = self.hand(next).with(card);
        }
    }

    /// Between two players, the position under the fewest rules that has the same winner and the same winning moves.
    /// `misere` is one stone fewer, and `no-overdraw` changes nothing. Proved by `House.canForce_duel`.
    pub(crate) fn simplified(&self) -> Cow<'_, Self> {
        let rules = self.rules.without(HouseRules::MISERE).without(HouseRules::NO_OVERDRAW);
        match self.mover() {
            Some(mover) if rules != self.rules && self.still_in().count() == 2 => {
                let pile = if self.rules.has(HouseRules::MISERE) { self.pile.less_one() } else { self.pile };
                Cow::Owned(Self { pile, rules, ..self.clone() }.pass_turn_to(mover))
            }
            _ => Cow::Borrowed(self),
        }
    }

    fn pass_turn_to(mut self, mut seat: Seat) -> Self {
        loop {
            if !self.out.contains(seat) {
                // Rule 7.
                if self.out.len() == self.players() - 1 {
                    return Self { phase: Phase::WonBy(seat), ..self };
                }
                if self.hand(seat).has_card_that_fits(self.pile) {
                    return Self { phase: Phase::ToPlay(seat), ..self };
                }
                // Rule 6.
                self.out = self.out.with(seat);
            }
            seat = self.seat_after(seat);
        }
    }

    fn seat_after(&self, seat: Seat) -> Seat {
        Seat::new(seat.index() + 1).filter(|next| next.index() < self.players()).unwrap_or(Seat::FIRST)
    }

    pub(crate) fn players(&self) -> usize {
        self.hands.len()
    }

    /// `team` if the mover is in it, and otherwise the rest.
    pub(crate) fn movers_side(&self, team: Team) -> Team {
        if self.mover().is_some_and(|mover| team.contains(mover)) { team } else { team.rest(self.players()) }
    }

    pub(crate) fn hand(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }

    /// Each legal move, ascending, with the position that it leads to.
    pub(crate) fn successors(&self) -> impl DoubleEndedIterator<Item = (Card, Self)> + '_ {
        self.moves().map(|card| (card, self.play(card).expect("the mover holds each of their moves")))
    }

    /// The players who are not out, in turn order from the mover (or the winner).
    pub(crate) fn still_in(&self) -> impl Iterator<Item = Seat> + Clone + '_ {
        let (Phase::ToPlay(first) | Phase::WonBy(first)) = self.phase;
        first.onward(self.players()).filter(|&seat| !self.out.contains(seat))
    }
}
