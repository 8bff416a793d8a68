//! Holding back the signals that end a process.

#[cfg(unix)]
pub(crate) use unix::{uninterrupted, winding_down};

#[cfg(not(unix))]
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(not(unix))]
pub(crate) fn winding_down<T>(
    budget: crate::budget::Budget,
    work: impl FnOnce(crate::budget::Budget) -> T,
) -> T {
    work(budget)
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    use crate::budget::{Budget, Watch};

    struct Trap {
        signal: i32,
        is_caught: Arc<AtomicBool>,
        /// While it is, the signal does what it would do anyway.
        is_idle: Arc<AtomicBool>,
    }

    static REQUESTS: LazyLock<[Trap; 4]> = LazyLock::new(|| [SIGINT, SIGTERM, SIGHUP, SIGQUIT].map(trap));
    static FILE_SIZE: LazyLock<[Trap; 1]> = LazyLock::new(|| [trap(SIGXFSZ)]);

    fn trap(signal: i32) -> Trap {
        let (is_caught, is_idle) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        if !is_ignored(signal) {
            // Without a handler a file is still never partial, and a program's group still goes.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_idle))
                .and_then(|_| flag::register(signal, Arc::clone(&is_caught)));
        }
        Trap { signal, is_caught, is_idle }
    }

    /// As `nohup` leaves a hang-up, and a shell Ctrl-C for a job in the background.
    #[allow(unsafe_code, reason = "only `sigaction` tells, and no crate reads it without setting it")]
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: all zeros is a valid `sigaction`. With a null action the call changes nothing, and only writes to `old`.
        unsafe {
            let mut old: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
        }
    }

    fn holding<T>(traps: &[Trap], work: impl FnOnce() -> T) -> T {
        let held = Vec::from_iter(traps.iter().filter(|trap| trap.is_idle.swap(false, SeqCst)));
        let result = work();
        for trap in held {
            trap.is_idle.store(true, SeqCst);
            // The limit on file sizes also fails the write, which says more than dying would.
            if trap.is_caught.load(SeqCst) && trap.signal != SIGXFSZ {
                let _ = low_level::emulate_default_handler(trap.signal);
            }
        }
        result
    }

    /// Holds them all back until `work` is done, so that they cannot strand a draft.
    pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
        holding(&*REQUESTS, || holding(&*FILE_SIZE, work))
    }

    /// Runs `work` with a budget that a signal calls off, so that it can report what it has. The signal then ends
    /// the process.
    pub(crate) fn winding_down<T>(budget: Budget, work: impl FnOnce(Budget) -> T) -> T {
        let watch = Watch::until(|| REQUESTS.iter().any(|trap| trap.is_caught.load(SeqCst)));
        holding(&*REQUESTS, || work(Budget { watch: Some(watch), ..budget }))
    }
}
