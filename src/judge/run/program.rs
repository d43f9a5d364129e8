//! A builder for a command and the conditions that it runs in.

use super::environment::Variable;
use super::{Environment, Limits, SourceCopy};
use crate::error::{Error, Result};
use crate::escape::{is_shell_safe, shell_quote};
use crate::sites::{ExtraLimits, JavaStack};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The memory that the JVM needs besides the heap.
const JVM_OVERHEAD_BYTES: u64 = 128 << 20;
const JAVA_MAX_STACK: u64 = 1 << 30;
const JAVA_MIN_HEAP: u64 = 16 << 20;

/// How the memory limit applies to a program.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum MemoryPolicy {
    /// Only resident memory counts.
    #[default]
    ResidentSet,
    /// The address space must also stay within `factor` times the limit. `segment_bytes` is the
    /// size of the executable's loadable segments.
    AddressSpace { factor: u64, segment_bytes: u64 },
    /// The limit is the heap size.
    Java { stack: JavaStack },
}

#[derive(Clone, Default)]
pub enum LaunchMode {
    /// `argv[0]` is the executable.
    #[default]
    Directly,
    /// `sh` runs `script`, with `argv` as its positional parameters.
    Shell { script: OsString },
}

#[derive(Clone, Default)]
pub struct Program {
    argv: Vec<OsString>,
    /// The shell-quoted name that error messages use.
    pub name: String,
    pub launch_mode: LaunchMode,
    /// `None` means an empty temporary directory for each run.
    pub working_directory: Option<PathBuf>,
    pub environment: Environment,
    /// Overrides of environment variables. An empty value removes the variable.
    pub(super) env: Vec<Variable>,
    pub memory_policy: MemoryPolicy,
    extra_limits: ExtraLimits,
    /// Replaces the problem's stack limit, in MB.
    pub stack_mb: Option<u64>,
    /// Keeps the build directory of a compiled program alive.
    source_copy: Option<Arc<SourceCopy>>,
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Program {
        Program {
            argv: vec![path.as_ref().into()],
            name: shell_quote(path),
            working_directory: Some(".".into()),
            ..Program::default()
        }
    }

    /// Parses the user's `command_line`. If it has shell syntax, `sh` runs it.
    pub fn parse_command(command_line: &OsStr, directory: &Path) -> Result<Program> {
        let bytes = command_line.as_bytes();
        let mut program = Program::new(command_line).current_dir(directory);
        program.environment = Environment::Caller;
        if bytes.iter().all(u8::is_ascii_whitespace) {
            return Err("the command is empty".into());
        } else if bytes.contains(&b'/') && directory.join(command_line).is_file() {
            return Ok(program);
        } else if bytes.iter().all(|&byte| byte == b' ' || is_shell_safe(byte)) {
            let argv = bytes.split(|&byte| byte == b' ').filter(|argument| !argument.is_empty());
            program.argv = argv.map(|argument| OsStr::from_bytes(argument).into()).collect();
        } else {
            let end = bytes.iter().rposition(|byte| !byte.is_ascii_whitespace()).unwrap_or(0);
            program.launch_mode =
                LaunchMode::Shell { script: OsStr::from_bytes(&bytes[..=end]).into() };
            program.argv.clear();
        }
        Ok(program)
    }

    pub fn current_dir(self, directory: &Path) -> Program {
        Program { working_directory: Some(Path::new(".").join(directory)), ..self }
    }

    /// Runs it as a judge does: in an empty directory, without the caller's environment.
    pub fn in_temp_dir(self) -> Program {
        Program { working_directory: None, environment: Environment::Isolated, ..self }
    }

