//! The languages that the tool can compile.

use crate::fs::to_lowercase_extension;
use crate::run::Program;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum LanguageId {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

pub struct Language {
    pub id: LanguageId,
    pub extensions: &'static [&'static str],
    /// The file name of the copy that is compiled.
    pub source_file_name: &'static str,
    pub line_comment_prefix: &'static str,
    compiler: &'static str,
    /// The environment variable that overrides `compiler`.
    compiler_env_var: Option<&'static str>,
    /// Whether even the comments must be UTF-8.
    pub needs_utf8: bool,
}

pub const RUST: Language = Language {
    id: LanguageId::Rust,
    extensions: &["rs"],
    source_file_name: "main.rs",
    line_comment_prefix: "//",
    compiler: "rustc",
    compiler_env_var: Some("RUSTC"),
    needs_utf8: true,
};

const LANGUAGES: [Language; 5] = [
    Language {
        id: LanguageId::C,
        extensions: &["c"],
        source_file_name: "main.c",
        line_comment_prefix: "//",
        compiler: "cc",
        compiler_env_var: Some("CC"),
        needs_utf8: false,
    },
    Language {
        id: LanguageId::Cpp,
        extensions: &["cpp", "cc", "cxx", "c++"],
        source_file_name: "main.cpp",
        line_comment_prefix: "//",
        compiler: "c++",
        compiler_env_var: Some("CXX"),
        needs_utf8: false,
    },
    Language {
        id: LanguageId::Python,
        extensions: &["py", "py3"],
        source_file_name: "main.py",
        line_comment_prefix: "#",
        compiler: "python3",
        compiler_env_var: None,
        needs_utf8: true,
    },
    Language {
        id: LanguageId::Java,
        extensions: &["java"],
        source_file_name: "Main.java",
        line_comment_prefix: "//",
        compiler: "javac",
        compiler_env_var: None,
        needs_utf8: true,
    },
    RUST,
];

impl Language {
    pub fn from_path(file: &Path) -> Option<&'static Language> {
        let extension = to_lowercase_extension(file);
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.id, LanguageId::C | LanguageId::Cpp)
    }

    /// Every language's extensions, for a message.
    pub fn list_extensions() -> String {
        let extensions = LANGUAGES.iter().flat_map(|language| language.extensions);
        extensions.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ")
    }

    /// The compiler, with any options from `compiler_env_var`.
    pub fn build_compiler_command(&self) -> Program {
        let command_line =
            self.compiler_env_var.and_then(|name| std::env::var(name).ok()).unwrap_or_default();
        let mut argv = command_line.split_whitespace();
        Program::new(argv.next().unwrap_or(self.compiler)).args(argv)
    }
}
