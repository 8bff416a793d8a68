//! `atlas --verify`.

use std::collections::BTreeSet;

use crate::atlas::{Desk, HEADER, rows};

const GRID: &str = "--stones 1..40 --cards 1..8";

fn desk_with_map() -> Desk {
    let desk = Desk::new();
    desk.ok(&format!("{GRID} --out map.csv"));
    desk
}

/// The stones and k of each cell in a list of accepted ones.
fn accepted(desk: &Desk, list: &str) -> BTreeSet<(u32, u32)> {
    desk.write("cells.atlas", desk.read(list).split_once('\n').unwrap().1);
    rows(&desk.run("--merge cells.atlas").stdout).iter().map(|row| (row.stones, row.cards)).collect()
}

#[test]
fn a_right_map_is_accepted_in_every_format_and_for_more_players() {
    let desk = desk_with_map();
    for name in ["map.csv", "map.atlas", "map.svg"] {
        desk.ok(&format!("--merge map.csv --out {name}"));
        let summary = format!("{name}: 320 of 320 accepted by the Rust and Lean checkers.\n");
        assert_eq!(desk.ok(&format!("--verify {name}")), summary);
    }
    desk.ok("--stones 1..20 --cards 1..3 --players 3 --out map.csv");
    let choices = [("", 380), ("--players 3", 60), ("--stones 39..90", 16), ("--cards 2 --stones 5..6", 4)];
    for (flags, count) in choices {
        let summary = desk.ok(&format!("--verify map.csv {flags}"));
        assert!(summary.contains(&format!(": {count} of {count} accepted")), "{flags}: {summary}");
    }
}

#[test]
fn each_wrong_cell_is_named() {
    let desk = Desk::new();
    // The article gives 4 as the only winning card for 10 stones and 1..5, and 10 with 1..4 as a loss.
    let cells = [
        ("2,10,5,2,", "`10 1..5 1..5` is wrong: the map says that player 2 wins, but", "player 1 can force"),
        (
            "2,10,5,1,3",
            "`10 1..5 1..5` is wrong: the map says that player 1 wins with 3",
            "player 2 then can",
        ),
        (
            "2,10,4,1,4",
            "`10 1..4 1..4` is wrong: the map says that player 1 wins with 4",
            "player 2 then can",
        ),
        ("3,3,1,nobody,", "`3 1 1 1` is wrong: the map says that nobody wins", "player 3 can force"),
    ];
    for (row, said, shown) in cells {
        desk.write("map.csv", format!("{HEADER}2,1,1,1,1\n{row}\n"));
        let run = desk.run("--verify map.csv --out list");
        let text = run.transcript();
        assert!(run.status == 1 && text.contains(said) && text.contains(shown), "{text}");
        assert!(text.contains("1 of 2 accepted") && text.contains("1 wrong or rejected"), "{text}");
        assert_eq!(accepted(&desk, "list"), [(1, 1)].into());
    }
}

#[test]
fn a_run_resumes_and_checks_a_changed_cell_again() {
    let desk = desk_with_map();
    desk.ok("--verify map.csv --stones 1..10 --out list");
    let summary = desk.ok("--verify map.csv --out list");
    assert!(
        summary.contains("320 of 320 accepted by the Rust and Lean checkers, 80 of them in earlier runs"),
        "{summary}"
    );
    desk.write("map.csv", desk.read("map.csv").replace("2,10,5,1,4\n", "2,10,5,1,3\n"));
    let run = desk.run("--verify map.csv --out list");
    assert!(
        run.status == 1 && run.stdout.contains("319 of them in earlier runs, 1 wrong"),
        "{}",
        run.transcript()
    );
}

#[test]
fn shards_share_out_one_seeded_sample() {
    let desk = desk_with_map();
    let draw = |flags: &str, list: &str| {
        desk.ok(&format!("--verify map.csv --sample 50 {flags} --out {list}"));
        accepted(&desk, list)
    };
    let whole = draw("", "whole");
    let [first, second] = [draw("--shard 1/2", "first"), draw("--shard 2/2", "second")];
    assert_eq!((whole.len(), first.len() + second.len()), (50, 50));
    assert_eq!(&first | &second, whole);
    assert_ne!(draw("--seed 2", "other"), whole);
}

