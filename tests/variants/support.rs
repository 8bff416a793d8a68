//! Generated rules, and the command's answers for them.

use std::fmt::Debug;

use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::common::cardnim;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1612), failure_persistence: None, ..Default::default() }
}

/// Up to four amounts from `least` to 12, ascending.
pub fn amounts(least: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::btree_set(least..=12, 1..=4).prop_map(Vec::from_iter)
}

/// Each lottery is a weight for 1 stone, for 2 stones and so on.
pub fn lotteries() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let lottery = prop::collection::vec(0..4_u32, 1..=4)
        .prop_filter("something is drawn", |weights| weights.iter().any(|&weight| weight > 0));
    prop::collection::vec(lottery, 1..=3)
}

pub fn take(amounts: &[usize]) -> String {
    format!("--take {}", amounts.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
}

pub fn lottery_flags(lotteries: &[Vec<u32>]) -> String {
    let flag = |weights: &Vec<u32>| {
        let total: u32 = weights.iter().sum();
        let chances: Vec<_> = weights.iter().map(|weight| format!("{weight}/{total}")).collect();
        format!(" --lottery {}", chances.join(","))
    };
    lotteries.iter().map(flag).collect()
}

pub fn variant(arguments: &str) -> Value {
    let run = cardnim(&format!("variant {arguments} --json"));
    assert_eq!(run.status, 0, "{arguments}: {}", run.transcript());
    run.json()
}

pub fn values<T: DeserializeOwned>(arguments: &str) -> Vec<T> {
    serde_json::from_value(variant(arguments)["values"].take()).unwrap()
}

/// The values, a character each.
pub fn word(arguments: &str) -> String {
    values::<Value>(arguments).iter().map(|value| value.to_string().replace('"', "")).collect()
}

pub fn fractions(chances: &[RBig]) -> Vec<String> {
    chances.iter().map(RBig::to_string).collect()
}

/// The preperiod and the period, if the command reports them.
pub fn period(arguments: &str) -> Option<(usize, usize)> {
    let json = variant(arguments);
    assert_eq!(json["preperiod"].is_null(), json["period"].is_null());
    Some((json["preperiod"].as_u64()? as usize, json["period"].as_u64()? as usize))
}

/// Each position of a grid, with its value.
pub fn cells<T: DeserializeOwned>(arguments: &str) -> Vec<(Vec<u32>, T)> {
    let Value::Array(cells) = variant(arguments)["cells"].take() else { panic!("{arguments} is no grid") };
    let cell =
        |cell: Value| serde_json::from_value(serde_json::json!([cell["position"], cell["value"]])).unwrap();
    cells.into_iter().map(cell).collect()
}

/// The values of a grid, in order.
pub fn in_order<T: DeserializeOwned>(arguments: &str) -> Vec<T> {
    cells(arguments).into_iter().map(|(_, value)| value).collect()
}

/// `--position` with the same `range` for each of `count` heaps.
pub fn cube(count: usize, range: &str) -> String {
    format!("--position {}", vec![range; count].join(","))
}

pub fn assert_values<T: DeserializeOwned + PartialEq + Debug>(
    arguments: &str,
    expected: impl Fn(&[u32]) -> T,
) {
    for (position, value) in cells::<T>(arguments) {
        assert_eq!(value, expected(&position), "{arguments}, at {position:?}");
    }
}

/// Asserts exactly where the mover loses, by the Grundy values or the wins, and again by `--winner`.
pub fn assert_lost(arguments: &str, is_lost: impl Fn(&[u32]) -> bool) {
    for (position, value) in cells::<Value>(arguments) {
        assert_eq!(value == 0 || value == false, is_lost(&position), "{arguments}, at {position:?}");
    }
    assert_values(&format!("{arguments} --winner"), |position| !is_lost(position));
}

pub fn lost(arguments: &str) -> Vec<Vec<u32>> {
    let cells = cells::<bool>(&format!("{arguments} --winner")).into_iter();
    cells.filter(|(_, wins)| !wins).map(|(position, _)| position).collect()
}

/// "eooe", for ascending heaps.
pub fn parities(heaps: &[u32]) -> String {
    heaps.iter().map(|size| if size % 2 == 0 { 'e' } else { 'o' }).collect()
}

pub fn nim_sum(heaps: &[u32]) -> u32 {
    heaps.iter().fold(0, |sum, size| sum ^ size)
}

pub fn score(text: &str) -> RBig {
    text.parse().unwrap()
}

/// The flags of a graph on `count` vertices, of which those `are_joined` have an edge.
pub fn graph(count: u32, are_joined: impl Fn(u32, u32) -> bool) -> String {
    let pairs = (0..count).flat_map(|high| (0..high).map(move |low| (low, high)));
    let edges = pairs.filter(|&(low, high)| are_joined(low, high)).map(|(low, high)| format!("{low}-{high}"));
    format!("--edges {} --position {count}", Vec::from_iter(edges).join(","))
}
