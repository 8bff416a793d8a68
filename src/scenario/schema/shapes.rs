//! JSON Schema for single values and lists. Each accepts only what the reader does.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::variant::Syntax;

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

/// The pattern of the numbers within `limits`, which start at one digit, with spaces around them.
fn number(limits: &RangeInclusive<u64>) -> String {
    let (least, most) = (limits.start(), limits.end().to_string());
    if most.len() == 1 {
        return format!(r"\s*[{least}-{most}]\s*");
    }
    let shorter = (most.len() > 2).then(|| format!("[1-9][0-9]{{1,{}}}", most.len() - 2));
    // As long as the limit, and first below it at each place.
    let below = most.bytes().enumerate().filter_map(|(place, digit)| {
        let (low, rest) = (u8::from(place == 0), most.len() - place - 1);
        (digit - b'0' > low).then(|| format!("{}[{low}-{}][0-9]{{{rest}}}", &most[..place], digit - b'1'))
    });
    format!(
        r"\s*([{least}-9]|{}{most})\s*",
        String::from_iter(shorter.into_iter().chain(below).map(|way| way + "|"))
    )
}

/// The whole numbers that are an item by themselves.
fn limits(syntax: &Syntax) -> Option<RangeInclusive<u64>> {
    match syntax {
        Syntax::Number(own) | Syntax::Range(own) | Syntax::Set(own) => {
            Some((*own.start()).into()..=(*own.end()).into())
        }
        Syntax::Numbers(own) => Some(own.clone()),
        _ => None,
    }
}

/// The pattern of one item, with spaces around it.
pub(super) fn pattern(syntax: &Syntax) -> String {
    let whole = limits(syntax).map(|limits| number(&limits)).unwrap_or_default();
    match syntax {
        Syntax::Number(_) => whole,
        Syntax::Range(_) | Syntax::Numbers(_) => format!(r"{whole}((\.\.=?|-){whole})?"),
        Syntax::Set(_) => format!("{whole}(-{whole})*"),
        Syntax::Chance => r"\s*([0-9]+\s*/\s*0*[1-9][0-9]*|0(\.[0-9]*)?|\.[0-9]+|1(\.0*)?)\s*".to_owned(),
        Syntax::Fraction => r"\s*-?(0|[1-9][0-9]*)(/[1-9][0-9]*|\.[0-9]+)?\s*".to_owned(),
        Syntax::Vector => format!(r"{0}:(\s*-)?{0}", number(&(0..=1_000))),
        Syntax::Pattern(pattern, _) => format!("({pattern})"),
    }
}

pub(super) fn item(syntax: &Syntax) -> Value {
    let mut shape = matching(&pattern(syntax));
    let (kind, limits) = match (syntax, limits(syntax)) {
        (Syntax::Chance, _) => ("number", Some(0..=1)),
        (Syntax::Fraction, _) => ("number", None),
        (_, None) => return shape,
        (_, limits) => ("integer", limits),
    };
    shape["type"] = json!([kind, "string"]);
    if let Some(limits) = limits {
        (shape["minimum"], shape["maximum"]) = (json!(limits.start()), json!(limits.end()));
    }
    shape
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
