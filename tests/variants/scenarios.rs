//! Scenarios about the related games: reading, writing, checking, and the schema.

use cardnim::{Engine, Scenario, Solver, Status};
use serde_json::Value;

use crate::common::{Folder, cardnim};
use crate::variants::small_games::GAMES;

pub fn fits_the_schema() -> impl Fn(&str) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("scenario.json", cardnim("schema").json()).unwrap();
    let index = compiler.compile("scenario.json", &mut schemas).unwrap();
    move |text| schemas.validate(&serde_yaml::from_str::<Value>(text).unwrap(), index).is_ok()
}

fn scenario(game: &str, rules: &str, stones: &str, claims: &str) -> String {
    format!("name: x\ngame: {game}\nrules: {{{rules}}}\nstones: {stones}\nexpect: {{{claims}}}\n")
}

#[test]
fn the_fixtures_pass_on_both_solvers_fit_the_schema_and_read_back_as_written() {
    let (fits, mut on_both) = (fits_the_schema(), 0);
    let mut all = String::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/variants")).unwrap() {
        for text in std::fs::read_to_string(file.unwrap().path()).unwrap().split("\n---") {
            let written = Scenario::parse(text).unwrap()[0].to_string();
            let read_back = &Scenario::parse(&written).unwrap()[0];
            assert_eq!(read_back.to_string(), written);
            assert!(fits(text) && fits(&written), "{written}");
            let report = read_back.check();
            assert_eq!(report.status(), Status::Passed, "{written}{report}");
            on_both += usize::from(report.engines() == [Engine::Reference, Engine::Retrograde]);
            all += &written;
        }
    }
    assert!(on_both >= 40, "{on_both}");
    assert_eq!(GAMES.iter().find(|game| !all.contains(&format!("game: {game}\n"))), None);
}

#[test]
fn rules_may_be_written_as_their_flags_are() {
    let fits = fits_the_schema();
    for text in [
        scenario("cash", "take: '1,2', cash: '5,6'", "7", "winner: alice, winning_moves: 1"),
        scenario("subtraction", "take: 2, misere: false", "0-1", "winner: Bob, grundy: 0"),
        scenario("lottery", "lottery: '1/2, 0.5'", "4", "chance: 0.375"),
        scenario("lottery", "lottery: ['2/3,1/3', '1/3,2/3']", "5", "chance: 88/162"),
        scenario("random-player", "", "2", "chance: 0.5"),
        scenario("subtraction", "take: 1..3", "999999999999999999", "grundy: 3, winning_moves: 3"),
        scenario("matrix-subtraction", "matrix: ['1', '01', '110']", "3", "grundy: 2, winning_moves: 3"),
        "{name: x, game: card-nim, stones: 5, players: [{cards: 1..3}, {cards: 1..3}], expect: {winner: Bob}}".into(),
    ] {
        assert_eq!(Scenario::parse(&text).unwrap()[0].check().status(), Status::Passed, "{text}");
        assert!(fits(&text), "{text}");
    }
}

#[test]
fn each_wrong_claim_is_reported_at_its_first_wrong_pile() {
    let wrong = [
        scenario("subtraction", "take: 1..3", "5..9", "winner: Alice, winning_moves: [1], grundy: 1"),
        scenario("subtraction", "take: 2, misere: true", "1", "winner: Bob"),
        scenario("cash", "take: 1..2, cash: [5, 6]", "7", "winner: nobody, values: false"),
        scenario("ending-partizan", "take: 2..3", "2..3", "outcome: L"),
        scenario("lottery", "lottery: [1/2, 1/2]", "1..3", "values: [0, 1/2, 2/3]"),
        scenario("random-player", "", "3", "chance: 0.667"),
    ];
    let run = Folder::new().write("wrong.yaml", wrong.join("---\n")).cardnim("check wrong.yaml");
    insta::assert_snapshot!(run.transcript());
}

