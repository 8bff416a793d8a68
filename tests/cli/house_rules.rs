use crate::cli::transcripts;
use crate::common::{Folder, cardnim};

#[test]
fn every_output_that_shows_a_position_names_its_rules() {
    insta::assert_snapshot!(transcripts(&[
        "solve 7 3,6,7,9,11 3,6,7,9,11 --rules misere --rules pool --all-moves",
        "solve 3 2,3 1 --rules misere --after 3 --json",
        "solve 11 1..5 1..5 under misere --verified",
        "table 1..5 1..5 --rules misere",
        "table 1..5 1..5 --rules pool --stones 1..16 --json",
        "table 1..5 1..5 --rules pass-on --stones 25..35",
        "table 1..2 1..2 --rules pass-on --json",
        "explain 5 1..3 1..3 --rules misere",
        "explain 8 1..4 1..4 --rules pass-on --format markdown",
        "explain 4 2,5 2,5 --rules pool --json",
        "explain 4 2,5 2,5 --rules pool --format dot",
        "new 12 1..6 1..6 --rules pool",
    ]));
}

#[test]
fn what_does_not_suit_is_refused_with_the_cause() {
    insta::assert_snapshot!(transcripts(&[
        "solve 10/5 --rules passon",
        "solve 10/5 --rules pool,pass-on",
        "solve 10 1..5 1..5 1..5 --rules misere",
        "solve 10 1..5 1..4 --rules pool",
        "solve 10 1..600 1..600 --rules pass-on",
        "solve 10/5 under pool --rules misere",
        "solve 3 1,9 1 --rules no-overdraw --after 9",
        "solve 3 9 1 1 --rules no-overdraw --after Alice:9",
        "solve 10/5 --rules pass-on --engine retrograde",
        "play 10/5 --rules pass-on --engine retrograde",
        "table 1..5 1..4 --rules pool",
        "table 900000000 900000000 --rules pool",
        "prove 10/5 --rules misere --out never.cert",
        "explain fixtures/house-rules/puzzles.yaml --rules pool",
        "generate --rules misere --suite multiplayer",
    ]));
}

#[test]
fn a_scenario_takes_its_rules_as_people_write_them() {
    let check = |rules: &str| {
        let text = format!("name: x\nposition: 9 1..5 1..5\nrules: {rules}\nexpect: {{winner: Alice}}\n");
        Folder::new().cardnim_with(&["check", "-"], &text)
    };
    for rules in ["[misere]", "misère", "Misere, no-overdraw", "\n  - pass-on"] {
        assert_eq!(check(rules).status, 0, "{rules}");
    }
    // The plain game is lost.
    assert_eq!(["", "[]", "none"].map(|rules| check(rules).status), [1; 3]);
    for (rules, cause) in [
        ("[pool, pass-on]", ":3: `rules`: `pool` and `pass-on` do not go together"),
        ("\n  - pool\n  - miser", ":5: `rules`: `miser` is not a house rule: did you mean `misere`?"),
        ("{misere: true}", "takes a list of house rules"),
    ] {
        let run = check(rules);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.transcript());
    }
}

#[test]
fn a_wrong_claim_is_refuted_and_updated_under_its_own_rules() {
    let folder = Folder::new();
    folder.write("a.yaml", "name: x\nrules: [pass-on]\nposition: 8 1..4 1..4\nexpect: {winner: Bob}\n");
    for options in ["", "--verified", "--engine retrograde"] {
        let run = folder.cardnim(&format!("check a.yaml {options}"));
        assert!(run.status == 1 && run.stdout.contains("Alice plays 3, leaving 5."), "{}", run.transcript());
    }
    assert_eq!(folder.cardnim("check a.yaml --update").status, 0);
    assert!(
        folder
            .read("a.yaml")
            .ends_with(b"rules: [pass-on]\nposition: 8 1..4 1..4\nexpect: {winner: Alice}\n")
    );
}

#[test]
fn a_certificate_of_the_plain_game_is_not_taken_for_one_under_house_rules() {
    let folder = Folder::new();
    assert_eq!(folder.cardnim("prove 10/5 --out a.cert").status, 0);
    let run = folder.cardnim_with(&["verify", "a.cert", "--expect", "10/5 under misere"], "");
    assert!(
        run.status == 1 && run.stdout.contains("not `10 1..5 1..5 under misere`"),
        "{}",
        run.transcript()
    );
}

#[test]
fn misere_is_verified_at_the_sizes_of_the_plain_game() {
    let found = cardnim("solve 301/30 --rules misere --verified --json").json();
    assert_eq!((&found["winner"], &found["verified"]), (&"Bob".into(), &true.into()));
}
