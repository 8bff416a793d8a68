//! A program's words as a response.

use crate::judge::Reply;
use crate::judge::verdict::{Response, unreadable, with_card};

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
