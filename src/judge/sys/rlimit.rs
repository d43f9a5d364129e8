//! Resource limits that the kernel enforces, and free disk space.

use std::ffi::{c_int, c_ulong};
use std::fs::File;
use std::os::fd::AsRawFd;

const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: u64,
    hard: u64,
}

#[cfg(target_os = "macos")]
type BlockCount = u32;
#[cfg(not(target_os = "macos"))]
type BlockCount = c_ulong;

#[repr(C)]
#[derive(Default)]
struct Statvfs {
    block_size: c_ulong,
    fragment_size: c_ulong,
    block_count: BlockCount,
    free_block_count: BlockCount,
    available_block_count: BlockCount,
    padding: [u64; 16],
}

extern "C" {
    fn fstatvfs(fd: c_int, stats: *mut Statvfs) -> c_int;
    fn getrlimit(resource: c_int, limit: *mut Rlimit) -> c_int;
    fn setrlimit(resource: c_int, limit: *const Rlimit) -> c_int;
}

/// Sets the stack limit that children inherit to `bytes`, capped at the hard limit.
pub fn set_stack_limit(bytes: u64) {
    // Each new thread reserves a stack of this size, unless there is no limit. So a huge limit
    // would stop a program from starting threads.
    set_limit(RLIMIT_STACK, if bytes > 4 << 30 { u64::MAX } else { bytes });
}

pub fn get_hard_stack_limit() -> u64 {
    get_hard_limit(RLIMIT_STACK)
}

/// Limits each file that a child writes to `bytes`.
pub fn set_file_limit(bytes: u64) {
    set_limit(RLIMIT_FSIZE, bytes);
}

pub fn disable_core_dumps() {
    // Linux ignores a limit of 0 if `core_pattern` is a pipe, as on WSL2. A limit of 1 stops both.
    set_limit(RLIMIT_CORE, 1);
}

/// The free space of the file system that holds `file`.
pub fn get_free_bytes(file: &File) -> u64 {
    let mut stats = Statvfs::default();
    // SAFETY: the pointer is to a live `Statvfs`, which is at least as large as C's.
    unsafe { fstatvfs(file.as_raw_fd(), &mut stats) };
    // Some file systems, such as ramfs, report no size.
    if stats.block_count == 0 {
        return u64::MAX;
    }
    (stats.available_block_count as c_ulong).saturating_mul(stats.fragment_size)
}

fn get_hard_limit(resource: c_int) -> u64 {
    let mut limit = Rlimit::default();
    // SAFETY: the pointer is to a live `Rlimit`.
    unsafe { getrlimit(resource, &mut limit) };
    limit.hard
}

fn set_limit(resource: c_int, soft_limit: u64) {
    let hard = get_hard_limit(resource);
    // SAFETY: the pointer is to a live `Rlimit`.
    unsafe { setrlimit(resource, &Rlimit { soft: soft_limit.min(hard), hard }) };
}
