//! An output replaces only an empty file or one of its own kind, and its path is checked before the work.

use std::fs;

use crate::common::Folder;

const SCENARIO: &str =
    "name: same\nstones: 5\nplayers: [{cards: 1..3}, {cards: 1..3}]\nexpect: {winner: Bob}\n";

/// Each lacks only the path, and would work for longer than any test.
const ENDLESS: [&str; 4] = [
    "check huge.yaml --timeout 99999 --junit",
    "new 5000 1..200 1..200 --out",
    "prove 5000 1..200 1..200 --out",
    "atlas --stones 5000 --cards 200 --out",
];
const QUICK: [&str; 4] = [
    "check a.yaml --junit",
    "new 5 1..3 1..3 --out",
    "prove 5 1..3 1..3 --out",
    "atlas --stones 5 --cards 3 --out",
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("a.yaml", SCENARIO)
        .write("huge.yaml", SCENARIO.replace("5\n", "5000\n").replace("1..3", "1..200"));
    folder
}

#[test]
fn each_output_takes_an_empty_file_and_its_own_kind_and_no_other() {
    let folder = folder();
    for (own, command) in QUICK.iter().enumerate() {
        folder.write(&own.to_string(), "");
        for _ in 0..2 {
            assert_eq!(folder.cardnim(&format!("{command} {own}")).status, 0, "{command}");
        }
    }
    folder.write("4", "Buy milk.\n").write("5", "<?xml version=\"1.0\"?>\n<project><testsuites/></project>");
    for (own, command) in ENDLESS.iter().enumerate() {
        for other in (0..6).filter(|&other| other != own).map(|other| other.to_string()) {
            let before = folder.read(&other);
            let run = folder.cardnim(&format!("{command} {other}"));
            assert_eq!((run.status, folder.read(&other)), (2, before), "{command} {other}");
        }
    }
}

#[test]
fn a_path_that_cannot_be_written_is_found_first() {
    let folder = folder();
    #[cfg(unix)]
    std::os::unix::fs::symlink("loop", folder.path("loop")).unwrap();
    let paths = &["missing/x", "a.yaml/x", "missing/", ".", "loop"][..4 + usize::from(cfg!(unix))];
    for (command, path) in ENDLESS.iter().flat_map(|command| paths.iter().map(move |path| (command, path))) {
        let run = folder.cardnim(&format!("{command} {path}"));
        assert!(run.status == 2 && run.stderr.contains(&format!("cannot write {path}")), "{command} {path}");
    }
    assert_eq!(folder.path("loop").is_symlink(), cfg!(unix));
}

#[cfg(unix)]
#[test]
fn a_stream_that_leads_to_a_log_is_added_to() {
    let folder = folder();
    for redirect in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        folder.write("log", "earlier\n");
        let script = format!("\"$0\" check a.yaml --junit {redirect}");
        let mut shell = std::process::Command::new("sh");
        let run =
            shell.args(["-c", &script, crate::common::BINARY]).current_dir(folder.path("")).output().unwrap();
        let log = String::from_utf8(folder.read("log")).unwrap();
        assert!(
            run.status.success() && log.starts_with("earlier\n") && log.contains("</testsuites>"),
            "{log}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_owner_is_kept() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = folder();
    for (index, command) in QUICK.iter().enumerate() {
        let path = folder.write(&index.to_string(), "").path(&index.to_string());
        // Only root can give a file away. For others this shows only that their own stays theirs.
        let _ = chown(&path, Some(1234), Some(5678));
        let owner = || fs::metadata(&path).map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        assert_eq!((folder.cardnim(&format!("{command} {index}")).status, owner()), (0, before));
    }
}

#[test]
fn junit_cases_are_unique_and_know_their_place() {
    let folder = Folder::new();
    folder
        .write("v1.2/a.yaml", format!("{SCENARIO}---\n{SCENARIO}"))
        .write("v1.2/a.yml", SCENARIO.replace("same", "same (2)"));
    assert_eq!(folder.cardnim("check ./v1.2/a.yaml v1.2/a.yml --junit report.xml").status, 0);
    let xml = fs::read_to_string(folder.path("report.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let place = |case: roxmltree::Node| {
        [case.attribute("classname"), case.attribute("name"), case.parent().unwrap().attribute("file")]
            .map(|text| text.unwrap().to_owned())
    };
    assert_eq!(
        Vec::from_iter(cases.map(place)),
        [
            ["v1_2.a", "same", "./v1.2/a.yaml"],
            ["v1_2.a", "same (2)", "./v1.2/a.yaml"],
            ["v1_2.a", "same (2) (2)", "v1.2/a.yml"]
        ]
    );
}

/// The lists are within those of `junit-10.xsd`, in Jenkins's xUnit plugin, which allows no other attribute.
#[test]
fn junit_has_only_what_the_strictest_schema_allows() {
    let folder = folder();
    folder.write("b.yaml", format!("{}---\nname: broken", SCENARIO.replace("Bob", "Alice")));
    assert_eq!(folder.cardnim("check a.yaml b.yaml --junit report.xml").status, 2);
    let xml = fs::read_to_string(folder.path("report.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let shape = |node: roxmltree::Node| {
        let attributes = Vec::from_iter(node.attributes().map(|attribute| attribute.name()));
        format!("{}: {}", node.tag_name().name(), attributes.join(" "))
    };
    let shapes = std::collections::BTreeSet::from_iter(
        document.descendants().filter(|node| node.is_element()).map(shape),
    );
    assert_eq!(
        Vec::from_iter(shapes),
        [
            "error: message",
            "failure: message",
            "testcase: name classname time",
            "testsuite: name tests failures errors file",
            "testsuites: name tests failures errors"
        ]
    );
}
