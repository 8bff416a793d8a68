//! Many certificates of version 2, sound and otherwise, against the solver and the manual's plain check.

use cardnim::certificate::{Verdict, Version, prove, verify};
use cardnim::{Engine, Position, Seat, Solver};
use fastrand::Rng;

use crate::certificates::anatomy::{EXHAUSTION, MIRROR, OVERSHOOT_MIRROR};
use crate::certificates::argued::{Argued, GIVE_BACK, LINE, Part, SEARCH};
use crate::certificates::generated::spelled;
use crate::certificates::stored;

/// The lowest card, the highest, and the most copies of one. The checkers hold each kind of hand in their own way,
/// and some kinds lie across the end of a machine word.
const KINDS: [(u32, u32, usize); 12] = [
    (1, 9, 1),
    (1, 14, 1),
    (1, 6, 3),
    (1, 3, 9),
    (1, 63, 1),
    (56, 70, 1),
    (1, 127, 1),
    (120, 135, 1),
    (1, 255, 2),
    (250, 262, 2),
    (1, 5000, 1),
    (1, 40_000_000, 2),
];

/// Games of every kind, with a pile of up to `rounds` of the highest cards. Some have a common factor.
fn games(seed: u64, count: usize, most_cards: usize, rounds: u32) -> impl Iterator<Item = String> {
    let mut rng = Rng::with_seed(seed);
    KINDS.iter().cycle().take(count).map(move |&(lowest, highest, copies)| {
        let unit = if rng.u8(..8) == 0 { 3 } else { 1 };
        // Runs of low cards are what the endgame laws are about.
        let run = if lowest == 1 && rng.bool() { rng.u32(..highest.min(6)) } else { 0 };
        let hands = [(); 2].map(|()| {
            let mut cards = Vec::from_iter(1..=run);
            for _ in 0..4 * most_cards {
                let card = rng.u32(lowest..=highest);
                cards.extend((cards.iter().filter(|&&held| held == card).count() < copies).then_some(card));
            }
            cards.truncate(most_cards - rng.usize(..3));
            cards.iter().map(|card| card * unit).collect()
        });
        spelled(rng.u32(highest..=2 * rounds * highest) * unit + rng.u32(..unit), &hands)
    })
}

fn proved(game: &str, engine: Engine) -> Vec<u8> {
    let mut solver = Solver::new().with_engine(engine).with_threads(1);
    prove(Version::Duel, &game.parse().unwrap(), None, &mut solver).unwrap()
}

fn questions() -> impl Iterator<Item = String> {
    let openings =
        (6..11).flat_map(|k| (1..=k * (k + 1)).map(move |stones| format!("{stones} 1..{k} 1..{k}")));
    games(1, 600, 8, 4).chain(openings)
}

pub fn sound() -> impl Iterator<Item = Vec<u8>> {
    let engines = [Engine::Search, Engine::Search, Engine::Retrograde, Engine::Search, Engine::Auto];
    questions().zip(engines.into_iter().cycle()).map(|(game, engine)| proved(&game, engine))
}

/// A search, and a line with no departures, cited whether they hold or not.
pub fn cited() -> Vec<Argued> {
    let searches = games(2, 2400, 7, 2).map(|game| Argued::forged(&game, 1, &[SEARCH]));
    searches.chain(games(3, 2400, 7, 3).map(|game| Argued::forged(&game, 1, &[LINE, 0]))).collect()
}

/// Some cards given back before each search that a strategy leaves to the checker, whether they were spent or not.
pub fn given_back() -> Vec<Argued> {
    let mut copies = Vec::new();
    let others = ["40 2,2,4,8,8,10 2,4,4,6,10,10", "340 1,70,70,99 1,69,71,98,99"].map(str::to_owned);
    for game in (17..30).map(|stones| format!("{stones} 1..6 1..7")).chain(others) {
        let whole = Argued::of(&proved(&game, Engine::Search));
        for at in (0..whole.numbers.len()).filter(|&at| whole.numbers[at] % 2 == 1) {
            let lists = (1..8).chain([70]).map(|card| vec![1, card]).chain([vec![0], vec![2, 1, 2]]);
            let edit = |list: Vec<u32>| [vec![whole.numbers[at] + 1, GIVE_BACK], list, vec![SEARCH]].concat();
            copies.extend(lists.map(|list| Argued { version: 4, ..whole.spliced(at..at + 1, &edit(list)) }));
            copies.push(whole.spliced(at..at + 1, &edit(vec![1, 1])));
        }
    }
    copies
}

