//! Compiling Rust.

use super::build_directory::BuildDirectory;
use super::{CompileError, CompileResult, Source};
use crate::error::Result;
use crate::languages::RUST;
use crate::run::{CancellationToken, Program};
use crate::sites::ANY;

pub fn compile(mut directory: BuildDirectory) -> Result<CompileResult> {
    let rustc = build_rustc_command(select_edition(&mut directory)?);
    if !directory.run(&rustc.args(["-O", "-Awarnings"]))? {
        return directory.make_compile_error(&rustc).map(Err);
    }
    Ok(Ok(directory.into_binary()))
}

/// The errors of a type check as `edition`. It is `None` too if the compiler lacks that edition.
pub fn check_edition(source: &Source, edition: u32) -> Result<Option<CompileError>> {
    let mut directory = BuildDirectory::new(source, &CancellationToken::default())?;
    let rustc = build_rustc_command(edition).args(["-Awarnings", "--emit=metadata"]);
    if !supports_edition(&mut directory, edition)? || directory.run(&rustc)? {
        return Ok(None);
    }
    directory.make_compile_error(&rustc).map(Some)
}

/// The site's edition, or the default edition if the compiler is too old for it.
pub fn select_edition(directory: &mut BuildDirectory) -> Result<u32> {
    let edition = directory.source.site.rust_edition;
    if edition != ANY.rust_edition && supports_edition(directory, edition)? {
        return Ok(edition);
    }
    Ok(ANY.rust_edition)
}

fn supports_edition(directory: &mut BuildDirectory, edition: u32) -> Result<bool> {
    directory.run(&build_rustc_command(edition).args(["--print=sysroot"]))
}

pub fn build_rustc_command(edition: u32) -> Program {
    RUST.build_compiler_command().args([&format!("--edition={edition}"), RUST.source_file_name])
}
