//! The engines against the reference, and against answers from elsewhere.

use cardnim::{Card, Engine, Hand, Position, Seat, Solver, Team};
use proptest::prelude::*;

use crate::library::generators::{hand_of, hands, position, position_of, seeded, solver, team, team_of};

fn every_engine() -> impl Iterator<Item = Engine> {
    Engine::ALL.iter().copied().chain([Engine::Auto])
}

fn answers(solver: &mut Solver, position: &Position, team: Team) -> (Option<Seat>, bool, Vec<Card>) {
    let answer = solver.solve(position).unwrap();
    let alone: Team = position.mover().into_iter().collect();
    for (team, one) in [(alone, answer.winning_move), (team, solver.winning_move(position, team).unwrap())] {
        let all = solver.winning_moves(position, team).unwrap();
        assert!(one.map_or(all.is_empty(), |card| all.contains(&card)), "{one:?} is not one of {all:?}");
    }
    (
        answer.winner,
        solver.can_force_win(position, team).unwrap(),
        solver.winning_moves(position, team).unwrap(),
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_agree_on_winners_teams_and_moves(position in position(), team in team()) {
        let expected = answers(&mut solver(Engine::Reference), &position, team);
        for engine in every_engine().filter(|&engine| engine != Engine::Reference) {
            prop_assert_eq!(&answers(&mut solver(engine), &position, team), &expected, "{}", engine);
        }
    }

    #[test]
    fn a_team_wins_exactly_when_the_rest_do_not(position in position(), team in team()) {
        let rest = team.rest(position.hands().len());
        for engine in every_engine() {
            let mut solver = solver(engine);
            prop_assert_ne!(solver.can_force_win(&position, team)?, solver.can_force_win(&position, rest)?);
        }
    }

    #[test]
    fn a_winning_move_is_one_after_which_the_side_wins(position in position(), team in team()) {
        let mut solver = solver(Engine::Auto);
        let is_member = position.mover().is_some_and(|mover| team.contains(mover));
        let mut keeps_the_win = |card: &Card| solver.can_force_win(&position.play(*card).unwrap(), team) == Ok(is_member);
        let expected: Vec<Card> = position.moves().filter(&mut keeps_the_win).collect();
        prop_assert_eq!(solver.winning_moves(&position, team)?, expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_table_agrees_with_the_reference_at_the_ends_of_its_runs(
        hands in hands(), team in team(), from in prop_oneof![Just(0), 0..40_u64], length in prop_oneof![Just(1 << 40), 0..200_u64],
    ) {
        let held: Vec<Hand> = hands.iter().map(|cards| hand_of(cards)).collect();
        let all_cards: u64 = held.iter().map(Hand::sum).sum();
        let table = Solver::new().with_engine(Engine::Retrograde).table(&held, team, from..=from + length)?;
        let wins = |pile: u64| solver(Engine::Reference).can_force_win(&position_of(pile as u32, &hands), team).unwrap();

        let asked = from.max(1)..=all_cards.min(from + length);
        prop_assert!(table.winning_piles().all(|run| asked.contains(run.start()) && asked.contains(run.end())));
        let edges = table.winning_piles().take(8).flat_map(|run| [run.start() - 1, *run.start(), *run.end(), run.end() + 1]);
        for pile in edges.chain(asked.clone().take(12)).chain([*asked.end()]).filter(|pile| asked.contains(pile)) {
            prop_assert_eq!(table.winning_piles().any(|run| run.contains(&pile)), wins(pile), "pile {}", pile);
        }
        prop_assert_eq!(table.beyond(), wins(all_cards + 1));
    }
}

/// Every multiset of up to `most` cards from 1 to `largest`.
fn all_hands(most: usize, largest: u32) -> Vec<Vec<u32>> {
    let mut hands = vec![Vec::new()];
    for card in 1..=largest {
        let with_copies = |hand: &Vec<u32>| {
            (0..=most - hand.len())
                .map(|copies| [hand.clone(), vec![card; copies]].concat())
                .collect::<Vec<_>>()
        };
        hands = hands.iter().flat_map(with_copies).collect();
    }
    hands
}

/// Returns how many questions were compared.
fn compare_all(players: u32, hands: &[Vec<u32>], teams: &[u8]) -> usize {
    let mut solvers: Vec<Solver> = Engine::ALL.iter().map(|&engine| solver(engine)).collect();
    let mut compared = 0;
    for deal in 0..hands.len().pow(players) {
        let dealt: Vec<&Vec<u32>> =
            (0..players).map(|seat| &hands[deal / hands.len().pow(seat) % hands.len()]).collect();
        for stones in 1..=dealt.iter().copied().flatten().sum::<u32>() + 1 {
            let position = position_of(stones, &dealt);
            for team in teams.iter().map(|&members| team_of(members)) {
                let mut found = solvers.iter_mut().map(|solver| {
                    (
                        solver.can_force_win(&position, team).unwrap(),
                        solver.winning_moves(&position, team).unwrap(),
                    )
                });
                let expected = found.next().unwrap();
                assert!(found.all(|other| other == expected), "{position} for {team:?}");
                compared += 1;
            }
        }
    }
    compared
}

#[test]
fn engines_agree_on_every_small_two_player_position() {
    assert_eq!(compare_all(2, &all_hands(4, 4), &[0b01]), 83_300);
}

#[test]
fn engines_agree_on_every_small_three_player_position() {
    assert_eq!(compare_all(3, &all_hands(2, 3), &[0b001, 0b010, 0b100]), 30_000);
}

#[test]
fn engines_agree_on_both_sides_of_each_width_of_piles() {
    for stones in [64, 128, 256, 1024].into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        // Alice wins by leaving 2: Bob must play 1, and then only she has a card that fits.
        let position = position_of(stones, &[vec![1, stones - 2], vec![1], vec![stones]]);
        for engine in every_engine() {
            assert_eq!(
                solver(engine).solve(&position).unwrap().winner,
                Some(Seat::FIRST),
                "{engine}: {position}"
            );
        }
    }
}

#[test]
fn engines_give_the_independent_answers() {
    const NAMES: [&str; 4] = ["Alice", "Bob", "Carol", "Dave"];
    let lines: Vec<&str> =
        include_str!("independent_answers.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len(), 300);
    for (line, engine) in lines.iter().flat_map(|line| every_engine().map(move |engine| (line, engine))) {
        let [position, winner, moves] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let position: Position = position.parse().unwrap();
        let (found, _, cards) =
            answers(&mut solver(engine), &position, position.mover().into_iter().collect());
        assert_eq!(found.map_or("nobody", |seat| NAMES[seat.index()]), winner, "{engine}: {line}");
        assert_eq!(cards, moves.parse::<Hand>().unwrap().cards(), "{engine}: {line}");
    }
}

#[test]
fn tables_do_not_depend_on_threads() {
    for hands in [&["1..11", "1..11"][..], &["1..7", "1..7", "2..8"]] {
        let hands: Vec<Hand> = hands.iter().map(|hand| hand.parse().unwrap()).collect();
        let table = |threads| {
            Solver::new()
                .with_engine(Engine::Retrograde)
                .with_threads(threads)
                .table(&hands, Seat::FIRST, 1..=u64::MAX)
                .unwrap()
        };
        assert!(table(1).winning_piles().count() > 0);
        assert_eq!(table(3), table(1));
    }
}

#[test]
fn tables_are_equal_when_their_answers_are() {
    let hands = ["1..3".parse().unwrap(), "1..3".parse().unwrap()];
    let up_to = |last| Solver::new().table(&hands, Seat::FIRST, 1..=last).unwrap();
    // The piles 4 and 5 are lost, and 6 is won.
    assert_eq!(up_to(3), up_to(5));
    assert_ne!(up_to(5), up_to(6));
}
