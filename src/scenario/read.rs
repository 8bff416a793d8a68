//! From text to validated scenarios.

use std::fs::File;
use std::path::Path;

use super::card_nim::CardNim;
use super::claim::{Claim, Fact, Truth};
use super::model::{Scenario, Setup};
use super::related::Related;
use super::yaml::{self, Field, Fields, Node, Value};
use super::{ScenarioError, file, keys};
use crate::game::{
    Card, Hand, HouseRules, MAX_VALUE, NOBODY, Names, PileSet, Position, Step, Team, VALUES, notation,
};
use crate::text::{counted, list, quoted};
use crate::variant::listing::Listing;
use crate::variant::{
    Answer, Asked, CARD_NIM, Form, Kind, RuleFault, Rules, Setting, Settings, Syntax, games,
};

impl Scenario {
    /// The scenarios in YAML `text`.
    ///
    /// # Errors
    /// At the first fault, or if there is no scenario.
    pub fn parse(text: &str) -> Result<Vec<Self>, ScenarioError> {
        file::check_size(text.len()).and_then(|()| all(text))
    }

    /// The scenarios in a file of UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If the file cannot be read, at its first fault, or if it has no scenario.
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>, ScenarioError> {
        all(&file::decode(&file::read(File::open(path))?)?)
    }
}

fn all(text: &str) -> Result<Vec<Scenario>, ScenarioError> {
    yaml::some_documents(text)?.iter().map(|document| scenario(&document.parse()?)).collect()
}

pub(crate) fn scenario(root: &Node) -> Result<Scenario, ScenarioError> {
    const REMEDY: &str = "`check --update` fills in its answers";
    let (fields, scenario) = posed(root)?;
    match fields.get("expect") {
        _ if scenario.has_claims() => Ok(scenario),
        Some(expect) => {
            Err(expect.error(format!("there is no claim, so the scenario asserts nothing: {REMEDY}")))
        }
        None => Err(ScenarioError::at(root.line, format!("a scenario needs the key `expect`: {REMEDY}"))),
    }
}

/// A scenario that may have no claim, and its keys.
pub(crate) fn posed(root: &Node) -> Result<(Fields<'_>, Scenario), ScenarioError> {
    // Before the keys, since a later version may have others.
    if let Some((line, version)) = root.peek("version").filter(|(_, version)| *version != "1") {
        let cause = format!("this release reads version 1 of the format, not {}", quoted(version));
        return Err(ScenarioError::at(line, cause));
    }
    let fields = root.fields("a scenario", keys::SCENARIO)?;
    if let Some(version) = fields.get("version").filter(|version| version.text() != Ok("1")) {
        return Err(version.error("the only version is 1"));
    }
    let text = |field: &Field<'_>| field.text().map(str::to_owned);
    let name = text(fields.require("name")?)?;
    let source = fields.filled("source").map(text).transpose()?;
    let description = fields.filled("description").map(text).transpose()?;
    let tags = fields.filled("tags").map(|tags| tags.items(|_| false, text)).transpose()?.unwrap_or_default();
    let game = match fields.get("game").filter(|game| game.text() != Ok(CARD_NIM)) {
        Some(game) => Setup::Related(related(game.parse(games::named)?, &fields)?),
        None => Setup::CardNim(card_nim(&fields)?),
    };
    let expect =
        fields.filled("expect").filter(|expect| !matches!(expect.value, Value::Map(keys) if keys.is_empty()));
    let nodes = expect.map(Field::nodes).transpose()?.unwrap_or_default();
    let claims = nodes.iter().map(|node| claim(node, &game)).collect::<Result<_, _>>()?;
    Ok((fields, Scenario { line: root.line, name, source, description, tags, game, claims }))
}

