//! How a student can see a failure again.

use crate::contest::Contender;
use crate::contest::entrants::Entrant;
use crate::judge::{Failure, Suite};
use crate::process::words::quote;

/// Commands for a shell, in the folder of the hand-in.
pub(super) fn commands(entrant: &Entrant, failure: &Failure, seed: u64) -> Vec<String> {
    const MOST_TYPED: usize = 20;
    let (protocol, run) = match &entrant.contender {
        Ok(Contender::Line(launch)) => ("line", launch.typed()),
        Ok(Contender::Tcp(launch, _)) => ("tcp", launch.typed()),
        Ok(Contender::Http(launch, _)) => ("http", launch.typed()),
        _ => return Vec::new(),
    };
    let rules = failure.position().rules().after(" --rules ");
    let judge = |what: String| format!("cardnim judge --protocol {protocol}{rules} {what} -- {run}");
    let is_built_in = Suite::ALL.iter().any(|suite| suite.name() == failure.suite());
    let is_long = failure.game.is_some() || failure.earlier_requests().len() > MOST_TYPED;
    let show = match &failure.game {
        _ if is_built_in && is_long => judge(format!("--suite {} --seed {seed}", failure.suite())),
        Some(game) => judge(format!("--suite none --position {} --seed {seed}", game.opening)),
        None => {
            let requests = failure.earlier_requests().iter().chain([failure.position()]);
            let lines = Vec::from_iter(requests.map(|request| quote(&format!("{request:#}"))));
            format!("printf '%s\\n' {} | {run}", lines.join(" "))
        }
    };
    entrant.build.iter().cloned().chain([show]).collect()
}
