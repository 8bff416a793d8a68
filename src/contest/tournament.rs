//! A round robin: every pair plays each opening from both seats, and each game is reviewed.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::attendance::Attendance;
use super::entrants::{Entrant, Entrants, Field, Timing};
use super::game::HostedGame;
use super::journal::Journal;
use super::record::Record;
use super::referee::{bout, schedule};
use super::standings::Results;
use crate::budget::Budget;
use crate::game::{HouseRules, Position, Seat};
use crate::job::{Listener, Refusal};
use crate::judge::cases::{Kind, Layout, Sampler, as_hard_under, ladder};
use crate::process::REPLY_TIMEOUT;
use crate::solve::Solver;
use crate::strategy::Review;
use crate::text::{counted, printable};

pub(crate) struct Tournament {
    pub(crate) entrants: Entrants,
    pub(crate) openings: Vec<Position>,
    /// Each player's time for a game.
    pub(crate) clock: Duration,
    /// A program's time to join, and for any one reply.
    pub(crate) timeout: Option<Duration>,
    /// For each game.
    pub(crate) review_time: Duration,
    /// The file of games.
    pub(crate) out: Option<PathBuf>,
    /// The address of the page.
    pub(crate) page: String,
}

/// Eight won openings of growing hardness. Only a player who can solve one keeps its win.
pub(crate) fn usual_openings(seed: u64, rules: HouseRules) -> Vec<Position> {
    let mut sampler = Sampler::new(seed);
    if rules.keep_hands_apart() {
        let choices = |rung| ladder::won_openings(rung).chain(ladder::won_openings(rung + 1));
        let plain = (1..ladder::QUICK)
            .step_by(2)
            .filter_map(|rung| choices(rung).nth(sampler.between(0..=3) as usize));
        return plain.map(|opening| as_hard_under(rules, &opening)).collect();
    }
    // The ladder says nothing of these rules.
    let mut solver = Solver::new();
    let won_opening = |cards: u32| {
        let piles = (1..=cards * sampler.between(30..=50) / 10).rev();
        let mut openings =
            piles.filter_map(|pile| Kind::Opening.request(Layout::opening(pile, cards), rules));
        openings.find(|opening| solver.can_force_win(opening, Seat::FIRST) == Ok(true))
    };
    [5, 7, 9, 12, 15, 18, 21, 25].into_iter().filter_map(won_opening).collect()
}

impl Tournament {
    /// Plays within the limits of `solver`, and tells `listener` of each game as it ends.
    pub(crate) fn play(&self, solver: &Solver, listener: &(dyn Listener + Sync)) -> Result<Results, Refusal> {
        self.openings.iter().try_for_each(|opening| solver.engine().check(opening.rules(), 2))?;
        // Our bot in each seat and the review all keep tables, but only one of them works at a time.
        let (at_once, budget, mut solver) =
            (self.entrants.at_once(solver), solver.budget(), solver.with_share(3));
        let timing = Timing::Match { timeout: self.timeout.unwrap_or(Duration::MAX), clock: self.clock };
        let Field { entrants, left_out: mut gaps } =
            self.entrants.prepare(timing, at_once, &solver, listener)?;
        if entrants.len() + gaps.len() < 2 {
            return Err(Refusal::input("a match needs two entrants: `--entrant cardnim` adds our own bot"));
        }
        if entrants.iter().any(|entrant| entrant.is_a_bot) {
            self.openings.iter().try_for_each(|opening| schedule::check_rules(opening.rules()))?;
        }
        let mut journal = self.out.as_deref().map(Journal::open).transpose()?.unwrap_or_default();
        let pairs = entrants.iter().enumerate().flat_map(|(index, one)| {
            entrants[index + 1..].iter().flat_map(move |other| [[one, other], [other, one]])
        });
        let fixtures =
            self.openings.iter().flat_map(|opening| pairs.clone().map(move |pair| (opening, pair)));
        let (mut games, all) = (Vec::new(), fixtures.clone().count());
        let (mut review, mut attendance) = (Review::default(), Attendance::default());
        for (opening, pair) in fixtures {
            listener.check_is_heard()?;
            let names = pair.map(|entrant| entrant.name.as_str());
            listener.progress(&names.map(printable).join(" v "), games.len(), all);
            let terms = self.terms(pair) + &opening.rules().suffix();
            let stored = journal.take(opening, names, &terms);
            let is_new = stored.is_none();
            let played = stored
                .map_or_else(|| self.hold(opening, pair, &mut attendance, budget), |game| Ok((game, true)));
            let (mut game, was_played) = played.map_err(Refusal::input)?;
            if budget.check().is_err() {
                break;
            }
            if is_new || !game.undecided.is_empty() {
                solver.within(self.review_time, |solver| game.review(opening, &mut review, solver));
            }
            game.link_to(&self.page);
            if was_played {
                attendance.note(opening, &game);
                is_new.then(|| journal.add(&game, terms)).transpose()?;
            }
            listener.tell(&format!("{game}\n"))?;
            games.push(game);
        }
        if games.len() < all {
            gaps.push(format!(
                "the match was interrupted, with {} not played",
                counted(all - games.len(), "game")
            ));
        }
        Ok(Results::new(&Vec::from_iter(entrants.iter().map(|entrant| &*entrant.name)), games, gaps))
    }

    /// All else that the result of a game depends on.
    fn terms(&self, [first, second]: [&Entrant; 2]) -> String {
        let (clock, timeout) = (self.clock.as_secs_f64(), self.timeout.unwrap_or_default().as_secs_f64());
        format!(
            "{:08x} {:08x} {clock} {timeout} {}",
            first.digest, second.digest, self.entrants.policy.memory
        )
    }

    /// The game, and whether it was played, and not given up beforehand.
    fn hold(
        &self,
        opening: &Position,
        pair: [&Entrant; 2],
        attendance: &mut Attendance,
        budget: &Budget,
    ) -> io::Result<(Record, bool)> {
        let mut game = HostedGame::new(opening, pair.map(|entrant| entrant.name.as_str()), self.clock);
        let time_to_join = self.timeout.unwrap_or(REPLY_TIMEOUT);
        for seated in Seat::all(2).zip(pair) {
            if let Some(forfeit) = attendance.forfeit(seated, opening, time_to_join, budget)? {
                return Ok((Record::of(&game, Some(forfeit)), false));
            }
        }
        let contenders = pair.map(|entrant| entrant.contender.as_ref().expect("it has not forfeited"));
        let forfeit = bout::play(&mut game, contenders, time_to_join, budget)?;
        Ok((Record::of(&game, forfeit), true))
    }
}
