//! Builds a document's values from the parser's events, and applies the limits as they arrive.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag};

use super::document::Document;
use super::{Node, Value};
use crate::scenario::ScenarioError;
use crate::text::quoted;

const MAX_DEPTH: usize = 16;
const MAX_VALUES: usize = 500_000;
/// How many times its own length a document may grow through aliases, up to [`MAX_TEXT`].
const MAX_GROWTH: usize = 64;
const MAX_TEXT: usize = 32 << 20;

/// How much a value holds once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    text: usize,
    depth: usize,
}

struct Reader<'a> {
    document: &'a Document,
    parser: Parser<'a, StrInput<'a>>,
    /// See [`dash_stand_in`].
    dash: Option<char>,
    /// By the parser's number, which is new each time that a name is set.
    anchors: HashMap<usize, (Value, Size)>,
    /// The line and the bracket of each list or map in brackets that is still open.
    brackets: Vec<(usize, char)>,
    total: Size,
    /// The character after the last value or bracket that was read.
    end: u32,
}

impl Document {
    pub(crate) fn parse(&self) -> Result<Node, ScenarioError> {
        self.check_characters()?;
        let dash = dash_stand_in(&self.text);
        let mended = dash
            .map(|dash| self.text.replace(" -}", &format!(" {dash}}}")).replace(" -,", &format!(" {dash},")));
        // As libyaml has them, whose reading is the released one.
        let options = granit_parser::options! {
            bom_inside_document_as_content: true,
            block_scalar_eof_without_line_feed: true,
        };
        let parser = Parser::new_from_str_with_options(mended.as_ref().unwrap_or(&self.text), options);
        let mut reader = Reader {
            document: self,
            parser,
            dash,
            anchors: HashMap::new(),
            brackets: Vec::new(),
            total: Size::default(),
            end: 0,
        };
        let (root, _) = reader.value(0)?.ok_or_else(|| self.syntax_error(1, "there is no value here"))?;
        match reader.value(0)? {
            Some((extra, _)) => Err(ScenarioError::at(extra.line, "a new scenario must start with `---`")),
            None => Ok(root),
        }
    }
}

/// YAML 1.2 forbids the dash in `{cards: -}`, which the format allows. So the parser is given another character in
/// its place: one that the text neither has nor can escape.
fn dash_stand_in(text: &str) -> Option<char> {
    let upper = (text.contains(" -}") || text.contains(" -,")).then(|| text.to_ascii_uppercase())?;
    ('\u{fdd0}'..='\u{fdef}')
        .find(|&unused| !text.contains(unused) && !upper.contains(&format!("{:X}", u32::from(unused))))
}

