use crate::cli::transcripts;
use crate::common::{Folder, cardnim};

#[test]
fn prose_covers_nobody_long_hands_and_finished_games() {
    insta::assert_snapshot!(transcripts(&[
        "explain 2 1,3 1 1",
        "explain 13 1..12 1..12",
        "explain 7 1,1,1,1 1,1,1",
        "explain 5 9 2 3",
        "explain 10 1..5 1..5 --team Bob --depth 1",
        "explain 1 - -",
    ]));
}

#[test]
fn dot_draws_each_position_once() {
    insta::assert_snapshot!(cardnim("explain 10 1..5 1..5 --format dot").stdout);
    let graph = cardnim("explain 20 1..4 1..4 --format dot --engine reference").stdout;
    let mut labels: Vec<&str> = graph
        .lines()
        .filter(|line| line.contains("to play"))
        .filter_map(|line| line.split('"').nth(1))
        .collect();
    let drawn = labels.len();
    labels.sort_unstable();
    labels.dedup();
    assert!(drawn > 20 && labels.len() == drawn);
}

#[test]
fn a_large_strategy_is_cut_at_a_depth_or_refused_at_its_cap() {
    let run = cardnim("explain 44 1..10 1..10");
    assert!(run.status == 0 && run.stdout.lines().count() < 110 && run.stdout.contains("--depth"));
    let run = cardnim("explain 44 1..10 1..10 --depth 9 --max-defences 200");
    assert!(run.status == 2 && run.stderr.contains("--max-defences"), "{}", run.transcript());
}

#[test]
fn names_stay_text() {
    let explain = |format: &str| {
        let names = "\"];evil[x=\"\\N&lt;,\u{1b}[2J\nB";
        Folder::new().cardnim_with(&["explain", "2 1 1", "--names", names, "--format", format], "").stdout
    };
    assert!(explain("text").contains(r"\u{1b}[2J\nB can force a win."));
    assert!(explain("dot").contains(r#"label="2 stones, \"];evil[x=\"\\N&amp;lt; to play\n"#));
    assert!(!explain("text").contains('\u{1b}') && !explain("dot").contains('\u{1b}'));
}
