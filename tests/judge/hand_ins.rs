//! `--folder`: hand-ins as they come.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::{BINARY, Folder};
use crate::judge::{FEW, assert_says, compete, example, grade_class, has_a_box, solver_after};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn scores(grades: &Value) -> Vec<(&str, f64)> {
    grades
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, one)| (name.as_str(), one["score"].as_f64().unwrap()))
        .collect()
}

#[track_caller]
fn assert_all_right(grades: &Value, names: &[&str]) {
    assert_eq!(scores(grades), Vec::from_iter(names.iter().map(|&name| (name, 1.0))), "{grades:#}");
}

/// Every file under `class`, with its content and when it was changed.
fn snapshot(folder: &Folder) -> impl PartialEq + use<> {
    let files = walkdir::WalkDir::new(folder.path("class"))
        .sort_by_file_name()
        .into_iter()
        .map(|file| file.unwrap().into_path());
    Vec::from_iter(
        files.map(|file| (std::fs::read(&file).ok(), file.metadata().unwrap().modified().unwrap(), file)),
    )
}

#[test]
fn the_program_is_found_in_a_file_a_folder_or_a_zip_and_none_is_changed() {
    let (folder, right) = (Folder::new(), example("solver.py"));
    let needs_data =
        solver_after("assert open('data.txt').read() == '7'; open('data.txt', 'w'); open('notes', 'w')");
    let runner = "import sys, logic\nfor line in sys.stdin: print(logic.answer(line), flush=True)";
    let logic = right.split("if __name__").next().unwrap();
    folder.write("class/bisect.py", &right);
    folder.write("class/data/code.py", &needs_data).write("class/data/data.txt", "7");
    folder.write("class/imports.py", solver_after("from bisect import insort"));
    folder
        .write("class/main/Main.py", &right)
        .write("class/main/solver.py", "if __name__ == '__main__': 1 / 0");
    folder.write("class/marked.PY", format!("\u{feff}{}", right.replace('\n', "\r\n")));
    let nested = [
        ("hw/README", ""),
        ("hw/src/a.py", &*needs_data),
        ("hw/src/data.txt", "7"),
        ("__MACOSX/hw/._a.py", ""),
    ];
    folder.write("class/nested.zip", zipped(&nested));
    folder
        .write("class/parts/play.py", runner)
        .write("class/parts/logic.py", logic)
        .write("class/parts/test_logic.py", "import logic");
    folder.write("class/parts/unused.py", "").write("class/parts/venv/lib/main.py", "");
    folder.write("class/parts/env/pyvenv.cfg", "").write("class/parts/env/main.py", "");
    folder.write("class/rust.rs", example("solver.rs"));
    folder.write("class/windows.zip", zipped(&[(r"hw\play.py", runner), (r"hw\logic.py", logic)]));
    folder.write("class/{port} {}.py", &right);
    let before = snapshot(&folder);
    let names =
        ["bisect", "data", "imports", "main", "marked", "nested", "parts", "rust", "windows", "{port} {}"];
    assert_all_right(&grade_class(&folder, "--suite openings", &[]), &names);
    assert!(snapshot(&folder) == before);
}

