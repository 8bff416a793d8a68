//! The piles that a side wins with given hands, in words.

use super::narration;
use crate::game::{Hand, Names, Seat, Team};
use crate::solve::Table;

impl Table {
    /// It takes what the table was made from.
    pub(crate) fn prose(&self, hands: &[Hand], team: Team, names: &Names) -> String {
        let (who, all_cards) = (names.of_team(team), Hand::total(hands));
        let mut lines = vec![narration::holdings(Seat::all(hands.len()).zip(hands), names)];
        lines.extend(self.rules.sentences());
        if !self.piles.is_empty() {
            let range = format!("from {} to {}", self.piles.start(), self.piles.end());
            lines.push(match self.wins.items().collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => format!("{who} cannot force a win at any pile {range}."),
                wins => format!("Of the piles {range}, {who} can force a win at: {wins}"),
            });
        }
        lines.push(match self.beyond.map(|wins| if wins { "can" } else { "cannot" }) {
            Some(can) => {
                format!("At every pile above {all_cards}, the sum of the cards, {who} {can} force a win.")
            }
            None => "The cards never run out, so this says nothing of larger piles.".to_owned(),
        });
        lines.join("\n")
    }
}
