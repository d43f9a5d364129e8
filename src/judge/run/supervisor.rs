//! The process that spawns programs, monitors them and kills what they leave running.
//!
//! It is a separate process for two reasons. All its descendants belong to one run, so even a
//! child that leaves its process group can be measured and killed. And its resident set is small,
//! so a program's `max_rss` inherits nothing from a judge that holds many cases.
//!
//! Its stdin is a socket to its runner. Its stdout and stderr are the files that capture output.

use super::monitor::{CaptureFiles, Monitor};
use super::protocol::{Reply, Request};
use super::RunResult;
use crate::error::{with_path_context, Result};
use crate::sys;
use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::process::ExitCode;
use std::time::Instant;

/// Serves requests until the socket closes.
pub fn serve() -> Result<ExitCode> {
    sys::install_sigchld_handler();
    sys::set_child_subreaper();
    sys::disable_core_dumps();
    let socket = clone_as_file(io::stdin())?;
    let capture_files =
        CaptureFiles { stdout: clone_as_file(io::stdout())?, stderr: clone_as_file(io::stderr())? };
    let mut requests = BufReader::new(&socket);
    while let Ok(request) = Request::receive(&mut requests) {
        // A new open file description has its own offset, which locates the last write to stderr
        // even if stdout goes to the same file.
        let mut stderr = File::options().append(true).open(&request.stderr)?;
        let start_time = Instant::now();
        let reply = match spawn_process(&request, stderr.try_clone()?) {
            Ok(leader) => {
                let run = Monitor::new(leader, start_time, &request, &capture_files).finish()?;
                Reply::Exited(RunResult { stderr_end: stderr.stream_position()?, ..run })
            }
            Err(error) => Reply::SpawnFailed(error.to_string()),
        };
        reply.send(&socket)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn clone_as_file(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// Returns the PID of the process group leader.
fn spawn_process(request: &Request, stderr: File) -> Result<i32> {
    let (program, args) = request.argv.split_first().ok_or("no program")?;
    let input = with_path_context(&request.input, File::open(&request.input))?;
    let mut command = Command::new(program);
    command
        .args(args)
        .stdin(input)
        .stderr(stderr)
        .current_dir(&request.working_directory)
        .process_group(0);
    command.env_clear().envs(request.environment.build(&request.env));
    // One extra byte makes an exceeded limit detectable.
    sys::set_file_limit(request.limits.file_size_limit().saturating_add(1));
    sys::set_stack_limit(request.limits.stack);
    Ok(sys::force_fork(&mut command, request.limits.measures_address_space).spawn()?.id() as i32)
}
