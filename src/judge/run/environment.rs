//! Which of the caller's environment variables a process inherits.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

/// The variables that a graded program inherits. They locate files and change no behavior.
const ISOLATED_VARIABLES: [&str; 6] =
    ["PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "ASAN_SYMBOLIZER_PATH"];
/// Prefixes of the variables that change what a toolchain accepts, prints or loads.
const UNSAFE_TOOLCHAIN_PREFIXES: [&str; 17] = [
    "LANG",
    "LC_",
    "LD_PRELOAD",
    "LD_AUDIT",
    "LD_DEBUG",
    "DYLD_INSERT_LIBRARIES",
    "DEBUGINFOD_",
    "MALLOC_",
    "GLIBC_TUNABLES",
    "GCC_COLORS",
    "GCC_EXTRA_DIAGNOSTIC_OUTPUT",
    "RUSTC_BOOTSTRAP",
    "PYTHON",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA",
    "CLASSPATH",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Environment {
    /// For a command that the user typed: every variable.
    Caller,
    /// For a compiler or the JVM: all but the unsafe variables. Version managers and wrappers, such
    /// as pyenv, rustup and ccache, need variables that cannot be listed here.
    #[default]
    Toolchain,
    /// For a native or Python program, and its debug build: only `ISOLATED_VARIABLES`.
    Isolated,
}

pub type Variable = (OsString, OsString);

impl Environment {
    pub const ALL: [Environment; 3] =
        [Environment::Caller, Environment::Toolchain, Environment::Isolated];

    /// Builds a process's whole environment. An empty value in `overrides` removes its variable.
    pub fn build(self, overrides: &[Variable]) -> Vec<Variable> {
        let mut variables: Vec<Variable> =
            std::env::vars_os().filter(|(name, _)| self.inherits(name.as_bytes())).collect();
        if self != Environment::Caller {
            variables.push(("LANG".into(), "C.UTF-8".into()));
        }
        for (name, value) in overrides {
            variables.retain(|(existing_name, _)| existing_name != name);
            if !value.is_empty() {
                variables.push((name.clone(), value.clone()));
            }
        }
        variables
    }

    fn inherits(self, name: &[u8]) -> bool {
        match self {
            Environment::Caller => true,
            Environment::Toolchain => {
                !UNSAFE_TOOLCHAIN_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
            }
            Environment::Isolated => {
                ISOLATED_VARIABLES.iter().any(|allowed_name| name == allowed_name.as_bytes())
            }
        }
    }
}
