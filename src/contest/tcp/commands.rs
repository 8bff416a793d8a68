//! Finding commands in a stream that has no delimiter.

const GETSTATE: &[u8] = b"getstate";
const SENDMOVE: &[u8] = b"sendmove";
/// More than this without a whole command is junk.
const LONGEST: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    GetState,
    /// With the card as it was written.
    SendMove(String),
    Junk(String),
}

#[derive(Default)]
pub(super) struct Commands(Vec<u8>);

impl Commands {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// The next whole command. `sendmove 1` could go on as `sendmove 12`, so with nothing after it, it counts
    /// only once the stream `is_quiet`.
    pub(super) fn next(&mut self, is_quiet: bool) -> Option<Command> {
        self.take(self.0.iter().take_while(|&&byte| is_separator(byte)).count());
        let bytes = &self.0[..];
        if bytes.starts_with(GETSTATE) {
            self.take(GETSTATE.len());
            return Some(Command::GetState);
        }
        if let Some(rest) = bytes.strip_prefix(SENDMOVE) {
            let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
            let argument = &rest[spaces..];
            let end = (0..argument.len())
                .find(|&at| is_separator(argument[at]) || may_start_command(&argument[at..]));
            let is_whole = (is_quiet && !argument.is_empty()) || bytes.len() > LONGEST;
            let length = end.or(is_whole.then_some(argument.len()))?;
            self.take(SENDMOVE.len() + spaces);
            return Some(Command::SendMove(self.take(length)));
        }
        let junk = (0..bytes.len()).find(|&at| may_start_command(&bytes[at..])).unwrap_or(bytes.len());
        (junk > 0).then(|| Command::Junk(self.take(junk).trim_end().to_owned()))
    }

    fn take(&mut self, length: usize) -> String {
        String::from_utf8_lossy(self.0.drain(..length).as_slice()).into_owned()
    }
}

/// Whether the real server would miss a command of this one `read`. It drops the line ends, and takes the first
/// word, or the first two.
pub(super) fn is_misread(read: &[u8]) -> bool {
    let mut commands = Commands(read.to_vec());
    let mut meant = Vec::from_iter(std::iter::from_fn(|| commands.next(true)));
    meant.retain(|command| !matches!(command, Command::Junk(_)));
    // Asking twice is one question.
    meant.dedup_by(|later, earlier| (later, earlier) == (&mut Command::GetState, &mut Command::GetState));
    let text = String::from_utf8_lossy(read).replace(['\r', '\n'], "");
    let understood = match text.split(' ').collect::<Vec<_>>()[..] {
        ["getstate", ..] => vec![Command::GetState],
        ["sendmove", card, ..] => vec![Command::SendMove(card.to_owned())],
        _ => Vec::new(),
    };
    meant != understood || commands.0.starts_with(SENDMOVE)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0
}

fn may_start_command(bytes: &[u8]) -> bool {
    [GETSTATE, SENDMOVE].iter().any(|word| bytes.starts_with(word) || word.starts_with(bytes))
}

#[cfg(test)]
mod tests {
    use super::{Command, Commands, is_misread};

    #[test]
    fn commands_are_found_wherever_the_stream_is_cut() {
        let stream = b"getstatesendmove 12getstate\r\nsendmove 3 sendmove 45\0sendmove 6sendmove 78";
        let card = |text: &str| Command::SendMove(text.to_owned());
        let expected =
            [Command::GetState, card("12"), Command::GetState, card("3"), card("45"), card("6"), card("78")];
        for chunk_length in 1..=stream.len() {
            let (mut commands, mut found) = (Commands::default(), Vec::new());
            for chunk in stream.chunks(chunk_length) {
                commands.push(chunk);
                found.extend(std::iter::from_fn(|| commands.next(false)));
            }
            found.extend(commands.next(true));
            assert_eq!(found, expected, "in chunks of {chunk_length}");
        }
    }

    #[test]
    fn the_real_server_takes_one_whole_command_from_a_read() {
        for read in [
            "getstate",
            "getstate\r\n",
            "sendmove 12",
            "sendmove 4 \n",
            "getstate \ngetstate \n",
            "hello",
            "\n",
        ] {
            assert!(!is_misread(read.as_bytes()), "{read:?}");
        }
        for read in [
            "sendmove 4getstate",
            "sendmove 4 getstate",
            "sendmove 4\ngetstate\n",
            "sendmove",
            "getstate\0",
            "sendmove  4",
        ] {
            assert!(is_misread(read.as_bytes()), "{read:?}");
        }
    }

    #[test]
    fn junk_does_not_hide_the_next_command() {
        let mut commands = Commands::default();
        commands.push(b"hello\ngetstate");
        assert_eq!(commands.next(false), Some(Command::Junk("hello".to_owned())));
        assert_eq!(commands.next(false), Some(Command::GetState));
    }
}
