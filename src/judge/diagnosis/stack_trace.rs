//! Parsing the stack traces of the sanitizers, Rust, Python and Java.

use crate::compile::{parse_line_number, parse_python_line_number};

/// Two frames with one name can be overloads, so recursion needs this many.
const MIN_RECURSION_DEPTH: usize = 3;

/// A call in the user's file.
#[derive(Debug, PartialEq)]
pub struct Frame {
    pub function: String,
    pub line: usize,
}

/// The frames that lie in the user's file, innermost first.
#[derive(Default)]
pub struct StackTrace {
    pub frames: Vec<Frame>,
}

impl StackTrace {
    /// Parses the trace at the start of `text`, which ends at the first empty line.
    pub fn parse(text: &str, file_name: &str) -> StackTrace {
        let mut frames = Vec::new();
        let mut previous_line = "";
        for line in text.lines().take_while(|line| !line.is_empty()) {
            let line_number = parse_line_number(line, file_name)
                .or_else(|| parse_python_line_number(line, file_name));
            if let Some(line_number) = line_number {
                frames.push(Frame {
                    function: parse_function(line, previous_line).into(),
                    line: line_number,
                });
            }
            previous_line = line;
        }
        StackTrace { frames }
    }

    /// Parses the stack dump at the end of `stderr`. Of several threads, it prefers a running one.
    pub fn parse_dump(stderr: &str, file_name: &str) -> StackTrace {
        let dump_markers =
            ["ERROR: AddressSanitizer: ABRT", "Fatal Python error", "Full thread dump", "\n   0: "];
        let Some(start) = dump_markers.iter().find_map(|marker| stderr.rfind(marker)) else {
            return StackTrace::default();
        };
        let is_running =
            |thread: &str| thread.contains("Current thread") || thread.contains("RUNNABLE");
        let mut threads: Vec<&str> = stderr[start..].trim_start().split("\n\n").collect();
        threads.sort_by_key(|thread| !is_running(thread));
        let mut traces = threads.into_iter().map(|thread| StackTrace::parse(thread, file_name));
        traces.find(|trace| !trace.frames.is_empty()).unwrap_or_default()
    }

    pub fn innermost_line(&self) -> Option<usize> {
        self.frames.first().map(|frame| frame.line)
    }

    /// The most frequent call of the function that fills the stack, if one does.
    pub fn find_recursive_call(&self) -> Option<&Frame> {
        let count_calls = |frame: &Frame| {
            self.frames.iter().filter(|other| other.function == frame.function).count()
        };
        let count_equal =
            |frame: &Frame| self.frames.iter().filter(|&other| other == frame).count();
        let frame =
            self.frames.iter().max_by_key(|frame| (count_calls(frame), count_equal(frame)))?;
        (count_calls(frame) >= MIN_RECURSION_DEPTH && count_equal(frame) > 1).then_some(frame)
    }
}

fn parse_function<'a>(line: &'a str, previous_line: &'a str) -> &'a str {
    let signature = if let Some(call) = line.strip_prefix("\tat ") {
        // Java: "\tat Main.solve(Main.java:6)"
        call
    } else if line.trim_start().starts_with("at ") {
        // Rust: "   3: main::solve", then "   at ./main.rs:6:9"
        previous_line.rsplit("::").next().unwrap_or_default()
    } else if line.starts_with("  File ") {
        // Python: `  File "main.py", line 6 in solve`
        line.rsplit(" in ").next().unwrap_or_default()
    } else {
        // A sanitizer: "#1 0x4011 in solve(int) /tmp/main.cpp:6"
        line.split_once(" in ").unwrap_or_default().1.split(" /").next().unwrap_or_default()
    };
    signature.split('(').next().unwrap_or_default().trim()
}
