//! Certificates that must be rejected, each with the place and the cause that a checker must give.

use cardnim::certificate::verify;
use cardnim::{Card, Pile, Position, Seat, Solver};

use crate::certificates::anatomy::*;
use crate::certificates::argued::hand;
use crate::certificates::{cardnim, duel_damage, stored, teams};

pub struct Damaged {
    pub file: Vec<u8>,
    pub offset: usize,
    pub cause: &'static str,
}

impl Damaged {
    pub fn assert_named_in(&self, message: &str) {
        let is_named = message.contains(&format!("byte {}: ", self.offset)) && message.contains(self.cause);
        assert!(is_named, "expected byte {} and `{}`, but got: {message}", self.offset, self.cause);
    }
}

pub const KINDS: [fn() -> Vec<Damaged>; 11] = [
    losing_moves,
    defences_left_out,
    flipped_claims,
    misapplied_shortcuts,
    cut_off_ends,
    misplaced_records,
    duel_damage::departures_left_out,
    duel_damage::losing_departures,
    duel_damage::flipped_claims,
    duel_damage::false_arguments,
    teams::false_steps,
];

/// One damaged copy of a stored certificate for each record to which `edit` gives another reason.
fn with_each_reason(
    name: &str,
    cause: &'static str,
    edit: impl Fn(&Record) -> Option<Vec<u32>>,
) -> Vec<Damaged> {
    let whole = Anatomy::of(&stored::read(name));
    let mut copies = Vec::new();
    for (strategy, records) in whole.strategies.iter().enumerate() {
        for (index, record) in records.iter().enumerate() {
            let Some(reason) = edit(record) else { continue };
            let mut copy = whole.clone();
            copy.strategies[strategy][index].reason = reason;
            copies.push(Damaged { file: copy.bytes(), offset: whole.offset(strategy, index), cause });
        }
    }
    assert!(!copies.is_empty(), "{name} has no record to damage");
    copies
}

/// A card that fits, and loses a two-player game for its player.
fn losing_card(position: &Position) -> Option<u32> {
    let winning = Solver::new().winning_moves(position, Seat::FIRST).unwrap();
    position.moves().find(|card| card.fits(position.pile()) && !winning.contains(card)).map(Card::get)
}

fn losing_moves() -> Vec<Damaged> {
    let edit = |Record { pile, queue, reason }: &Record| {
        let hands = queue.iter().map(|(_, cards)| hand(cards));
        let position = Position::new(Pile::new(*pile).unwrap(), hands).unwrap();
        match reason[..] {
            [MOVE, _] => Some(vec![MOVE, losing_card(&position)?]),
            [ANSWERS, count, _, ref later @ ..] => {
                let first = position.moves().find(|card| !queue[1].1.contains(&(pile - card.get())))?;
                let reply = losing_card(&position.play(first).unwrap())?;
                Some([&[ANSWERS, count, reply], later].concat())
            }
            _ => None,
        }
    };
    with_each_reason("first-player", "is not shown to win", edit)
}

fn defences_left_out() -> Vec<Damaged> {
    let one_fewer = |record: &Record| match record.reason[..] {
        [ANSWERS, count, _, ref later @ ..] => Some([&[ANSWERS, count - 1], later].concat()),
        _ => None,
    };
    let unanswered = |record: &Record| match record.reason[..] {
        [ANSWERS, count, _, ref later @ ..] => Some([&[ANSWERS, count, 0], later].concat()),
        _ => None,
    };
    let mut copies = with_each_reason("first-player", "has no answer", unanswered);
    for name in ["first-player", "nobody"] {
        copies.extend(with_each_reason(name, "needs one for each of", one_fewer));
    }
    // Carol wins if Alice overdraws, which is a defence like any other.
    copies.push(at_its_record(Anatomy::forged("2 1,3 1 1", 1, &[ANSWERS, 0]), "needs one for each of"));
    copies
}

fn at_its_record(forged: Anatomy, cause: &'static str) -> Damaged {
    Damaged { file: forged.bytes(), offset: forged.offset(0, 0), cause }
}

fn flipped_claims() -> Vec<Damaged> {
    let flips: [(&str, &[u32], &str); 6] = [
        ("first-player", &[WINNER, 1], "the winning side is to play"),
        ("first-player", &[NOBODY], "the winning side is to play"),
        ("first-player", &[TEAM_LOSES, 0b01], "the winning side is to play"),
        ("offset-mirror", &[WINNER, 1], "the offset mirror"),
        ("exhaustion", &[TEAM_WINS, 0b011], "exhaustion"),
        ("over", &[WINNER, 0], "the claim needs a win for Alice"),
    ];
    let flip = |(name, verdict, cause): (&str, &[u32], _)| {
        at_its_record(Anatomy { verdict: verdict.into(), ..Anatomy::of(&stored::read(name)) }, cause)
    };
    let mut copies = Vec::from(flips.map(flip));
    // Every record stays true, but they are about another game.
    let other = Anatomy { stones: 44, ..Anatomy::of(&stored::read("first-player")) };
    let file = other.bytes();
    copies.push(Damaged { offset: file.len() - 1, file, cause: "which no record shows" });
    // That Alice cannot win alone does not show that nobody can.
    let mut partial = Anatomy::of(&stored::read("nobody"));
    partial.strategies[2].clear();
    copies.push(Damaged {
        file: partial.bytes(),
        offset: partial.offset(2, 0),
        cause: "which no record shows",
    });
    copies
}