#[test]
fn each_fault_is_refused_with_its_line_and_cause() {
    let card_nim = "name: x\nstones: 5\nplayers: [{cards: 1..3}, {cards: 1..3}]\n";
    let wrong_shapes = [
        scenario("substraction", "take: 1", "5", "winner: Bob"),
        scenario("subtraction", "", "5", "winner: Bob"),
        scenario("subtraction", "take: []", "5", "winner: Bob"),
        scenario("subtraction", "take: 1,3,4", "5", "winner: Bob"),
        scenario("subtraction", "take: 1, misère: true", "5", "winner: Bob"),
        scenario("subtraction", "take: 1, cash: [1, 2]", "5", "winner: Bob"),
        scenario("subtraction", "take: 1", "2000000000000000000", "winner: Bob"),
        scenario("subtraction", "take: 1", "5", ""),
        scenario("subtraction", "take: 1", "5", "after: [1], winner: Bob"),
        scenario("subtraction", "take: 1", "5", "winner: Bob") + "players: [{cards: []}, {cards: []}]",
        scenario("cash", "take: 1, cash: 5", "5", "winner: Bob"),
        scenario("ending-partizan", "take: 2", "5", "outcome: Left"),
        scenario("lottery", "lottery: []", "5", "chance: 0"),
        scenario("lottery", "lottery: [1]", "5", "winner: Bob"),
        scenario("random-player", "take: 1", "5", "chance: 0"),
        "{name: x, game: slow-nim, rules: {k: 1..2}, position: [1, 2], expect: {value: 0}}".to_owned(),
        scenario("random-player", "", "5", "chance: 50%"),
        format!("{card_nim}rules: {{take: 1}}\nexpect: {{winner: Bob}}"),
        format!("{card_nim}expect: {{grundy: 0}}"),
    ];
    let wrong_sense = [
        scenario("subtraction", "take: 1, misere: true", "5", "grundy: 0"),
        scenario("subtraction", "take: 1", "5", "winner: Carol"),
        scenario("subtraction", "take: 1", "1..3", "values: [1, 0]"),
        scenario("ending-partizan", "take: 1..2", "5", "outcome: L"),
        scenario("lottery", "lottery: [[1/2, 1/2], [1/2, 1/3]]", "5", "chance: 0"),
        scenario("random-player", "", "5001", "chance: 0"),
    ];
    let fits = fits_the_schema();
    assert_eq!(wrong_shapes.iter().find(|text| fits(text)), None);
    let refusal = |text: &String| format!("{}\n", Scenario::parse(text).unwrap_err());
    insta::assert_snapshot!(wrong_shapes.iter().chain(&wrong_sense).map(refusal).collect::<String>());
}

#[test]
fn a_large_scenario_passes_on_one_solver_and_is_unknown_on_none() {
    let text = scenario("subtraction", "take: [1, 2, 3, 200000]", "100000", "grundy: 0");
    let scenario = &Scenario::parse(&text).unwrap()[0];
    let report = scenario.check();
    assert_eq!((report.status(), report.engines()), (Status::Passed, &[Engine::Retrograde][..]));
    assert_eq!(scenario.check_with(&Solver::new().with_memory(100 << 10)).status(), Status::Unknown);
}

#[test]
fn an_engine_that_the_game_lacks_is_named() {
    let folder = Folder::new();
    folder.write("a.yaml", scenario("subtraction", "take: 1", "2", "winner: Bob"));
    let run = folder.cardnim("check a.yaml --engine search");
    assert!(run.status == 0 && run.stdout.contains("this game has no search engine"), "{}", run.transcript());
    assert!(folder.cardnim("check a.yaml --engine search --quiet").stderr.contains("the search engine"));
    let missing = |engine| {
        folder.cardnim(&format!("check a.yaml --json --engine {engine}")).json()["scenarios"][0]["missing_engine"].take()
    };
    assert_eq!(["search", "auto", "reference"].map(missing), ["search".into(), Value::Null, Value::Null]);
}