fn card_nim(fields: &Fields<'_>) -> Result<CardNim, ScenarioError> {
    let of_another_game = |field: &Field<'_>, what: &str| {
        let others = list(games::names(), "and");
        Err(field.error(format!("Card Nim takes {what}: is a `game` missing? The others are {others}")))
    };
    if let Some(rules) = fields.get("rules").filter(|rules| matches!(rules.value, Value::Map(_))) {
        return of_another_game(rules, "a list of house rules, such as [misere]");
    }
    let game = match fields.get("position") {
        Some(position) if matches!(position.value, Value::List(_)) => {
            return of_another_game(position, "text, such as `10 1..5 1..5`");
        }
        Some(position) if fields.get("stones").or(fields.get("players")).is_some() => {
            return Err(position.error("give either this, or `stones` and `players`"));
        }
        Some(position) => position.parse(|text| {
            let (stones, start) = notation::with_piles(text)?;
            Ok(CardNim::at(stones, &start, Names::standard(start.players())))
        })?,
        None => {
            let stones = fields.require("stones")?.parse(|text| notation::range(text, VALUES, "the pile"))?;
            let (hands, names) = players(fields.require("players")?)?;
            CardNim { stones, hands, names, rules: HouseRules::PLAIN }
        }
    };
    let Some(field) = fields.filled("rules") else { return Ok(game) };
    let each = field.items(|_| false, |name| name.parse(str::parse::<HouseRules>))?;
    let start = HouseRules::named(each.into_iter().flat_map(HouseRules::names))
        .and_then(|rules| game.start(*game.stones.start()).under(rules));
    Ok(CardNim { rules: start.map_err(|fault| field.error(fault))?.rules(), ..game })
}

fn related(listing: &'static Listing, fields: &Fields<'_>) -> Result<Related, ScenarioError> {
    let about = &listing.about;
    if let Some(players) = fields.get("players") {
        return Err(
            players.error(format!("only Card Nim has hands: leave this out of the {} game", about.name))
        );
    }
    let rules = rules(listing, fields)?;
    let starts = match (fields.get("stones"), fields.get("position")) {
        (Some(_), Some(position)) => return Err(position.error("give either this or `stones`")),
        (Some(given), None) | (None, Some(given)) => given,
        (None, None) => fields.require(if about.position.is_pile { "stones" } else { "position" })?,
    };
    let given = if starts.key() == "stones" { Asked::Stones } else { Asked::Position };
    let items = if given == Asked::Stones { vec![item(starts)?] } else { starts.items(|_| false, item)? };
    let items = Vec::from_iter(items.into_iter().map(|(_, text)| text));
    let grid = rules.grid(&items, given, true).map_err(|fault| starts.error(fault))?;
    Ok(Related { names: Names::standard(rules.made.players), rules, grid })
}

fn item(field: &Field<'_>) -> Result<(usize, String), ScenarioError> {
    field.parse(|text| Ok((field.line, text.to_owned())))
}

fn rules(listing: &'static Listing, scenario: &Fields<'_>) -> Result<Rules, ScenarioError> {
    let parameters = listing.about.parameters;
    let node = match scenario.filled("rules") {
        Some(rules)
            if parameters.is_empty() && !matches!(rules.value, Value::Map(entries) if entries.is_empty()) =>
        {
            return Err(rules.error(format!("the {} game has no rules to set", listing.about.name)));
        }
        Some(rules) => rules.node(),
        None => Node { value: Value::Map([].into()), ..scenario.require("game")?.node() },
    };
    let fields =
        node.fields("`rules` for this game", &Vec::from_iter(parameters.iter().map(|own| own.key)))?;
    let mut settings = Vec::new();
    for (parameter, field) in parameters.iter().filter_map(|own| Some((own, fields.get(own.key)?))) {
        let list = |field: &Field<'_>| {
            let items = match parameter.form {
                Form::List(_, ref count) if count.contains(&0) && field.value.is_blank_text() => Vec::new(),
                // It is no number, so it may start with 0.
                Form::List(Syntax::Pattern(..), _) => {
                    field.items(|_| false, |item| Ok((item.line, item.text()?.to_owned())))?
                }
                _ => field.items(|_| false, item)?,
            };
            Ok(Setting { parameter, place: field.line, items })
        };
        let is_list = |node: &Node| match &node.value {
            Value::Text(text) => text.contains(','),
            other => matches!(other, Value::List(_)),
        };
        match (&parameter.form, field.value) {
            (Form::Flag(_), _) if field.parse(|text| Kind::Wins.read(text))? == Answer::Truth(false) => {}
            (Form::Flag(_), _) => settings.push(Setting { parameter, place: field.line, items: Vec::new() }),
            // Several lists, or the items of just one.
            (Form::Lists(..), Value::List(items)) if items.is_empty() || items.iter().any(is_list) => {
                settings.extend(field.items(|_| false, list)?);
            }
            _ => settings.push(list(field)?),
        }
    }
    Rules::from_settings(listing, Settings(settings)).map_err(|RuleFault { key, place, cause }| match fields
        .get(key)
    {
        Some(field) => ScenarioError::at(place.unwrap_or(field.line), format!("`{key}`: {cause}")),
        None => ScenarioError::at(node.line, format!("`rules` has no `{key}`: {cause}")),
    })
}

