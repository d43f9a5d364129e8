//! The tokens of a C or C++ source file, before and after preprocessing.

use super::build_compiler_command;
use super::lexer::TokenStream;
use crate::compile::build_directory::BuildDirectory;
use crate::compile::Source;
use crate::error::Result;
use crate::fs::read_source;
use crate::run::CancellationToken;

const OUTPUT_FILE_NAME: &str = "preprocessed";

impl Source {
    /// Tokenizes the source file without preprocessing it.
    pub fn tokenize(&self) -> Result<TokenStream> {
        Ok(TokenStream::new(&read_source(&self.file)?, self.language.line_comment_prefix))
    }

    /// Runs the preprocessor and tokenizes its output: macros are expanded, and inactive `#if`
    /// branches are removed.
    pub fn preprocess(&self) -> Result<TokenStream> {
        let mut build_directory = BuildDirectory::new(self, &CancellationToken::default())?;
        let preprocessor = build_compiler_command(&mut build_directory, &["-O2", "-w", "-E"])?;
        let file_name = self.language.source_file_name;
        if !build_directory.run(&preprocessor.args([file_name, "-o", OUTPUT_FILE_NAME]))? {
            return Err("the preprocessor failed".into());
        }
        let output = read_source(&build_directory.join(OUTPUT_FILE_NAME))?;
        let main_text = extract_main_file_lines(&output, file_name);
        Ok(TokenStream::new(&main_text, self.language.line_comment_prefix))
    }
}

/// Extracts the lines of the preprocessor's `output` that come from `main_file`, and restores
/// their original line numbers.
fn extract_main_file_lines(output: &str, main_file: &str) -> String {
    let mut main_text = String::new();
    let mut next_line_number = 1;
    let mut is_main_file = false;
    for line in output.lines() {
        let Some((line_number, file_name)) = parse_linemarker(line) else {
            if is_main_file {
                main_text += line;
                main_text.push('\n');
                next_line_number += 1;
            }
            continue;
        };
        is_main_file = file_name == main_file;
        // Linemarkers split a line that expands a macro from a system header. Rejoin it.
        if is_main_file && line_number + 1 == next_line_number && main_text.pop().is_some() {
            main_text.push(' ');
            next_line_number -= 1;
        }
        while is_main_file && next_line_number < line_number {
            main_text.push('\n');
            next_line_number += 1;
        }
    }
    main_text
}

/// Parses a linemarker such as `# 12 "main.c"` into the next line's number and file name.
fn parse_linemarker(line: &str) -> Option<(usize, &str)> {
    let (line_number, remaining) = line.strip_prefix("# ")?.split_once(" \"")?;
    Some((line_number.parse().ok()?, remaining.split_once('"')?.0))
}
