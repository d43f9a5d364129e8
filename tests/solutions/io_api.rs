//! The public `io` API, which users call in their own solutions.

use crate::support::driver::IoDriver;
use crate::support::{join, CommandOutput, Random};
use std::io::Write;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

#[test]
fn integer_parsing_and_formatting_match_std() {
    let driver = IoDriver::new();
    let mut random = Random(10);
    let powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
    let random_values = (0..20_000).map(|i| random.next_with_bit_length(1 + i % 64));
    let values: Vec<u64> =
        powers.chain([u64::MAX, 1 << 63]).chain(random_values).chain(0..20_000).collect();
    let assert_round_trip = |values: &[u64], chunk_size: Option<usize>| {
        let text = format!("\u{feff}+00{}\x1a\r\n", join(values, "\r\n"));
        let output = match chunk_size {
            Some(chunk_size) => driver.run_with_chunked_stdin("each u64", text, chunk_size),
            None => driver.run("each u64", text),
        };
        let lines = values.iter().map(|&n| format!("{n} {} {}", n as i64, n as i8));
        assert!(
            output.assert_output(0, &[]).stdout == join(lines, "\n") + "\n",
            "chunk size {chunk_size:?}"
        );
    };
    assert_round_trip(&values, None);
    [1, 2, 7, 1000]
        .into_iter()
        .for_each(|chunk_size| assert_round_trip(&values[..500], Some(chunk_size)));

    for (calls, input, stdout, error) in [
        ("each 0..3", "0 2 3", "0\n2\n", "(0 to 2), found \"3\""),
        ("each i8", "-128 127 -0 128", "-128\n127\n0\n", "(-128 to 127), found \"128\""),
        ("each i64", "-9223372036854775808 --1", "-9223372036854775808\n", "found \"--1\""),
        ("each float", "-2.5e1 +3 NaN", "-25\n3\n", "expected x, found \"NaN\""),
        ("float", "inf", "", "found \"inf\""),
        ("float", "1,5", "", "found \"1,5\""),
        ("vec vec", "2 1 200 3 7 0 9", "[1, 200]\n", "(1 to 200), found \"0\""),
        ("vec", "99999999999999 1 2", "", "found EOF (end of input)"),
        ("word word", "a\n\n", "a\n", "line 1: expected x, found EOF (end of input)"),
        ("word", "a\0\r\0", "", "save the file as UTF-8"),
    ] {
        assert_eq!(driver.run(calls, input).assert_output(2, &[error]).stdout, stdout);
    }
    assert_eq!(driver.run("spaced", "").stdout, "1 -2 3\n3! 2! 1!\n4 5\n4 5\n<0.50>\n");
}

#[test]
fn read_line_handles_lf_crlf_and_short_reads() {
    let driver = IoDriver::new();
    for (calls, input, expected) in [
        ("i8 line line line", "3\n  a b \n\nlast", "3/[  a b ]/[]/[last]/"),
        ("i8 line i8", "3 John Smith\n4\n", "3/[John Smith]/4/"),
        ("i8 line", "3 \tJohn \t\n", "3/[John \t]/"),
        ("i8 line", "3 \u{3000}x\x1ay\x1a\nz", "3/[\u{3000}x\x1ay\x1a]/"),
        ("line line line", "\n\n x\n", "[]/[]/[ x]/"),
        ("each line", " a\n\n  b\n \n c d\n\n", "[ a]/[]/[  b]/[ ]/[ c d]/"),
        ("each word line", "a \n b\nc\n\n", "a/[ b]/c/[]/"),
    ] {
        let windows_input = format!("\u{feff}{}\x1a", input.replace('\n', "\r\n"));
        for text in [input, &windows_input] {
            for chunk_size in [1, 2, 3, 100] {
                let output =
                    driver.run_with_chunked_stdin(calls, text, chunk_size).assert_output(0, &[]);
                assert_eq!(
                    output.stdout.replace('\n', "/"),
                    expected,
                    "{text:?}, chunk size {chunk_size}"
                );
            }
        }
    }
    driver.run("line line", "a\n").assert_output(2, &["found EOF (end of input)"]);
    driver.run("each line i8", "a\n1\n\n\n").assert_output(0, &[]);
    driver.run("each line i8", "a\n1\n\nx\n").assert_output(2, &["line 4: ", "found \"x\""]);
}

