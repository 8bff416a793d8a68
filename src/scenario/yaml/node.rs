//! A YAML value with its line, and the ways in which the format reads one.

use std::fmt::Display;
use std::rc::Rc;

use crate::game::InputError;
use crate::scenario::ScenarioError;
use crate::text::{list, nearest, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) line: usize,
    pub(crate) span: Span,
    pub(crate) value: Value,
}

/// The characters of its document that spell a value, less any anchor or tag before it.
pub(crate) type Span = std::ops::Range<u32>;

/// An alias shares the value of its anchor.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[[Node; 2]]>),
}

/// The value of a key, or one item of it. Its errors name the key.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    key: &'static str,
    pub(crate) line: usize,
    pub(crate) span: Span,
    pub(crate) value: &'a Value,
}

/// A map whose keys are all known, and each there once.
pub(crate) struct Fields<'a> {
    line: usize,
    what: &'static str,
    fields: Vec<Field<'a>>,
}

impl Node {
    /// The text under `key`, if this is a map that has some, however faulty the rest is.
    pub(crate) fn peek(&self, key: &str) -> Option<(usize, &str)> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find_map(|[name, node]| match (&name.value, &node.value) {
            (Value::Text(name), Value::Text(text)) if **name == *key => Some((node.line, &**text)),
            _ => None,
        })
    }

    /// Reads this as `what`, such as "a claim", which has the keys `known`.
    pub(crate) fn fields(
        &self,
        what: &'static str,
        known: &[&'static str],
    ) -> Result<Fields<'_>, ScenarioError> {
        let Value::Map(entries) = &self.value else {
            let keys = list(known.iter().map(|key| format!("`{key}`")), "and");
            let found = self.value.kind();
            return Err(ScenarioError::at(
                self.line,
                format!("{what} is a map with keys such as {keys}, not {found}"),
            ));
        };
        let (mut fields, mut merged): (Vec<Field<'_>>, Option<&Node>) = (Vec::new(), None);
        for [key, node] in entries.iter() {
            let fault = |cause: String| Err(ScenarioError::at(key.line, cause));
            let Value::Text(name) = &key.value else {
                return fault(format!("a key must be text, not {}", key.value.kind()));
            };
            let name: &str = name;
            if let Some(first) = fields.iter().find(|field| field.key == name) {
                let hint = if what == "a scenario" { " (a line of `---` separates scenarios)" } else { "" };
                return fault(format!(
                    "the key `{name}` is repeated: it is on line {} too{hint}",
                    first.line
                ));
            }
            match known.iter().find(|&&known| known == name) {
                Some(known) => fields.push(Field {
                    key: known,
                    line: key.line,
                    span: node.span.clone(),
                    value: &node.value,
                }),
                None if name != "<<" => {
                    return fault(unknown_key(name, key.line, node, fields.last(), what, known));
                }
                None if merged.replace(node).is_some() => {
                    return fault("the key `<<` is repeated".to_owned());
                }
                None => {}
            }
        }
        // YAML's merge key: a map's own keys come first, then those of each merged map in turn.
        for source in merged.map_or(&[][..], Node::one_or_many) {
            for field in source.fields(what, known)?.fields {
                if fields.iter().all(|own| own.key != field.key) {
                    fields.push(field);
                }
            }
        }
        Ok(Fields { line: self.line, what, fields })
    }

    fn one_or_many(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

fn unknown_key(
    name: &str,
    line: usize,
    node: &Node,
    previous: Option<&Field<'_>>,
    what: &str,
    known: &[&str],
) -> String {
    const TURN_KEYS: [&str; 9] =
        ["first", "first_player", "start", "starts", "starter", "turn", "to_move", "to_play", "mover"];
    let suggestion = nearest(name, known);
    match (previous, &node.value) {
        _ if what == "a scenario" && TURN_KEYS.contains(&name.to_lowercase().as_str()) => {
            format!(
                "unknown key {}: the order of `players` sets the turn, so list the first to move first",
                quoted(name)
            )
        }
        (Some(Field { key: "position", line: same, .. }), Value::Null)
            if *same == line && name.contains(' ') =>
        {
            "inside { } a comma ends the value of `position`: put it in quotes".to_owned()
        }
        (Some(Field { key, line: same, value: Value::Text(first), .. }), Value::Null)
            if *same == line && suggestion.is_none() =>
        {
            let example = quoted(&format!("{key}: [{first}, {name}, ...]"));
            format!("inside {{ }} a comma ends the value of `{key}`: put a list in brackets, as in {example}")
        }
        _ => match suggestion {
            Some(key) => format!("unknown key {}: did you mean `{key}`?", quoted(name)),
            None => format!("unknown key {}: {what} has {}", quoted(name), list(known, "and")),
        },
    }
}

impl Value {
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Null) || self.is_blank_text()
    }

    pub(crate) fn is_blank_text(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Null => "an empty value",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }
}

