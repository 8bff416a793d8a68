//! Many certificates, sound and otherwise, against the solver.

use cardnim::certificate::{Claim, Verdict, Version, prove, verify};
use cardnim::{Engine, Position, Seat, Solver, Team};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::certificates::anatomy::{Anatomy, EXHAUSTION, MIRROR, OFFSET_MIRROR, OVERSHOOT_MIRROR};
use crate::certificates::stored;

pub fn spelled(stones: u32, hands: &[Vec<u32>]) -> String {
    let hand = |cards: &Vec<u32>| match cards.is_empty() {
        true => " -".to_owned(),
        false => format!(" {}", cards.iter().map(u32::to_string).collect::<Vec<_>>().join(",")),
    };
    stones.to_string() + &hands.iter().map(hand).collect::<String>()
}

/// Games of 2 to 8 players, with repeats, empty hands and overdraws. Half ask about a team.
pub fn questions() -> impl Iterator<Item = (Position, Option<Team>)> {
    let shapes =
        proptest::sample::select(&[(2_usize, 8_usize), (2, 8), (3, 5), (3, 5), (4, 4), (5, 3), (8, 2)][..]);
    let hands = shapes.prop_flat_map(|(players, cards)| vec(vec(1..10_u32, 0..=cards), players));
    let question = (1..36_u32, hands, any::<Option<u8>>()).prop_map(|(stones, hands, members)| {
        let team = |members: u8| {
            (0..hands.len()).filter(|seat| members >> seat & 1 == 1).flat_map(Seat::new).collect()
        };
        (spelled(stones, &hands).parse().unwrap(), members.map(team))
    });
    let mut runner = TestRunner::deterministic();
    (0..1500).map(move |_| question.new_tree(&mut runner).unwrap().current())
}

pub fn sound() -> impl Iterator<Item = Vec<u8>> {
    let engines = Engine::ALL.iter().cycle();
    questions().zip(engines).map(|((start, team), &engine)| {
        prove(Version::Records, &start, team, &mut Solver::new().with_engine(engine)).unwrap()
    })
}

/// The small stored certificates with one byte changed, dropped or doubled, in several ways at every place.
pub fn mutated() -> Vec<Vec<u8>> {
    let mut copies = Vec::new();
    let records = ["article", "nobody", "over", "overdraw", "team-wins", "team-loses"].map(stored::read);
    let duels = ["article", "answers", "one-out"].map(stored::read_duel);
    let teams = ["blur", "nobody", "over", "team-wins", "overdraw-into-duel"].map(stored::read_teams);
    for file in records.into_iter().chain(duels).chain(teams) {
        for (offset, &byte) in file.iter().enumerate() {
            let flips = (0..8).map(|bit| vec![byte ^ 1 << bit]);
            let others = [vec![], vec![byte; 2], vec![byte | 128, 0], vec![255; 4], vec![255; 5]];
            copies
                .extend(flips.chain(others).map(|new| [&file[..offset], &new, &file[offset + 1..]].concat()));
        }
    }
    copies
}

/// Every law, with every likely total, cited at tiny games whether it applies or not.
pub fn cited() -> Vec<Vec<u8>> {
    let hands = ["1", "2", "1,1", "1,2", "2,3", "1..3", "1,2,2", "2,2,3", "1,2,4", "2,6"];
    let mut laws = vec![vec![EXHAUSTION]];
    laws.extend(
        (2..6).flat_map(|total| [MIRROR, OFFSET_MIRROR, OVERSHOOT_MIRROR].map(|law| vec![law, total])),
    );
    let pairs = hands.iter().flat_map(|mine| hands.map(|theirs| format!("{mine} {theirs}")));
    let games = pairs.flat_map(|pair| (2..14).map(move |stones| format!("{stones} {pair}")));
    games.flat_map(|game| laws.iter().map(move |law| Anatomy::forged(&game, 1, law).bytes())).collect()
}

pub fn is_true(Claim { position, verdict, .. }: &Claim) -> bool {
    let mut solver = Solver::new().with_engine(Engine::Reference);
    match *verdict {
        Verdict::Winner(seat) => solver.can_force_win(position, seat).unwrap(),
        Verdict::Nobody => solver.solve(position).unwrap().winner.is_none(),
        Verdict::TeamWins(team) => solver.can_force_win(position, team).unwrap(),
        Verdict::TeamLoses(team) => !solver.can_force_win(position, team).unwrap(),
        other => panic!("{other:?} needs a test"),
    }
}

#[test]
fn whatever_is_proved_verifies_and_answers_the_question() {
    for ((start, team), file) in questions().zip(sound()) {
        let claim = verify(&file).unwrap_or_else(|rejection| panic!("{start}, {team:?}: {rejection}"));
        let about = match claim.verdict {
            Verdict::TeamWins(team) | Verdict::TeamLoses(team) => Some(team),
            _ => None,
        };
        assert_eq!((&claim.position, about), (&start, team));
        assert!(is_true(&claim), "{claim:?}");
        Anatomy::of(&file);
    }
}

#[test]
fn no_false_claim_is_accepted() {
    for files in [mutated(), cited()] {
        let accepted: Vec<Claim> = files.iter().flat_map(|file| verify(file)).collect();
        assert!((20..files.len() / 4).contains(&accepted.len()), "{} of {}", accepted.len(), files.len());
        accepted.iter().for_each(|claim| assert!(is_true(claim), "{claim:?}"));
    }
}

/// Played out, each of these would take millions of records.
#[test]
fn a_strategy_stops_at_every_law_that_the_search_engine_stops_at() {
    let games = [
        ("930 1..30 1..30", EXHAUSTION),
        ("310 1..30 1..30", MIRROR),
        ("351 4..30 5..30", OFFSET_MIRROR),
        ("320 2..31,33 1..30", OVERSHOOT_MIRROR),
    ];
    for (game, law) in games {
        let file = prove(Version::Records, &game.parse().unwrap(), None, &mut Solver::new()).unwrap();
        assert_eq!(verify(&file).unwrap().verdict, Verdict::Winner(Seat::new(1).unwrap()));
        let kinds: Vec<u32> =
            Anatomy::of(&file).strategies[0].iter().map(|record| record.reason[0]).collect();
        assert_eq!(kinds, [law], "{game}");
    }
}

/// Eight hands of a thousand ones. No law applies until the last card.
pub fn longest_game() -> Vec<u8> {
    let start: Position = spelled(7999, &vec![vec![1; 1000]; 8]).parse().unwrap();
    prove(Version::Records, &start, Seat::new(6).map(Team::from), &mut Solver::new()).unwrap()
}

#[test]
fn the_longest_game_needs_little_stack() {
    let work = std::thread::Builder::new().stack_size(512 << 10).spawn(|| {
        let file = longest_game();
        (verify(&file).unwrap().verdict, Anatomy::of(&file).strategies[0].len())
    });
    let (verdict, records) = work.unwrap().join().unwrap();
    assert_eq!(verdict, Verdict::TeamWins(Seat::new(6).unwrap().into()));
    assert!(records > 6900, "{records}");
}
