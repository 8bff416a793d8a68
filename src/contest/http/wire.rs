//! Requests in and responses out, in bounded memory. `hyper` speaks HTTP, on a thread that ends with the server.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver, Sender};

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::{Method, StatusCode, header, service};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;

use super::state::GAME_ID;
use crate::contest::host::IDLE;

const LARGEST_REQUEST: usize = 64 << 10;
const MOST_CONNECTIONS: usize = 64;

pub(super) struct Request {
    pub(super) method: String,
    pub(super) path: String,
    /// From the query and the body, and the `X-Token` header or the game's cookie as `token`.
    pub(super) parameters: HashMap<String, String>,
    /// Those that the real server would not find, since they are only in a body that it does not read so.
    pub(super) overlooked: Vec<String>,
}

pub(super) struct Response {
    pub(super) status: StatusCode,
    content_type: &'static str,
    pub(super) body: String,
}

impl Response {
    pub(super) fn json(value: &Value) -> Self {
        Self { status: StatusCode::OK, content_type: "application/json", body: value.to_string() }
    }

    pub(super) fn text(body: String) -> Self {
        Self { status: StatusCode::OK, content_type: "text/plain; charset=utf-8", body }
    }

    pub(super) fn error(status: StatusCode, message: &str) -> Self {
        Self { status, ..Self::json(&serde_json::json!({ "error": message })) }
    }
}

/// Where the response to a request goes.
pub(super) type Responder = oneshot::Sender<Response>;

/// A request, or what was wrong with one that has been refused.
pub(super) type Arrival = Result<(Request, Responder), String>;

pub(super) struct Wire {
    arrivals: Receiver<Arrival>,
    _runtime: Runtime,
}

impl Wire {
    pub(super) fn new(listener: TcpListener) -> io::Result<Self> {
        let runtime = runtime::Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
        let (sender, arrivals) = mpsc::channel();
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(async move {
            let mut connections = VecDeque::new();
            loop {
                let Ok((stream, _)) = listener.accept().await else { continue };
                connections.push_back(tokio::spawn(serve(stream, sender.clone())));
                connections.retain(|connection| !connection.is_finished());
                connections
                    .drain(..connections.len().saturating_sub(MOST_CONNECTIONS))
                    .for_each(|oldest| oldest.abort());
            }
        });
        Ok(Self { arrivals, _runtime: runtime })
    }

    /// It waits only a moment.
    pub(super) fn poll(&self) -> Option<Arrival> {
        self.arrivals.recv_timeout(IDLE).ok()
    }
}

/// Some clients read a raw socket, so a response has a length, no chunks, and its headers in their usual case.
async fn serve(stream: tokio::net::TcpStream, arrivals: Sender<Arrival>) {
    let answer = async |request| {
        let (responder, answered) = oneshot::channel();
        let arrival = read(request).await.map(|request| (request, responder));
        let refusal = arrival.as_ref().err().map(|fault| Response::error(StatusCode::BAD_REQUEST, fault));
        // If the game is over, nobody is listening, and the connection ends with the runtime.
        let _ = arrivals.send(arrival);
        let Response { status, content_type, body } =
            refusal.or(answered.await.ok()).ok_or("the game is over")?;
        let response = hyper::Response::builder().status(status).header(header::CONTENT_TYPE, content_type);
        response.body(body).map_err(|_| "the headers are ours, and valid")
    };
    let mut builder = http1::Builder::new();
    builder.title_case_headers(true).half_close(true).max_buf_size(LARGEST_REQUEST);
    let served = builder.serve_connection(TokioIo::new(stream), service::service_fn(answer)).await;
    if let Some(fault) = served.err().filter(hyper::Error::is_parse) {
        let _ = arrivals.send(Err(format!("the request is not HTTP: {fault}")));
    }
}

async fn read(request: hyper::Request<Incoming>) -> Result<Request, String> {
    let (head, body) = request.into_parts();
    if head.headers.contains_key(header::TRANSFER_ENCODING) {
        return Err("a body needs a Content-Length, not chunks".to_owned());
    }
    let body = Limited::new(body, LARGEST_REQUEST).collect().await;
    let body = body.map_err(|_| "the body is over 64 KiB, or is cut short")?.to_bytes();
    let header = |name: &str| Some(String::from_utf8_lossy(head.headers.get(name)?.as_bytes()).into_owned());
    let token = |token: String| ("token".to_owned(), token);
    let cookie = header("Cookie").and_then(|cookies| {
        let name = format!("cardnim_{GAME_ID}=");
        cookies.split(';').find_map(|cookie| Some(cookie.trim().strip_prefix(&name)?.to_owned()))
    });
    let query = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()).into_owned();
    let outside: HashMap<_, _> =
        cookie.map(token).into_iter().chain(query).chain(header("X-Token").map(token)).collect();
    let in_body = body_parameters(&body)?;
    let is_form =
        header("Content-Type").is_some_and(|kind| kind.to_lowercase().contains("x-www-form-urlencoded"));
    let is_read = head.method == Method::POST && !(is_form && is_json(&body));
    let keys = in_body.iter().map(|(key, _)| key.clone());
    let overlooked = keys.filter(|key| !outside.contains_key(key) && (!is_read || key == "format")).collect();
    let parameters = outside.into_iter().chain(in_body).chain(header("X-Token").map(token)).collect();
    Ok(Request { method: head.method.to_string(), path: head.uri.path().to_owned(), parameters, overlooked })
}

fn is_json(body: &[u8]) -> bool {
    body.trim_ascii_start().starts_with(b"{")
}

/// The body tells its own type, since clients' `Content-Type` often does not.
fn body_parameters(body: &[u8]) -> Result<Vec<(String, String)>, String> {
    if !is_json(body) {
        return Ok(form_urlencoded::parse(body.trim_ascii()).into_owned().collect());
    }
    let object: serde_json::Map<String, Value> =
        serde_json::from_slice(body).map_err(|error| format!("the body is not JSON: {error}"))?;
    let given = object.into_iter().filter(|(_, value)| !value.is_null());
    Ok(given
        .map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        .collect())
}
