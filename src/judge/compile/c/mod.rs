//! Compiling C and C++, with each of the site's standards until one accepts the file.

mod command;
mod elf;
mod lexer;
mod optimize_pragma;
pub mod pch;
mod preprocess;

pub use command::{build_compile_args, build_compiler_command, RELEASE_FLAGS};
pub use lexer::{Token, TokenStream};
pub use pch::plan_batch_headers;

use super::build_directory::BuildDirectory;
use super::{CompileError, CompileResult, Purpose, Source};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::languages::LanguageId;
use crate::parallel::{count_cpus, map_ordered};
use crate::run::{CancellationToken, MemoryPolicy};
use crate::sites::LanguageStandard;
use crate::terminal::print_warning;
use pch::CacheMissPolicy;
use std::path::Path;

/// A build with one standard. On success, the directory holds the executable.
type Attempt = std::result::Result<BuildDirectory, FailedAttempt>;

struct FailedAttempt {
    error: CompileError,
    has_exceeded_limit: bool,
}

/// Sets `source.standard` to the first standard that compiles the file, if there is one.
pub fn compile(source: &mut Source) -> Result<CompileResult> {
    let policy = CacheMissPolicy::for_source(source);
    let mut attempt = try_compile(source, policy, &CancellationToken::default())?;
    let fallback_standards = list_standards(source).split_off(1);
    if let Err(failure) = attempt {
        if failure.has_exceeded_limit || fallback_standards.is_empty() {
            return Ok(Err(failure.error));
        } else if source.purpose == Purpose::Submission {
            // The other standards can take seconds, and rarely help.
            let name = source.site.cpp_standards[0].name();
            print_warning(&format!(
                "{} (as {name}; trying other standards)",
                failure.error.summary
            ));
        }
        attempt = try_fallback_standards(source, &fallback_standards, failure)?;
    }
    match attempt {
        Ok(directory) => {
            source.standard = directory.source.standard;
            finalize_binary(directory)
        }
        Err(failure) => Ok(Err(failure.error)),
    }
}

fn try_compile(
    source: &Source,
    policy: CacheMissPolicy,
    cancellation: &CancellationToken,
) -> Result<Attempt> {
    let mut directory = BuildDirectory::new(source, cancellation)?;
    let compiler = build_compiler_command(&mut directory, &RELEASE_FLAGS)?;
    // `-w` would also hide the errors of `STRICT_C_FLAGS`.
    let warning_flags: &[&str] = if command::rejects_legacy_c(source) { &[] } else { &["-w"] };
    let args = build_compile_args(source, warning_flags)?;
    if pch::compile(&mut directory, &compiler, &args, policy)? {
        return Ok(Ok(directory));
    }
    let error = directory.make_compile_error(&compiler)?;
    Ok(Err(FailedAttempt { error, has_exceeded_limit: directory.last_run.exceeded.is_some() }))
}

/// Tries `standards` in parallel. Returns the first success in their order, or else the failure with
/// the fewest errors, since the file was most likely written for that standard.
fn try_fallback_standards(
    source: &Source,
    standards: &[Option<LanguageStandard>],
    first_failure: FailedAttempt,
) -> Result<Attempt> {
    let (thread_count, policy) = match source.purpose {
        // The batch already uses every core.
        Purpose::BatchSubmission { .. } => (1, CacheMissPolicy::Skip),
        _ => (count_cpus(), CacheMissPolicy::PrecompileIfSeenAndFree),
    };
    let cancellation = CancellationToken::default();
    let try_standard = |(): &mut (), &standard: &Option<LanguageStandard>| {
        Ok(try_compile(&Source { standard, ..source.clone() }, policy, &cancellation))
    };
    let mut best: Attempt = Err(first_failure);
    let keep_best = |attempt: Result<Attempt>| {
        let Err(best_failure) = &best else { return Ok(()) };
        match attempt? {
            Ok(directory) => {
                cancellation.cancel();
                best = Ok(directory);
            }
            Err(failure) if failure.has_fewer_errors(best_failure) => best = Err(failure),
            Err(_) => {}
        }
        Ok(())
    };
    map_ordered(standards, thread_count, || Ok(()), try_standard, keep_best)?;
    Ok(best)
}

impl FailedAttempt {
    fn has_fewer_errors(&self, other: &FailedAttempt) -> bool {
        !self.has_exceeded_limit && self.error.errors.len() < other.error.errors.len()
    }
}

fn finalize_binary(directory: BuildDirectory) -> Result<CompileResult> {
    if let Some(error) = optimize_pragma::check_optimize_pragma(&directory.source)? {
        return Ok(Err(error));
    }
    let memory_policy = select_memory_policy(&directory.source, &directory.join("main"));
    let stack_mb = directory.source.site.native_stack_mb;
    let mut program = directory.into_binary().with_memory_policy(memory_policy);
    program.stack_mb = stack_mb;
    Ok(Ok(program))
}

pub fn select_default_standard(source: &Source) -> Option<LanguageStandard> {
    list_standards(source)[0]
}

/// The standards to try. `None` means that `CC` or `CXX` selects the standard.
fn list_standards(source: &Source) -> Vec<Option<LanguageStandard>> {
    let compiler = source.language.build_compiler_command();
    if ["-std=", "--std", "-ansi"].iter().any(|option| compiler.has_option(option)) {
        vec![None]
    } else if source.language.id == LanguageId::C {
        vec![Some(LanguageStandard::Named(source.site.c_standard))]
    } else {
        source.site.cpp_standards.iter().copied().map(Some).collect()
    }
}

/// Names the standard to choose on the judge, if `source` needed a fallback standard.
pub fn format_standard_hint(source: &Source) -> Option<String> {
    let default_standard = source.site.cpp_standards[0];
    let is_cpp = source.language.id == LanguageId::Cpp;
    let choice = match source.standard.filter(|&standard| is_cpp && standard != default_standard)? {
        LanguageStandard::Named(name) => {
            name.replace("gnu", "c").replace("2a", "20").to_uppercase()
        }
        LanguageStandard::FirstSupported(_) => "the newest C++".into(),
    };
    let file = escape_os_str(&source.file);
    let default_name = default_standard.name();
    Some(format!("{file} does not compile as {default_name}. On the judge, choose {choice}."))
}

fn select_memory_policy(source: &Source, binary: &Path) -> MemoryPolicy {
    // A sanitizer maps terabytes of shadow memory.
    let is_sanitized = source.language.build_compiler_command().has_option("-fsanitize=");
    match source.site.address_space_factor {
        Some(factor) if !is_sanitized => {
            MemoryPolicy::AddressSpace { factor, segment_bytes: elf::sum_load_segments(binary) }
        }
        _ => MemoryPolicy::ResidentSet,
    }
}
