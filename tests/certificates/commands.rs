//! `prove` and `verify` as a user meets them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::certificates::argued::{Argued, LINE, SEARCH};
use crate::certificates::{BINARY, cardnim, stored};

const OLD_CONTENT: &str = "cardnim certificate 1\nan earlier one";

fn folder_with_old_file() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old.cert"), OLD_CONTENT).unwrap();
    folder
}

fn assert_untouched(folder: &Path) {
    let names: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names, ["old.cert"]);
    assert_eq!(fs::read_to_string(folder.join("old.cert")).unwrap(), OLD_CONTENT);
}

#[test]
fn verify_prints_the_claim_that_prove_did() {
    let questions = [
        ("10 1..5 1..5", "", "Alice can force a win."),
        ("10 1..5 1..5 --after 5", "", "Bob can force a win."),
        ("5 1..3 1..3 --after 1,3,Alice:2", "", "The game is over: Bob has won."),
        ("2 1,3 1 1", "", "Nobody can force a win alone."),
        ("10 1..5 1..5 1..5 --team Ann,Cy", "--names Ann,Bo,Cy", "The team of Ann and Cy can force a win."),
        ("10 1..5 1..5 1..5 --team Bob", "", "The team of Bob cannot force a win."),
    ];
    for (question, names, verdict) in questions {
        let folder = tempdir().unwrap();
        let (status, proved) = cardnim(folder.path(), &format!("prove {question} {names} --out a.cert"));
        assert!(status == 0 && proved.contains(verdict), "{proved}");
        let verified = cardnim(folder.path(), &format!("verify a.cert {names}"));
        let (proved, hint) = proved.split_once("It holds seats").unwrap_or((&proved, ""));
        assert_eq!(hint.contains("the same --names"), !names.is_empty());
        assert_eq!(verified, (0, proved.replace("Wrote a.cert:", "Verified: the proved checker accepted")));
    }
}

#[test]
fn a_certificate_gives_way_only_to_one_of_the_same_claim() {
    let folder = tempdir().unwrap();
    let (path, prove) = (folder.path().join("a.cert"), |words| {
        cardnim(folder.path(), &format!("prove {words} --out a.cert"))
    });
    assert_eq!(prove("10 1..5 1..5").0, 0);
    assert_eq!(prove("10/5 --format-version 1 --names Ann,Bo").0, 0);
    let kept = fs::read(&path).unwrap();
    for other in ["5 1..3 1..3", "10 1..5 1..5 --after 4", "10 1..5 1..5 --team Bob", "5000 1..200 1..200"] {
        let (status, text) = prove(other);
        assert!(status == 2 && text.contains("it proves another claim, about `10 1..5 1..5`"), "{text}");
        assert_eq!(fs::read(&path).unwrap(), kept);
    }
    fs::write(&path, "cardnim certificate 5\n").unwrap();
    assert_eq!((prove("10/5").0, fs::read(&path).unwrap()), (2, b"cardnim certificate 5\n".to_vec()));
    fs::remove_file(&path).unwrap();
    assert_eq!([prove("10/5 --team Alice").0, prove("10/5 --team Alice").0, prove("10/5").0], [0, 0, 2]);
}

#[test]
fn an_input_that_stalls_meets_the_time_limit() {
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["verify", "-", "--timeout", "0.1"])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _held_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
#[ignore = "it takes the whole of the default limit, a minute"]
fn a_small_file_that_is_costly_to_check_meets_the_default_limit() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("costly.cert"), Argued::forged("4020 1..200 1..200", 1, &[SEARCH]).bytes())
        .unwrap();
    let (status, text) = cardnim(folder.path(), "verify costly.cert");
    assert!(status == 3 && text.contains("(see --timeout)"), "{text}");
}