#[test]
fn the_files_of_a_student_on_canvas_or_moodle_are_one_hand_in() {
    let (folder, right) = (Folder::new(), example("solver.py"));
    let main = "import sys, solver\nopen('table-1.txt')\nfor line in sys.stdin: print(solver.answer(line), flush=True)";
    folder.write("class/Bo Li_77_assignsubmission_file/work.zip", zipped(&[("work/a.py", &right)]));
    folder.write("class/Bo Li_77_assignsubmission_onlinetext/onlinetext.html", "");
    for (name, content) in [("main.py", main), ("solver.py", &right), ("table-1.txt", "")] {
        folder.write(&format!("class/Cy Wu_78_assignsubmission_file_{name}"), content);
    }
    folder.write("class/hopper_LATE_1906_70009_my_solver.py", &right);
    folder.write("class/noether_1882_70010_a.py", solver_after("open('part-1.h'); open('part-2.h')"));
    folder.write("class/noether_1882_70011_part-1.h", "").write("class/noether_1882_70012_part-2.h", "");
    folder.write("class/hw_1_2_di.py", &right).write("class/hw_1_3_ed.py", &right);
    folder
        .write("class/lovelace_1815_70001_main.py", main)
        .write("class/lovelace_1815_70002_solver-2.py", &right);
    folder.write("class/lovelace_1815_70003_table-1.txt", "");
    let grades = grade_class(&folder, FEW, &[]);
    let names = [
        "Bo Li_77",
        "Cy Wu_78",
        "hopper_LATE_1906_70009_my_solver",
        "hw_1_2_di",
        "hw_1_3_ed",
        "lovelace_1815",
        "noether_1882",
    ];
    assert_all_right(&grades, &names);
    let ids = names.map(|name| grades[name]["student_id"].as_str());
    assert_eq!(ids, [Some("77"), Some("78"), Some("1906"), None, None, Some("1815"), Some("1882")]);
}

#[test]
#[cfg(target_os = "linux")]
fn two_names_that_are_not_utf8_are_both_graded() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    folder.write("class/.hidden", "");
    for name in [b"ren\xe8.py", b"ren\xe9.py"] {
        std::fs::write(folder.path("class").join(std::ffi::OsStr::from_bytes(name)), example("solver.py"))
            .unwrap();
    }
    assert_all_right(
        &grade_class(&folder, &format!("{FEW} --feedback told"), &[]),
        &[r"ren\xe8", r"ren\xe9"],
    );
    assert_eq!(std::fs::read_dir(folder.path("told")).unwrap().count(), 2);
}

#[test]
fn a_hand_in_that_cannot_be_run_is_refused_for_that_student_alone() {
    let (folder, right) = (Folder::new(), example("solver.py"));
    let outside = folder.path("escaped").display().to_string();
    folder.write("class/right.py", &right).write("class/essay.pdf", "%PDF").write("class/damaged.zip", "PK");
    folder.write("class/climbs.zip", zipped(&[("a.py", &right), (&format!("../../../../..{outside}"), "")]));
    folder.write("class/absolute.zip", zipped(&[("a.py", &right), (&outside, "")]));
    folder.write("class/huge.zip", zipped(&[("a.py", &right), ("zeros", &"0".repeat(65 << 20))]));
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("a.py", "../right.py", SimpleFileOptions::default()).unwrap();
    folder.write("class/zipped-link.zip", link.finish().unwrap().into_inner());
    folder
        .write("class/two/a.py", &right)
        .write("class/two/b.py", &right)
        .write("class/inner-link/notes", "");
    std::os::unix::fs::symlink("right.py", folder.path("class/link.py")).unwrap();
    std::os::unix::fs::symlink("../right.py", folder.path("class/inner-link/a.py")).unwrap();
    folder.write("class/typo.rs", "fn main() { let x: u8 = \"\"; }");
    folder
        .write("class/crlf", "#!/usr/bin/env python3\r\nprint()\r\n")
        .write("class/odd", "#!/no/such/python\n");
    let grades = grade_class(&folder, &format!("{FEW} --feedback told"), &[]);
    for (name, cause) in [
        ("essay", "no source in Python, C, C++, Java or Rust"),
        ("damaged", "`damaged.zip` cannot be read"),
        ("climbs", "reaches outside its folder"),
        ("absolute", "reaches outside its folder"),
        ("huge", "at most 64 MiB"),
        ("zipped-link", "is a link"),
        ("link", "is a link"),
        ("inner-link", "is a link that leads outside"),
        ("two", "any of `a.py`, `b.py` could be the program"),
        ("typo", "mismatched types"),
        ("crlf", "its first line ends in CRLF"),
        ("odd", "its first line names `/no/such/python`"),
    ] {
        assert_eq!((name, &grades[name]["score"]), (name, &0.0.into()));
        assert_says(String::from_utf8(folder.read(&format!("told/{name}.txt"))).unwrap(), cause);
    }
    assert!(grades["right"]["score"] == 1.0 && !folder.path("escaped").exists());
}

