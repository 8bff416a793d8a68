//! The public trait and its two solvers, on games that no rule made.

use std::cell::Cell;
use std::time::Duration;

use cardnim::SolveError;
use cardnim::variant::{Chance, Error, Game, Grundy, Solver, Turn};
use proptest::prelude::*;

use crate::variants::support::seeded;

struct Rule<F>(F);

impl<F: Fn(usize) -> Turn<usize>> Game for Rule<F> {
    type State = usize;

    fn turn(&self, &state: &usize) -> Turn<usize> {
        self.0(state)
    }
}

fn countdown(state: usize) -> Turn<usize> {
    Turn::Choose(state.checked_sub(1).into_iter().collect())
}

/// A turn for each state, leading only to earlier ones. With 1 kind of turn there are only choices, with 2 there
/// are ends as well, and with 3 draws.
fn graph(kinds: u8) -> impl Strategy<Value = Vec<Turn<usize>>> {
    let edges = prop::collection::vec((0..4_u64, 0..60_usize), 0..4);
    prop::collection::vec((0..kinds, edges), 1..12).prop_map(|states| {
        let turn = |(state, (kind, edges)): (usize, (u8, Vec<(u64, usize)>))| {
            let earlier = edges.iter().filter_map(|&(weight, next)| Some((weight, next.checked_rem(state)?)));
            match kind {
                1 if edges.len() < 2 => [Turn::Won, Turn::Lost][edges.len()].clone(),
                2 if state > 0 => Turn::Draw(earlier.chain([(1, state - 1)]).collect()),
                _ => Turn::Choose(earlier.map(|(_, next)| next).collect()),
            }
        };
        states.into_iter().enumerate().map(turn).collect()
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn both_solvers_give_one_grundy_value_which_is_0_at_a_loss(turns in graph(1)) {
        let game = Rule(|state: usize| turns[state].clone());
        let (mut grundy, mut wins) = (Solver::<_, Grundy>::new(&game), Solver::<_, bool>::new(&game));
        for state in (0..turns.len()).rev() {
            prop_assert_eq!(grundy.cross_check(&state)? != Grundy(0), wins.cross_check(&state)?);
        }
    }

    #[test]
    fn both_solvers_give_one_winner_whose_chance_is_1(turns in graph(2)) {
        let (game, start) = (Rule(|state: usize| turns[state].clone()), turns.len() - 1);
        let chance: Chance = Solver::new(&game).cross_check(&start)?;
        prop_assert_eq!(chance.to_string(), if Solver::<_, bool>::new(&game).cross_check(&start)? { "1" } else { "0" });
    }

    #[test]
    fn both_solvers_give_one_chance_which_floating_point_is_near(turns in graph(3)) {
        let (game, start) = (Rule(|state: usize| turns[state].clone()), turns.len() - 1);
        let exact: Chance = Solver::new(&game).cross_check(&start)?;
        let rounded: f64 = Solver::new(&game).cross_check(&start)?;
        prop_assert!((exact.to_f64() - rounded).abs() < 1e-13);
        prop_assert_eq!(exact.to_string().parse(), Ok(exact));
    }
}

#[test]
fn the_retrograde_solver_looks_at_each_state_once() {
    let looks = Cell::new(0);
    let game = Rule(|state: usize| {
        looks.set(looks.get() + 1);
        Turn::Choose((state.saturating_sub(3)..state).collect())
    });
    let mut solver = Solver::new(&game);
    assert_eq!(solver.retrograde(&99_999), Ok(Grundy(3)));
    assert_eq!(solver.retrograde(&502), Ok(Grundy(2)));
    assert_eq!(looks.get(), 100_000);
}

#[test]
fn a_long_game_overflows_no_stack() {
    assert_eq!(Solver::new(&Rule(countdown)).cross_check(&100_001), Ok(true));
}

#[test]
fn a_solver_gives_up_at_its_limits_and_is_sound_afterwards() {
    let game = Rule(countdown);
    let mut solver = Solver::<_, bool>::new(&game).with_memory(1 << 20);
    for result in [solver.retrograde(&1_000_000), solver.naive(&1_000_000)] {
        assert!(matches!(result, Err(Error::GaveUp(SolveError::OutOfMemory { .. }))), "{result:?}");
    }
    assert_eq!(solver.cross_check(&101), Ok(true));

    let mut solver = Solver::<_, bool>::new(&game).with_timeout(Duration::ZERO);
    assert_eq!(solver.retrograde(&10_000), Err(SolveError::TimedOut.into()));
    assert_eq!(solver.naive(&10_000), Err(SolveError::TimedOut.into()));
    assert_eq!(solver.with_timeout(Duration::MAX).cross_check(&10_000), Ok(false));
}

#[test]
fn a_game_without_the_value_asked_for_is_refused() {
    let circle = Rule(|state: usize| Turn::Choose(vec![(state + 1) % 3]));
    assert_eq!(Solver::<_, bool>::new(&circle).cross_check(&0), Err(Error::Endless));
    let draw = |weight| Rule(move |state| if state == 0 { Turn::Won } else { Turn::Draw(vec![(weight, 0)]) });
    assert_eq!(Solver::<_, bool>::new(&draw(1)).cross_check(&1), Err(Error::HasChance));
    assert_eq!(Solver::<_, Grundy>::new(&draw(1)).cross_check(&0), Err(Error::NotNormalPlay));
    assert_eq!(Solver::<_, Chance>::new(&draw(0)).cross_check(&1), Err(Error::EmptyDraw));
}

#[test]
fn the_cross_check_notices_rules_that_change() {
    let asked = Cell::new(false);
    let fickle = Rule(|_| if asked.replace(true) { Turn::Won } else { Turn::Lost });
    assert_eq!(
        Solver::<_, bool>::new(&fickle).cross_check(&0).unwrap_err().to_string(),
        "the solvers disagree: naive says true, but retrograde says false"
    );
}
