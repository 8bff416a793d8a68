//! The server's side of the HTTP protocol. The judge replies at once, so `getstate` never has to wait.

use std::io;

use hyper::StatusCode;
use serde_json::json;

use super::state::{GAME_ID, State, number};
use super::wire::{Request, Responder, Response, Wire};
use crate::cli::contest::host::{Host, HostedGame, Patience, Trouble, listen};

/// Only the guest can reach the game, so this keeps no secret. It checks that the guest sends its token.
const TOKEN: &str = "judged-seat";

pub(crate) struct Server {
    wire: Wire,
    port: u16,
    /// The guest's name, once it has joined.
    guest: Option<String>,
    /// A move that is answered once it has been played.
    pending: Option<(Responder, Request)>,
}

enum Routed {
    Answer(Response),
    Move(String),
}

impl Server {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let (listener, port) = listen(port)?;
        Ok(Self { wire: Wire::new(listener)?, port, guest: None, pending: None })
    }

    /// Answers requests until the guest joins, which gives `None`, or moves.
    fn serve(&mut self, game: &HostedGame, patience: Patience) -> Result<Option<String>, Trouble> {
        const WHY: &str = "The server refused this request, and nothing that it could use followed.";
        let was_seated = self.guest.is_some();
        let mut refused = None;
        while self.guest.is_some() == was_seated {
            if !patience() {
                return Err(refused.map_or(Trouble::Silence, |text| Trouble::Unreadable { text, why: WHY }));
            }
            match self.wire.poll() {
                None => {}
                Some(Err(fault)) => refused = Some(fault),
                Some(Ok((request, responder))) => match self.route(&request, game) {
                    Routed::Move(card) => {
                        self.pending = Some((responder, request));
                        return Ok(Some(card));
                    }
                    Routed::Answer(response) => {
                        refused = (!response.status.is_success())
                            .then(|| format!("{} {}: {}", request.method, request.path, response.body));
                        // A guest that has hung up needs no answer.
                        let _ = responder.send(response);
                    }
                },
            }
        }
        Ok(None)
    }

    fn route(&mut self, request: &Request, game: &HostedGame) -> Routed {
        let refuse = |status, message| Routed::Answer(Response::error(status, message));
        let segments: Vec<&str> = request.path.split('/').filter(|segment| !segment.is_empty()).collect();
        let action = match segments[..] {
            ["api", "health"] => return Routed::Answer(Response::json(&json!({ "ok": true }))),
            ["api", "games", id, ref action @ ..] if id.eq_ignore_ascii_case(GAME_ID) => action,
            _ => return refuse(StatusCode::NOT_FOUND, "no such game"),
        };
        match action {
            _ if !matches!(request.method.as_str(), "GET" | "POST") => {
                refuse(StatusCode::METHOD_NOT_ALLOWED, "use GET or POST")
            }
            ["join"] => Routed::Answer(self.join(request, game)),
            ["getstate" | "move"] if !self.has_token(request) => refuse(StatusCode::UNAUTHORIZED, "no token"),
            [] | ["state" | "getstate"] => Routed::Answer(self.state(request, game)),
            ["move"] if game.position.is_over() => refuse(StatusCode::CONFLICT, "the game is over"),
            ["move"] => match request.parameters.get("card") {
                Some(card) => Routed::Move(card.trim().to_owned()),
                None => refuse(StatusCode::BAD_REQUEST, "no card"),
            },
            _ => refuse(StatusCode::NOT_FOUND, "no such endpoint"),
        }
    }

    fn join(&mut self, request: &Request, game: &HostedGame) -> Response {
        let seat = number(game.guest);
        match request.parameters.get("seat").filter(|wish| !wish.is_empty()).map(|wish| wish.parse()) {
            _ if self.guest.is_some() => {
                return Response::error(StatusCode::CONFLICT, "both seats are taken");
            }
            Some(Err(_) | Ok(0 | 3..)) => return Response::error(StatusCode::BAD_REQUEST, "seat is 1 or 2"),
            Some(Ok::<usize, _>(wish)) if wish != seat => {
                return Response::error(StatusCode::CONFLICT, "that seat is taken: see CARDNIM_SEAT");
            }
            _ => {}
        }
        self.guest = Some(request.parameters.get("name").cloned().unwrap_or_default());
        let state = State::of(game, self.guest.as_deref(), true);
        match wants_text(request) {
            true => Response::text(format!("seat {seat}\ntoken {TOKEN}\n{}", state.text())),
            false => Response::json(&json!({ "seat": seat, "token": TOKEN, "state": state })),
        }
    }

    fn state(&self, request: &Request, game: &HostedGame) -> Response {
        let state = State::of(game, self.guest.as_deref(), self.has_token(request));
        if wants_text(request) { Response::text(state.text()) } else { Response::json(&json!(state)) }
    }

    fn has_token(&self, request: &Request) -> bool {
        self.guest.is_some() && request.parameters.get("token").is_some_and(|token| token == TOKEN)
    }
}

fn wants_text(request: &Request) -> bool {
    request.parameters.get("format").is_some_and(|format| format == "text")
}

impl Host for Server {
    fn port(&self) -> u16 {
        self.port
    }

    fn environment(&self, game: &HostedGame) -> Vec<(&'static str, String)> {
        // A proxy that is set for other purposes cannot reach this machine's loopback.
        let exempt = ["no_proxy", "NO_PROXY"].iter().find_map(|name| std::env::var(name).ok());
        let exempt = match exempt.as_deref() {
            None | Some("") => "127.0.0.1".to_owned(),
            Some("*") => "*".to_owned(),
            Some(hosts) => format!("{hosts},127.0.0.1"),
        };
        vec![
            ("CARDNIM_SERVER", format!("http://127.0.0.1:{}", self.port)),
            ("CARDNIM_GAME", GAME_ID.to_owned()),
            ("CARDNIM_NAME", "bot".to_owned()),
            ("CARDNIM_SEAT", number(game.guest).to_string()),
            ("no_proxy", exempt.clone()),
            ("NO_PROXY", exempt),
        ]
    }

    fn admit(&mut self, game: &HostedGame, patience: Patience) -> Result<(), Trouble> {
        self.serve(game, patience).map(drop)
    }

    fn next_card(&mut self, game: &HostedGame, patience: Patience) -> Result<String, Trouble> {
        self.serve(game, patience)?.ok_or(Trouble::Silence)
    }

    fn acknowledge(&mut self, game: &HostedGame) {
        if let Some((responder, request)) = self.pending.take() {
            let _ = responder.send(self.state(&request, game));
        }
    }

    fn finish(&mut self, game: &HostedGame, patience: Patience) {
        // No move is taken once the game is over, so this ends only with the patience.
        let _ = self.serve(game, patience);
    }
}
