//! What the real servers would refuse, and runs that are incomplete.

use serde_json::json;

use crate::common::{BINARY, Folder};
use crate::{assert_says, judge, judge_in, only_failure, python};

/// The bot is second, and wins with its one card.
const HTTP: &str = "--json --protocol http --suite none --position 2 1 1";

#[test]
fn a_bot_may_use_all_that_the_real_server_offers() {
    let run = judge(&format!("{HTTP} --strict"), &python("tests/judge/mocks/habits.py sound"));
    assert_eq!(
        (run.status, &run.json()["warnings"], &run.json()["complete"]),
        (0, &json!([]), &true.into()),
        "{}",
        run.stdout
    );
}

#[test]
fn what_it_would_refuse_is_a_warning_and_under_strict_a_failure() {
    let habits =
        [("post", "405"), ("get", "body of a GET"), ("slash", "404"), ("form", "labelled as a form")];
    let habits = habits.into_iter().chain([("hasty", "409"), ("avatar", "`avatar`"), ("format", "`format`")]);
    let mut cases = Vec::from_iter(habits.map(|(habit, clue)| (HTTP, format!("habits.py {habit}"), clue)));
    let tcp = "--json --protocol tcp --suite none --position 2 1 1";
    let habits = [("glued", "each read"), ("early", "along with its name")];
    cases.extend(habits.map(|(habit, clue)| (tcp, format!("bot.py {habit} right {{port}}"), clue)));
    for (options, bot, clue) in cases {
        let bot = python(&format!("tests/judge/mocks/{bot}"));
        let run = judge(options, &bot);
        assert_eq!((run.status, run.json()["warnings"].as_array().unwrap().len()), (0, 1), "{}", run.stdout);
        assert_says(&run.json()["warnings"][0], clue);
        let failure = only_failure(&judge(&format!("{options} --strict"), &bot));
        assert_eq!(failure["verdict"], "server-would-refuse");
        assert_says(&failure["explanation"], clue);
    }
}

#[test]
fn games_that_were_cut_are_incomplete_and_under_strict_no_pass() {
    for (strict, status, element) in
        [("", 0, "<skipped message=\"incomplete"), ("--strict", 3, "<error message=\"incomplete")]
    {
        let folder = Folder::new();
        let options = format!("--json --protocol http --time-limit 0.000001 --junit j.xml {strict}");
        let run = judge_in(&folder, &options, &[BINARY, "bot", "--avatar", "3"]);
        let json = run.json();
        assert_eq!(
            (run.status, &json["ok"], &json["complete"]),
            (status, &(status == 0).into(), &false.into())
        );
        assert_eq!(json["suites"][0]["status"], "incomplete");
        assert_says(String::from_utf8(folder.read("j.xml")).unwrap(), element);
    }
}
