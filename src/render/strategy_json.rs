//! A worked solution as JSON.

use serde_json::{Value, json};

use crate::budget::SolveError;
use crate::game::{Names, Position, Seat};
use crate::strategy::{Account, Branch, Explanation, Play, Puzzle, Tree};

/// One object, which starts with the keys of `head`.
pub(crate) fn write(
    mut head: Value,
    puzzle: &Puzzle,
    explanation: Explanation<'_>,
) -> Result<String, SolveError> {
    let Explanation { names, strategies, mut account, .. } = explanation;
    let alone = strategies.iter().map(|(_, tree)| tree.winners).find(|winners| winners.len() == 1);
    head["position"] = format!("{:#}", puzzle.position).into();
    puzzle.position.rules().name_in(&mut head);
    head["mover"] = name(puzzle.position.mover(), names);
    match puzzle.team {
        Some(team) => head["team_wins"] = strategies.iter().any(|(_, tree)| tree.winners == team).into(),
        None => head["winner"] = name(alone.and_then(|winners| winners.seats().next()), names),
    }
    let mut text = opened(&head, "strategies") + "[";
    for (index, (title, tree)) in strategies.iter().enumerate() {
        let winners = Value::from_iter(tree.winners.seats().map(|seat| names.raw(seat)));
        let about = json!({ "title": title, "winners": winners, "depth": tree.depth, "complete": tree.is_complete() });
        text += if index == 0 { "" } else { "," };
        text += &opened(&about, "tree");
        nodes(tree, names, &mut text, &mut account)?;
        text += "}";
    }
    Ok(text + "]}")
}

/// With a stack, since a line of play can be thousands of turns deep.
fn nodes(tree: &Tree, names: &Names, text: &mut String, account: &mut Account) -> Result<(), SolveError> {
    let mut open = Vec::from([std::ops::Range { start: 0, end: 1 }]);
    while let Some(siblings) = open.last_mut() {
        let Some(index) = siblings.next() else {
            open.pop();
            *text += if open.is_empty() { "" } else { "]}" };
            continue;
        };
        let node = opened(&node(&tree.branches[index], names), "defences");
        account.add(node.len())?;
        text.extend([if text.ends_with('}') { "," } else { "" }, &node, "["]);
        open.push(tree.branches[index].children.clone());
    }
    Ok(())
}

fn node(branch: &Branch, names: &Names) -> Value {
    let play = |(before, Play { card, after }): (&Position, &Play)| {
        let player = name(before.mover(), names);
        json!({ "player": player, "card": card, "stones_left": after.pile() })
    };
    let [mover, winner] = [branch.end().mover(), branch.end().winner()].map(|seat| name(seat, names));
    json!({ "moves": Value::from_iter(branch.steps().map(play)), "mover": mover, "winner": winner })
}

fn name(seat: Option<Seat>, names: &Names) -> Value {
    seat.map(|seat| names.raw(seat)).into()
}

/// `object`, which has a key, left open for the value of one more.
fn opened(object: &Value, key: &str) -> String {
    let text = crate::text::json(object);
    format!("{},\"{key}\":", &text[..text.len() - 1])
}
