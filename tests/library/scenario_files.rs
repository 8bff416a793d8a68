//! Files as people save them read cleanly, and the rest are refused with a line and a cause.

use cardnim::{Scenario, ScenarioError, Status};

const PLAIN: &str = "name: Zoë's puzzle
stones: 5
players:
  - {name: Zoë, cards: 1..3}
  - {name: No, cards: [1, 2, 3]}
expect: {winner: No}
";

fn read(bytes: &[u8]) -> Result<Vec<Scenario>, ScenarioError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Scenario::read(&file)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_scenario() {
    let with_mark = format!("\u{feff}{PLAIN}");
    let texts = [
        with_mark.clone(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "  # a comment\n\n"),
        PLAIN.trim_end().to_owned(),
        format!("# heading\n---\n{PLAIN}---\n"),
        format!("%YAML 1.2\n--- # start\n{PLAIN}...\n# end\n--- \n---"),
        format!("version: 1\ntags:\n{PLAIN}"),
        PLAIN.replace("cards: 1..3", "cards: &hand 1..3").replace("[1, 2, 3]", "*hand"),
        PLAIN.replace("- {name: Zoë", "- &one {name: Zoë").replace("cards: [1, 2, 3]", "<<: *one"),
        PLAIN
            .replace("[1, 2, 3]", "'3, 1-2'")
            .replace("1..3", "[1..=3]")
            .replace("stones: 5", "stones: !!str 5"),
        PLAIN.replace("winner: No", "winner: ' nO '"),
        PLAIN.replace("[1, 2, 3]", "[\n1, 2,\n3\n]"),
    ];
    let encoded = [
        utf16(&with_mark, u16::to_le_bytes),
        utf16(&with_mark, u16::to_be_bytes),
        utf16(PLAIN, u16::to_le_bytes),
    ];
    let expected = read(PLAIN.as_bytes()).unwrap().remove(0);
    assert_eq!(expected.check().status(), Status::Passed);
    for bytes in texts.into_iter().map(String::into_bytes).chain(encoded) {
        let text = String::from_utf8_lossy(&bytes);
        let scenarios = read(&bytes).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(
            scenarios.iter().map(Scenario::to_string).collect::<Vec<_>>(),
            [expected.to_string()],
            "{text}"
        );
    }
}

#[test]
fn names_match_whatever_their_case_or_normal_form() {
    let scenario =
        PLAIN.replace("winner: No", "mover: ZOE\u{308}, after: [], team: 'zoë , NO', team_wins: true");
    assert_eq!(Scenario::parse(&scenario).unwrap()[0].check().status(), Status::Passed);
}

#[test]
fn a_dash_is_the_empty_hand() {
    let written = |hand: &str| Scenario::parse(&PLAIN.replace("1..3", hand)).unwrap()[0].to_string();
    assert_eq!([written("-"), written("'-'")], [written("[]"), written("[]")]);
}

#[test]
fn scenarios_know_their_lines() {
    let text =
        format!("# heading\n\n{PLAIN}---\n# comment\n{PLAIN}...\n\u{feff}---\n{PLAIN}").replace('\n', "\r\n");
    assert_eq!(Scenario::parse(&text).unwrap().iter().map(Scenario::line).collect::<Vec<_>>(), [3, 11, 19]);
}

