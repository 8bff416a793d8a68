//! A command line that cannot be parsed.

use std::ffi::OsString;
use std::path::Path;

use clap::Error;
use clap::error::{ContextKind, ErrorKind};

use super::output;
use crate::job::Refusal;
use crate::render::junit::{Case, Junit};
use crate::status::Status;
use crate::text::printable;

/// Reports `error` in each way that `words` ask for a result. They start with the command's name.
pub(super) fn report(error: &Error, words: &[OsString], is_json: bool) -> Status {
    if !error.use_stderr() {
        // Help or the version, which was asked for.
        error.exit();
    }
    let own = Vec::from_iter(words.iter().take_while(|&word| word != "--"));
    let advice =
        Some(words).filter(|_| own.len() == words.len()).and_then(|words| missing_dashes(error, words));
    let text = error.to_string();
    let brief = text.split("\n\n").next().unwrap_or(&text).trim_start_matches("error: ");
    let refusal = Refusal::input(advice.as_deref().unwrap_or(brief));
    if let Some(command @ ("check" | "judge")) = words.first().and_then(|word| word.to_str()) {
        let apart = own.windows(2).filter(|pair| pair[0] == "--junit").map(|pair| Path::new(pair[1]));
        let joined = own.iter().filter_map(|word| word.to_str()?.strip_prefix("--junit=")).map(Path::new);
        if let Some(path) = apart.chain(joined).find(|path| !path.to_string_lossy().starts_with('-')) {
            // The usage error is the one to tell of.
            let _ = Junit::claim(path, command).and_then(|junit| junit.write(&[Case::of_refusal(&refusal)]));
        }
    }
    if is_json || advice.is_some() {
        return output::refusal(&refusal, is_json);
    }
    // There is nowhere left to report a failure to.
    let _ = error.print();
    refusal.status
}

/// Where `--` goes among `words`, which have none, if they look as if they name a program.
fn missing_dashes(error: &Error, words: &[OsString]) -> Option<String> {
    let command = words.first()?.to_str().filter(|command| ["judge", "bot"].contains(command))?;
    let mut words = Vec::from_iter(words.iter().map(|word| printable(&word.to_string_lossy())));
    let stray = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let place = words.iter().rposition(|word| Some(word) == stray.as_ref() && !word.starts_with('-'));
    let example = match (error.kind(), place) {
        (ErrorKind::UnknownArgument, Some(place)) => {
            words.insert(place, "--".to_owned());
            words.join(" ")
        }
        // A flag that takes several words may have taken the program's too.
        (ErrorKind::MissingRequiredArgument, _) => format!("{command} --suite any -- python3 solver.py"),
        _ => return None,
    };
    Some(format!("the program's command goes last, after `--`, as in `cardnim {example}`"))
}
