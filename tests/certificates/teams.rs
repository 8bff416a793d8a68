//! Version 3: sound certificates, and strategies put to claims that they were not written for.

use cardnim::certificate::{Verdict, Version, prove, verify};
use cardnim::{Engine, Seat, Solver, Team};

use crate::certificates::anatomy::{Anatomy, NOBODY, TEAM_LOSES, TEAM_WINS, WINNER, numbers};
use crate::certificates::damage::Damaged;
use crate::certificates::generated::{is_true, questions, spelled};

const EARLIER: u32 = 0;
const ANSWERS: u32 = 1;
const EXHAUSTION: u32 = 2;
const BLUR: u32 = 3;
const DUEL: u32 = 4;

fn proved(game: &str, team: Option<Team>) -> Vec<u8> {
    prove(Version::Teams, &game.parse().unwrap(), team, &mut Solver::new().with_threads(1)).unwrap()
}

pub fn sound() -> impl Iterator<Item = Vec<u8>> {
    questions().zip(Engine::ALL.iter().cycle()).map(|((start, team), &engine)| {
        prove(Version::Teams, &start, team, &mut Solver::new().with_engine(engine)).unwrap()
    })
}

/// Eight hands of a thousand ones.
pub fn longest_game() -> Vec<u8> {
    proved(&spelled(7999, &vec![vec![1; 1000]; 8]), Seat::new(6).map(Team::from))
}

/// Each sound strategy under claims near its own: another pile, another card, or another verdict.
pub fn transplanted() -> Vec<Vec<u8>> {
    let openings = (1..45).map(|stones| proved(&format!("{stones} 1..5 1..5 1..5"), None));
    let mut copies = Vec::new();
    for file in sound().step_by(3).chain(openings) {
        let (claim, _) = Anatomy::claim_of(&file, 3);
        let strategy = &file[claim.claim_bytes(3).len()..];
        let mut others = vec![Anatomy { stones: claim.stones + 1, ..claim.clone() }];
        others.extend((claim.stones > 1).then(|| Anatomy { stones: claim.stones - 1, ..claim.clone() }));
        for seat in 0..claim.hands.len() {
            let mut other = claim.clone();
            other.hands[seat].last_mut().into_iter().for_each(|card| *card += 1);
            others.push(other);
        }
        let verdicts =
            [vec![WINNER, 0], vec![WINNER, 1], vec![NOBODY], vec![TEAM_WINS, 3], vec![TEAM_LOSES, 1]];
        others.extend(verdicts.map(|verdict| Anatomy { verdict, ..claim.clone() }));
        copies.extend(others.iter().map(|other| [&other.claim_bytes(3), strategy].concat()));
    }
    copies
}

/// A claim that Bob wins, with these numbers for a strategy.
fn forged(game: &str, strategy: &[u32]) -> Vec<u8> {
    [Anatomy::forged(game, 1, &[]).claim_bytes(3), numbers(strategy)].concat()
}

/// Each way for a step to fail, which is at the last number, or else just after it.
pub fn false_steps() -> Vec<Damaged> {
    let steps: [(&str, &[u32], usize, &str); 11] = [
        ("9 1,2 1,2 1,2", &[EARLIER], 1, "no earlier proof is about it"),
        ("9 1,9 1,2 1,2", &[ANSWERS], 1, "the mover can take all that is left"),
        ("9 1,2 1,2 1,2", &[EXHAUSTION], 1, "it cites exhaustion"),
        ("5 1 1,2 2", &[EXHAUSTION], 1, "it cites exhaustion"),
        ("9 1,2 1,2 1,2", &[ANSWERS, 3], 1, "3 is not a move that the mover has"),
        ("9 1,2 1,2 1,2", &[ANSWERS, 9], 1, "9 is not a move that the mover has"),
        ("9 1 1,2,3 1", &[BLUR, EXHAUSTION], 1, "in a blur: only answers can follow"),
        ("9 1,2 1,2 1,2", &[BLUR, BLUR], 1, "in a blur: only answers can follow"),
        ("9 1,2 1,2 1,2", &[5], 1, "the kind of reason is 5"),
        ("9 1,2 1,2 1,2", &[DUEL], 0, "versions 2 and 4 need a game that goes on between two"),
        ("9 1,2 20 1,2", &[ANSWERS, 9], 0, "no member is left"),
    ];
    let damaged = steps.map(|(game, strategy, back, cause)| {
        let file = forged(game, strategy);
        Damaged { offset: file.len() - back, file, cause }
    });
    damaged.into()
}

#[test]
fn whatever_is_proved_verifies_and_is_true() {
    for ((start, _), file) in questions().zip(sound()) {
        let claim = verify(&file).unwrap_or_else(|rejection| panic!("{start}: {rejection}"));
        assert!(claim.position == start && is_true(&claim), "{claim:?}");
    }
}

#[test]
fn no_strategy_shows_a_false_claim() {
    let files = transplanted();
    let accepted = Vec::from_iter(files.iter().flat_map(|file| verify(file)));
    assert!((100..files.len() / 2).contains(&accepted.len()), "{} of {}", accepted.len(), files.len());
    accepted.iter().for_each(|claim| assert!(is_true(claim), "{claim:?}"));
}

/// Version 1 takes megabytes for each of these, if it finishes at all.
#[test]
fn large_games_of_three_have_small_certificates() {
    let games = [
        ("300 1..20 1..20 1..20", Verdict::Nobody),
        // One stone short of all the cards, Carol's last card overdraws, and Alice has none left.
        ("272 1..13 1..13 1..13", Verdict::Winner(Seat::new(1).unwrap())),
    ];
    for (game, verdict) in games {
        let file = proved(game, None);
        assert!(verify(&file).unwrap().verdict == verdict && file.len() < 100_000, "{game}: {}", file.len());
    }
}

#[test]
fn the_longest_game_needs_little_stack() {
    let work =
        std::thread::Builder::new().stack_size(512 << 10).spawn(|| verify(&longest_game()).unwrap().verdict);
    assert_eq!(work.unwrap().join().unwrap(), Verdict::TeamWins(Seat::new(6).unwrap().into()));
}
