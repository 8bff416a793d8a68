//! Times the retrograde engine against a plain table, and prints the ratio: `cargo bench --bench table [-- K]`.

pub mod common;

use cardnim::{Engine, Hand, Seat, Solver};
use common::timed;

/// Bit `p` is set where the mover loses with `p` stones.
type Losses = [u128; 2];

/// The textbook recurrence for hands `1..=k`: one shift and one OR for each card, and two layers at a time.
fn plain_table(k: u32) -> Vec<u64> {
    let of_size = |size: u32| (0..1_usize << k).filter(|hand| hand.count_ones() == size).collect::<Vec<_>>();
    let mut place = vec![0; 1 << k];
    (0..=k)
        .flat_map(|size| of_size(size).into_iter().enumerate())
        .for_each(|(index, hand)| place[hand] = index);

    let mut later: Vec<Vec<Losses>> = vec![vec![[u128::MAX; 2]]];
    for cards_left in 1..=2 * k {
        let losses = |mover: usize, replies: &[Losses]| {
            let (mut wins, mut cards) = ([0; 2], mover);
            while cards != 0 {
                let card = cards.trailing_zeros() + 1;
                cards &= cards - 1;
                let [low, high] = replies[place[mover & !(1 << (card - 1))]];
                wins = [wins[0] | low << card, wins[1] | high << card | low >> (128 - card)];
            }
            wins.map(|word| !word)
        };
        let movers = of_size(cards_left.div_ceil(2));
        let mut layer = vec![vec![[0; 2]; later.len()]; movers.len()];
        for (opponent, replies) in later.iter().enumerate() {
            movers.iter().zip(&mut layer).for_each(|(&mover, row)| row[opponent] = losses(mover, replies));
        }
        later = layer;
    }
    (1..=u64::from(k * (k + 1)))
        .filter(|&pile| later[0][0][pile as usize / 128] >> (pile % 128) & 1 == 0)
        .collect()
}

fn engine_table(k: u32, threads: usize) -> Vec<u64> {
    let hand: Hand = format!("1..{k}").parse().unwrap();
    let table = Solver::new().with_engine(Engine::Retrograde).with_threads(threads).table(
        &[hand.clone(), hand],
        Seat::FIRST,
        1..=u64::MAX,
    );
    table.unwrap().winning_piles().flatten().collect()
}

fn main() {
    let k = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(14);
    assert!((1..=15).contains(&k), "the plain table holds piles up to 255, so K is from 1 to 15");
    let (plain, expected) = timed(|| plain_table(k));
    println!("cards 1..{k}, plain table        {plain:6.3} s");
    for threads in [1, 2] {
        let (seconds, wins) = timed(|| engine_table(k, threads));
        assert_eq!(wins, expected);
        println!("cards 1..{k}, engine, threads: {threads} {seconds:6.3} s  {:5.1}x", plain / seconds);
    }
}
