//! A scenario file as bytes: its size limit and its encoding.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ScenarioError;

const MAX_BYTES: usize = 16 << 20;

/// Everything in `source`, without reading far past the limit.
pub(crate) fn read(source: std::io::Result<impl Read>) -> Result<Vec<u8>, ScenarioError> {
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ScenarioError::of_file(format!("cannot be read: {error}")))?;
    check_size(bytes.len()).map(|()| bytes)
}

pub(crate) fn check_size(bytes: usize) -> Result<(), ScenarioError> {
    if bytes > MAX_BYTES {
        return Err(ScenarioError::of_file("is over the limit of 16 MiB for a scenario file"));
    }
    Ok(())
}

/// YAML has UTF-16 start with a byte order mark, or with the zero byte of an ASCII character.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xfe, 0xff, ..] | [0, ..] => UTF_16BE,
        [0xff, 0xfe, ..] | [_, 0, ..] => UTF_16LE,
        _ => UTF_8,
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ScenarioError> {
    match encoding_of(bytes).decode(bytes) {
        (text, ..) if text.chars().take(2).any(|c| c == '\0') => {
            Err(ScenarioError::at(1, "this is not UTF-8 or UTF-16 text"))
        }
        (text, _, false) => Ok(text),
        (text, encoding, true) => Err(ScenarioError::at(
            text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1,
            format!("this line is not valid {}: save the file as UTF-8", encoding.name()),
        )),
    }
}

/// The byte order mark that [`decode`] drops, if there is one.
pub(crate) fn mark(bytes: &[u8]) -> &[u8] {
    &bytes[..Encoding::for_bom(bytes).map_or(0, |(_, length)| length)]
}

/// `text` in the encoding of `model`.
pub(crate) fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    match encoding_of(model) {
        encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}
