//! Text as YAML that every reader, of version 1.1 too, gives back as that text.

use crate::text::needs_escape;

pub(crate) fn flow_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// `text` as the value of a key on a line of its own.
pub(crate) fn block_scalar(text: &str) -> String {
    match serde_yaml::to_string(text) {
        Ok(yaml) if yaml.trim_end() == text && has_an_old_type(text) => double_quoted(text),
        Ok(yaml) if !text.contains(needs_escape) && yaml.lines().count() == 1 => {
            yaml.trim_end_matches('\n').to_owned()
        }
        _ => double_quoted(text),
    }
}

/// Whether YAML 1.1 may take bare `text` for something else, which `serde_yaml` does not know: a boolean, a
/// special key, a date, or a number such as `12:30` or `1_000`. None of those has `..`, and only a time has a space.
fn has_an_old_type(text: &str) -> bool {
    let is_number_like = text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
        && !text.contains("..")
        && (text.contains(':') || !text.contains(' '));
    is_number_like
        || ["y", "n", "yes", "no", "on", "off", "=", "<<"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// `text` inside brackets or braces, where more characters have a meaning.
pub(crate) fn flow_scalar(text: &str) -> String {
    if text.contains([',', '[', ']', '{', '}', ':', '?']) || text.ends_with('-') {
        double_quoted(text)
    } else {
        block_scalar(text)
    }
}

pub(crate) fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ if !needs_escape(character) => quoted.push(character),
            ..='\u{ffff}' => quoted += &format!("\\u{:04X}", u32::from(character)),
            _ => quoted += &format!("\\U{:08X}", u32::from(character)),
        }
    }
    quoted + "\""
}
