//! The flags that name the programs of `grade` and `match`.

use std::path::PathBuf;

use clap::Args;

use crate::contest::Entrants;

#[derive(Args)]
#[command(next_help_heading = "Entrants")]
pub(super) struct EntrantArgs {
    /// NAME=COMMAND, or cardnim for our own bot. The command speaks the line protocol, unless it starts with tcp: or
    /// http:. Quotes group words, and no shell runs it. Repeatable
    #[arg(long, value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    entrant: Vec<String>,
    /// Also enter each file or folder in this one, under its own name
    #[arg(long, value_name = "FOLDER")]
    folder: Option<PathBuf>,
    /// The command for each entry of --folder, with {} for its path [default: {}]
    #[arg(long, value_name = "COMMAND", requires = "folder")]
    run: Option<String>,
}

impl From<EntrantArgs> for Entrants {
    fn from(EntrantArgs { entrant, folder, run }: EntrantArgs) -> Self {
        Self { listed: entrant, folder, run }
    }
}
