//! Parsing the stderr of a debug build: sanitizer reports, C++ aborts and Rust panics.

use super::runtime_error::RuntimeError;
use super::runtime_error::RuntimeErrorKind::{self, *};
use super::stack_trace::StackTrace;
use crate::compile::parse_line_number;
use crate::grade::RUST_STACK_OVERFLOW;

const ASAN_MARKER: &str = "ERROR: AddressSanitizer";
const UBSAN_MARKER: &str = ": runtime error: ";
const PANIC_MARKER: &str = " panicked at ";

/// The error that stopped the run, or else the first that it continued after.
pub fn parse_runtime_error(stderr: &str, file_name: &str) -> Option<RuntimeError> {
    if stderr.contains(RUST_STACK_OVERFLOW) {
        return Some(RuntimeError {
            kind: RecursionStackOverflow,
            line: None,
            message: String::new(),
        });
    } else if let Some(panic_offset) = stderr.find(PANIC_MARKER) {
        return parse_panic(&stderr[panic_offset..], file_name);
    }
    let mut errors = Vec::new();
    let mut remaining = stderr;
    while let Some((report, suffix)) = remaining.split_once("SUMMARY: ") {
        errors.extend(parse_report(report, suffix, file_name));
        remaining = suffix;
    }
    errors.into_iter().min_by_key(|error| error.kind == LeftShiftOverflow)
}

/// `summary` starts with the sanitizer's name and the error type, and `report` precedes it.
fn parse_report(report: &str, summary: &str, file_name: &str) -> Option<RuntimeError> {
    let (sanitizer, summary) = summary.split_once(": ")?;
    let error_type = summary.split_whitespace().next()?;
    let is_asan = sanitizer == "AddressSanitizer";
    let marker_offset = report.rfind(if is_asan { ASAN_MARKER } else { UBSAN_MARKER })?;
    // UBSan's own line names the location, even if no symbolizer is installed.
    let line_offset = report[..marker_offset].rfind('\n').map_or(0, |offset| offset + 1);
    let trace = StackTrace::parse(&report[line_offset..], file_name);
    let message = if is_asan {
        error_type
    } else {
        report[marker_offset + UBSAN_MARKER.len()..].lines().next()?
    };

    let mut error = RuntimeError {
        kind: classify_error_type(error_type),
        line: trace.innermost_line(),
        message: message.into(),
    };
    if error.kind == Abort {
        (error.kind, error.message) = classify_abort(&report[..line_offset], file_name);
    } else if error.kind == FrameStackOverflow {
        if let Some(call) = trace.find_recursive_call() {
            error.kind = RecursionStackOverflow;
            error.line = Some(call.line);
        }
    }
    Some(error)
}

/// A type without a term of ours is undefined behavior in the sanitizer's own words.
fn classify_error_type(error_type: &str) -> RuntimeErrorKind {
    match error_type {
        "stack-overflow" => FrameStackOverflow,
        "out-of-bounds-index" | "insufficient-object-size" | "container-overflow" => OutOfBounds,
        _ if error_type.contains("-buffer-") => OutOfBounds,
        "heap-use-after-free" => UseAfterFree,
        "double-free" => DoubleFree,
        "bad-free" => InvalidFree,
        "signed-integer-overflow" => IntegerOverflow,
        "invalid-shift-base" => LeftShiftOverflow,
        "integer-divide-by-zero" => DivisionByZero,
        "missing-return" => MissingReturn,
        "SEGV" | "BUS" => SegmentationFault,
        "allocation-size-too-big" | "out-of-memory" | "calloc-overflow" => AllocationTooLarge,
        "ABRT" => Abort,
        _ => OtherUndefinedBehavior,
    }
}

