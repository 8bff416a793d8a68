//! Lists that join numbered things: the edges `0-1,1-2`, the order `0<1`, or the sets `0-1-2`.

use crate::game::notation;
use crate::text::quoted;
use crate::variant::ruleset::*;

/// The different numbers, each below `count`, that `joint` joins in `text`.
pub(super) fn joined(text: &str, joint: char, count: u32, what: &str) -> Result<Vec<usize>, InputError> {
    let mut numbers = Vec::new();
    for part in text.split(joint) {
        let number = notation::number(part, 0..=count - 1, what);
        let number = number.map_err(|fault| fault.within(format_args!("in {}", quoted(text))))? as usize;
        if numbers.contains(&number) {
            return Err(InputError::new(format!("{} joins {number} to itself", quoted(text))));
        }
        numbers.push(number);
    }
    Ok(numbers)
}

/// The same, of exactly two.
pub(super) fn pair(text: &str, joint: char, count: u32, what: &str) -> Result<[usize; 2], InputError> {
    match text.matches(joint).count() {
        1 => joined(text, joint, count, what).map(|ends| [ends[0], ends[1]]),
        _ => Err(InputError::new(format!("expected two numbers, as in 0{joint}1, not {}", quoted(text)))),
    }
}

/// The edges of a graph, of which none may be there twice.
pub(super) fn edges(
    settings: &Settings,
    parameter: &Parameter,
    vertices: u32,
    is_directed: bool,
) -> Result<Vec<[usize; 2]>, RuleFault> {
    let mut edges = settings.items(parameter, |text| pair(text, '-', vertices, "a vertex"))?;
    if !is_directed {
        edges.iter_mut().for_each(|ends| ends.sort_unstable());
    }
    match (0..edges.len()).find(|&edge| edges[..edge].contains(&edges[edge])).map(|edge| edges[edge]) {
        Some([from, to]) => Err(parameter.fault(format!("{from}-{to} is there twice"))),
        None => Ok(edges),
    }
}

/// Refuses a position that has only `given` of a `thing`, if the rules name the one numbered `last`.
pub(super) fn check_named(last: Option<usize>, given: usize, thing: &str) -> Result<(), InputError> {
    match last {
        Some(last) if last >= given => Err(InputError::new(format!(
            "the rules name {thing} {last}, counting from 0, so there must be at least {}, not {given}",
            last + 1
        ))),
        _ => Ok(()),
    }
}