fn players(field: &Field<'_>) -> Result<(Vec<Hand>, Names), ScenarioError> {
    let Value::List(players) = field.value else {
        return Err(field.error("expected a list in turn order, such as [{cards: 1..5}, {cards: 1..5}]"));
    };
    Position::check_player_count(players.len()).map_err(|fault| field.error(fault))?;
    let (mut hands, mut names) = (Vec::new(), Names::default());
    for player in players.iter() {
        let fields = player.fields("a player", keys::PLAYER)?;
        let name = fields.get("name");
        let line = name.map_or(player.line, |name| name.line);
        names.push(name.map(Field::text).transpose()?).map_err(|fault| ScenarioError::at(line, fault))?;
        hands.push(hand(fields.require("cards")?)?);
    }
    Ok((hands, names))
}

fn hand(field: &Field<'_>) -> Result<Hand, ScenarioError> {
    if let Ok(card) = field.parse(str::parse::<Card>) {
        return Err(field.error(format!(
            "a bare {card} is ambiguous: write [{card}] for that one card, or 1..{card} for each card up to it"
        )));
    }
    cards(field)
}

fn cards(field: &Field<'_>) -> Result<Hand, ScenarioError> {
    let ranges = ranges(field, "a card")?;
    Hand::new(ranges.into_iter().flatten().flat_map(Card::new)).map_err(|fault| field.error(fault))
}

/// A list of numbers and ranges. As in the notation, `-` is none.
fn ranges(field: &Field<'_>, what: &str) -> Result<Vec<std::ops::RangeInclusive<u32>>, ScenarioError> {
    if field.text().is_ok_and(|text| text.trim() == "-") {
        return Ok(Vec::new());
    }
    field.items(|_| false, |item| item.parse(|text| notation::range(text, VALUES, what)))
}

fn claim(node: &Node, game: &Setup) -> Result<Claim, ScenarioError> {
    let what = if matches!(game, Setup::CardNim(_)) { "a claim" } else { "a claim about this game" };
    let keys = game.claim_keys();
    let (fields, mut claim) = (node.fields(what, &keys)?, Claim::default());
    for field in fields.iter() {
        match field.key() {
            "after" => (claim.after, claim.after_line) = (field.items(|_| false, step)?, field.line),
            "team" => claim.team = Some(players_named(field, game.subject().names())?),
            key => claim.facts.push(Fact { line: field.line, key, expected: expected(field, game)? }),
        }
    }
    let has = |key: &str| fields.get(key).is_some();
    let fault = |key: &str, cause: &str| Err(fields.require(key)?.error(cause));
    if claim.team.is_some_and(Team::is_empty) {
        return fault("team", "a team needs at least one player");
    } else if has("team") && !keys::OF_A_TEAM.into_iter().any(has) {
        return fault(
            "team",
            "this asserts nothing without `team_wins`, `winning_moves`, `wins_with` or `winning_piles`",
        );
    } else if has("team_wins") && !has("team") {
        return fault("team_wins", "there is no `team` to go with it");
    } else if has("winning_piles") && has("after") {
        return fault("winning_piles", "this is about the start of the game, and cannot go with `after`");
    } else if claim.facts.is_empty() {
        let cause = format!("this claim asserts nothing: add a key such as `{}`", keys[0]);
        return Err(ScenarioError::at(node.line, cause));
    }
    if let Setup::CardNim(game) = game {
        // The piles in between are tried when the scenario is checked.
        game.reach(&claim, *game.stones.start()).and_then(|_| game.reach(&claim, *game.stones.end()))?;
    }
    Ok(claim)
}

