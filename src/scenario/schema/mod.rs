//! The format's JSON Schema, for editors. It checks shapes. Only `check` knows the names and the rules.

mod shapes;

use serde_json::{Value, json};
use shapes::{TRUE, caseless, item, list, matching, object, one_or_list, pattern, reference};

use super::{Scenario, keys};
use crate::game::{HouseRules, MAX_CARDS, MAX_PLAYERS, MAX_VALUE, NOBODY, VALUES};
use crate::variant::{About, CARD_NIM, Form, GAMES, Kind, Parameter, Syntax, games};

/// Text that commas divide into parts, none of them blank.
const JOINED: &str = r"\s*[^,\s][^,]*(,\s*[^,\s][^,]*)*";

impl Scenario {
    /// The JSON Schema of one document of a scenario file, as `cardnim schema` prints it.
    pub fn schema() -> String {
        let mut schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Card Nim scenario",
            "description": "One YAML document of a cardnim scenario file, version 1.",
            "type": "object",
            "required": ["name", "expect"],
            "properties": object(keys::SCENARIO, scenario_key)["properties"],
            "additionalProperties": false,
            "$defs": definitions(),
        });
        let related = GAMES.iter().map(|listing| related(&listing.about, &mut schema["$defs"]));
        schema["allOf"] = [card_nim()].into_iter().chain(related).collect();
        format!("{schema:#}\n")
    }
}

fn definitions() -> Value {
    let any_of = |keys: &[&str]| Value::from_iter(keys.iter().map(|key| json!({"required": [key]})));
    let mut player = object(keys::PLAYER, player_key);
    player["required"] = json!(["cards"]);
    let mut facts = keys::claim(None);
    let mut claim = object(&facts, |key| claim_key(key, None));
    facts.retain(|key| !["after", "team"].contains(key));
    claim["anyOf"] = any_of(&facts);
    claim["dependentRequired"] = json!({"team_wins": ["team"]});
    claim["dependentSchemas"] = json!({"team": {"anyOf": any_of(&keys::OF_A_TEAM)}});
    claim["not"] = json!({"required": ["winning_piles", "after"]});
    let mut definitions = json!({
        "text": {"type": ["string", "number", "boolean"], "pattern": r"\S"},
        "name": {"$ref": "#/$defs/text", "not": matching(&caseless(&[NOBODY]))},
        "names": {"type": "array", "items": reference("name"), "uniqueItems": true, "maxItems": MAX_PLAYERS},
        "ranges": {"anyOf": [list(&Syntax::Range(VALUES), 0..=usize::MAX), matching(r"\s*-\s*")]},
        "player": player,
        "claim": claim,
    });
    for (kind, name) in Kind::ALL {
        let (text, others) = kind_shape(kind);
        definitions[name] = json!({"anyOf": [item(&text), others]});
    }
    definitions
}

/// A value as text, and its other forms.
fn kind_shape(kind: Kind) -> (Syntax, Value) {
    match kind {
        Kind::Grundy => (Syntax::Number(0..=MAX_VALUE), false.into()),
        Kind::Wins => (Syntax::Pattern("[Tt]rue|TRUE|[Ff]alse|FALSE", ""), json!({"type": "boolean"})),
        Kind::Seat => (Syntax::Number(1..=MAX_PLAYERS as u32), json!({"const": NOBODY})),
        Kind::Outcome => (Syntax::Pattern(r"\s*[LRNPlrnp]\s*", ""), false.into()),
        Kind::Chance => (Syntax::Chance, false.into()),
        Kind::Score => (Syntax::Fraction, false.into()),
    }
}

fn card_nim() -> Value {
    let expect = one_or_list(reference("claim"), 1);
    let range = pattern(&Syntax::Range(VALUES)).replace(r"\s*", "");
    let k = pattern(&Syntax::Number(1..=MAX_CARDS as u32)).replace(r"\s*", "");
    let position = matching(&format!(r"\s*{range}(/{k}|(\s+(-|{range}(,{range})*)){{2,{MAX_PLAYERS}}})\s*"));
    let properties = json!({"rules": house_rules(), "position": position, "stones": item(&Syntax::Range(VALUES)), "expect": expect});
    let in_parts = json!({"required": ["stones", "players"], "properties": {"position": false}});
    let at_once = json!({"required": ["position"], "properties": {"stones": false, "players": false}});
    json!({
        "if": {"properties": {"game": {"const": CARD_NIM}}},
        "then": {"anyOf": [in_parts, at_once], "properties": properties},
    })
}

