//! A scenario means the same whichever way YAML lets it be written.

use std::collections::HashMap;

use cardnim::Scenario;
use fastrand::Rng;
use serde_json::{Value, json};

/// Few, so that equal values occur and can be aliases.
const WORDS: &[&str] =
    &["Ann", "Bo", "No", "Zoë 😀", "a - b", "x -, y -}", "it's", "12:30", "#1", "\u{fdd0} -}"];

fn scenario(rng: &mut Rng) -> Value {
    let names = rng.choose_multiple(WORDS.iter(), 3);
    let mut word = || *names[rng.usize(..3)];
    let (name, source, tags, winner, mover) = (word(), word(), [word(), word()], word(), word());
    let mut hand = || {
        [json!("1..3"), json!([1, 2, 2]), json!([]), json!("-"), json!(["1..3", 7])][rng.usize(..5)].clone()
    };
    let players = Value::from_iter(names.iter().map(|name| json!({"name": name, "cards": hand()})));
    let mut scenario = match rng.u8(..4) {
        0 => {
            json!({"game": "cash", "rules": {"take": [1, 2], "cash": [2, 2]}, "stones": "1..2", "expect": {"values": [true, true]}})
        }
        1 => {
            json!({"game": "lottery", "rules": {"lottery": [["1/2", "1/2"], [0, 1]]}, "stones": 2, "expect": [{"chance": "1/2"}]})
        }
        _ => json!({
            "stones": rng.u8(1..4), "players": players,
            "expect": [{"winner": winner, "winning_moves": [1, 2, 2]}, {"mover": mover, "team": [winner], "team_wins": rng.bool()}],
        }),
    };
    (scenario["name"], scenario["source"], scenario["tags"]) = (json!(name), json!(source), json!(tags));
    scenario
}

/// JSON as Python writes it, with a pair of escapes for a character beyond the first plane.
fn ascii_json(value: &Value) -> String {
    let unit =
        |unit: u16| if unit < 127 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    value.to_string().encode_utf16().map(unit).collect()
}

struct Speller {
    rng: Rng,
    /// There are only two names, so most are set more than once.
    anchors: HashMap<&'static str, Value>,
    aliases_of_reused_anchors: usize,
    times_set: HashMap<&'static str, usize>,
}

impl Speller {
    /// `value` as it follows a key's colon or a list's dash. `indent` is `None` between brackets.
    fn spell(&mut self, value: &Value, indent: Option<usize>) -> String {
        if let Some(name) = ["a", "b:c"].into_iter().find(|name| self.anchors.get(name) == Some(value)) {
            self.aliases_of_reused_anchors += usize::from(self.times_set[name] > 1);
            return format!(" *{name} ");
        }
        let anchor = self.rng.choice(["a", "b:c", "", "", ""]).unwrap();
        // A name is set at the start of its value, and the value is whole only at its end.
        self.anchors.remove(anchor);
        *self.times_set.entry(anchor).or_default() += 1;
        let (times, body) = (self.times_set[anchor], self.body(value, indent));
        if anchor.is_empty() {
            return body;
        }
        if self.times_set[anchor] == times {
            self.anchors.insert(anchor, value.clone());
        }
        format!(" &{anchor}{body}")
    }

    fn body(&mut self, value: &Value, indent: Option<usize>) -> String {
        let (brackets, mut entries): (_, Vec<(String, &Value)>) = match value {
            Value::Array(items) => (["[", "]"], items.iter().map(|item| (String::new(), item)).collect()),
            Value::Object(map) => {
                (["{", "}"], map.iter().map(|(key, item)| (format!("{key}:"), item)).collect())
            }
            Value::String(text) => return self.text(text, indent),
            other => return format!(" {other}"),
        };
        // The order of a claim's keys is kept when it is written back.
        if value.get("expect").is_some() {
            self.rng.shuffle(&mut entries);
        }
        let block = indent
            .filter(|_| !entries.is_empty() && self.rng.bool())
            .map(|outer| outer + self.rng.usize(1..4));
        let lines = entries.into_iter().map(|(key, item)| match block {
            Some(inner) => {
                let (gap, lead) = (
                    self.rng.choice(["", " # note", "\n"]).unwrap(),
                    if key.is_empty() { "-" } else { &key },
                );
                format!("{gap}\n{:inner$}{lead}{}", "", self.spell(item, block))
            }
            None => format!(
                "{}{key}{}",
                self.rng.choice(["", " ", "\n", " # note\n"]).unwrap(),
                self.spell(item, None)
            ),
        });
        let lines: Vec<String> = lines.collect();
        if block.is_some() {
            lines.concat()
        } else {
            format!(" {}{}{}", brackets[0], lines.join(","), brackets[1])
        }
    }

