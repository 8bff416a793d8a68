//! A file as its documents, and the places of faults in them.

use crate::scenario::ScenarioError;

/// One document's text, with `\n` for every line end.
#[derive(serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Document {
    pub(crate) text: String,
    pub(super) first_line: usize,
    pub(super) lines: usize,
}

/// Splits `text` at `---` and `...`, which at the start of a line can be nothing else in YAML. A fault in one
/// document then leaves the others readable.
pub(crate) fn documents(text: &str) -> Vec<Document> {
    let mut documents = Vec::new();
    let (mut current, mut has_begun) = (Document { text: String::new(), first_line: 1, lines: 0 }, false);
    for (index, line) in text.replace("\r\n", "\n").replace('\r', "\n").split_inclusive('\n').enumerate() {
        // Files that were joined with `cat` keep their byte order marks.
        let line = line.trim_start_matches('\u{feff}');
        let ends = after_marker(line, "...").is_some_and(is_comment);
        if ends || (has_begun && after_marker(line, "---").is_some()) {
            let next = Document { text: String::new(), first_line: index + 1 + usize::from(ends), lines: 0 };
            documents.extend(Some(std::mem::replace(&mut current, next)).filter(Document::has_content));
            has_begun = false;
        }
        if !ends {
            has_begun |= !is_comment(line) && !line.starts_with('%');
            current.text.push_str(line);
            current.lines += 1;
        }
    }
    documents.extend(Some(current).filter(Document::has_content));
    documents
}

/// The same for a file that must hold a scenario.
pub(crate) fn some_documents(text: &str) -> Result<Vec<Document>, ScenarioError> {
    Some(documents(text))
        .filter(|found| !found.is_empty())
        .ok_or_else(|| ScenarioError::at(1, "there is no scenario here"))
}

/// The rest of `line`, if it starts with `marker` as a word of its own.
fn after_marker<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    line.strip_prefix(marker).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '\n']))
}

/// Whether `line` is blank or only a comment.
fn is_comment(line: &str) -> bool {
    matches!(line.trim_start_matches([' ', '\t', '\n']).chars().next(), None | Some('#'))
}

impl Document {
    fn has_content(&self) -> bool {
        !self.text.lines().all(|line| is_comment(after_marker(line, "---").unwrap_or(line)))
    }

    /// The line in the file of `line` in this document. The parser puts an empty value at the end a line late.
    pub(super) fn line(&self, line: usize) -> usize {
        self.first_line + line.min(self.lines).max(1) - 1
    }

    /// A fault at the end of the text belongs to its last line, not to the next document.
    pub(super) fn syntax_error(&self, line: usize, cause: &str) -> ScenarioError {
        let line = line.min(self.text.trim_end().lines().count());
        let text = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let has_pasted_space =
            |text: &str| text.contains(":\u{a0}") || text.trim_start_matches(' ').starts_with('\u{a0}');
        let pasted =
            self.text.lines().take(line).position(has_pasted_space).filter(|index| index + 2 >= line);
        if let Some(index) = pasted {
            let cause = "not valid YAML: a no-break space (U+00A0) stands where a plain space is needed";
            return ScenarioError::at(self.line(index + 1), cause);
        }
        let hint = if text.starts_with("```") {
            " (remove the Markdown code fence)"
        } else if text.contains("cards: -") {
            " (write an empty hand as `[]`)"
        } else {
            ""
        };
        let cause = crate::text::printable(cause);
        ScenarioError::at(self.line(line), format!("not valid YAML: {cause}{hint}"))
    }

    pub(super) fn check_characters(&self) -> Result<(), ScenarioError> {
        // U+2028 and U+2029 end a line in YAML 1.1 and not in 1.2, so tools would read the file differently.
        let forbidden = |c: char| {
            (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        for (index, line) in self.text.split('\n').enumerate() {
            if let Some(character) = line.chars().find(|&c| forbidden(c)) {
                let code = u32::from(character);
                let cause = format!(
                    "the character U+{code:04X} is allowed only as \"\\u{code:04X}\", in double quotes"
                );
                return Err(ScenarioError::at(self.line(index + 1), cause));
            }
        }
        Ok(())
    }
}
