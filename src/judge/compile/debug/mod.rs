//! The debug build, which stops at the first runtime error and can print its stack on a signal.

use super::build_directory::BuildDirectory;
use super::c::pch::{self, CacheMissPolicy};
use super::{c, rust, CompilerMessage, Source};
use crate::error::Result;
use crate::fs::write_new;
use crate::languages::LanguageId;
use crate::project::{make_relative, make_relative_source_path, Project};
use crate::run::{CancellationToken, Program, StackDump};
use crate::sys::{SIGABRT, SIGQUIT};
use std::path::PathBuf;
use std::time::Duration;

/// The CPU time of each compiler run. Precompiling a header does not count.
const BUILD_CPU_TIME: Duration = Duration::from_secs(10);
const SANITIZER_FLAGS: [&str; 10] = [
    // The optimizer can remove undefined behavior, or turn it into another kind.
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    // Correct programs break these rules harmlessly. An abort there would hide a later error.
    "-fno-sanitize=alignment,bool,enum,nonnull-attribute,pointer-overflow,vla-bound,vptr",
    // gcc leaves this check out of `undefined`, and clang does not.
    "-fno-sanitize=float-cast-overflow",
    // A null pointer crashes anyway, and this check takes a tenth of the build time.
    "-fno-sanitize=null",
    "-fno-sanitize-recover=all",
    // `1 << 31` is often intended, so it is reported without an abort.
    "-fsanitize-recover=shift-base",
    // Bounds checks for containers, in libstdc++ and in libc++.
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
const WARNING_FLAGS: [&str; 4] =
    ["-Wall", "-Wextra", "-Wno-narrowing", "-fdiagnostics-color=never"];
/// On some kernels, AddressSanitizer cannot start in a position-independent executable.
const NO_PIE_FLAG: &str = "-no-pie";
/// With this, a C `inline` function links without the optimizer.
const KEEP_INLINE_FLAG: &str = "-fgnu89-inline";
/// gold links the sanitizers in a quarter of the time. The real build keeps the default linker.
const FAST_LINKER_FLAG: &str = "-fuse-ld=gold";
const INIT_PATTERN_FLAG: &str = "-ftrivial-auto-var-init=pattern";
const INIT_ZERO_FLAG: &str = "-ftrivial-auto-var-init=zero";
/// The byte that fills uninitialized memory: gcc's for local variables, and ours for the heap.
pub const INIT_PATTERN_BYTE: u8 = 0xfe;
const ASAN_OPTIONS: [&str; 9] = [
    "color=never",
    "handle_abort=1",
    "allocator_may_return_null=1",
    "detect_leaks=0",
    "alloc_dealloc_mismatch=0",
    "new_delete_type_mismatch=0",
    // This check makes a deep recursion very slow.
    "detect_stack_use_after_return=0",
    // The default quarantine keeps 256 MB of freed memory.
    "quarantine_size_mb=16",
    "max_malloc_fill_size=1048576",
];
const UBSAN_OPTIONS: &str = "color=never:print_stacktrace=1:print_summary=1:report_error_type=1";
const RUST_DEBUG_FLAGS: [&str; 5] = [
    "-g",
    "-Coverflow-checks",
    "--error-format=short",
    // The stack dump module must compile under `#![forbid(unsafe_code)]`.
    "--cap-lints=allow",
    "--force-warn=unconditional_recursion",
];
const JVM_DEBUG_FLAGS: [&str; 3] = [
    "-XX:+DisplayVMOutputToStderr",
    "-XX:MaxJavaStackTraceDepth=64",
    // The optimizing compiler removes the safepoints at which a loop can be dumped.
    "-XX:TieredStopAtLevel=1",
];
/// The process symbolizes its stack, and then exits.
const SYMBOLIZER_TIMEOUT: Duration = Duration::from_secs(3);
/// The JVM keeps running after a thread dump.
const JVM_DUMP_TIMEOUT: Duration = Duration::from_millis(150);

pub struct DebugBuild {
    /// The user's file.
    pub file: PathBuf,
    /// What the compiler's messages and the stack traces call it.
    pub compiled_file_name: String,
    pub messages: Vec<CompilerMessage>,
    /// The program, or why the build failed.
    pub program: std::result::Result<Program, String>,
    pub stack_dump: StackDump,
    /// Whether uninitialized variables hold a pattern. Old compilers do not support that.
    pub has_auto_var_init: bool,
}

impl DebugBuild {
    fn new(source: &Source, program: std::result::Result<Program, String>) -> DebugBuild {
        let stack_dump = match source.language.id {
            LanguageId::Java => StackDump { signal: SIGQUIT, timeout: JVM_DUMP_TIMEOUT },
            LanguageId::Rust => StackDump { signal: SIGQUIT, timeout: SYMBOLIZER_TIMEOUT },
            _ => StackDump { signal: SIGABRT, timeout: SYMBOLIZER_TIMEOUT },
        };
        let copy_name = program.as_ref().ok().and_then(Program::source_file_name);
        DebugBuild {
            file: source.file.clone(),
            compiled_file_name: copy_name.unwrap_or(source.language.source_file_name).into(),
            messages: Vec::new(),
            program,
            stack_dump,
            has_auto_var_init: false,
        }
    }

    pub fn from_problem(project: &Project, problem: &str) -> Result<DebugBuild> {
        Ok(DebugBuild {
            file: make_relative(project.source_path(problem)),
            compiled_file_name: make_relative_source_path(problem).to_string_lossy().into(),
            messages: Vec::new(),
            program: Ok(project.build_for_debugging(problem)?.env("RUST_BACKTRACE", "1")),
            // Cargo builds the file as it is, with no handler that prints the stack.
            stack_dump: StackDump { signal: SIGQUIT, timeout: Duration::ZERO },
            has_auto_var_init: false,
        })
    }

    /// Java and Python need no second build. Their real `program` runs with other options.
    pub fn from_interpreted(source: &Source, program: &Program) -> DebugBuild {
        let program = match source.language.id {
            LanguageId::Java => program.insert_args_before_last(JVM_DEBUG_FLAGS),
            _ => program.insert_args_before_last(["-u", "-Xfaulthandler"]),
        };
        DebugBuild::new(source, Ok(program))
    }

    /// Returns `None` for Java and Python.
    pub fn from_source(
        source: &Source,
        cancellation: &CancellationToken,
    ) -> Result<Option<DebugBuild>> {
        match source.language.id {
            LanguageId::C | LanguageId::Cpp => build_c(source, cancellation).map(Some),
            LanguageId::Rust => build_rust(source, cancellation).map(Some),
            LanguageId::Java | LanguageId::Python => Ok(None),
        }
    }
}

fn build_rust(source: &Source, cancellation: &CancellationToken) -> Result<DebugBuild> {
    let mut directory = create_directory(source, cancellation)?;
    let edition = rust::select_edition(&mut directory)?;
    let mut module = include_str!("stack_dump.rs.txt").to_string();
    if edition < 2024 {
        // Compilers before Rust 1.82 lack this syntax.
        module = module.replace("unsafe extern", "extern").replace("unsafe(", "cfg_attr(all(), ");
    }
    write_new(&directory.join("judge_stack_dump.rs"), module.as_bytes())?;
    directory.append_source("mod judge_stack_dump;")?;
    directory.run(&rust::build_rustc_command(edition).args(RUST_DEBUG_FLAGS))?;
    let mut messages = directory.read_messages()?;
    for message in &mut messages {
        // The short format names no lint, and only this one is enabled.
        message.option = Some("infinite-recursion".into());
    }
    let program = take_program(directory).map(|program| program.env("RUST_BACKTRACE", "1"));
    Ok(DebugBuild { messages, ..DebugBuild::new(source, program) })
}

fn build_c(source: &Source, cancellation: &CancellationToken) -> Result<DebugBuild> {
    let mut directory = create_directory(source, cancellation)?;
    let has_auto_var_init =
        build_sanitized(&mut directory, &[], CacheMissPolicy::for_source(source))?;
    let mut messages = directory.read_messages()?;
    if !has_auto_var_init && !directory.is_source_error()? {
        // The runs will find less, and the optimizer can warn about more.
        messages = collect_warnings(source, cancellation)?;
    }
    let fill_byte = if has_auto_var_init { INIT_PATTERN_BYTE } else { 0 };
    let program = take_program(directory).map(|program| set_sanitizer_options(program, fill_byte));
    Ok(DebugBuild { messages, has_auto_var_init, ..DebugBuild::new(source, program) })
}

/// The debug build of a C or C++ file with one difference: uninitialized memory holds zeros.
pub fn build_zero_initialized(source: &Source) -> Result<Program> {
    let mut directory = create_directory(source, &CancellationToken::default())?;
    build_sanitized(&mut directory, &[INIT_ZERO_FLAG], CacheMissPolicy::Skip)?;
    Ok(set_sanitizer_options(take_program(directory)?, 0))
}

/// Builds with the sanitizers, and retries without the optional flags if the toolchain fails.
/// Returns whether a build with `INIT_PATTERN_FLAG` succeeded.
fn build_sanitized(
    directory: &mut BuildDirectory,
    extra_flags: &[&str],
    policy: CacheMissPolicy,
) -> Result<bool> {
    directory.append_source(include_str!("footer.c"))?;
    let pattern_flags = [&SANITIZER_FLAGS[..], &[INIT_PATTERN_FLAG]].concat();
    let linker_flags: &[&str] = if is_on_path("ld.gold") { &[FAST_LINKER_FLAG] } else { &[] };
    if compile_c(directory, &pattern_flags, &[extra_flags, linker_flags].concat(), policy)? {
        return Ok(true);
    } else if directory.is_source_error()? {
        return Ok(false);
    }
    let messages = directory.read_messages()?;
    if messages.iter().any(|message| message.headline.contains(INIT_PATTERN_FLAG)) {
        compile_c(directory, &SANITIZER_FLAGS, &[], policy)?;
        return Ok(false);
    }
    Ok(!linker_flags.is_empty() && compile_c(directory, &pattern_flags, extra_flags, policy)?)
}

fn is_on_path(name: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|directory| directory.join(name).exists())
}

