//! A round robin: every pair plays each opening from both seats, and each game is reviewed.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::entrants::Entrants;
use super::game::HostedGame;
use super::record::Record;
use super::referee::bout;
use super::referee::contender::Contender;
use crate::game::{Position, Team};
use crate::job::{Listener, Refusal};
use crate::process::REPLY_TIMEOUT;
use crate::solve::Solver;
use crate::strategy::{Finding, Review};
use crate::text::{aligned, printable};

pub(crate) struct Tournament {
    pub(crate) entrants: Entrants,
    pub(crate) openings: Vec<Position>,
    /// Each player's time for a game.
    pub(crate) clock: Duration,
    /// A program's time to join, and for any one reply.
    pub(crate) timeout: Option<Duration>,
    /// For each game.
    pub(crate) review_time: Duration,
}

/// It prints as the table of standings.
#[derive(Serialize)]
pub(crate) struct Results {
    /// Whether every game was played and reviewed.
    pub(crate) complete: bool,
    /// By wins, then by fewer forfeits, then by fewer blunders, and then as given.
    standings: Vec<Standing>,
    games: Vec<Record>,
    /// The games that an interruption left.
    #[serde(skip)]
    pub(crate) unplayed: usize,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    wins: usize,
    losses: usize,
    blunders: usize,
    forfeits: usize,
    /// Moves that may or may not be blunders.
    undecided: usize,
}

impl Tournament {
    /// Plays within the limits of `solver`, and tells `listener` of each game as it ends.
    pub(crate) fn play(&self, solver: &Solver, listener: &dyn Listener) -> Result<Results, Refusal> {
        // Our bot in each seat and the review all keep tables, but only one of them works at a time.
        let (mut solver, budget) = (solver.with_share(3), solver.budget());
        let own = Contender::Own(solver.engine(), solver.budget().clone());
        let entrants = &self.entrants.resolve(self.timeout.unwrap_or(Duration::MAX), &own)?;
        if entrants.len() < 2 {
            return Err(Refusal::input("a match needs two entrants: `--entrant cardnim` adds our own bot"));
        }
        let pairs = entrants.iter().enumerate().flat_map(|(index, one)| {
            entrants[index + 1..].iter().flat_map(move |other| [[one, other], [other, one]])
        });
        let fixtures =
            self.openings.iter().flat_map(|opening| pairs.clone().map(move |pair| (opening, pair)));
        let (mut games, mut review, all) = (Vec::new(), Review::default(), fixtures.clone().count());
        for (opening, pair) in fixtures {
            listener.check_is_heard()?;
            let names = pair.map(|entrant| entrant.name.as_str());
            listener.progress(&names.map(printable).join(" v "), games.len(), all);
            let (mut game, contenders) =
                (HostedGame::new(opening, names, self.clock), pair.map(|entrant| &entrant.contender));
            let forfeit = bout::play(&mut game, contenders, self.timeout.unwrap_or(REPLY_TIMEOUT), budget);
            let forfeit = forfeit.map_err(Refusal::input)?;
            if budget.check().is_err() {
                break;
            }
            let findings = solver.within(self.review_time, |solver| {
                review.findings((opening, &game.moves), Team::from, solver)
            });
            let record = Record { game, forfeit, findings };
            listener.tell(&format!("{record}\n"))?;
            games.push(record);
        }
        let mut standings =
            Vec::from_iter(entrants.iter().map(|entrant| Standing::of(&entrant.name, &games)));
        standings.sort_by_key(|one| (Reverse(one.wins), one.forfeits, one.blunders));
        let unplayed = all - games.len();
        let complete = unplayed == 0 && standings.iter().all(|one| one.undecided == 0);
        Ok(Results { complete, standings, games, unplayed })
    }
}

impl Standing {
    fn of(name: &str, games: &[Record]) -> Self {
        let own = || games.iter().filter(|record| record.game.names.iter().any(|seat| seat == name));
        let lost = || own().filter(|record| record.winner() != name);
        let findings = own()
            .flat_map(|record| record.findings.iter().filter(|(index, _)| record.player_of(*index) == name));
        let undecided = findings.clone().filter(|(_, finding)| *finding == Finding::Undecided).count();
        Self {
            name: name.to_owned(),
            wins: own().count() - lost().count(),
            losses: lost().count(),
            blunders: findings.count() - undecided,
            forfeits: lost().filter(|record| record.forfeit.is_some()).count(),
            undecided,
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = if self.standings.iter().any(|one| one.undecided > 0) { 6 } else { 5 };
        let heading = ["name", "wins", "losses", "blunders", "forfeits", "undecided"].map(str::to_owned);
        let mut rows = vec![heading[..columns].to_vec()];
        for Standing { name, wins, losses, blunders, forfeits, undecided } in &self.standings {
            let counts = [wins, losses, blunders, forfeits, undecided].map(ToString::to_string);
            rows.push([printable(name)].into_iter().chain(counts).take(columns).collect());
        }
        write!(f, "\n{}", aligned(&rows, |column| column > 0))
    }
}