fn expected(field: &Field<'_>, game: &Setup) -> Result<Vec<Truth>, ScenarioError> {
    let names = game.subject().names();
    let value = |field: &Field<'_>, kind: Kind| field.parse(|text| kind.read(text)).map(Truth::Plain);
    Ok(vec![match (field.key(), game) {
        ("winner" | "mover", _) if matches!(field.value, Value::Null) => {
            return Err(
                field.error(format!("the value is blank or null: write a player's name, or `{NOBODY}`"))
            );
        }
        ("winner" | "mover", _) => {
            Truth::Player(names.winner(field.text()?).map_err(|fault| field.error(fault))?)
        }
        ("out", _) => Truth::Players(players_named(field, names)?),
        ("winning_piles", _) => Truth::Piles(PileSet::of(ranges(field, "a pile")?)),
        ("stones_left", _) => Truth::Plain(Answer::Count(
            field.parse(|text| notation::number(text, 0..=MAX_VALUE, "the pile"))?,
        )),
        ("wins_with", _) if cards(field)?.is_empty() => {
            return Err(field.error(
                "this lists no card, and so asserts nothing: `winning_moves: []` says that none wins",
            ));
        }
        ("winning_moves" | "wins_with", Setup::CardNim(_)) => {
            Truth::Cards(cards(field)?.distinct().collect())
        }
        (_, Setup::CardNim(_)) => value(field, Kind::Wins)?,
        ("winning_moves", Setup::Related(game)) if game.rules.about.position.is_pile => {
            let amounts =
                games::spelled_out(ranges(field, "an amount")?).map_err(|fault| field.error(fault))?;
            Truth::Plain(Answer::moves(amounts.iter().map(u32::to_string).collect()))
        }
        ("winning_moves", _) => {
            Truth::Plain(Answer::moves(field.items(|_| false, |label| Ok(label.text()?.trim().to_owned()))?))
        }
        ("grundy", Setup::Related(game)) if game.rules.kind != Kind::Grundy => {
            let play =
                if game.rules.kind == Kind::Wins { "misère play" } else { "play among three or more" };
            return Err(field.error(format!("{play} has no Grundy values: claim the `winner`")));
        }
        ("values", Setup::Related(Related { rules, grid, .. })) => {
            let values = field.items(|_| false, |item| value(item, rules.kind))?;
            if values.len() == grid.len() as usize {
                return Ok(values);
            }
            let (values, starts) = (counted(values.len(), "value"), counted(grid.len(), grid.unit()));
            return Err(field.error(format!(
                "{values} for {starts}: give one for each {} of `{}`",
                grid.unit(),
                grid.key()
            )));
        }
        (_, Setup::Related(game)) => value(field, game.rules.kind)?,
    }])
}

fn players_named(field: &Field<'_>, names: &Names) -> Result<Team, ScenarioError> {
    if field.text().is_ok_and(|text| names.winner(text) == Ok(None)) {
        return Ok(Team::default());
    }
    // A name may have a comma in it.
    let members = field.items(
        |text| names.find(text).is_some(),
        |item| names.seat(item.text()?).map_err(|fault| item.error(fault)),
    )?;
    names.team(members.iter().map(|&seat| names.raw(seat))).map_err(|fault| field.error(fault))
}

fn step(item: &Field<'_>) -> Result<Step, ScenarioError> {
    // With a space after the colon, YAML reads `Alice: 4` as a map.
    if let Value::Map(entries) = item.value
        && let [[Node { value: Value::Text(player), .. }, Node { value: Value::Text(card), .. }]] =
            &entries[..]
    {
        return format!("{player}:{card}").parse().map_err(|fault| item.error(fault));
    }
    item.parse(str::parse)
}