/// Finds the reason for an abort in the `stderr` that precedes the sanitizer's report.
fn classify_abort(stderr: &str, file_name: &str) -> (RuntimeErrorKind, String) {
    if let Some((exception_type, what)) = parse_exception(stderr) {
        let meaning = match (exception_type, what.split(':').next().unwrap_or_default()) {
            ("std::out_of_range", function) if function.starts_with("sto") => {
                format!("`{function}`: value out of range; ")
            }
            ("std::out_of_range", "map") => "key not found; ".into(),
            ("std::out_of_range", _)
                if !what.contains("Map_base") && !what.contains("unordered_map") =>
            {
                "index out of bounds; ".into()
            }
            _ => String::new(),
        };
        return (Abort, format!("{meaning}uncaught exception {exception_type}: {what}"));
    }
    let assertion =
        stderr.lines().rev().find_map(|line| Some(line.split_at(line.find("ssertion ")?)));
    let Some((location, text)) = assertion else {
        return (Abort, "the program called `abort`".into());
    };
    // macOS prints the location of the user's own `assert` last.
    if parse_line_number(location, file_name).is_some() || text.contains(file_name) {
        return (Abort, format!("a{text}"));
    }
    let kind = if text.contains("empty()") {
        EmptyContainer
    } else if text.contains("size()")
        || text.contains("out of bounds")
        || text.contains("out-of-bounds")
    {
        OutOfBounds
    } else {
        OtherUndefinedBehavior
    };
    (kind, format!("the C++ library's a{text}"))
}

/// The type and the `what()` of an uncaught exception, as libstdc++ or libc++ prints them.
fn parse_exception(stderr: &str) -> Option<(&str, &str)> {
    if let Some((_, report)) =
        stderr.rsplit_once("terminate called after throwing an instance of '")
    {
        let what = report.split_once("what():").unwrap_or_default().1.lines().next();
        return Some((report.split_once('\'')?.0, what.unwrap_or_default().trim()));
    }
    let report = stderr.rsplit_once("uncaught exception of type ")?.1.lines().next()?;
    Some(report.split_once(": ").unwrap_or((report, "")))
}

/// `report` starts at `PANIC_MARKER`. Its second line is the message.
fn parse_panic(report: &str, file_name: &str) -> Option<RuntimeError> {
    let text = report.lines().nth(1)?;
    let line = report.lines().find_map(|line| parse_line_number(line, file_name));
    let kind = if text.starts_with("unsafe precondition") {
        OtherUndefinedBehavior
    } else if text.ends_with("with overflow") {
        RustOverflow
    } else {
        Abort
    };
    let message = if kind == Abort { format!("panic: {text}") } else { text.into() };
    Some(RuntimeError { kind, line, message })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_the_recorded_reports_of_current_compilers() {
        let expected = [
            (OutOfBounds, 10, "array index out of bounds (index 3, length 3)"),
            (DoubleFree, 11, "double free"),
            (OutOfBounds, 12, "index out of bounds"),
            (OtherUndefinedBehavior, 13, "undefined behavior: passing zero to "),
            (Abort, 14, "`stoi`: value out of range"),
            (Abort, 15, "assertion `n == 0' failed"),
            (IntegerOverflow, 16, "integer overflow (3 * 1000000000 "),
        ];
        for recording in [
            include_str!("../../../tests/judge/fixtures/recorded/gcc_16.txt"),
            include_str!("../../../tests/judge/fixtures/recorded/clang_22_libcxx.txt"),
        ] {
            let reports: Vec<&str> = recording.split("#### ").skip(1).collect();
            assert_eq!(reports.len(), expected.len());
            for (report, (kind, line, description)) in reports.into_iter().zip(expected) {
                let error = parse_runtime_error(report, "main.cpp").unwrap();
                assert_eq!((error.kind, error.line), (kind, Some(line)), "{report}");
                assert!(error.describe().starts_with(description), "{}", error.describe());
            }
        }
    }

    #[test]
    fn stack_overflow_is_recursion_only_if_a_call_repeats() {
        for (calls, kind, line) in [
            (&[("main", 3)][..], FrameStackOverflow, 3),
            (&[("c", 1), ("b", 2), ("a", 3), ("main", 4)], FrameStackOverflow, 1),
            (&[("f", 1), ("f", 2), ("f", 2), ("f", 2), ("main", 4)], RecursionStackOverflow, 2),
        ] {
            let mut stderr =
                "==1==ERROR: AddressSanitizer: stack-overflow on address\n".to_string();
            for (function, line) in calls {
                stderr += &format!("    #0 0x1 in {function} /tmp/main.c:{line}\n");
            }
            stderr += "\nSUMMARY: AddressSanitizer: stack-overflow";
            let error = parse_runtime_error(&stderr, "main.c").unwrap();
            assert_eq!((error.kind, error.line), (kind, Some(line)));
        }
    }
}
