//! Descendants that leave the program's process group, as daemons do. On Linux the judge can adopt them when
//! their parents die, and so find them.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The children that the judge had before it started any, such as a shell's `>(tee log)`. They are spared.
static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
    let inherited = children();
    // Some sandboxes refuse this, and then the process group has to do.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    inherited
});

/// How many programs are running. The lock keeps one from starting during a sweep.
static RUNNING: Mutex<usize> = Mutex::new(0);

/// Held for as long as a program runs. Nothing tells whose an orphan is, so they all go when the last one ends.
pub(super) struct Adoption(());

impl Adoption {
    pub(super) fn begin() -> Self {
        LazyLock::force(&INHERITED);
        *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self(())
    }
}

impl Drop for Adoption {
    fn drop(&mut self) {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        *running -= 1;
        if *running == 0 {
            kill_children();
        }
    }
}

/// Each round orphans the next generation.
fn kill_children() {
    const MOST_GENERATIONS: usize = 1000;
    let is_inherited =
        |child: Pid| INHERITED.contains(&child) || process::getpgid(Some(child)) == Ok(process::getpgrp());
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
