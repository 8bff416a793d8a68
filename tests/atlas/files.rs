use std::time::Duration;
use std::{fs, thread};

use crate::atlas::{Desk, HEADER, rows, winners};

const NAMES: [&str; 3] = ["map.csv", "map.svg", "map.atlas"];

#[test]
fn a_killed_run_keeps_its_work_and_resumes() {
    let grid = "--stones 1..90 --cards 10";
    let whole = winners(&Desk::new().ok(grid));
    for name in NAMES {
        let desk = Desk::new();
        // Plain minimax finishes the first piles at once, and takes far longer than this test over the last.
        let mut child = desk.start(&format!("{grid} --engine reference --out {name}"));
        let saved = || desk.run(&format!("--merge {name}")).stdout;
        while saved().lines().count() <= 10 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(20));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let kept = winners(&saved());
        assert!((10..90).contains(&kept.len()) && kept.iter().all(|row| whole.contains(row)), "{kept:?}");

        assert_eq!(desk.ok(&format!("{grid} --out {name}")), "");
        assert_eq!(winners(&saved()), whole);
    }
}

#[test]
fn resuming_retries_the_unknown_and_keeps_the_rest() {
    let desk = Desk::new();
    // The false answer for 6 stones would be put right if it were solved again.
    desk.write("map.csv", format!("{HEADER}2,5,3,unknown,\n2,6,3,2,\n2,99,3,unknown,\n3,3,1,3,\n"));
    desk.ok("--stones 5..7 --cards 3 --out map.csv");
    assert_eq!(
        desk.read("map.csv"),
        format!("{HEADER}2,5,3,2,\n2,6,3,2,\n2,7,3,1,3\n2,99,3,unknown,\n3,3,1,3,\n")
    );
}

#[test]
fn a_last_line_needs_no_line_end() {
    let desk = Desk::new();
    // The move 1 could be the start of a 12, and is not.
    let rows = "2,10,4,2,\n2,18,15,1,1";
    desk.write("map.csv", format!("{HEADER}{rows}"));
    desk.ok("--stones 1 --cards 1 --out map.csv");
    assert_eq!(desk.read("map.csv"), format!("{HEADER}2,1,1,1,1\n{rows}\n"));
    desk.write("map.atlas", "cardnim atlas 1\n2 15 18: 1");
    assert_eq!(desk.ok("--merge map.atlas"), format!("{HEADER}2,18,15,1,1\n"));
}

#[test]
fn a_picture_that_was_retouched_is_read_but_not_drawn_over() {
    let desk = Desk::new();
    desk.ok("--stones 1..3 --cards 1 --out map.svg");
    let drawn = desk.read("map.svg");
    for edited in [drawn.replace("Card Nim", "My map"), drawn.replace("</svg>", "<circle r=\"3\"/></svg>")] {
        desk.write("map.svg", &edited);
        desk.refuses("--stones 4 --cards 1 --out map.svg", "the picture has been edited");
        assert_eq!((desk.read("map.svg"), rows(&desk.ok("--merge map.svg")).len()), (edited, 3));
    }
    // As git checks it out on Windows.
    desk.write("map.svg", drawn.replace('\n', "\r\n"));
    desk.ok("--stones 4 --cards 1 --out map.svg");
}

#[test]
fn a_file_that_is_something_else_is_left_as_it_was() {
    let desk = Desk::new();
    let row = |row: &str| format!("{HEADER}2,5,3,2,\n{row}").into_bytes();
    let compact = |line: &str| format!("cardnim atlas 1\n{line}").into_bytes();
    for (content, cause) in [
        (b"name,age\nAda,36\n".to_vec(), "not an atlas"),
        (b"\n".to_vec(), "not an atlas"),
        (vec![0x89, b'P', b'N', b'G', 0, 0xff], "not an atlas"),
        (b"<svg xmlns=\"http://www.w3.org/2000/svg\"/>".to_vec(), "not an atlas"),
        (b"players,stones,cards,winner,notes\n".to_vec(), "would have `move` in its first line"),
        (b"players,stones,cards,winner,move,notes\n2,5,3,2,,Zo\xeb\n".to_vec(), "not valid UTF-8"),
        (row("remember the milk"), "line 3"),
        (row("2,6,3,1,1,my note\n"), "6 fields"),
        (row("2,6,3,Alice,1\n"), "`Alice` is not a seat"),
        (row("2,6,3,3,\n"), "not a seat"),
        (row("2,6,3,1,4\n"), "not a card that fits"),
        (row("2,6,3,2,1\n"), "the winner is not 1"),
        (row("2,6,3,nobody,\n"), "one of two players"),
        (row("2,0,3,2,\n"), "at least 1"),
        (b"cardnim atlas 2\n".to_vec(), "newer cardnim"),
        (compact("2 3 1: 1..3 x\n"), "line 2: `x`"),
        (row("2,6,3"), "line 3: `2,6,3` has 3 fields"),
        (
            [b"My map,,,,\n\n", &row("")[..]].concat(),
            "its header is on line 3, and must come first: remove `My map",
        ),
        ([b"sep=;\r\n", HEADER.replace(',', ";").as_bytes()].concat(), "remove `sep=;`"),
        (compact("2 3 1: B*999999999\n"), "--max-cells"),
    ] {
        desk.write("mine", &content);
        desk.refuses("--stones 1..3 --cards 1 --max-cells 100 --out mine", cause);
        assert_eq!(fs::read(desk.path("mine")).unwrap(), content);
    }
}