fn misapplied_shortcuts() -> Vec<Damaged> {
    let forgeries: [(&str, u32, &[u32], &str); 14] = [
        // Two cards cannot share one partner.
        ("4 1,1 1", 1, &[MIRROR, 2], "the mirror"),
        // The cards do not last for three rounds.
        ("9 1,2 1,2", 1, &[MIRROR, 3], "the mirror"),
        ("9 1..3 1..3", 1, &[MIRROR, 4], "the mirror"),
        ("8 1..3 1..3", 0, &[MIRROR, 4], "the mirror"),
        ("4 1..3 1..3 1", 1, &[MIRROR, 4], "the mirror"),
        ("6 1..3 1..3", 1, &[OFFSET_MIRROR, 5], "the offset mirror"),
        // The remainder is not below the lowest card, and then the cards do not last.
        ("12 2..4 1,2", 1, &[OFFSET_MIRROR, 5], "the offset mirror"),
        ("15 2..4 1,2", 1, &[OFFSET_MIRROR, 5], "the offset mirror"),
        // The highest card takes just a round, then too much more, and then the cards do not last.
        ("9 1..3 1,2", 1, &[OVERSHOOT_MIRROR, 3], "the overshoot mirror"),
        ("9 1,2,5 1,2", 1, &[OVERSHOOT_MIRROR, 3], "the overshoot mirror"),
        ("12 1,2,4 1,2", 1, &[OVERSHOOT_MIRROR, 3], "the overshoot mirror"),
        ("11 1..3 1..3", 1, &[EXHAUSTION], "exhaustion"),
        ("12 1..3 1..3", 0, &[EXHAUSTION], "exhaustion"),
        ("9 1 1 1", 1, &[EXHAUSTION], "exhaustion"),
    ];
    let forge =
        |(position, seat, reason, cause)| at_its_record(Anatomy::forged(position, seat, reason), cause);
    let mut copies = Vec::from(forgeries.map(forge));
    for law in [&[EXHAUSTION][..], &[MIRROR, 13], &[OFFSET_MIRROR, 14], &[OVERSHOOT_MIRROR, 11]] {
        let cite = |record: &Record| (record.reason[0] == ANSWERS).then(|| law.to_vec());
        copies.extend(with_each_reason("first-player", "which does not show a win here", cite));
    }
    copies
}

fn cut_off_ends() -> Vec<Damaged> {
    let cuts = |file: Vec<u8>| {
        (0..file.len()).map(move |offset| Damaged { file: file[..offset].into(), offset, cause: "cut off" })
    };
    let records = ["first-player", "nobody", "team-wins"].map(stored::read);
    records.into_iter().chain(["line", "answers"].map(stored::read_duel)).flat_map(cuts).collect()
}

fn misplaced_records() -> Vec<Damaged> {
    let whole = Anatomy::of(&stored::read("first-player"));
    let (mut reversed, mut doubled) = (whole.clone(), whole.clone());
    reversed.strategies[0].reverse();
    doubled.strategies[0].insert(0, whole.strategies[0][0].clone());
    let file = whole.bytes();
    vec![
        at_its_record(reversed, "is not shown to win"),
        Damaged { file: doubled.bytes(), offset: doubled.offset(0, 1), cause: "recorded twice" },
        Damaged { file: [&file[..], &[0]].concat(), offset: file.len(), cause: "goes on after" },
    ]
}

#[test]
fn each_kind_of_damage_is_rejected_at_its_place() {
    let folder = tempfile::tempdir().unwrap();
    for copies in KINDS.map(|kind| kind()) {
        for damaged in &copies {
            damaged.assert_named_in(&verify(&damaged.file).unwrap_err().to_string());
        }
        let damaged = &copies[copies.len() / 2];
        std::fs::write(folder.path().join("bad.cert"), &damaged.file).unwrap();
        let (status, text) = cardnim(folder.path(), "verify bad.cert");
        assert_eq!(status, 1, "{text}");
        damaged.assert_named_in(&text);
        let (status, json) = cardnim(folder.path(), "verify bad.cert --json");
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert_eq!((status, &json["ok"], &json["offset"]), (1, &false.into(), &damaged.offset.into()));
        assert!(json.get("winner").is_none());
    }
}
