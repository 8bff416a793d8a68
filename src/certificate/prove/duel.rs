//! Writes a strategy in version 2 or 4. It follows the line with the checker's own code, and asks the solver for each move.

use super::job::{Job, ProveError};
use super::leaf::duel_law;
use super::progress::Span;
use crate::budget::{ShardedMap, SolveError, deeper};
use crate::certificate::duel::effort::{Effort, Halt};
use crate::certificate::duel::hand::{Cards, Duel};
use crate::certificate::duel::line::{Line, Spot};
use crate::certificate::duel::start::{Start, Task};
use crate::certificate::format::{Argument, Move, Version};
use crate::certificate::write::{push_argument, push_move, push_spent};
use crate::game::{Hand, Pile, Position};
use crate::solve::advice::{Adviser, Question};
use crate::solve::{Lemmas, Solver};

/// The most steps that a checker is asked to search for one move, and for one test of a line. It keeps no table, so
/// beyond this the arguments are quicker, since they are made once for each position.
const PATIENCE_FOR_A_MOVE: u64 = 400;
const PATIENCE_FOR_A_TEST: u64 = 20_000;
/// A line may give up this many spots if the pile lasts two rounds, and as many times more for each further round.
const SPOTS_GIVEN_UP: u64 = 8;

/// Adds the strategy to `file`.
pub(super) fn write(
    file: Vec<u8>,
    start: &Start,
    job: Job<'_>,
    lemmas: Option<&Lemmas>,
    solver: &mut Solver,
) -> Result<Vec<u8>, ProveError> {
    start.run(Writing { file, is_winner_first: start.is_winner_first, job, lemmas, solver })
}

struct Writing<'a> {
    file: Vec<u8>,
    is_winner_first: bool,
    job: Job<'a>,
    lemmas: Option<&'a Lemmas>,
    solver: &'a mut Solver,
}

impl Task for Writing<'_> {
    type Output = Result<Vec<u8>, ProveError>;

    fn run<H: Cards>(self, start: &Duel<H>) -> Self::Output {
        let Self { mut file, is_winner_first, job, lemmas, solver } = self;
        let (pile, hands) = as_deal(start);
        let mut written = Ok(());
        solver.advise(pile, &hands, &mut |adviser| {
            let effort = Effort::new(job.budget);
            let advice = Advice { adviser, is_second: !is_winner_first, hands: Default::default() };
            let mut prover = Prover {
                job,
                lemmas,
                file: &mut file,
                advice,
                effort,
                lost: ShardedMap::default(),
                heap_bytes: 0,
            };
            written = match is_winner_first {
                true => prover.write_win(start, Span::WHOLE),
                false => prover.write_loss(start, Span::WHOLE),
            };
        });
        written.map(|()| file)
    }
}

fn as_deal<H: Cards>(duel: &Duel<H>) -> (Pile, [Hand; 2]) {
    let hands = duel.as_cards().map(|cards| Hand::new(cards).expect("part of a hand is a hand"));
    (Pile::new(duel.pile.max(1)).expect("piles only shrink"), hands)
}

fn contradiction<H: Cards>(duel: &Duel<H>) -> ProveError {
    let (pile, hands) = as_deal(duel);
    ProveError::Contradiction(Position::new(pile, hands).expect("there are two hands"))
}

/// The solver, for positions with the winner to move.
struct Advice<'a, 's> {
    adviser: &'a mut Adviser<'s>,
    is_second: bool,
    hands: [Vec<u32>; 2],
}

impl Advice<'_, '_> {
    fn winning_card<H: Cards>(
        &mut self,
        duel: &Duel<H>,
        is_top_lost: bool,
    ) -> Result<Option<u32>, SolveError> {
        for (list, hand) in self.hands.iter_mut().zip([&duel.mover, &duel.other]) {
            list.clear();
            list.extend(hand.cards());
        }
        let hands = self.hands.each_ref().map(Vec::as_slice);
        (self.adviser)(&Question { pile: duel.pile, hands, is_second: self.is_second, is_top_lost })
    }
}

/// Spots of a line, each with the winner's card there, or none if it is given up.
type Departures<H> = Vec<(Spot<H>, Option<u32>)>;

struct Prover<'a, 's, H> {
    job: Job<'a>,
    lemmas: Option<&'a Lemmas>,
    file: &'a mut Vec<u8>,
    advice: Advice<'a, 's>,
    effort: Effort,
    /// The positions that were argued by answers or by the line.
    lost: ShardedMap<Duel<H>, ()>,
    heap_bytes: usize,
}

impl<H: Cards> Prover<'_, '_, H> {
    fn write_win(&mut self, duel: &Duel<H>, span: Span) -> Result<(), ProveError> {
        let card = match self
            .lemmas
            .and_then(|lemmas| lemmas.winning_card(duel.pile, duel.mover.cards(), duel.other.cards()))
        {
            Some(card) => card,
            None => self.advice.winning_card(duel, false)?.ok_or_else(|| contradiction(duel))?,
        };
        self.write_move(duel, card, span)
    }

    fn write_move(&mut self, duel: &Duel<H>, card: u32, span: Span) -> Result<(), ProveError> {
        let left = duel.after(card);
        let is_argued = !self.is_quick_to_search(&left)?;
        push_move(self.file, Some(Move { card, is_argued }));
        if is_argued { deeper(|| self.argue(left.trimmed(), span)) } else { Ok(()) }
    }

