//! Differential tests of the AVX2 and scalar array parsers against `Io::read`.

use crate::support::driver::IoDriver;
use crate::support::{format_length_prefixed, Random};
use oj::io::array::Order;

const CORRUPT_TOKENS: [&[u8]; 18] = [
    b"-",
    b"+",
    b"--",
    b" - ",
    b" ",
    b"\n",
    b"x",
    b"/",
    b":",
    b".",
    b"\0",
    b"\x1a",
    b"\x80",
    b"\xb0",
    b"\x08",
    b"0000000000000000000000000000000000000000",
    b" 9223372036854775808 ",
    b" 18446744073709551617 ",
];

#[test]
fn avx2_parser_matches_single_reads() {
    assert_matches_single_reads(&IoDriver::new());
}

#[test]
fn scalar_parser_matches_single_reads() {
    assert_matches_single_reads(&IoDriver::without_simd());
}

/// Tests valid and corrupted arrays, at every alignment.
fn assert_matches_single_reads(driver: &IoDriver) {
    let mut random = Random(9);
    for iteration in 0..64 * 5 {
        let count = if iteration % 61 == 0 { 20_000 } else { random.next_below(200) };
        let max_bit_length = 1 + random.next_below(63);
        let order = random.choose(&[Order::Any, Order::Sorted, Order::Increasing]);
        let generate_value = |i: usize| {
            random.next_with_bit_length(1 + (i + iteration) % max_bit_length) as i64
                * random.choose(&[1, -1])
        };
        let mut values: Vec<i64> = (0..count).map(generate_value).collect();
        if iteration % 7 == 0 {
            values.extend([
                i64::MIN,
                i64::MAX,
                0,
                9_219_999_999_999_999_999,
                -9_220_000_000_000_000_000,
            ]);
        }
        if order != Order::Any {
            values.sort_unstable();
        }
        if order == Order::Increasing {
            values.dedup();
        }

        let mut text = format!("{} {}", values.len(), " ".repeat(iteration % 64));
        let width = random.choose(&[0, 0, 0, 8, 16, 17, 23, 24, 25]);
        for value in &values {
            text += &format!(
                "{value:0width$}{}",
                random.choose(&[" ", " ", "\n", "\r\n", "\t", " \x0b\x0c\n\n"])
            );
        }
        let mut text = (text + &"end ".repeat(random.next_below(30))).into_bytes();
        // The last call fails, and its message reports the current token and line number.
        let calls = format!("{order:?} i8");
        assert_eq!(driver.run(&calls, &text).stdout, format!("{values:?}\n"));

        for _ in 0..3 {
            // The array parsers need blocks of 64 bytes, so `Io::read` parses all of this.
            let expected = driver.run_with_chunked_stdin(&calls, &text, 16);
            assert_eq!(driver.run(&calls, &text), expected, "iteration {iteration}");
            assert_eq!(
                driver.run_with_chunked_stdin(&calls, &text, 100 + iteration % 200),
                expected
            );
            let index = random.next_below(text.len() + 1);
            text.splice(index..index, random.choose(&CORRUPT_TOKENS).iter().copied());
        }
    }
}

#[test]
fn order_violation_is_detected_at_any_index() {
    assert_detects_order_violations(&IoDriver::new());
    assert_detects_order_violations(&IoDriver::without_simd());
}

fn assert_detects_order_violations(driver: &IoDriver) {
    for index in (1..100).chain(1000..1100) {
        for (decrement, order, order_name) in
            [(1, Order::Increasing, "strictly increasing"), (2, Order::Sorted, "non-decreasing")]
        {
            let text: String = (0..1200)
                .map(|i| format!("{}\n", if i == index { i - decrement } else { i }))
                .collect();
            let expected =
                format!("expected a value in {order_name} order (previous: {})", index - 1);
            let message =
                format!("line {}: {expected}, found \"{}\"", index + 2, index - decrement);
            driver
                .run(&format!("{order:?}"), format!("1200\n{text}"))
                .assert_output(2, &[&message]);
        }
    }
}

/// The scalar parser would return all values as one chunk. The AVX2 parser returns a multiple of 4.
#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_parser_is_used_when_available() {
    let lengths = IoDriver::new()
        .run("chunks", format_length_prefixed(&[-123_456; 1003]))
        .assert_output(0, &[])
        .stdout;
    let max_length =
        lengths.split_whitespace().map(|token| token.parse::<usize>().unwrap()).max().unwrap();
    assert_eq!(
        max_length > 900 && max_length % 4 == 0,
        is_x86_feature_detected!("avx2"),
        "{lengths}"
    );
}

#[test]
fn preceding_text_does_not_affect_array_values() {
    let driver = IoDriver::new();
    let values: Vec<i64> = (1..=40).collect();
    for name in ["José", "汉诺塔", "ÿ", "a-", "99x"] {
        let text = format!(
            "The marks of the spring term, class 3\n{name}\n{}",
            format_length_prefixed(&values)
        );
        driver.run("line word Any", text).assert_output(0, &[&format!("{values:?}")]);
    }
}
