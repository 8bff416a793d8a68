//! The shortcuts against plain minimax, and the whole path against tables.

use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::budget::Budget;
use crate::game::{Card, Hand, Pile};
use crate::solve::search::counters::Techniques;
use crate::solve::search::worker;
use crate::solve::{Engine, Solver};

/// A game that is not over, with about `cards` cards, and a team.
fn question(cards: usize, largest: u32, random: &mut Rng) -> (Position, Team) {
    let players = random.choice([2, 3, 3, 3, 4, 4, 5, 8]).unwrap();
    let hand = |_| {
        let count = (cards / players + 1).saturating_sub(random.usize(..3));
        Hand::new((0..count).flat_map(|_| Card::new(random.u32(1..=largest)))).unwrap()
    };
    let hands = Vec::from_iter((0..players).map(hand));
    let pile = Pile::new(random.u64(1..=1 + hands.iter().map(Hand::sum).sum::<u64>()) as u32).unwrap();
    let mut position = Position::new(pile, hands).unwrap();
    // So that any seat can be the mover, and some are out.
    for _ in 0..random.usize(..3) {
        position =
            random.choice(Vec::from_iter(position.successors())).map_or(position.clone(), |(_, next)| next);
    }
    let team = Seat::all(players).filter(|_| random.bool()).collect();
    if position.is_over() { question(cards, largest, random) } else { (position, team) }
}

