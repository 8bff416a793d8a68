//! Values from brute-force programs that share no code with cardnim: 15 for each of 20 games.

use cardnim::{Engine, Scenario, Solver, Status};
use serde_json::{Value, json};

use crate::variants::support::variant;

fn answers() -> Vec<Value> {
    let lines = include_str!("independent_answers.jsonl").lines();
    let answers = Vec::from_iter(lines.map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(answers.len(), 300);
    answers
}

#[test]
fn the_command_agrees() {
    for answer in answers() {
        let bare = |value: &Value| value.to_string().replace(['"', '[', ']'], "");
        let flag = |(key, value): (&String, &Value)| match value {
            Value::Bool(is_on) => {
                if *is_on {
                    format!(" --{key}")
                } else {
                    String::new()
                }
            }
            _ => format!(" --{key}={}", bare(value)),
        };
        let flags = String::from_iter(answer["rules"].as_object().unwrap().iter().map(flag));
        let line = format!("{}{flags} --position {}", bare(&answer["game"]), bare(&answer["position"]));
        assert_eq!(variant(&line)["value"], answer["value"], "{line}");
    }
}

#[test]
fn scenarios_agree_and_fit_the_schema() {
    let fits = crate::variants::scenarios::fits_the_schema();
    let solver = Solver::new().with_engine(Engine::Retrograde);
    for mut scenario in answers() {
        let value = scenario.as_object_mut().unwrap().remove("value");
        (scenario["name"], scenario["expect"]) = ("x".into(), json!({"value": value}));
        let text = scenario.to_string();
        assert_eq!(Scenario::parse(&text).unwrap()[0].check_with(&solver).status(), Status::Passed, "{text}");
        assert!(fits(&text), "{text}");
    }
}