fn house_rules() -> Value {
    let name = json!({"enum": HouseRules::ALL.names()});
    let [pool, pass_on] =
        [HouseRules::POOL, HouseRules::PASS_ON].map(|rule| json!({"contains": {"const": rule.to_string()}}));
    json!({"anyOf": [name, {"type": "null"}, {"type": "array", "items": name, "not": {"allOf": [pool, pass_on]}}]})
}

/// What a scenario about a listed game must be. Its claims are added to `definitions`.
fn related(about: &About, definitions: &mut Value) -> Value {
    let mut expect = |name: String, kinds: &[Kind]| {
        let mut keys = keys::claim(Some(about));
        keys.retain(|&key| key != "grundy" || kinds.contains(&Kind::Grundy));
        definitions[&name] = object(&keys, |key| claim_key(key, Some((about, kinds))));
        definitions[&name]["minProperties"] = 1.into();
        json!({"properties": {"expect": one_or_list(reference(&name), 1)}})
    };
    let mut claims = expect(format!("{}-claim", about.name), about.kinds);
    for parameter in about.parameters {
        if let Form::Flag(Some(kind)) = parameter.form {
            let on = json!({"required": [parameter.key], "properties": {parameter.key: {"anyOf": [{"const": true}, {"enum": TRUE}]}}});
            let then = expect(format!("{}-{}-claim", about.name, parameter.key), &[kind]);
            claims = json!({"if": {"required": ["rules"], "properties": {"rules": on}}, "then": then, "else": claims});
        }
    }
    let parameter =
        |key: &str| about.parameters.iter().find(|own| own.key == key).map(rule).unwrap_or_default();
    let mut rules = object(&Vec::from_iter(about.parameters.iter().map(|own| own.key)), parameter);
    let needed =
        Vec::from_iter(about.parameters.iter().filter(|own| own.needed.is_some()).map(|own| own.key));
    rules["type"] = if needed.is_empty() { json!(["object", "null"]) } else { json!("object") };
    rules["required"] = json!(needed);
    let (shape, numbers) = (&about.position, Syntax::Numbers(about.position.each.clone()));
    let stones = if shape.is_pile { item(&numbers) } else { false.into() };
    let then = json!({
        "description": about.summary,
        "required": if needed.is_empty() { json!([]) } else { json!(["rules"]) },
        "oneOf": [{"required": ["stones"]}, {"required": ["position"]}],
        "properties": {"players": false, "rules": rules, "stones": stones, "position": list(&numbers, shape.count.clone())},
        "allOf": [claims],
    });
    json!({"if": {"required": ["game"], "properties": {"game": {"const": about.name}}}, "then": then})
}

fn rule(parameter: &Parameter) -> (String, Value) {
    let shape = match &parameter.form {
        Form::Flag(_) => reference("boolean"),
        Form::List(syntax, count) => list(syntax, count.clone()),
        Form::Lists(syntax, most) => {
            let one = list(syntax, 1..=usize::MAX);
            json!({"anyOf": [one, {"type": "array", "items": one, "minItems": 1, "maxItems": most}]})
        }
    };
    (format!("{}.", parameter.about), shape)
}

fn scenario_key(key: &str) -> (String, Value) {
    let optional_text = || json!({"type": ["string", "number", "boolean", "null"]});
    let (description, shape) = match key {
        "name" => ("What reports call the scenario.", reference("text")),
        "stones" => ("The pile, or a range such as 1..12 at each of which every claim must hold.", json!({})),
        "position" => (
            "In place of stones and players, as in 10 1..5 1..5. For another game, its numbers, each of which may be a range.",
            json!({}),
        ),
        "players" => (
            "The players, in turn order.",
            json!({"type": "array", "items": reference("player"), "minItems": 2, "maxItems": MAX_PLAYERS}),
        ),
        "expect" => ("A list of claims, or one claim.", json!({})),
        "description" => ("Why the scenario is here.", optional_text()),
        "source" => ("Where the position or its answer comes from.", optional_text()),
        "tags" => (
            "Labels for --tag and --skip-tag.",
            json!({"anyOf": [
                {"type": "array", "items": reference("text")},
                {"type": ["string", "number", "boolean", "null"], "pattern": format!(r"^(\s*|{JOINED})$")},
            ]}),
        ),
        "game" => (
            "Which game this is about. By default, card-nim.",
            json!({"enum": ([&[CARD_NIM], &games::names()[..]].concat())}),
        ),
        "rules" => ("House rules, such as [misere, pool]. For another game, its parameters.", json!({})),
        _ => ("The version of the format.", json!({"enum": [1, "1"]})),
    };
    (description.to_owned(), shape)
}

