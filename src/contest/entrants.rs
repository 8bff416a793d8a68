//! The programs that `grade` and `match` compare.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::referee::contender::Contender;
use crate::job::Refusal;
use crate::process::{Launch, words};
use crate::text::{place, quoted};

const OWN: &str = "cardnim";
const PATH: &str = "{}";

pub(crate) struct Entrants {
    /// Each is `NAME=COMMAND`, or the name of our own bot.
    pub(crate) listed: Vec<String>,
    /// Each file or folder in it is one more.
    pub(crate) folder: Option<PathBuf>,
    /// The command for each of those.
    pub(crate) run: Option<String>,
}

pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) contender: Contender,
}

impl Entrants {
    /// At least one, each with its own name. A program has `timeout` for each reply.
    pub(crate) fn resolve(&self, timeout: Duration, own: &Contender) -> Result<Vec<Entrant>, Refusal> {
        let mut entrants = Vec::new();
        for text in &self.listed {
            let refusal = |cause: &str| Refusal::input(format!("--entrant {}: {cause}", quoted(text)));
            let (name, command) = match split(text) {
                _ if text.trim() == OWN => (OWN, OWN),
                Some((name, command)) if !name.trim().is_empty() => (name.trim(), command.trim()),
                _ => return Err(refusal("write NAME=COMMAND, in quotes, as in 'ada=python3 ada.py'")),
            };
            let contender = if command == OWN {
                own.clone()
            } else {
                contender(command, None, timeout).map_err(refusal)?
            };
            entrants.push(Entrant { name: name.to_owned(), contender });
        }
        if let Some(folder) = &self.folder {
            let command = self.run.as_deref().unwrap_or(PATH).trim();
            let refusal = |cause: &str| Refusal::input(format!("--run {}: {cause}", quoted(command)));
            if !command.contains(PATH) {
                return Err(refusal("put {} where each path goes, as in 'python3 {}'"));
            }
            for (name, path) in entries(folder)? {
                entrants.push(Entrant {
                    name,
                    contender: contender(command, Some(&path), timeout).map_err(refusal)?,
                });
            }
        }
        let mut names = HashSet::new();
        match entrants.iter().find(|entrant| !names.insert(&entrant.name)) {
            Some(twice) => Err(Refusal::input(format!("two entrants are named {}", quoted(&twice.name)))),
            None if entrants.is_empty() => {
                Err(Refusal::input("there is no entrant: give --entrant or --folder"))
            }
            None => Ok(entrants),
        }
    }
}

/// At the first `=` that has a name before it.
fn split(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('=').find(|(at, _)| *at > 0)?;
    Some((&text[..at], &text[at + 1..]))
}

/// `path` goes in after the command is split, so that nothing in it is read as a quote or a space.
fn contender(command: &str, path: Option<&Path>, timeout: Duration) -> Result<Contender, &'static str> {
    let (protocol, line) =
        command.split_once(':').filter(|(first, _)| ["tcp", "http"].contains(first)).unwrap_or(("", command));
    if protocol == "http" && line.starts_with("//") {
        return Err("after `http:` comes the command that starts the bot, not an address");
    }
    let filled = |word: String| {
        let parts = Vec::from_iter(word.split(PATH).map(OsString::from));
        parts.join(path.map_or(PATH.as_ref(), Path::as_os_str))
    };
    let words = words::split(line, !cfg!(windows)).ok_or("a quote is not closed")?;
    let launch = Launch { words: words.into_iter().map(filled).collect(), timeout };
    match protocol {
        _ if launch.words.is_empty() => Err("the command is empty"),
        "tcp" => Ok(Contender::Tcp(launch, None)),
        "http" => Ok(Contender::Http(launch, None)),
        _ if launch.takes_port() => Err("{port} is for a command that starts with `tcp:` or `http:`"),
        _ => Ok(Contender::Line(launch)),
    }
}

/// By name, less what is hidden or left by tools. A file's name loses its ending, unless two would then be alike.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, Refusal> {
    let listed =
        std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| Refusal::file("read", folder, error))?;
    let whole = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    paths.retain(|path| !whole(path).starts_with('.') && !whole(path).starts_with("__"));
    paths.sort();
    if paths.is_empty() {
        return Err(Refusal::input(format!("--folder: {} is empty", place(folder, None))));
    }
    let short = |path: &PathBuf| if path.is_dir() { whole(path) } else { whole(&path.with_extension("")) };
    let shorts = Vec::from_iter(paths.iter().map(short));
    let named = paths.iter().zip(&shorts).map(|(path, short)| {
        let is_alone = shorts.iter().filter(|other| *other == short).count() == 1;
        (if is_alone { short.clone() } else { whole(path) }, path.clone())
    });
    Ok(named.collect())
}