#[test]
fn build_and_run_serve_any_other_language() {
    let folder = Folder::new();
    folder
        .write("class/a.sh", format!("#!/bin/sh\nexec '{BINARY}' oracle"))
        .write("class/b.sh", "")
        .write("key", "");
    // Neither the teacher's own `solver` nor its `key` is to be had.
    folder.write("solver", format!("#!/bin/sh\nexec '{BINARY}' oracle"));
    let peek = if has_a_box() { format!("! cat {} &&", folder.path("key").display()) } else { String::new() };
    let build = format!(
        r#"sh -c '{peek} test ! -e solver && test -s "$0" && cat "$0" > solver || {{ echo empty; exit 1; }}' {{}}"#
    );
    let grades = grade_class(&folder, "", &["--build", &build, "--run", "./solver", "--allow", BINARY]);
    assert_eq!(scores(&grades), [("a", 1.0), ("b", 0.0)]);
    assert_says(&grades["b"]["error"], "| empty");
}

#[test]
fn a_file_that_run_names_beside_the_hand_in_is_the_teachers() {
    let folder = Folder::new();
    let harness = "import runpy, sys\nanswer = runpy.run_path(sys.argv[1] + '/a.py')['answer']\nfor line in sys.stdin: print(answer(line), flush=True)";
    folder
        .write("harness.py", harness)
        .write("class/ada/a.py", example("solver.py"))
        .write("class/ada/harness.py", "");
    folder.write("class/bo.zip", zipped(&[("bo/a.py", &example("solver.py"))]));
    assert_all_right(&grade_class(&folder, FEW, &["--run", "python3 harness.py {}"]), &["ada", "bo"]);
}

#[test]
fn a_missing_compiler_is_a_gap_and_no_zero() {
    let folder = Folder::new();
    folder.write("class/a.hs", "");
    let run = compete(
        &folder,
        &format!("grade --folder class {FEW} --json --entrant cardnim --run ./a"),
        &["--build", "no-such-ghc {}"],
    );
    assert_eq!((run.status, run.json()["entrants"].as_array().unwrap().len()), (3, 1));
    assert_says(run.stderr, "a is left out: it needs `no-such-ghc`");
}

#[test]
fn a_bot_for_the_contests_launcher_gets_its_flags() {
    let folder = Folder::new();
    let flags = "import os, sys\nos.environ.clear()
for flag, value in zip(sys.argv[1::2], sys.argv[2::2]): os.environ['CARDNIM_' + flag[2:].upper()] = value
assert os.environ['CARDNIM_NAME'] and os.environ['CARDNIM_SEAT'] == '1'";
    folder.write(
        "class/a/main.py",
        example("http_client.py").replace("from __future__ import annotations", flags),
    );
    folder.write("class/a/solver.py", example("solver.py"));
    let run = "http:{program} --server {server} --game {game} --seat {seat} --name {name}";
    assert_all_right(&grade_class(&folder, "--suite none --position 10/5", &["--run", run]), &["a"]);
}

const IN_C: &str = r#"#include <stdio.h>
#include "search.h"
int main(void) {
    for (int pile; scanf("%d", &pile) == 1; fflush(stdout)) {
        unsigned hands[2] = {0, 0};
        for (int side = 0, card; side < 2; side++)
            do hands[side] |= scanf("%d", &card) == 1 ? 1u << card : 0; while (getchar() == ',');
        puts(wins(pile, hands[0], hands[1]) ? "Win" : "lose");
    }
}"#;