#[test]
fn what_is_not_checked_is_not_counted_as_accepted() {
    let desk = Desk::new();
    desk.write("map.csv", format!("{HEADER}2,1,1,1,1\n2,2,1,unknown,\n2,5000,200,2,\n"));
    let run = desk.run("--verify map.csv --timeout 0.5 --out list");
    let summary =
        "map.csv: 1 of 2 accepted by the Rust and Lean checkers, 1 given up, 1 more left out as `unknown`.\n";
    assert_eq!((run.status, run.stdout.as_str()), (3, summary));
    assert!(
        run.stderr.contains("`5000 1..200 1..200`") && run.stderr.contains("--timeout"),
        "{}",
        run.stderr
    );
    assert_eq!(accepted(&desk, "list"), [(1, 1)].into());
}

#[test]
fn a_cell_that_is_unknown_or_missing_is_no_pass() {
    let desk = Desk::new();
    desk.write("map.csv", format!("{HEADER}2,1,1,1,1\n2,2,1,unknown,\n2,3,1,2,\n"));
    for (flags, status, said) in [
        ("", 3, "2 of 2 accepted by the Rust and Lean checkers, 1 more left out as `unknown`"),
        ("--sample 1", 3, "1 more left out"),
        ("--stones 2", 3, "0 of 0 accepted"),
        (
            "--stones 3..5 --cards 1",
            3,
            "1 of 1 accepted by the Rust and Lean checkers, 2 more missing from the map",
        ),
        ("--stones 3 --cards 1", 0, "1 of 1 accepted by the Rust and Lean checkers."),
    ] {
        let run = desk.run(&format!("--verify map.csv {flags}"));
        assert!(run.status == status && run.stdout.contains(said), "{flags}: {}", run.transcript());
    }
}

#[test]
fn a_list_of_the_rust_checker_alone_keeps_its_cells_and_counts_for_nothing() {
    const OLD: &str = "cardnim accepted by the Rust checker\n";
    let desk = desk_with_map();
    desk.write("list", format!("{OLD}cardnim atlas 1\n2 1 1: 1\n"));
    desk.ok("--verify map.csv --stones 2 --cards 1 --out list");
    assert!(desk.read("list").starts_with(OLD) && accepted(&desk, "list") == [(1, 1), (2, 1)].into());
    let all = "map.csv: 320 of 320 accepted by the Rust and Lean checkers";
    assert_eq!(desk.ok("--verify map.csv --out list"), format!("{all}.\n"));
    assert_eq!(desk.ok("--verify map.csv --out list"), format!("{all}, 320 of them in earlier runs.\n"));
}

#[test]
fn bad_usage_is_refused_and_changes_no_file() {
    let desk = desk_with_map();
    desk.ok("--verify map.csv --stones 1 --out list");
    desk.write("foreign", desk.read("list").replace("the Rust and Lean checkers", "another checker"));
    let files = || ["map.csv", "list", "foreign"].map(|name| desk.read(name));
    let before = files();
    let faults = [
        ("--verify missing.csv", "cannot verify missing.csv"),
        ("--verify list", "cannot verify list: it is not an atlas"),
        ("--verify map.csv --stones 41..50", "it has no answer for any of those openings"),
        ("--verify map.csv --stones 1 --cards 1 --shard 2/2", "it has no answer for any of those openings"),
        ("--verify map.csv --out map.csv", "a list of accepted cells"),
        ("--verify map.csv --out foreign", "this run uses the Rust and Lean checkers"),
        ("--verify map.csv --merge map.csv", "cannot be used with"),
        ("--verify map.csv --sample 0", "--sample"),
        ("--stones 1 --cards 1 --sample 5", "--verify"),
        ("--stones 1 --cards 1 --out list", "cannot add to list: it is not an atlas"),
    ];
    faults.iter().for_each(|(arguments, cause)| desk.refuses(arguments, cause));
    assert_eq!(files(), before);
}
