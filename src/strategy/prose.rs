//! A strategy as a puzzle column would print it.

use super::narration;
use super::tree::{Account, Branch, Play, Tree};
use crate::budget::SolveError;
use crate::game::replay::left_without_a_card;
use crate::game::{Card, HouseRules, Names, Position, Seat, Team, notation};
use crate::text::list;

/// Up to this many cards are listed one by one.
const SHORT_LIST: usize = 6;

/// Adds the lines of `tree` to `text`.
pub(super) fn tell(
    tree: &Tree,
    names: &Names,
    text: &mut String,
    account: &mut Account,
) -> Result<(), SolveError> {
    let root = &tree.branches[0];
    opening(root, names).iter().try_for_each(|line| account.write(text, line))?;
    // A stack, since a line of play can be thousands of turns deep.
    let mut pending = Vec::new();
    let push_defences = |pending: &mut Vec<_>, parent: &Branch, indent: usize, was_only: bool| {
        let groups = like_defences(&tree.branches[parent.children.clone()]);
        let is_only = groups.len() == 1;
        // A run of forced lines stays in one column.
        let indent = if was_only && is_only { indent.saturating_sub(1) } else { indent };
        pending.extend(groups.into_iter().rev().map(|group| (group, indent, is_only)));
    };
    push_defences(&mut pending, root, 0, false);
    while let Some((group, indent, is_only)) = pending.pop() {
        account.write(text, &format!("{}- {}", "  ".repeat(indent), sentence(&group, names)))?;
        push_defences(&mut pending, group[0], indent + 1, is_only);
    }
    Ok(())
}

/// The root's defences for a reader who opens one at a time: each sentence, with its branch if play goes on.
pub(crate) fn first_defences<'a>(tree: &'a Tree, names: &Names) -> Vec<(String, Option<&'a Branch>)> {
    let branches = &tree.branches[tree.branches[0].children.clone()];
    let ended = like_defences(branches).into_iter().filter(|group| group[0].end().is_over());
    let open = branches.iter().filter(|branch| !branch.end().is_over());
    let open = open.map(|branch| (sentence(&[branch], names), Some(branch)));
    ended.map(|group| (sentence(&group, names), None)).chain(open).collect()
}

pub(crate) fn opening(root: &Branch, names: &Names) -> Vec<String> {
    let mut lines = Vec::new();
    for (before, Play { card, after }) in root.steps() {
        let play = narration::play(before, *card, after, names);
        lines.push(if lines.is_empty() { format!("The key move: {play}") } else { format!("Then {play}") });
    }
    if let Some(mover) = root.end().mover().filter(|_| !root.children.is_empty()) {
        lines.push(format!("Whatever {} plays, there is an answer:", names.of(mover)));
    }
    lines
}

/// What a play does, apart from its card.
#[derive(PartialEq)]
struct Effect {
    player: Option<Seat>,
    overdraws: bool,
    takes_last_stone: bool,
    put_out: Team,
}

/// Groups the defences that are not followed further: by the pile that their answers leave, or by the answers
/// themselves, whichever is shorter to tell.
fn like_defences(branches: &[Branch]) -> Vec<Vec<&Branch>> {
    let by_pile = group_by(branches, |branch| branch.end().pile());
    let by_answer =
        group_by(branches, |branch| branch.plays[1..].iter().map(|play| play.card).collect::<Vec<_>>());
    let mut groups = if by_answer.len() < by_pile.len() { by_answer } else { by_pile };
    // The quick losses are dealt with first, and the real tries last.
    groups.sort_by_key(|group| (!group[0].end().is_over(), !group[0].children.is_empty()));
    groups
}

/// The lines of a group have the same effects and the same end. If play goes on, they also have the same `feature`.
fn group_by<T: PartialEq>(branches: &[Branch], feature: impl Fn(&Branch) -> T) -> Vec<Vec<&Branch>> {
    let likeness = |branch: &Branch| {
        let effects = branch.steps().map(|(before, play)| Effect {
            player: before.mover(),
            overdraws: !play.card.fits(before.pile()),
            takes_last_stone: play.after.pile().get() == 0,
            put_out: left_without_a_card(before, play.card, &play.after),
        });
        (effects.collect::<Vec<_>>(), (!branch.end().is_over()).then(|| feature(branch)))
    };
    let mut groups: Vec<(_, Vec<&Branch>)> = Vec::new();
    for branch in branches {
        let key = branch.children.is_empty().then(|| likeness(branch));
        match groups.iter_mut().find(|(other, _)| key.is_some() && *other == key) {
            Some((_, group)) => group.push(branch),
            None => groups.push((key, vec![branch])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// "If Bob plays 1 or 3, Alice takes the last stone with 5 or 3 respectively."
fn sentence(group: &[&Branch], names: &Names) -> String {
    let mut clauses = Vec::new();
    for (step, (before, play)) in group[0].steps().enumerate() {
        let cards: Vec<Card> = group.iter().map(|branch| branch.plays[step].card).collect();
        let action =
            if step == 0 { defence(before, &cards) } else { answer(group, step, before, play, &cards) };
        clauses.push(format!("{} {action}.", names.of_winner(before.mover())));
        clauses.extend(narration::put_out(left_without_a_card(before, play.card, &play.after), names));
    }
    let end = group[0].end();
    let goes_without_saying = end.pile().get() == 0 && !end.rules().has(HouseRules::MISERE);
    clauses.extend(
        end.winner().filter(|_| !goes_without_saying).map(|winner| format!("{} wins.", names.of(winner))),
    );
    match clauses.split_first() {
        Some((defence, rest)) if !rest.is_empty() && group[0].before.moves().count() > 1 => {
            format!("If {}, {}", defence.trim_end_matches('.'), rest.join(" "))
        }
        _ => clauses.join(" "),
    }
}

fn defence(before: &Position, cards: &[Card]) -> String {
    if cards[0].get() == before.pile().get() && before.rules().has(HouseRules::MISERE) {
        return format!("takes the last stone with {}", cards[0]);
    } else if cards[0].fits(before.pile()) {
        return format!("plays {}", ascending(cards));
    }
    let overdraws: Vec<Card> = before.moves().filter(|card| !card.fits(before.pile())).collect();
    format!("overdraws with {}", ascending(&overdraws))
}

fn ascending(cards: &[Card]) -> String {
    match cards.len() {
        ..=SHORT_LIST => list(cards, "or"),
        _ => format!("any of {}", notation::card_items(cards).join(", ")),
    }
}

fn answer(group: &[&Branch], step: usize, before: &Position, play: &Play, cards: &[Card]) -> String {
    let left = play.after.pile();
    let leaves_the_same = group.iter().all(|branch| branch.plays[step].after.pile() == left);
    let which = if cards.iter().all(|card| *card == cards[0]) {
        cards[0].to_string()
    } else if cards.len() > SHORT_LIST && step == 1 && leaves_the_same {
        format!("the card that brings the pair to {}", group[0].before.pile().get() - left.get())
    } else {
        format!("{} respectively", list(cards, "or"))
    };
    match left.get() {
        _ if !play.card.fits(before.pile()) => format!("overdraws on purpose with {which}"),
        0 => format!("takes the last stone with {which}"),
        _ if leaves_the_same => format!("answers with {which}, leaving {left}"),
        _ => format!("answers with {which}"),
    }
}
