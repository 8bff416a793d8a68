//! The piles that a side wins with given hands, in words.

use std::ops::RangeInclusive;

use super::narration;
use crate::game::{Hand, Names, Seat, Team};
use crate::solve::Table;

impl Table {
    /// It takes what the table was made from.
    pub(crate) fn prose(
        &self,
        hands: &[Hand],
        team: Team,
        piles: &RangeInclusive<u64>,
        names: &Names,
    ) -> String {
        let (who, all_cards) = (names.of_team(team), hands.iter().map(Hand::sum).sum::<u64>());
        let mut lines = vec![narration::holdings(Seat::all(hands.len()).zip(hands), names)];
        if *piles.start() <= all_cards {
            let range = format!("from {} to {}", piles.start(), all_cards.min(*piles.end()));
            lines.push(match self.wins.items().collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => format!("{who} cannot force a win at any pile {range}."),
                wins => format!("Of the piles {range}, {who} can force a win at: {wins}"),
            });
        }
        let can = if self.beyond() { "can" } else { "cannot" };
        lines
            .push(format!("At every pile above {all_cards}, the sum of the cards, {who} {can} force a win."));
        lines.join("\n")
    }
}
