//! `prove` and `verify` as a user meets them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::{BINARY, cardnim, stored};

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
    let folder = tempdir().unwrap();
    let questions = [
        ("10 1..5 1..5", "", "Alice can force a win."),
        ("10 1..5 1..5 --after 5", "", "Bob can force a win."),
        ("5 1..3 1..3 --after 1,3,Alice:2", "", "The game is over: Bob has won."),
        ("2 1,3 1 1", "", "Nobody can force a win alone."),
        ("10 1..5 1..5 1..5 --team Ann,Cy", "--names Ann,Bo,Cy", "The team of Ann and Cy can force a win."),
        ("10 1..5 1..5 1..5 --team Bob", "", "The team of Bob cannot force a win."),
    ];
    for (question, names, verdict) in questions {
        let (status, proved) = cardnim(folder.path(), &format!("prove {question} {names} --out a.cert"));
        assert!(status == 0 && proved.contains(verdict), "{proved}");
        let verified = cardnim(folder.path(), &format!("verify a.cert {names}"));
        let (proved, hint) = proved.split_once("It holds seats").unwrap_or((&proved, ""));
        assert_eq!(hint.contains("the same --names"), !names.is_empty());
        assert_eq!(verified, (0, proved.replace("Wrote a.cert:", "Verified:")));
    }
}

#[test]
fn json_describes_the_file() {
    let folder = tempdir().unwrap();
    let (_, json) = cardnim(folder.path(), "prove 10 1..5 1..5 --after 4,2 --out a.cert --json");
    let size = fs::metadata(folder.path().join("a.cert")).unwrap().len();
    let expected = serde_json::json!({"ok": true, "position": "10 1..5 1..5", "after": [4, 2], "winner": "Alice",
        "version": 1, "positions": 2, "bytes": size, "file": "a.cert"});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap(), expected);
}

#[test]
fn a_limit_is_status_3_and_writes_nothing() {
    let folder = folder_with_old_file();
    for (flag, value) in [("--max-size", "1K"), ("--memory", "2K"), ("--timeout", "0.000001")] {
        let (status, text) =
            cardnim(folder.path(), &format!("prove 58 1..12 1..12 --out old.cert {flag} {value}"));
        assert!(status == 3 && text.contains(&format!("(see {flag})")), "{text}");
        assert_untouched(folder.path());
    }
    assert_eq!(cardnim(folder.path(), "prove 58 1..12 1..12 --out old.cert --max-size 1M").0, 0);
    for flag in ["--memory 1K", "--memory 4K", "--timeout 0.000001"] {
        assert_eq!(cardnim(folder.path(), &format!("verify old.cert {flag}")).0, 3);
    }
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
    let script = r#"ulimit -f 1 && exec "$0" prove 58 1..12 1..12 --out old.cert"#;
    let output = Command::new("sh").args(["-c", script, BINARY]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write old.cert: File too large"));
    assert_untouched(folder.path());
}

#[test]
fn bad_usage_is_status_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("later.cert"), "cardnim certificate 2\n").unwrap();
    fs::write(folder.path().join("much-later.cert"), "cardnim certificate 10\n").unwrap();
    fs::write(folder.path().join("a.cert"), stored::read("article")).unwrap();
    let faults = [
        ("prove 601 1..50 1..50 --out missing/a.cert", "cannot write missing/a.cert"),
        ("prove 601 1..50 1..50 --out .", "cannot write ."),
        ("prove 10 1..5 1..5 --out -", "name a file"),
        ("prove 10 1..5 1..5 --after 6 --out b.cert", "does not hold 6"),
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
