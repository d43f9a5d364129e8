//! The online judges that `--judge` names, and how each compiles, runs and compares.

use std::time::Duration;

pub struct Site {
    /// The value of `--judge`.
    pub name: &'static str,
    pub display_name: &'static str,
    /// `None` keeps the problem's mode, or the default.
    pub compare_mode: Option<CompareMode>,
    pub checker_protocol: CheckerProtocol,
    pub online_judge: OnlineJudgeScope,

    pub c_standard: &'static str,
    /// These are tried in order, and the first that compiles is used.
    pub cpp_standards: &'static [LanguageStandard],
    /// Whether it compiles with `-fno-asm`.
    pub forbids_asm: bool,
    /// Whether its compiler rejects pre-C99 constructs, such as an implicit `int`.
    pub rejects_legacy_c: bool,
    /// Whether the `optimize` pragma and attribute are compile errors.
    pub rejects_optimize_pragma: bool,
    pub rust_edition: u32,
    /// Whether it runs only the Java class `Main`, with no package.
    pub requires_main_class: bool,
    /// Whether `main` must be `public static`, as before JEP 445.
    pub requires_static_main: bool,
    pub java_stack: JavaStack,
    /// The stack size of a C or C++ program. `None` means the memory limit.
    pub native_stack_mb: Option<u64>,

    /// The memory limit, if the problem sets none.
    pub default_memory_limit_mb: u64,
    /// A C or C++ program may have an address space of this many times the memory limit.
    pub address_space_factor: Option<u64>,
    /// The total size of the files that a program may create.
    pub file_limit_mb: u64,
    pub java_and_python_extra_limits: ExtraLimits,
    /// Whether the time limit also applies to the sum over all cases.
    pub limits_total_time: bool,
}

/// Where `ONLINE_JUDGE` is defined.
#[derive(Clone, Copy, PartialEq)]
pub enum OnlineJudgeScope {
    /// As a macro, as a Java property and in the environment.
    Everywhere,
    /// Only as a macro of C and C++.
    MacroOnly,
    Nowhere,
}

/// Additions to the problem's limits.
#[derive(Clone, Copy, Default)]
pub struct ExtraLimits {
    pub cpu_time: Duration,
    pub memory_mb: u64,
}

/// What may differ between the actual and the expected output.
#[derive(Clone, Copy, PartialEq)]
pub enum CompareMode {
    Exact,
    /// Newlines at the very end do not count. Stderr is part of the output.
    Neuq,
    /// Whitespace at the end of a line, or at the very end, does not count.
    Lines,
    /// The same for spaces, CRs and NULs, but not for tabs.
    Luogu,
    /// All whitespace separators are equivalent.
    Tokens,
    /// The same, and ASCII case-insensitive.
    Kattis,
}

impl CompareMode {
    pub const ALL: [CompareMode; 6] = [
        CompareMode::Exact,
        CompareMode::Neuq,
        CompareMode::Lines,
        CompareMode::Luogu,
        CompareMode::Tokens,
        CompareMode::Kattis,
    ];

    pub fn name(self) -> &'static str {
        match self {
            CompareMode::Exact => "exact",
            CompareMode::Neuq => "neuq",
            CompareMode::Lines => "lines",
            CompareMode::Luogu => "luogu",
            CompareMode::Tokens => "tokens",
            CompareMode::Kattis => "kattis",
        }
    }
}

