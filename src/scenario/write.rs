//! A scenario as YAML, laid out as a person would write it.

use std::fmt;
use std::ops::RangeInclusive;

use super::card_nim::CardNim;
use super::claim::{Claim, Fact, Truth};
use super::model::{Scenario, Setup};
use super::related::Related;
use super::yaml::scalar::{block_scalar, double_quoted, flow_list, flow_scalar};
use crate::game::{Hand, NOBODY, Names, Seat, notation};
use crate::variant::{Answer, Form, Parameter, Syntax};

/// One YAML document, which reads back as the same scenario.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prose = [
            ("name", Some(&self.name)),
            ("description", self.description.as_ref()),
            ("source", self.source.as_ref()),
        ];
        for (key, text) in prose {
            if let Some(text) = text {
                writeln!(f, "{key}: {}", block_scalar(text))?;
            }
        }
        if !self.tags.is_empty() {
            writeln!(f, "tags: {}", flow_list(self.tags.iter().map(|tag| flow_scalar(tag))))?;
        }
        match &self.game {
            Setup::CardNim(game) => card_nim(f, game),
            Setup::Related(game) => related(f, game),
        }?;
        writeln!(f, "expect:")?;
        let names = self.game.subject().names();
        self.claims.iter().try_for_each(|claim| writeln!(f, "  - {{{}}}", entries(claim, names).join(", ")))
    }
}

fn card_nim(f: &mut fmt::Formatter<'_>, CardNim { stones, hands, names, rules }: &CardNim) -> fmt::Result {
    if !rules.is_plain() {
        writeln!(f, "rules: {}", flow_list(rules.names().into_iter().map(str::to_owned)))?;
    }
    writeln!(f, "stones: {}\nplayers:", range(stones))?;
    Seat::all(hands.len()).zip(hands).try_for_each(|(seat, hand)| {
        writeln!(f, "  - {{name: {}, cards: {}}}", flow_scalar(names.raw(seat)), cards(hand))
    })
}

fn related(f: &mut fmt::Formatter<'_>, Related { rules, grid, .. }: &Related) -> fmt::Result {
    writeln!(f, "game: {}", rules.about.name)?;
    let entry = |parameter: &Parameter| {
        let settings = rules.settings.of(parameter);
        let item =
            if matches!(parameter.form, Form::List(Syntax::Pattern(..), _)) { flow_scalar } else { label };
        let items = settings.map(|setting| setting.items.iter().map(|(_, text)| item(text)));
        let value = match &parameter.form {
            Form::Flag(_) => "true".to_owned(),
            Form::List(_, count) if *count.end() == 1 => items.flatten().collect(),
            Form::List(..) => flow_list(items.flatten()),
            Form::Lists(..) => flow_list(items.map(flow_list)),
        };
        format!("{}: {value}", parameter.key)
    };
    let given =
        Vec::from_iter(rules.about.parameters.iter().filter(|own| rules.settings.has(own)).map(entry));
    if !given.is_empty() {
        writeln!(f, "rules: {{{}}}", given.join(", "))?;
    }
    let starts =
        if grid.is_stones { range(&grid.ranges[0]) } else { flow_list(grid.ranges.iter().map(range)) };
    writeln!(f, "{}: {starts}", grid.key())
}

/// An item of a list, which is left bare if it is a number, a range or a fraction.
fn label(text: &str) -> String {
    let is_numeric = text.bytes().all(|byte| byte.is_ascii_digit() || b"./".contains(&byte));
    if is_numeric { text.to_owned() } else { flow_scalar(text) }
}

fn range<N: fmt::Display + PartialEq>(range: &RangeInclusive<N>) -> String {
    let (first, last) = (range.start(), range.end());
    if first == last { first.to_string() } else { format!("{first}..{last}") }
}

fn cards(hand: &Hand) -> String {
    match &notation::card_items(hand.cards())[..] {
        [range] if hand.len() > 1 => range.clone(),
        items => flow_list(items.iter().cloned()),
    }
}

fn entries(claim: &Claim, names: &Names) -> Vec<String> {
    let steps = claim.after.iter().map(|step| match &step.player {
        Some(player) => double_quoted(&format!("{player}:{}", step.card)),
        None => step.card.to_string(),
    });
    let after = (!claim.after.is_empty()).then(|| format!("after: {}", flow_list(steps)));
    let team = claim.team.map(|team| format!("team: {}", value(&Truth::Players(team), names)));
    let facts = claim.facts.iter().map(|Fact { key, expected, .. }| match *key {
        "values" => format!("{key}: {}", flow_list(expected.iter().map(|truth| value(truth, names)))),
        _ => format!("{key}: {}", value(&expected[0], names)),
    });
    after.into_iter().chain(team).chain(facts).collect()
}

/// `truth` as a file has it.
pub(super) fn value(truth: &Truth, names: &Names) -> String {
    let items = texts(truth, names).into_iter().map(|text| item(truth, &text));
    if is_list(truth) { flow_list(items) } else { items.collect() }
}

pub(super) fn is_list(truth: &Truth) -> bool {
    matches!(truth, Truth::Players(_) | Truth::Cards(_) | Truth::Piles(_) | Truth::Plain(Answer::Moves(_)))
}

/// The text of `truth`, or of each item if it is a list.
pub(super) fn texts(truth: &Truth, names: &Names) -> Vec<String> {
    match truth {
        Truth::Player(seat) => vec![seat.map_or(NOBODY, |seat| names.raw(seat)).to_owned()],
        Truth::Players(team) => team.seats().map(|seat| names.raw(seat).to_owned()).collect(),
        Truth::Cards(cards) => cards.iter().map(ToString::to_string).collect(),
        Truth::Piles(piles) => piles.items().collect(),
        Truth::Plain(Answer::Moves(labels)) => labels.to_vec(),
        Truth::Plain(answer) => vec![answer.to_string()],
    }
}

/// One of those texts as YAML.
pub(super) fn item(truth: &Truth, text: &str) -> String {
    match truth {
        Truth::Player(_) | Truth::Players(_) | Truth::Plain(Answer::Outcome(_)) => flow_scalar(text),
        Truth::Plain(Answer::Moves(_)) => label(text),
        _ => text.to_owned(),
    }
}