/// Stored certificates with one number changed, dropped or doubled, and each law cited at a few tiny games.
pub fn edited() -> Vec<Argued> {
    let mut copies = Vec::new();
    for whole in stored::DUEL_CLAIMS.map(|(name, _)| Argued::of(&stored::read_duel(name))) {
        for (at, &number) in whole.numbers.iter().enumerate() {
            let edits =
                [vec![], vec![number; 2], vec![0], vec![number + 1], vec![number + 2], vec![u32::MAX]];
            copies.extend(edits.map(|new| whole.spliced(at..at + 1, &new)));
        }
    }
    for game in ["7 1..3 1..3", "8 1..3 1..3", "12 2..4 1,2", "9 1,2,4 1,2", "11 1..3 1..3", "12 1..3 1..3"] {
        let mirrors = (MIRROR..=OVERSHOOT_MIRROR).flat_map(|law| (0..7).map(move |total| vec![law, total]));
        copies.extend(mirrors.chain([vec![EXHAUSTION]]).map(|law| Argued::forged(game, 1, &law)));
    }
    copies
}

#[test]
fn whatever_is_proved_verifies_and_names_the_winner() {
    let (mut departures, mut given_up) = (0, 0);
    for (game, file) in questions().zip(sound()) {
        let start: Position = game.parse().unwrap();
        let claim = verify(&file).unwrap_or_else(|rejection| panic!("{game}: {rejection}"));
        let by_table = Solver::new().with_engine(Engine::Retrograde).solve(&start).unwrap().winner;
        assert_eq!((claim.verdict, &claim.position), (Verdict::Winner(by_table.unwrap()), &start));
        // A first player with no card that fits has lost before the game goes on.
        if !start.is_over() {
            for part in Argued::of(&file).check().unwrap_or_else(|index| panic!("{game}: number {index}")) {
                if let Part::Departure { is_given_up, .. } = part {
                    (departures, given_up) = (departures + 1, given_up + usize::from(is_given_up));
                }
            }
        }
    }
    assert!(departures > 1000 && given_up > 100, "{departures} departures, {given_up} given up");
}

#[test]
fn verify_accepts_just_what_the_manual_does() {
    for files in [cited(), edited(), given_back()] {
        let mut accepted = 0;
        for file in &files {
            let (found, expected) = (verify(&file.bytes()), file.check().map_err(|index| file.offset(index)));
            match (&found, expected) {
                (Ok(_), Ok(_)) => accepted += 1,
                (Err(rejection), Err(at)) if rejection.to_string().starts_with(&format!("byte {at}:")) => {}
                (_, expected) => panic!("{found:?}, not {:?}, for {:?}", expected.err(), file.bytes()),
            }
        }
        assert!((files.len() / 100..files.len() / 2).contains(&accepted), "{accepted} of {}", files.len());
    }
}

#[test]
fn a_line_keeps_a_contest_opening_small() {
    let file = proved("300 1..30 1..30", Engine::Search);
    assert!(file.len() < 100 << 10, "{} bytes", file.len());
    assert_eq!(verify(&file).unwrap().verdict, Verdict::Winner(Seat::new(1).unwrap()));
}

#[test]
#[ignore = "trains the prover's network, which is slow in a debug build"]
fn a_hard_midgame_is_verified_at_length() {
    let start: Position = "405 1..12,14..31,33..50 1..9,11..23,25..50".parse().unwrap();
    let answer = Solver::new().with_threads(1).solve_verified(&start).unwrap();
    assert_eq!(answer.winner, Some(Seat::FIRST));
}

/// A thousand cards a hand, played out to the last by each of the arguments that can go so deep.
pub fn longest_games() -> [Vec<u8>; 3] {
    let game = spelled(2000, &[vec![1; 1000], vec![1; 1000]]);
    let answers = [[1, 2].repeat(999), vec![1]].concat();
    [vec![SEARCH], vec![LINE, 0], answers].map(|numbers| Argued::forged(&game, 1, &numbers).bytes())
}

#[test]
fn the_longest_games_need_little_stack() {
    let check = || longest_games().map(|file| verify(&file).unwrap().verdict);
    let verdicts = std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
    assert_eq!(verdicts, [Verdict::Winner(Seat::new(1).unwrap()); 3]);
}
