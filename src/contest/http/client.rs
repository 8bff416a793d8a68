//! The client's side of the HTTP protocol.

use std::io;
use std::time::{Duration, Instant};

use hyper::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::Agent;

use super::state::{FINISHED, State, number};
use crate::contest::guest::{Chooser, Ending, Event, Outage, invalid};
use crate::game::{Card, Hand, InputError, Pile, Position, Seat};
use crate::text::printable;

/// How long the server may hold a `getstate`.
const LONG_POLL: Duration = Duration::from_secs(20);
/// How long any other request may take.
const ROUND_TRIP: Duration = Duration::from_secs(5);

/// Where to play.
pub(crate) struct Venue<'a> {
    pub(crate) server: &'a str,
    pub(crate) game: &'a str,
    pub(crate) seat: Option<u8>,
    pub(crate) avatar: Option<u8>,
}

#[derive(Deserialize)]
struct Joined {
    seat: usize,
    token: String,
}

/// Joins one game, trying for up to `clock`, and plays it on the clock that the server reports.
pub(crate) fn play(
    venue: &Venue,
    name: &str,
    mut clock: Duration,
    choose: Chooser,
    tell: &dyn Fn(Event),
) -> io::Result<Ending> {
    let mut api = Api::new(venue)?;
    let mut wish = json!({ "name": name });
    for (key, number) in [("seat", venue.seat), ("avatar", venue.avatar)] {
        number.into_iter().for_each(|number| wish[key] = number.into());
    }
    let Joined { seat, token } = Outage::outlast(clock, tell, || api.post("join", &wish))?;
    let seat = Seat::all(2).find(|&known| number(known) == seat);
    let seat = seat.ok_or_else(|| invalid("the server gave a seat that is not 1 or 2".to_owned()))?;
    api.token = token;
    tell(Event::Seated(seat));
    let mut outage = Outage::default();
    loop {
        // After any failure the state is read again, so that a move which did arrive is not sent twice.
        match turn(&api, seat, &mut clock, choose, tell) {
            Ok(Some(ending)) => return Ok(ending),
            Ok(None) => outage = Outage::default(),
            Err(error) => outage.bear(error, clock, tell)?,
        }
    }
}

/// Waits for our turn and moves, unless the game ends first. It keeps `until_lost` current.
fn turn(
    api: &Api,
    seat: Seat,
    until_lost: &mut Duration,
    choose: Chooser,
    tell: &dyn Fn(Event),
) -> io::Result<Option<Ending>> {
    let mut state = api.wait_for_turn()?;
    *until_lost = time_until_lost(&state, seat);
    if state.your_turn && !state.paused && state.status != FINISHED {
        let started = Instant::now();
        let position = position(&state, seat)?;
        let clock = *until_lost;
        let choice = choose(&position, clock);
        state = api.post("move", &json!({ "card": choice.card.get() }))?;
        *until_lost = time_until_lost(&state, seat);
        tell(Event::Moved { position: &position, choice, clock: clock.saturating_sub(started.elapsed()) });
    } else if state.status != FINISHED {
        // In case the server does not hold requests.
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok((state.status == FINISHED).then(|| match state.winner {
        Some(winner) if winner == number(seat) => Ending::Won,
        Some(1 | 2) => Ending::Lost,
        _ => Ending::Aborted(printable(&state.reason.unwrap_or_default())),
    }))
}

/// The longest that the game can go on without us. Our clock stands while the opponent's runs.
fn time_until_lost(state: &State, seat: Seat) -> Duration {
    let running = seat.onward(2).take(if state.your_turn { 1 } else { 2 });
    Duration::try_from_secs_f64(running.map(|seat| state.players[seat.index()].time_remaining).sum())
        .unwrap_or_default()
}

/// The position with us to move, and so first.
fn position(state: &State, seat: Seat) -> io::Result<Position> {
    let hand = |seat: Seat| {
        let cards = state.players[seat.index()].cards.iter().map(|&card| Card::new(card));
        Hand::new(cards.collect::<Result<Vec<_>, _>>()?)
    };
    let position = || -> Result<Position, InputError> {
        let hands: Result<Vec<Hand>, _> = seat.onward(2).map(hand).collect();
        Position::new(Pile::new(state.stones.try_into().unwrap_or(0))?, hands?)
    };
    match position() {
        Ok(position) if position.is_over() => {
            Err(invalid("the server wants a move, but no card fits".to_owned()))
        }
        Ok(position) => Ok(position),
        Err(fault) => Err(invalid(format!("the server's state is not a position: {fault}"))),
    }
}

struct Api {
    agent: Agent,
    /// The game's address.
    base: String,
    token: String,
}

impl Api {
    fn new(Venue { server, game, .. }: &Venue) -> io::Result<Self> {
        let host = server.strip_prefix("http://").unwrap_or(server).trim_end_matches('/');
        if host.contains("://") {
            return Err(invalid(format!("the server must be http://HOST:PORT, not {}", printable(server))));
        }
        let game: String = form_urlencoded::byte_serialize(game.as_bytes()).collect();
        // Contest servers are on the local network, so a proxy or a redirect can only lead astray.
        let config = Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        let agent = config.timeout_global(Some(ROUND_TRIP)).build().into();
        Ok(Self { agent, base: format!("http://{host}/api/games/{game}"), token: String::new() })
    }

    fn wait_for_turn(&self) -> io::Result<State> {
        let request = self.agent.get(format!("{}/getstate?timeout={}", self.base, LONG_POLL.as_secs()));
        let request = request.config().timeout_global(Some(LONG_POLL + ROUND_TRIP)).build();
        self.read("getstate", request.header("X-Token", &self.token).call())
    }

    fn post<T: DeserializeOwned>(&self, action: &str, body: &Value) -> io::Result<T> {
        let request = self.agent.post(format!("{}/{action}", self.base)).content_type("application/json");
        let request = if self.token.is_empty() { request } else { request.header("X-Token", &self.token) };
        self.read(action, request.send(body.to_string()))
    }

    /// An error is `InvalidData` if trying again cannot help.
    fn read<T: DeserializeOwned>(
        &self,
        action: &str,
        response: Result<ureq::http::Response<ureq::Body>, ureq::Error>,
    ) -> io::Result<T> {
        let address = printable(&format!("{}/{action}", self.base));
        let unreachable = |error: ureq::Error| match error {
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
                invalid(format!("{address} is no address: {error}"))
            }
            _ => io::Error::other(format!("cannot reach {address}: {error}")),
        };
        let mut response = response.map_err(unreachable)?;
        let body = response.body_mut().read_to_vec().map_err(unreachable)?;
        let status = response.status();
        if status.is_success() {
            let unexpected =
                |error| printable(&format!("the answer from {address} is not as expected: {error}"));
            return serde_json::from_slice(&body).map_err(|error| invalid(unexpected(error)));
        }
        let body: Value = serde_json::from_slice(&body).unwrap_or_default();
        let reason =
            body["error"].as_str().map(|reason| format!(": {}", printable(reason))).unwrap_or_default();
        let message = format!("{address} answered {status}{reason}");
        // A pause ends, and a seat that is taken stays so.
        let may_pass = (status == StatusCode::CONFLICT && action != "join") || status.is_server_error();
        Err(if may_pass { io::Error::other(message) } else { invalid(message) })
    }
}
