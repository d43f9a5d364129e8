//! Checking the syntax of a Python file.

use super::build_directory::BuildDirectory;
use super::CompileResult;
use crate::error::Result;
use crate::run::Program;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

/// Decodes the file as `python3 FILE` does, and compiles it; `py_compile` is less strict. It also
/// records the interpreter's path, so that no run needs a version manager's shim or its variables.
const CHECK_SCRIPT: &str = "import os, sys, tokenize
sys.tracebacklimit = 0
compile(tokenize.open('main.py').read(), 'main.py', 'exec')
with open('interpreter', 'wb') as file: file.write(os.fsencode(sys.executable))";
/// A judge compiles before it runs, so these warnings are not part of the program's stderr.
const IGNORE_COMPILE_WARNINGS: &str = "-Wignore::SyntaxWarning";

pub fn compile(mut directory: BuildDirectory) -> Result<CompileResult> {
    let launcher = directory.source.language.build_compiler_command();
    if !directory.run(&launcher.args(["-I", "-Wignore", "-c", CHECK_SCRIPT]))? {
        return directory.make_compile_error(&launcher).map(Err);
    }
    let interpreter = OsString::from_vec(std::fs::read(directory.join("interpreter"))?);
    let program = Program::new(interpreter)
        .args([IGNORE_COMPILE_WARNINGS])
        .args([directory.join("main.py")])
        .env("PYTHONIOENCODING", "utf-8")
        .with_extra_limits(directory.source.site.java_and_python_extra_limits);
    Ok(Ok(directory.into_program(program)))
}