#[test]
fn an_atlas_keeps_its_format_and_a_picture_its_players() {
    let desk = Desk::new();
    desk.ok("--stones 1..3 --cards 1 --format svg --out map");
    desk.ok("--stones 4 --cards 1 --out map");
    let before = desk.read("map");
    assert!(before.starts_with("<svg") && rows(&desk.ok("--merge map")).len() == 4);
    desk.refuses("--stones 5 --cards 1 --format csv --out map", "its format is svg");
    desk.refuses("--stones 5 --cards 1 --players 3 --out map", "both 2 and 3 players");
    assert_eq!(desk.read("map"), before);
}

#[test]
fn a_place_that_cannot_be_written_fails_before_the_work() {
    let endless = "--stones 150 --cards 25 --engine reference";
    Desk::new().refuses(&format!("{endless} --out missing/map.csv"), "cannot write missing/map.csv");
    Desk::new().refuses(&format!("{endless} --out ."), "cannot write .");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_once() {
    assert_eq!(Desk::new().ok("--stones 5 --cards 3 --out /dev/stdout"), format!("{HEADER}2,5,3,2,\n"));
}

#[test]
fn files_saved_by_spreadsheets_and_shells_read_the_same() {
    let desk = Desk::new();
    let plain = format!("{HEADER}2,10,4,2,\n2,10,5,1,4\n");
    let quoted: String = plain.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace(',', ";"),
        plain.to_uppercase(),
        plain.replace("1,4\n", "1.0,4.0\n"),
        plain.trim_end().to_owned(),
        format!("{plain},,,,\n\n{plain}"),
        quoted,
        format!("{HEADER}2,10,4,2,\n2;10;5;1;4\n{}", plain.replace(',', "\t")),
        "Move,Remarks,winner,cards,stones,players\r\n,\"two\r\nlines; a, b\",2,4,10,2\r\n,only a remark,,,,\r\n4,,1,5,10,2".to_owned(),
        ",players,stones,cards,winner,move\n0,2,10,4,2,\n1,2,10,5,1,4.0\n".to_owned(),
    ];
    for content in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        desk.write("saved.csv", content);
        assert_eq!(desk.ok("--merge saved.csv"), plain);
    }
}

#[test]
fn resuming_keeps_the_columns_that_a_user_added() {
    let desk = Desk::new();
    let annotated = |rows: &str| format!("\u{feff}Note;players;stones;cards;winner;move\r\n{rows}");
    desk.write(
        "map.csv",
        annotated("\"Zoë; \"\"x\"\"\";2;6;3;1;1\r\nloose;;;;;\r\nretry;2;5;3;unknown;\r\n"),
    );
    desk.ok("--stones 4..6 --cards 3 --out map.csv");
    let expected = "\"Zoë; \"\"x\"\"\";2;6;3;1;1\r\nloose;;;;;\r\nretry;2;5;3;2;\r\n;2;4;3;2;\r\n";
    assert_eq!(desk.read("map.csv"), annotated(expected));
}

/// Users keep such files. Never write these again: add others beside them.
#[test]
fn files_from_the_first_release_still_open_and_resume() {
    let csv = include_str!("stored/v1.csv");
    for stored in [csv, include_str!("stored/v1.svg"), include_str!("stored/v1.atlas")] {
        let desk = Desk::new();
        desk.write("stored", stored);
        assert_eq!(desk.run("--merge stored").stdout, csv);
        let grid = "--stones 1..20 --cards 1..3 --players 3";
        desk.ok(&format!("{grid} --out stored"));
        assert_eq!(winners(&desk.ok("--merge stored")), winners(&desk.ok(grid)));
    }
}
