//! Spawning, tracing, killing and reaping child processes.

use super::MACOS;
use std::ffi::{c_char, c_int, c_long, CString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

const SIGTRAP: c_int = 5;
const X_OK: c_int = 1;
const WNOHANG: c_int = 1;
const PTRACE_TRACEME: c_int = 0;
const PTRACE_CONT: c_int = 7;
const PTRACE_SETOPTIONS: c_int = 0x4200;
/// PTRACE_O_TRACEEXEC and PTRACE_O_TRACEEXIT.
const STOP_AT_EXEC_AND_EXIT: usize = 0x10 | 0x40;

#[cfg(target_os = "macos")]
type Microseconds = c_int;
#[cfg(not(target_os = "macos"))]
type Microseconds = c_long;

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    microseconds: Microseconds,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user_and_system_time: [Timeval; 2],
    max_rss: c_long,
    padding: [c_long; 13],
}

extern "C" {
    fn access(path: *const c_char, mode: c_int) -> c_int;
    fn kill(pid: c_int, signal: c_int) -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Rusage) -> c_int;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
    #[cfg(target_os = "linux")]
    fn ptrace(request: c_int, ...) -> c_long;
}

/// Makes the calling process adopt orphaned descendants. Only Linux supports it.
pub fn set_child_subreaper() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes only integers.
    unsafe {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long);
    }
}

/// Whether the kernel would execute `path`. On a `noexec` mount it does not, whatever the mode.
pub fn can_execute(path: &Path) -> bool {
    let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return false };
    // SAFETY: `path` is a valid C string.
    unsafe { access(path.as_ptr(), X_OK) == 0 }
}

/// Makes `command` start by a real `fork`. With `posix_spawn`, which `std` prefers, the child's
/// `max_rss` would include the parent's.
///
/// If `is_traced`, the child stops at `exec`, at each signal and at its exit, and waits for
/// [`resume_tracee`]. Only Linux supports tracing.
pub fn force_fork(command: &mut Command, is_traced: bool) -> &mut Command {
    // SAFETY: the hook makes at most one system call.
    unsafe {
        command.pre_exec(move || {
            if is_traced {
                call_ptrace(PTRACE_TRACEME, 0, 0);
            }
            Ok(())
        })
    }
}

/// Resumes `pid` and delivers the signal in `status`, unless `ptrace` itself generated it.
pub fn resume_tracee(pid: i32, status: ExitStatus, is_first_stop: bool) {
    let signal = status.stopped_signal().unwrap_or(0);
    let is_event = status.into_raw() >> 16 != 0;
    let is_from_tracing = is_event || is_first_stop && signal == SIGTRAP;
    if is_first_stop {
        call_ptrace(PTRACE_SETOPTIONS, pid, STOP_AT_EXEC_AND_EXIT);
    }
    call_ptrace(PTRACE_CONT, pid, if is_from_tracing { 0 } else { signal as usize });
}

#[cfg(target_os = "linux")]
fn call_ptrace(request: c_int, pid: i32, data: usize) {
    // SAFETY: our three requests take only integers.
    unsafe { ptrace(request, pid, 0usize, data) };
}

#[cfg(not(target_os = "linux"))]
fn call_ptrace(_request: c_int, _pid: i32, _data: usize) {}

/// Sends `signal` to a process or, given a negated `pid`, to its process group.
pub fn send_signal(pid: i32, signal: c_int) {
    // SAFETY: the call takes only integers.
    unsafe { kill(pid, signal) };
}

pub enum WaitStatus {
    NoChildren,
    AllRunning,
    /// A traced child is waiting for [`resume_tracee`].
    Stopped {
        pid: i32,
        status: ExitStatus,
    },
    Child {
        pid: i32,
        status: ExitStatus,
        cpu_time: Duration,
        max_rss: u64,
    },
}

/// Reaps one child without blocking.
pub fn reap_child() -> WaitStatus {
    let mut status = 0;
    let mut usage = Rusage::default();
    // SAFETY: both pointers are to live locals, laid out as C expects.
    let pid = unsafe { wait4(-1, &mut status, WNOHANG, &mut usage) };
    let to_duration =
        |time: &Timeval| Duration::new(time.seconds as u64, time.microseconds as u32 * 1000);
    let status = ExitStatus::from_raw(status);
    match pid {
        i32::MIN..=-1 => WaitStatus::NoChildren,
        0 => WaitStatus::AllRunning,
        _ if status.stopped_signal().is_some() => WaitStatus::Stopped { pid, status },
        _ => WaitStatus::Child {
            pid,
            status,
            cpu_time: usage.user_and_system_time.iter().map(to_duration).sum(),
            max_rss: usage.max_rss as u64 * if MACOS { 1 } else { 1024 },
        },
    }
}