#[test]
fn json_describes_the_file() {
    let folder = tempdir().unwrap();
    let (_, json) =
        cardnim(folder.path(), "prove 10 1..5 1..5 --after 4,2 --format-version 1 --out a.cert --json");
    let size = fs::metadata(folder.path().join("a.cert")).unwrap().len();
    let expected = serde_json::json!({"ok": true, "position": "10 1..5 1..5", "after": [4, 2], "winner": "Alice",
        "version": 1, "positions": 2, "bytes": size, "file": "a.cert"});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap(), expected);
}

#[test]
fn the_version_suits_the_game_unless_one_is_asked_for() {
    let folder = tempdir().unwrap();
    let write = |question: &str, flag: &str| {
        let _ = fs::remove_file(folder.path().join("a.cert"));
        let (status, json) =
            cardnim(folder.path(), &format!("prove {question} {flag} --threads 1 --out a.cert --json"));
        let json: serde_json::Value = serde_json::from_str(json.lines().next().unwrap()).unwrap();
        (status == 0).then(|| (json["bytes"].as_u64().unwrap(), json["version"].as_u64().unwrap()))
    };
    let questions = [
        ("58 1..12 1..12", true),
        ("10 1..5 1..5 --after 4,2", true),
        // Version 1 is the smaller here, since it does not write down a card that takes the pile.
        ("100 1,100 1", true),
        ("13 1..5 1..5,20 1..5 --after 1,20", true),
        ("22 1..6 1..6 1..6", false),
        ("5 1..3 1..3 --after 1,3", false),
        ("10 1..5 1..5 --team Alice,Bob", false),
    ];
    for (question, is_duel) in questions {
        let [first, second] = ["--format-version 1", "--format-version 2"].map(|flag| write(question, flag));
        assert_eq!([first, second].map(|file| Some(file?.1)), [Some(1), is_duel.then_some(2)], "{question}");
        let third = write(question, "--format-version 3").filter(|file| file.1 == 3).unwrap();
        let usual = if is_duel { first.min(second) } else { Some(third) };
        assert_eq!(write(question, ""), usual, "{question}");
    }
    write("10 1..5 1..5", "--format-version 1");
    assert_eq!(fs::read(folder.path().join("a.cert")).unwrap(), stored::read("article"));
}

#[test]
fn a_limit_is_status_3_says_what_would_help_and_writes_nothing() {
    let folder = folder_with_old_file();
    let jobs = [
        ("58 1..12 1..12 --format-version 1", "--max-size", "1K", "Without --format-version 1"),
        ("58 1..12 1..12 --format-version 1", "--memory", "2K", "The game is solved"),
        ("58 1..12 1..12", "--timeout", "0.000001", "The game is not solved yet"),
        ("300 1..30 1..30", "--max-size", "2K", "% of its branches"),
        ("40 1..7 1..7 1..7", "--max-size", "100", "prove a later position with --after"),
    ];
    for (question, flag, value, advice) in jobs {
        let (status, text) =
            cardnim(folder.path(), &format!("prove {question} --out old.cert {flag} {value}"));
        assert!(status == 3 && text.contains(&format!("(see {flag})")) && text.contains(advice), "{text}");
        assert_untouched(folder.path());
    }
    assert_eq!(
        cardnim(folder.path(), "prove 58 1..12 1..12 --format-version 1 --out old.cert --max-size 1M").0,
        0
    );
    for flag in ["--memory 1K", "--memory 4K", "--timeout 0.000001"] {
        assert_eq!(cardnim(folder.path(), &format!("verify old.cert {flag}")).0, 3);
    }
}

/// Each claim is true, by the mirror, so no checker can stop early. One that ignored its limit would never end.
#[test]
fn a_small_file_that_is_costly_to_check_meets_the_time_limit() {
    let folder = tempdir().unwrap();
    for game in ["1220 1..60 1..60", "4020 1..200 1..200", "200200 1..1000 1..1000"] {
        let file = Argued::forged(game, 1, &[SEARCH]).bytes();
        fs::write(folder.path().join("costly.cert"), file).unwrap();
        let (status, text) = cardnim(folder.path(), "verify costly.cert --timeout 0.1");
        assert!(status == 3 && text.contains("(see --timeout)"), "{game}: {text}");
    }
    // One card is far above the rest, so the line ends in a long endgame.
    fs::write(
        folder.path().join("costly.cert"),
        Argued::forged("1220 1..60 1..60,1100", 1, &[LINE, 0]).bytes(),
    )
    .unwrap();
    assert_eq!(cardnim(folder.path(), "verify costly.cert --timeout 0.1").0, 3);
}

