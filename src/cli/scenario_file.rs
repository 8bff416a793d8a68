//! Adding to a scenario file. What it holds stays as it is, byte for byte.

use std::fs::File;
use std::path::Path;

use super::out_file::{Kind, OutFile};
use super::outcome::{Failure, in_file};
use crate::scenario::yaml::document::documents;
use crate::scenario::{Scenario, ScenarioError, file, read};

/// A file with anything but sound scenarios in it may be something else altogether.
pub(super) const KIND: Kind =
    Kind { accept: |path, existing| scenarios(path, existing).map(drop), only_grows: true };

/// What `out` holds now.
pub(super) fn saved(out: &OutFile) -> Result<Vec<Scenario>, Failure> {
    out.existing()?.map_or(Ok(Vec::new()), |file| scenarios(&out.path, file))
}

fn scenarios(path: &Path, existing: File) -> Result<Vec<Scenario>, Failure> {
    let each = |bytes: Vec<u8>| {
        documents(&file::decode(&bytes)?).iter().map(|one| read::scenario(&one.parse()?)).collect()
    };
    file::read(Ok(existing)).and_then(each).map_err(|fault| refusal(path, &fault))
}

pub(super) fn append(out: &OutFile, scenarios: &[Scenario]) -> Result<(), Failure> {
    out.write(|| {
        let existing = out.existing()?.map_or(Ok(Vec::new()), |existing| file::read(Ok(existing)));
        existing.and_then(|bytes| appended(bytes, scenarios)).map_err(|fault| refusal(&out.path, &fault))
    })
}

fn refusal(path: &Path, fault: &ScenarioError) -> Failure {
    Failure::input(format!("nothing was added: {}", in_file(path, fault)))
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
