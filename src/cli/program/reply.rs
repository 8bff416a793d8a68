//! A program's words as a response.

use crate::game::Card;
use crate::judge::verdict::Response;
use crate::judge::{Reply, Verdict};

/// One line of the line protocol. Some runtimes start their output with a byte order mark.
pub(super) fn read(line: &str) -> Response {
    const WHY: &str = "A reply is `win CARD`, `win`, `loss` or `move CARD`. \
        Anything else, such as a log, belongs on standard error.";
    let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
    let response = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["win"] => Some(Response::Reply(Reply::Win)),
        ["loss"] => Some(Response::Reply(Reply::Loss)),
        ["win", number] => with_card(number, Reply::WinWith, line),
        ["move", number] => with_card(number, Reply::Move, line),
        _ => None,
    };
    response.unwrap_or_else(|| unreadable(line.to_owned(), WHY))
}

/// `None` unless `number` is a whole number. One that is on no card, as in `win 0`, makes `text` an illegal move.
pub(crate) fn with_card(number: &str, reply: fn(Card) -> Reply, text: &str) -> Option<Response> {
    let digits = number.strip_prefix('-').unwrap_or(number);
    let illegal = || Response::Broken {
        verdict: Verdict::IllegalMove,
        text: Some(text.to_owned()),
        why: String::new(),
    };
    match number.parse() {
        Ok(card) => Some(Response::Reply(reply(card))),
        Err(_) => (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(illegal),
    }
}

/// `why` says what was expected.
pub(crate) fn unreadable(text: String, why: &str) -> Response {
    Response::Broken { verdict: Verdict::UnreadableReply, text: Some(text), why: why.to_owned() }
}
