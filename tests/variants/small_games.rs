//! Any related game, with rules and a position small enough for the naive solver. The fuzz target uses this too.

use std::cell::RefCell;

use cardnim::variant::Rules;
use cardnim::{Engine, Scenario, Solver, Status};

pub const GAMES: [&str; 27] = [
    "nim",
    "wythoff",
    "subtraction",
    "cash",
    "ending-partizan",
    "lottery",
    "random-player",
    "matrix-subtraction",
    "yama-nim",
    "digraph-yama-nim",
    "triangular-wythoff",
    "blocking-wythoff",
    "josephus-nim",
    "subtraction-transfer",
    "circular-nim",
    "path-nim",
    "set-nim",
    "slow-nim",
    "scoring-nim",
    "single-delete-nim",
    "zeckendorf",
    "generalized-zeckendorf",
    "ordered-zeckendorf",
    "zahlenschlacht",
    "poset",
    "chomp",
    "vertex-edge",
];

/// Turns bytes into choices. When they run out, each choice is the least.
struct Dice<'a>(RefCell<std::slice::Iter<'a, u8>>);

impl Dice<'_> {
    fn roll(&self, least: u32, most: u32) -> u32 {
        least + self.0.borrow_mut().next().map_or(0, |&byte| u32::from(byte) % (most - least + 1))
    }

    fn one_in(&self, odds: u32) -> bool {
        self.roll(1, odds) == odds
    }

    /// So many heaps, of at least `least`, with up to `more` stones beyond that in all.
    fn heaps(&self, count: u32, least: u32, more: u32) -> Vec<u32> {
        let mut heaps = vec![least; count as usize];
        (0..self.roll(0, more)).for_each(|_| heaps[self.roll(0, count - 1) as usize] += 1);
        heaps
    }

    /// Some of the pairs of `count` things, with the lower first unless `is_directed`.
    fn pairs(&self, count: u32, is_directed: bool) -> Vec<[u32; 2]> {
        let all = (0..count).flat_map(|from| (0..count).map(move |to| [from, to]));
        all.filter(|[from, to]| (from < to || (is_directed && from > to)) && self.one_in(3)).collect()
    }
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(joint)
}

/// The flags and the position.
fn small(game: &str, dice: &Dice<'_>) -> (Vec<(&'static str, String)>, Vec<u32>) {
    let number = |key, least, most| (key, dice.roll(least, most).to_string());
    let switches = |keys: &[&'static str]| {
        Vec::from_iter(keys.iter().filter(|_| dice.one_in(2)).map(|&key| (key, String::new())))
    };
    let take = |least| ("take", joined((0..dice.roll(1, 4)).map(|_| dice.roll(least, 9)), ","));
    let links = |key, pairs: Vec<[u32; 2]>, joint| {
        vec![(key, joined(pairs.into_iter().map(|pair| joined(pair, joint)), ","))]
    };
    let (up_to, count) = (|most| vec![dice.roll(0, most)], dice.roll(1, 5));
    match game {
        "subtraction" => ([vec![take(1)], switches(&["misere"])].concat(), up_to(13)),
        "cash" => (vec![take(1), ("cash", joined([dice.roll(0, 19), dice.roll(0, 19)], ","))], up_to(19)),
        "ending-partizan" => (vec![take(2)], up_to(23)),
        "lottery" => {
            let weights = || [dice.roll(0, 9), dice.roll(0, 9), dice.roll(1, 9)];
            let chances = |weights: [u32; 3]| {
                joined(weights.map(|own| format!("{own}/{}", weights.iter().sum::<u32>())), ",")
            };
            (vec![("lottery", chances(weights())), ("lottery", chances(weights()))], up_to(6))
        }
        "random-player" => (vec![], up_to(13)),
        "matrix-subtraction" => {
            let row = |pile| joined((0..pile).map(|_| dice.roll(0, 1)), "");
            (vec![("matrix", joined((1..=2 * count).map(row), ","))], up_to(2 * count))
        }
        "yama-nim" | "josephus-nim" => (vec![], dice.heaps(2, 0, 13)),
        "digraph-yama-nim" => (links("edges", dice.pairs(count, true), "-"), dice.heaps(count, 0, 7)),
        "nim" => (vec![], dice.heaps(count, 0, 6)),
        "wythoff" | "triangular-wythoff" => (vec![], dice.heaps(2, 0, 8)),
        "blocking-wythoff" => (vec![number("k", 1, 5)], dice.heaps(2, 0, 10)),
        "subtraction-transfer" => {
            let vector = |a| format!("{a}:{}", dice.roll(if a == 0 { 3 } else { 0 }, 5).cast_signed() - 2);
            (
                vec![("moves", joined((0..count.min(3)).map(|_| vector(dice.roll(0, 3))), ","))],
                dice.heaps(2, 0, 4),
            )
        }
        "circular-nim" | "path-nim" => (vec![number("k", 1, count)], dice.heaps(count, 0, 5)),
        "set-nim" => {
            let set = |members: u32| joined((0..count).filter(|heap| members >> heap & 1 == 1), "-");
            (
                vec![("sets", joined((0..3).map(|_| set(dice.roll(1, (1 << count) - 1))), ","))],
                dice.heaps(count, 0, 5),
            )
        }
        "slow-nim" => {
            ([vec![number("k", 1, count)], switches(&["exact", "misere"])].concat(), dice.heaps(count, 0, 7))
        }
        "scoring-nim" => {
            let bonus = format!("{}/{}", dice.roll(0, 24).cast_signed() - 12, dice.roll(1, 3));
            (vec![("bonus", bonus)], dice.heaps(count, 0, 7))
        }
        "single-delete-nim" => (vec![], dice.heaps(count + 1, 1, 4)),
        "zeckendorf" => (vec![number("players", 2, 5)], vec![dice.roll(1, 12)]),
        "generalized-zeckendorf" => {
            (vec![number("c", 1, 3), number("k", 1, 3), number("players", 2, 5)], vec![dice.roll(1, 12)])
        }
        "ordered-zeckendorf" => (vec![], vec![dice.roll(1, 7)]),
        "zahlenschlacht" => (vec![number("d", 1, 16)], vec![dice.roll(2, 8)]),
        "poset" => (links("order", dice.pairs(count + 2, false), "<"), vec![count + 2]),
        "chomp" => {
            let mut rows = dice.heaps(count.min(4), 0, 8);
            rows.sort_unstable_by(|upper, lower| lower.cmp(upper));
            rows[0] += 1;
            (vec![], rows)
        }
        "vertex-edge" => {
            // Each vertex that has no edge gets one.
            let mut edges = dice.pairs(count + 1, false);
            for vertex in 0..=count {
                if !edges.as_flattened().contains(&vertex) {
                    edges.push([vertex, (vertex + 1) % (count + 1)]);
                }
            }
            let form = ["classic", "forbidden-leaf", "mutual"][dice.roll(0, 2) as usize];
            ([links("edges", edges, "-"), vec![("form", form.to_owned())]].concat(), vec![count + 1])
        }
        other => panic!("there are no small games of {other}"),
    }
}

