use cardnim::{Engine, Solver};

use crate::atlas::{Desk, HEADER, rows, winners};

#[test]
fn the_articles_openings_come_out_as_csv() {
    let desk = Desk::new();
    assert_eq!(desk.ok("--stones 10 --cards 4..5"), format!("{HEADER}2,10,4,2,\n2,10,5,1,4\n"));
    assert_eq!(desk.ok("--stones 10 --cards 5 --players 3"), format!("{HEADER}3,10,5,nobody,\n"));
    assert_eq!(desk.ok("--stones 3 --cards 1 --players 3 --format csv"), format!("{HEADER}3,3,1,3,\n"));
}

#[test]
fn every_row_is_in_order_and_agrees_with_minimax() {
    let mut reference = Solver::new().with_engine(Engine::Reference);
    for (players, k) in [(2, 5), (3, 3), (4, 2)] {
        let rows =
            rows(&Desk::new().ok(&format!("--stones 1..32 --cards 1..{k} --players {players} --threads 3")));
        let wanted = (1..=32).flat_map(|stones| (1..=k).map(move |cards| (players, stones, cards)));
        assert!(rows.iter().map(|row| (row.players, row.stones, row.cards)).eq(wanted));
        rows.iter().for_each(|row| row.confirm(&mut reference));
    }
}

#[test]
fn the_last_of_three_wins_where_the_upstart_theorem_says() {
    let rows = rows(&Desk::new().ok("--stones 1..70 --cards 1..6 --players 3"));
    assert_eq!(rows.len(), 420);
    for row in rows {
        let wins = 2 * row.stones >= 3 * row.cards * (row.cards + 1) || (row.stones, row.cards) == (5, 2);
        assert_eq!(row.winner == "3", wins, "{row:?}");
    }
}

#[test]
fn each_opening_has_a_timeout_of_its_own() {
    // This shard has two openings. Plain minimax will never finish the first, and needs no time for the second.
    let grid = "--stones 150..151 --cards 1..25 --shard 671/985";
    let run = Desk::new().run(&format!("{grid} --engine reference --threads 1 --timeout 1"));
    assert_eq!((run.status, run.stdout), (3, format!("{HEADER}2,150,25,unknown,\n2,151,1,2,\n")));
    assert!(run.stderr.contains("1 of 2 openings") && run.stderr.contains("--timeout"), "{}", run.stderr);
}

#[test]
fn an_opening_over_the_memory_budget_is_unknown() {
    let run = Desk::new().run("--stones 150 --cards 15 --engine retrograde --memory 1M");
    assert_eq!((run.status, run.stdout), (3, format!("{HEADER}2,150,15,unknown,\n")));
    assert!(run.stderr.contains("--memory"), "{}", run.stderr);
}

#[test]
fn threads_do_not_change_a_winner() {
    let with =
        |threads| winners(&Desk::new().ok(&format!("--stones 1..60 --cards 1..9 --threads {threads}")));
    assert_eq!(with(1), with(5));
}

#[test]
fn bad_grids_are_refused_with_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("--stones 1..5", "--cards"),
        ("--stones 5..1 --cards 1", "backwards"),
        ("--stones 0..5 --cards 1", "at least 1"),
        ("--stones 1 --cards 1..1001", "limit of 1,000"),
        ("--stones 1 --cards 1 --players 1", "at least 2 players"),
        ("--stones 1 --cards 1 --players 9", "limit of 8"),
        ("--stones 1..1000000000 --cards 1..1000", "cap of 1000000"),
        ("--stones 1..3 --cards 1..2 --max-cells 5", "--max-cells"),
        ("--stones 1 --cards 1 --shard 0/4", "from 1 to N"),
        ("--stones 1 --cards 1 --shard 5/4", "from 1 to N"),
        ("--stones 1 --cards 1 --shard 2", "I/N"),
    ] {
        desk.refuses(arguments, cause);
    }
    assert_eq!(rows(&desk.ok("--stones 1..3 --cards 1..2 --max-cells 6")).len(), 6);
}
