//! Claims and reasons to bytes: the reverse of `read`.

use super::duel::hand::Cards;
use super::format::{Argument, Move, Reason, Version, Way};
use super::{Claim, Verdict};
use crate::game::{Card, Team};

pub(super) fn push_number(file: &mut Vec<u8>, mut number: u32) {
    while number >= 128 {
        file.push(number as u8 | 128);
        number >>= 7;
    }
    file.push(number as u8);
}

fn push_numbers(file: &mut Vec<u8>, numbers: &[u32]) {
    numbers.iter().for_each(|&number| push_number(file, number));
}

fn push_cards(file: &mut Vec<u8>, cards: &[Card]) {
    push_number(file, cards.len() as u32);
    cards.iter().for_each(|card| push_number(file, card.get()));
}

/// A file up to its first strategy.
pub(super) fn header(version: Version, Claim { start, played, verdict, .. }: &Claim) -> Vec<u8> {
    let mut file = version.first_line().into_bytes();
    push_numbers(&mut file, &[start.pile().get(), start.players() as u32]);
    start.hands().iter().for_each(|hand| push_cards(&mut file, hand.cards()));
    push_cards(&mut file, played);
    let members = |team: Team| team.seats().map(|seat| 1 << seat.index()).sum();
    match *verdict {
        Verdict::Winner(seat) => push_numbers(&mut file, &[0, seat.index() as u32]),
        Verdict::Nobody => push_number(&mut file, 1),
        Verdict::TeamWins(team) => push_numbers(&mut file, &[2, members(team)]),
        Verdict::TeamLoses(team) => push_numbers(&mut file, &[3, members(team)]),
    }
    file
}

pub(super) fn push_reason(file: &mut Vec<u8>, reason: &Reason) {
    match *reason {
        Reason::Move(number) => push_numbers(file, &[0, number]),
        Reason::Answers(ref replies) => {
            push_numbers(file, &[1, replies.len() as u32]);
            push_numbers(file, replies);
        }
        Reason::Exhaustion => push_number(file, 2),
        Reason::Mirror(law, total) => push_numbers(file, &[3 + law as u32, total]),
    }
}

pub(super) fn push_argument(file: &mut Vec<u8>, argument: Argument) {
    match argument {
        Argument::Search => push_number(file, 0),
        Argument::Answers => push_number(file, 1),
        Argument::Exhaustion => push_reason(file, &Reason::Exhaustion),
        Argument::Mirror(law, total) => push_reason(file, &Reason::Mirror(law, total)),
        Argument::Line => push_number(file, 6),
        Argument::Earlier => push_number(file, 7),
        Argument::GiveBack => push_number(file, 8),
    }
}

pub(super) fn push_move(file: &mut Vec<u8>, chosen: Option<Move>) {
    push_number(file, chosen.map_or(0, |Move { card, is_argued }| 2 * card - u32::from(!is_argued)));
}

/// `None` refers to an earlier proof.
pub(super) fn push_way(file: &mut Vec<u8>, way: Option<Way>) {
    let kind =
        || Way::REASONS.iter().position(|&reason| Some(reason) == way).map_or(0, |place| place as u32 + 1);
    push_number(file, if let Some(Way::Move(number)) = way { number } else { kind() });
}

pub(super) fn push_spent(file: &mut Vec<u8>, spent: &impl Cards) {
    push_number(file, spent.len());
    spent.cards().for_each(|card| push_number(file, card));
}
