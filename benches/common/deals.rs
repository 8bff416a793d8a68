//! The kinds of two-player position that the benchmarks draw.

use cardnim::Position;
use fastrand::Rng;

/// The mover's and the opponent's.
pub type Hands = [Vec<u32>; 2];
/// A name, and a way to deal.
pub type Kind = (&'static str, fn(&mut Rng) -> Hands);

/// Hands other than 1..k.
pub const KINDS: [Kind; 8] = [
    ("one repeat", |rng| each(rng, 22..43, |rng, k| (1..=k).chain([rng.u32(1..=k)]).collect())),
    ("random deals", |rng| each(rng, 20..46, |rng, k| (0..k).map(|_| rng.u32(1..=k)).collect())),
    ("scaled by 100", |rng| each(rng, 22..43, |_, k| (1..=k).map(|card| 100 * card).collect())),
    ("spread to 500", |rng| each(rng, 20..31, |rng, k| rng.choose_multiple(1..=500, k as usize))),
    ("spread to 50,000", |rng| each(rng, 20..31, |rng, k| rng.choose_multiple(1..=50_000, k as usize))),
    ("small cards and spread ones", |rng| {
        let spread = rng.choose_multiple(20..400, 50);
        each(rng, 5..10, |rng, k| (1..k).chain(spread.iter().copied()).filter(|_| rng.f32() < 0.95).collect())
    }),
    ("several packs", |rng| each(rng, 10..28, |_, k| (0..54 / k * k).map(|card| 1 + card % k).collect())),
    ("short hands, an outsize card", |rng| {
        each(rng, 15..24, |rng, k| {
            (1..=k).chain([rng.u32(2 * k..5 * k)]).filter(|_| rng.f32() < 0.85).collect()
        })
    }),
];

/// Two hands, dealt for the same one of `sizes`.
fn each(rng: &mut Rng, sizes: std::ops::Range<u32>, deal: impl Fn(&mut Rng, u32) -> Vec<u32>) -> Hands {
    let size = rng.u32(sizes);
    [deal(rng, size), deal(rng, size)]
}

/// 440 to 500 stones, both hands 1..k for k from 25 to 64, and up to six random cards played.
pub fn midgame(rng: &mut Rng) -> Position {
    let (stones, k) = (rng.u32(440..=500), rng.u32(25..=64));
    let opening: Position = format!("{stones} 1..{k} 1..{k}").parse().unwrap();
    (0..rng.u32(1..=6)).fold(opening, |position, _| {
        let card = rng.choice(Vec::from_iter(position.moves())).expect("the game has only begun");
        position.play(card).unwrap()
    })
}

/// The start of a game with these hands.
pub fn position(pile: u32, hands: &[Vec<u32>]) -> Position {
    let spelled = hands.iter().map(|cards| Vec::from_iter(cards.iter().map(u32::to_string)).join(","));
    format!("{pile} {}", Vec::from_iter(spelled).join(" ")).parse().unwrap()
}
