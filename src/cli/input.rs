//! Lines from standard input.

use std::io::{self, BufRead, Read};

use crate::job::Refusal;

/// Far more than the largest position takes.
pub(super) const LONGEST_LINE: usize = 1 << 20;

/// The next line, of which no more than just over the limit is kept.
pub(super) fn next_line() -> Result<Option<String>, Refusal> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let mut read = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        read = read.and_then(|_| input.skip_until(b'\n'));
    }
    read.map_err(|error| Refusal::input(format!("cannot read the input: {error}")))?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
