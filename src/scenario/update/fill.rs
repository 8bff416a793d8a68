//! The `expect` of a scenario that has none.

use super::edits::Editor;
use crate::scenario::Scenario;
use crate::scenario::claim::{Claim, Fact, Truth};
use crate::scenario::model::Setup;
use crate::scenario::yaml::document::Document;
use crate::scenario::yaml::edit::Edit;
use crate::scenario::yaml::{Node, Value};

/// A claim with the keys that say most about the game. Its values are yet to be found.
pub(in crate::scenario) fn questions(scenario: &Scenario) -> Claim {
    let keys: &[&str] = match &scenario.game {
        Setup::CardNim(game) if game.stones.start() == game.stones.end() => &["winner", "winning_moves"],
        Setup::CardNim(_) => &["winning_piles"],
        Setup::Related(game) if game.grid.len() == 1 => &["value"],
        Setup::Related(_) => &["values"],
    };
    let fact = |&key| Fact { line: scenario.line, key, expected: vec![Truth::Player(None)] };
    Claim { facts: keys.iter().map(fact).collect(), ..Claim::default() }
}

/// The one claim of `answered`, on one line, as `document` would spell it.
pub(super) fn claim(document: &Document, answered: &Scenario) -> String {
    Editor::new(document, answered).claim(&answered.claims[0])
}

/// Puts that claim in place of a blank `expect`, or else after the last key of `root`.
pub(super) fn edit(document: &Document, root: &Node, answered: &Scenario) -> Edit {
    let (editor, text, claim) = (Editor::new(document, answered), &document.text, claim(document, answered));
    let Value::Map(entries) = &root.value else { unreachable!("a scenario is a map") };
    if let Some([key, blank]) =
        entries.iter().find(|[key, _]| matches!(&key.value, Value::Text(key) if &**key == "expect"))
    {
        let (key_end, blank) = (editor.range(&key.span).end, editor.range(&blank.span));
        let colon_end = key_end + text[key_end..].find(':').map_or(0, |colon| colon + 1);
        let is_spelled = blank.start >= colon_end && !blank.is_empty();
        return Edit {
            range: colon_end..if is_spelled { blank.end } else { colon_end },
            text: format!(" {claim}"),
        };
    }
    let (start, entry) = (editor.range(&root.span).start, format!("{}: {claim}", editor.key("expect")));
    let end = entries.last().map_or(start, |[_, last]| editor.range(&last.span).end);
    if text[start..].starts_with('{') {
        return Edit { range: end..end, text: format!(", {entry}") };
    }
    // Text in a block takes its last line end with it, and maybe the next line's indentation.
    let end = text[..end].trim_end().len();
    let line_end = end + text[end..].find('\n').unwrap_or(text.len() - end);
    let indentation = " ".repeat(start - text[..start].rfind('\n').map_or(0, |newline| newline + 1));
    Edit { range: line_end..line_end, text: format!("\n{indentation}{entry}") }
}
