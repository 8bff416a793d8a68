//! Putting the true values in place of the wrong ones, in the text of a scenario.

mod edits;
pub(super) mod fill;

use super::check::shown;
use super::claim::{Claim, Fact, Truth};
use super::subject::Subject;
use super::yaml::document::Document;
use super::yaml::edit::Edit;
use super::{Scenario, ScenarioError, read};
use crate::budget::SolveError;
use crate::solve::Solver;
use crate::text::shortened;

/// A wrong or missing value, and the true one.
#[derive(serde::Serialize)]
pub(crate) struct Change {
    pub(crate) line: usize,
    /// The claim's key, and for `values`, the pile.
    pub(crate) claim: String,
    pub(crate) old: String,
    pub(crate) new: String,
}

/// The edits to `document` after which it passes, and says just what it did apart from its wrong or missing values.
pub(crate) fn plan(document: &Document, solver: &Solver) -> Result<(Vec<Edit>, Vec<Change>), ScenarioError> {
    let root = document.parse()?;
    let (_, mut wrong) = read::posed(&root)?;
    let is_bare = wrong.claims.is_empty();
    if is_bare {
        wrong.claims.push(fill::questions(&wrong));
    }
    let refusal = |cause: &str| ScenarioError::at(wrong.line, cause);
    if wrong.source.is_some() {
        return Err(refusal("it has a `source`, so its answers are not ours to replace"));
    }
    let right = corrected(&wrong, solver)?;
    if !right.check_with(solver).status().is_ok() {
        return Err(refusal("the engines do not all confirm the new values within the limits"));
    }
    let (game, mut changes) = (wrong.game.subject(), Vec::new());
    let reads_right = |edits: &[Edit]| {
        let edited = document.edited(edits).parse().and_then(|root| read::scenario(&root));
        edited.is_ok_and(|edited| edited.to_string() == right.to_string())
    };
    if is_bare {
        let edits = vec![fill::edit(document, &root, &right)];
        if !reads_right(&edits) {
            return Err(refusal("`expect` cannot be added to it as it is written"));
        }
        let (claim, old) = ("expect".to_owned(), "nothing".to_owned());
        let new = shortened(&fill::claim(document, &right), 200);
        return Ok((edits, vec![Change { line: right.line, claim, old, new }]));
    }
    for (fact, mended) in facts_of(&wrong).zip(facts_of(&right)) {
        for (start, (old, new)) in
            (0..).zip(fact.expected.iter().zip(&mended.expected)).filter(|(_, (old, new))| old != new)
        {
            let place = if fact.key == "values" { game.place(fact, start) } else { String::new() };
            let (old, new) = (shown(old, game), shown(new, game));
            changes.push(Change { line: fact.line, claim: format!("{}{place}", fact.key), old, new });
        }
    }
    // An alias may come right with its anchor. If not, it gives way to a value of its own.
    for keeps_aliases in [true, false] {
        let edits = edits::between(document, &root, [&wrong, &right], keeps_aliases)?;
        if reads_right(&edits) {
            return Ok((edits, changes));
        }
    }
    let cause = "a wrong value cannot change alone, as when an anchor shares it with something that is right";
    Err(ScenarioError::at(changes.first().map_or(wrong.line, |change| change.line), cause))
}

fn facts_of(scenario: &Scenario) -> impl Iterator<Item = &Fact> {
    scenario.claims.iter().flat_map(|claim| &claim.facts)
}

/// With what the strongest engine finds.
fn corrected(wrong: &Scenario, solver: &Solver) -> Result<Scenario, ScenarioError> {
    let (game, mut right) = (wrong.game.subject(), wrong.clone());
    let mut solver = game.solvers(&wrong.claims, solver.engine(), solver.budget()).swap_remove(0);
    for (claim, mended) in wrong.claims.iter().zip(&mut right.claims) {
        for fact in &mut mended.facts {
            let refusal = |cause: String| ScenarioError::at(fact.line, format!("`{}`: {cause}", fact.key));
            fact.expected = match truths(game, claim, fact, &mut solver) {
                Ok(Ok(truths)) => truths,
                Ok(Err(cause)) => return Err(refusal(cause.to_owned())),
                Err(limit) => return Err(refusal(limit.to_string())),
            };
        }
    }
    Ok(right)
}

/// What `fact` should expect, or why nothing will do.
pub(super) fn truths(
    game: &dyn Subject,
    claim: &Claim,
    fact: &Fact,
    solver: &mut Solver,
) -> Result<Result<Vec<Truth>, &'static str>, SolveError> {
    let (budget, mut found) = (solver.budget().clone(), Vec::new());
    let mut witness = game.witness(claim, fact, solver);
    for start in game.starts(fact) {
        let truth = budget.check().and_then(|()| witness(start))?;
        match found.first() {
            Some(first) if fact.key != "values" && *first == truth => {}
            Some(_) if fact.key != "values" => return Ok(Err("no one value holds throughout the range")),
            _ => found.push(truth),
        }
    }
    drop(witness);
    if fact.key != "wins_with" || found != [Truth::Cards(Vec::new())] {
        return Ok(Ok(found));
    }
    // None of the cards listed wins, so another takes their place.
    let all = truths(game, claim, &Fact { key: "winning_moves", ..fact.clone() }, solver)?;
    Ok(all.and_then(|all| match &all[..] {
        [Truth::Cards(cards)] if !cards.is_empty() => Ok(vec![Truth::Cards(vec![cards[0]])]),
        _ => Err("no card wins here, which is written `winning_moves: []`"),
    }))
}