impl<'a> Fields<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key == key)
    }

    /// The field, unless it is blank.
    pub(crate) fn filled(&self, key: &str) -> Option<&Field<'a>> {
        self.get(key).filter(|field| !field.value.is_blank())
    }

    pub(crate) fn require(&self, key: &str) -> Result<&Field<'a>, ScenarioError> {
        self.get(key)
            .ok_or_else(|| ScenarioError::at(self.line, format!("{} needs the key `{key}`", self.what)))
    }

    /// In the order of the file.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter()
    }
}

impl<'a> Field<'a> {
    pub(crate) fn key(&self) -> &'static str {
        self.key
    }

    pub(crate) fn error(&self, cause: impl Display) -> ScenarioError {
        ScenarioError::at(self.line, format!("`{}`: {cause}", self.key))
    }

    /// Text that is not blank.
    pub(crate) fn text(&self) -> Result<&'a str, ScenarioError> {
        match self.value {
            Value::Text(text) if !text.trim().is_empty() => Ok(text),
            Value::Text(_) | Value::Null => Err(self.error("the value is blank or null")),
            other => Err(self.error(format!("expected a single value, not {}", other.kind()))),
        }
    }

    /// Text read by `parse`, which may meet numbers.
    pub(crate) fn parse<T>(
        &self,
        parse: impl FnOnce(&'a str) -> Result<T, InputError>,
    ) -> Result<T, ScenarioError> {
        let text = self.text()?;
        if text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(
                self.error(format!("some YAML tools read {} as octal: drop the leading 0", quoted(text)))
            );
        }
        parse(text).map_err(|fault| self.error(fault))
    }

    pub(crate) fn node(&self) -> Node {
        Node { line: self.line, span: self.span.clone(), value: self.value.clone() }
    }

    /// A list, or its one item.
    pub(crate) fn nodes(&self) -> Result<Vec<Node>, ScenarioError> {
        match self.value {
            Value::List(items) => Ok(items.to_vec()),
            Value::Null => Err(self.error("the value is blank or null (an empty list is written `[]`)")),
            _ => Ok(vec![self.node()]),
        }
    }

    /// Reads each item of a list, which may also be written as one item, or as several joined by commas.
    /// Text for which `is_one_item` holds is not split.
    pub(crate) fn items<T>(
        &self,
        is_one_item: impl Fn(&str) -> bool,
        mut read: impl FnMut(&Field<'_>) -> Result<T, ScenarioError>,
    ) -> Result<Vec<T>, ScenarioError> {
        let mut read_item =
            |line: usize, value: &Value| read(&Field { key: self.key, line, span: self.span.clone(), value });
        match self.value {
            Value::Text(text) if !is_one_item(text) => {
                text.split(',').map(|item| read_item(self.line, &Value::Text(item.trim().into()))).collect()
            }
            _ => self.nodes()?.iter().map(|item| read_item(item.line, &item.value)).collect(),
        }
    }
}
