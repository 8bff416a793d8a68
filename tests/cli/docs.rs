//! The manual says what the binary does.

use std::path::{Path, PathBuf};

use crate::common::{Folder, cardnim};

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(page)
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(path(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    let blocks: Vec<_> =
        fenced.filter_map(|block| block.strip_prefix(language)).map(|block| block[1..].to_owned()).collect();
    assert!(!blocks.is_empty(), "{page} has no {language} block");
    blocks
}

#[test]
fn transcripts_are_current() {
    for block in ["README.md", "docs/commands.md", "docs/house-rules.md"]
        .iter()
        .flat_map(|page| blocks(page, "console"))
    {
        for exchange in block.split("$ cardnim ").skip(1) {
            let (line, shown) = exchange.split_once('\n').unwrap();
            assert_eq!(cardnim(line).stdout, shown, "cardnim {line}");
        }
    }
}

#[test]
fn scenarios_pass() {
    for block in ["docs/scenarios.md", "docs/house-rules.md"].iter().flat_map(|page| blocks(page, "yaml")) {
        let run = Folder::new().cardnim_with(&["check", "-"], &block);
        assert_eq!(run.status, 0, "{}", run.transcript());
    }
}

#[test]
fn links_lead_to_files() {
    let folders = ["", "docs", "spec"].iter().flat_map(|folder| std::fs::read_dir(path(folder)).unwrap());
    let pages =
        folders.map(|entry| entry.unwrap().path()).filter(|page| page.extension() == Some("md".as_ref()));
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(page.parent().unwrap().join(link).exists(), "{} links to {link}", page.display());
        }
    }
}

#[test]
fn every_command_is_listed() {
    let (help, page) = (cardnim("--help").stdout, std::fs::read_to_string(path("docs/commands.md")).unwrap());
    let listing = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = listing.lines().filter(|line| !line.starts_with("   "));
    for command in commands.map(|line| line.split_whitespace().next().unwrap()) {
        assert!(command == "help" || page.contains(&format!("`{command}")), "{command}");
    }
}
