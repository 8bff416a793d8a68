//! The older protocol: bare words over TCP, with nothing to mark where one message ends.

mod client;
mod commands;
mod connection;
mod server;

pub(crate) use client::play;
pub(crate) use server::Server;

/// Where clients connect unless they are told otherwise.
pub(crate) const USUAL_PORT: u16 = 5000;
