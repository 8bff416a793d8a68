//! A scenario about a related game reads back as it is written, and both solvers judge it alike.
#![no_main]

use cardnim::{Scenario, Status};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u16, [u8; 2], [[u8; 3]; 2])| {
    let (game, stones, amounts, cash, weights) = input;
    let amounts_from = |least: u8| -> Vec<u8> {
        (0..12).filter(|bit| amounts >> bit & 1 == 1).map(|bit| bit + least).chain([14]).collect()
    };
    let lottery = |weights: [u8; 3]| {
        let total = weights.iter().map(|&weight| u32::from(weight)).sum::<u32>() + 1;
        let [one, two, three] = weights;
        format!("[{one}/{total}, {two}/{total}, {three}/{total}, 1/{total}]")
    };
    let (take, cash) = (amounts_from(1), cash.map(|dollars| dollars % 20));
    // True or false, a claim makes the solvers compare their answers.
    let (game, rules, claims, piles) = match game % 7 {
        0 => ("subtraction", format!("take: {take:?}"), "winner: Bob, winning_moves: [], grundy: 1", 14),
        1 => ("subtraction", format!("take: {take:?}, misere: true"), "winner: Bob, winning_moves: 1", 14),
        2 => ("cash", format!("take: {take:?}, cash: {cash:?}"), "winner: Bob, winning_moves: 2", 20),
        3 => ("ending-partizan", format!("take: {:?}", amounts_from(2)), "outcome: N", 24),
        4 => ("lottery", format!("lottery: [{}]", weights.map(lottery).join(", ")), "chance: 1/2", 7),
        5 => ("yama-nim", String::new(), "winner: Bob, grundy: 1", 9),
        _ => ("random-player", String::new(), "chance: 1/2", 14),
    };
    let stones = stones % piles;
    let start = match game {
        "yama-nim" => format!("position: [{stones}, {}]", cash[0] % piles),
        _ => format!("stones: {stones}"),
    };
    let text = format!("{{name: x, game: {game}, rules: {{{rules}}}, {start}, expect: {{{claims}}}}}");
    let written = Scenario::parse(&text).unwrap()[0].to_string();
    let scenario = &Scenario::parse(&written).unwrap()[0];
    assert_eq!(scenario.to_string(), written);

    let report = scenario.check();
    assert!(matches!(report.status(), Status::Passed | Status::Failed), "{text}\n{report}");
    assert_eq!(report.engines().len(), 2, "{text}");
    assert!(!report.to_string().contains("THE ENGINES DISAGREE"), "{text}\n{report}");
});
