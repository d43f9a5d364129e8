//! The resource limits of a run, and its measured usage.

use crate::sys;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// All sizes are in bytes.
#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu_time: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Whether to measure `RunResult::peak_address_space`. Only Linux supports it.
    pub measures_address_space: bool,
    pub stdout: u64,
    /// The total size of the files that the program creates.
    pub files: u64,
    pub stack_dump: Option<StackDump>,
}

/// How to make a program print its stack before it is killed at a time limit or the stdout limit.
#[derive(Clone, Copy)]
pub struct StackDump {
    pub signal: i32,
    /// The CPU time plus idle time that the program gets after `signal`.
    pub timeout: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Memory,
    Stdout,
    Stderr,
    Files,
    Cpu,
    Wall,
}

impl Limit {
    /// In order of precedence, for a run that exceeds several limits.
    pub const ALL: [Limit; 6] =
        [Limit::Memory, Limit::Stdout, Limit::Stderr, Limit::Files, Limit::Cpu, Limit::Wall];

    /// Whether a program that never terminates typically exceeds this limit.
    pub fn suggests_non_termination(self) -> bool {
        matches!(self, Limit::Cpu | Limit::Wall | Limit::Stdout)
    }
}

/// How a program terminated. Time and memory cover every process that it started.
#[derive(Clone, Copy, Default)]
pub struct RunResult {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    /// Whether it was still running when it exceeded that limit.
    pub was_killed: bool,
    pub cpu_time: Duration,
    pub wall_time: Duration,
    /// The peak resident set size, in bytes.
    pub memory: u64,
    /// The peak virtual memory size in bytes, or 0 if it was not measured.
    pub peak_address_space: u64,
    /// Whether `measures_address_space` was set, but `ptrace` is unavailable.
    pub is_address_space_unchecked: bool,
    /// The offset in the capture file at which the last write to stderr ended, or 0 for no write.
    pub stderr_end: u64,
    /// The lowest free space sampled in `TMPDIR` during the run.
    pub min_free_bytes: u64,
}

impl Limits {
    /// For Cargo and `rustc`, when they build this project's own code.
    pub const NONE: Limits =
        Limits { stdout: u64::MAX, files: u64::MAX, ..Limits::new(Duration::MAX, u64::MAX) };

    pub const fn new(cpu_time: Duration, memory: u64) -> Limits {
        Limits {
            cpu_time,
            memory,
            stack: memory,
            measures_address_space: false,
            stdout: 256 << 20,
            files: 2 << 30,
            stack_dump: None,
        }
    }

    /// The limit on CPU time plus idle time.
    pub fn wall_time_limit(self) -> Duration {
        if self.stack_dump.is_some() {
            // A blocked program is sampled as early as a running one.
            return self.cpu_time;
        }
        self.cpu_time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }

    /// At least 64 MB, so that debug output does not cause OLE.
    pub fn stderr_limit(self) -> u64 {
        self.stdout.max(64 << 20)
    }

    /// `RLIMIT_FSIZE` applies to every file, including those that capture stdout and stderr.
    pub fn file_size_limit(self) -> u64 {
        self.files.max(self.stderr_limit())
    }

    /// The wider limits of a checker, generator, validator or reference.
    pub fn for_helper(self) -> Limits {
        let cpu_time = self.cpu_time.max(Duration::from_secs(10));
        // Each thread maps a whole stack, so `stack` stays far below the RAM of a small host.
        Limits {
            stack: self.stack.max(512 << 20),
            ..Limits::new(cpu_time, self.memory.max(2 << 30))
        }
    }
}

impl RunResult {
    pub fn succeeded(&self) -> bool {
        self.exceeded.is_none() && self.status.success()
    }

    /// Whether the exit status is 126 or 127, which a shell or the dynamic loader returns if it
    /// cannot execute a program.
    pub fn could_not_start(&self) -> bool {
        matches!(self.status.code(), Some(126 | 127))
    }

    pub fn cpu_milliseconds(&self) -> f64 {
        self.cpu_time.as_secs_f64() * 1000.0
    }

    pub fn max_rss_megabytes(&self) -> f64 {
        self.memory as f64 / f64::from(1 << 20)
    }

    /// Names the limit in `limits` that the run exceeded, or else its signal or exit status.
    pub fn describe_termination(&self, limits: Limits) -> String {
        match self.exceeded {
            Some(Limit::Memory) => format!("memory limit exceeded ({} MB)", limits.memory >> 20),
            Some(Limit::Stdout) => {
                format!("output limit exceeded ({} bytes on stdout)", limits.stdout)
            }
            Some(Limit::Stderr) => {
                format!("output limit exceeded ({} MB on stderr)", limits.stderr_limit() >> 20)
            }
            Some(Limit::Files) => {
                format!("output limit exceeded ({} MB in files)", limits.files >> 20)
            }
            Some(Limit::Cpu) => {
                format!("time limit exceeded ({} s of CPU time)", limits.cpu_time.as_secs_f64())
            }
            Some(Limit::Wall) => {
                let seconds = limits.wall_time_limit().as_secs_f64();
                format!("wall-clock time limit exceeded ({seconds} s, idle or blocked)")
            }
            None => describe_exit_status(self.status),
        }
    }
}

fn describe_exit_status(status: ExitStatus) -> String {
    let Some(signal) = status.signal() else {
        return format!("exited with status {}", status.code().unwrap_or_default());
    };
    // `ExitStatus` displays as "signal: 11 (SIGSEGV)".
    let termination = format!("killed by {}", status.to_string().replacen(':', "", 1));
    match signal {
        sys::SIGSEGV => format!("segmentation fault: {termination}"),
        sys::SIGFPE => format!("arithmetic exception: {termination}"),
        sys::SIGABRT => format!("aborted: {termination}"),
        _ => termination,
    }
}
