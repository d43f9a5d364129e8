//! The messages between a runner and its supervisor, encoded as integers and length-prefixed strings.

use super::environment::Variable;
use super::{Environment, Limit, Limits, RunResult, StackDump};
use std::ffi::{OsStr, OsString};
use std::io::{Read, Result, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

/// The encoding of `None`.
const NONE: u64 = u64::MAX;

/// A program to run.
pub struct Request {
    pub limits: Limits,
    /// The file that the program's stderr is appended to.
    pub stderr: PathBuf,
    pub input: PathBuf,
    pub working_directory: PathBuf,
    /// Whether `working_directory` starts empty, so that its files count against `limits.files`.
    pub is_private_directory: bool,
    pub environment: Environment,
    /// Overrides of environment variables. An empty value removes the variable.
    pub env: Vec<Variable>,
    pub argv: Vec<OsString>,
}

pub enum Reply {
    Exited(RunResult),
    /// Holds the error message.
    SpawnFailed(String),
}

impl Request {
    pub fn send(&self, mut writer: impl Write) -> Result<()> {
        let mut encoder = MessageEncoder::default();
        encoder.write_duration(self.limits.cpu_time);
        encoder.write_u64(self.limits.memory);
        encoder.write_u64(self.limits.stack);
        encoder.write_u64(u64::from(self.limits.measures_address_space));
        encoder.write_u64(self.limits.stdout);
        encoder.write_u64(self.limits.files);
        encoder.write_u64(self.limits.stack_dump.map_or(NONE, |dump| dump.signal as u64));
        if let Some(dump) = self.limits.stack_dump {
            encoder.write_duration(dump.timeout);
        }
        encoder.write_string(self.stderr.as_ref());
        encoder.write_string(self.input.as_ref());
        encoder.write_string(self.working_directory.as_ref());
        encoder.write_u64(u64::from(self.is_private_directory));
        encoder.write_u64(self.environment as u64);
        encoder.write_u64(self.env.len() as u64);
        for (name, value) in &self.env {
            encoder.write_string(name);
            encoder.write_string(value);
        }
        encoder.write_u64(self.argv.len() as u64);
        for argument in &self.argv {
            encoder.write_string(argument);
        }
        writer.write_all(&encoder.bytes)
    }

    pub fn receive(reader: &mut impl Read) -> Result<Request> {
        Ok(Request {
            limits: Limits {
                cpu_time: read_duration(reader)?,
                memory: read_u64(reader)?,
                stack: read_u64(reader)?,
                measures_address_space: read_u64(reader)? == 1,
                stdout: read_u64(reader)?,
                files: read_u64(reader)?,
                stack_dump: match read_u64(reader)? {
                    NONE => None,
                    signal => {
                        Some(StackDump { signal: signal as i32, timeout: read_duration(reader)? })
                    }
                },
            },
            stderr: read_string(reader)?.into(),
            input: read_string(reader)?.into(),
            working_directory: read_string(reader)?.into(),
            is_private_directory: read_u64(reader)? == 1,
            environment: Environment::ALL[read_u64(reader)? as usize],
            env: read_list(reader, |reader| Ok((read_string(reader)?, read_string(reader)?)))?,
            argv: read_list(reader, read_string)?,
        })
    }
}

impl Reply {
    /// The first integer is the tag: 1 for `Exited`, 0 for `SpawnFailed`.
    pub fn send(&self, mut writer: impl Write) -> Result<()> {
        let mut encoder = MessageEncoder::default();
        match self {
            Reply::SpawnFailed(reason) => {
                encoder.write_u64(0);
                encoder.write_string(reason.as_ref());
            }
            Reply::Exited(run) => {
                encoder.write_u64(1);
                encoder.write_u64(run.status.into_raw() as u64);
                encoder.write_u64(run.exceeded.map_or(NONE, |limit| limit as u64));
                encoder.write_u64(u64::from(run.was_killed));
                encoder.write_duration(run.cpu_time);
                encoder.write_duration(run.wall_time);
                encoder.write_u64(run.memory);
                encoder.write_u64(run.peak_address_space);
                encoder.write_u64(u64::from(run.is_address_space_unchecked));
                encoder.write_u64(run.stderr_end);
                encoder.write_u64(run.min_free_bytes);
            }
        }
        writer.write_all(&encoder.bytes)
    }

    pub fn receive(reader: &mut impl Read) -> Result<Reply> {
        if read_u64(reader)? == 0 {
            return Ok(Reply::SpawnFailed(read_string(reader)?.to_string_lossy().into()));
        }
        let status = ExitStatus::from_raw(read_u64(reader)? as i32);
        let exceeded = read_u64(reader)?;
        Ok(Reply::Exited(RunResult {
            status,
            exceeded: Limit::ALL.into_iter().find(|&limit| limit as u64 == exceeded),
            was_killed: read_u64(reader)? == 1,
            cpu_time: read_duration(reader)?,
            wall_time: read_duration(reader)?,
            memory: read_u64(reader)?,
            peak_address_space: read_u64(reader)?,
            is_address_space_unchecked: read_u64(reader)? == 1,
            stderr_end: read_u64(reader)?,
            min_free_bytes: read_u64(reader)?,
        }))
    }
}

/// Buffers a message, so that one system call sends it.
#[derive(Default)]
struct MessageEncoder {
    bytes: Vec<u8>,
}

impl MessageEncoder {
    fn write_u64(&mut self, number: u64) {
        self.bytes.extend(number.to_ne_bytes());
    }

    fn write_duration(&mut self, duration: Duration) {
        self.write_u64(duration.as_micros().try_into().unwrap_or(u64::MAX));
    }

    fn write_string(&mut self, string: &OsStr) {
        self.write_u64(string.len() as u64);
        self.bytes.extend(string.as_bytes());
    }
}

fn read_u64(reader: &mut impl Read) -> Result<u64> {
    let mut bytes = [0; 8];
    reader.read_exact(&mut bytes)?;
    Ok(u64::from_ne_bytes(bytes))
}

fn read_duration(reader: &mut impl Read) -> Result<Duration> {
    read_u64(reader).map(Duration::from_micros)
}

fn read_string(reader: &mut impl Read) -> Result<OsString> {
    let mut bytes = vec![0; read_u64(reader)? as usize];
    reader.read_exact(&mut bytes)?;
    Ok(OsString::from_vec(bytes))
}

fn read_list<R: Read, T>(
    reader: &mut R,
    read_item: impl Fn(&mut R) -> Result<T>,
) -> Result<Vec<T>> {
    (0..read_u64(reader)?).map(|_| read_item(reader)).collect()
}