impl Reader<'_> {
    /// The next value, or `None` at the end of the list, map or text that holds it.
    fn value(&mut self, depth: usize) -> Result<Option<(Node, Size)>, ScenarioError> {
        let (event, span) = loop {
            match self.parser.next_event().transpose().map_err(|error| self.syntax_error(&error))? {
                Some((
                    Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. },
                    _,
                )) => {}
                Some(event) => break event,
                None => return Ok(None),
            }
        };
        let line = self.document.line(span.start.line());
        check_tag(event.tag(), line)?;
        // Outside brackets, a list or a map ends with its last value.
        if !self.brackets.is_empty() || matches!(event, Event::Scalar { .. } | Event::Alias { .. }) {
            self.end = span.end.index() as u32;
        }
        let (value, size) = match &event {
            Event::Scalar { value, style, tag, .. } => {
                let size = self.count(Size { values: 1, text: value.len() + 1, depth: 0 }, depth, line)?;
                let may_be_null = matches!(style, ScalarStyle::Plain { .. })
                    && tag.as_ref().is_none_or(|tag| tag.suffix() == "null");
                match self.dash {
                    _ if may_be_null && ["", "~", "null", "Null", "NULL"].contains(&value.as_ref()) => {
                        (Value::Null, size)
                    }
                    Some(dash) => (Value::Text(value.replace(dash, "-").into()), size),
                    None => (Value::Text(value.as_ref().into()), size),
                }
            }
            Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                let (is_list, outer) = (matches!(event, Event::SequenceStart { .. }), self.brackets.len());
                self.brackets.extend(
                    (*style == StructureStyle::Flow)
                        .then_some((span.start.line(), if is_list { '[' } else { '{' })),
                );
                let (nodes, size) = self.children(depth, line)?;
                self.brackets.truncate(outer);
                (
                    if is_list { Value::List(nodes.into()) } else { Value::Map(nodes.as_chunks().0.into()) },
                    size,
                )
            }
            Event::Alias { anchor_id, .. } => {
                let cyclic = || ScenarioError::at(line, "this alias refers to a value that contains it");
                let (value, size) = self.anchors.get(anchor_id).cloned().ok_or_else(cyclic)?;
                (value, self.count(size, depth, line)?)
            }
            _ => return Ok(None),
        };
        self.anchors.extend(event.anchor_id().map(|anchor| (anchor, (value.clone(), size))));
        Ok(Some((Node { line, span: span.start.index() as u32..self.end, value }, size)))
    }

    fn children(&mut self, depth: usize, line: usize) -> Result<(Vec<Node>, Size), ScenarioError> {
        let mut total = self.count(Size { values: 1, text: 1, depth: 1 }, depth, line)?;
        let mut children = Vec::new();
        while let Some((child, size)) = self.value(depth + 1)? {
            children.push(child);
            total.values += size.values;
            total.text += size.text;
            total.depth = total.depth.max(size.depth + 1);
        }
        Ok((children, total))
    }

    fn count(&mut self, size: Size, depth: usize, line: usize) -> Result<Size, ScenarioError> {
        self.total.values += size.values;
        self.total.text += size.text;
        let cause = if depth + size.depth > MAX_DEPTH {
            TOO_DEEP
        } else if self.total.text > MAX_TEXT.min(MAX_GROWTH * self.document.text.len()) {
            "aliases expand this scenario past the limit of 64 times its size, or 32 MiB"
        } else if self.total.values > MAX_VALUES {
            "more values than the limit of 500,000 a scenario, with aliases expanded"
        } else {
            return Ok(size);
        };
        Err(ScenarioError::at(line, cause))
    }

    /// A bracket that is never closed trips the parser lines later, so the fault is put where it was opened.
    fn syntax_error(&self, error: &ScanError) -> ScenarioError {
        let line = error.marker().line();
        let unclosed = |(line, open): (usize, char)| {
            let close = if open == '[' { ']' } else { '}' };
            (line, format!("a `{open}` on this line lacks its `{close}`, or a comma between its items"))
        };
        let hinted = |hint: &str| (line, format!("{}{hint}", error.info()));
        let (line, cause) = match (error.kind(), self.brackets.last()) {
            (ErrorKind::RecursionLimitExceeded, _) => {
                return ScenarioError::at(self.document.line(line), TOO_DEEP);
            }
            (
                ErrorKind::UnclosedFlowCollection { open }
                | ErrorKind::MismatchedFlowCollectionEnd { open, .. },
                _,
            ) => unclosed((line, *open)),
            (
                ErrorKind::ExpectedFlowMappingSeparator
                | ErrorKind::ExpectedFlowSequenceSeparator
                | ErrorKind::BlockEntryInFlowCollection
                | ErrorKind::InvalidColonPlacement,
                Some(&open),
            ) => unclosed(open),
            (ErrorKind::UnknownAnchor, _) => {
                hinted(" (an anchor reaches only to the end of its own scenario)")
            }
            (ErrorKind::MappingValueNotAllowed, _) => {
                hinted(" (check the indentation, and put text that contains `: ` in quotes)")
            }
            _ => hinted(""),
        };
        self.document.syntax_error(line, &cause)
    }
}

const TOO_DEEP: &str = "lists and maps are nested deeper than the limit of 16";

fn check_tag(tag: Option<&Tag>, line: usize) -> Result<(), ScenarioError> {
    const HARMLESS: [&str; 6] = ["str", "int", "bool", "null", "seq", "map"];
    match tag.filter(|tag| !tag.core_suffix().is_some_and(|suffix| HARMLESS.contains(&suffix))) {
        Some(tag) => {
            let cause = format!(
                "the tag {} means nothing here: put text that starts with `!` in quotes",
                quoted(&tag.original())
            );
            Err(ScenarioError::at(line, cause))
        }
        None => Ok(()),
    }
}
