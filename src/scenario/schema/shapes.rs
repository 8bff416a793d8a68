//! JSON Schema for single values and lists. Each accepts only what the reader does.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::variant::parameter::Syntax;

pub(super) const TRUE: [&str; 3] = ["true", "True", "TRUE"];

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

/// A map with `keys`, and no others. `describe` gives the meaning and the shape of each.
pub(super) fn object(keys: &[&str], describe: impl Fn(&str) -> (String, Value)) -> Value {
    let properties = keys.iter().map(|&key| {
        let (description, mut shape) = describe(key);
        shape["description"] = description.into();
        (key.to_owned(), shape)
    });
    json!({"type": "object", "properties": Map::from_iter(properties), "additionalProperties": false})
}

pub(super) fn one_or_list(shape: Value, least: usize) -> Value {
    json!({"anyOf": [shape, {"type": "array", "items": shape, "minItems": least}]})
}

pub(super) fn matching(pattern: &str) -> Value {
    json!({"type": "string", "pattern": format!("^{pattern}$")})
}

/// The pattern of any of `words`, in any case.
pub(super) fn caseless(words: &[&str]) -> String {
    let either =
        |word: &&str| word.chars().map(|c| format!("[{}{c}]", c.to_ascii_uppercase())).collect::<String>();
    format!(r"\s*({})\s*", Vec::from_iter(words.iter().map(either)).join("|"))
}

/// The pattern of one item, with spaces around it.
pub(super) fn pattern(syntax: &Syntax) -> String {
    // Limits run from one digit to a round number, so counting digits is enough.
    let number = |limits: &RangeInclusive<u32>| match (limits.start(), limits.end()) {
        (least, most @ ..10) => format!(r"\s*[{least}-{most}]\s*"),
        (least, most) => format!(r"\s*([{least}-9]|[1-9][0-9]{{1,{}}}|{most})\s*", most.ilog10().max(2) - 1),
    };
    match syntax {
        Syntax::Number(limits) => number(limits),
        Syntax::Range(limits) => format!(r"{0}((\.\.=?|-){0})?", number(limits)),
        Syntax::Chance => r"\s*([0-9]+\s*/\s*0*[1-9][0-9]*|0(\.[0-9]*)?|\.[0-9]+|1(\.0*)?)\s*".to_owned(),
        Syntax::Pattern(pattern) => format!("({pattern})"),
    }
}

pub(super) fn item(syntax: &Syntax) -> Value {
    let (kind, limits) = match syntax {
        Syntax::Number(limits) | Syntax::Range(limits) => ("integer", limits),
        Syntax::Chance => ("number", &(0..=1)),
        Syntax::Pattern(_) => return matching(&pattern(syntax)),
    };
    json!({"type": [kind, "string"], "minimum": limits.start(), "maximum": limits.end(), "pattern": format!("^{}$", pattern(syntax))})
}

/// So many items: as a list, as text joined by commas, or as the only one.
pub(super) fn list(syntax: &Syntax, count: RangeInclusive<usize>) -> Value {
    let (least, most) = count.into_inner();
    // A long count would make a pattern too large for some validators.
    let more = if most <= 8 { format!("{{{},{}}}", least.max(1) - 1, most - 1) } else { "*".to_owned() };
    let joined = matching(&format!("{0}(,{0}){more}", pattern(syntax)));
    let mut listed = json!({"type": "array", "items": item(syntax), "minItems": least});
    if most < usize::MAX {
        listed["maxItems"] = most.into();
    }
    json!({"anyOf": Vec::from_iter([listed, joined].into_iter().chain((least <= 1).then(|| item(syntax))))})
}
