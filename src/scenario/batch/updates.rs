//! Rewriting the wrong values of a file.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::files::{Kind, OutFile};
use crate::job::Refusal;
use crate::scenario::error::in_file;
use crate::scenario::update::{self, Change};
use crate::scenario::yaml::document::documents;
use crate::scenario::yaml::edit::spliced;
use crate::scenario::{Scenario, ScenarioError, file, read};
use crate::solve::Solver;
use crate::text::place;

#[derive(Default, Serialize)]
pub(crate) struct Updates {
    updated: Vec<Updated>,
    /// For each scenario or file that failed and is left as it is: where, and why.
    not_updated: Vec<String>,
}

#[derive(Serialize)]
struct Updated {
    file: String,
    #[serde(flatten)]
    change: Change,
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
    ) -> Result<Vec<Change>, Refusal> {
        let (out, refusal) =
            (OutFile::claim(path, Kind::ANY)?, |fault: ScenarioError| Refusal::input(in_file(path, &fault)));
        let bytes = || {
            let existing =
                out.existing()?.ok_or_else(|| Refusal::file("write", path, "it is not an ordinary file"))?;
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
                .map_err(|_| Refusal::file("write", path, "it would pass the limit of 16 MiB"))?;
            out.write(|| match bytes()? == old {
                true => Ok(new),
                false => Err(Refusal::file("write", path, "it has changed meanwhile")),
            })?;
        }
        Ok(changes)
    }
}

impl fmt::Display for Updates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Updated { file, change: Change { line, claim, old, new } } in &self.updated {
            writeln!(f, "updated {}: {claim}: {old} is now {new}", place(file, Some(*line)))?;
        }
        self.not_updated.iter().try_for_each(|why| writeln!(f, "not updated: {why}"))?;
        if self.updated.is_empty() && self.not_updated.is_empty() {
            writeln!(f, "Nothing was updated.")
        } else {
            Ok(())
        }
    }
}