/// What to replace in [`PLAIN`], and with what.
const FAULTS: &[(&str, &str)] = &[
    ("stones: 5", "stone: 5"),
    ("stones: 5", "colour: red"),
    ("stones: 5", "stones: 5\nstones: 6"),
    ("stones: 5\n", ""),
    ("stones: 5", "stones: 0"),
    ("stones: 5", "stones: -5"),
    ("stones: 5", "stones: 5.0"),
    ("stones: 5", "stones: 010"),
    ("stones: 5", "stones: 1000000001"),
    ("stones: 5", "stones: 9..5"),
    ("stones: 5", "stones: [5]"),
    ("stones: 5", "stones: !money 5"),
    ("stones: 5", "stones: *elsewhere"),
    ("stones: 5", "stones: &itself [*itself]"),
    ("stones: 5", "stones: 5\u{7}"),
    ("stones: 5", "version: 2\nstones: 5"),
    ("name: Zoë's puzzle", "name: Zoë: a puzzle"),
    ("name: Zoë's puzzle", "name:"),
    ("name: Zoë's puzzle", "name:\u{a0}pasted"),
    ("name: Zoë's puzzle", "```yaml\nname: pasted"),
    ("cards: 1..3", "cards: 3"),
    ("cards: 1..3", "cards: '3'"),
    ("cards: 1..3", "cards: 2,2,7"),
    ("cards: 1..3", "cards: 1..1000000000"),
    ("cards: 1..3", "cards: [1, two]"),
    ("cards: 1..3", "cards: null"),
    ("cards: 1..3", "card: 1..3"),
    ("name: No", "name: ZOË"),
    ("name: No", "name: Nobody"),
    ("name: No", "name: ' '"),
    ("  - {name: Zoë, cards: 1..3}\n", ""),
    ("  - ", "  first: "),
    ("[1, 2, 3]}", "[1, 2, 3}"),
    ("{winner: No}", "{winner: No"),
    ("{winner: No}", "[]"),
    ("{winner: No}", "[{}]"),
    ("{winner: No}", "No"),
    ("winner: No", "winer: No"),
    ("winner: No", "winner: Bob"),
    ("winner: No", "winner: ~"),
    ("winner: No", "winner: No, winner: Zoë"),
    ("winner: No", "winning_moves: ''"),
    ("winner: No", "winning_moves: "),
    ("winner: No", "over: yes"),
    ("winner: No", "after: [1]"),
    ("winner: No", "team: No"),
    ("winner: No", "team: [], team_wins: false"),
    ("winner: No", "team: [No, no], team_wins: true"),
    ("winner: No", "team: Zoë, No, team_wins: true"),
    ("winner: No", "team_wins: true"),
    ("winner: No", "after: 1, winning_piles: 5"),
    ("winner: No", "after: [4], over: true"),
    ("winner: No", "after: ['No:1'], over: false"),
    ("winner: No", "after: [1, 3, 2], over: true"),
    ("winner: No", "after: [1, 3, Zoë: 1], over: true"),
    ("winner: No", "after: [1, 3, Zoë: 2, Zoë: 3], over: true"),
];

#[test]
fn each_fault_is_refused_with_its_line_and_cause() {
    let messages = FAULTS.iter().map(|(sound, faulty)| {
        let error = Scenario::parse(&PLAIN.replace(sound, faulty)).expect_err(faulty);
        format!("{sound:?} -> {faulty:?}\n    {error}\n")
    });
    insta::assert_snapshot!(messages.collect::<String>());
}

#[test]
fn a_fault_at_the_very_end_is_on_the_last_line() {
    for text in ["...\n?", "# a comment\n?\n"] {
        assert_eq!(Scenario::parse(text).unwrap_err().line(), Some(2), "{text:?}");
    }
}

#[test]
fn files_that_are_not_scenarios_or_would_exhaust_the_reader_are_refused() {
    let laughs = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")));
    let files: [(&str, Vec<u8>); 11] = [
        ("empty", Vec::new()),
        ("only comments", "# nothing\n---\n".into()),
        ("a list", "- name: a".into()),
        ("Latin-1", b"name: a\nsource: Zo\xeb\n".to_vec()),
        ("UTF-32", PLAIN.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect()),
        ("deep brackets", "[".repeat(100_000).into()),
        ("deep dashes", "- ".repeat(100_000).into()),
        ("nested aliases", format!("a0: &a0 [x]\n{}", laughs.collect::<String>()).into()),
        ("wide aliases", format!("a: &a [{}]\nb: [{}]", "1,".repeat(5000), "*a,".repeat(5000)).into()),
        ("many values", format!("a: [{}]", "1,".repeat(500_000)).into()),
        ("too large", vec![b'#'; (16 << 20) + 1]),
    ];
    let messages = files.iter().map(|(name, bytes)| format!("{name}: {}\n", read(bytes).unwrap_err()));
    insta::assert_snapshot!(messages.collect::<String>());
}
