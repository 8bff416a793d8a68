//! The newer protocol: a small JSON or plain-text API over HTTP.

mod client;
mod server;
mod state;
mod wire;

pub(crate) use client::{Venue, play};
pub(crate) use server::Server;
