//! Seeded requests, small enough for the model's minimax.

use std::iter;

use cardnim::{Card, Hand, HouseRules, Pile, Seat};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::model::request::Request;

pub fn requests(seed: u8) -> impl Iterator<Item = Request> {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    iter::repeat_with(move || request(&mut rng))
}

/// Two players whose hands are of every width, spacing and depth that the search has a path for. The cards are
/// large beside the pile, so that games stay short.
pub fn wide_duels(seed: u8) -> impl Iterator<Item = Request> {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    iter::repeat_with(move || {
        let (values, spread): (u32, u32) =
            pick(&mut rng, &[(7, 1), (36, 1), (64, 1), (120, 1), (7, 1000), (66, 9), (130, 7)]);
        let (lowest, spares) = (values * 3 / 2, pick(&mut rng, &[0, 0, 2, 6]));
        let mut hands = vec![Vec::new(); 2];
        for rank in lowest..lowest + values {
            hands[rng.random_range(0..2)].push(rank * spread + rng.random_range(0..spread));
        }
        for hand in hands.iter_mut().filter(|hand| !hand.is_empty()) {
            let repeated = pick(&mut rng, hand);
            hand.extend(iter::repeat_n(repeated, spares));
        }
        let (top, turns) = ((lowest + values) * spread, if values < 10 { 9 } else { 3 });
        let stones = Pile::new(rng.random_range(top..turns * top * 4 / 5)).unwrap();
        Request {
            stones,
            hands: hands.into_iter().map(hand).collect(),
            rules: HouseRules::default(),
            team: Seat::FIRST.into(),
            after: Vec::new(),
        }
    })
}

/// Games under each set of house rules, with the hands and the pile that it allows.
pub fn house_games(seed: u8) -> impl Iterator<Item = Request> {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    iter::repeat_with(move || {
        let mut request = Request { after: Vec::new(), ..request(&mut rng) };
        let mut names = pick(&mut rng, &[&[][..], &["pool"], &["pass-on"]]).to_vec();
        names.extend((request.hands.len() == 2 && rng.random()).then_some("misere"));
        names.extend((names.is_empty() || rng.random_bool(0.3)).then_some("no-overdraw"));
        if names.contains(&"pool") {
            request.hands = vec![request.hands[1].clone(); request.hands.len()];
        } else if names.contains(&"pass-on") {
            let lowest = request.hands.iter().flat_map(Hand::cards).min().map_or(1, |card| card.get());
            let most = lowest.saturating_mul(rng.random_range(4..=12));
            request.stones = Pile::new(request.stones.get().min(most)).unwrap();
        }
        played_on(Request { rules: names.join(",").parse().unwrap(), ..request }, &mut rng)
    })
}

fn hand(cards: Vec<u32>) -> Hand {
    Hand::new(cards.into_iter().flat_map(Card::new)).unwrap()
}

fn request(rng: &mut TestRng) -> Request {
    let (stones, mut hands) = if rng.random_bool(0.08) {
        long_duel(rng)
    } else {
        let hands = hands(rng);
        (stones(rng, &hands), hands)
    };
    // A card that never fits lets its holder leave on purpose, which most often pays with few others to play.
    if rng.random_bool(if hands.len() > 2 { 0.4 } else { 0.1 }) {
        hands[0].truncate(rng.random_range(1..=2));
        hands[0].push(stones + 1);
        hands[1..].iter_mut().filter(|_| rng.random_bool(0.3)).for_each(|hand| hand.push(stones + 1));
        // It pays most of all if the next player is an ally who holds the pile.
        if rng.random_bool(0.2) {
            hands[1].push(stones);
        }
    }
    let mut request = Request {
        stones: Pile::new(stones).unwrap(),
        team: (0..hands.len()).filter(|_| rng.random()).filter_map(Seat::new).collect(),
        hands: hands.into_iter().map(hand).collect(),
        rules: HouseRules::default(),
        after: Vec::new(),
    };
    // A team of nobody or of everyone has a dull answer, so few are kept.
    if request.team.len().is_multiple_of(request.hands.len()) && rng.random_bool(0.9) {
        request.team = Seat::new(rng.random_range(0..request.hands.len())).unwrap().into();
    }
    played_on(request, rng)
}

