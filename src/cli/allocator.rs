//! The last resort under `ulimit -v`. Budgets keep the solvers within it, but not all that is read or printed, and
//! Rust aborts when the system refuses memory.
#![allow(unsafe_code, reason = "only an allocator sees a refusal before Rust aborts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::output::exit_status;
use crate::status::Status;

/// Only a command may end the process: Python's functions share it with their caller.
static GIVES_UP: AtomicBool = AtomicBool::new(false);

/// From now on, memory that is refused for a limit on the address space ends the process as "not shown".
pub(super) fn give_up_at_the_limit() {
    GIVES_UP.store(crate::budget::has_limited_address_space(), Relaxed);
}

/// The system's allocator, for a program that runs commands.
pub struct Allocator;

#[inline(always)]
fn granted(memory: *mut u8) -> *mut u8 {
    const WHY: &str = "error: the system refused more memory (see ulimit -v and -d)\n";
    if memory.is_null() && GIVES_UP.load(Relaxed) {
        // SAFETY: the pointer and the length are those of `WHY`. Neither call allocates, takes a lock or unwinds.
        unsafe {
            libc::write(libc::STDERR_FILENO, WHY.as_ptr().cast(), WHY.len());
            libc::_exit(exit_status(Status::Unknown).into());
        }
    }
    memory
}

// SAFETY: each method passes its caller's guarantees on to `System`, and returns what that gave or not at all.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