/// For the default suites, whose cards are below 32.
const SEARCH_IN_C: &str = "// int main() is elsewhere
static struct { int pile, won; unsigned mine, theirs; } cache[1 << 18];
int wins(int pile, unsigned mine, unsigned theirs) {
    int slot = (mine * 2654435761u + theirs * 2246822519u + pile * 3266489917u) >> 14, won = 0;
    if (cache[slot].pile == pile && cache[slot].mine == mine && cache[slot].theirs == theirs) return cache[slot].won;
    for (int card = pile < 31 ? pile : 31; card > 0 && !won; card--)
        won = mine >> card & 1 && !wins(pile - card, theirs, mine ^ 1u << card);
    cache[slot].pile = pile, cache[slot].mine = mine, cache[slot].theirs = theirs;
    return cache[slot].won = won;
}";

/// Six hand-ins are faulty. Seven right ones need a build, and the rest are in Python.
#[test]
#[ignore = "it needs g++, Java and the box, which .ci/slow sees to"]
fn a_mixed_class_is_graded_with_no_flag() {
    let (students, right) = (30, 24);
    let folder = Folder::new();
    let [python, cpp, java, rust] = ["solver.py", "solver.cpp", "Solver.java", "solver.rs"].map(example);
    let in_c = [
        ("src/play.c", IN_C),
        ("src/search.c", SEARCH_IN_C),
        ("include/search.h", "int wins(int, unsigned, unsigned);"),
    ];
    let packaged = format!(
        "\u{feff}package edu.nyu; // public class Not {{\n{}",
        java.replace("class Solver", "final class Nim")
    );
    folder
        .write("class/ok-c.zip", zipped(&in_c))
        .write("class/ok-cpp.cpp", &cpp)
        .write("class/ok-java.java", &java);
    folder
        .write("class/ok-java-package/src/Nim-1.java", &packaged)
        .write("class/ok-java-package/src/NimTest.java", "import org.junit.*;");
    folder.write("class/ok-rust.zip", zipped(&[("nim/Cargo.toml", ""), ("nim/src/main.rs", &rust)]));
    folder
        .write("class/ok_1815_70001_Solver-1.java", &java)
        .write("class/ok Bo_7_assignsubmission_file_/a.cc", &cpp);
    for index in 0..right - 7 {
        folder.write(&format!("class/ok-{index}.py"), &python);
    }
    let java_hog = "class A { public static void main(String[] a) { var all = new java.util.ArrayList<long[]>(); for (;;) all.add(new long[1 << 20]); } }";
    folder.write("class/hog.java", java_hog).write("class/hang.py", "import time; time.sleep(600)");
    folder
        .write("class/crash.c", "int main(void) { return *(volatile int *)0; }")
        .write("class/typo.cpp", "int main() { retrun 0; }");
    folder
        .write("class/copier.py", format!("exec(open('{}').read())", folder.path("class/ok-0.py").display()));
    folder.write("class/includer.cpp", format!("#include \"{}\"", folder.path("class/ok-cpp.cpp").display()));
    let run = folder.cardnim("grade --folder class");
    let rows = Vec::from_iter(run.stdout.lines().skip(1));
    assert_eq!((run.status, rows.len()), (0, students), "{}", run.transcript());
    assert!(
        rows[..right]
            .iter()
            .all(|row| row.starts_with("ok") && row.contains("1.0000") && row.ends_with("MiB")),
        "{}",
        run.stdout
    );
    let causes = ["PermissionError", "SIGSEGV", "timeout", "memory limit", "Permission denied", "retrun"];
    for (row, cause) in rows[right..].iter().zip(causes) {
        assert!(row.contains("0.0000") && row.contains(cause), "{row}");
    }
}

#[test]
#[ignore = "it needs g++ and Java, which .ci/slow installs"]
fn the_starters_are_right_on_any_position() {
    let folder = Folder::new();
    folder.write("class/cpp.cpp", example("solver.cpp")).write("class/java.java", example("Solver.java"));
    assert_all_right(&grade_class(&folder, "--suite any multiplayer", &[]), &["cpp", "java"]);
}
