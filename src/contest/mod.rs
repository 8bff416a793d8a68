//! Whole games of the Card Nim contest: its two wire protocols, each as a client and as a server for one guest, the
//! referee, and tournaments.

pub(crate) mod bot;
mod entrants;
mod game;
mod guest;
mod host;
pub(crate) mod http;
mod record;
pub(crate) mod referee;
mod tcp;
mod thinker;
pub(crate) mod tournament;

pub(crate) use entrants::Entrants;
pub(crate) use referee::contender::Contender;
pub(crate) use referee::trial::Trial;