/// The two solvers give the same value and best moves, and confirm them in a scenario that reads back as written.
pub fn cross_check(game: &str, bytes: &[u8]) {
    let (flags, position) = small(game, &Dice(RefCell::new(bytes.iter())));
    let rules =
        Rules::new(game, &Vec::from_iter(flags.iter().map(|(key, text)| (*key, text.as_str())))).unwrap();
    let [naive, found] = [Engine::Reference, Engine::Retrograde].map(|engine| {
        let values = rules.values(&joined(&position, ","), &Solver::new().with_engine(engine));
        serde_json::to_value(values.unwrap()).unwrap()
    });
    assert_eq!(naive, found, "{rules:?} at {position:?}");

    let rule = |uses: &[(&str, String)]| match uses {
        [(key @ ("misere" | "exact"), _)] => format!("{key}: true"),
        [(key, text)] => format!("{key}: '{text}'"),
        _ => format!("{}: {:?}", uses[0].0, Vec::from_iter(uses.iter().map(|(_, text)| text))),
    };
    let rules = joined(flags.chunk_by(|one, other| one.0 == other.0).map(rule), ", ");
    let value = found.get("value").unwrap_or(&found["values"][0]);
    // True or false, a claim shows what each solver finds.
    let has_a_winner = !value.is_string() || value == "nobody";
    let more = if has_a_winner { ", {winner: Bob}, {winning_moves: []}" } else { "" };
    let text = format!(
        "{{name: x, game: {game}, rules: {{{rules}}}, position: {position:?}, expect: [{{value: {value}}}{more}]}}"
    );
    let written = Scenario::parse(&text).unwrap()[0].to_string();
    let scenario = &Scenario::parse(&written).unwrap()[0];
    assert_eq!(scenario.to_string(), written);

    let [naive, found] = [Engine::Reference, Engine::Retrograde].map(|engine| {
        let report = scenario.check_with(&Solver::new().with_engine(engine));
        assert!(matches!(report.status(), Status::Passed | Status::Failed), "{text}\n{report}");
        report.to_string()
    });
    assert_eq!(naive, found, "{text}");
    assert!(!found.contains("value: expected"), "{text}\n{found}");
}
