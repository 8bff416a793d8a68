//! `--save` and `--junit`.

use crate::common::Folder;
use crate::judge::{ORACLE, assert_says, judge_in, only_failure, python, shell};

const ALWAYS_LOSES: &str = "while read line; do echo loss; done";

#[test]
fn a_saved_failure_is_a_fixture_that_fails_the_solver_again() {
    let folder = Folder::new();
    let kept =
        "# Mine.\nname: old\nstones: 9\nplayers: [{cards: [1]}, {cards: [1]}]\nexpect: {winner: Bob}\n";
    folder.write("saved.yaml", kept);
    let solver = python("examples/mistakes/repeats_dropped.py");
    assert_says(judge_in(&folder, "--suite any --save saved.yaml", &solver).stdout, "Added 1 scenario");
    let saved = folder.read("saved.yaml");
    assert!(saved.starts_with(kept.as_bytes()));
    assert_eq!(folder.cardnim("check saved.yaml --json").json()["passed"], 2);

    let again = judge_in(&folder, "--json --suite saved.yaml --save saved.yaml", &solver);
    assert_eq!(only_failure(&again)["position"], "3 1,1 1");
    assert_eq!(folder.read("saved.yaml"), saved);
    assert_eq!(judge_in(&folder, "--suite saved.yaml", ORACLE).status, 0);
}

#[test]
fn a_stale_cache_is_saved_with_the_requests_that_fill_it() {
    let (folder, solver) = (Folder::new(), python("examples/mistakes/cache_without_pile.py"));
    let run = judge_in(&folder, "--suite openings --save stale.yaml", &solver);
    assert_says(&run.stdout, "This shows only after 1 earlier request");
    let failure = only_failure(&judge_in(&folder, "--json --suite stale.yaml", &solver));
    assert_eq!(failure["earlier_requests"][0], "1 1 1");
}

#[test]
fn a_failure_that_needs_many_earlier_requests_is_saved_with_them_all() {
    let (folder, solver) = (Folder::new(), shell(r#"sed -u 12q | "$0" oracle"#));
    assert_says(judge_in(&folder, "--suite openings --save long.yaml", &solver).stdout, "Added 13 scenarios");
    assert_eq!(judge_in(&folder, "--suite long.yaml", &solver).status, 1);
}

#[test]
fn a_run_without_a_result_replaces_an_earlier_pass() {
    let folder = Folder::new();
    folder.write("notes.txt", "[").write("empty/notes.txt", "");
    for (line, cause) in [
        ("judge --junit j.xml -- ./no-such-program", "cannot start `./no-such-program`"),
        ("judge --junit j.xml --suite opening -- true", "did you mean `openings`"),
        ("judge --junit j.xml --save notes.txt -- true", "nothing was added"),
        ("judge --junit=j.xml --strict -- true", "unexpected argument"),
        ("judge --junit j.xml true", "goes last"),
        ("check empty --junit j.xml", "nothing to check"),
        ("check - --update --junit j.xml", "standard input"),
    ] {
        assert_eq!(judge_in(&folder, "--suite none --position 1/1 --junit j.xml", ORACLE).status, 0);
        assert_eq!(folder.cardnim(line).status, 2, "{line}");
        let xml = String::from_utf8(folder.read("j.xml")).unwrap();
        assert_says(&xml, r#"tests="1" failures="0" errors="1""#);
        assert_says(&xml, cause);
    }
    // What the program sees is what a judge that is killed would leave.
    judge_in(
        &folder,
        "--suite none --position 1/1 --junit j.xml",
        &shell(r#"cp j.xml seen; exec "$0" oracle"#),
    );
    assert_says(String::from_utf8(folder.read("seen")).unwrap(), "<error message=\"the run did not finish");
}

#[test]
fn a_pass_saves_nothing() {
    let folder = Folder::new();
    assert_eq!(judge_in(&folder, "--suite openings --save saved.yaml", ORACLE).status, 0);
    assert!(!folder.path("saved.yaml").exists());
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_program_runs() {
    let folder = Folder::new();
    folder.write("notes.txt", "not: [a scenario");
    for (options, cause) in [
        ("--save notes.txt", "nothing was added"),
        ("--junit notes.txt", "not a JUnit report"),
        ("--junit missing/report.xml", "cannot write missing/report.xml"),
        ("--save new.yaml --junit ./new.yaml", "a file each"),
    ] {
        let run = judge_in(&folder, options, &shell(": > ran"));
        assert_says(run.stderr, cause);
        assert_eq!((run.status, folder.read("notes.txt")), (2, b"not: [a scenario".to_vec()));
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_file_that_turns_into_something_else_is_left_alone_and_the_failure_still_shown() {
    let folder = Folder::new();
    let script = format!("echo mine > late; {ALWAYS_LOSES}");
    for flag in ["--save", "--junit"] {
        let run =
            judge_in(folder.write("late", ""), &format!("--suite openings {flag} late"), &shell(&script));
        assert_eq!((run.status, folder.read("late")), (2, b"mine\n".to_vec()));
        assert_says(run.stdout, "wrong outcome at 1 1 1");
    }
}

#[test]
fn a_byte_order_mark_is_skipped_and_other_invisible_characters_are_shown() {
    let replying = |reply: &str| {
        let script = format!(r"while read line; do printf '{reply}\n'; done");
        judge_in(&Folder::new(), "--suite none --position 1 1 1", &shell(&script))
    };
    assert_eq!(replying(r"\357\273\277win 1").status, 0);
    assert_says(replying(r"win\342\200\213 1\342\200\215").stdout, r"`win\u{200b} 1\u{200d}`");
}

#[test]
fn junit_has_a_case_for_each_suite_and_keeps_replies_as_text() {
    let folder = Folder::new();
    let script = r#"[ -e ran ] || { : > ran; exec "$0" oracle; }; read line; printf '<b>&\001\n'"#;
    assert_eq!(judge_in(&folder, "--junit report.xml", &shell(script)).status, 1);
    let xml = String::from_utf8(folder.read("report.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let names: Vec<_> = cases.iter().filter_map(|case| case.attribute("name")).collect();
    assert_eq!(names, ["openings", "midgames"]);
    assert!(cases[0].first_element_child().is_none());
    let failure = cases[1].first_element_child().unwrap();
    assert_eq!(failure.attribute("message"), Some("midgames: unreadable reply at 1 1 1"));
    assert_says(failure.text().unwrap(), "<b>&");
}
