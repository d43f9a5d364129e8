//! Matching each input with its expected output (its answer), and rejecting unpaired files.

use super::directory_cache::DirectoryCache;
use super::naming::{is_answer, is_input, list_answer_candidates, NamePattern};
use super::{check_interrupt, TestCase};
use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use crate::fs::is_executable;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A file that may be an input, and the files that may be its answer.
struct Candidate<'a> {
    file: &'a Path,
    /// The matches with the highest precedence. A test case must have exactly one.
    answers: Vec<PathBuf>,
    /// The matches with a lower precedence. They must belong to other test cases.
    secondary_matches: Vec<PathBuf>,
}

/// The test cases whose inputs are in `files`. Their answers need not be in `files`.
pub fn pair_files(cache: &mut DirectoryCache, files: &[PathBuf]) -> Result<Vec<TestCase>> {
    let mut candidates = Vec::new();
    let mut unpaired = Vec::new();
    for file in files {
        check_interrupt()?;
        let candidate = Candidate::new(cache, file)?;
        if candidate.answers.is_empty() {
            unpaired.push(candidate.file);
        } else {
            candidates.push(candidate);
        }
    }

    // An answer is never an input, even with a name such as `out/zoom_in.txt`.
    let possible_answers = collect_answers(cache, &candidates);
    let mut inputs = candidates;
    inputs.retain(|input| !possible_answers.contains(&cache.canonicalize_parent(input.file)));

    let answers = collect_answers(cache, &inputs);
    unpaired.retain(|file| !answers.contains(&cache.canonicalize_parent(file)));

    let unpaired_set: HashSet<&Path> = unpaired.iter().copied().collect();
    let cases =
        inputs.iter().map(|input| input.to_test_case(&unpaired_set)).collect::<Result<Vec<_>>>()?;
    reject_unpaired_files(&unpaired, &cases)?;
    Ok(cases)
}

fn collect_answers(cache: &mut DirectoryCache, candidates: &[Candidate]) -> HashSet<PathBuf> {
    let answers = candidates.iter().flat_map(|candidate| &candidate.answers);
    answers.map(|answer| cache.canonicalize_parent(answer)).collect()
}

impl<'a> Candidate<'a> {
    fn new(cache: &mut DirectoryCache, file: &'a Path) -> Result<Candidate<'a>> {
        let mut answers = Vec::new();
        for path in list_answer_candidates(file) {
            answers.extend(cache.find_files(&path)?);
        }
        // `NAME.out` or `NAME.ans` beside `NAME.in` has the highest precedence.
        let is_beside = |answer: &PathBuf| {
            is_answer(answer) && answer.with_extension("") == file.with_extension("")
        };
        // The same file name in another directory comes next.
        let has_same_name = |answer: &PathBuf| answer.file_name() == file.file_name();
        let mut secondary_matches = Vec::new();
        if answers.iter().any(is_beside) {
            answers.retain(is_beside);
        } else if answers.iter().any(has_same_name) {
            (answers, secondary_matches) = answers.into_iter().partition(has_same_name);
        }
        Ok(Candidate { file, answers, secondary_matches })
    }

    /// Fails if a second file could also be the answer.
    fn to_test_case(&self, unpaired: &HashSet<&Path>) -> Result<TestCase> {
        let answer = &self.answers[0];
        let unpaired_match =
            self.secondary_matches.iter().find(|path| unpaired.contains(path.as_path()));
        match self.answers.get(1).or(unpaired_match) {
            Some(second_answer) => Err(make_ambiguous_answer_error(answer, second_answer)),
            None => Ok(TestCase { input: self.file.into(), answer: answer.clone() }),
        }
    }
}

fn make_ambiguous_answer_error(left: &Path, right: &Path) -> Error {
    format!(
        "{} and {} are both expected outputs of one input; keep one",
        escape_os_str(left),
        escape_os_str(right)
    )
    .into()
}

/// Fails if one of `unpaired` has the name of an input or an answer, or the name pattern of a file
/// in `cases`.
fn reject_unpaired_files(unpaired: &[&Path], cases: &[TestCase]) -> Result<()> {
    if unpaired.is_empty() {
        return Ok(());
    }
    let input_patterns: HashSet<NamePattern> =
        cases.iter().map(|case| NamePattern::from_path(&case.input)).collect();
    let answer_patterns: HashSet<NamePattern> =
        cases.iter().map(|case| NamePattern::from_path(&case.answer)).collect();
    for &file in unpaired {
        check_interrupt()?;
        let pattern = NamePattern::from_path(file);
        if file.ends_with("a.out") && is_executable(file) {
            // A C compiler's default output file.
            continue;
        } else if is_answer(file) || answer_patterns.contains(&pattern) {
            return Err(format!("{} has no input file", escape_os_str(file)).into());
        } else if is_input(file) || input_patterns.contains(&pattern) && !is_executable(file) {
            let names: Vec<String> =
                list_answer_candidates(file).iter().map(escape_os_str).collect();
            let names = names.join(", ");
            return Err(format!(
                "{} has no expected-output file; looked for {names}",
                escape_os_str(file)
            )
            .into());
        }
    }
    Ok(())
}
