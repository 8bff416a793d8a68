//! `play`.

use crate::common::Folder;
use crate::judge::assert_says;

fn play(arguments: &str, typed: &str) -> String {
    let args: Vec<&str> = ["play"].into_iter().chain(arguments.split(' ')).collect();
    let run = Folder::new().cardnim_with(&args, &typed.replace(' ', "\n"));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{}", run.stdout);
    run.stdout
}

#[test]
fn a_mistake_is_punished_and_can_be_undone() {
    let shown = play("10 1..5 1..5", "undo 5 hint undo hint 4 quit");
    let parts = [
        "There is nothing to undo.",
        "Bob plays 5 and takes the last stone.\nBob wins.",
        "The game is over.",
        "stones  10",
        "4 forces a win.",
        // The only card that does not lose at once.
        "Alice plays 4, leaving 6.\nBob plays 2, leaving 4.",
    ];
    parts.iter().fold(shown.as_str(), |rest, part| {
        assert_says(rest, part);
        rest.split_once(part).unwrap().1
    });
}

#[test]
fn what_is_not_a_card_in_hand_changes_nothing() {
    let shown = play("5 1..3 1..3", "7 0 \u{1b}x hint");
    assert_eq!(shown.matches("is not one of your cards, 1..3").count(), 3);
    assert_says(&shown, "No card forces a win.");
    assert!(!shown.contains("plays") && !shown.contains('\u{1b}'));
}

#[test]
fn the_solver_moves_first_against_a_later_seat() {
    assert_says(play("10 1..5 1..5 --names Ann,Ben --as ben", ""), "Ann plays 4, leaving 6.");
}

#[test]
fn three_can_play_and_an_overdraw_puts_one_out() {
    assert_says(play("2 1,3 1 1", "3"), "Carol wins.");
    assert_says(play("2 1,3 1 1", "1"), "Bob wins.");
}

#[test]
fn a_hint_that_is_only_a_guess_says_so() {
    assert_says(play("300 1..30 1..30 --engine reference --timeout 0.01", "hint"), "is a guess");
}

#[test]
fn a_finished_game_asks_for_nothing() {
    assert!(!play("1 - -", "").contains('>'));
}

#[test]
fn why_explains_the_position_and_after_the_end_the_blunder() {
    let shown = play("10 1..5 1..5", "why 4 1 why");
    let (before, after) = shown.split_once("Bob wins.\n").unwrap();
    assert_says(before, "The key move: Alice plays 4, leaving 6.");
    assert!(after.starts_with("Alice threw the win away with 1, at 4 stones. 2 wins.\n"), "{after}");
    assert_says(after, "The key move: Alice plays 2, leaving 2.");
}

#[test]
fn a_move_that_was_undone_or_had_no_win_to_lose_is_no_blunder() {
    assert_says(play("10 1..5 1..5", "5 undo 4 2 1"), "Alice wins.\nNo move threw a win away.");
    assert_says(play("5 1..3 1..3", "3"), "Bob wins.\nNo move threw a win away.");
    assert_says(play("300 1..30 1..30 --engine reference --timeout 0.01", "why"), "could not be explained");
}
