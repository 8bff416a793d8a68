//! The least edits that turn each wrong value into the true one, in the style that it was written in.

use std::collections::HashSet;
use std::ops::Range;

use crate::game::Names;
use crate::scenario::claim::{Claim, Fact, Truth};
use crate::scenario::yaml::document::Document;
use crate::scenario::yaml::edit::Edit;
use crate::scenario::yaml::scalar::{double_quoted, flow_list};
use crate::scenario::yaml::{Field, Node, Span, Value};
use crate::scenario::{Scenario, ScenarioError, keys, write};

pub(super) struct Editor<'a> {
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

/// An item of a list as it stands: where, and what it says.
type Item<'a> = (Range<usize>, &'a str);

/// In order, and none twice. The two scenarios differ only in what they expect.
pub(super) fn between(
    document: &Document,
    root: &Node,
    [wrong, right]: [&Scenario; 2],
    keeps_aliases: bool,
) -> Result<Vec<Edit>, ScenarioError> {
    let (text, editor) = (&document.text, Editor::new(document, wrong));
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

impl<'d> Editor<'d> {
    pub(super) fn new(Document { text, .. }: &'d Document, scenario: &'d Scenario) -> Self {
        Self {
            text,
            offsets: text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect(),
            names: scenario.game.subject().names(),
            is_json: serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok(),
        }
    }

    pub(super) fn key(&self, key: &str) -> String {
        if self.is_json { self.quoted(key) } else { key.to_owned() }
    }

    /// The facts of `claim`, between braces.
    pub(super) fn claim(&self, claim: &Claim) -> String {
        let entry = |Fact { key, expected, .. }: &Fact| {
            let words = expected.iter().flat_map(|truth| self.words(truth)).map(|word| word.yaml);
            let is_list = *key == "values" || write::is_list(&expected[0]);
            format!("{}: {}", self.key(key), if is_list { flow_list(words) } else { words.collect() })
        };
        format!("{{{}}}", Vec::from_iter(claim.facts.iter().map(entry)).join(", "))
    }

    pub(super) fn range(&self, span: &Span) -> Range<usize> {
        self.offsets[span.start as usize]..self.offsets[span.end as usize]
    }

    fn fact(&self, field: &Field<'_>, old: &Fact, new: &Fact) -> Result<Vec<Edit>, ScenarioError> {
        let words = Vec::from_iter(new.expected.iter().flat_map(|truth| self.words(truth)));
        let (range, items) = (self.range(&field.span), self.items(field));
        let written = &self.text[range.clone()];
        let is_list = matches!(field.value, Value::List(_)) && !written.starts_with('*');
        if let Some(pairs) = swaps(&items, &words, old, new).filter(|_| is_list || items.len() > 1) {
            // Between commas there is no room for quotes.
            let edit = |((range, _), word): (&Item, &Word)| match is_list {
                true => self.replacement(range.clone(), word),
                false => Edit { range: range.clone(), text: word.text.clone() },
            };
            return Ok(pairs.into_iter().map(edit).collect());
        }
        let is_block = is_list && !written.starts_with('[');
        let rest_of_line = self.text[range.end..].lines().next().filter(|_| is_block).unwrap_or_default();
        Ok(vec![match (field.value, &words[..]) {
            _ if is_list && [written, rest_of_line].concat().contains(['#', '&']) => {
                return Err(
                    field.error("the list would change in length, and it has a comment or an anchor inside")
                );
            }
            _ if is_block => self.block_list(items[0].0.start..range.end, &words),
            _ if !is_list && written.contains('\n') => {
                return Err(field.error("the value takes several lines"));
            }
            (Value::Text(_), [word]) => self.replacement(range, word),
            _ => Edit { range, text: flow_list(words.into_iter().map(|word| word.yaml)) },
        }])
    }

    /// Those of a list, or of text that commas join.
    fn items<'a>(&self, field: &Field<'a>) -> Vec<Item<'a>> {
        let range = self.range(&field.span);
        match field.value {
            Value::List(nodes) => {
                let text =
                    |node: &'a Node| if let Value::Text(text) = &node.value { text.trim() } else { "" };
                nodes.iter().map(|node| (self.range(&node.span), text(node))).collect()
            }
            Value::Text(text) => {
                let located = text.split(',').map(str::trim).scan(range.start, |from, item| {
                    let start = *from + self.text[*from..range.end].find(item)?;
                    *from = start + item.len();
                    Some((start..*from, item))
                });
                located.collect()
            }
            _ => Vec::new(),
        }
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
    fn replacement(&self, range: Range<usize>, Word { text, yaml }: &Word) -> Edit {
        let text = match self.text[range.clone()].chars().next() {
            Some('"') => self.quoted(text),
            Some('\'') if !yaml.contains('\\') => format!("'{}'", text.replace('\'', "''")),
            _ => yaml.clone(),
        };
        Edit { range, text }
    }

    fn quoted(&self, text: &str) -> String {
        if self.is_json { crate::text::json(&text) } else { double_quoted(text) }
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

/// Each wrong item with the word to take its place, if the list can keep its length.
fn swaps<'a, 'b>(
    items: &'a [Item<'b>],
    words: &'a [Word],
    old: &Fact,
    new: &Fact,
) -> Option<Vec<(&'a Item<'b>, &'a Word)>> {
    if new.key == "values" {
        let pairs = items.iter().zip(words).zip(old.expected.iter().zip(&new.expected));
        return Some(pairs.filter(|(_, (old, new))| old != new).map(|(pair, _)| pair).collect());
    }
    let listed: HashSet<&str> = items.iter().map(|(_, text)| *text).collect();
    let wanted: HashSet<&str> = words.iter().map(|word| word.text.as_str()).collect();
    let stale = Vec::from_iter(items.iter().filter(|(_, text)| !wanted.contains(text)));
    let fresh = Vec::from_iter(words.iter().filter(|word| !listed.contains(word.text.as_str())));
    (stale.len() == fresh.len()).then(|| stale.into_iter().zip(fresh).collect())
}
