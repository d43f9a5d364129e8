//! Waiting on one file descriptor with a timeout, through `poll(2)`.

use std::ffi::{c_int, c_short};
use std::os::fd::AsRawFd;
use std::time::Duration;

const POLLIN: c_short = 1;
const POLLOUT: c_short = 4;

#[repr(C)]
struct PollFd {
    fd: c_int,
    events: c_short,
    revents: c_short,
}

extern "C" {
    fn poll(fds: *mut PollFd, fd_count: usize, timeout_ms: c_int) -> c_int;
}

/// Whether `stream` became readable, or was closed, before `timeout` elapsed or a signal arrived.
pub fn poll_readable(stream: &impl AsRawFd, timeout: Duration) -> bool {
    poll_descriptor(PollFd { fd: stream.as_raw_fd(), events: POLLIN, revents: 0 }, timeout)
}

/// Whether `stream` became writable, or was closed, before `timeout` elapsed or a signal arrived.
pub fn poll_writable(stream: &impl AsRawFd, timeout: Duration) -> bool {
    poll_descriptor(PollFd { fd: stream.as_raw_fd(), events: POLLOUT, revents: 0 }, timeout)
}

fn poll_descriptor(mut poll_fd: PollFd, timeout: Duration) -> bool {
    // SAFETY: `fds` points to one valid `PollFd`, and `fd_count` is 1.
    unsafe { poll(&mut poll_fd, 1, timeout.as_millis() as c_int) > 0 }
}
