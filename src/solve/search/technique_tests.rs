//! Each technique alone, and all but each, against the retrograde engine and plain minimax.

use fastrand::Rng;

use super::Technique::{self, *};
use super::Uses;
use super::tests::hand;
use crate::game::{Hand, Pile, Position, Seat};
use crate::solve::{Engine, Solver};

/// Plain minimax checks the deals with at most this many cards.
const FEW_CARDS: usize = 14;

/// `1..=top`, less a low card and perhaps another.
fn gapped(top: u32, rng: &mut Rng) -> Hand {
    let played = [rng.u32(1..=top / 2), rng.u32(1..2 * top)];
    hand((1..=top).filter(|card| !played.contains(card)))
}

/// Hands that reach `technique`, with about `size` cards each.
fn deal(technique: Technique, size: u32, rng: &mut Rng) -> Vec<Hand> {
    let players =
        if matches!(technique, KillerMoves | AllyHandover | Abstraction | SortedPlays) { 3 } else { 2 };
    let one = |_| match technique {
        KillerMoves | AllyHandover | Abstraction | SortedPlays => {
            hand((0..size / 2 + 1).map(|_| rng.u32(1..=9)))
        }
        Lopsided => hand((1..size).chain([rng.u32(3 * size..5 * size)])),
        Exhaustive => hand((0..size).map(|_| rng.u32(1..200))),
        Mirrors => hand(1..=size),
        _ => gapped(size + 1, rng),
    };
    (0..players).map(one).collect()
}

/// Those without which `technique` is never reached.
fn hosts(technique: Technique) -> &'static [Technique] {
    match technique {
        LineFiltering | LineAdmission => &[Line],
        // On one thread, only a search that takes turns is ever resumed.
        SplitPoints => &[Line, Transpositions, Prover],
        FamilyCache => &[Line, LineFiltering],
        SelfPlay | OnlineLearning => &[Prover],
        GivingBack | ReplyReuse | Prover => &[Prover, SelfPlay, OnlineLearning],
        _ => &[],
    }
}

/// Checks the verdict and the winning card on seeded deals of at least `least_size`, and gives the uses of
/// `technique` in them all.
fn agrees(technique: Technique, off: &[Technique], threads: usize, least_size: u32) -> Uses {
    let (mut rng, mut all) = (Rng::with_seed(technique as u64), Uses::default());
    for size in (least_size..least_size + 4).cycle().take(if threads == 1 { 60 } else { 32 }) {
        let hands = deal(technique, size, &mut rng);
        let stones = hands.iter().map(Hand::sum).sum::<u64>() as u32;
        let referee = if hands.iter().map(Hand::len).sum::<usize>() <= FEW_CARDS {
            Engine::Reference
        } else {
            Engine::Retrograde
        };
        let start = Position::new(Pile::new(rng.u32(stones / 4..stones * 3 / 4)).unwrap(), hands).unwrap();
        let mut solver = Solver::new().with_engine(Engine::Search).with_threads(threads).without(off);
        let found = solver.winning_move(&start, Seat::FIRST).unwrap();
        let reached = found.map_or(start.clone(), |card| start.play(card).unwrap());
        let wins = Solver::new().with_engine(referee).can_force_win(&reached, Seat::FIRST).unwrap();
        assert_eq!(wins, found.is_some(), "{found:?} in {start} without {off:?}");
        let Uses { tried, paid } = solver.uses(technique);
        all = Uses { tried: all.tried + tried, paid: all.paid + paid };
    }
    all
}

#[test]
fn each_technique_alone_is_right_and_pays() {
    for &technique in Technique::ALL {
        let is_off = |other: &Technique| *other != technique && !hosts(technique).contains(other);
        let off = Vec::from_iter(Technique::ALL.iter().copied().filter(is_off));
        let alone = agrees(technique, &off, 1, 6);
        assert!(alone.paid > 0 && alone.paid <= alone.tried, "{technique:?}: {alone:?}");
        // Another thread may answer a small deal before the prover gets far, so the deals grow until none does.
        assert!((6..12).any(|size| agrees(technique, &off, 2, size).tried > 0), "{technique:?}");
    }
}

#[test]
fn the_others_are_right_without_it_and_it_is_never_used() {
    for (&technique, threads) in Technique::ALL.iter().zip([1, 2].into_iter().cycle()) {
        assert_eq!(agrees(technique, &[technique], threads, 6), Uses::default(), "{technique:?}");
    }
}
