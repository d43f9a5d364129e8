//! Defining `ONLINE_JUDGE` as each judge does. Without it, many programs read a file, not stdin.

use crate::languages::LanguageId;
use crate::run::Program;
use crate::sites::{OnlineJudgeScope, Site};

pub const NAME: &str = "ONLINE_JUDGE";

pub fn is_defined(site: &Site, language: LanguageId) -> bool {
    match site.online_judge {
        OnlineJudgeScope::Everywhere => true,
        OnlineJudgeScope::MacroOnly => matches!(language, LanguageId::C | LanguageId::Cpp),
        OnlineJudgeScope::Nowhere => false,
    }
}

/// The flag of the C or C++ compiler that defines the macro, or of the JVM that sets the property.
pub fn get_flag(site: &Site, language: LanguageId) -> Option<String> {
    let value = if language == LanguageId::Java { "=true" } else { "" };
    is_defined(site, language).then(|| format!("-D{NAME}{value}"))
}

/// Sets or removes the environment variable of `program`.
pub fn apply_variable(site: &Site, program: Program) -> Program {
    match site.online_judge {
        OnlineJudgeScope::Everywhere => program.env(NAME, "true"),
        OnlineJudgeScope::MacroOnly | OnlineJudgeScope::Nowhere => program.env_remove(NAME),
    }
}
