//! A partial-order reduction: a proof that a lone player loses, which visits each set of their cards once.
//! Proved by `leap_sound`.
//!
//! While the pile is far from empty, the others answer with cards fixed in advance, so the order of the lone
//! player's cards makes no difference. They are played in ascending order only, and the search takes over where
//! the pile is low.

use super::moment::{Moment, seats};
use super::player::Choices;
use super::{Searcher, Visit};
use crate::budget::deeper;
use crate::solve::search::worker::Stop;

struct SortedPlays {
    lone: usize,
    /// Above this pile, a round of answers and then any of the lone player's cards leave a stone.
    near: u32,
    /// How many cards the lone player holds when the first hand runs out.
    last_cards: usize,
    /// The places of the answers, in the order of play.
    answers: Vec<usize>,
    last_step: u64,
}

impl Searcher<'_> {
    /// Whether the mover is alone on their side, and is shown to lose in about `allowance` steps.
    pub(super) fn sorted_plays_lose(&mut self, turn: Moment, allowance: u64) -> Result<bool, Stop> {
        let players = || seats(turn.still_in).map(|seat| &self.players[seat]);
        let round: u64 = players().map(|player| u64::from(player.largest())).sum();
        let rounds = players().map(|player| player.cards).min().unwrap_or(0);
        if (turn.still_in & self.side_of(turn.mover)).count_ones() > 1
            || u64::from(turn.pile) <= 2 * round
            || rounds == 0
        {
            return Ok(false);
        }
        let mut plays = SortedPlays {
            lone: turn.mover,
            near: round as u32,
            last_cards: self.players[turn.mover].cards - rounds,
            answers: Vec::new(),
            last_step: self.worker.meter.steps + allowance,
        };
        self.loses_with_cards_from(0, turn, 0, &mut plays)
    }

    /// At the lone player's turn, after `answered` answers.
    fn loses_with_cards_from(
        &mut self,
        lowest: usize,
        turn: Moment,
        answered: usize,
        plays: &mut SortedPlays,
    ) -> Result<bool, Stop> {
        self.worker.spend(1)?;
        let top = self.players[plays.lone].largest_fitting(turn.pile).expect("every card fits");
        let mut choices = Choices::new(top, top);
        while let Some(place) = choices.next(&self.players[plays.lone]).filter(|&place| place >= lowest) {
            let next = turn.passed_on(self.players[plays.lone].value(place));
            self.players[plays.lone].play(place);
            let loses = if next.pile > plays.near && self.players[plays.lone].cards > plays.last_cards {
                deeper(|| self.loses_after_answers(place, next, answered, plays))
            } else {
                self.team_wins(next, Visit::Stored)
                    .map(|team_wins| team_wins != Some(self.is_member(plays.lone)))
            };
            self.players[plays.lone].take_back(place);
            if !loses? || self.worker.meter.steps > plays.last_step {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn loses_after_answers(
        &mut self,
        lowest: usize,
        turn: Moment,
        answered: usize,
        plays: &mut SortedPlays,
    ) -> Result<bool, Stop> {
        if turn.mover == plays.lone {
            return self.loses_with_cards_from(lowest, turn, answered, plays);
        }
        let player = &mut self.players[turn.mover];
        if plays.answers.len() == answered {
            let top = player.largest_fitting(turn.pile).expect("every card fits");
            plays.answers.push(player.favourite(top).unwrap_or_else(|| player.spare(top)));
        }
        let place = plays.answers[answered];
        let next = turn.passed_on(player.value(place));
        player.play(place);
        let loses = self.loses_after_answers(lowest, next, answered + 1, plays);
        self.players[turn.mover].take_back(place);
        loses
    }
}