    /// Returns a copy with `args` appended. No shell interprets them.
    pub fn args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        let mut program = self.clone();
        program.argv.extend(args.into_iter().map(Into::into));
        program
    }

    /// Returns a copy with `args` before the last argument, which names a script or a Java class.
    pub fn insert_args_before_last(
        &self,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Program {
        let mut program = self.clone();
        let last_argument = program.argv.pop();
        program.args(args).args(last_argument)
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Program {
        self.env.push((name.into(), value.as_ref().into()));
        self
    }

    pub fn env_remove(self, name: &str) -> Program {
        self.env(name, "")
    }

    pub fn with_memory_policy(self, memory_policy: MemoryPolicy) -> Program {
        Program { memory_policy, ..self }
    }

    pub fn with_extra_limits(self, extra_limits: ExtraLimits) -> Program {
        Program { extra_limits, ..self }
    }

    /// Applies `extra_limits` and `stack_mb` to a problem's `limits`.
    pub fn compute_effective_limits(&self, limits: Limits) -> Limits {
        let memory = limits.memory + (self.extra_limits.memory_mb << 20);
        let stack = self.stack_mb.map_or(limits.stack, |megabytes| megabytes << 20);
        Limits { cpu_time: limits.cpu_time + self.extra_limits.cpu_time, memory, stack, ..limits }
    }

    pub fn with_source_copy(self, source_copy: SourceCopy) -> Program {
        Program { source_copy: Some(Arc::new(source_copy)), ..self }
    }

    /// The name under which the source file was compiled.
    pub fn source_file_name(&self) -> Option<&str> {
        self.source_copy.as_ref().map(|source_copy| source_copy.name.as_str())
    }

    pub fn has_option(&self, prefix: &str) -> bool {
        self.argv.iter().any(|argument| argument.as_bytes().starts_with(prefix.as_bytes()))
    }

    /// Replaces the paths of the source copy in the escaped `messages` with the user's path.
    pub fn remap_source_path(&self, messages: &str) -> String {
        self.source_copy
            .as_ref()
            .map_or(messages.into(), |source_copy| source_copy.remap_source_path(messages))
    }

    pub fn make_spawn_error(&self, reason: &str) -> Error {
        let name = &self.name;
        if !name.contains('/') && Path::new(name).is_file() {
            return format!("cannot start {name}: {reason}; did you mean ./{name}?").into();
        }
        format!("cannot start {name}: {reason}").into()
    }

    /// Returns `argv` and the limits for one run. The JVM takes its memory limits as flags.
    pub(super) fn apply_limits(&self, mut limits: Limits) -> (Vec<OsString>, Limits) {
        let mut argv = self.to_argv();
        match self.memory_policy {
            MemoryPolicy::ResidentSet => {}
            MemoryPolicy::AddressSpace { .. } => limits.measures_address_space = true,
            MemoryPolicy::Java { stack } => {
                argv.splice(1..1, build_jvm_flags(limits.memory, stack).map(OsString::from));
                limits.memory += JVM_OVERHEAD_BYTES;
            }
        }
        (argv, limits)
    }

    pub fn to_argv(&self) -> Vec<OsString> {
        let LaunchMode::Shell { script } = &self.launch_mode else { return self.argv.clone() };
        let mut script = script.clone();
        if !self.argv.is_empty() {
            script.push(r#" "$@""#);
        }
        let shell = ["sh".into(), "-c".into(), script, "sh".into()];
        [&shell[..], &self.argv].concat()
    }
}

fn build_jvm_flags(memory: u64, stack: JavaStack) -> impl Iterator<Item = String> {
    let heap = memory.max(JAVA_MIN_HEAP);
    // A large array cannot use the young generation, which is a third of the heap by default.
    let young_generation = heap / 16;
    let stack = match stack {
        JavaStack::AsMemoryLimit => Some(memory.min(JAVA_MAX_STACK)),
        JavaStack::Megabytes(megabytes) => Some(megabytes << 20),
        JavaStack::JavaDefault => None,
    };
    let heap_flags = [format!("-Xmx{heap}"), format!("-Xmn{young_generation}")];
    heap_flags.into_iter().chain(stack.map(|bytes| format!("-Xss{bytes}")))
}
