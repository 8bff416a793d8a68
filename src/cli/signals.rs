/// Holds back the signals that end a process until `work` is done, so that they cannot strand a draft.
#[cfg(unix)]
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    static FLAGS: LazyLock<(Arc<AtomicUsize>, Arc<AtomicBool>)> = LazyLock::new(|| {
        let (caught, is_idle) = (Arc::default(), Arc::default());
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ] {
            // Without a handler the file is still never partial.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_idle))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&caught), signal as usize));
        }
        (caught, is_idle)
    });
    let (caught, is_idle) = &*FLAGS;
    is_idle.store(false, SeqCst);
    let result = work();
    is_idle.store(true, SeqCst);
    // The limit on file sizes also fails the write, which says more than dying would.
    if let signal @ (SIGHUP | SIGINT | SIGQUIT | SIGTERM) = caught.load(SeqCst) as i32 {
        let _ = low_level::emulate_default_handler(signal);
    }
    result
}

#[cfg(not(unix))]
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    work()
}
