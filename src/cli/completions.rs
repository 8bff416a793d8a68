use clap::{Args, Command};
use clap_complete::Shell;

use super::outcome::{Outcome, Status};
use super::output;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "For bash, add this to ~/.bashrc:\n  source <(cardnim completions bash)")]
pub(super) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut command: Command) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "cardnim", &mut script);
        output::text(String::from_utf8_lossy(&script))?;
        Ok(Status::Passed)
    }
}