fn played_on(mut request: Request, rng: &mut TestRng) -> Request {
    let turns = pick(rng, &[0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 5, 30]);
    for _ in 0..turns {
        let Ok(position) = request.replay() else { break };
        let moves: Vec<Card> = position.moves().collect();
        if rng.random_bool(0.04) {
            request.after.push(Card::new(rng.random_range(1..=6)).unwrap());
        } else if position.is_over() {
            break;
        } else {
            request.after.push(pick(rng, &moves));
        }
    }
    request
}

fn hands(rng: &mut TestRng) -> Vec<Vec<u32>> {
    match rng.random_range(0..20) {
        // Two players, with values on both sides of the engines' word sizes.
        0..=4 => {
            let largest = pick(rng, &[4, 9, 16, 40, 70, 140]);
            deal(rng, 2, 8, largest)
        }
        5..=6 => near_mirror(rng),
        7 => vec![(1..=rng.random_range(1..=8)).collect(); 2],
        8 => vec![(1..=rng.random_range(1..=4)).collect(); 3],
        // Long hands of few values.
        9 => deal(rng, 2, 16, 3),
        // Large values, whose sums still meet.
        10..=11 => {
            let (players, unit) = (rng.random_range(2..=3), pick(rng, &[100, 10_000, 15_000_000]));
            let mut hands = deal(rng, players, 4, 5);
            hands.iter_mut().flatten().for_each(|card| *card = *card * unit + rng.random_range(0..2));
            hands
        }
        _ => {
            let (players, most) =
                pick(rng, &[(3, 3), (3, 4), (3, 5), (4, 3), (4, 4), (5, 3), (6, 2), (7, 2), (8, 2)]);
            let largest = pick(rng, &[3, 6, 12, 30]);
            deal(rng, players, most, largest)
        }
    }
}

/// Hands of up to `most` cards, with longer ones likelier.
fn deal(rng: &mut TestRng, players: usize, most: usize, largest: u32) -> Vec<Vec<u32>> {
    let hand = |_| {
        let cards = rng.random_range(0..=most).max(rng.random_range(0..=most));
        (0..cards).map(|_| rng.random_range(1..=largest)).collect()
    };
    (0..players).map(hand).collect()
}

/// Hands that pair up, or just fail to, which is where a law could be misapplied.
fn near_mirror(rng: &mut TestRng) -> Vec<Vec<u32>> {
    let total = rng.random_range(3..=14);
    let mut hands = deal(rng, 1, 7, total - 1);
    hands.push(hands[0].iter().map(|card| total - card).collect());
    for hand in &mut hands {
        if rng.random_bool(0.3) {
            hand.pop();
        }
        if rng.random_bool(0.4) {
            hand.push(rng.random_range(1..=total));
        }
    }
    hands
}

/// No repeats and a pile that lasts some rounds, which is what the search engine's line is for. The hands
/// pair up but for a card or two, and the pile is near a multiple of their total, to try each of its mirrors.
fn long_duel(rng: &mut TestRng) -> (u32, Vec<Vec<u32>>) {
    let (total, lowest) = (rng.random_range(7..=10), rng.random_range(1..=3));
    let mut mine: Vec<u32> = (lowest..total).filter(|_| rng.random_bool(0.9)).collect();
    let mut theirs: Vec<u32> = mine.iter().map(|card| total - card).collect();
    match rng.random_range(0..4) {
        0 => theirs.retain(|&card| card != total - lowest),
        1 => mine.push(total + rng.random_range(0..=4)),
        2 => theirs.retain(|_| rng.random_bool(0.8)),
        _ => theirs.push(total),
    }
    let rounds = rng.random_range(2..=mine.len().max(2) as u32 + 1);
    (rounds * total + rng.random_range(0..=lowest), vec![mine, theirs])
}

/// A pile at or beside a sum of some of the cards, since that is where answers change.
fn stones(rng: &mut TestRng, hands: &[Vec<u32>]) -> u32 {
    let share = pick(rng, &[0.15, 0.3, 0.5, 0.5, 0.7, 0.85, 1.0]);
    let sum: u32 = hands.iter().flatten().filter(|_| rng.random_bool(share)).sum();
    (sum + rng.random_range(0..=2)).saturating_sub(1).max(1)
}

fn pick<T: Copy>(rng: &mut TestRng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}
