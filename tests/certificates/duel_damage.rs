//! The kinds of damage that are particular to version 2.

use crate::certificates::anatomy::*;
use crate::certificates::argued::{Argued, EARLIER, LINE, Part, SEARCH};
use crate::certificates::damage::Damaged;
use crate::certificates::stored;

fn damaged(file: &Argued, index: usize, cause: &'static str) -> Damaged {
    Damaged { file: file.bytes(), offset: file.offset(index), cause }
}

fn with_lines() -> [(Argued, Vec<Part>); 3] {
    ["line", "midgame", "wide"].map(|name| {
        let whole = Argued::of(&stored::read_duel(name));
        let parts = whole.check().unwrap();
        (whole, parts)
    })
}

pub fn departures_left_out() -> Vec<Damaged> {
    let mut copies = Vec::new();
    for (whole, parts) in with_lines() {
        for part in parts {
            let Part::Departure { line, span, .. } = part else { continue };
            let copy = whole.spliced(span, &[]);
            copies.push(match copy.check() {
                // What was left out held an argument that a later part cites.
                Err(at) if copy.numbers[at] == EARLIER => damaged(&copy, at, "no earlier argument"),
                _ => damaged(&copy, line, "the line needs a departure after"),
            });
        }
    }
    copies
}

/// Each departure's move and all that follows from it, replaced by each card that loses there.
pub fn losing_departures() -> Vec<Damaged> {
    let mut copies = Vec::new();
    for (whole, parts) in with_lines() {
        for part in parts {
            let Part::Departure { span, spot, .. } = part else { continue };
            let at = span.start + 1 + whole.numbers[span.start] as usize;
            let losing =
                spot.mover.iter().filter(|&&card| spot.after(card).is_some_and(|left| left.mover_wins()));
            copies.extend(
                losing.map(|card| damaged(&whole.spliced(at..span.end, &[2 * card - 1]), at, " loses")),
            );
        }
    }
    copies
}

/// The other player's strategy starts with a move where this one's has an argument, and the reverse.
pub fn flipped_claims() -> Vec<Damaged> {
    let flips: [(&str, &[u32], &str); 5] = [
        ("article", &[WINNER, 1], "no earlier argument is about it"),
        ("article", &[TEAM_LOSES, 0b01], "no earlier argument is about it"),
        ("article", &[TEAM_WINS, 0b11], "two players on different sides"),
        ("answers", &[WINNER, 0], "the move 1 loses"),
        ("mirror", &[TEAM_WINS, 0b01], "the move 2 loses"),
    ];
    let flip = |(name, verdict, cause): (&str, &[u32], _)| {
        let mut flipped = Argued::of(&stored::read_duel(name));
        flipped.claim.verdict = verdict.into();
        damaged(&flipped, 0, cause)
    };
    flips.map(flip).into()
}

pub fn false_arguments() -> Vec<Damaged> {
    let forgeries: [(&str, u32, &[u32], usize, &str); 14] = [
        ("10 1..5 1..5", 0, &[0], 0, "it gives no move"),
        ("10 1..5 1..5", 0, &[11], 0, "the move 6 is not a move that they have"),
        // The place is given in stones, though the file counts in threes.
        ("31 3,6,9,12,15 3,6,9,12,15", 0, &[9], 0, "the move 15 loses"),
        ("10 1..5 1..5", 1, &[SEARCH], 0, "a search shows that the mover wins"),
        ("10 1..5 1..5", 1, &[EARLIER], 0, "no earlier argument is about it"),
        ("11 1..3 1..3", 1, &[EXHAUSTION], 0, "exhaustion"),
        ("9 1..3 1..3", 1, &[MIRROR, 4], 0, "the mirror"),
        ("3 1..3 1..3", 1, &[ANSWERS], 0, "the mover can take all that is left"),
        ("3 1..3 1..3", 1, &[LINE, 0], 0, "the mover can take all that is left"),
        ("10 1..5 1..5", 1, &[LINE, 0], 0, "the line has no answer to 4"),
        ("10 1..5 1..5", 1, &[LINE, 1, 4, 0, 0], 0, "the line has no answer to 4"),
        ("10 1..5 1..5", 1, &[LINE, 2, 4, 4, 0, 0], 1, "the line cannot pass through the cards 4,4"),
        ("8 1..3 1..3", 1, &[MIRROR, 4, 0], 2, "goes on after"),
        ("9 1 1 1", 2, &[EXHAUSTION], 0, "two players on different sides"),
    ];
    let forge =
        |(game, seat, numbers, index, cause)| damaged(&Argued::forged(game, seat, numbers), index, cause);
    forgeries.map(forge).into()
}
