//! Changes to a document, carried back into the text of its file.

use std::ops::Range;

use super::document::Document;

/// `text` takes the place of these bytes of a document.
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

impl Document {
    /// `edits` are in order, and do not overlap.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Self {
        let text = applied(&self.text, edits);
        Self { lines: text.lines().count(), text, first_line: self.first_line }
    }
}

/// The text of `file` after the edits to each of its documents, in order. Its line ends and marks stay as they are.
pub(crate) fn spliced(file: &str, documents: &[(&Document, Vec<Edit>)]) -> String {
    let (in_file, mut all) = (line_starts(file), Vec::new());
    for (document, edits) in documents {
        let in_document = line_starts(&document.text);
        let place = |offset: usize| {
            let line = in_document.partition_point(|&start| start <= offset) - 1;
            in_file[document.first_line - 1 + line] + offset - in_document[line]
        };
        all.extend(edits.iter().map(|Edit { range, text }| {
            let range = place(range.start)..place(range.end);
            // A new line ends as the one before it does.
            let line_end = || match file[..range.start].rfind(['\r', '\n']).map(|at| &file[..=at]) {
                Some(lines) if lines.ends_with("\r\n") => "\r\n",
                Some(lines) if lines.ends_with('\r') => "\r",
                _ => "\n",
            };
            Edit {
                text: if text.contains('\n') { text.replace('\n', line_end()) } else { text.clone() },
                range,
            }
        }));
    }
    applied(file, &all)
}

/// Past the byte order marks that a line may start with.
fn line_starts(text: &str) -> Vec<usize> {
    let ends =
        text.match_indices(['\r', '\n']).map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"));
    let starts = [0].into_iter().chain(ends.map(|at| at + 1));
    starts.map(|start| text.len() - text[start..].trim_start_matches('\u{feff}').len()).collect()
}

fn applied(text: &str, edits: &[Edit]) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        result.extend([&text[done..edit.range.start], &edit.text]);
        done = edit.range.end;
    }
    result + &text[done..]
}
