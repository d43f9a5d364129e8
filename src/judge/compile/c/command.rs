//! The command line of the C or C++ compiler.

use crate::compile::build_directory::BuildDirectory;
use crate::compile::{Purpose, Source};
use crate::error::Result;
use crate::languages::LanguageId;
use crate::online_judge;
use crate::run::Program;
use crate::sites::LanguageStandard;
use std::ffi::OsString;

pub const RELEASE_FLAGS: [&str; 1] = ["-O2"];
/// New compilers reject pre-C99 constructs, such as an implicit `int`. These make them warnings.
const PERMISSIVE_C_FLAGS: [&str; 6] = [
    "-fpermissive",
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
];
/// These make an old compiler reject them too.
const STRICT_C_FLAGS: [&str; 5] = [
    "-Werror=implicit-int",
    "-Werror=implicit-function-declaration",
    "-Werror=int-conversion",
    "-Werror=incompatible-pointer-types",
    // Unlike gcc, clang counts a discarded `const` as an incompatible pointer type.
    "-Wno-incompatible-pointer-types-discards-qualifiers",
];
/// These make clang accept C++ that gcc accepts with a warning. gcc ignores those that it lacks.
const GCC_COMPATIBLE_CPP_FLAGS: [&str; 4] = [
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-non-pod-varargs",
];
/// clang 22 rejects a chained comparison such as `0 < n < 5`, and gcc does not.
const ALLOW_CHAINED_COMPARISON_FLAG: &str = "-Wno-error=parentheses";

pub fn rejects_legacy_c(source: &Source) -> bool {
    source.language.id == LanguageId::C && source.site.rejects_legacy_c
}

/// The compiler with the site's flags, followed by `extra_flags`.
pub fn build_compiler_command(
    directory: &mut BuildDirectory,
    extra_flags: &[&str],
) -> Result<Program> {
    let standard_flag = match directory.source.standard {
        Some(standard) => probe_std_flag(directory, standard)?,
        None => None,
    };
    let source = &directory.source;
    let language_flags: &[&str] = match source.language.id {
        LanguageId::C if rejects_legacy_c(source) => &STRICT_C_FLAGS,
        LanguageId::C => &PERMISSIVE_C_FLAGS,
        _ => &GCC_COMPATIBLE_CPP_FLAGS,
    };
    Ok(source
        .language
        .build_compiler_command()
        .args(online_judge::get_flag(source.site, source.language.id))
        .args(standard_flag)
        .args(source.site.forbids_asm.then_some("-fno-asm"))
        .args(language_flags)
        .args([ALLOW_CHAINED_COMPARISON_FLAG])
        .args(extra_flags))
}

/// The last arguments of a build: `flags`, then its input and output files.
pub fn build_compile_args(source: &Source, flags: &[&str]) -> Result<Vec<OsString>> {
    let mut args: Vec<OsString> = flags.iter().map(OsString::from).collect();
    if source.purpose == Purpose::Helper {
        let file = std::env::current_dir()?.join(&source.file);
        let directory = file.parent().unwrap_or(&file);
        // Unlike `-I`, these let no file in `directory` shadow a standard header.
        args.extend(["-iquote".into(), directory.into(), "-idirafter".into(), directory.into()]);
        // Without this, testlib reports "partially correct, 0 points" with status 0, which accepts.
        args.push("-DPC_BASE_EXIT_CODE=50".into());
    }
    // With `-pipe`, the assembler runs in parallel with the compiler.
    args.extend(
        ["-pipe", "-o", "main", source.language.source_file_name, "-lm"].map(OsString::from),
    );
    Ok(args)
}

/// The `-std` flag for `standard`, or `None` if the compiler supports none of its names.
fn probe_std_flag(
    directory: &mut BuildDirectory,
    standard: LanguageStandard,
) -> Result<Option<String>> {
    let LanguageStandard::FirstSupported(names) = standard else {
        return Ok(Some(format!("-std={}", standard.name())));
    };
    let compiler = directory.source.language.build_compiler_command();
    for name in names {
        let flag = format!("-std={name}");
        if directory.run(&compiler.args([&flag, "-E", "-xc++", "/dev/null"]))? {
            return Ok(Some(flag));
        }
    }
    Ok(None)
}