    fn write_loss(&mut self, duel: &Duel<H>, span: Span) -> Result<(), ProveError> {
        if !self.is_quick_to_search(duel)? {
            return self.argue(duel.trimmed(), span);
        }
        push_argument(self.file, Argument::Search);
        Ok(())
    }

    /// For a position that its mover has lost.
    fn is_quick_to_search(&mut self, duel: &Duel<H>) -> Result<bool, ProveError> {
        if duel.pile > duel.mover.top() + duel.other.top() + duel.mover.cards().next().unwrap_or(0) {
            return Ok(false);
        }
        self.effort.patience = PATIENCE_FOR_A_MOVE;
        match H::search(duel, &mut self.effort) {
            Ok(finding) if finding.mover_wins => Err(contradiction(duel)),
            Ok(_) => Ok(true),
            Err(halt) => self.effort.limit(halt).map_or(Ok(false), |limit| Err(limit.into())),
        }
    }

    fn argue(&mut self, duel: Duel<H>, span: Span) -> Result<(), ProveError> {
        let [mine, theirs] = duel.as_cards();
        let law = || duel_law(Pile::new(duel.pile).ok()?, &mine, &theirs);
        if let Some(argument) = self.lost.get(&duel).map(|()| Argument::Earlier).or_else(law) {
            push_argument(self.file, argument);
            return Ok(());
        }
        if duel.mover.has(duel.pile) {
            return Err(contradiction(&duel));
        }
        let lemma = self
            .lemmas
            .and_then(|lemmas| lemmas.given_back(duel.pile, duel.mover.cards(), duel.other.cards()));
        if let Some(cards) = lemma.as_ref().filter(|cards| !cards.is_empty()) {
            return self.give_back(duel, cards, span);
        }
        // A lemma has been shown move by move, and its line would seldom hold.
        let departures = if lemma.is_none() { self.find_departures(&Line { start: &duel })? } else { None };
        if let Some(departures) = departures {
            push_argument(self.file, Argument::Line);
            for (index, (spot, card)) in departures.iter().enumerate() {
                push_spent(self.file, &spot.spent);
                match *card {
                    Some(card) => self.write_move(&spot.duel, card, span.part(index, departures.len()))?,
                    None => push_move(self.file, None),
                }
            }
            push_spent(self.file, &H::of(&[]));
        } else {
            push_argument(self.file, Argument::Answers);
            let count = duel.defences().count();
            for (index, card) in duel.defences().enumerate() {
                self.write_win(&duel.after(card), span.part(index, count))?;
            }
        }
        self.heap_bytes += duel.heap_bytes();
        self.lost.insert(duel, (), self.job.budget)?;
        self.job.advance(span, self.file, self.lost.bytes() + self.heap_bytes)
    }

    fn give_back(&mut self, duel: Duel<H>, cards: &[u32], span: Span) -> Result<(), ProveError> {
        let first_line = Version::Lemmas.first_line();
        self.file[..first_line.len()].copy_from_slice(first_line.as_bytes());
        push_argument(self.file, Argument::GiveBack);
        push_spent(self.file, &H::of(cards));
        let mover = cards.iter().fold(duel.mover, |hand, &card| hand.with(card));
        self.argue(Duel { mover, ..duel }, span)
    }

    /// It is `None` if the line does not suit the position.
    fn find_departures(&mut self, line: &Line<'_, H>) -> Result<Option<Departures<H>>, ProveError> {
        let rounds = line.start.pile / (line.start.mover.top() + line.start.other.top()).max(1);
        let Some(further_rounds) = rounds.checked_sub(2) else { return Ok(None) };
        let (mut departures, mut seen) = (Departures::new(), foldhash::HashSet::default());
        let (mut allowed, mut lost_spots) = (SPOTS_GIVEN_UP.saturating_pow(further_rounds + 1), Vec::new());
        let notes = self.file.len() + self.lost.bytes() + self.heap_bytes;
        self.effort.patience = PATIENCE_FOR_A_TEST;
        let found = line.find_upsets(&mut self.effort, &mut |upset, effort| {
            lost_spots.push(upset.clone());
            while let Some(lost) = lost_spots.pop() {
                // The answers will show what is wrong.
                if lost.spent.len() == 1 {
                    return Err(Halt);
                }
                for card in line.last_cards(&lost).values() {
                    if !seen.insert(lost.spent.without(card)) {
                        continue;
                    }
                    let spot = line.before(&lost, card);
                    let card =
                        self.advice.winning_card(&spot.duel, true).map_err(|limit| effort.halt(limit))?;
                    if card.is_none() {
                        allowed = allowed.checked_sub(1).ok_or(Halt)?;
                        lost_spots.push(spot.clone());
                    }
                    let entry = 4 * size_of::<Spot<H>>() + 2 * spot.duel.heap_bytes();
                    departures.push((spot, card));
                    let bytes = (notes + departures.len() * entry) as f64;
                    effort.meter.budget.check_growth(bytes).map_err(|limit| effort.halt(limit))?;
                }
            }
            Ok(())
        });
        match found {
            Ok(()) => Ok(Some(departures)),
            Err(halt) => self.effort.limit(halt).map_or(Ok(None), |limit| Err(limit.into())),
        }
    }
}
