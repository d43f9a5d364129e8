//! Common mistakes that neither the compiler's error nor the diff explains. Each is a token pattern,
//! and is reported only after a result that it can cause.

mod patterns;
mod table;

use super::{Diagnostic, Severity};
use crate::compile::{CompileError, CompilerMessage, Source, Token, TokenStream};
use crate::error::Result;
use crate::fs::{is_utf16, read_without_bom};
use crate::grade::{CaseResult, FailureHint, Verdict};
use crate::languages::LanguageId;
use crate::run::Limit;
use table::LINTS;

#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    /// A compile error on the token's line.
    ErrorOnLine,
    /// A compile or link error that names the token, and contains this text.
    ErrorNamingToken(&'static str),
    EmptyOutput,
    /// The output is empty, or a proper prefix of the expected output.
    TruncatedOutput,
    /// WA or PE.
    WrongOutput,
    /// TLE or OLE.
    NonTermination,
    /// Any run, whatever its verdict.
    AnyRun,
}

struct Lint {
    trigger: Trigger,
    languages: &'static [LanguageId],
    /// Whether the pattern matches at the token with this index.
    matches: fn(&TokenStream, usize) -> bool,
    /// `{token}` and `{code_point}` stand for the matched token.
    message: &'static str,
}

/// The first lint that explains `error`.
pub fn lint_compile_error(source: &Source, error: &CompileError) -> Result<Option<Diagnostic>> {
    if is_utf16(&read_without_bom(&source.file)?) {
        // Its byte-order mark would match as full-width punctuation.
        return Ok(None);
    }
    let tokens = source.tokenize()?;
    Ok(list_lints(source).find_map(|lint| {
        let is_reported =
            |token: &&Token| error.errors.iter().any(|error| lint.trigger.fits_error(error, token));
        Some(lint.to_diagnostic(source, lint.find_matches(&tokens).find(is_reported)?))
    }))
}

/// Every lint that fits `result`.
pub fn lint_run(source: &Source, result: &CaseResult) -> Result<Vec<Diagnostic>> {
    let mut tokens = source.tokenize()?;
    let mut lints: Vec<&Lint> =
        list_lints(source).filter(|lint| lint.trigger.fits_result(result)).collect();
    lints.retain(|lint| lint.find_matches(&tokens).next().is_some());
    // `#if` can exclude a match. Preprocessing is slow, so it only confirms matches.
    if !lints.is_empty() && source.language.is_c_or_cpp() {
        tokens = source.preprocess()?;
    }
    let diagnose =
        |lint: &Lint| Some(lint.to_diagnostic(source, lint.find_matches(&tokens).next()?));
    Ok(lints.into_iter().filter_map(diagnose).collect())
}

fn list_lints(source: &Source) -> impl Iterator<Item = &'static Lint> + '_ {
    LINTS.iter().filter(|lint| lint.languages.contains(&source.language.id))
}

impl Lint {
    fn find_matches<'a>(&'a self, tokens: &'a TokenStream) -> impl Iterator<Item = &'a Token> {
        let indexes = (0..tokens.tokens.len()).filter(|&index| (self.matches)(tokens, index));
        indexes.map(|index| &tokens.tokens[index])
    }

    fn to_diagnostic(&self, source: &Source, token: &Token) -> Diagnostic {
        let severity = match self.trigger {
            Trigger::AnyRun => Severity::Warning,
            // Many bugs give these verdicts, and the matched code may never run.
            Trigger::WrongOutput | Trigger::NonTermination => Severity::PossibleCause,
            _ => Severity::LikelyCause,
        };
        let code_point = format!("U+{:04X}", token.text.chars().next().map_or(0, u32::from));
        let message =
            self.message.replace("{code_point}", &code_point).replace("{token}", &token.text);
        Diagnostic::new(severity, message).with_location(&source.file, Some(token.line))
    }
}

impl Trigger {
    fn fits_error(self, error: &CompilerMessage, token: &Token) -> bool {
        let is_separator = |character: char| !character.is_ascii_alphanumeric() && character != '_';
        match self {
            Trigger::ErrorOnLine => error.line == Some(token.line),
            Trigger::ErrorNamingToken(text) => {
                error.text.contains(text)
                    && error.text.split(is_separator).any(|name| name == token.text)
            }
            _ => false,
        }
    }

    fn fits_result(self, result: &CaseResult) -> bool {
        let verdict = result.check_result.verdict;
        match self {
            Trigger::ErrorOnLine | Trigger::ErrorNamingToken(_) => false,
            Trigger::EmptyOutput => !result.passed() && result.output_bytes == 0,
            Trigger::TruncatedOutput => {
                verdict == Verdict::WrongAnswer
                    && (result.output_bytes == 0
                        || result.check_result.hint == Some(FailureHint::TruncatedOutput))
            }
            Trigger::WrongOutput => {
                matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError)
            }
            Trigger::NonTermination => {
                result.run.exceeded.is_some_and(Limit::suggests_non_termination)
            }
            Trigger::AnyRun => true,
        }
    }
}
