//! The lint table. For a compile error, the first row that fits is reported.

use super::patterns::*;
use super::{Lint, Trigger};
use crate::languages::LanguageId::{Cpp, Java, Python, Rust, C};

pub const LINTS: [Lint; 14] = [
    Lint {
        trigger: Trigger::ErrorOnLine,
        languages: &[C, Cpp, Java, Python, Rust],
        matches: |tokens, index| tokens.text(index).starts_with(is_invisible),
        message: "invisible character {code_point}, often copied from a web page; retype this line",
    },
    Lint {
        trigger: Trigger::ErrorOnLine,
        languages: &[C, Cpp, Java, Python, Rust],
        matches: |tokens, index| tokens.text(index).starts_with(is_full_width),
        message: "full-width punctuation, such as `；` or `（`; replace it with ASCII",
    },
    Lint {
        trigger: Trigger::ErrorNamingToken(""),
        languages: &[C, Cpp],
        matches: |tokens, index| tokens.text(index) == "scanf_s",
        message: "`scanf_s` exists only in Visual Studio; use `scanf`",
    },
    Lint {
        trigger: Trigger::ErrorNamingToken(""),
        languages: &[C, Cpp],
        matches: |tokens, index| tokens.text(index) == "__int64",
        message: "`__int64` exists only on Windows; use `long long` and `%lld`",
    },
    Lint {
        trigger: Trigger::ErrorOnLine,
        languages: &[C, Cpp],
        matches: is_windows_include,
        message: "this header exists only on Windows; remove it, and the calls that need it",
    },
    Lint {
        trigger: Trigger::ErrorOnLine,
        languages: &[C],
        matches: is_cpp_syntax,
        message: "C++ in a `.c` file; the file name must end in `.cpp`",
    },
    Lint {
        trigger: Trigger::ErrorNamingToken("different kind of"),
        languages: &[C, Cpp],
        matches: |tokens, index| matches!(tokens.text(index), "y0" | "y1" | "yn" | "j0" | "j1" | "jn"),
        message: "name conflict: `{token}` is a function of `math.h`; rename the global variable",
    },
    Lint {
        trigger: Trigger::ErrorNamingToken("must return"),
        languages: &[C, Cpp],
        matches: is_main_with_redefined_int,
        message: "`#define int long long` changes the return type of `main`; write `signed main()`",
    },
    Lint {
        trigger: Trigger::EmptyOutput,
        languages: &[C, Cpp],
        matches: is_freopen_of_judged_stream,
        message: "`freopen` redirects stdin or stdout to a file, but the judge uses stdin and stdout",
    },
    Lint {
        trigger: Trigger::TruncatedOutput,
        languages: &[Java],
        matches: is_unflushed_writer,
        message: "the writer `{token}` is never flushed; call `{token}.flush()` at the end",
    },
    Lint {
        trigger: Trigger::WrongOutput,
        languages: &[C, Cpp],
        matches: |tokens, index| tokens.text(index).starts_with('"') && tokens.text(index).contains("%I64"),
        message: "the format specifier `%I64d` exists only on Windows; use `long long` and `%lld`",
    },
    Lint {
        trigger: Trigger::WrongOutput,
        languages: &[Cpp],
        matches: is_unsynchronized_mixed_io,
        message: "after `sync_with_stdio(false)`, do not mix `cin` with `scanf`, or `cout` with `printf`",
    },
    Lint {
        trigger: Trigger::NonTermination,
        languages: &[C, Cpp],
        matches: is_scanf_loop_ignoring_eof,
        message: "`scanf` returns EOF (-1) at the end of the input, which is true; write `while (scanf(…) != EOF)`",
    },
    Lint {
        trigger: Trigger::AnyRun,
        languages: &[C, Cpp],
        matches: |tokens, index| {
            tokens.matches_at(index, &["system", "("]) && tokens.text(index + 2).to_lowercase().starts_with("\"pause")
        },
        message: "judges such as HUSTOJ kill a program that calls `system`; remove `system(\"pause\")`",
    },
];
