//! The live processes of a run, and their resource usage.

use std::collections::HashSet;
use std::time::Duration;

pub struct Process {
    pub pid: i32,
    /// CPU time. On Linux, it includes the children that the process has reaped.
    pub cpu_time: Duration,
    /// The resident set size, in bytes.
    pub rss: u64,
    /// A thread that is running or is in the run queue.
    pub runnable_thread_id: Option<i32>,
}

/// Finds the processes of one run.
pub struct ProcessTree {
    pub leader: i32,
    /// Processes outside the tree, cached so that their `stat` files are read only once.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    unrelated_pids: HashSet<i32>,
}

impl ProcessTree {
    pub fn new(leader: i32) -> ProcessTree {
        ProcessTree { leader, unrelated_pids: HashSet::new() }
    }

    /// Returns the leader's peak address space in bytes, or 0 on a system without `/proc`.
    pub fn read_vm_peak(&self) -> u64 {
        read_status_field(self.leader, "VmPeak")
    }

    /// Lists the descendants of the calling process. It is a subreaper, so they include orphans.
    #[cfg(target_os = "linux")]
    pub fn list_processes(&mut self) -> Vec<Process> {
        let pids = linux::list_pids("/proc").filter(|pid| !self.unrelated_pids.contains(pid));
        let mut candidates: Vec<linux::Stat> = pids.filter_map(linux::Stat::read).collect();
        let mut descendants = Vec::new();
        let mut pending_pids = vec![std::process::id() as i32];
        while let Some(parent_pid) = pending_pids.pop() {
            for child in candidates.iter().filter(|stat| stat.parent_pid == parent_pid) {
                descendants.push(child.to_process());
                pending_pids.push(child.pid);
            }
            candidates.retain(|stat| stat.parent_pid != parent_pid);
        }
        self.unrelated_pids.extend(candidates.iter().map(|stat| stat.pid));
        descendants
    }

    /// Lists the members of the leader's process group.
    #[cfg(not(target_os = "linux"))]
    pub fn list_processes(&mut self) -> Vec<Process> {
        let mut ps = std::process::Command::new("ps");
        let ps_output = ps.args(["-A", "-o", "pgid=,pid=,rss=,state=,time="]).output();
        let ps_output = ps_output.map(|output| output.stdout).unwrap_or_default();
        String::from_utf8_lossy(&ps_output)
            .lines()
            .filter_map(|line| self.parse_ps_line(line))
            .collect()
    }

    /// Parses one `line` of `ps` output. Returns `None` for a process outside the leader's group.
    #[cfg(not(target_os = "linux"))]
    fn parse_ps_line(&self, line: &str) -> Option<Process> {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let [group_id, pid, kib, state, cpu_time] = fields[..] else { return None };
        if group_id.parse() != Ok(self.leader) {
            return None;
        }
        let mut seconds = 0.0;
        for part in cpu_time.split(':') {
            seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
        }
        Some(Process {
            pid: pid.parse().ok()?,
            cpu: Duration::from_secs_f64(seconds),
            memory: kib.parse::<u64>().ok()? << 10,
            runnable_thread_id: pid.parse().ok().filter(|_| state.starts_with('R')),
        })
    }
}

/// Returns the size field `name` of `/proc/PID/status` in bytes, or 0 if it is missing.
fn read_status_field(pid: i32, name: &str) -> u64 {
    let status = read_text(&format!("/proc/{pid}/status")).unwrap_or_default();
    let value = status.rsplit_once(&format!("\n{name}:")).unwrap_or_default().1;
    let kib: Option<u64> = value.split_whitespace().next().and_then(|kib| kib.parse().ok());
    kib.unwrap_or(0) << 10
}

fn read_text(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&std::fs::read(path).ok()?).into())
}

/// Readers for `/proc`. A process can exit between any two reads, so read errors are ignored.
#[cfg(target_os = "linux")]
mod linux {
    use super::{read_status_field, read_text, Duration, Process};

    const CLOCK_TICK: Duration = Duration::from_millis(10);

    /// The fields used from the `stat` file of a process or a thread.
    pub struct Stat {
        pub pid: i32,
        pub parent_pid: i32,
        is_runnable: bool,
        cpu_time: Duration,
    }

    impl Stat {
        pub fn read(pid: i32) -> Option<Stat> {
            Stat::read_in("/proc", pid)
        }

        fn read_in(directory: &str, pid: i32) -> Option<Stat> {
            let text = read_text(&format!("{directory}/{pid}/stat"))?;
            // After `comm`, field 0 is the state, 1 is the parent PID, and 11 to 14 are CPU times.
            let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
            let ticks = fields.get(11..=14)?.iter().filter_map(|field| field.parse::<u32>().ok());
            Some(Stat {
                pid,
                parent_pid: fields[1].parse().ok()?,
                is_runnable: fields[0] == "R",
                cpu_time: CLOCK_TICK * ticks.sum(),
            })
        }

        pub fn to_process(&self) -> Process {
            Process {
                pid: self.pid,
                cpu_time: self.cpu_time,
                rss: read_status_field(self.pid, "VmRSS"),
                runnable_thread_id: self.find_runnable_thread(),
            }
        }

        /// The main thread can sleep while another thread runs. In the JVM it always does.
        fn find_runnable_thread(&self) -> Option<i32> {
            if self.is_runnable {
                return Some(self.pid);
            }
            let directory = format!("/proc/{}/task", self.pid);
            let is_runnable = |&thread_id: &i32| {
                Stat::read_in(&directory, thread_id).is_some_and(|stat| stat.is_runnable)
            };
            let mut thread_ids = list_pids(&directory);
            thread_ids.find(is_runnable)
        }
    }

    pub fn list_pids(directory: &str) -> impl Iterator<Item = i32> {
        let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
    }
}