fn player_key(key: &str) -> (String, Value) {
    let bare = json!({"type": ["integer", "string"], "pattern": r"^\s*[0-9]+\s*$"});
    let (description, shape) = match key {
        "name" => ("By default Alice, Bob, Carol and so on. `nobody` is reserved.", reference("name")),
        _ => (
            "Cards and ranges, such as [2, 2, 7], [] or 1..5. A bare number is refused as ambiguous.",
            json!({"$ref": "#/$defs/ranges", "maxItems": MAX_CARDS, "not": bare}),
        ),
    };
    (description.to_owned(), shape)
}

/// `game` is a listed one, with the kinds that its value may have.
fn claim_key(key: &str, game: Option<(&About, &[Kind])>) -> (String, Value) {
    let kinds =
        || Kind::ALL.into_iter().filter(|(kind, _)| game.is_some_and(|(_, kinds)| kinds.contains(kind)));
    let value = || json!({"anyOf": Value::from_iter(kinds().map(|(_, name)| reference(name)))});
    let (description, shape) = match key {
        "winner" => (
            "The player who can force a win alone, or nobody.",
            match game {
                Some((_, kinds)) if !kinds.contains(&Kind::Seat) => {
                    matching(&caseless(&["alice", "bob", NOBODY]))
                }
                _ => reference("text"),
            },
        ),
        "winning_moves" => (
            "Exactly the moves after which the mover's side can force a win.",
            match game {
                Some((about, _)) if !about.position.is_pile => {
                    let labels = [Syntax::Pattern(r"\s*[^,\s][^,]*", ""), Syntax::Number(0..=MAX_VALUE)];
                    json!({"anyOf": labels.map(|label| list(&label, 0..=usize::MAX))})
                }
                _ => reference("ranges"),
            },
        ),
        "wins_with" => (
            "Cards that are each a winning move. There may be others.",
            list(&Syntax::Range(VALUES), 1..=usize::MAX),
        ),
        "winning_piles" => {
            ("Exactly the piles in stones that the first player, or the team, wins.", reference("ranges"))
        }
        "after" => {
            ("Cards played from the start, each as 4 or Alice:4, before the claim is judged.", steps())
        }
        "team" => (
            "The players that team_wins, winning_moves, wins_with and winning_piles are about.",
            json!({"anyOf": [reference("name"), reference("names")], "minItems": 1, "pattern": format!("^{JOINED}$")}),
        ),
        "team_wins" => ("Whether the team can force a win.", reference("boolean")),
        "over" => ("Whether the game has ended.", reference("boolean")),
        "stones_left" => ("The pile.", item(&Syntax::Number(0..=MAX_VALUE))),
        "mover" => ("Who is to play, or nobody once the game is over.", reference("text")),
        "out" => (
            "The players who are out.",
            json!({"anyOf": [reference("text"), reference("names")], "pattern": format!("^{JOINED}$")}),
        ),
        "values" => {
            let joined = kinds().map(|(kind, _)| list(&kind_shape(kind).0, 2..=usize::MAX));
            let forms = Value::from_iter([one_or_list(value(), 1)].into_iter().chain(joined));
            (
                "One value for each pile or position, as cardnim variant --json has them.",
                json!({"anyOf": forms}),
            )
        }
        _ => ("The value at every pile or position, as cardnim variant --json has it.", value()),
    };
    (description.to_owned(), shape)
}

fn steps() -> Value {
    let card = Syntax::Number(VALUES);
    let named = |name: &str| format!(r"(\s*[^\s:,]{name}*:)?{}", pattern(&card));
    let as_map = json!({"type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": item(&card)});
    let listed = json!({"type": "array", "items": {"anyOf": [item(&card), matching(&named(".")), as_map]}});
    json!({"anyOf": [listed, item(&card), as_map, matching(&format!("{0}(,{0})*", named("[^,]")))]})
}
