//! The Lean checker, whose path comes from `CARDNIM_VERIFY`. `.ci/certificates` builds it and runs these.

use std::process::Command;
use std::{env, fs};

use cardnim::certificate::{Claim, Verdict, verify};
use cardnim::{Card, Seat, Team};

use crate::certificates::argued::Argued;
use crate::certificates::{damage, duels, generated, stored};

/// What the checker says of each file, and its worst exit status.
fn ask_lean(files: &[Vec<u8>]) -> (Vec<String>, i32) {
    let checker = env::var_os("CARDNIM_VERIFY").expect("CARDNIM_VERIFY must be the path of cardnim-verify");
    let folder = tempfile::tempdir().unwrap();
    let (mut replies, mut worst) = (Vec::new(), 0);
    for batch in files.chunks(1000) {
        let mut command = Command::new(&checker);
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

fn in_lean_words(Claim { start, played, verdict, .. }: &Claim) -> String {
    let name =
        |seat: Seat| ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi"][seat.index()];
    let members = |team: Team| match team.is_empty() {
        true => "-".to_owned(),
        false => team.seats().map(name).collect::<Vec<_>>().join(","),
    };
    let verdict = match *verdict {
        Verdict::Winner(seat) => format!("{} can force a win", name(seat)),
        Verdict::Nobody => "nobody can force a win alone".to_owned(),
        Verdict::TeamWins(team) => format!("the team {} can force a win", members(team)),
        Verdict::TeamLoses(team) => format!("the team {} cannot force a win", members(team)),
        other => panic!("{other:?} needs a test"),
    };
    let cards: Vec<String> = played.iter().map(Card::to_string).collect();
    let line = if cards.is_empty() { String::new() } else { format!(" after {}", cards.join(",")) };
    format!("in {start}{line}, {verdict}")
}

/// Both print the same claim, or both reject at the same byte. Returns Lean's worst exit status.
fn assert_both_agree(files: &[Vec<u8>]) -> i32 {
    let (replies, worst) = ask_lean(files);
    for (file, lean) in files.iter().zip(replies) {
        let agree = match verify(file) {
            Ok(claim) => lean.ends_with(&format!(" is verified: {}", in_lean_words(&claim))),
            Err(rejection) => lean
                .contains(&format!(" is rejected at {}:", rejection.to_string().split(':').next().unwrap())),
        };
        assert!(agree, "Lean: {lean}\nRust: {:?}\nfile: {file:?}", verify(file));
    }
    worst
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_each_kind_of_damage_at_its_place() {
    for copies in damage::KINDS.map(|kind| kind()) {
        let (replies, worst) =
            ask_lean(&copies.iter().map(|damaged| damaged.file.clone()).collect::<Vec<_>>());
        copies.iter().zip(replies).for_each(|(damaged, reply)| damaged.assert_named_in(&reply));
        assert_eq!(worst, 1);
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_what_rust_proves() {
    let stored = stored::CLAIMS.map(|(name, _)| stored::read(name));
    let files: Vec<Vec<u8>> = generated::sound().chain(stored).chain([generated::longest_game()]).collect();
    assert_eq!(assert_both_agree(&files), 0);
}

#[test]
#[ignore = "needs Lean"]
fn both_accept_exactly_the_same_files() {
    assert_eq!(assert_both_agree(&generated::cited()), 1);
    // A changed version digit is the one change that gives status 2.
    assert_eq!(assert_both_agree(&generated::mutated()), 2);
}

#[test]
#[ignore = "needs Lean"]
fn both_accept_exactly_the_same_duels() {
    let stored = stored::DUEL_CLAIMS.map(|(name, _)| stored::read_duel(name));
    assert_eq!(
        assert_both_agree(&Vec::from_iter(duels::sound().chain(stored).chain(duels::longest_games()))),
        0
    );
    for files in [duels::cited(), duels::edited()] {
        assert_eq!(assert_both_agree(&Vec::from_iter(files.iter().map(Argued::bytes))), 1);
    }
}
