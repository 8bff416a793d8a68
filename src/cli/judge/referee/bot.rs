//! A contest bot's process, with the server that it plays on.

use std::io;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::cli::contest::host::{Host, HostedGame, Patience, Trouble};
use crate::cli::program::process::{GRACE, Launch, Process};
use crate::cli::program::reply::{unreadable, with_card};
use crate::judge::Reply;
use crate::judge::verdict::Response;

/// Each wait ends in what was waited for, or in the response that fails the bot.
pub(super) struct Bot {
    /// First, so that it is killed before its server goes.
    process: Process,
    host: Box<dyn Host>,
    timeout: Duration,
}

impl Bot {
    pub(super) fn start(launch: &Launch, host: Box<dyn Host>, game: &HostedGame) -> io::Result<Self> {
        let mut command = launch.command(Some(host.port()));
        command.envs(host.environment(game)).stdin(Stdio::null()).stdout(Stdio::null());
        Ok(Self { process: Process::start(&mut command)?, host, timeout: launch.timeout })
    }

    pub(super) fn admit(&mut self, game: &HostedGame) -> Result<(), Response> {
        let hint =
            format!("The bot never joined the game on port {}. See --protocol and --port.", self.host.port());
        self.wait(Some(&hint), |host, patience| host.admit(game, patience))
    }

    pub(super) fn next_move(&mut self, game: &HostedGame) -> Response {
        match self.wait(None, |host, patience| host.next_card(game, patience)) {
            Ok(text) => with_card(&text, Reply::Move, &format!("move {text}"))
                .unwrap_or_else(|| unreadable(text, "The card of a move is a whole number.")),
            Err(response) => response,
        }
    }

    pub(super) fn acknowledge(&mut self, game: &HostedGame) {
        self.host.acknowledge(game);
    }

    /// Ends a game that the bot has won. How it exits is its own affair.
    pub(super) fn dismiss(mut self, game: &HostedGame) {
        let started = Instant::now();
        self.host.finish(game, &mut || started.elapsed() < GRACE && !self.process.has_exited());
    }

    fn wait<T>(
        &mut self,
        hint: Option<&str>,
        serve: impl FnOnce(&mut dyn Host, Patience) -> Result<T, Trouble>,
    ) -> Result<T, Response> {
        let started = Instant::now();
        let served =
            serve(&mut *self.host, &mut || started.elapsed() < self.timeout && !self.process.is_gone());
        served.map_err(|trouble| match trouble {
            Trouble::Unreadable { text, why } => unreadable(text, why),
            Trouble::Silence if !self.process.has_exited() => self.process.timeout(self.timeout, hint),
            Trouble::Silence | Trouble::HungUp => self.process.crash("closed its connection"),
        })
    }
}
