//! Adding to a scenario file. What it holds stays as it is, byte for byte.

use std::fs::File;
use std::path::Path;

use super::error::in_file;
use super::yaml::document::documents;
use super::{Scenario, ScenarioError, file, read};
use crate::files::{Kind, OutFile};
use crate::job::Refusal;

/// A file with anything but sound scenarios in it may be something else altogether.
pub(crate) const KIND: Kind =
    Kind { accept: |path, existing| scenarios(path, existing).map(drop), only_grows: true };

/// What `out` holds now.
pub(crate) fn saved(out: &OutFile) -> Result<Vec<Scenario>, Refusal> {
    out.existing()?.map_or(Ok(Vec::new()), |file| scenarios(&out.path, file))
}

fn scenarios(path: &Path, existing: File) -> Result<Vec<Scenario>, Refusal> {
    let each = |bytes: Vec<u8>| {
        documents(&file::decode(&bytes)?).iter().map(|one| read::scenario(&one.parse()?)).collect()
    };
    file::read(Ok(existing)).and_then(each).map_err(|fault| refusal(path, &fault))
}

pub(crate) fn append(out: &OutFile, scenarios: &[Scenario]) -> Result<(), Refusal> {
    out.write(|| {
        let existing = out.existing()?.map_or(Ok(Vec::new()), |existing| file::read(Ok(existing)));
        existing.and_then(|bytes| appended(bytes, scenarios)).map_err(|fault| refusal(&out.path, &fault))
    })
}

fn refusal(path: &Path, fault: &ScenarioError) -> Refusal {
    Refusal::input(format!("nothing was added: {}", in_file(path, fault)))
}

/// `bytes`, then `scenarios` in the same encoding and with the same line ends.
fn appended(mut bytes: Vec<u8>, scenarios: &[Scenario]) -> Result<Vec<u8>, ScenarioError> {
    let (text, mut addition) = (file::decode(&bytes)?, String::new());
    if !text.is_empty() && !text.ends_with(['\n', '\r']) {
        addition.push('\n');
    }
    if !matches!(text.trim_end().rsplit(['\n', '\r']).next(), Some("" | "---")) {
        addition.push_str("---\n");
    }
    addition.push_str(&Vec::from_iter(scenarios.iter().map(Scenario::to_string)).join("---\n"));
    if text.contains("\r\n") {
        addition = addition.replace('\n', "\r\n");
    }
    bytes.extend(file::encode_like(&bytes, &addition));
    file::check_size(bytes.len())
        .map_err(|_| ScenarioError::of_file("would grow past the limit of 16 MiB"))?;
    Ok(bytes)
}
