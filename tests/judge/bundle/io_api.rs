//! Every `io` call in the manual can be bundled, compiled and run.
//!
//! Each call gets its own bundle. In a shared bundle, one call could retain an item that another
//! call needs, and so hide a pruning bug.

use crate::support::{build_bundle, has_edition_2024, project_root, run_with_stdin, TempDir};
use std::path::Path;

/// A minimal solution that contains a call exactly as the manual writes it.
struct Example {
    /// The body of `main`.
    main: &'static str,
    /// The body of `solve`.
    solve: &'static str,
    input: &'static str,
    expected: &'static str,
    status: i32,
}

/// The default field values.
const DEFAULT_EXAMPLE: Example =
    Example { main: "io::run(solve)", solve: "", input: "", expected: "", status: 0 };

const EXAMPLES: &[Example] = &[
    Example {
        main: "io::each_case(solve)",
        solve: r#"let discs: u8 = io.read("the number of discs", 0..=64)?;
            if discs == 0 { return io.stop(); }
            writeln!(io, "{discs}")"#,
        input: "3 64 0 5",
        expected: "3\n64\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        main: "io::counted_cases(solve)",
        solve: r#"let answer = 7; io.line(("Case #", io.case(), ": ", answer))"#,
        input: "2",
        expected: "Case #1: 7\nCase #2: 7\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let n = 3;
            let marks: Vec<u8> = io.read_vec("a mark", n, 1..=100)?;
            writeln!(io, "{marks:?}")"#,
        input: "1 100 5",
        expected: "[1, 100, 5]\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let speed = io.float("a speed")?; writeln!(io, "{speed}")"#,
        input: "25e-1",
        expected: "2.5\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let name = io.word("a name")?; writeln!(io, "{name}")"#,
        input: "Ann Lee",
        expected: "Ann\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let text = io.read_line("a sentence")?; writeln!(io, "{text}")"#,
        input: "Eggs break.\nDiscs move.\n",
        expected: "Eggs break.\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"use oj::io::array::Order;
            let count = 3;
            let values = io::array::read(io, "a value", count, Order::Sorted)?;
            writeln!(io, "{values:?}")"#,
        input: "-1 4 4",
        expected: "[-1, 4, 4]\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let a = 1; let b = 2; writeln!(io, "{a} and {b}")"#,
        expected: "1 and 2\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: "let values = vec![1, 2]; io.line(io::spaced(&values))",
        expected: "1 2\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: "let values: &[u8] = &[1, 2]; io.line(io::spaced(&values))",
        expected: "1 2\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: "let values = &mut vec![1, 2]; io.line(io::spaced(&values))",
        expected: "1 2\n",
        ..DEFAULT_EXAMPLE
    },
    Example { solve: "io.line(io::spaced((1..=3).rev()))", expected: "3 2 1\n", ..DEFAULT_EXAMPLE },
    Example { solve: r#"let x = 5; io.print(("x = ", x))"#, expected: "x = 5", ..DEFAULT_EXAMPLE },
    // `std::process::exit` discards output that has not been flushed.
    Example {
        solve: r#"write!(io, "sent")?; io.flush()?; write!(io, "lost")?; std::process::exit(0)"#,
        expected: "sent",
        ..DEFAULT_EXAMPLE
    },
    Example { solve: r#"write!(io, "sent")?; io.exit()"#, expected: "sent", ..DEFAULT_EXAMPLE },
    Example {
        solve: r#"io.read::<u8>("a number", ..)?; Err(io.reject("an even number"))"#,
        input: "3",
        expected: "main: line 1: expected an even number, found \"3\"\n",
        status: 2,
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"let parse_color = |token: &str| ["red", "blue"].iter().position(|&c| c == token);
            let index = io.read_with("a color", parse_color)?;
            writeln!(io, "{index}")?;
            io.read_with("a color", parse_color).map(drop)"#,
        input: "blue pink",
        expected: "1\nmain: line 1: expected a color, found \"pink\"\n",
        status: 2,
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"use oj::io::array::{Chunk, Order};
            let count = 3;
            let mut sum = 0;
            let visit = |chunk: Chunk| sum += chunk.values.iter().sum::<i64>();
            io::array::read_chunks(io, "a value", count, Order::Any, visit)?;
            writeln!(io, "{sum}")"#,
        input: "4 -1 7",
        expected: "10\n",
        ..DEFAULT_EXAMPLE
    },
    Example {
        solve: r#"Err(io.bad_input("the graph has a cycle"))"#,
        expected: "main: line 1: the graph has a cycle\n",
        status: 2,
        ..DEFAULT_EXAMPLE
    },
    Example {
        main: "io::memo::each_case(|out| out.remember(0, |out| solve(out.io)))",
        solve: r#"writeln!(io, "kept")"#,
        expected: "kept\n",
        ..DEFAULT_EXAMPLE
    },
];

impl Example {
    fn build_source(&self) -> String {
        let mut source = String::from("use oj::io::{self, Io, Result};\n");
        source += &format!("fn main() {{ {}; }}\n", self.main);
        source += &format!("fn solve(io: &mut Io) -> Result<()> {{ {} }}\n", self.solve);
        source
    }
}

/// Returns the calls in the first column of the tables in `docs/io.md`, and its other `io` calls.
fn parse_documented_calls() -> Vec<String> {
    let manual = std::fs::read_to_string(project_root().join("docs/io.md")).unwrap();
    let mut calls = Vec::new();
    for line in manual.lines() {
        // Every second substring is a code span.
        for (span_index, code) in line.split('`').skip(1).step_by(2).enumerate() {
            let is_first_column = span_index == 0 && line.starts_with("| `");
            if is_first_column || code.starts_with("io.") || code.starts_with("io::") {
                calls.push(code.to_string());
            }
        }
    }
    calls
}

fn assert_documented_calls_run(rustc: &Path, edition: &str) {
    let calls = parse_documented_calls();
    assert!(calls.iter().any(|call| call == "io::run(solve)"), "the table was not found");
    for call in calls {
        let is_covered = EXAMPLES.iter().any(|example| example.build_source().contains(&call));
        assert!(is_covered, "the manual has `{call}`, so add an example of it here");
    }
    let project = TempDir::with_project();
    for example in EXAMPLES {
        let source = example.build_source();
        build_bundle(&project, &source, rustc, edition);
        let output = run_with_stdin(&project.path.join("main"), example.input.as_bytes());
        assert_eq!(output.status, example.status, "{source}");
        assert_eq!(output.stdout + &output.stderr, example.expected, "{source}");
    }
}

#[test]
fn every_call_in_the_manual_bundles_and_runs() {
    let edition = if has_edition_2024() { "2024" } else { "2021" };
    assert_documented_calls_run("rustc".as_ref(), edition);
}

#[test]
#[ignore = "needs OLDEST_RUSTC, the path of rustc 1.63"]
fn every_call_in_the_manual_works_with_the_oldest_compiler() {
    assert_documented_calls_run(std::env::var("OLDEST_RUSTC").unwrap().as_ref(), "2015");
}
