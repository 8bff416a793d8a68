//! `bot`, against the judge and against servers that follow a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use crate::common::{BINARY, Run, cardnim};
use crate::judge::{assert_says, judge, only_failure, python};

/// Runs `bot` against `serve`. `{address}` in `options` is the server's.
fn against(options: &str, serve: impl FnOnce(TcpListener) + Send + 'static) -> Run {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let options = options.replace("{address}", &listener.local_addr().unwrap().to_string());
    let server = thread::spawn(move || serve(listener));
    let run = cardnim(&format!("bot {options}"));
    assert!(run.status != 2 || !run.stderr.contains("Usage"), "{}", run.transcript());
    server.join().unwrap_or_else(|_| panic!("{}", run.transcript()));
    run
}

struct Guest(BufReader<TcpStream>);

impl Guest {
    fn greeted(listener: &TcpListener, greeting: &str) -> Self {
        let mut guest = Self(BufReader::new(listener.accept().unwrap().0));
        guest.line();
        guest.send(greeting);
        guest
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.0.read_line(&mut line).unwrap(), 0, "the bot hung up");
        line
    }

    fn send(&mut self, line: impl std::fmt::Display) {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Answers with `pile` until the bot moves.
    fn card_at(&mut self, pile: u32) -> u32 {
        loop {
            match self.line().split(' ').collect::<Vec<_>>()[..] {
                ["getstate", "\n"] => self.send(pile),
                ["sendmove", card, "\n"] => return card.parse().unwrap(),
                ref other => panic!("{other:?}"),
            }
        }
    }

    /// Stays until the bot has gone, so that it reads `last`.
    fn finish(mut self, last: i32) {
        self.send(last);
        let _ = self.0.read_to_end(&mut Vec::new());
    }
}

const TCP: &str = "--tcp {address}";

#[test]
fn it_wins_every_won_game_against_the_judge() {
    let run = judge("--json --protocol http", &[BINARY, "bot"]);
    assert_eq!((run.status, &run.json()["judged"]), (0, &126.into()), "{}", run.transcript());
    let options = "--protocol tcp --suite none --position 100 1..25 1..25 --position 9 1 1";
    let run = judge(options, &[BINARY, "bot", "--tcp", "127.0.0.1:{port}"]);
    assert_says(run.stdout, "6 of 6 games passed");
}

#[test]
fn it_recovers_when_the_server_drops_a_command() {
    let run = against(TCP, |listener| {
        let mut guest = Guest::greeted(&listener, "1 10 5");
        assert_eq!(guest.card_at(10), 4);
        // As if the move and the next `getstate` had come in one read, and both been dropped.
        guest.line();
        assert_eq!(guest.card_at(10), 4);
        // A late answer to a `getstate` from before the move.
        guest.send(10);
        assert_eq!(guest.card_at(5), 5);
        guest.finish(0);
    });
    assert!(run.stdout.ends_with("Won.\n"), "{}", run.transcript());
}

#[test]
fn with_no_card_that_fits_it_overdraws_to_end_the_game() {
    let run = against(TCP, |listener| {
        let mut guest = Guest::greeted(&listener, "1 5 3");
        // The only card that does not let the opponent take the last stone.
        assert_eq!(guest.card_at(5), 1);
        assert_eq!(guest.card_at(1), 2);
        guest.finish(-1);
    });
    assert_eq!(run.status, 0);
    assert!(run.stdout.ends_with("Lost.\n"), "{}", run.transcript());
}

#[test]
fn without_a_proof_it_still_plays_cards_that_fit_and_avoids_blunders() {
    let run = against("--tcp {address} --engine reference --timeout 0.001", |listener| {
        let mut guest = Guest::greeted(&listener, "1 130 60");
        assert!((1..=60).contains(&guest.card_at(130)));
        guest.finish(-1);
    });
    assert_says(&run.stdout, "(not solved yet)");
    assert!(run.stdout.ends_with("Won.\n"), "{}", run.transcript());
    against("--tcp {address} --engine reference --timeout 0.000001", |listener| {
        let mut guest = Guest::greeted(&listener, "1 90 60");
        assert!(guest.card_at(90) < 30);
        guest.finish(-1);
    });
}

#[test]
fn a_greeting_without_k_needs_it_given() {
    let run = against(&format!("{TCP} --cards 5"), |listener| {
        let mut guest = Guest::greeted(&listener, "1 10");
        assert_eq!((guest.card_at(10), guest.card_at(5)), (4, 5));
        guest.finish(0);
    });
    assert!(run.stdout.ends_with("Won.\n"), "{}", run.transcript());
    for (options, greeting, cause) in
        [("", "1 10", "it lacks k"), ("--cards 4", "1 10 5", "not the 4 of --cards")]
    {
        let run = against(&format!("{TCP} {options}"), move |listener| {
            Guest::greeted(&listener, greeting).finish(0)
        });
        assert_eq!(run.status, 2);
        assert_says(run.stderr, cause);
    }
}

