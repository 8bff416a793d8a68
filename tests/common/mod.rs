//! Runs the binary as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The binary under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_cardnim");

/// A finished run.
pub struct Run {
    /// Its exit status.
    pub status: i32,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl Run {
    /// Standard output, which must be JSON.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error} in:\n{}", self.transcript()))
    }

    /// Both streams, and the status.
    pub fn transcript(&self) -> String {
        format!("{}{}[exit status {}]\n", self.stdout, self.stderr, self.status)
    }
}

/// A scratch folder to run in.
pub struct Folder(tempfile::TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Folder {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where `name` is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Makes a file, and its folders.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// The bytes of a file.
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `line` is split at spaces.
    pub fn cardnim(&self, line: &str) -> Run {
        self.cardnim_with(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    /// Runs with these arguments and this input.
    pub fn cardnim_with(&self, args: &[&str], stdin: &str) -> Run {
        run_in(self.0.path(), args, stdin)
    }
}

/// Runs in the root of the repository. `line` is split at spaces.
pub fn cardnim(line: &str) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &line.split_whitespace().collect::<Vec<_>>(), "")
}

fn run_in(folder: &Path, args: &[&str], stdin: &str) -> Run {
    let mut command = Command::new(BINARY);
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.to_owned());
    // The command may end without reading it all.
    let feeder = std::thread::spawn(move || drop(pipe.write_all(stdin.as_bytes())));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("no signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
