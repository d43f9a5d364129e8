//! Model-based fuzzing of random sequences of `io` reads, on non-ASCII input.
//!
//! The model generates the input one call at a time, so it knows each call's expected result.

use crate::support::driver::IoDriver;
use crate::support::{join, Random};

const FRAGMENTS: [&str; 10] = ["a", "7", "-", "é", "ÿ", "汉", "😀", "\u{a0}", "\u{3000}", "José"];
const SEPARATORS: [&str; 6] = [" ", " ", "\t", "\n", "\r\n", " \n\n  "];

struct Model {
    random: Random,
    input: String,
    calls: Vec<&'static str>,
    expected: String,
    /// True after a `read_line` call, whose line still needs its terminator.
    needs_newline: bool,
}

impl Model {
    fn record_call(&mut self, call: &'static str, result: String) {
        self.calls.push(call);
        self.expected += &(result + "\n");
    }

    fn generate_word(&mut self) -> String {
        let length = 1 + self.random.next_below(12);
        (0..length).map(|_| self.random.choose(&FRAGMENTS)).collect()
    }

    fn generate_integer(&mut self) -> i64 {
        let bit_length = self.random.choose(&[1, 3, 10, 30, 63]);
        self.random.next_with_bit_length(bit_length) as i64 * self.random.choose(&[1, 1, -1])
    }

    fn write_token(&mut self, token: impl ToString) {
        if std::mem::take(&mut self.needs_newline) {
            self.input += "\n";
        }
        self.input += self.random.choose(&SEPARATORS);
        self.input += &token.to_string();
    }

    fn add_line(&mut self) {
        let whitespace = self.random.choose(&["", " ", "\t  "]);
        let text = format!("{} {}{whitespace}", self.generate_word(), self.generate_word());
        let is_remainder = !self.needs_newline && self.random.next_below(2) == 0;
        let line = if is_remainder {
            self.input += " \t";
            text
        } else {
            self.input += self.random.choose(&["\n", "\r\n"]);
            whitespace.to_string() + self.random.choose(&[&text, ""])
        };
        self.input += &line;
        self.record_call("line", format!("[{line}]"));
        self.needs_newline = true;
    }

    fn add_array(&mut self) {
        let count = self.random.next_below(60);
        let values: Vec<i64> = (0..count).map(|_| self.generate_integer()).collect();
        self.write_token(count);
        for value in &values {
            self.write_token(value);
        }
        self.record_call("Any", format!("{values:?}"));
    }

    fn add_word(&mut self) {
        let word = self.generate_word();
        self.write_token(&word);
        self.record_call("word", word);
    }

    fn add_random_call(&mut self) {
        match self.random.next_below(5) {
            0 => self.add_word(),
            1 => self.add_line(),
            2 => self.add_array(),
            3 => self.record_call("at_end", false.to_string()),
            _ => {
                let integer = self.generate_integer();
                self.write_token(integer);
                self.record_call("i64", integer.to_string());
            }
        }
    }
}

#[test]
fn random_call_sequences_match_model() {
    for driver in [IoDriver::new(), IoDriver::without_simd()] {
        for seed in 0..100 {
            let mut model = Model {
                random: Random(seed),
                input: String::new(),
                calls: Vec::new(),
                expected: String::new(),
                needs_newline: false,
            };
            model.add_word();
            (0..60).for_each(|_| model.add_random_call());
            model.add_word();

            // The last call fails, and its message reports the current line number.
            let calls = join(&model.calls, " ") + " reject";
            let line = format!("line {}: ", 1 + model.input.matches('\n').count());
            let file_output = driver.run(&calls, &model.input);
            let chunked_output =
                driver.run_with_chunked_stdin(&calls, &model.input, 1 + 3 * seed as usize);
            for output in [file_output, chunked_output] {
                assert_eq!(output.assert_output(2, &[&line]).stdout, model.expected, "seed {seed}");
            }
        }
    }
}
