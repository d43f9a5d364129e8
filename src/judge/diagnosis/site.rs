//! Naming a rule of the site, when the compiler or the run shows that the rule matters.
//!
//! No run is repeated for this, because a wrong program can pass a second run by chance.

use super::warnings::list_warnings;
use super::{Diagnostic, Severity};
use crate::compile::{collect_compiler_warnings, CompilerMessage, Source};
use crate::error::Result;
use crate::grade::{CaseResult, CrashKind};
use crate::languages::LanguageId;
use crate::online_judge;
use crate::sites::{JavaStack, ANY};

const ADVICE: &str = "Change the program, or add `--judge any`.";

/// Names the site's rule if the file compiles with `--judge any`.
pub fn diagnose_compile_error(source: &Source) -> Result<Option<Diagnostic>> {
    // If the file tests `ONLINE_JUDGE`, a second build would not show which rule matters.
    if let Some(diagnostic) = diagnose_undefined_macro(source)? {
        return Ok(Some(diagnostic));
    }
    let Some(rule) = describe_compiler_flags(source) else { return Ok(None) };
    let compiles = source.without_site_rules().compile()?.result.is_ok();
    let message = format!("{rule}. Without that rule, the file compiles. {ADVICE}");
    Ok(compiles.then(|| Diagnostic::new(Severity::LikelyCause, message)))
}

/// Names the site's rule if `messages` report a function that `--judge any` declares.
pub fn diagnose_warnings(
    source: &Source,
    messages: &[CompilerMessage],
) -> Result<Option<Diagnostic>> {
    let mut undeclared = list_warnings(messages);
    undeclared.retain(|warning| warning.option == "implicit-function-declaration");
    let Some(rule) = describe_compiler_flags(source).filter(|_| !undeclared.is_empty()) else {
        return Ok(None);
    };
    let baseline = collect_compiler_warnings(&source.without_site_rules())?;
    undeclared.retain(|warning| baseline.iter().all(|message| message.text != warning.text));
    Ok(undeclared.first().map(|warning| {
        let message = format!(
            "{}. {rule}. Without that rule, this function is declared. {ADVICE}",
            warning.text
        );
        Diagnostic::new(Severity::PossibleCause, message)
            .with_location(&source.file, Some(warning.line))
    }))
}

pub fn diagnose_java_stack(source: &Source, result: &CaseResult) -> Option<Diagnostic> {
    let stack = match source.site.java_stack {
        _ if result.crash != Some(CrashKind::JavaStackOverflow) => return None,
        JavaStack::AsMemoryLimit => return None,
        JavaStack::Megabytes(megabytes) => format!("a stack of {megabytes} MB"),
        JavaStack::JavaDefault => "only its small default stack".into(),
    };
    let rule = format!("{} gives Java {stack}", source.site.display_name);
    let message = format!("stack overflow: {rule}, and the recursion is too deep or infinite");
    Some(Diagnostic::new(Severity::LikelyCause, message))
}

/// Reports a test of `ONLINE_JUDGE` on a site that does not define it.
pub fn diagnose_undefined_macro(source: &Source) -> Result<Option<Diagnostic>> {
    if online_judge::is_defined(source.site, source.language.id) {
        return Ok(None);
    }
    let tokens = source.tokenize()?;
    let line = tokens.find_line(|index| tokens.text(index).contains(online_judge::NAME));
    let site_name = source.site.display_name;
    let message = format!("{site_name} does not define {} for this language", online_judge::NAME);
    Ok(line.map(|_| Diagnostic::new(Severity::Note, message).with_location(&source.file, line)))
}

/// How the site's compiler flags for `source` differ from those of `--judge any`.
fn describe_compiler_flags(source: &Source) -> Option<String> {
    let site = source.site;
    let rule = match source.language.id {
        LanguageId::C if site.rejects_legacy_c => format!(
            "compiles as strict {}, and rejects implicit `int` and implicit function declarations",
            site.c_standard
        ),
        LanguageId::C if site.c_standard != ANY.c_standard => {
            format!("compiles as strict {}, without GNU extensions such as `M_PI`", site.c_standard)
        }
        LanguageId::Cpp if site.forbids_asm => {
            "compiles as strict C++, without GNU extensions such as `typeof`".into()
        }
        LanguageId::Cpp if site.cpp_standards != ANY.cpp_standards => {
            format!("compiles as {}", site.cpp_standards[0].name())
        }
        LanguageId::Rust if site.rust_edition != ANY.rust_edition => {
            format!("compiles Rust as edition {}", site.rust_edition)
        }
        _ => return None,
    };
    Some(format!("{} {rule}", site.display_name))
}
