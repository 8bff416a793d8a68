use cardnim::Scenario;
use serde::Deserialize;
use serde_json::Value;

use crate::common::cardnim;

const STORED: &str = include_str!("../../spec/scenario.schema.json");

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("scenario.json", serde_json::from_str(STORED).unwrap()).unwrap();
    let index = compiler.compile("scenario.json", &mut schemas).unwrap();
    move |document| schemas.validate(document, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_stored_schema_is_current() {
    let stored = STORED.replace("\r\n", "\n");
    assert!(cardnim("schema").stdout == stored, "run: cargo run -- schema > spec/scenario.schema.json");
}

#[test]
fn the_schema_accepts_every_fixture() {
    let (validate, mut validated) = (validator(), 0);
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).into_iter();
    for path in
        files.map(|entry| entry.unwrap().into_path()).filter(|path| path.extension() == Some("yaml".as_ref()))
    {
        let written =
            Vec::from_iter(Scenario::read(&path).unwrap().iter().map(Scenario::to_string)).join("---\n");
        // A contributor's file may have an encoding, tabs or anchors that only `check` reads rightly.
        let as_saved =
            std::fs::read_to_string(&path).ok().filter(|text| !text.contains(['\u{feff}', '\t', '&']));
        for document in
            [written].iter().chain(&as_saved).flat_map(|text| serde_yaml::Deserializer::from_str(text))
        {
            let document =
                Value::deserialize(document).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(if document.is_null() { Ok(()) } else { validate(&document) }, Ok(()), "{document}");
            validated += 1;
        }
    }
    assert!(validated >= 190, "{validated}");
}

/// Every value in `value`, as a JSON pointer.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(map) => map.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let below = |(key, child): &(String, &Value)| {
        Vec::from_iter(pointers(child).iter().map(|rest| format!("/{key}{rest}")))
    };
    children.iter().flat_map(below).chain([String::new()]).collect()
}

#[test]
fn the_schema_accepts_nothing_that_the_reader_refuses_where_it_can_tell() {
    /// Faults that need two values compared, or a sum.
    const BEYOND_A_SCHEMA: &[&str] = &[
        "no player is named",
        "two players are named",
        "does not hold",
        "comes too late",
        "is to play",
        "runs backwards",
        "must sum to 1",
        "give one for each",
        "for exact chances",
        "is above 1, so",
        "than the limit of 1,000",
        "the rules name",
        "so give at least",
        "has no edge",
        "is there twice",
        "numerator or denominator",
    ];
    let sound: Vec<Value> = serde_yaml::from_str(
        "- {name: n, tags: [a], source: s, version: 1, game: card-nim, stones: 5, players: [{name: A, cards: [1, 2]}, {cards: 1..3}], expect: [
              {after: [1], winner: A, winning_moves: [1], over: false, stones_left: 4, mover: Bob, out: [A]},
              {team: [A], team_wins: true, winning_piles: [5]}]}