#[test]
fn a_server_that_never_comes_is_tried_until_the_clock_ends() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for place in [format!("--tcp {address}"), format!("--server {address} --game K7PX")] {
        let run = cardnim(&format!("bot {place} --clock 0.3"));
        assert_eq!(run.status, 2);
        assert_says(run.stderr, "Trying again for up to 0.3 s.");
    }
}

#[test]
fn a_server_that_makes_no_sense_is_an_error() {
    for (lines, cause) in [("hello", "greeting is `hello`"), ("2 10 3\n4", "no card of the opponent's")] {
        let run = against(TCP, move |listener| Guest::greeted(&listener, lines).finish(0));
        assert_eq!(run.status, 2);
        assert_says(run.stderr, cause);
    }
}

/// Each step is what the request must contain, and the status and body of the answer.
fn http_script(steps: Vec<(&'static str, u16, Value)>) -> Run {
    against("--server http://{address}/ --game K7PX --name Ann --seat 2 --avatar 3", move |listener| {
        for (expected, status, body) in steps {
            let mut guest = Guest(BufReader::new(listener.accept().unwrap().0));
            let head: String =
                std::iter::repeat_with(|| guest.line()).take_while(|line| line != "\r\n").collect();
            let head = head.to_lowercase();
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut sent = String::new();
            guest.0.by_ref().take(length.unwrap_or(0)).read_to_string(&mut sent).unwrap();
            assert!(head.contains("/join") || head.contains("x-token: secret"), "{head}");
            assert_says(head + &sent, expected);
            let (length, close) = (body.to_string().len() + 1, "Connection: close");
            guest.send(format_args!(
                "HTTP/1.1 {status} X\r\n{close}\r\nContent-Length: {length}\r\n\r\n{body}"
            ));
        }
    })
}

fn state(status: &str, your_turn: bool, paused: bool) -> Value {
    let player = |cards: &[u32]| json!({ "cards": cards, "time_remaining": 100000.0 });
    json!({
        "status": status, "your_turn": your_turn, "paused": paused, "stones": 4, "winner": null,
        "reason": "called off", "players": [player(&[1, 3, 4, 5]), player(&[1, 2, 3, 5])],
    })
}

#[test]
fn over_http_it_waits_out_pauses_and_passing_errors() {
    let run = http_script(vec![
        (r#"{"name":"Ann","seat":2,"avatar":3}"#, 200, json!({ "seat": 2, "token": "secret" })),
        ("get /api/games/k7px/getstate", 200, state("waiting", false, false)),
        ("/getstate", 503, json!({})),
        ("/getstate", 200, state("playing", true, false)),
        (r#"{"card":2}"#, 409, json!({ "error": "the game is paused" })),
        ("/getstate", 200, state("playing", true, true)),
        ("/getstate", 200, state("playing", true, false)),
        (r#"{"card":2}"#, 200, state("finished", false, false)),
    ]);
    assert_eq!(run.status, 0, "{}", run.transcript());
    assert_says(run.stdout, "The game ended with no winner: called off");
}

#[test]
fn over_http_it_outlasts_an_outage_when_joining_and_in_the_game() {
    let mut steps = vec![("/join", 503, json!({})); 2];
    steps.push(("/join", 200, json!({ "seat": 2, "token": "secret" })));
    steps.extend(vec![("/getstate", 502, json!({})); 35]);
    steps.push(("/getstate", 200, state("finished", false, false)));
    assert_eq!(http_script(steps).status, 0);
}

#[test]
fn a_refused_seat_is_reported_in_the_servers_words() {
    let run = http_script(vec![("/join", 409, json!({ "error": "seat 2 is taken" }))]);
    assert_eq!(run.status, 2);
    assert_says(run.stderr, "409 Conflict: seat 2 is taken");
}

#[test]
fn it_plays_the_moves_of_a_line_solver() {
    let bot = |place: &[&str], solver: &str| {
        Vec::from_iter(
            [BINARY, "bot"]
                .iter()
                .chain(place)
                .chain(&["--"])
                .map(|word| word.to_string())
                .chain(python(solver)),
        )
    };
    for (protocol, place) in [("tcp", &["--tcp", "127.0.0.1:{port}"][..]), ("http", &[])] {
        let options = format!(
            "--json --protocol {protocol} --suite none --position 10 1..5 1..5 --position 5 1..3 1..3"
        );
        let run = judge(&options, &bot(place, "examples/solver.py"));
        assert_eq!((run.status, &run.json()["judged"]), (0, &6.into()), "{}", run.transcript());
        let failure = only_failure(&judge(&options, &bot(place, "tests/judge/mocks/guesser.py loss")));
        assert_eq!([&failure["verdict"], &failure["reply"]], ["win-thrown-away", "move 1"]);
    }
}

#[test]
fn a_solver_that_fails_is_reported_and_the_game_goes_on() {
    let run = against(&format!("{TCP} -- false"), |listener| {
        let mut guest = Guest::greeted(&listener, "1 6 3");
        assert_eq!((guest.card_at(6), guest.card_at(2)), (1, 2));
        guest.finish(0);
    });
    assert!(run.status == 1 && run.stdout.ends_with("Won.\n"), "{}", run.transcript());
    assert_says(run.stderr, "crash at 6 1..3 1..3, so the smallest card is played");
}
