//! Cards played from the start, as people write them: `4,2` or `Alice:4,Bob:2`.

use std::str::FromStr;

use super::names::Names;
use super::{Card, HouseRules, IllegalMove, InputError, Position, Seat, Team};

/// One card played, with its player if they are named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) player: Option<String>,
    pub(crate) card: Card,
}

impl FromStr for Step {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.rsplit_once(':') {
            Some((player, card)) => Ok(Self { player: Some(player.to_owned()), card: card.parse()? }),
            None => Ok(Self { player: None, card: text.parse()? }),
        }
    }
}

/// The position that `steps` lead to, and the cards that were really played.
pub(crate) fn replay(
    start: &Position,
    steps: &[Step],
    names: &Names,
) -> Result<(Position, Vec<Card>), InputError> {
    let mut replay = Replay { position: start.clone(), played: Vec::new(), just_out: start.out() };
    for (index, step) in steps.iter().enumerate() {
        replay.take(step, names).map_err(|fault| fault.within(format_args!("move {}", index + 1)))?;
    }
    Ok((replay.position, replay.played))
}

/// Each of `cards`, between the positions before and after it. It stops at one that is illegal.
pub(crate) fn plays(start: &Position, cards: &[Card]) -> Vec<(Position, Card, Position)> {
    let play = |position: &mut Position, &card| {
        let after = position.play(card).ok()?;
        Some((std::mem::replace(position, after.clone()), card, after))
    };
    cards.iter().scan(start.clone(), play).collect()
}

struct Replay {
    position: Position,
    played: Vec<Card>,
    /// Put out by rule 6 since the last move, and not yet shown overdrawing.
    just_out: Team,
}

impl Replay {
    fn take(&mut self, step: &Step, names: &Names) -> Result<(), InputError> {
        let (card, may_overdraw) = (step.card, !self.position.rules().has(HouseRules::NO_OVERDRAW));
        let named = step.player.as_deref().map(|name| names.seat(name)).transpose()?;
        if let Some(seat) = named.filter(|&seat| self.just_out.contains(seat)) {
            self.check_held(seat, card, names)?;
            if !may_overdraw {
                return Err(InputError::new(IllegalMove::Overdraw(card).to_string()));
            }
            self.just_out = self.just_out.seats().filter(|&other| other != seat).collect();
            return Ok(());
        }
        let Some(mover) = self.position.mover() else {
            let winner = names.of_winner(self.position.winner());
            let shown = self.just_out.seats().find(|&seat| self.position.hand(seat).contains(card));
            let hint = shown.filter(|_| named.is_none() && may_overdraw).map_or_else(String::new, |seat| {
                format!(
                    " (to show a player with no card that fits overdrawing, write `{}:{card}`)",
                    names.of(seat)
                )
            });
            return Err(InputError::new(format!("{card} comes too late: {winner} has already won{hint}")));
        };
        if let Some(seat) = named.filter(|&seat| seat != mover) {
            return Err(InputError::new(format!("{} is to play, not {}", names.of(mover), names.of(seat))));
        }
        self.check_held(mover, card, names)?;
        let next = self.position.play(card).map_err(|illegal| InputError::new(illegal.to_string()))?;
        self.just_out = left_without_a_card(&self.position, card, &next);
        self.position = next;
        self.played.push(card);
        Ok(())
    }

    fn check_held(&self, seat: Seat, card: Card, names: &Names) -> Result<(), InputError> {
        let hand = self.position.hand(seat);
        if hand.contains(card) {
            return Ok(());
        }
        Err(InputError::new(format!("{} does not hold {card} (cards left: {hand})", names.of(seat))))
    }
}

/// The players whom rule 6 puts out when `card` leads from `before` to `after`.
pub(crate) fn left_without_a_card(before: &Position, card: Card, after: &Position) -> Team {
    let overdrew = before.mover().filter(|_| !card.fits(before.pile()));
    after.out().seats().filter(|&seat| !before.out().contains(seat) && Some(seat) != overdrew).collect()
}
