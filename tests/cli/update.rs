//! `check --update`. In the texts here, `«wrong|right»` is what a file has before and after.

use crate::common::Folder;

/// Only 4 wins, for Alice.
const TEN: &str = "name: Zoë 🂡\nposition: 10 1..5 1..5\n";
/// Alice wins with 1, 2 or 3.
const ANY_CARD: &str = "name: n\nposition: 20 1..3 -\n";

fn sides(text: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let parts = text.split(['«', '»']).enumerate();
        parts
            .map(|(index, part)| if index % 2 == 0 { part } else { part.split('|').nth(side).unwrap() })
            .collect()
    })
}

/// `text` as editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{crlf}").into(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
    ]
}

#[track_caller]
fn assert_updates(text: &str, status: i32) -> String {
    let ([before, after], mut shown) = (sides(text), String::new());
    for (before, after) in as_saved(&before).into_iter().zip(as_saved(&after)) {
        let folder = Folder::new();
        let run = folder.write("a.yaml", &before).cardnim("check a.yaml --update");
        let found = folder.read("a.yaml");
        assert!(found == after, "{}\n{}", String::from_utf8_lossy(&found), run.transcript());
        assert_eq!(
            (run.status, folder.cardnim("check a.yaml").status),
            (status, status),
            "{}",
            run.transcript()
        );
        shown = run.stdout;
    }
    shown
}

