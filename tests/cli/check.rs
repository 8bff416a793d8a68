use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{BINARY, Folder};

fn five_stones(name: &str, winner: &str) -> String {
    format!(
        "name: {name}\nstones: 5\nplayers: [{{cards: 1..3}}, {{cards: 1..3}}]\nexpect: {{winner: {winner}}}\n"
    )
}

const TOO_LARGE: &str =
    "name: large\nstones: 200\nplayers: [{cards: 1..25}, {cards: 1..25}]\nexpect: {winner: Bob}\n";

fn column(report: &Value, key: &str) -> Value {
    report["scenarios"].as_array().unwrap().iter().map(|scenario| scenario[key].clone()).collect()
}

#[test]
fn json_has_the_promised_keys() {
    let run = Folder::new().write("a.yaml", five_stones("warm-up", "Bob")).cardnim("check a.yaml --json");
    let engines: Vec<&str> = cardnim::Engine::ALL.iter().map(|engine| engine.name()).collect();
    let scenario = json!({
        "file": "a.yaml", "line": 1, "name": "warm-up", "status": "passed", "engines": engines, "verified": false,
    });
    let expected = json!({
        "ok": true, "status": "passed", "passed": 1, "failed": 0, "unknown": 0, "invalid": 0, "one_engine": 0,
        "verified": 0, "scenarios": [scenario],
    });
    assert_eq!((run.status, run.json()), (0, expected));
}

#[test]
fn every_failure_has_its_line_its_values_and_the_refuting_play() {
    let claims = "name: all wrong
stones: 10
players: [{cards: 1..5}, {cards: 1..5}]
expect:
  - winner: Bob
    winning_moves: [5, 9]
  - {after: [4, 2], stones_left: 5}
  - {after: [5, 5], winner: Alice}
---
name: a range
stones: 4..7
players: [{cards: 1..3}, {cards: 1..3}]
expect:
  - winning_piles: [5, 6, 9]
  - winner: Bob
---
name: three players
stones: 2
players: [{cards: [1, 3]}, {cards: [1]}, {cards: [1]}]
expect: {winner: Bob, team: [Alice, Carol], team_wins: false}
";
    insta::assert_snapshot!(
        Folder::new().write("a.yaml", claims).cardnim("check a.yaml --engine retrograde").transcript()
    );
}

#[test]
fn the_exit_status_is_the_first_of_2_1_3_and_the_rest_is_still_checked() {
    let folder = Folder::new();
    folder.write("good.yaml", five_stones("good", "Bob")).write("wrong.yaml", five_stones("wrong", "Alice"));
    folder
        .write("large.yaml", TOO_LARGE)
        .write("bad.yaml", format!("name: [\n---\n{}", five_stones("later", "Bob")));
    let check = |paths: &str| {
        let run = folder.cardnim(&format!("check {paths} --json --engine retrograde --memory 1M"));
        assert_eq!(run.json()["ok"], run.status == 0);
        (run.status, column(&run.json(), "status"))
    };
    assert_eq!(check("good.yaml large.yaml"), (3, json!(["passed", "unknown"])));
    assert_eq!(check("large.yaml wrong.yaml"), (1, json!(["unknown", "failed"])));
    assert_eq!(check("bad.yaml wrong.yaml"), (2, json!(["invalid", "passed", "failed"])));
    assert_eq!(check("missing.yaml good.yaml"), (2, json!(["invalid", "passed"])));
    assert!(folder.cardnim("check bad.yaml").stderr.contains("bad.yaml:1: not valid YAML"));
}

#[test]
fn the_timeout_is_for_each_scenario() {
    let folder = Folder::new();
    folder.write("a.yaml", format!("{TOO_LARGE}---\n{}", five_stones("small", "Bob")));
    let run = folder.cardnim("check a.yaml --json --engine reference --timeout 1 --threads 1");
    assert_eq!((run.status, column(&run.json(), "status")), (3, json!(["unknown", "passed"])));
}

#[test]
fn an_engine_that_gives_up_is_named_and_a_lone_engine_is_counted() {
    let folder = Folder::new();
    // The naive solver has only so many steps for a related game.
    let long = "name: long\ngame: subtraction\nrules: {take: 1..3}\nstones: 400\nexpect: {winner: Bob}\n";
    folder.write("a.yaml", format!("{long}---\n{}", five_stones("short", "Bob")));
    let (text, json) = (folder.cardnim("check a.yaml").stdout, folder.cardnim("check a.yaml --json").json());
    assert!(
        text.contains("(retrograde)  [reference gave up]\n")
            && text.contains("Only one engine confirmed 1 scenario."),
        "{text}"
    );
    assert_eq!((column(&json, "gave_up"), &json["one_engine"]), (json!([["reference"], null]), &json!(1)));
}

#[test]
fn a_folder_without_scenarios_is_no_pass_beside_one_with_some() {
    let run = Folder::new()
        .write("a.yaml", five_stones("a", "Bob"))
        .write("empty/notes.txt", "")
        .cardnim("check a.yaml empty");
    assert!(
        run.status == 2 && run.stderr.contains("empty: has no .yaml or .yml file"),
        "{}",
        run.transcript()
    );
}

