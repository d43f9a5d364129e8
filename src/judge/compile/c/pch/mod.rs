//! Compiling C++ with a precompiled header (PCH) of the file's own prologue. A plain build spends
//! most of its time on those includes.
//!
//! This must never change a verdict. The header holds exactly the includes that are removed from the
//! file, in their order. If anything about it fails, the file is compiled without it.

mod cache;
mod dependencies;
mod prologue;
mod store;

use crate::compile::build_directory::BuildDirectory;
use crate::compile::{MessageKind, Purpose, Source};
use crate::error::Result;
use crate::fs::read_without_bom;
use crate::run::Program;
use prologue::{erase_includes, parse_prologue};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

/// Precompiling costs two to three plain compiles, so this many files of a batch must share a header.
const MIN_SHARING_FILE_COUNT: usize = 5;

/// What to do if the cache lacks a header. Under every policy, the longest cached prefix of the
/// prologue is used.
#[derive(Clone, Copy, PartialEq)]
pub enum CacheMissPolicy {
    Skip,
    /// Precompile the whole prologue if an earlier run of the judge asked for it too.
    PrecompileIfSeen,
    /// The same, but only if that evicts no header that is in use.
    PrecompileIfSeenAndFree,
    PrecompilePrefix {
        include_count: usize,
    },
}

impl CacheMissPolicy {
    pub fn for_source(source: &Source) -> CacheMissPolicy {
        match source.purpose {
            Purpose::Submission | Purpose::Helper => CacheMissPolicy::PrecompileIfSeen,
            Purpose::Comparison => CacheMissPolicy::PrecompileIfSeenAndFree,
            Purpose::BatchSubmission { policy } => policy,
        }
    }
}

/// Runs `compiler` with `args`, and returns whether it succeeded.
///
/// The flags of `compiler` are part of the cache key. A flag that does not change the header, such
/// as `-Wall`, belongs in `args`.
pub fn compile(
    directory: &mut BuildDirectory,
    compiler: &Program,
    args: &[OsString],
    policy: CacheMissPolicy,
) -> Result<bool> {
    let allows_quotes = directory.source.purpose != Purpose::Helper;
    let includes = parse_prologue(&directory.source_text, allows_quotes);
    // An error of the cache only means that there is no header.
    let Ok(Some(header)) = cache::get_or_build(directory, compiler, &includes, policy) else {
        return directory.run(&compiler.args(args));
    };
    directory
        .write_copy(&erase_includes(&directory.source_text, &includes[..header.include_count]))?;
    let command = compiler.args([Path::new("-include"), &header.entry.header_path()]).args(args);
    let succeeded = directory.run(&command)?;
    directory.write_copy(&directory.source_text)?;
    if succeeded {
        return Ok(true);
    }
    let is_link_error =
        directory.read_messages()?.iter().any(|message| message.kind == MessageKind::LinkerError);
    if is_link_error || directory.is_source_error()? {
        return Ok(false);
    }
    let succeeded = directory.run(&compiler.args(args))?;
    if succeeded {
        header.entry.record_failure();
    }
    Ok(succeeded)
}

/// Marks `sources` as a batch, and selects for each the longest prefix of its prologue that
/// `MIN_SHARING_FILE_COUNT` of them will use. The files of a smaller batch count as single files.
pub fn plan_batch_headers(sources: Vec<&mut Source>) {
    let prologues: Vec<Vec<String>> = sources.iter().map(|source| read_headers(source)).collect();
    let is_small_batch = sources.len() < MIN_SHARING_FILE_COUNT;
    for (source, include_count) in sources.into_iter().zip(find_shared_lengths(&prologues)) {
        let policy = if is_small_batch {
            CacheMissPolicy::PrecompileIfSeen
        } else {
            CacheMissPolicy::PrecompilePrefix { include_count }
        };
        source.purpose = Purpose::BatchSubmission { policy };
    }
}

fn read_headers(source: &Source) -> Vec<String> {
    if source.pch_directory.is_none() {
        return Vec::new();
    }
    let text = read_without_bom(&source.file).unwrap_or_default();
    parse_prologue(&text, true).into_iter().map(|include| include.header).collect()
}

fn find_shared_lengths(prologues: &[Vec<String>]) -> Vec<usize> {
    let mut shared_lengths = vec![0; prologues.len()];
    for length in (1..=prologues.iter().map(Vec::len).max().unwrap_or(0)).rev() {
        let mut groups: HashMap<&[String], Vec<usize>> = HashMap::new();
        for (index, prologue) in prologues.iter().enumerate() {
            if shared_lengths[index] == 0 && prologue.len() >= length {
                groups.entry(&prologue[..length]).or_default().push(index);
            }
        }
        for &index in
            groups.values().filter(|group| group.len() >= MIN_SHARING_FILE_COUNT).flatten()
        {
            shared_lengths[index] = length;
        }
    }
    shared_lengths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batch_precompiles_only_prefixes_that_enough_files_use() {
        for (prologues, expected) in [
            ("a a a a b", &[0; 5][..]),
            ("ab ac ad ae a b", &[1, 1, 1, 1, 1, 0]),
            ("ab ab ab ab abc a", &[2, 2, 2, 2, 2, 0]),
        ] {
            let prologues: Vec<Vec<String>> =
                prologues.split(' ').map(|text| text.chars().map(String::from).collect()).collect();
            assert_eq!(find_shared_lengths(&prologues), expected);
        }
    }
}