    fn text(&mut self, text: &str, indent: Option<usize>) -> String {
        let may_be_bare = !text.contains(['#', ',', '}']) && (text != "-" || indent.is_none());
        match self.rng.u8(..4) {
            0 | 1 if may_be_bare => format!(" {text}"),
            2 => format!(" '{}'", text.replace('\'', "''")),
            _ => format!(" {}", ascii_json(&json!(text))),
        }
    }
}

fn meaning(text: &str) -> String {
    Scenario::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))[0].to_string()
}

#[test]
fn flow_block_json_and_reused_anchors_all_mean_the_same() {
    let (mut rng, mut reused) = (Rng::with_seed(9), 0);
    for _ in 0..1500 {
        let scenario = scenario(&mut rng);
        let expected = meaning(&serde_yaml::to_string(&scenario).unwrap());
        // The second opinion: what was read is what was meant.
        let written: Value = serde_yaml::from_str(&expected).unwrap();
        assert_eq!(
            ["name", "source", "tags"].map(|key| &written[key]),
            ["name", "source", "tags"].map(|key| &scenario[key])
        );

        let mut speller = Speller {
            rng: rng.fork(),
            anchors: HashMap::new(),
            aliases_of_reused_anchors: 0,
            times_set: HashMap::new(),
        };
        let spelled = speller.spell(&scenario, Some(0));
        reused += speller.aliases_of_reused_anchors;
        let long = format!("# {}\n---{spelled}", "padding ".repeat(rng.usize(..2000)));
        for text in [
            ascii_json(&scenario),
            format!("{scenario:#}").replace("  ", "\t"),
            long.replace('\n', "\r\n"),
            spelled,
        ] {
            assert_eq!(meaning(&text), expected, "{text}");
        }
    }
    assert!(reused > 200, "{reused}");
}

#[test]
fn an_alias_is_the_latest_value_of_its_anchor() {
    let text = "name: &a:b t\ndescription: &who Carol\nsource: &who Bob\nstones: 10\nexpect: {winner: *who}
players: [{name: &x Alice, cards: 1..5}, {name: Bob, cards: 1..5}]";
    let scenario = &Scenario::parse(text).unwrap()[0];
    assert_eq!(scenario.name(), "t");
    assert!(scenario.check().to_string().starts_with("failed\nline 5: winner: expected Bob, actual Alice"));
}

#[test]
fn tabs_may_stand_where_yaml_allows_them() {
    let text =
        "name: t\n\t\nstones: 5\nplayers:\n  -\t{cards: 1..3}\n  -\t{cards: 1..3}\nexpect:\t{winner: Bob}";
    assert_eq!(meaning(text), meaning(&text.replace('\t', " ")));
}

#[test]
fn text_that_yaml_1_1_would_take_for_something_else_is_written_in_quotes() {
    // A sample of each type of YAML 1.1 that is not a string.
    let others = "12:30|190:20:30.15|2024-01-01|2001-12-14 21:59:43.10 -5|2001-12-15T02:59:43.1Z|1_000|0b1_0|0x_0A|02_472|+12|\
                  685_230.15|.5|-.inf|.NaN|=|<<|~|null|yes|No|ON|y";
    for text in others.split('|') {
        let scenario = json!({"name": text, "tags": [text], "stones": 1, "expect": {"winner": text}, "players": [{"name": text, "cards": [1]}, {"cards": []}]});
        let written = meaning(&scenario.to_string());
        let quoted = ['\'', '"'].map(|quote| written.matches(&format!("{quote}{text}{quote}")).count());
        assert_eq!(quoted[0] + quoted[1], 4, "{written}");
    }
}
