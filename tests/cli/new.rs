use crate::cli::transcripts;
use crate::common::Folder;

const EXISTING: &str = "# Mine.\nname:   'spaced'  # keep this\nstones: 1\nplayers: [{cards: [1]}, {cards: []}]\nexpect: {winner: Alice}";

#[test]
fn prints_a_scenario_with_its_answers() {
    insta::assert_snapshot!(transcripts(&[
        "new 10 1..5 1..5 --title warm-up",
        "new 3 1,3,4 1 - 2,2 --names No,123,a:b,Zoë --team No,a:b --after 4 --tag x,y",
    ]));
}

#[test]
fn appending_keeps_every_byte_and_the_encoding() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let crlf = format!("\u{feff}{EXISTING}\n").replace('\n', "\r\n");
    let texts =
        [EXISTING.to_owned(), format!("{EXISTING}\n---\n"), format!("{EXISTING}\n...\n"), crlf.clone()];
    for before in texts.map(String::into_bytes).into_iter().chain([utf16(&crlf)]) {
        let folder = Folder::new();
        assert_eq!(
            folder.write("a.yaml", &before).cardnim("new 5 1..3 1..3 --title Zoë --out a.yaml").status,
            0
        );
        let after = folder.read("a.yaml");
        assert!(after.starts_with(&before));
        if before.contains(&b'\r') {
            let count = |byte: u8| after.iter().filter(|&&other| other == byte).count();
            assert_eq!(count(b'\r'), count(b'\n'));
        }
        let report = folder.cardnim("check a.yaml --json").json();
        assert_eq!(
            (report["passed"].as_u64(), report["scenarios"][1]["name"].as_str()),
            (Some(2), Some("Zoë"))
        );
    }
}

#[test]
fn a_file_that_is_not_sound_scenarios_is_left_alone() {
    for before in ["# Notes\n\nBuy milk.\n", "name: [unclosed\n"] {
        let folder = Folder::new();
        let run = folder.write("a.yaml", before).cardnim("new 5 1..3 1..3 --title t --out a.yaml");
        assert!(run.status == 2 && run.stderr.contains("nothing was added: a.yaml:"), "{}", run.transcript());
        assert_eq!(folder.read("a.yaml"), before.as_bytes());
    }
}

#[test]
fn giving_up_writes_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.cardnim("new 200 1..25 1..25 --engine retrograde --memory 1M --out a.yaml").status, 3);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_simultaneous_additions_survive() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.write("real/a.yaml", EXISTING);
    fs::set_permissions(folder.path("real/a.yaml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.yaml", folder.path("link.yaml")).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(folder.cardnim("new 5 1..3 1..3 --out link.yaml").status, 0));
        }
    });
    assert!(folder.path("link.yaml").is_symlink());
    assert_eq!(fs::metadata(folder.path("real/a.yaml")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.cardnim("check real --json").json()["passed"], 9);
}

#[test]
fn a_name_that_the_file_has_gets_a_warning() {
    let folder = Folder::new();
    assert_eq!(
        folder.write("a.yaml", EXISTING).cardnim("new 5 1..3 1..3 --title other --out a.yaml").stderr,
        ""
    );
    let run = folder.cardnim("new 5 1..3 1..3 --title spaced --out a.yaml");
    assert!(
        run.status == 0 && run.stderr.starts_with("warning: a.yaml:2 already has a scenario named `spaced`")
    );
    assert_eq!(folder.cardnim("check a.yaml --json").json()["passed"], 3);
}

#[test]
fn one_move_stands_for_all() {
    let folder = Folder::new();
    assert!(
        folder.cardnim("new 10 1..5 1..5 --one-move").stdout.ends_with("{winner: Alice, wins_with: [4]}\n")
    );
    assert!(
        folder.cardnim("new 5 1..3 1..3 --one-move").stdout.ends_with("{winner: Bob, winning_moves: []}\n")
    );
}

#[test]
fn a_range_of_piles_and_a_related_game_are_written_and_pass() {
    let lines = [
        "new 1..12 1..3 1..3",
        "new 20..35/5 --rules pass-on --team Bob",
        "new nim --position 3,4,5",
        "new wythoff --position 3,0..6",
        "new subtraction --take 1,2 --misere --stones 0..6 --title Bachet",
        "new lottery --lottery 2/3,1/3 --stones 3",
    ];
    let folder = Folder::new();
    lines
        .iter()
        .for_each(|line| assert_eq!(folder.cardnim(&format!("{line} --out a.yaml")).status, 0, "{line}"));
    assert_eq!(folder.cardnim("check a.yaml --json").json()["passed"], lines.len());
    let refused = [
        "new 1..12 1..3 1..3 --after 1",
        "new 10 1..5 1..5 --misere",
        "new nim",
        "new nim --position 0..999,0..999",
        "new nym --position 1",
        "new nim --position 1,2 --rules misere",
        "new circular-nim --k 1..2 --position 1,2",
    ];
    insta::assert_snapshot!(transcripts(&[&lines[..], &refused].concat()));
}
