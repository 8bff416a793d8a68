//! Reading what users name, and replacing their files.

mod folder_lock;
mod out_file;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use out_file::{Kind, OutFile, check_start};

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// The file at `path`, or standard input for `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
