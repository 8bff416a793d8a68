//! A process group, led by a shell that waits for our end.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// Waits for the end of its input, which comes when the judge dies, and then kills its own group.
const WATCHDOG: &str = "trap '' HUP INT TERM; read line; kill -s KILL 0";

pub(crate) struct Group {
    /// The group's leader. Until it is reaped, no other group can take its id.
    watchdog: Child,
    /// Last, so that it sweeps once the group is gone.
    #[cfg(target_os = "linux")]
    _adoption: super::orphans::Adoption,
}

impl Group {
    /// Starts `command` in a group of its own.
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self {
            #[cfg(target_os = "linux")]
            _adoption: super::orphans::Adoption::begin(),
            watchdog: shell.process_group(0).spawn()?,
        };
        let child = command.process_group(group.id().as_raw_pid()).spawn()?;
        Ok((group, child))
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.watchdog)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if nothing is left to kill or to reap.
        let _ = kill_process_group(self.id(), Signal::KILL);
        let _ = self.watchdog.wait();
    }
}
