//! The choice among the paths and widths, and their agreement.

use super::*;

fn opening(players: usize, k: u32, piles: RangeInclusive<u64>) -> Question {
    Question { hands: vec![Vec::from_iter(1..=k); players], allies: 1, piles }
}

fn alone_with(memory: u64) -> Budget {
    Budget { memory: Some(memory), threads: Some(1), ..Budget::default() }
}

#[test]
fn strips_narrow_as_the_budget_shrinks_and_the_answers_stay() {
    for question in [opening(2, 11, 1..=132), opening(3, 7, 1..=84)] {
        let (mut memory, mut widths) = (1 << 30, Vec::new());
        let roomy = question.answer(&alone_with(memory)).unwrap();
        while let Ok((_, cost)) = question.plan(&alone_with(memory)) {
            assert_eq!(question.answer(&alone_with(memory)).unwrap(), roomy);
            widths.extend(cost.width);
            memory = cost.bytes.ceil() as u64 - 1;
        }
        assert_eq!(widths, [64, 32, 16, 8]);
        let Err(SolveError::OutOfMemory { needed, .. }) = question.answer(&alone_with(1000)) else {
            panic!()
        };
        assert_eq!(needed.ceil() as u64, memory + 1);
    }
}

#[test]
fn a_single_pile_takes_the_narrowest_strip() {
    for question in [opening(2, 12, 100..=100), opening(3, 9, 100..=100)] {
        assert_eq!(question.plan(&alone_with(1 << 30)).unwrap().1.width, Some(8));
    }
}

#[test]
fn strips_of_the_general_path_agree_with_one_pass() {
    let (mut random, budget) = (fastrand::Rng::with_seed(5), alone_with(1 << 30));
    for _ in 0..1500 {
        let (players, largest) = (random.usize(2..=5), random.choice([4, 12, 40, 150, 700]).unwrap());
        let mut hand = || {
            let mut cards =
                Vec::from_iter((0..random.usize(..=12 / players)).map(|_| random.u32(1..=largest)));
            cards.sort_unstable();
            cards
        };
        let hands = Vec::from_iter((0..players).map(|_| hand()));
        let low = 1 + u64::from(random.u32(..=hands.iter().flatten().sum::<u32>()));
        let allies = random.u8(..1 << players) | 1;
        let question = Question { hands, allies, piles: low..=low + random.u64(..90) };
        let costs = general::costs(&question, &budget).unwrap();
        let whole = general::run(&question, costs[0], &budget).unwrap();
        for &cost in &costs[1..] {
            assert_eq!(
                general::run(&question, cost, &budget).unwrap(),
                whole,
                "{:?} {cost:?}",
                question.hands
            );
        }
    }
}
