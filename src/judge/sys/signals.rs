//! Signal handlers.

use super::MACOS;
use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub const SIGQUIT: c_int = 3;
pub const SIGABRT: c_int = 6;
pub const SIGFPE: c_int = 8;
pub const SIGKILL: c_int = 9;
pub const SIGSEGV: c_int = 11;
const SIGPIPE: c_int = 13;
/// Sent to a process that writes past `RLIMIT_FSIZE`.
pub const SIGXFSZ: c_int = 25;
const SIGCHLD: c_int = if MACOS { 20 } else { 17 };
/// SIGHUP, SIGINT, SIGQUIT and SIGTERM.
const TERMINATION_SIGNALS: [c_int; 4] = [1, 2, 3, 15];
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;

extern "C" {
    fn raise(signal: c_int) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
}

/// The last termination signal received, or 0.
static PENDING_SIGNAL: AtomicI32 = AtomicI32::new(0);

extern "C" fn handle_signal(signal: c_int) {
    if signal != SIGCHLD {
        PENDING_SIGNAL.store(signal, Relaxed);
    }
}

/// Records termination signals in `PENDING_SIGNAL`, so that the judge can clean up before it exits.
pub fn install_signal_handlers() {
    for signal_number in TERMINATION_SIGNALS {
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            // Preserve an inherited `SIG_IGN` disposition, as set by `nohup`.
            if signal(signal_number, handle_signal as *const () as usize) == SIG_IGN {
                signal(signal_number, SIG_IGN);
            }
        }
    }
}

/// Records a broken pipe, so that the judge cleans up and then terminates with SIGPIPE.
pub fn record_sigpipe() {
    handle_signal(SIGPIPE);
}

pub fn is_interrupted() -> bool {
    PENDING_SIGNAL.load(Relaxed) != 0
}

/// Raises the pending signal, if any, with its default action, so that the parent shell stops too.
pub fn reraise_pending_signal() {
    if is_interrupted() {
        // SAFETY: both calls take only integers.
        unsafe {
            signal(PENDING_SIGNAL.load(Relaxed), SIG_DFL);
            raise(PENDING_SIGNAL.load(Relaxed));
        }
    }
}

/// Installs a no-op SIGCHLD handler, so that a child's exit interrupts `poll`.
pub fn install_sigchld_handler() {
    // SAFETY: the handler ignores this signal.
    unsafe { signal(SIGCHLD, handle_signal as *const () as usize) };
}
