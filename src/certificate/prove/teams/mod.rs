//! Writes strategies in version 3, from the claim downward.

mod search;

use search::Search;

use super::duel;
use super::job::{Job, ProveError};
use super::progress::Span;
use crate::budget::{ShardedMap, deeper};
use crate::certificate::Claim;
use crate::certificate::format::{BYTES_REMEMBERED, Way};
use crate::certificate::teams::spot::{Spot, Turns};
use crate::certificate::write::push_way;
use crate::game::Card;
use crate::solve::Solver;

/// Adds the strategies of `claim` to `file`.
pub(super) fn write(
    mut file: Vec<u8>,
    claim: &Claim,
    job: Job<'_>,
    solver: &mut Solver,
) -> Result<Vec<u8>, ProveError> {
    let teams = claim.teams();
    for (index, &team) in teams.iter().enumerate() {
        let Some((turns, spot)) = Turns::from(&claim.position, team) else { continue };
        let (search, earlier) = (Search::new(turns, job.budget), ShardedMap::default());
        Prover { file: &mut file, job, solver, search, earlier }
            .write(&spot, Span::WHOLE.part(index, teams.len()))?;
    }
    Ok(file)
}

struct Prover<'a> {
    file: &'a mut Vec<u8>,
    job: Job<'a>,
    solver: &'a mut Solver,
    search: Search,
    /// The spots that a checker remembers.
    earlier: ShardedMap<Spot, ()>,
}

impl Prover<'_> {
    fn write(&mut self, spot: &Spot, span: Span) -> Result<(), ProveError> {
        if let Some(is_won) = self.search.turns.plain_result(spot) {
            return if is_won { Ok(()) } else { Err(self.contradiction(spot)) };
        }
        if self.earlier.get(spot).is_some() {
            push_way(self.file, None);
            return Ok(());
        }
        let (offset, found) = (self.file.len(), self.search.way(spot)?);
        let way = found.map_or_else(|| self.advice(spot), Ok)?;
        push_way(self.file, Some(way));
        deeper(|| self.follow(way, spot, span))?;
        if found.is_none() {
            self.search.note(spot, Some(way))?;
        }
        if self.file.len() - offset >= BYTES_REMEMBERED {
            self.earlier.insert(*spot, (), self.job.budget)?;
        }
        self.job.advance(span, self.file, self.search.bytes() + self.earlier.bytes())
    }

    fn follow(&mut self, way: Way, spot: &Spot, span: Span) -> Result<(), ProveError> {
        let turns = &mut self.search.turns;
        let next = match way {
            Way::Move(number) => turns.after(spot, number).map(|next| vec![next]),
            Way::Answers => turns.defences(spot),
            Way::Exhaustion => return Ok(()),
            Way::Blur => Some(vec![turns.blurred(spot)]),
            Way::Duel => {
                let start = turns.duel(spot).expect("it was chosen for a duel");
                let job = Job { progress: &Default::default(), ..self.job };
                *self.file = duel::write(std::mem::take(self.file), &start, job, None, self.solver)?;
                return Ok(());
            }
        };
        let next = next.ok_or_else(|| self.contradiction(spot))?;
        next.iter().enumerate().try_for_each(|(index, spot)| self.write(spot, span.part(index, next.len())))
    }

    /// For a real spot that the search has not settled. Its own first choice keeps the proof small, if that wins.
    fn advice(&mut self, spot: &Spot) -> Result<Way, ProveError> {
        let (turns, likeliest) = (&self.search.turns, || self.search.moves(spot)[0]);
        if !turns.team.contains(spot.mover) {
            return Ok(if turns.duel(spot).is_some() { Way::Duel } else { Way::Answers });
        }
        let (position, likeliest) = (turns.position(spot), likeliest());
        let next = Card::new(likeliest).ok().and_then(|card| position.play(card).ok());
        // With no card that fits, leaving is all that there is.
        if likeliest == spot.leaving() || self.solver.can_force_win(&next.expect("it is held"), turns.team)? {
            return Ok(Way::Move(likeliest));
        }
        let card =
            self.solver.winning_move(&position, turns.team)?.ok_or_else(|| self.contradiction(spot))?;
        Ok(Way::Move(card.get().min(spot.leaving())))
    }

    fn contradiction(&self, spot: &Spot) -> ProveError {
        ProveError::Contradiction(self.search.turns.position(spot))
    }
}
