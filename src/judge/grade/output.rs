//! The verdict on an output that no checker grades, and the hints in a failing output.

use super::comparator::{are_identical, Comparator};
use super::diff::Diff;
use super::prompt::{has_prompt, may_have_prompt};
use super::reader::{Normalization, TextFile};
use super::{CheckResult, FailureHint, Verdict};
use crate::error::{with_path_context, Result};
use crate::escape::escape_os_str;
use crate::fs::is_utf16;
use crate::sites::CompareMode;
use std::collections::hash_map::DefaultHasher;
use std::fs::File;
use std::hash::Hasher;
use std::path::Path;

pub fn compare_output(
    output: &File,
    answer_path: &Path,
    comparator: Comparator,
) -> Result<CheckResult> {
    let answer_file = with_path_context(answer_path, File::open(answer_path))?;
    let read_answer_as = |normalization| TextFile { file: &answer_file, normalization };
    let actual = TextFile { file: output, normalization: Normalization::Raw };
    let have_equal_sizes = output.metadata()?.len() == answer_file.metadata()?.len();
    if have_equal_sizes && are_identical(actual, read_answer_as(Normalization::Raw))? {
        return Ok(CheckResult::accepted());
    }
    if is_utf16(read_answer_as(Normalization::Raw).open_reader()?.fill_buf()?) {
        return Err(format!(
            "{} is UTF-16 text; save the file as UTF-8",
            escape_os_str(answer_path)
        )
        .into());
    }

    // A byte-order mark, CRLF or a missing final newline in the answer file is not significant.
    let expected = read_answer_as(Normalization::WithFinalNewline);
    let mismatches = comparator.find_mismatches(actual.open_reader()?, expected.open_reader()?)?;
    let Some(first_mismatch) = mismatches.whitespace.or(mismatches.token) else {
        return Ok(CheckResult::accepted());
    };
    if mismatches.token.is_none()
        && are_identical(actual, read_answer_as(Normalization::NormalizedNewlines))?
    {
        return Ok(CheckResult::accepted());
    }

    let first_diff = Diff::new(first_mismatch, actual, expected)?;
    let Some(token) = mismatches.token else {
        let feedback = first_diff.describe() + suggest_compare_mode(actual, expected, comparator)?;
        return Ok(CheckResult::new(Verdict::PresentationError, feedback));
    };
    let mut feedback = first_diff.describe();
    if mismatches.whitespace.is_some() {
        // The whitespace mismatch is shown only if it is on an earlier line.
        let token_diff = Diff::new(token, actual, expected)?;
        if token_diff.line_number() == first_diff.line_number() {
            feedback.clear();
        }
        feedback += &token_diff.describe();
    }
    let hint = if token.actual == output.metadata()?.len() {
        Some(FailureHint::TruncatedOutput)
    } else {
        has_prompt(actual, expected, comparator)?.then_some(FailureHint::Prompt)
    };
    Ok(CheckResult { hint, ..CheckResult::new(Verdict::WrongAnswer, feedback) })
}

/// A line of advice for a presentation error under `comparator`, or an empty string.
fn suggest_compare_mode(
    actual: TextFile,
    expected: TextFile,
    comparator: Comparator,
) -> Result<&'static str> {
    let lines_comparator = Comparator { mode: CompareMode::Lines, ..comparator };
    let mismatches =
        lines_comparator.find_mismatches(actual.open_reader()?, expected.open_reader()?)?;
    Ok(match (comparator.mode, mismatches.is_empty()) {
        (CompareMode::Luogu, true) => "At the end of a line, Luogu ignores a space, but not a tab.\n",
        (CompareMode::Exact, true) => "If your judge ignores trailing whitespace, add `--compare lines`.\n",
        (CompareMode::Exact, false) => "`--compare tokens` ignores all whitespace, and `--compare lines` only trailing whitespace.\n",
        _ => "",
    })
}

/// Whether the tokens of `output` begin with all those of the answer, which must have some.
pub fn starts_with_answer(
    output: &File,
    answer_path: &Path,
    comparator: Comparator,
) -> Result<bool> {
    let answer = with_path_context(answer_path, File::open(answer_path))?;
    let actual = TextFile { file: output, normalization: Normalization::Raw };
    let expected = TextFile { file: &answer, normalization: Normalization::WithFinalNewline };
    let mut reader = expected.open_reader()?;
    reader.skip_while(|byte| byte.is_ascii_whitespace())?;
    if reader.peek()?.is_none() {
        return Ok(false);
    }
    let mismatches = comparator.find_mismatches(actual.open_reader()?, expected.open_reader()?)?;
    reader.skip_to(mismatches.token.map_or(u64::MAX, |mismatch| mismatch.expected), |_| {})?;
    Ok(reader.peek()?.is_none())
}

/// Looks for a prompt in the `output` of a run that failed with any verdict.
pub fn detect_possible_prompt(output: &File, answer_path: &Path) -> Result<Option<FailureHint>> {
    let answer = with_path_context(answer_path, File::open(answer_path))?;
    let actual = TextFile { file: output, normalization: Normalization::Raw };
    let expected = TextFile { file: &answer, normalization: Normalization::NormalizedNewlines };
    Ok(may_have_prompt(actual, expected)?.then_some(FailureHint::PossiblePrompt))
}

pub fn compute_hash(output: &File) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut reader = TextFile { file: output, normalization: Normalization::Raw }.open_reader()?;
    reader.skip_to(u64::MAX, |chunk| hasher.write(chunk))?;
    Ok(hasher.finish())
}
