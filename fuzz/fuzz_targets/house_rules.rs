//! Under house rules, every engine that takes them gives the reference's winner, team result and winning moves.
#![no_main]

use cardnim::{Engine, Hand, HouseRules, Pile, Position, SolveError, Solver, Team};

/// Under `pass-on` only the pile ends a game, and the reference tries every line.
const MOST_TURNS: u32 = 7;

/// `plain`, with hands and a pile that suit the `rules`.
fn amended(plain: &Position, rules: HouseRules) -> Option<Position> {
    let (names, mut hands, mut pile) = (rules.to_string(), plain.hands().to_vec(), plain.pile());
    if names.contains("pool") {
        hands = vec![hands[0].clone(); hands.len()];
    } else if names.contains("pass-on") {
        let lowest = hands.iter().flat_map(Hand::cards).min()?.get();
        pile = Pile::new(pile.get().min(lowest.saturating_mul(MOST_TURNS))).ok()?;
    }
    Position::new(pile, hands).ok()?.under(rules).ok()
}

libfuzzer_sys::fuzz_target!(|question: (HouseRules, Position, Team)| {
    let (rules, plain, team) = question;
    let Some(position) = amended(&plain, rules) else { return };
    let answers = |engine: Engine| {
        let mut solver = Solver::new().with_engine(engine).with_threads(1);
        Ok((
            solver.solve(&position)?.winner,
            solver.can_force_win(&position, team)?,
            solver.winning_moves(&position, team)?,
        ))
    };
    let (expected, by_table) = (answers(Engine::Reference), answers(Engine::Retrograde));
    assert!(expected.is_ok(), "{position}");
    assert_eq!(answers(Engine::Search), expected, "the search on {position} for {team:?}");
    let has_no_table = rules.to_string().contains("pass-on") || position.hands().len() > 2;
    assert!(
        by_table == expected || has_no_table && by_table == Err(SolveError::Unsuited),
        "the table on {position} for {team:?}"
    );
});
