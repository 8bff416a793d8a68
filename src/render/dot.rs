//! Strategies as a Graphviz graph. A position that several lines reach is drawn once.

use std::collections::{HashMap, HashSet};

use crate::budget::SolveError;
use crate::game::{Names, Position};
use crate::strategy::{Account, Explanation, Tree};
use crate::text::counted;

const HEAD: &str = r#"digraph strategy {
  rankdir=LR; fontname=Helvetica; labelloc=t;
  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica];
  edge [fontname=Helvetica];
"#;

/// One graph, with a box for each titled strategy.
pub(crate) fn draw(
    Explanation { strategies, names, mut account, .. }: Explanation<'_>,
) -> Result<String, SolveError> {
    let mut text = HEAD.to_owned();
    for (index, (title, tree)) in strategies.iter().enumerate() {
        text += &format!("  subgraph cluster_{index} {{\n");
        let rules = String::from_iter(
            tree.branches[0].before.rules().sentences().into_iter().map(|rule| rule + "\\n"),
        );
        text += &format!(
            "    label=\"{}\\n{rules}Bold arrows are the winning side's moves.\";\n",
            escaped(title)
        );
        statements(tree, index, names, &mut text, &mut account)?;
        text += "  }\n";
    }
    Ok(text + "}\n")
}

fn statements(
    tree: &Tree,
    cluster: usize,
    names: &Names,
    text: &mut String,
    account: &mut Account,
) -> Result<(), SolveError> {
    /// For a play's entries in the sets below.
    const BYTES_A_PLAY: usize = 200;
    // With room for all from the start, since hashing every position again could outlast the deadline.
    let mut numbers =
        HashMap::with_capacity(1 + tree.branches.iter().map(|branch| branch.plays.len()).sum::<usize>());
    numbers.insert(&tree.branches[0].before, 0);
    let (mut positions, mut edges, mut drawn) =
        (vec![&tree.branches[0].before], String::new(), HashSet::new());
    let mut continued = HashSet::new();
    for (before, play) in tree.branches.iter().flat_map(|branch| branch.steps()) {
        account.add(BYTES_A_PLAY)?;
        let to = *numbers.entry(&play.after).or_insert_with(|| {
            positions.push(&play.after);
            positions.len() - 1
        });
        let from = numbers[before];
        continued.insert(from);
        if drawn.insert((from, to)) {
            let is_key = before.mover().is_some_and(|mover| tree.winners.contains(mover));
            let style = if is_key { ", penwidth=2.5, color=\"#0072b2\"" } else { "" };
            let label =
                if play.card.fits(before.pile()) { play.card.to_string() } else { "overdraw".to_owned() };
            account.write(
                &mut edges,
                &format!("    p{cluster}_{from} -> p{cluster}_{to} [label=\"{label}\"{style}];"),
            )?;
        }
    }
    for (number, position) in positions.iter().enumerate() {
        let style = match position.is_over() {
            true => ", fillcolor=\"#d5e8f5\"",
            false if !continued.contains(&number) => ", style=\"rounded,dashed\"",
            false => "",
        };
        account.write(
            text,
            &format!("    p{cluster}_{number} [label=\"{}\"{style}];", label(position, names)),
        )?;
    }
    *text += &edges;
    Ok(())
}

fn label(position: &Position, names: &Names) -> String {
    let stones = counted(position.pile(), "stone");
    let lines = match position.winner() {
        Some(winner) => vec![format!("{} wins", names.of(winner)), format!("{stones} left")],
        None => {
            let hands =
                position.still_in().map(|seat| format!("{}: {}", names.of(seat), position.hand(seat)));
            let turn = format!("{stones}, {} to play", names.of_winner(position.mover()));
            std::iter::once(turn).chain(hands).collect()
        }
    };
    lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\\n")
}

/// In a quoted label, Graphviz gives a meaning to backslashes and to HTML entities.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