#[test]
fn only_the_wrong_values_change() {
    let shown = assert_updates(
        &format!(
            "# Bob, they say.\n{TEN}expect:
  - {{ winner:   «Bob|Alice» ,winning_moves: [ «3|4» ] }}   # winner: Bob
  - after: [4, 2]  # é
    mover: alice
    stones_left: '«5|4»'
    over: «true|false»
    out: «Bob|[]»
    winner: !!str \"«nobody|Alice»\"
    wins_with: «1|2»
---\n{TEN}expect: {{wins_with: «[4, 5]|[4]»}}
---\n{TEN}expect: {{after: [4], winning_moves: «[1, 2]|[]», winner: Alice}}
...\n\u{feff}{{name: n, stones: 1..12, players: [{{cards: 1..3}}, {{cards: 1..3}}], expect: {{winning_piles: [11, 1..3, «5|6», 7]}}}}
--- {{name: n, stones: 2, players: [{{cards: -}}, {{name: 'No', cards: [2]}}], expect: {{winner: «Alice|\"No\"»}}}}\n"
        ),
        0,
    );
    assert!(shown.contains("updated a.yaml:5: winner: Bob is now Alice\n"), "{shown}");
    assert_eq!(shown.matches("updated a.yaml").count(), 11, "{shown}");
}

#[test]
fn a_scenario_without_claims_gets_its_answers() {
    let answers = "{winner: Alice, winning_moves: [4]}";
    let shown = assert_updates(
        &format!(
            "name: a\nposition: 10/5  # mine«|\nexpect: {answers}»\n\n# The next.
---\n{TEN}expect:«| {answers}»  # to do\ntags: a
---\n{TEN}expect: «[]|{answers}»
---\n{TEN}expect: «~|{answers}»
---\n{TEN}expect: «{{}}|{answers}»
---\n{TEN}description: |\n  Two\n  # lines«|\nexpect: {answers}»
---\n  name: b\n  stones: 1..12\n  players:\n  - cards: 1..3\n  - cards: [1, 2, 3]«|\n  expect: {{winning_piles: [1..3, 6, 7, 11]}}»
--- {{name: c, game: subtraction, rules: {{take: [1, 2]}}, stones: 0..4«|, expect: {{values: [0, 1, 2, 0, 1]}}» }}
---\nname: d\ngame: lottery\nrules: {{lottery: [1/2, 1/2]}}\nstones: 2«|\nexpect: {{value: 1/2}}»\n"
        ),
        0,
    );
    assert!(shown.contains(&format!("updated a.yaml:1: expect: nothing is now {answers}")), "{shown}");
    assert_updates(
        r#"{"name": "n", "position": "5/3"«|, "expect": {"winner": "Bob", "winning_moves": []}»}"#,
        0,
    );
    assert_updates(&format!("{TEN}expect:«| {answers}»\n"), 0);
    assert_updates("name: n\nposition: 4..5/3«|\nexpect: {winning_piles: []}»\n", 0);
    assert!(assert_updates(&format!("{TEN}source: a book\n"), 2).contains("it has a `source`"));
    let folder = Folder::new();
    assert_eq!(folder.write("a.yaml", TEN).cardnim("check a.yaml --update --tag other").status, 2);
    assert_eq!(folder.read("a.yaml"), TEN.as_bytes());
}

#[test]
fn a_list_keeps_its_form() {
    assert_updates(&format!("{ANY_CARD}expect: {{winning_moves: '3, «11|2»,1'}}"), 0);
    assert_updates(&format!("{ANY_CARD}expect:\n  winning_moves:\n  - 3 # yes\n  - «7|2» # no\n  - 1\n"), 0);
    let shown = assert_updates(
        &format!(
            "{ANY_CARD}expect:\n  winning_moves:\n    - «2|1\n    - 2\n    - 3»\n  winner: «Bob|Alice»\n"
        ),
        0,
    );
    assert!(shown.contains("a.yaml:4: winning_moves: [2] is now [1, 2, 3]"), "{shown}");
    assert_updates(
        &format!("{TEN}expect:\n  after: [4]\n  winning_moves:«\n  - 1\n  - 2| []»\n# The end.\n"),
        0,
    );
}

#[test]
fn json_stays_json() {
    let text = r#"{"name": "n", "position": "1..12 1..3 1..3", "expect": {"winning_piles": «[1, 2]|["1..3", 6, 7, 11]»}}"#;
    assert_updates(text, 0);
    assert_updates(
        r#"{"name": "n", "position": "5 1..3 1..3", "expect": {"after": [1, 3], "out": «[]|["Alice"]», "over": «false|true»}}"#,
        0,
    );
}

#[test]
fn other_games_are_updated_too() {
    assert_updates(
        "name: n\ngame: ending-partizan\nrules: {take: [2, 3]}\nstones: 0..4\nexpect:\n  values: L,R, L,«P|N»,\n    N\n",
        0,
    );
    let shown = assert_updates(
        "name: n\ngame: subtraction\nrules: {take: [1, 2]}\nstones: 0..4\nexpect:\n  values: [0, 1, «0|2», # so\n    0, «2|1»]\n",
        0,
    );
    assert!(
        shown.contains(
            "values with 2 stones: 0 is now 2\nupdated a.yaml:6: values with 4 stones: 2 is now 1\n"
        ),
        "{shown}"
    );
    assert_updates(
        "{name: n, game: subtraction, rules: {take: [1, 2]}, stones: 5, expect: {grundy: «0|2», winning_moves: [«1|2»]}}",
        0,
    );
}

#[test]
fn an_anchor_changes_only_if_all_that_shares_it_should() {
    assert_updates(&format!("{TEN}expect:\n- winner: &w «Bob|Alice»\n- {{after: [4], winner: *w }}\n"), 0);
    assert_updates(&format!("{TEN}expect:\n- winner: &w Alice\n- {{after: [5], winner: «*w|Bob» }}\n"), 0);
    assert_updates(
        &format!("{TEN}expect:\n- winning_moves: &m [4]\n- {{after: [4, 2], winning_moves: «*m|[2]» }}\n"),
        0,
    );
    assert_updates(&format!("{TEN}expect:\n- &c {{winner: «Bob|Alice»}}\n- {{<<: *c , after: [4]}}\n"), 0);
    for claims in [
        "- winner: &w Bob\n- {after: [5], winner: *w }",
        "- &c {winner: Bob}\n- {<<: *c , after: [5]}",
        "- &c {winning_moves: [1]}\n- {<<: *c , after: [5]}",
        "- wins_with: &c [5]\n- {after: *c , over: false}",
    ] {
        let shown = assert_updates(&format!("{TEN}expect:\n{claims}\n"), 1);
        assert!(shown.contains("not updated: a.yaml:4: a wrong value cannot change alone"), "{shown}");
    }
}

#[test]
fn what_cannot_be_done_safely_is_left_and_explained() {
    for (text, cause) in [
        (format!("{TEN}source: a book\nexpect: {{winner: Bob}}"), "a.yaml:1: it has a `source`"),
        (
            format!("{TEN}expect: {{after: [4], wins_with: 1, over: true}}"),
            "a.yaml:3: `wins_with`: no card wins",
        ),
        (
            format!("{TEN}expect:\n  winning_moves:\n  - 4\n  - 5 # why not"),
            "it has a comment or an anchor inside",
        ),
        (
            format!("{TEN}expect:\n  winner: >\n    Bob\n"),
            "a.yaml:4: `winner`: the value takes several lines",
        ),
        (
            "name: n\nposition: 1..5 1..3 1..3\nexpect: {winner: Bob}".to_owned(),
            "no one value holds throughout",
        ),
    ] {
        let shown = assert_updates(&format!("{text}\n---\n{TEN}expect: {{winner: «Bob|Alice»}}\n"), 1);
        assert!(shown.contains(cause) && shown.contains("1 passed, 1 failed"), "{shown}");
    }
}

#[test]
fn nothing_unknown_invalid_or_unselected_is_touched() {
    let folder = Folder::new();
    let rest = format!(
        "---\nname: [\n---\n{TEN}expect: {{winner: Bob}}\n---\n{{name: n, tags: a, position: 5000 1..200 1..200, expect: {{winner: Bob}}}}"
    );
    let [before, after] = sides(&format!("{TEN}tags: a\nexpect: {{winner: «Bob|Alice»}}\n{rest}"));
    let run =
        folder.write("in/a.yaml", before).cardnim("check in --update --tag a --json --engine retrograde");
    assert_eq!((run.status, folder.read("in/a.yaml")), (2, after.into_bytes()));
    let json = run.json();
    assert_eq!(
        [&json["passed"], &json["invalid"], &json["unknown"], &json["updated"][0]["line"]],
        [1, 1, 1, 4]
    );
    assert_eq!([&json["updated"][0]["old"], &json["updated"][0]["new"]], ["Bob", "Alice"]);
    assert_eq!(folder.cardnim_with(&["check", "-", "--update"], TEN).status, 2);
}

#[test]
fn a_read_only_file_is_left_as_it_is() {
    let (folder, text) = (Folder::new(), format!("{TEN}expect: {{winner: Bob}}"));
    let mut permissions = folder.write("a.yaml", &text).path("a.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.yaml"), permissions).unwrap();
    let run = folder.cardnim("check a.yaml --update");
    assert!(run.status == 1 && run.stdout.contains("not updated: cannot write a.yaml: it is read-only"));
    assert_eq!(folder.read("a.yaml"), text.as_bytes());
}