fn holds_at(position: &Position, team: Team, law: impl Fn(&mut Searcher<'_>, Moment) -> bool + Sync) -> bool {
    let (weights, budget) =
        (Weights::new(position.hands()), Budget { threads: Some(1), ..Budget::default() });
    let (counts, table) = (weights.counts(position.hands()).unwrap(), Cache::new(&budget, 0.5));
    let found = worker::run(&budget, &Techniques::default(), |worker| {
        let (mut searcher, turn) = Searcher::at(position, team, (&weights, &counts), &table, worker);
        Ok(law(&mut searcher, turn).then_some(0))
    });
    found.unwrap().is_some()
}

fn by_minimax(position: &Position, team: Team) -> bool {
    Solver::new().with_engine(Engine::Reference).can_force_win(position, team).unwrap()
}

#[test]
fn the_abstraction_proves_most_wins_and_no_loss_at_every_width() {
    let mut random = Rng::with_seed(1);
    for largest in [3, 7, 20, 60, 130, 300, 500] {
        let (mut wins, mut proved) = (0, 0);
        for _ in 0..1500 {
            let (position, team) = question(10, largest, &mut random);
            let is_proved = holds_at(&position, team, |searcher, turn| {
                abstraction::proves_win(
                    searcher.team,
                    turn,
                    &mut searcher.players,
                    1 << 20,
                    &mut searcher.worker,
                )
                .unwrap()
            });
            let is_win = by_minimax(&position, team);
            assert!(is_win || !is_proved, "{position} for {team:?}");
            if position.still_in().any(|seat| !team.contains(seat)) {
                (wins, proved) = (wins + usize::from(is_win), proved + usize::from(is_proved));
            }
        }
        assert!(wins > 300 && proved > wins * 3 / 4, "cards to {largest}: {proved} of {wins}");
    }
}

#[test]
fn the_abstraction_keeps_to_its_allowance_and_leaves_the_hands_as_they_were() {
    let position: Position = "197 1..11 1..11 1..11".parse().unwrap();
    let is_proved_within = |allowance| {
        holds_at(&position, Seat::new(1).unwrap().into(), |searcher, turn| {
            let before = searcher.key(turn);
            let is_proved = searcher.abstraction_loses(turn, allowance).unwrap();
            assert!(searcher.worker.meter.steps <= allowance + 1 && searcher.key(turn) == before);
            is_proved
        })
    };
    assert_eq!([0, 100, 1000].map(is_proved_within), [false, false, true]);
}

#[test]
fn the_abstraction_gives_up_on_more_cards_than_it_can_count() {
    let is_proved = |ones: usize| {
        let position = format!("9 {} 8 8", vec!["1"; ones].join(",")).parse().unwrap();
        holds_at(&position, Seat::FIRST.into(), |searcher, turn| {
            searcher.abstraction_loses(turn, 1 << 20).unwrap()
        })
    };
    assert_eq!([255, 256, 1000].map(is_proved), [true, false, false]);
}

#[test]
fn a_key_tells_apart_every_team_moment_and_hand() {
    let position: Position = "100 1..40 1..40 1..40".parse().unwrap();
    holds_at(&position, Seat::FIRST.into(), |searcher, start| {
        let mut keys = HashSet::new();
        for (seat, place) in (0..3).flat_map(|seat| (0..40).map(move |place| (seat, place))) {
            searcher.players[seat].play(place);
            assert!(keys.insert(searcher.key(start)));
            searcher.players[seat].take_back(place);
        }
        // With no hand in the key, only the rest can tell these apart.
        searcher.players = Vec::from_iter((0..8).map(|_| Player::new(&[], &[])));
        for (team, still_in) in
            [0, 1, 2, 128].into_iter().flat_map(|team| (1..=255).map(move |all| (team, all)))
        {
            searcher.team = team;
            for (mover, pile) in seats(still_in).flat_map(|mover| [1, 2, 1 << 29].map(|pile| (mover, pile))) {
                assert!(keys.insert(searcher.key(Moment { pile, mover, still_in, ..start })));
            }
        }
        true
    });
}

#[test]
fn the_card_found_wins_whichever_moves_other_threads_have_taken() {
    let mut random = Rng::with_seed(5);
    for largest in [4, 9, 30].repeat(500) {
        let ((position, team), taken) = (question(10, largest, &mut random), random.u64(..));
        let wanted = team.contains(position.mover().unwrap());
        let mover_wins = holds_at(&position, team, |searcher, turn| {
            let Some(top) = searcher.players[turn.mover].largest_fitting(turn.pile) else {
                return by_minimax(&position, team) == wanted;
            };
            searcher.worker.is_shared = true;
            for place in Vec::from_iter(searcher.players[turn.mover].down_from(Some(top))) {
                searcher.players[turn.mover].play(place);
                let key = searcher.key(turn.passed_on(searcher.players[turn.mover].value(place)));
                searcher.table.put(&key, [Entry::Busy, Entry::Open][(taken >> place & 1) as usize], 0);
                searcher.players[turn.mover].take_back(place);
            }
            let next =
                searcher.winning_card(turn).unwrap().map(|card| position.play(Card::new(card).unwrap()));
            next.inspect(|next| assert_eq!(by_minimax(next.as_ref().unwrap(), team), wanted)).is_some()
        });
        assert_eq!(mover_wins, by_minimax(&position, team) == wanted, "{position} for {team:?}");
    }
}

#[test]
fn the_longest_hands_are_held_whole() {
    let position: Position = "1999 1..1000 999 998".parse().unwrap();
    let moves = Solver::new().with_engine(Engine::Search).winning_moves(&position, Seat::new(1).unwrap());
    assert_eq!(
        moves,
        Solver::new().with_engine(Engine::Reference).winning_moves(&position, Seat::new(1).unwrap())
    );
}

#[test]
fn sorted_plays_prove_only_losses() {
    let (mut random, mut proved, mut wins) = (Rng::with_seed(4), 0, 0);
    for largest in [2, 4, 6, 9, 15, 40].repeat(1500) {
        let (position, _) = question(14, largest, &mut random);
        let alone = Team::from(position.mover().unwrap());
        let team = if random.bool() { alone } else { alone.rest(position.hands().len()) };
        let hands = position.still_in().map(|seat| position.hand(seat));
        let round: u32 = hands.flat_map(|hand| hand.cards().last()).map(|card| card.get()).sum();
        if position.pile().get() > 2 * round {
            let is_proved = holds_at(&position, team, |searcher, turn| {
                searcher.sorted_plays_lose(turn, 1 << 20).unwrap()
            });
            let is_win = by_minimax(&position, alone);
            assert!(!(is_proved && is_win), "{position} for {team:?}");
            (proved, wins) = (proved + usize::from(is_proved), wins + usize::from(is_win));
        }
    }
    assert!(proved > 500 && wins > 200, "{proved} proved, and {wins} that must not be");
}

#[test]
fn handing_over_to_an_ally_wins() {
    let (mut random, mut fired) = (Rng::with_seed(2), 0);
    for largest in [4, 9, 200].repeat(2000) {
        let (position, team) = question(9, largest, &mut random);
        let can_hand_over = holds_at(&position, team, |searcher, turn| {
            searcher.can_hand_to_ally(turn, searcher.players[turn.mover].largest_fitting(turn.pile).unwrap())
        });
        if can_hand_over {
            assert_eq!(
                by_minimax(&position, team),
                team.contains(position.mover().unwrap()),
                "{position} for {team:?}"
            );
            fired += 1;
        }
    }
    assert!(fired > 200, "{fired}");
}

#[test]
fn longer_games_agree_with_the_tables() {
    let mut random = Rng::with_seed(3);
    for (largest, threads) in [(6, 1), (12, 3), (40, 1), (150, 2), (10_000_000, 1)].repeat(120) {
        let (position, team) = question(17, largest, &mut random);
        let [found, expected] = [Engine::Search, Engine::Retrograde].map(|engine| {
            let mut solver = Solver::new().with_engine(engine).with_threads(threads);
            (solver.can_force_win(&position, team).unwrap(), solver.winning_moves(&position, team).unwrap())
        });
        assert_eq!(found, expected, "{position} for {team:?}");
    }
}

#[test]
fn hands_of_several_words_agree_with_minimax() {
    for (stones, seat) in (60..=200).step_by(7).zip(Seat::all(3).collect::<Vec<_>>().into_iter().cycle()) {
        let position: Position = format!("{stones} 1,60..190 2,3,61..130 5,64..200").parse().unwrap();
        let [found, expected] = [Engine::Search, Engine::Reference]
            .map(|engine| Solver::new().with_engine(engine).winning_moves(&position, seat).unwrap());
        assert_eq!(found, expected, "{position} for {seat:?}");
    }
}
