//! The least edits that turn each wrong value into the true one, in the style that it was written in.

use std::ops::Range;

use crate::game::names::Names;
use crate::scenario::claim::{Fact, Truth};
use crate::scenario::yaml::document::Document;
use crate::scenario::yaml::edit::Edit;
use crate::scenario::yaml::scalar::{double_quoted, flow_list};
use crate::scenario::yaml::{Field, Node, Span, Value};
use crate::scenario::{Scenario, ScenarioError, keys, write};

struct Editor<'a> {
    text: &'a str,
    /// Where each character starts, and where the last one ends.
    offsets: Vec<usize>,
    names: &'a Names,
    /// Then it must stay so.
    is_json: bool,
}

/// A value that is no list, or one item of a list.
struct Word {
    text: String,
    yaml: String,
}

/// In order, and none twice. The two scenarios differ only in what they expect.
pub(super) fn between(
    document: &Document,
    root: &Node,
    [wrong, right]: [&Scenario; 2],
    keeps_aliases: bool,
) -> Result<Vec<Edit>, ScenarioError> {
    let text = &document.text;
    let editor = Editor {
        text,
        offsets: text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect(),
        names: wrong.game.subject().names(),
        is_json: serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok(),
    };
    let (nodes, mut edits) =
        (root.fields("a scenario", keys::SCENARIO)?.require("expect")?.nodes()?, Vec::new());
    for (node, (old, new)) in nodes.iter().zip(wrong.claims.iter().zip(&right.claims)) {
        let fields = node.fields("a claim", &wrong.game.claim_keys())?;
        for (old, new) in old.facts.iter().zip(&new.facts).filter(|(old, new)| old.expected != new.expected) {
            edits.extend(editor.fact(fields.require(old.key)?, old, new)?);
        }
    }
    edits.retain(|edit| !keeps_aliases || !text[edit.range.clone()].starts_with('*'));
    edits.sort_by_key(|edit| edit.range.start);
    // Claims that share a value through an anchor edit the same place. Reading the result shows if they agree.
    edits.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    Ok(edits)
}

impl Editor<'_> {
    fn range(&self, span: &Span) -> Range<usize> {
        self.offsets[span.start as usize]..self.offsets[span.end as usize]
    }

    fn fact(&self, field: &Field<'_>, old: &Fact, new: &Fact) -> Result<Vec<Edit>, ScenarioError> {
        let (range, words) = (
            self.range(&field.span),
            Vec::from_iter(new.expected.iter().flat_map(|truth| self.words(truth))),
        );
        let written = &self.text[range.clone()];
        let items = match field.value {
            Value::List(items) if !written.starts_with('*') => &items[..],
            _ if written.contains('\n') => {
                return Err(field.error("the value takes several lines, so it is left to you"));
            }
            Value::Text(_) if words.len() == 1 => return Ok(vec![self.replacement(&field.span, &words[0])]),
            _ => return Ok(vec![Edit { range, text: bracketed(&words) }]),
        };
        let (stale, fresh): (Vec<&Node>, Vec<&Word>) = if new.key == "values" {
            let pairs = items.iter().zip(&words).zip(old.expected.iter().zip(&new.expected));
            pairs.filter(|(_, (old, new))| old != new).map(|(pair, _)| pair).unzip()
        } else {
            let says = |item: &Node, word: &Word| matches!(&item.value, Value::Text(text) if text.trim() == word.text);
            let stale = items.iter().filter(|item| !words.iter().any(|word| says(item, word)));
            (
                stale.collect(),
                words.iter().filter(|word| !items.iter().any(|item| says(item, word))).collect(),
            )
        };
        if stale.len() == fresh.len() {
            return Ok(stale
                .iter()
                .zip(fresh)
                .map(|(item, word)| self.replacement(&item.span, word))
                .collect());
        }
        let is_block = !written.starts_with('[');
        let end_of_line =
            self.text[range.end..].find('\n').map_or(self.text.len(), |length| range.end + length);
        if self.text[range.start..if is_block { end_of_line } else { range.end }].contains(['#', '&']) {
            return Err(
                field.error("the list would change in length, and it has a comment or an anchor inside")
            );
        }
        Ok(vec![if is_block {
            self.block_list(self.range(&items[0].span).start..range.end, &words)
        } else {
            Edit { range, text: bracketed(&words) }
        }])
    }

    /// `range` runs from the first item to the last.
    fn block_list(&self, range: Range<usize>, words: &[Word]) -> Edit {
        let before = &self.text[..range.start];
        let (earlier, lead) = before.split_at(before.rfind('\n').unwrap_or(0));
        match words {
            [] => Edit { range: earlier.len()..range.end, text: " []".to_owned() },
            _ => Edit { range, text: Vec::from_iter(words.iter().map(|word| word.yaml.as_str())).join(lead) },
        }
    }

    /// It keeps the quotes of what it replaces.
    fn replacement(&self, span: &Span, Word { text, yaml }: &Word) -> Edit {
        let range = self.range(span);
        let text = match self.text[range.clone()].chars().next() {
            Some('"') => self.quoted(text),
            Some('\'') if !yaml.contains('\\') => format!("'{}'", text.replace('\'', "''")),
            _ => yaml.clone(),
        };
        Edit { range, text }
    }

    fn quoted(&self, text: &str) -> String {
        if self.is_json { serde_json::Value::from(text).to_string() } else { double_quoted(text) }
    }

    fn words(&self, truth: &Truth) -> Vec<Word> {
        let word = |text: String| {
            let yaml = write::item(truth, &text);
            let is_bare = !self.is_json || serde_json::from_str::<serde::de::IgnoredAny>(&yaml).is_ok();
            Word { yaml: if is_bare { yaml } else { self.quoted(&text) }, text }
        };
        write::texts(truth, self.names).into_iter().map(word).collect()
    }
}

fn bracketed(words: &[Word]) -> String {
    flow_list(words.iter().map(|word| word.yaml.clone()))
}
