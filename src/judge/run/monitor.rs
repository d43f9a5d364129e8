//! Monitoring one run, and killing it when it exceeds a limit.

use super::process_tree::ProcessTree;
use super::protocol::Request;
use super::{Limit, RunResult, StackDump, POLL_INTERVAL};
use crate::error::Result;
use crate::sys::{self, WaitStatus};
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::{Duration, Instant};

/// How long to wait for killed processes. A process of another user cannot be killed.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);

/// The files that capture a program's output.
pub struct CaptureFiles {
    pub stdout: File,
    pub stderr: File,
}

pub struct Monitor<'a> {
    tree: ProcessTree,
    request: &'a Request,
    capture_files: &'a CaptureFiles,
    /// `cpu_time` counts only the processes that have been reaped.
    run: RunResult,
    has_leader_stopped: bool,
    has_leader_exited: bool,
    start_time: Instant,
    last_sample_time: Instant,
    /// The total time during which no process was runnable.
    idle_time: Duration,
    /// The CPU time of live and reaped processes at the last sample.
    sampled_cpu_time: Duration,
}

impl<'a> Monitor<'a> {
    pub fn new(
        leader: i32,
        start_time: Instant,
        request: &'a Request,
        capture_files: &'a CaptureFiles,
    ) -> Monitor<'a> {
        Monitor {
            tree: ProcessTree::new(leader),
            request,
            capture_files,
            run: RunResult {
                min_free_bytes: sys::get_free_bytes(&capture_files.stdout),
                ..RunResult::default()
            },
            has_leader_stopped: false,
            has_leader_exited: false,
            start_time,
            last_sample_time: start_time,
            idle_time: Duration::ZERO,
            sampled_cpu_time: Duration::ZERO,
        }
    }

    /// Waits until the leader exits or a limit is exceeded, then kills all remaining processes.
    pub fn finish(mut self) -> Result<RunResult> {
        let wait_result = self.wait_for_exit();
        self.run.wall_time = self.start_time.elapsed();
        self.sample_free_space();
        self.kill_all()?;
        wait_result?;
        // A traced process always stops at `exec`.
        self.run.is_address_space_unchecked =
            self.request.limits.measures_address_space && !self.has_leader_stopped;
        self.run.exceeded =
            self.run.exceeded.or_else(|| self.find_exceeded_limit(self.run.cpu_time));
        Ok(self.run)
    }

    fn wait_for_exit(&mut self) -> Result<()> {
        self.reap_children();
        while !self.has_leader_exited && self.run.exceeded.is_none() {
            self.poll_once()?;
        }
        self.run.was_killed = !self.has_leader_exited;
        let is_dumpable = self.run.exceeded.is_some_and(Limit::suggests_non_termination);
        match self.request.limits.stack_dump {
            Some(dump) if is_dumpable => self.dump_stack(dump),
            _ => Ok(()),
        }
    }

    fn dump_stack(&mut self, dump: StackDump) -> Result<()> {
        // Linux prefers the addressed thread, so the running thread's stack is printed.
        let processes = self.tree.list_processes();
        let leader = processes.iter().find(|process| process.pid == self.tree.leader);
        let thread_id = leader.and_then(|leader| leader.runnable_thread_id);
        sys::send_signal(thread_id.unwrap_or(self.tree.leader), dump.signal);
        let end_time = self.sampled_cpu_time + self.idle_time + dump.timeout;
        while !self.has_leader_exited && self.sampled_cpu_time + self.idle_time < end_time {
            self.poll_once()?;
        }
        Ok(())
    }

    fn poll_once(&mut self) -> Result<()> {
        // The runner sends nothing during a run, so a readable socket means EOF.
        if sys::poll_readable(&std::io::stdin(), POLL_INTERVAL) || sys::is_interrupted() {
            return Err("cancelled".into());
        }
        self.reap_children();
        if !self.has_leader_exited && self.last_sample_time.elapsed() >= POLL_INTERVAL {
            self.sample_usage();
        }
        Ok(())
    }

    fn sample_usage(&mut self) {
        let interval = self.last_sample_time.elapsed();
        self.last_sample_time += interval;
        let processes = self.tree.list_processes();
        if !processes.iter().any(|process| process.runnable_thread_id.is_some()) {
            self.idle_time += interval;
        }
        let rss = processes.iter().map(|process| process.rss).sum();
        self.run.memory = self.run.memory.max(rss);
        self.sample_address_space();
        self.sample_free_space();
        let cpu_time: Duration = processes.iter().map(|process| process.cpu_time).sum();
        self.sampled_cpu_time = self.run.cpu_time + cpu_time;
        self.run.exceeded =
            self.run.exceeded.or_else(|| self.find_exceeded_limit(self.sampled_cpu_time));
    }

    fn sample_address_space(&mut self) {
        if self.request.limits.measures_address_space {
            self.run.peak_address_space = self.run.peak_address_space.max(self.tree.read_vm_peak());
        }
    }

    fn sample_free_space(&mut self) {
        self.run.min_free_bytes =
            self.run.min_free_bytes.min(sys::get_free_bytes(&self.capture_files.stdout));
    }

    fn kill_all(&mut self) -> Result<()> {
        let start_time = Instant::now();
        sys::send_signal(-self.tree.leader, sys::SIGKILL);
        while self.reap_children() {
            if start_time.elapsed() > KILL_TIMEOUT {
                return Err("a process cannot be killed".into());
            }
            for process in ProcessTree::new(self.tree.leader).list_processes() {
                sys::send_signal(process.pid, sys::SIGKILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    /// Adds the usage of every exited child to `run`. Returns whether any child is still running.
    fn reap_children(&mut self) -> bool {
        loop {
            match sys::reap_child() {
                WaitStatus::NoChildren => return false,
                WaitStatus::AllRunning => return true,
                WaitStatus::Stopped { pid, status } => {
                    // At the exit stop, this is the last chance to read `VmPeak`.
                    self.sample_address_space();
                    sys::resume_tracee(pid, status, !self.has_leader_stopped);
                    self.has_leader_stopped = true;
                }
                WaitStatus::Child { pid, status, cpu_time, max_rss } => {
                    self.run.cpu_time += cpu_time;
                    self.run.memory = self.run.memory.max(max_rss);
                    if pid == self.tree.leader {
                        self.run.status = status;
                        self.has_leader_exited = true;
                    }
                }
            }
        }
    }

    /// The first exceeded limit, given the total `cpu_time` of live and reaped processes.
    fn find_exceeded_limit(&self, cpu_time: Duration) -> Option<Limit> {
        let get_file_size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        let limits = self.request.limits;
        Limit::ALL.into_iter().find(|limit| match limit {
            Limit::Memory => self.run.memory > limits.memory,
            Limit::Stdout => get_file_size(&self.capture_files.stdout) > limits.stdout,
            Limit::Stderr => get_file_size(&self.capture_files.stderr) > limits.stderr_limit(),
            Limit::Files => self.exceeds_file_limit(),
            Limit::Cpu => cpu_time > limits.cpu_time,
            // Time in the run queue does not count, so that load changes no verdict.
            Limit::Wall => self.idle_time + cpu_time > limits.wall_time_limit(),
        })
    }

    fn exceeds_file_limit(&self) -> bool {
        let request = self.request;
        // A command may run through a shell, which turns the signal into an exit status.
        let has_sigxfsz = self.run.status.signal() == Some(sys::SIGXFSZ)
            || !request.is_private_directory && self.run.status.code() == Some(128 + sys::SIGXFSZ);
        // Python and Java ignore that signal, and a program can also write many small files.
        has_sigxfsz
            || request.is_private_directory
                && compute_directory_size(&request.working_directory) > request.limits.files
    }
}

fn compute_directory_size(directory: &Path) -> u64 {
    let mut bytes = 0;
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        let Ok(metadata) = entry.metadata() else { continue };
        bytes +=
            if metadata.is_dir() { compute_directory_size(&entry.path()) } else { metadata.len() };
    }
    bytes
}
