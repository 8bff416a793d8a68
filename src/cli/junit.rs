//! JUnit XML, for the test reports of CI systems.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::out_file::{Kind, OutFile, check_start};
use super::outcome::Failure;
use crate::text::printable;

pub(super) const KIND: Kind = Kind {
    accept: |path, file| {
        check_start(path, file, "a JUnit report", |start| {
            let mut tags = start.trim_start().split('<').filter(|tag| !tag.starts_with(['?', '!']));
            tags.next() == Some("") && tags.next().is_some_and(|root| root.starts_with("testsuite"))
        })
    },
    only_grows: false,
};

pub(super) struct Case {
    /// Neighbouring cases of one file are a suite. Without one, the suite is the report's.
    pub(super) file: Option<String>,
    pub(super) line: Option<usize>,
    pub(super) name: String,
    pub(super) time: Duration,
    pub(super) result: CaseResult,
}

/// The first line of a text is also the case's message.
pub(super) enum CaseResult {
    Passed,
    /// Something is wrong.
    Failed(String),
    /// Nothing could be established.
    Error(String),
    /// It was not done in full, and that was allowed.
    Skipped(String),
}

pub(super) fn write(out: &OutFile, title: &str, cases: &[Case]) -> Result<(), Failure> {
    let (mut report, mut uses) = (Report::new(title), HashMap::new());
    for cases in cases.chunk_by(|a, b| a.file == b.file) {
        let file = cases[0].file.as_deref();
        let (mut suite, class) =
            (TestSuite::new(printable(file.unwrap_or(title))), file.map_or(title.to_owned(), class_of));
        for case in cases {
            // GitLab shows only one case of each class and name.
            let mut name = printable(&case.name);
            while let count @ 2.. =
                *uses.entry((class.clone(), name.clone())).and_modify(|count| *count += 1).or_insert(1)
            {
                name += &format!(" ({count})");
            }
            let mut test = TestCase::new(name, status(&case.result));
            test.set_classname(&class).set_time(case.time);
            test.extra.extend(file.map(|file| ("file".into(), printable(file).into())));
            test.extra.extend(case.line.map(|line| ("line".into(), line.to_string().into())));
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    out.write(|| report.to_string().map_err(|error| Failure::file("write", &out.path, error)))
}

/// `fixtures.article.five-stones`. Jenkins takes what follows the last dot for the class, and the rest for its package.
fn class_of(file: &str) -> String {
    let stem = Path::new(file).with_extension("");
    let parts = stem.iter().map(|part| printable(&part.to_string_lossy()).replace('.', "_"));
    Vec::from_iter(parts.filter(|part| !["_", "__", "/"].contains(&part.as_str()))).join(".")
}

fn status(result: &CaseResult) -> TestCaseStatus {
    let (mut status, text) = match result {
        CaseResult::Passed => return TestCaseStatus::success(),
        CaseResult::Failed(text) => (TestCaseStatus::non_success(NonSuccessKind::Failure), text),
        CaseResult::Error(text) => (TestCaseStatus::non_success(NonSuccessKind::Error), text),
        CaseResult::Skipped(text) => (TestCaseStatus::skipped(), text),
    };
    let lines: Vec<String> = text.lines().map(printable).collect();
    status.set_message(lines.first().map_or("", String::as_str)).set_description(lines.join("\n"));
    status
}
