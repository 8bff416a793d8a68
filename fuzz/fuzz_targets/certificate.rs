//! A real certificate of any version verifies, and however it is then edited, `verify` accepts no false claim.
#![no_main]

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cardnim::certificate::{Claim, Verdict, Version, prove, verify, verify_within};
use cardnim::{Engine, Position, SolveError, Solver, Team};

const FIRST_LINE: usize = "cardnim certificate 1\n".len();
/// An edit of version 2 can ask for any amount of search.
const MOST_STEPS: u64 = 1_000_000;

/// Counts of the edited files that were accepted.
static CONFIRMED: AtomicU64 = AtomicU64::new(0);
static UNSETTLED: AtomicU64 = AtomicU64::new(0);

fn is_true(Claim { position, verdict, .. }: &Claim, engine: Engine) -> Result<bool, SolveError> {
    let within = |steps| if steps < 10 * MOST_STEPS { Continue(()) } else { Break(()) };
    let mut solver = Solver::new().with_engine(engine).with_threads(1).with_watcher(within);
    match *verdict {
        Verdict::Winner(seat) => solver.can_force_win(position, seat),
        Verdict::Nobody => solver.solve(position).map(|answer| answer.winner.is_none()),
        Verdict::TeamWins(team) => solver.can_force_win(position, team),
        Verdict::TeamLoses(team) => solver.can_force_win(position, team).map(|wins| !wins),
        other => panic!("{other:?} needs a case here"),
    }
}

/// A place, the number of bytes to drop there, and up to two bytes to put in.
type Edit = (u16, u8, [Option<u8>; 2]);

libfuzzer_sys::fuzz_target!(|input: (bool, Position, Option<Team>, Vec<Edit>)| {
    let (is_duel, start, team, edits) = input;
    let (version, start) = match is_duel {
        true => (Version::Duel, Position::new(start.pile(), start.hands()[..2].to_vec()).unwrap()),
        false if edits.len() % 2 == 0 => (Version::Records, start),
        false => (Version::Teams, start),
    };
    let mut file = prove(version, &start, team, &mut Solver::new().with_threads(1)).unwrap();
    assert_eq!(verify(&file).unwrap().position, start);
    for (place, dropped, added) in edits {
        let from = FIRST_LINE + usize::from(place) % (file.len() - FIRST_LINE + 1);
        let to = file.len().min(from + usize::from(dropped % 4));
        file.splice(from..to, added.into_iter().flatten());
        if let Some(Ok(claim)) = verify_within(&file, MOST_STEPS) {
            // An edit can deal hands that are beyond minimax, and now and then beyond the search.
            match is_true(&claim, Engine::Reference).or_else(|_| is_true(&claim, Engine::Search)) {
                Ok(is_true) => {
                    assert!(is_true, "{claim:?} from {file:?}");
                    CONFIRMED.fetch_add(1, Relaxed);
                }
                Err(_) => assert!(
                    UNSETTLED.fetch_add(1, Relaxed) < CONFIRMED.load(Relaxed) / 100,
                    "over 1 in 100 accepted claims cannot be settled, such as {claim:?}"
                ),
            }
        }
    }
});
