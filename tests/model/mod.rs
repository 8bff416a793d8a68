//! The Rust rules and engines against the Lean model in `spec/lean`.
//!
//! The ignored tests run the model, whose path they take from `CARDNIM_MODEL`. `.ci/lean` builds it and runs them.

mod generate;
mod request;

use std::io::{Seek, Write};
use std::process::Command;
use std::{env, fs};

use cardnim::{Card, Engine, Hand, Position, Seat, Solver, Team};
use rayon::prelude::*;
use request::Request;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/model/sample.txt");
const SAMPLE_HEADER: &str =
    "# Requests to `cardnim-model replay`, and its replies. To rewrite: .ci/lean --update\n";
const SAMPLE_SEED: u8 = 1;
const SAMPLE_SIZE: usize = 2_000;
/// There is one wide duel more for this many other games.
const GAMES_A_WIDE_DUEL: usize = 10;
/// And one under house rules for this many.
const GAMES_A_HOUSE_GAME: usize = 4;

fn sample() -> Vec<(String, String)> {
    let text = fs::read_to_string(SAMPLE).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.split_once(" => ").map(|(request, reply)| (request.into(), reply.into())).unwrap())
        .collect()
}

/// Each request with the model's reply.
fn ask_model(mode: &str, requests: Vec<String>) -> Vec<(String, String)> {
    let model = env::var_os("CARDNIM_MODEL").expect("CARDNIM_MODEL must be the path of cardnim-model");
    let mut input = tempfile::tempfile().unwrap();
    writeln!(input, "{}", requests.join("\n")).unwrap();
    input.rewind().unwrap();
    let output = Command::new(model).arg(mode).stdin(input).output().expect("cardnim-model starts");
    assert!(output.status.success(), "cardnim-model failed: {}", String::from_utf8_lossy(&output.stderr));
    let replies: Vec<String> = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    assert_eq!(replies.len(), requests.len(), "one reply to each request");
    requests.into_iter().zip(replies).collect()
}

fn generated_exchanges(seed: u8, count: usize) -> Vec<(String, String)> {
    let wide_duels = generate::wide_duels(seed).take(count / GAMES_A_WIDE_DUEL);
    let requests = generate::requests(seed).take(count).chain(wide_duels);
    let requests = requests.chain(generate::house_games(seed).take(count / GAMES_A_HOUSE_GAME));
    ask_model("replay", requests.map(|request| request.to_string()).collect())
}

fn assert_rust_agrees(exchanges: &[(String, String)]) {
    let mut faults = Vec::new();
    for (request, model) in exchanges {
        for (source, rust) in Request::parse(request).replies() {
            if rust != *model {
                faults.push(format!("{request}\n  model: {model}\n  {source}: {rust}"));
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} replies differ. The shortest:\n{}",
        faults.len(),
        faults[..faults.len().min(5)].join("\n")
    );
}

#[test]
fn rust_agrees_with_the_sample() {
    assert_rust_agrees(&sample());
}

#[test]
fn every_engine_answers_much_of_the_sample() {
    let requests = sample().into_iter().take(300).map(|(request, _)| Request::parse(&request));
    let sources: Vec<&str> =
        requests.flat_map(|request| request.replies()).map(|(source, _)| source).collect();
    for engine in Engine::ALL {
        assert!(sources.iter().filter(|&&source| source == engine.name()).count() > 100, "{engine}");
    }
}

#[test]
fn the_sample_has_every_kind_of_case() {
    let sample = sample();
    assert_eq!(
        sample.len(),
        SAMPLE_SIZE + SAMPLE_SIZE / GAMES_A_WIDE_DUEL + SAMPLE_SIZE / GAMES_A_HOUSE_GAME
    );
    for reply in ["illegal", "won", "team wins", "team loses"] {
        assert!(
            sample.iter().filter(|(_, model)| model.contains(reply)).count() >= 50,
            "too few of `{reply}`"
        );
    }

    let mut solver = Solver::new();
    let requests = sample.iter().map(|(request, _)| Request::parse(request));
    let cases: Vec<_> = requests.filter_map(|request| Some((request.replay().ok()?, request.team))).collect();
    let expect = |what: &str, holds: &mut dyn FnMut(&Position, Team) -> bool| {
        let found = cases.iter().filter(|(position, team)| !position.is_over() && holds(position, *team));
        assert_eq!(found.take(10).count(), 10, "too few cases with {what}");
    };
    for players in 2..=8 {
        expect(&format!("{players} players"), &mut |position, _| position.hands().len() == players);
    }
    for rule in ["misere", "pool", "pass-on", "no-overdraw"] {
        expect(rule, &mut |position, _| position.rules().to_string().contains(rule));
    }
    expect("a team of several", &mut |_, team| team.len() > 1);
    expect("a player out", &mut |position, _| !position.out().is_empty());
    expect("a huge pile", &mut |position, _| position.pile().get() > 1_000_000);
    expect("repeated cards", &mut |position, _| {
        position.hands().iter().any(|hand| hand.cards().windows(2).any(|pair| pair[0] == pair[1]))
    });
    expect("a long duel without repeats", &mut |position, _| {
        let is_short = |hand: &Hand| hand.cards().iter().any(|card| 3 * card.get() >= position.pile().get());
        let is_set = |hand: &Hand| hand.len() > 5 && hand.cards().is_sorted_by(|a, b| a < b);
        position.hands().len() == 2 && position.hands().iter().all(|hand| is_set(hand) && !is_short(hand))
    });
    expect("a win only by overdrawing", &mut |position, team| {
        let moves = solver.winning_moves(position, team).unwrap();
        !moves.is_empty() && moves.iter().all(|card| !card.fits(position.pile()))
    });
}

#[test]
#[ignore = "needs the Lean model"]
fn the_sample_is_what_the_model_says() {
    for (now, committed) in
        ask_model("replay", sample().into_iter().map(|(request, _)| request).collect()).iter().zip(sample())
    {
        assert_eq!(*now, committed, "the sample is stale. To rewrite it: .ci/lean --update");
    }
}

#[test]
#[ignore = "needs the Lean model"]
fn rust_agrees_with_the_model() {
    (4..8).into_par_iter().for_each(|seed| assert_rust_agrees(&generated_exchanges(seed, 3_000)));
}

#[test]
#[ignore = "needs the Lean model"]
fn the_model_answers_the_line_protocol() {
    let requests = generate::requests(3).take(1_000).map(|request| request.setup());
    let mut solver = Solver::new();
    for (request, reply) in ask_model("oracle", requests.collect()) {
        let position: Position = request.parse().unwrap();
        if solver.can_force_win(&position, Seat::FIRST).unwrap() {
            let card = reply.strip_prefix("win ").and_then(|card| Card::new(card.parse().ok()?).ok());
            let moves = solver.winning_moves(&position, Seat::FIRST).unwrap();
            assert!(
                card.is_some_and(|card| moves.contains(&card)),
                "{request}: `{reply}`, but {moves:?} win"
            );
        } else {
            assert_eq!(reply, "loss", "{request}");
        }
    }
}

#[test]
#[ignore = "rewrites the sample"]
fn update_sample() {
    let exchanges = generated_exchanges(SAMPLE_SEED, SAMPLE_SIZE);
    let lines: String = exchanges.iter().map(|(request, reply)| format!("{request} => {reply}\n")).collect();
    fs::write(SAMPLE, SAMPLE_HEADER.to_owned() + &lines).unwrap();
}
