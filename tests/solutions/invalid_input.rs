//! Invalid input gives one line on stderr and exit status 2, after the earlier answers.

use crate::support::{
    create_piped_command, get_binary_path, list_all_inputs, list_builtin_problems, run_with_stdin,
    CommandOutput, Random,
};
use std::io::{Read, Write};

#[track_caller]
fn assert_rejects(problem: &str, input: impl AsRef<[u8]>, stdout: &str, message: &str) {
    let expected = CommandOutput {
        status: 2,
        stdout: stdout.into(),
        stderr: format!("{problem}: {message}\n"),
    };
    assert_eq!(run_with_stdin(&get_binary_path(problem), input.as_ref()), expected);
}

#[test]
fn reports_invalid_token_with_line_number() {
    let utf16 = "UTF-16 text; save the file as UTF-8";
    let truncated = format!("\"{}\"...", "7".repeat(32));
    for (token, found) in [
        (&b"abc"[..], r#""abc""#),
        (b"3.5", r#""3.5""#),
        (b"65", r#""65""#),
        (b"-1", r#""-1""#),
        (b"+", r#""+""#),
        (b"18446744073709551617", r#""18446744073709551617""#),
        (b"\x1b[31m", r#""\u{1b}[31m""#),
        (b"2\xc2\xa0", r#""2\u{a0}""#),
        (b"2\x1a3", r#""2\u{1a}3""#),
        (b"\x1a 3", r#""\u{1a}""#),
        (&[b'7'; 500], &truncated),
        (b"\xff\xfe3\0", utf16),
        (b"\xfe\xff\x003", utf16),
        (b"3\0\r\0", utf16),
    ] {
        let message = format!("line 2: expected the number of discs (0 to 64), found {found}");
        assert_rejects(
            "hanoi",
            [b"1\r\n", token, b"\r\n1"].concat(),
            "Move sheet 1 from A to C\n",
            &message,
        );
    }
}

#[test]
fn rejects_truncated_case() {
    let eggs = "the number of eggs (1 to 18446744073709551615)";
    assert_rejects(
        "egg_drop",
        "100 2\n100\n\n",
        "14\n",
        &format!("line 2: expected {eggs}, found EOF (end of input)"),
    );
    assert_rejects("egg_drop", "100 0", "", &format!("line 1: expected {eggs}, found \"0\""));
    for (problem, input) in [("magic_index", "99999999999 1 2 3"), ("egg_power", "99999999999 1 1")]
    {
        run_with_stdin(&get_binary_path(problem), input.as_bytes())
            .assert_output(2, &["found EOF (end of input)"]);
    }
    for problem in list_builtin_problems() {
        for input in ["", " \r\n", "\u{feff}", "\x1a"] {
            run_with_stdin(&get_binary_path(&problem), input.as_bytes())
                .assert_output(2, &["line 1: ", "found EOF (end of input)"]);
        }
    }
}

#[test]
fn rejects_constraint_violations() {
    let duplicate = "each disc once, found disc 1 twice";
    let missing = "each disc once, found no disc 1";
    for (problem, input, expected) in [
        ("hanoi_nth_move", "3 8", "the move number (1 to 7), found \"8\""),
        ("hanoi_picture", "11", "the number of discs (0 to 10), found \"11\""),
        ("hanoi_count", "100001", "the number of discs (0 to 100000), found \"100001\""),
        ("hanoi_between", "2 1 1 1 1 0", duplicate),
        ("hanoi_between", "2 2 1 2 0 0 0 1 2 0", missing),
        ("hanoi_remaining", "1 1 2 2 1 0", duplicate),
        ("hanoi_remaining", "2 2 3 0 0", missing),
        ("hanoi_remaining", "0 0 0", missing),
        ("hanoi_progress", "1 4", "a peg (1 to 3), found \"4\""),
        ("hanoi_priority", "1 AB ab", "a move that is not a duplicate, found \"ab\""),
        ("hanoi_priority", "1 AA", "a move (AB, AC, BA, BC, CA or CB), found \"AA\""),
        ("two_eggs_dp", "10001", "the number of floors (0 to 10000), found \"10001\""),
        ("egg_drop_dp", "100001 2", "the number of floors (0 to 100000), found \"100001\""),
        ("egg_eagle", "0 5", "0 floors for 0 eggs, found \"5\""),
        ("egg_codejam", "1 7 3 2", "at most the 6 floors that D and B cover, found 7"),
        ("magic_index", "3 0 5 4", "a value in non-decreasing order (previous: 5), found \"4\""),
        (
            "magic_index_queries",
            "2 5 5 0",
            "a value in strictly increasing order (previous: 5), found \"5\"",
        ),
    ] {
        assert_rejects(problem, input, "", &format!("line 1: expected {expected}"));
    }
}

#[test]
fn rejects_infinite_token() {
    let dev_zero = std::fs::File::open("/dev/zero").unwrap();
    CommandOutput::from(
        create_piped_command(&get_binary_path("hanoi")).stdin(dev_zero).output().unwrap(),
    )
    .assert_output(2, &["found over 65536 bytes"]);
}

#[test]
fn corrupted_input_never_panics() {
    let mut random = Random(13);
    for problem in list_builtin_problems() {
        let samples: Vec<_> =
            list_all_inputs(&problem).iter().map(|path| std::fs::read(path).unwrap()).collect();
        for iteration in 0..40 {
            let mut input = samples[iteration % samples.len()].clone();
            input.truncate(2000);
            for _ in 0..1 + iteration % 4 * iteration {
                let index = random.next_below(input.len());
                input[index] = if iteration % 3 == 0 {
                    random.next() as u8
                } else {
                    random.choose(b"0123456789 \n-")
                };
            }
            let mut child = create_piped_command(&get_binary_path(&problem)).spawn().unwrap();
            child.stdin.take().unwrap().write_all(&input).unwrap();
            // Valid input can produce huge output. Closing the pipe terminates the solution.
            child.stdout.take().unwrap().take(1 << 16).read_to_end(&mut Vec::new()).unwrap();
            let CommandOutput { status, stderr, .. } = child.wait_with_output().unwrap().into();
            assert!(
                matches!((status, stderr.lines().count()), (0, 0) | (2, 1)),
                "{problem}: {stderr}"
            );
        }
    }
}