- {name: n, position: '5 1,2 1..3', expect: {wins_with: [1]}}
- {name: n, game: subtraction, rules: {take: [1], misere: false}, stones: 5, expect: {grundy: 1, values: [1], value: 1, winner: Bob}}
- {name: n, game: subtraction, rules: {take: [1], misere: true}, position: [5], expect: {values: [true], winning_moves: [1]}}
- {name: n, game: cash, rules: {take: 1, cash: [1, 2]}, stones: 5, expect: {value: true}}
- {name: n, game: ending-partizan, rules: {take: [2]}, stones: 5, expect: {outcome: L, values: [L]}}
- {name: n, game: lottery, rules: {lottery: [[1]]}, stones: 5, expect: {chance: 1, values: [1]}}
- {name: n, game: random-player, rules: {}, stones: 5, expect: [{chance: 1}]}
- {name: n, game: yama-nim, position: [1, 2], expect: {value: 0, winning_moves: [2 from y]}}
- {name: n, game: slow-nim, rules: {k: 1, exact: true}, position: [1, 2], expect: {value: 0}}
- {name: n, game: set-nim, rules: {sets: [0-1]}, position: [1, 2], expect: {value: 0}}
- {name: n, game: scoring-nim, rules: {bonus: 1}, position: [1], expect: {value: 0}}
- {name: n, game: subtraction-transfer, rules: {moves: ['1:0']}, position: [1, 2], expect: {value: 0}}
- {name: n, game: vertex-edge, rules: {edges: [0-1], form: mutual}, position: [2], expect: {value: P}}
- {name: n, game: ordered-zeckendorf, position: [1], expect: {value: 0}}",
    )
    .unwrap();
    let odd: Vec<Value> = serde_yaml::from_str(
        "[null, true, 0, 1, 2, -1, 0.5, 1.5, 100001, 10000001, 1000000001, '', ' ', '0', '01', ' 2 ', '0..2', '3..2', '1..', '1,2', '1,,2',
          ',', '-', '1000000001', '1..10000001', '60', '61', '17', '1/0', '3/2', '50%', 'False', 'no', nobody, ' NOBODY', A, Carol, 'A:1', ':1', 'A:0', x1, l,
          '5 1', '5 1 -', '5 0 1', '5 1, 2 1', '0 1 1', '2..5 1 1', cash, [], [[]], [null], [''], ['-'], [0], [1, 1], [A, A], [nobody], ['1,2'], [[1, 2]], [1, 2, 3], {}, {A: 1}, {A: [1]}, [{}]]",
    )
    .unwrap();
    let (validate, mut accepted, mut wrongly) = (validator(), 0, Vec::new());
    for scenario in &sound {
        assert!(validate(scenario).is_ok() && Scenario::parse(&scenario.to_string()).is_ok(), "{scenario}");
        for (pointer, value) in
            pointers(scenario).iter().flat_map(|pointer| odd.iter().map(move |value| (pointer, value)))
        {
            let mut changed = scenario.clone();
            *changed.pointer_mut(pointer).unwrap() = value.clone();
            match validate(&changed).map(|()| Scenario::parse(&changed.to_string())) {
                Ok(Ok(_)) => accepted += 1,
                Ok(Err(fault)) if !BEYOND_A_SCHEMA.iter().any(|cause| fault.cause().contains(cause)) => {
                    wrongly.push(format!("{} {pointer} = {value}: {fault}", scenario["game"]));
                }
                _ => {}
            }
        }
    }
    assert!(
        wrongly.is_empty() && accepted > 500,
        "{accepted} accepted, and wrongly:\n{}",
        wrongly.join("\n")
    );
}

#[test]
fn the_schema_and_check_agree_on_shapes() {
    let validate = validator();
    let sound = "{name: n, stones: 5, players: [{cards: 1..3}, {cards: []}], expect: {winner: Alice}}";
    let changes = [
        ("stones: 5", "stones: 1-5, version: 1, tags: a", true),
        ("cards: []", "cards: '-'", true),
        ("cards: []", "cards: '2,2,7', name: 1", true),
        ("winner: Alice", "after: '1', team: 'Alice,Bob', winning_moves: 1", true),
        ("stones: 5", "stones: 5, tags: ''", true),
        ("winner: Alice", "over: 'False'", true),
        ("stones: 5, players: [{cards: 1..3}, {cards: []}]", "position: 5 1..3 -", true),
        ("winner: Alice", "team: Alice, wins_with: 1", true),
        ("stones: 5, players: [{cards: 1..3}, {cards: []}]", "position: 5..6/1000", true),
        ("stones: 5, players: [{cards: 1..3}, {cards: []}]", "position: 5/1001", false),
        ("stones: 5, players: [{cards: 1..3}, {cards: []}]", "position: 5/3 -", false),
        ("stones: 5", "position: 5 1..3 -", false),
        ("winner: Alice", "wins_with: []", false),
        ("stones: 5", "stones: 5, rules: [misere, pass-on]", true),
        ("stones: 5", "stones: 5, rules: [pool, pass-on]", false),
        ("stones: 5", "stones: 5, rules: [miser]", false),
        ("stones: 5", "stones: 0", false),
        ("stones: 5", "stones: five", false),
        ("stones: 5", "stone: 5", false),
        ("stones: 5", "stones: 5, version: 2", false),
        ("cards: []", "cards: 5", false),
        ("cards: []", "cards: '5'", false),
        (", {cards: []}", "", false),
        ("{winner: Alice}", "[]", false),
        ("winner: Alice", "winner: null", false),
        ("winner: Alice", "after: [1]", false),
        ("winner: Alice", "team_wins: true", false),
        ("winner: Alice", "team: Alice, over: true", false),
        ("winner: Alice", "after: 1, winning_piles: []", false),
    ];
    for (from, to, is_valid) in changes {
        let text = sound.replace(from, to);
        assert_eq!(Scenario::parse(&text).is_ok(), is_valid, "check on {text}");
        assert_eq!(validate(&serde_yaml::from_str(&text).unwrap()).is_ok(), is_valid, "the schema on {text}");
    }
}
