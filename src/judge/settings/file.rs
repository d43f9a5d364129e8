//! Parsing a problem's `options` file.

use super::Settings;
use crate::args::{Arg, ArgParser};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::fs::read_utf8;
use std::ffi::OsString;
use std::path::Path;

const FILE_NAME: &str = "options";

/// Reads the `options` file in `directory`. If it does not exist, every setting is unset.
pub fn read_settings(directory: &Path) -> Result<Settings> {
    let file = directory.join(FILE_NAME);
    let mut settings = Settings::default();
    if !file.is_file() {
        return Ok(settings);
    }
    let text = read_utf8(&file)?;
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line_number, line) in (1..).zip(lines) {
        let result = parse_line(&mut settings, line, directory);
        result.map_err(|error| format!("{}:{line_number}: {error}", escape_os_str(&file)))?;
    }
    Ok(settings)
}

fn parse_line(settings: &mut Settings, line: &str, directory: &Path) -> Result<()> {
    let mut args = ArgParser::new(FILE_NAME, split_args(line)?);
    while let Some(arg) = args.next()? {
        if let Arg::Operand(operand) = arg {
            let hint = "quote a command that contains spaces";
            return Err(
                format!("expected an option, found {}; {hint}", escape_os_str(operand)).into()
            );
        }
        settings.parse_stress_option(&mut args, directory)?;
    }
    Ok(())
}

/// Splits `line` into arguments at unquoted whitespace. `#` starts a comment.
fn split_args(line: &str) -> Result<Vec<OsString>> {
    let mut args = Vec::new();
    let mut arg = String::new();
    let mut quote = None;
    for character in line.chars().chain([' ']) {
        match (quote, character) {
            (None, '#') if arg.is_empty() => break,
            (None, '\'' | '"') => quote = Some(character),
            (None, _) if character.is_whitespace() => args.push(std::mem::take(&mut arg)),
            _ if quote == Some(character) => quote = None,
            _ => arg.push(character),
        }
    }
    if quote.is_some() {
        return Err("unterminated quote".into());
    }
    Ok(args.into_iter().filter(|arg| !arg.is_empty()).map(OsString::from).collect())
}
