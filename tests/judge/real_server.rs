//! What the real servers would refuse.

use serde_json::json;

use crate::judge::{assert_says, judge, only_failure, python};

/// The bot is second, and wins with its one card.
const HTTP: &str = "--json --protocol http --suite none --position 2 1 1";

#[test]
fn a_bot_may_use_all_that_the_real_server_offers() {
    let run = judge(HTTP, &python("tests/judge/mocks/habits.py sound"));
    assert_eq!(
        (run.status, &run.json()["warnings"], &run.json()["complete"]),
        (0, &json!([]), &true.into()),
        "{}",
        run.stdout
    );
}

#[test]
fn what_it_would_refuse_is_a_failure() {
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
        assert_says(&run.json()["warnings"][0], clue);
        let failure = only_failure(&run);
        assert_eq!(failure["verdict"], "server-would-refuse");
        assert_says(&failure["explanation"], clue);
    }
}
