//! The proved checker as it is shipped, against the Rust checker and against Lake's build, whose path comes from
//! `CARDNIM_VERIFY`. `.ci/certificates` builds that and runs these.

use std::process::Command;
use std::{env, fs};

use cardnim::certificate::{Claim, Verdict, report, verify};
use cardnim::{Seat, Solver, Team};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::certificates::argued::Argued;
use crate::certificates::{damage, duels, generated, stored, teams};

/// What Lake's build prints for each file, and its worst exit status.
fn ask_lake(flags: &[&str], files: &[Vec<u8>]) -> (Vec<String>, i32) {
    let checker = env::var_os("CARDNIM_VERIFY").expect("CARDNIM_VERIFY must be the path of cardnim-verify");
    let folder = tempfile::tempdir().unwrap();
    let (mut replies, mut worst) = (Vec::new(), 0);
    for batch in files.chunks(1000) {
        let mut command = Command::new(&checker);
        command.args(flags);
        for (index, file) in batch.iter().enumerate() {
            fs::write(folder.path().join(index.to_string()), file).unwrap();
            command.arg(index.to_string());
        }
        let output = command.current_dir(&folder).output().expect("cardnim-verify starts");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        replies.extend(String::from_utf8(output.stdout).unwrap().lines().map(String::from));
        worst = worst.max(output.status.code().unwrap());
    }
    assert_eq!(replies.len(), files.len(), "one line for each file");
    (replies, worst)
}

fn as_reported(Claim { start, played, position, verdict, .. }: &Claim) -> Value {
    let members = |team: Team| Vec::from_iter(team.seats().map(Seat::index));
    let verdict = match *verdict {
        Verdict::Winner(seat) => json!({"winner": seat}),
        Verdict::Nobody => json!("nobody"),
        Verdict::TeamWins(team) => json!({"team_wins": members(team)}),
        Verdict::TeamLoses(team) => json!({"team_loses": members(team)}),
        other => panic!("{other:?} needs a test"),
    };
    let (first, players) = (position.mover().or(position.winner()).unwrap().index(), start.hands().len());
    let seats = (0..players).flat_map(|later| Seat::new((first + later) % players));
    json!({
        "stones": start.pile().get(),
        "hands": Vec::from_iter(start.hands().iter().map(|hand| hand.cards())),
        "played": played,
        "verdict": verdict,
        "pile": position.pile().get(),
        "still_in": Vec::from_iter(seats.filter(|&seat| !position.out().contains(seat))),
        "hand": position.mover().map_or(&[][..], |mover| position.hands()[mover.index()].cards()),
    })
}

/// The two builds give the same report, byte for byte. The Rust checker reads the same claim, or rejects at the
/// same byte. Returns the worst exit status of Lake's build.
fn assert_all_agree(files: &[Vec<u8>]) -> i32 {
    let (replies, worst) = ask_lake(&["--json"], files);
    files.par_iter().zip(replies).for_each(|(file, native)| {
        assert_eq!(report(file, &Solver::new()).as_ref(), Ok(&native), "file: {file:?}");
        let lean: Value = serde_json::from_str(&native).unwrap();
        let agree = match verify(file) {
            Ok(claim) => lean["accepted"] == as_reported(&claim),
            Err(rejection) => {
                rejection.to_string().starts_with(&format!("byte {}:", lean["rejected"]["offset"]))
            }
        };
        assert!(agree, "Lean: {lean}\nRust: {:?}\nfile: {file:?}", verify(file));
    });
    println!("all agree on {} files", files.len());
    worst
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_each_kind_of_damage_at_its_place() {
    for copies in damage::KINDS.map(|kind| kind()) {
        let files = Vec::from_iter(copies.iter().map(|damaged| damaged.file.clone()));
        copies
            .iter()
            .zip(ask_lake(&[], &files).0)
            .for_each(|(damaged, reply)| damaged.assert_named_in(&reply));
        assert_eq!(assert_all_agree(&files), 1);
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_what_rust_proves() {
    let stored = stored::CLAIMS.map(|(name, _)| stored::read(name));
    let files: Vec<Vec<u8>> = generated::sound().chain(stored).chain([generated::longest_game()]).collect();
    assert_eq!(assert_all_agree(&files), 0);
}

#[test]
#[ignore = "needs Lean"]
fn all_accept_exactly_the_same_files() {
    assert_eq!(assert_all_agree(&generated::cited()), 1);
    // A changed version digit is the one change that gives status 2.
    assert_eq!(assert_all_agree(&generated::mutated()), 2);
}

#[test]
#[ignore = "needs Lean"]
fn all_accept_exactly_the_same_duels() {
    let stored = stored::argued();
    assert_eq!(
        assert_all_agree(&Vec::from_iter(duels::sound().chain(stored).chain(duels::longest_games()))),
        0
    );
    for files in [duels::cited(), duels::edited(), duels::given_back()] {
        assert_eq!(assert_all_agree(&Vec::from_iter(files.iter().map(Argued::bytes))), 1);
    }
}

#[test]
#[ignore = "needs Lean"]
fn all_accept_exactly_the_same_files_of_version_3() {
    let stored = stored::TEAM_CLAIMS.map(|(name, _)| stored::read_teams(name));
    assert_eq!(
        assert_all_agree(&Vec::from_iter(teams::sound().chain(stored).chain([teams::longest_game()]))),
        0
    );
    assert_eq!(assert_all_agree(&teams::transplanted()), 1);
}
