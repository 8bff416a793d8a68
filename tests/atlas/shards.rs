use crate::atlas::{Desk, HEADER, rows, winners};

const GRID: &str = "--stones 1..40 --cards 1..6";

#[test]
fn shards_in_any_format_merge_into_the_whole_grid() {
    let desk = Desk::new();
    for (shard, name) in (1..).zip(["a.csv", "b.svg", "c.atlas"]) {
        desk.ok(&format!("{GRID} --shard {shard}/3 --out {name}"));
        assert_eq!(rows(&desk.run(&format!("--merge {name}")).stdout).len(), 80);
    }
    desk.ok("--merge c.atlas a.csv b.svg --out all.csv");
    assert_eq!(winners(&desk.read("all.csv")), winners(&desk.ok(GRID)));
}

#[test]
fn the_rule_for_shards_is_the_documented_one() {
    let desk = Desk::new();
    let in_shard = |row: &crate::atlas::Row| (1009 * row.stones + row.cards) % 10 + 1 == 4;
    let wanted: Vec<_> = winners(&desk.ok(GRID)).into_iter().filter(in_shard).collect();
    assert_eq!(winners(&desk.ok(&format!("{GRID} --shard 4/10"))), wanted);
    assert_eq!(desk.ok("--stones 1 --cards 1 --shard 2/10"), HEADER);
}

#[cfg(unix)]
#[test]
fn shards_may_share_one_file() {
    let desk = Desk::new();
    let start = |shard| desk.start(&format!("{GRID} --shard {shard}/6 --out all.csv"));
    let children: Vec<_> = (1..=6).map(start).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(winners(&desk.read("all.csv")), winners(&desk.ok(GRID)));
}

#[test]
fn a_lost_shard_is_pointed_out_and_can_be_made_up() {
    let desk = Desk::new();
    desk.ok(&format!("{GRID} --shard 1/2 --out half.csv"));
    let run = desk.run("--merge half.csv --out all.csv");
    assert!(run.status == 3 && run.stderr.contains("120 missing"), "{}", run.transcript());
    assert_eq!(desk.read("all.csv"), desk.read("half.csv"));
    desk.write("open.csv", format!("{HEADER}2,5,3,2,\n2,6,3,unknown,\n"));
    let run = desk.run("--merge open.csv");
    assert_eq!((run.status, run.stdout), (3, desk.read("open.csv")));
    desk.write("begun.csv", HEADER);
    assert_eq!(desk.run("--merge begun.csv").status, 3);
    assert_eq!(winners(&desk.ok(&format!("{GRID} --merge half.csv"))), winners(&desk.ok(GRID)));
}

#[test]
fn a_grid_is_cut_out_of_merged_files_without_solving() {
    let desk = Desk::new();
    desk.write("big.csv", format!("{HEADER}2,5,3,2,\n2,260,25,2,\n"));
    let cut = desk.ok("--merge big.csv --stones 260 --cards 25 --engine reference --timeout 1");
    assert_eq!(cut, format!("{HEADER}2,260,25,2,\n"));
}

#[test]
fn an_answer_beats_unknown_and_two_winning_moves_do_not_clash() {
    let desk = Desk::new();
    desk.write("a.csv", format!("{HEADER}2,5,2,1,2\n2,6,2,unknown,\n2,7,2,2,\n"));
    desk.write("b.csv", format!("{HEADER}2,5,2,1,1\n2,6,2,2,\n2,7,2,unknown,\n"));
    assert_eq!(desk.ok("--merge a.csv b.csv"), format!("{HEADER}2,5,2,1,2\n2,6,2,2,\n2,7,2,2,\n"));
}

#[test]
fn files_that_disagree_are_status_1_and_nothing_is_written() {
    let desk = Desk::new();
    let right = format!("{HEADER}2,5,3,2,\n");
    desk.write("right.csv", &right);
    desk.write("wrong.csv", format!("{HEADER}2,4,3,2,\n2,5,3,1,1\n"));
    for arguments in ["--merge right.csv wrong.csv --out new.csv", "--merge wrong.csv --out right.csv"] {
        let run = desk.run(arguments);
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains("`5 1..3 1..3` disagree"), "{}", run.stderr);
    }
    assert!(!desk.path("new.csv").exists());
    assert_eq!(desk.read("right.csv"), right);
}

#[test]
fn a_missing_or_empty_shard_is_an_error() {
    let desk = Desk::new();
    desk.write("empty.csv", "");
    desk.refuses("--merge lost.csv", "cannot merge lost.csv");
    desk.refuses("--merge empty.csv", "it is empty");
}
