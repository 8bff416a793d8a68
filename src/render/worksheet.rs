//! Puzzles and their worked solutions as Markdown.

use crate::game::Names;
use crate::strategy::Puzzle;
use crate::text::printable;

const RULES: &str = "\
Players take turns. On your turn, play one of your cards, and take exactly that many stones from the pile. A card is
played only once. Whoever takes the last stone wins. If you play a card larger than the pile, or have none that fits,
you are out, and the last player left wins.";

#[derive(Default)]
pub(crate) struct Worksheet {
    count: usize,
    has_house_rules: bool,
    puzzles: String,
    solutions: String,
}

impl Worksheet {
    /// The names of `puzzle` and in `solution` are [`plain_names`].
    pub(crate) fn add(&mut self, title: &str, puzzle: &Puzzle, solution: &str, source: Option<&str>) {
        self.count += 1;
        self.has_house_rules |= !puzzle.start.rules().is_plain();
        let heading = format!("\n### {}. {}\n\n", self.count, plain(title));
        let question = match puzzle.team {
            Some(team) => format!("Can the team of {} force a win, and how?", puzzle.names.of_team(team)),
            None if puzzle.position.still_in().count() > 2 => {
                "Can anyone force a win alone, and how?".to_owned()
            }
            None => "Who can force a win, and how?".to_owned(),
        };
        self.puzzles += &format!("{heading}{}\n\n{question}\n", puzzle.restated());
        self.solutions += &format!("{heading}{}", spaced(solution.trim_start()));
        self.solutions.extend(source.map(|source| format!("\nSource: {}\n", plain(source))));
    }

    pub(crate) fn finish(self) -> String {
        let amended = if self.has_house_rules {
            " Where a puzzle has a house rule, that rule comes first."
        } else {
            ""
        };
        format!(
            "# Card Nim\n\n{RULES}{amended}\n\n## Puzzles\n{}\n---\n\n## Solutions\n{}",
            self.puzzles, self.solutions
        )
    }
}

/// With a blank line before and after each list.
fn spaced(prose: &str) -> String {
    let is_item = |line: &str| line.trim_start().starts_with("- ");
    let lines = Vec::from_iter(prose.lines().filter(|line| !line.is_empty()));
    let blocks =
        lines.chunk_by(|one, next| is_item(one) && is_item(next)).map(|block| block.join("\n") + "\n");
    Vec::from_iter(blocks).join("\n")
}

pub(crate) fn plain_names(names: &Names) -> Names {
    names.map(plain)
}

/// Markdown that shows `text` as it is, within a line or at the start of one.
fn plain(text: &str) -> String {
    let (text, mut plain) = (printable(text.trim()), String::new());
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let is_numbering = ".)".contains(character)
            && before.bytes().all(|byte| byte.is_ascii_digit())
            && (after.is_empty() || after.starts_with(' '));
        if "\\`*_[]<>&#|~$^{}@".contains(character)
            || (index == 0 && "-+=:".contains(character))
            || is_numbering
        {
            plain.push('\\');
        }
        plain.push(character);
    }
    plain
}
