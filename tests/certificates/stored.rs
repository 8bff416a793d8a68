//! Certificates of each version, which every later release must accept. Never rewrite these files.

use std::path::Path;

use crate::certificates::anatomy::{Anatomy, first_line};
use crate::certificates::argued::{Argued, Part};
use crate::certificates::cardnim;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/certificates/stored");

/// Each file, with its claim as `verify --json` gives it.
pub const CLAIMS: [(&str, &str); 12] = [
    ("article", r#""position":"10 1..5 1..5","after":[],"winner":"Alice""#),
    ("first-player", r#""position":"45 1..12 1..12","after":[],"winner":"Alice""#),
    ("mirror", r#""position":"39 1..12 1..12","after":[],"winner":"Bob""#),
    ("offset-mirror", r#""position":"38 1..12 1..12","after":[],"winner":"Alice""#),
    ("wide-offset-mirror", r#""position":"127 4..20 5..20","after":[],"winner":"Bob""#),
    ("overshoot-mirror", r#""position":"168 2..23,25 1..22","after":[],"winner":"Bob""#),
    ("exhaustion", r#""position":"1000000000 1,2 70000,2500000 9,9","after":[],"winner":"Carol""#),
    ("nobody", r#""position":"22 1..6 1..6 1..6","after":[],"winner":null"#),
    ("over", r#""position":"5 1..3 1..3","after":[1,3],"winner":"Bob""#),
    ("overdraw", r#""position":"2 1,3 1 1","after":[],"team":["Alice","Carol"],"team_wins":true"#),
    (
        "team-wins",
        r#""position":"19 2,2,2..4,30 1,1,5,6 3,3,7 1..4","after":[2],"team":["Bob","Dave"],"team_wins":true"#,
    ),
    ("team-loses", r#""position":"10 1..5 1..5 1..5","after":[],"team":["Bob"],"team_wins":false"#),
];

/// The same for version 2.
pub const DUEL_CLAIMS: [(&str, &str); 10] = [
    ("article", r#""position":"10 1..5 1..5","after":[],"winner":"Alice""#),
    ("search", r#""position":"6 1..5 1..5","after":[],"winner":"Bob""#),
    ("answers", r#""position":"19 1..6 1..6","after":[],"winner":"Bob""#),
    ("given-up", r#""position":"29 1..6 1..6","after":[],"winner":"Bob""#),
    ("line", r#""position":"52 1..8 1..8","after":[],"winner":"Bob""#),
    ("mirror", r#""position":"39 1..12 1..12","after":[],"winner":"Bob""#),
    ("exhaustion", r#""position":"1000000000 1,2,70000 9,9,2500000","after":[],"winner":"Bob""#),
    ("midgame", r#""position":"46 1,1..3,3..7 1,2,2..6,6,7","after":[2,6],"winner":"Bob""#),
    (
        "wide",
        r#""position":"4101 82,222,362,526,622,842,90000 142,186,402,466,682,822","after":[],"winner":"Bob""#,
    ),
    (
        "one-out",
        r#""position":"13 1..5 1..5,20 1..5","after":[1,20],"team":["Alice","Bob"],"team_wins":false"#,
    ),
];

/// The same for version 3.
pub const TEAM_CLAIMS: [(&str, &str); 9] = [
    ("blur", r#""position":"8 1..3 1..3 1..3","after":[],"team":["Bob","Carol"],"team_wins":true"#),
    ("nobody", r#""position":"10 1..3 1..3 1..3","after":[],"winner":null"#),
    ("earlier", r#""position":"28 1..4 1..4 1..4","after":[],"winner":null"#),
    ("over", r#""position":"5 1..3 1..3","after":[1,3],"winner":"Bob""#),
    ("exhaustion", r#""position":"1000000000 1,2 70000,2500000 9,9","after":[],"winner":"Carol""#),
    ("real-answers", r#""position":"40 1,50 1..12 1..12","after":[],"team":["Carol"],"team_wins":true"#),
    ("duel", r#""position":"78 100 1..12 1..12","after":[],"winner":"Carol""#),
    (
        "overdraw-into-duel",
        r#""position":"78 1,100 1..12 1..12","after":[],"team":["Alice","Carol"],"team_wins":true"#,
    ),
    (
        "team-wins",
        r#""position":"19 2,2,2..4,30 1,1,5,6 3,3,7 1..4","after":[2],"team":["Bob","Dave"],"team_wins":true"#,
    ),
];

/// The same for version 4.
pub const LEMMA_CLAIMS: [(&str, &str); 1] =
    [("given-back", r#""position":"74 1,2,4..11 1,2,4..11","after":[],"winner":"Bob""#)];

pub fn read_lemmas(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}.v4.cert")).unwrap()
}

pub fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}.v1.cert")).unwrap()
}

pub fn read_duel(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}.v2.cert")).unwrap()
}

/// The files of versions 2 and 4.
pub fn argued() -> impl Iterator<Item = Vec<u8>> {
    DUEL_CLAIMS
        .map(|(name, _)| read_duel(name))
        .into_iter()
        .chain(LEMMA_CLAIMS.map(|(name, _)| read_lemmas(name)))
}

pub fn read_teams(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}.v3.cert")).unwrap()
}

#[test]
fn each_version_still_verifies() {
    for (version, claims) in [(1, &CLAIMS[..]), (2, &DUEL_CLAIMS), (3, &TEAM_CLAIMS), (4, &LEMMA_CLAIMS)] {
        for (name, claim) in claims {
            let (status, json) = cardnim(Path::new(FOLDER), &format!("verify {name}.v{version}.cert --json"));
            assert!(
                status == 0 && json.contains(&format!(r#"{claim},"version":{version}"#)),
                "{name}: {json}"
            );
        }
    }
}

#[test]
fn they_use_every_kind_of_verdict_and_reason() {
    let wholes = CLAIMS.map(|(name, _)| Anatomy::of(&read(name)));
    assert!((0..4).all(|kind| wholes.iter().any(|whole| whole.verdict[0] == kind)));
    let records = || wholes.iter().flat_map(|whole| whole.strategies.iter().flatten());
    assert!((0..6).all(|kind| records().any(|record| record.reason[0] == kind)));
}

#[test]
fn they_use_every_kind_of_argument() {
    let kinds = argued().map(|file| Argued::of(&file)).flat_map(|whole| {
        let kind = |part| if let Part::Argument { at } = part { Some(whole.numbers[at]) } else { None };
        Vec::from_iter(whole.check().unwrap().into_iter().filter_map(kind))
    });
    let kinds = Vec::from_iter(kinds);
    assert!((0..9).all(|kind| kinds.contains(&kind)), "{kinds:?}");
}

#[test]
fn the_manual_spells_out_real_files() {
    let manual = include_str!("../../docs/certificate-format.md");
    for (version, file) in [(1, read("article")), (2, read_duel("given-up")), (3, read_teams("blur"))] {
        let (_, example) = manual.split_once(&format!("An example of version {version}")).unwrap();
        let lines = example.lines().take_while(|line| !line.starts_with('#'));
        let rows = lines.filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        let bytes = rows.flat_map(|row| row.split(' ')).map(|hex| u8::from_str_radix(hex, 16).unwrap());
        assert_eq!([first_line(version), bytes.collect()].concat(), file);
    }
}
