//! The `atlas` command, its files, and the published map.

mod files;
mod grid;
mod picture;
mod published;
mod shards;
mod verify;

use std::path::PathBuf;
use std::process::{Child, Command};

use crate::common::{BINARY, Folder, Run};
use cardnim::{Card, Position, Seat, Solver};

const HEADER: &str = "players,stones,cards,winner,move\n";

/// An empty folder to run the command in.
struct Desk(Folder);

impl Desk {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(BINARY);
        command.current_dir(self.path(".")).arg("atlas").args(arguments.split_whitespace()).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        self.0.cardnim(&format!("atlas {arguments}"))
    }

    /// The output of a run that must succeed in silence.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{arguments}");
        run.stdout
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments}: {}", run.stderr);
        assert!(run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.0.read(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        self.0.write(name, content);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Row {
    players: usize,
    stones: u32,
    cards: u32,
    winner: String,
    card: Option<u32>,
}

impl Row {
    /// Checks the winner, and that the move wins.
    #[track_caller]
    fn confirm(&self, solver: &mut Solver) {
        let hands = format!(" 1..{}", self.cards).repeat(self.players);
        let position: Position = format!("{}{hands}", self.stones).parse().unwrap();
        assert_eq!(self.card.is_some(), self.winner == "1", "{self:?}");
        if let Some(card) = self.card {
            let next = position.play(Card::new(card).unwrap()).unwrap();
            assert!(solver.can_force_win(&next, Seat::FIRST).unwrap(), "{self:?}");
        } else {
            let winner = solver.solve(&position).unwrap().winner;
            let seat = winner.map_or("nobody".to_owned(), |seat| (seat.index() + 1).to_string());
            assert_eq!(seat, self.winner, "{self:?}");
        }
    }
}

fn rows(csv: &str) -> Vec<Row> {
    let row = |line: &str| {
        let [players, stones, cards, winner, card] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("not a row: {line}")
        };
        Row {
            players: players.parse().unwrap(),
            stones: stones.parse().unwrap(),
            cards: cards.parse().unwrap(),
            winner: winner.to_owned(),
            card: (!card.is_empty()).then(|| card.parse().unwrap()),
        }
    };
    csv.strip_prefix(HEADER).expect("the header comes first").lines().map(row).collect()
}

/// The rows without their moves, which may vary between runs.
fn winners(csv: &str) -> Vec<Row> {
    rows(csv).into_iter().map(|row| Row { card: None, ..row }).collect()
}
