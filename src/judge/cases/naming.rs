//! The naming conventions of test data.
//!
//! An answer's path is its input's path with the marker `in` replaced by `out`, or `input` by
//! `output`, in the file name, in a directory name, or in both. The extension `.in` can also become
//! `.ans`, and any name can get the suffix `.a`.

use crate::fs::to_lowercase_extension;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Every subset of a path's markers is tried, so only this many of the last ones count.
const MAX_MARKERS: usize = 4;
/// The markers that distinguish an input from an answer.
const ROLE_MARKERS: [&str; 4] = ["in", "input", "out", "output"];

/// The paths at which the answer for `input` may be.
pub fn list_answer_candidates(input: &Path) -> Vec<PathBuf> {
    if is_answer(input) {
        return Vec::new();
    }
    let offsets = find_input_markers(input);
    let mut paths = Vec::new();
    // Each bit of `subset` selects one marker to replace.
    for subset in 1..1 << offsets.len() {
        let mut path = input.as_os_str().as_bytes().to_vec();
        for (bit, &offset) in offsets.iter().enumerate() {
            if (subset >> bit) & 1 == 1 {
                replace_input_marker(&mut path, offset);
            }
        }
        paths.push(OsStr::from_bytes(&path).into());
    }
    let mut suffixed_path = input.as_os_str().to_owned();
    suffixed_path.push(".a");
    paths.push(suffixed_path.into());
    if to_lowercase_extension(input) == "in" {
        paths.push(input.with_extension("ans"));
    }
    paths
}

fn replace_input_marker(path: &mut Vec<u8>, offset: usize) {
    let replacement = match &path[offset..offset + 2] {
        b"IN" => b"OUT",
        b"In" => b"Out",
        _ => b"out",
    };
    path.splice(offset..offset + 2, *replacement);
}

/// The byte offsets at which `in` or `input` is a token of the file name or a whole directory name,
/// in descending order.
fn find_input_markers(file: &Path) -> Vec<usize> {
    let path = file.as_os_str().as_bytes().to_ascii_lowercase();
    let name_offset = path.len() - file.file_name().unwrap_or_default().len();
    let mut offsets = Vec::new();
    let mut offset = 0;
    for token in path.split(|byte| !byte.is_ascii_alphabetic()) {
        let end = offset + token.len();
        let is_directory =
            path.get(end) == Some(&b'/') && (offset == 0 || path[offset - 1] == b'/');
        if matches!(token, b"in" | b"input") && (is_directory || offset >= name_offset) {
            offsets.push(offset);
        }
        offset = end + 1;
    }
    offsets.into_iter().rev().take(MAX_MARKERS).collect()
}

/// Whether the path alone identifies `file` as an input. A name such as `1` does not.
pub fn is_input(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    let is_in_input_directory = list_answer_candidates(file).iter().any(|answer| {
        answer.parent() != file.parent() && answer.parent().is_some_and(Path::is_dir)
    });
    to_lowercase_extension(file) == "in"
        || is_in_input_directory
        || has_digit(&name.to_string_lossy()) && !find_input_markers(name.as_ref()).is_empty()
}

/// Whether the extension alone identifies `file` as an answer.
pub fn is_answer(file: &Path) -> bool {
    matches!(to_lowercase_extension(file).as_str(), "out" | "ans")
}

/// What all inputs, or all answers, of one naming convention have in common.
#[derive(PartialEq, Eq, Hash)]
pub enum NamePattern {
    /// The path marks the file's role, as in `out/1.txt`, `input.txt` and `01.a`.
    Marked { directory: Option<String>, markers: Vec<String>, extension: String, has_digit: bool },
    /// The path has no marker, as in `01`. Holds the name with each number replaced by `0`.
    Unmarked(String),
}

impl NamePattern {
    pub fn from_path(file: &Path) -> NamePattern {
        let is_role = |token: &&str| ROLE_MARKERS.contains(token);
        let name = to_lowercase_name(file);
        let directory =
            file.parent().map(to_lowercase_name).filter(|directory| is_role(&directory.as_str()));
        let tokens = name.split(|character: char| !character.is_ascii_alphabetic());
        let markers: Vec<String> = tokens.filter(is_role).map(String::from).collect();
        if directory.is_none() && markers.is_empty() && to_lowercase_extension(file) != "a" {
            let mask_digit =
                |character: char| if character.is_ascii_digit() { '0' } else { character };
            let mut characters: Vec<char> = name.chars().map(mask_digit).collect();
            characters.dedup_by(|left, right| *left == '0' && *right == '0');
            return NamePattern::Unmarked(characters.into_iter().collect());
        }
        // In `task.in.1a`, the extension is the test case's name.
        let extension =
            Some(to_lowercase_extension(file)).filter(|text| !has_digit(text)).unwrap_or_default();
        NamePattern::Marked { directory, markers, extension, has_digit: has_digit(&name) }
    }
}

/// The last component of `path`, in lowercase.
pub fn to_lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
