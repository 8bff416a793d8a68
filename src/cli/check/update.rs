//! `check --update`: rewriting the wrong values of a file.

use std::path::Path;

use serde::Serialize;

use crate::cli::out_file::{Kind, OutFile};
use crate::cli::outcome::{Failure, in_file};
use crate::scenario::update::{self, Change};
use crate::scenario::yaml::document::documents;
use crate::scenario::yaml::edit::spliced;
use crate::scenario::{Scenario, ScenarioError, file, read};
use crate::solve::Solver;

/// The file is known by its scenarios, and it may have faulty ones too.
const KIND: Kind = Kind { accept: |_, _| Ok(()), only_grows: false };

#[derive(Default, Serialize)]
pub(super) struct Updates {
    pub(super) updated: Vec<Updated>,
    /// For each scenario or file that failed and is left as it is: where, and why.
    pub(super) not_updated: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Updated {
    pub(super) file: String,
    #[serde(flatten)]
    pub(super) change: Change,
}

impl Updates {
    /// Mends the scenarios of the file `name` that are `wanted`, each with a new `solver`. Says whether the file has
    /// changed.
    pub(super) fn file(
        &mut self,
        name: &str,
        wanted: &dyn Fn(&Scenario) -> bool,
        solver: &dyn Fn() -> Solver,
    ) -> bool {
        let changes = self.rewrite(Path::new(name), wanted, solver).unwrap_or_else(|failure| {
            self.not_updated.push(failure.message);
            Vec::new()
        });
        let has_changed = !changes.is_empty();
        self.updated.extend(changes.into_iter().map(|change| Updated { file: name.to_owned(), change }));
        has_changed
    }

    fn rewrite(
        &mut self,
        path: &Path,
        wanted: &dyn Fn(&Scenario) -> bool,
        solver: &dyn Fn() -> Solver,
    ) -> Result<Vec<Change>, Failure> {
        let (out, refusal) =
            (OutFile::claim(path, KIND)?, |fault: ScenarioError| Failure::input(in_file(path, &fault)));
        let bytes = || {
            let existing =
                out.existing()?.ok_or_else(|| Failure::file("write", path, "it is not an ordinary file"))?;
            file::read(Ok(existing)).map_err(refusal)
        };
        let old = bytes()?;
        let text = file::decode(&old).map_err(refusal)?;
        let (documents, mut plans, mut changes) = (documents(&text), Vec::new(), Vec::new());
        for document in documents.iter().filter(|one| {
            one.parse().is_ok_and(|root| read::posed(&root).is_ok_and(|(_, scenario)| wanted(&scenario)))
        }) {
            match update::plan(document, &solver()) {
                Ok((edits, more)) => {
                    plans.push((document, edits));
                    changes.extend(more);
                }
                Err(fault) => self.not_updated.push(in_file(path, &fault)),
            }
        }
        if !changes.is_empty() {
            let new = [file::mark(&old), &file::encode_like(&old, &spliced(&text, &plans))].concat();
            file::check_size(new.len())
                .map_err(|_| Failure::file("write", path, "it would pass the limit of 16 MiB"))?;
            out.write(|| match bytes()? == old {
                true => Ok(new),
                false => Err(Failure::file("write", path, "it has changed meanwhile")),
            })?;
        }
        Ok(changes)
    }
}