#[test]
fn long_tokens_and_separators_cross_buffer_boundaries() {
    let driver = IoDriver::new();
    for length in [65_535, 65_536, 131_070, 131_071, 131_072, 131_073, 400_000] {
        let token = "汉".to_string() + &"a".repeat(length - 3);
        let separator = "\n".repeat(length);
        let text = format!("{token} {token}  {token}{separator}b");
        assert!(driver.run("each word", &text).stdout == format!("{token}\n").repeat(3) + "b\n");
        assert!(driver.run("line", &text).stdout == format!("[{token} {token}  {token}]\n"));
        let line = format!("line {}: ", 2 * length + 1);
        driver
            .run("each i8", format!("1{separator}12{separator}x{separator}"))
            .assert_output(2, &["1\n12\n", &line]);
        driver.run("each i8", format!("1{separator}\x1a")).assert_output(0, &["1\n"]);

        let output = driver.run("each i8", format!("{separator}{}7 8", "0".repeat(length - 1)));
        if length <= 65_536 {
            assert_eq!(output.stdout, "7\n8\n");
        } else {
            assert_eq!(output.assert_output(2, &["over 65536 bytes"]).stdout, "");
        }
    }
    driver.run("word", "a".repeat((1 << 26) + 1)).assert_output(2, &["at most 67108864 bytes"]);
}

#[test]
fn read_line_preserves_leading_whitespace() {
    let driver = IoDriver::new();
    let spaces = " ".repeat(300_000);
    let output = driver.run("each line", format!("a\n{spaces}\n{spaces}b{spaces}\n"));
    assert!(output.stdout == format!("[a]\n[{spaces}]\n[{spaces}b{spaces}]\n"));

    // Rescanning the whitespace on each read would take quadratic time here.
    let output = driver.run("each line", "\n".repeat(1_000_000) + "x");
    assert!(output.stdout == "[]\n".repeat(1_000_000) + "[x]\n");
    driver
        .run_with_chunked_stdin("each i8", format!("1{spaces}2"), 2)
        .assert_output(0, &["1\n2\n"]);

    let oversized_input = format!("1{}2", " ".repeat(65 << 20));
    driver
        .run("each i8", oversized_input)
        .assert_output(2, &["1\n", "whitespace of at most 67108864 bytes"]);
}

#[test]
fn reject_reports_last_array_value() {
    let text = format!("40\n{}\n{}", join(1..=40, "\n"), "0 ".repeat(100));
    for driver in [IoDriver::new(), IoDriver::without_simd()] {
        driver
            .run("Any at_end reject", &text)
            .assert_output(2, &["line 41: expected x, found \"40\""]);
    }
}

#[test]
fn exit_and_panic_flush_output() {
    let driver = IoDriver::new();
    assert_eq!(driver.run("i8 exit i8", "5 6").assert_output(0, &[]).stdout, "5\n");
    assert_eq!(
        driver.run("i8 i8 panic", "5 6\n").assert_output(101, &["deliberate panic"]).stdout,
        "5\n6\n"
    );
}

#[test]
fn memo_preserves_order_of_direct_and_cached_output() {
    let driver = IoDriver::new();
    let format_expected =
        |width: usize| format!("first\nsecond\n{}\ninside\n", "x".repeat(width)).repeat(2);
    let mut random = Random(3);
    let boundary_widths = [0, 1, 504, 505, 3000, 32_760, 32_761, 140_000];
    let widths: Vec<usize> = (0..400).map(|_| random.choose(&boundary_widths)).collect();
    let expected: String = widths.iter().copied().map(format_expected).collect();
    assert!(driver.run("memo twice", join(&widths, " ")).assert_output(0, &[]).stdout == expected);
    for (last_call, status) in [("exit", 0), ("panic", 101), ("reject", 2)] {
        let output =
            driver.run(&format!("memo twice {last_call}"), "3000 1").assert_output(status, &[]);
        assert_eq!(output.stdout, format_expected(3000));
    }
}

#[test]
fn unrelated_io_error_is_reported_with_its_own_message() {
    let driver = IoDriver::new();
    for (call, message) in [
        ("missing_file", "No such file or directory (os error 2)"),
        ("broken_pipe", "the helper exited"),
    ] {
        for mode in ["", "each ", "memo "] {
            let stderr = format!("driver: {message}\n");
            let expected = CommandOutput { status: 1, stdout: "5\n".into(), stderr };
            assert_eq!(driver.run(&format!("{mode}i8 {call}"), "5\n"), expected);
        }
    }
}

#[test]
fn closed_stdout_does_not_hide_another_error() {
    let driver = IoDriver::new();
    for (calls, status, message) in [
        ("i8 missing_file", 1, "No such file or directory"),
        ("i8 broken_pipe", 1, "the helper exited"),
        ("i8 ignore_flush broken_pipe", 1, "the helper exited"),
        ("memo i8 missing_file", 1, "No such file or directory"),
        ("i8 reject", 2, "expected x, found \"5\""),
    ] {
        // Each write fails with EPIPE. Unlike closing a pipe, this cannot race with a fork.
        let (_parent_socket, child_socket) = UnixStream::pair().unwrap();
        child_socket.shutdown(Shutdown::Write).unwrap();
        let mut child =
            driver.create_command(calls).stdout(OwnedFd::from(child_socket)).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"5\n").unwrap();
        CommandOutput::from(child.wait_with_output().unwrap()).assert_output(status, &[message]);
    }
}