/// A standard of C or C++, as `-std` names it.
#[derive(Clone, Copy, PartialEq)]
pub enum LanguageStandard {
    Named(&'static str),
    /// The first of these that the compiler supports.
    FirstSupported(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum JavaStack {
    AsMemoryLimit,
    Megabytes(u64),
    JavaDefault,
}

/// How a checker is called, and what its exit status means.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckerProtocol {
    Testlib,
    Hustoj,
    Kattis,
}

pub const ALL: [&Site; 5] = [&ANY, &NEUQ, &HUSTOJ, &LUOGU, &KATTIS];

pub const ANY: Site = Site {
    name: "any",
    display_name: "this judge",
    compare_mode: None,
    checker_protocol: CheckerProtocol::Testlib,
    online_judge: OnlineJudgeScope::Everywhere,
    c_standard: "gnu17",
    cpp_standards: &[
        LanguageStandard::Named("gnu++17"),
        LanguageStandard::Named("gnu++14"),
        LanguageStandard::Named("gnu++11"),
        LanguageStandard::FirstSupported(&["gnu++26", "gnu++23", "gnu++2b", "gnu++20", "gnu++2a"]),
    ],
    forbids_asm: false,
    rejects_legacy_c: false,
    rejects_optimize_pragma: false,
    rust_edition: 2021,
    requires_main_class: false,
    requires_static_main: false,
    java_stack: JavaStack::AsMemoryLimit,
    native_stack_mb: None,
    default_memory_limit_mb: 256,
    address_space_factor: None,
    file_limit_mb: 64,
    java_and_python_extra_limits: ExtraLimits { cpu_time: Duration::ZERO, memory_mb: 0 },
    limits_total_time: false,
};

const NEUQ: Site = Site {
    name: "neuq",
    display_name: "NEUQ OJ",
    compare_mode: Some(CompareMode::Neuq),
    online_judge: OnlineJudgeScope::MacroOnly,
    c_standard: "c99",
    cpp_standards: &[LanguageStandard::Named("c++11")],
    requires_main_class: true,
    requires_static_main: true,
    java_stack: JavaStack::Megabytes(1),
    native_stack_mb: Some(128),
    address_space_factor: Some(2),
    ..ANY
};

const HUSTOJ: Site = Site {
    name: "hustoj",
    display_name: "HUSTOJ",
    compare_mode: Some(CompareMode::Lines),
    checker_protocol: CheckerProtocol::Hustoj,
    online_judge: OnlineJudgeScope::MacroOnly,
    c_standard: "c17",
    cpp_standards: &[LanguageStandard::Named("c++14")],
    requires_main_class: true,
    java_stack: JavaStack::JavaDefault,
    native_stack_mb: Some(256),
    address_space_factor: Some(1),
    file_limit_mb: 512,
    java_and_python_extra_limits: ExtraLimits { cpu_time: Duration::from_secs(2), memory_mb: 64 },
    limits_total_time: true,
    ..ANY
};

const LUOGU: Site = Site {
    name: "luogu",
    display_name: "Luogu",
    compare_mode: Some(CompareMode::Luogu),
    c_standard: "c99",
    cpp_standards: &[
        LanguageStandard::Named("c++14"),
        LanguageStandard::Named("c++17"),
        LanguageStandard::Named("c++2a"),
        LanguageStandard::FirstSupported(&["c++23", "c++2b", "c++2a"]),
        LanguageStandard::Named("c++11"),
        LanguageStandard::Named("c++98"),
    ],
    forbids_asm: true,
    rejects_legacy_c: true,
    rejects_optimize_pragma: true,
    rust_edition: 2024,
    requires_main_class: true,
    requires_static_main: true,
    java_stack: JavaStack::JavaDefault,
    ..ANY
};

const KATTIS: Site = Site {
    name: "kattis",
    display_name: "Kattis",
    compare_mode: Some(CompareMode::Kattis),
    checker_protocol: CheckerProtocol::Kattis,
    online_judge: OnlineJudgeScope::Nowhere,
    cpp_standards: &[LanguageStandard::FirstSupported(&[
        "gnu++23", "gnu++2b", "gnu++20", "gnu++2a",
    ])],
    java_stack: JavaStack::Megabytes(64),
    default_memory_limit_mb: 1024,
    ..ANY
};

impl LanguageStandard {
    pub fn name(self) -> &'static str {
        match self {
            LanguageStandard::Named(name) => name,
            LanguageStandard::FirstSupported(names) => names[0],
        }
    }
}
