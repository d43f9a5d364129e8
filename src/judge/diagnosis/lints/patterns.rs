//! The token patterns of the lint table. Each tests the token at `index`.

use crate::compile::TokenStream;

const C_INPUT_FUNCTIONS: [&str; 3] = ["scanf", "getchar", "gets"];
const C_OUTPUT_FUNCTIONS: [&str; 3] = ["printf", "putchar", "puts"];
const JAVA_WRITERS: [&str; 4] =
    ["PrintWriter", "BufferedWriter", "OutputStreamWriter", "BufferedOutputStream"];

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{205f}'..='\u{2069}' | '\u{feff}')
}

pub fn is_full_width(character: char) -> bool {
    let is_full_width_ascii = ('\u{ff01}'..='\u{ff5e}').contains(&character);
    let is_cjk_punctuation = ('\u{3000}'..='\u{3011}').contains(&character);
    // In a GBK file, this punctuation is invalid UTF-8.
    is_full_width_ascii
        || is_cjk_punctuation
        || "‘’“”—…".contains(character)
        || character == char::REPLACEMENT_CHARACTER
}

pub fn is_windows_include(tokens: &TokenStream, index: usize) -> bool {
    tokens
        .parse_include(index)
        .is_some_and(|header| matches!(header.to_lowercase().as_str(), "conio.h" | "windows.h"))
}

pub fn is_cpp_syntax(tokens: &TokenStream, index: usize) -> bool {
    let sequences: [&[&str]; 4] =
        [&["using", "namespace"], &["std", ":", ":"], &["cout", "<", "<"], &["cin", ">", ">"]];
    tokens
        .parse_include(index)
        .is_some_and(|header| header == "bits/stdc++.h" || !header.contains('.'))
        || sequences.iter().any(|sequence| tokens.matches_at(index, sequence))
}

pub fn is_main_with_redefined_int(tokens: &TokenStream, index: usize) -> bool {
    index > 0
        && tokens.matches_at(index - 1, &["int", "main"])
        && tokens.contains_sequence(&["#", "define", "int"])
}

pub fn is_freopen_of_judged_stream(tokens: &TokenStream, index: usize) -> bool {
    tokens.matches_at(index, &["freopen", "("])
        && (index..tokens.skip_parentheses(index + 1)).any(|argument_index| {
            matches!(tokens.text(argument_index), "stdin" | "stdout" | "__stdinp" | "__stdoutp")
        })
}

/// Matches `NAME` in `NAME = new PrintWriter(…)`, if it is written to and nothing flushes it.
pub fn is_unflushed_writer(tokens: &TokenStream, index: usize) -> bool {
    if !tokens.matches_at(index + 1, &["=", "new"])
        || !JAVA_WRITERS.contains(&tokens.text(index + 3))
    {
        return false;
    }
    let calls = |method: &str| tokens.contains_sequence(&[tokens.text(index), ".", method]);
    let has_auto_flush = tokens.text(tokens.skip_parentheses(index + 4) - 2) == "true";
    let is_try_resource = (0..index).any(|start| {
        tokens.matches_at(start, &["try", "("]) && index < tokens.skip_parentheses(start + 1)
    });
    ["print", "println", "printf", "write", "append"].into_iter().any(calls)
        && !(calls("close")
            || tokens.contains_sequence(&["flush"])
            || has_auto_flush
            || is_try_resource)
}

/// Matches `sync_with_stdio(false)`, if one stream is used through both C and C++ functions.
pub fn is_unsynchronized_mixed_io(tokens: &TokenStream, index: usize) -> bool {
    if !tokens.matches_at(index, &["sync_with_stdio", "("])
        || !matches!(tokens.text(index + 2), "false" | "0")
    {
        return false;
    }
    let calls = |function: &str| tokens.contains_sequence(&[function, "("]);
    let reads_cin =
        tokens.contains_sequence(&["cin", ">", ">"]) || tokens.contains_sequence(&["cin", ","]);
    let writes_cout = tokens.contains_sequence(&["cout", "<", "<"]);
    reads_cin && C_INPUT_FUNCTIONS.into_iter().any(calls)
        || writes_cout && C_OUTPUT_FUNCTIONS.into_iter().any(calls)
}

/// Matches `while (scanf(…))`, unless its body begins by testing for a sentinel value.
pub fn is_scanf_loop_ignoring_eof(tokens: &TokenStream, index: usize) -> bool {
    if !tokens.matches_at(index, &["while", "(", "scanf"]) {
        return false;
    }
    let condition_end = tokens.skip_parentheses(index + 3);
    let skip_brace = |start: usize| start + usize::from(tokens.text(start) == "{");
    let body_start = skip_brace(condition_end + 1);
    let has_sentinel_test = tokens.text(body_start) == "if"
        && matches!(
            tokens.text(skip_brace(tokens.skip_parentheses(body_start + 1))),
            "break" | "return"
        );
    tokens.text(condition_end) == ")" && !has_sentinel_test
}
