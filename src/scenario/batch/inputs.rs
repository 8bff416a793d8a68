//! From the paths that a user names to YAML documents.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files;
use crate::scenario::yaml::document::{Document, some_documents};
use crate::scenario::{ScenarioError, file};

/// One document of a file, or why the file has none.
pub(super) struct Input {
    pub(super) file: String,
    pub(super) document: Result<Document, ScenarioError>,
}

/// In the order given, and each folder by name. A file is read only when its turn comes, and only once.
pub(super) fn inputs(paths: &[PathBuf]) -> impl Iterator<Item = Input> + Send + '_ {
    let mut seen = HashSet::new();
    let files = paths.iter().flat_map(|path| match files(path) {
        // Alone it leaves nothing to check. Among others it must not go unnoticed.
        none if none.is_empty() && paths.len() > 1 => {
            vec![(path.clone(), Err(ScenarioError::of_file("has no .yaml or .yml file")))]
        }
        some => some,
    });
    files.filter(move |(path, _)| seen.insert(path.canonicalize().unwrap_or(path.clone()))).flat_map(
        |(path, found)| {
            let file: String = path.to_string_lossy().into();
            let documents = match found.and_then(|()| documents(&path)) {
                Ok(documents) => documents.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            };
            documents.into_iter().map(move |document| Input { file: file.clone(), document })
        },
    )
}

fn files(path: &Path) -> Vec<(PathBuf, Result<(), ScenarioError>)> {
    if files::is_standard_input(path) || !path.is_dir() {
        return vec![(path.to_owned(), Ok(()))];
    }
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible);
    let files = walk.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() && is_yaml(entry.path()) => {
            Some((entry.into_path(), Ok(())))
        }
        Ok(_) => None,
        Err(error) => {
            // A link back to a folder that is being read has no cause, and hides nothing.
            let (cause, path) = (error.io_error()?, error.path().unwrap_or(path));
            let may_hide_scenarios = !is_hidden(path) && (is_yaml(path) || path.is_dir());
            may_hide_scenarios
                .then(|| (path.to_owned(), Err(ScenarioError::of_file(format!("cannot be read: {cause}")))))
        }
    });
    files.collect()
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml"))
}

fn documents(path: &Path) -> Result<Vec<Document>, ScenarioError> {
    some_documents(&file::decode(&file::read(files::open(path))?)?)
}