#[test]
fn a_line_s_departures_count_against_the_memory_limit() {
    let folder = tempdir().unwrap();
    let line = Argued::of(&stored::read_duel("given-up"));
    fs::write(folder.path().join("a.cert"), line.spliced(1..1, &line.numbers[1..5].repeat(5000)).bytes())
        .unwrap();
    assert_eq!(cardnim(folder.path(), "verify a.cert").0, 0);
    let (status, text) = cardnim(folder.path(), "verify a.cert --memory 200K");
    assert!(status == 3 && text.contains("(see --memory)"), "{text}");
}

/// A write in place would show through the old handle, and could be seen half done.
#[test]
#[cfg(unix)]
fn the_old_file_is_never_written_to() {
    let folder = folder_with_old_file();
    let (mut old, mut seen) = (fs::File::open(folder.path().join("old.cert")).unwrap(), String::new());
    assert_eq!(cardnim(folder.path(), "prove 58 1..12 1..12 --out old.cert").0, 0);
    std::io::Read::read_to_string(&mut old, &mut seen).unwrap();
    assert_eq!((seen.as_str(), cardnim(folder.path(), "verify old.cert").0), (OLD_CONTENT, 0));
}

/// A limit on file sizes interrupts the write itself, with a signal.
#[test]
#[cfg(unix)]
fn an_interrupted_write_leaves_nothing() {
    let folder = folder_with_old_file();
    let script = r#"ulimit -f 1 && exec "$0" prove 58 1..12 1..12 --format-version 1 --out old.cert"#;
    let output = Command::new("sh").args(["-c", script, BINARY]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write old.cert: File too large"));
    assert_untouched(folder.path());
}

#[test]
fn bad_usage_is_status_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("later.cert"), "cardnim certificate 5\n").unwrap();
    fs::write(folder.path().join("much-later.cert"), "cardnim certificate 10\n").unwrap();
    fs::write(folder.path().join("a.cert"), stored::read("article")).unwrap();
    let faults = [
        ("prove 601 1..50 1..50 --out missing/a.cert", "cannot write missing/a.cert"),
        ("prove 601 1..50 1..50 --out .", "cannot write ."),
        ("prove 10 1..5 1..5 --out -", "name a file"),
        ("prove 10 1..5 1..5 --after 6 --out b.cert", "does not hold 6"),
        (
            "prove 9 1 1 1 --format-version 2 --out b.cert",
            "versions 2 and 4 need a game that goes on between two",
        ),
        (
            "prove 9 1 1 1 --format-version 4 --out b.cert",
            "versions 2 and 4 need a game that goes on between two",
        ),
        ("prove 9 1 1 --format-version 5 --out b.cert", "--format-version"),
        ("verify missing.cert", "cannot read missing.cert"),
        ("verify later.cert", "not a later one"),
        ("verify much-later.cert", "not a later one"),
        ("verify a.cert --names A,B,C", "3 names for 2 hands"),
    ];
    for (words, cause) in faults {
        let (status, text) = cardnim(folder.path(), words);
        assert!(status == 2 && text.contains(cause), "{words}: {text}");
    }
}

#[test]
fn a_huge_file_of_something_else_is_refused_unread() {
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("zeros")).unwrap().set_len(64 << 20).unwrap();
    let (status, text) = cardnim(folder.path(), "verify zeros --memory 1M");
    assert!(status == 1 && text.contains("byte 0: a certificate starts with"), "{text}");
}

#[test]
fn verify_reads_standard_input() {
    let mut child = Command::new(BINARY)
        .args(["verify", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), &stored::read("first-player")).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Alice can force a win.")
    );
}
