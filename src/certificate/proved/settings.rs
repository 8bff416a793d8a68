//! Wasmtime's settings, which `build.rs` and the program must share.

use wasmtime::{Config, Engine};

/// The most machine stack that the checker may use. The longest game that the limits allow takes far less.
pub(super) const STACK: usize = 16 << 20;

pub(super) fn engine(target: &str) -> wasmtime::Result<Engine> {
    let mut config = Config::new();
    config.target(target)?.epoch_interruption(true).max_wasm_stack(STACK).wasm_backtrace(false);
    // Each access is checked in the code. The usual way takes gigabytes of addresses, and the process's signals.
    config.signals_based_traps(false).memory_reservation(0).memory_guard_size(0).memory_init_cow(false);
    config.memory_reservation_for_growth(0);
    Engine::new(&config)
}