#[test]
fn a_marker_may_have_tabs_after_it_and_an_opening_may_be_short() {
    for marker in ["---\t", "---\t\n", "--- \t# the end\n", "---\t# the end", "...\t\n"] {
        let text = format!("---\t\nname: a\nposition: 10/5\nexpect: {{winning_moves: [4]}}\n{marker}");
        let run = Folder::new().cardnim_with(&["check", "-", "--json"], &text);
        assert_eq!((run.status, column(&run.json(), "status")), (0, json!(["passed"])), "{marker:?}");
    }
}

#[test]
fn json_spells_out_what_a_terminal_would_obey() {
    let (folder, name) = (Folder::new(), "a\u{9b}2J\u{202e}\u{7f}\u{e0041}é");
    folder.write("a.yaml", five_stones(r#""a\x9b2J\u202e\x7f\U000e0041é""#, "Bob"));
    let names = format!("--names {name},Bob");
    for line in [
        "check a.yaml".to_owned(),
        "explain a.yaml".to_owned(),
        format!("solve 10/5 {names}"),
        format!("explain 10/5 {names}"),
    ] {
        let run = folder.cardnim(&format!("{line} --json"));
        assert!(
            run.stdout.contains(r#""a\u009b2J\u202e\u007f\udb40\udc41é""#) && !run.stdout.contains('\u{9b}'),
            "{}",
            run.transcript()
        );
        assert!(run.json().to_string().contains(name));
    }
}

#[test]
fn folders_give_their_visible_yaml_files_in_order_and_once() {
    let folder = Folder::new();
    for name in ["b.yml", "a/z.yaml", "c.yaml"] {
        folder.write(name, five_stones(name, "Bob"));
    }
    folder.write(".hidden.yaml", "[").write(".git/x.yaml", "[").write("notes.txt", "[");
    let run = folder.cardnim_with(&["check", ".", "c.yaml", "-", "--json"], &five_stones("piped", "Bob"));
    assert_eq!(
        (run.status, column(&run.json(), "name")),
        (0, json!(["a/z.yaml", "b.yml", "c.yaml", "piped"]))
    );
}

#[test]
fn tags_select_and_nothing_to_check_is_an_error() {
    let folder = Folder::new();
    let tagged = |name: &str, tags: &str| format!("---\ntags: {tags}\n{}", five_stones(name, "Bob"));
    folder
        .write("a.yaml", tagged("one", "x") + &tagged("two", "x, y") + &tagged("three", "[]"))
        .write("empty/notes.txt", "");
    let names = |flags: &str| column(&folder.cardnim(&format!("check a.yaml --json {flags}")).json(), "name");
    assert_eq!(names("--tag x"), json!(["one", "two"]));
    assert_eq!(names("--skip-tag y"), json!(["one", "three"]));
    assert_eq!(names("--tag z --tag X --skip-tag y"), json!(["one"]));
    for line in ["check a.yaml --tag z", "check empty"] {
        let run = folder.cardnim(line);
        assert!(run.status == 2 && run.stderr.contains("nothing to check"), "{line}");
    }
}

#[test]
fn results_come_in_order_from_many_threads() {
    let names: Vec<String> = (0..500).map(|number| format!("n{number}")).collect();
    let text: String = names.iter().map(|name| format!("---\n{}", five_stones(name, "Bob"))).collect();
    let run = Folder::new().write("a.yaml", text).cardnim("check a.yaml --json --threads 7");
    assert_eq!(column(&run.json(), "name"), json!(names));
}

#[test]
fn junit_has_a_case_for_each_scenario_and_names_stay_text() {
    let folder = Folder::new();
    let hostile = five_stones(r#""<b>&\"]]>\e[2J\0\uFFFF""#, "Alice");
    folder.write("a.yaml", format!("{}---\n{hostile}---\nname: broken\n", five_stones("fine", "Bob")));
    let run = folder.cardnim("check a.yaml --junit report.xml");
    let shown = r#"<b>&"]]>\u{1b}[2J\u{0}\u{ffff}"#;
    assert!(run.status == 2 && run.stdout.contains(shown), "{}", run.transcript());

    let xml = String::from_utf8(folder.read("report.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| {
            (case.attribute("name").unwrap(), case.first_element_child().map(|fault| fault.tag_name().name()))
        })
        .collect();
    assert_eq!(cases, [("fine", None), (shown, Some("failure")), ("broken", Some("error"))]);
}

#[test]
fn a_report_that_cannot_be_written_is_an_error() {
    let run = Folder::new()
        .write("a.yaml", five_stones("fine", "Bob"))
        .cardnim("check a.yaml --junit no/report.xml");
    assert!(run.status == 2 && run.stderr.contains("cannot write no/report.xml"), "{}", run.transcript());
}

#[test]
fn a_closed_pipe_is_no_panic_and_hides_no_failure() {
    let folder = Folder::new();
    folder.write("a.yaml", five_stones("wrong", "Alice"));
    folder.write("open.csv", "players,stones,cards,winner,move\n2,5,3,unknown,\n");
    for (line, status) in [
        ("check a.yaml", 1),
        ("check a.yaml --json", 1),
        ("atlas --merge open.csv", 3),
        ("generate --count 1000", 3),
        ("explain 10 1..5 1..5", 0),
        ("schema", 0),
        ("completions bash", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let output = command
            .args(line.split(' '))
            .current_dir(folder.path(""))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), said.is_empty()),
            (Some(status), !line.starts_with("atlas")),
            "{line}: {said}"
        );
    }
}
