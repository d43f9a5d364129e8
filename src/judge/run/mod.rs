//! Running a program under limits, with its output captured in files.

mod cancellation;
mod environment;
mod limits;
mod monitor;
mod process_tree;
mod program;
mod protocol;
mod source_copy;
pub mod supervisor;
mod temp_dir;

pub use cancellation::CancellationToken;
pub use environment::Environment;
pub use limits::{Limit, Limits, RunResult, StackDump};
pub use program::{MemoryPolicy, Program};
pub use source_copy::SourceCopy;
pub use temp_dir::TempDir;

use crate::error::{with_path_context, Result};
use crate::escape::{escape_lines, escape_os_str};
use crate::excerpt::format_tail;
use crate::fs::{is_executable, read_tail};
use crate::sys;
use program::LaunchMode;
use protocol::{Reply, Request};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::{fs::FileExt, net::UnixStream, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

/// How often a running program is sampled, and the judge checks for an interrupt.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How much of a program's stderr or of a compiler's output is parsed.
pub const MAX_SCANNED_BYTES: u64 = 1 << 18;
const MAX_SCANNED_FILES: usize = 8;
/// How much of a line of stderr is shown.
const MAX_LINE_BYTES: u64 = 140;
/// With less free space than this, the disk may have been full between two samples.
const MIN_FREE_BYTES: u64 = 32 << 20;
pub const DEV_NULL: &str = "/dev/null";

#[derive(Clone, Copy, PartialEq)]
pub enum StderrMode {
    Separate,
    MergedWithStdout,
}

/// Runs one program at a time, through a [`supervisor`] of its own. Dropping it stops the program
/// and removes the captured output.
pub struct Runner {
    supervisor: Child,
    socket: BufReader<UnixStream>,
    pub stdout: File,
    stderr: File,
    temp_dir: TempDir,
    pub cancellation: CancellationToken,
}

impl Runner {
    pub fn new() -> Result<Runner> {
        Runner::with_cancellation(&CancellationToken::default())
    }

    /// Once `cancellation` is set, each run is killed and returns an error.
    pub fn with_cancellation(cancellation: &CancellationToken) -> Result<Runner> {
        let temp_dir = TempDir::new()?;
        let create_capture_file = |name: &str| {
            let path = temp_dir.join(name);
            with_path_context(
                &path,
                File::options().read(true).append(true).create_new(true).open(&path),
            )
        };
        let stdout = create_capture_file("stdout")?;
        let stderr = create_capture_file("stderr")?;
        let (parent_socket, child_socket) = UnixStream::pair()?;
        parent_socket.set_read_timeout(Some(POLL_INTERVAL))?;
        let supervisor = Command::new(std::env::current_exe()?)
            .arg("supervise")
            .stdin(OwnedFd::from(child_socket))
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            // Outside the terminal's process group, it keeps enforcing limits after a Ctrl-Z.
            .process_group(0)
            .spawn()?;
        let socket = BufReader::new(parent_socket);
        Ok(Runner {
            supervisor,
            socket,
            stdout,
            stderr,
            temp_dir,
            cancellation: cancellation.clone(),
        })
    }

    pub fn stdout_path(&self) -> PathBuf {
        self.temp_dir.join("stdout")
    }

    /// Returns an error only if `program` cannot be spawned or monitored.
    pub fn run(
        &mut self,
        program: &Program,
        input: &Path,
        limits: Limits,
        stderr_mode: StderrMode,
    ) -> Result<RunResult> {
        self.truncate_capture_files()?;
        let directory = match &program.working_directory {
            Some(directory) => directory.clone(),
            None => self.temp_dir.reset_working_directory()?,
        };
        let (argv, limits) = program.apply_limits(limits);
        let request = Request {
            limits,
            stderr: self.stderr_path(stderr_mode),
            input: input.into(),
            working_directory: directory,
            is_private_directory: program.working_directory.is_none(),
            environment: program.environment,
            env: program.env.clone(),
            argv,
        };
        request.send(self.socket.get_ref())?;
        let run = match self.wait_for_reply(program)? {
            Reply::Exited(run) => run,
            Reply::SpawnFailed(reason) => {
                check_temp_dir_executable(&request.argv[0])?;
                return Err(program.make_spawn_error(&reason));
            }
        };
        let is_script = matches!(program.launch_mode, LaunchMode::Shell { .. });
        if is_script && run.could_not_start() {
            let stderr_tail = self.format_stderr_tail(program, stderr_mode)?;
            if !stderr_tail.is_empty() {
                return Err(program.make_spawn_error(&stderr_tail));
            }
        }
        Ok(run)
    }

    fn wait_for_reply(&mut self, program: &Program) -> Result<Reply> {
        loop {
            let read_result = self.socket.fill_buf().map_err(|error| error.kind());
            if sys::is_interrupted() {
                return Err("interrupted".into());
            } else if self.cancellation.is_cancelled() {
                return Err("cancelled".into());
            }
            if !matches!(read_result, Err(ErrorKind::WouldBlock | ErrorKind::Interrupted)) {
                break;
            }
        }
        Reply::receive(&mut self.socket).map_err(|_| {
            let causes = "it was killed, or it could not kill one of the program's processes";
            format!("the supervisor of {} exited unexpectedly: {causes}", program.name).into()
        })
    }

    /// Runs Cargo or `rustc` with no limits. Returns its stdout or, if it fails, its stderr.
    pub fn run_tool(&mut self, tool: &Program) -> Result<std::result::Result<String, String>> {
        let tool = tool.clone().env("TMPDIR", self.temp_dir.path());
        let run = self.run(&tool, DEV_NULL.as_ref(), Limits::NONE, StderrMode::Separate)?;
        if run.succeeded() {
            return Ok(Ok(fs::read_to_string(self.stdout_path())?));
        }
        self.check_disk_space(&run)?;
        if run.could_not_start() {
            return Err(
                tool.make_spawn_error(&self.format_stderr_tail(&tool, StderrMode::Separate)?)
            );
        }
        Ok(Err(escape_lines("", &fs::read(self.temp_dir.join("stderr"))?)))
    }

    /// The last lines that `program`, which has just run, wrote to stderr.
    pub fn format_stderr_tail(&self, program: &Program, stderr_mode: StderrMode) -> Result<String> {
        let prefix = if stderr_mode == StderrMode::Separate { "stderr: " } else { "output: " };
        Ok(program.remap_source_path(&format_tail(&self.stderr_path(stderr_mode), prefix)?))
    }

    /// For `MergedWithStdout`: the line in which the last write to stderr ended.
    pub fn format_last_stderr_line(&self, run: &RunResult) -> Result<String> {
        let start = run.stderr_end.saturating_sub(MAX_LINE_BYTES);
        let mut bytes = vec![0; (run.stderr_end - start) as usize];
        let length = self.stdout.read_at(&mut bytes, start)?;
        let mut lines = bytes[..length].split_inclusive(|&byte| byte == b'\n');
        Ok(escape_lines("stderr: ", lines.next_back().unwrap_or_default()))
    }

    /// The unescaped end of stderr, for parsing.
    pub fn read_stderr_tail(&self, stderr_mode: StderrMode) -> Result<String> {
        Ok(String::from_utf8_lossy(&read_tail(&self.stderr_path(stderr_mode), MAX_SCANNED_BYTES)?)
            .into())
    }

    /// The unescaped ends of the files that the last program left in its temporary directory.
    pub fn read_created_files(&self) -> String {
        let entries = self.temp_dir.working_directory().read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let tails = files
            .take(MAX_SCANNED_FILES)
            .flat_map(|file| read_tail(&file.path(), MAX_SCANNED_BYTES));
        String::from_utf8_lossy(&tails.collect::<Vec<_>>().join(&b'\n')).into()
    }

    fn stderr_path(&self, stderr_mode: StderrMode) -> PathBuf {
        match stderr_mode {
            StderrMode::Separate => self.temp_dir.join("stderr"),
            StderrMode::MergedWithStdout => self.stdout_path(),
        }
    }

    /// Returns an error if the failed `run` may have been caused by a full `TMPDIR`.
    pub fn check_disk_space(&self, run: &RunResult) -> Result<()> {
        let directory = escape_os_str(std::env::temp_dir());
        if run.min_free_bytes < MIN_FREE_BYTES {
            let free_space = format!("only {} MB were free", run.min_free_bytes >> 20);
            return Err(format!("{directory} (TMPDIR) is nearly full: {free_space}").into());
        }
        // A disk quota can fail a write too.
        let probe_path = self.temp_dir.join("probe");
        let write_result =
            fs::write(&probe_path, [1; 1 << 16]).and_then(|()| fs::remove_file(&probe_path));
        write_result
            .map_err(|error| format!("cannot write in {directory} (TMPDIR): {error}").into())
    }

    fn truncate_capture_files(&self) -> Result<()> {
        for capture_file in [&self.stdout, &self.stderr] {
            if capture_file.metadata()?.len() > 0 {
                capture_file.set_len(0)?;
            }
        }
        Ok(())
    }
}

/// Returns an error if `executable` was built in a `TMPDIR` that is mounted `noexec`.
fn check_temp_dir_executable(executable: &OsStr) -> Result<()> {
    let path = Path::new(executable);
    let temp_dir = std::env::temp_dir().canonicalize()?;
    if path.starts_with(&temp_dir) && is_executable(path) && !sys::can_execute(path) {
        let problem = format!("{} (TMPDIR) is mounted noexec", escape_os_str(temp_dir));
        return Err(format!("{problem}; set TMPDIR to a directory that can hold programs").into());
    }
    Ok(())
}

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
        // Otherwise ext4 writes the output to the disk when the file is closed.
        let _ = self.truncate_capture_files();
    }
}
