//! The two wire protocols of the Card Nim contest, each as a client and as a server for one guest.

pub(super) mod game;
pub(super) mod guest;
pub(super) mod host;
pub(super) mod http;
pub(super) mod tcp;
pub(super) mod thinker;
