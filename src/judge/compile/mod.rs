//! Turning a source file, a problem or a command into a program that can run.

mod background_build;
mod build_directory;
mod c;
mod debug;
mod java;
mod messages;
mod program_spec;
mod python;
mod rust;

pub use background_build::BackgroundBuild;
pub use c::{plan_batch_headers, Token, TokenStream};
pub use debug::{build_zero_initialized, collect_compiler_warnings, DebugBuild, INIT_PATTERN_BYTE};
pub use messages::{parse_line_number, parse_python_line_number, CompilerMessage, MessageKind};
pub use program_spec::{prepare_helper, ProgramSpec};
pub use rust::check_edition;

use crate::error::Result;
use crate::languages::{Language, LanguageId};
use crate::project::Project;
use crate::run::{CancellationToken, Program};
use crate::sites::{self, LanguageStandard, Site};
use build_directory::BuildDirectory;
use c::pch::CacheMissPolicy;
use std::path::{Path, PathBuf};

pub type CompileResult = std::result::Result<Program, CompileError>;

/// Why a source file gets `CE`.
pub struct CompileError {
    /// Escaped lines, for display only.
    pub text: String,
    /// The escaped line that stands for `text` in a table.
    pub summary: String,
    pub errors: Vec<CompilerMessage>,
    /// Whether the compiler accepted the file, and a rule of the site rejected it.
    pub is_site_rule: bool,
}

impl CompileError {
    /// An error that the compiler did not report. `summary` is escaped.
    fn new(summary: String) -> CompileError {
        CompileError {
            text: format!("{summary}\n"),
            summary,
            errors: Vec::new(),
            is_site_rule: false,
        }
    }

    fn from_site_rule(summary: String) -> CompileError {
        CompileError { is_site_rule: true, ..CompileError::new(summary) }
    }
}

pub struct CompiledProgram {
    pub spec: ProgramSpec,
    pub result: CompileResult,
}

impl CompiledProgram {
    /// Names the C++ standard to choose on the judge, if the default one did not compile the file.
    pub fn format_standard_hint(&self) -> Option<String> {
        c::format_standard_hint(self.spec.source()?)
    }
}

/// Why a source file is compiled.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// It is the only submission, so the user is waiting for its result.
    Submission,
    /// It is one of several submissions. `policy` depends on how many of them share its prologue.
    BatchSubmission { policy: CacheMissPolicy },
    /// It is a checker, generator, validator or reference. It may include the headers beside it.
    Helper,
    /// The diagnosis compares the result with that of the real build.
    Comparison,
}

/// A source file, and how it is compiled.
#[derive(Clone)]
pub struct Source {
    pub file: PathBuf,
    pub language: &'static Language,
    pub site: &'static Site,
    purpose: Purpose,
    /// The C or C++ standard. `None` means that `CC` or `CXX` selects it.
    standard: Option<LanguageStandard>,
    /// The cache of precompiled headers. It is `None` outside a checkout, and for other languages.
    pch_directory: Option<PathBuf>,
}

impl Source {
    /// Returns `None` if `file` is not a source file.
    pub fn from_path(file: &Path, project: &Project) -> Option<Source> {
        let language = Language::from_path(file).filter(|_| file.is_file())?;
        let is_cpp = language.id == LanguageId::Cpp;
        let target_directory = is_cpp.then(|| project.target_directory()).flatten();
        Some(Source {
            file: file.into(),
            language,
            site: &sites::ANY,
            purpose: Purpose::Submission,
            standard: None,
            pch_directory: target_directory.map(|directory| directory.join("headers")),
        })
    }

    pub fn for_site(&self, site: &'static Site) -> Source {
        let source = Source { site, ..self.clone() };
        Source { standard: c::select_default_standard(&source), ..source }
    }

    /// The same file under `--judge any`, to find out whether a rule of its site matters.
    pub fn without_site_rules(&self) -> Source {
        Source { purpose: Purpose::Comparison, ..self.for_site(&sites::ANY) }
    }

    /// Compiles a copy of the file in a temporary directory, as a judge does.
    pub fn compile(mut self) -> Result<CompiledProgram> {
        let create_directory = |source| BuildDirectory::new(source, &CancellationToken::default());
        let result = match self.language.id {
            LanguageId::C | LanguageId::Cpp => c::compile(&mut self)?,
            LanguageId::Java => java::compile(create_directory(&self)?)?,
            LanguageId::Python => python::compile(create_directory(&self)?)?,
            LanguageId::Rust => rust::compile(create_directory(&self)?)?,
        };
        Ok(CompiledProgram { spec: ProgramSpec::Source(self), result })
    }
}