/// The warnings of an optimized build of a C or C++ file.
pub fn collect_compiler_warnings(source: &Source) -> Result<Vec<CompilerMessage>> {
    collect_warnings(source, &CancellationToken::default())
}

fn collect_warnings(
    source: &Source,
    cancellation: &CancellationToken,
) -> Result<Vec<CompilerMessage>> {
    let mut directory = create_directory(source, cancellation)?;
    compile_c(&mut directory, &c::RELEASE_FLAGS, &["-c"], CacheMissPolicy::Skip)?;
    directory.read_messages()
}

fn create_directory(source: &Source, cancellation: &CancellationToken) -> Result<BuildDirectory> {
    let mut directory = BuildDirectory::new(source, cancellation)?;
    directory.limits.cpu_time = BUILD_CPU_TIME;
    Ok(directory)
}

/// The executable of the last build in `directory`, or why that build failed.
fn take_program(directory: BuildDirectory) -> std::result::Result<Program, String> {
    let run = directory.last_run;
    if run.succeeded() {
        Ok(directory.into_binary())
    } else if run.exceeded.is_some() {
        Err(format!("the debug build stopped: {}", run.describe_termination(directory.limits)))
    } else if directory.source.language.is_c_or_cpp() {
        Err("the debug build failed; AddressSanitizer and UBSan may not be installed".into())
    } else {
        Err("the debug build failed".into())
    }
}

/// Returns whether the compiler succeeded. Only `header_flags` select the precompiled header.
fn compile_c(
    directory: &mut BuildDirectory,
    header_flags: &[&str],
    other_flags: &[&str],
    policy: CacheMissPolicy,
) -> Result<bool> {
    let mut flags = [&WARNING_FLAGS, other_flags, &[NO_PIE_FLAG]].concat();
    if directory.source.language.id == LanguageId::C {
        flags.push(KEEP_INLINE_FLAG);
    }
    let args = c::build_compile_args(&directory.source, &flags)?;
    let compiler = c::build_compiler_command(directory, header_flags)?;
    pch::compile(directory, &compiler, &args, policy)
}

fn set_sanitizer_options(program: Program, fill_byte: u8) -> Program {
    let asan_options = format!("{}:malloc_fill_byte={fill_byte}", ASAN_OPTIONS.join(":"));
    program.env("ASAN_OPTIONS", asan_options).env("UBSAN_OPTIONS", UBSAN_OPTIONS)
}
