//! Descendants that leave the program's process group, as daemons do. On Linux the judge can adopt them when
//! their parents die, and so find them.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGINT, SIGTERM};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The children that the judge had before it started any, such as a shell's `>(tee log)`. They are spared.
/// The lock also keeps a program from starting during a sweep.
static INHERITED: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

type Lock = MutexGuard<'static, Option<Vec<Pid>>>;

fn lock() -> Lock {
    INHERITED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes orphans the judge's children, to be killed if it is interrupted. Start a program under the lock.
pub(super) fn adopt() -> io::Result<Lock> {
    let mut inherited = lock();
    if inherited.is_none() {
        *inherited = Some(children());
        // Some sandboxes refuse this, and then the process group has to do.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                let held_to_the_end = lock();
                kill_children(&held_to_the_end);
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    Ok(inherited)
}

/// Kills all that is left of the programs that were started.
pub(super) fn sweep() {
    kill_children(&lock());
}

/// Each round orphans the next generation.
fn kill_children(inherited: &Lock) {
    const MOST_GENERATIONS: usize = 1000;
    let is_inherited = |child: Pid| {
        inherited.iter().flatten().any(|&known| known == child)
            || process::getpgid(Some(child)) == Ok(process::getpgrp())
    };
    for _ in 0..MOST_GENERATIONS {
        let mut killed = children();
        killed.retain(|&child| !is_inherited(child) && process::kill_process(child, Signal::KILL).is_ok());
        if killed.is_empty() {
            return;
        }
        for child in killed {
            let _ = process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}

fn children() -> Vec<Pid> {
    // Listing every process is slow, and usually there are no children to find.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if matches!(process::waitid(WaitId::All, peek), Err(rustix::io::Errno::CHILD)) {
        return Vec::new();
    }
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let judge = sysinfo::Pid::from_u32(std::process::id());
    let own = system.processes().values().filter(|other| other.parent() == Some(judge));
    own.filter_map(|child| Pid::from_raw(child.pid().as_u32().try_into().ok()?)).collect()
}
