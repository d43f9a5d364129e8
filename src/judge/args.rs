//! Splitting a command line into options and operands, which each command then interprets.

use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::str::FromStr;

pub struct ArgParser {
    /// The name of the command, for error messages.
    command_name: String,
    args: std::vec::IntoIter<OsString>,
    /// The option that `next` returned last.
    option: String,
    /// The value of `option`, if it was in the same argument, as in `--jobs=2` or `-j2`.
    inline_value: Option<OsString>,
    /// Whether `--` has been read.
    options_ended: bool,
}

pub enum Arg<'a> {
    Operand(OsString),
    Option(&'a str),
}

impl ArgParser {
    pub fn new(command_name: &str, args: Vec<OsString>) -> ArgParser {
        ArgParser {
            command_name: command_name.into(),
            args: args.into_iter(),
            option: String::new(),
            inline_value: None,
            options_ended: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Arg<'_>>> {
        if self.inline_value.is_some() {
            return Err(format!("unexpected value for `{}`: it takes none", self.option).into());
        }
        let Some(arg) = self.args.next() else { return Ok(None) };
        let bytes = arg.as_bytes();
        let (name, inline_value) = match (bytes, bytes.iter().position(|&byte| byte == b'=')) {
            _ if self.options_ended => return Ok(Some(Arg::Operand(arg))),
            (b"--", _) => {
                self.options_ended = true;
                return self.next();
            }
            ([b'-', b'-', ..], Some(offset)) => (&bytes[..offset], Some(&bytes[offset + 1..])),
            ([b'-', b'-', ..] | [b'-', _], _) => (bytes, None),
            ([b'-', _, value @ ..], _) => (&bytes[..2], Some(value)),
            _ => return Ok(Some(Arg::Operand(arg))),
        };
        self.option = escape_os_str(OsStr::from_bytes(name));
        self.inline_value = inline_value.map(|value| OsStr::from_bytes(value).into());
        Ok(Some(Arg::Option(&self.option)))
    }

    pub fn option(&self) -> &str {
        &self.option
    }

    /// Consumes the value of the current option.
    pub fn take_value(&mut self) -> Result<OsString> {
        let value = self.inline_value.take().or_else(|| self.args.next());
        value.ok_or_else(|| format!("missing value for `{}`", self.option).into())
    }

    /// Consumes the value and applies `parse`. `expected` describes valid values, for the error.
    pub fn parse_value<T>(
        &mut self,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let text = escape_os_str(self.take_value()?);
        let option = &self.option;
        parse(&text).ok_or_else(|| {
            format!("invalid value \"{text}\" for `{option}`: expected {expected}").into()
        })
    }

    pub fn parse_number<T>(&mut self, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.parse_value(&expected, |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// Consumes the value and returns the element of `choices` with that name.
    pub fn parse_choice<T: Copy>(
        &mut self,
        choices: &[T],
        get_name: fn(T) -> &'static str,
    ) -> Result<T> {
        let names: Vec<&str> = choices.iter().copied().map(get_name).collect();
        let find_choice =
            |text: &str| choices.iter().copied().find(|&choice| get_name(choice) == text);
        self.parse_value(&format!("one of {}", names.join(", ")), find_choice)
    }

    pub fn make_unknown_option_error(&self) -> Error {
        format!("unknown option `{}` for `{}`; see --help", self.option, self.command_name).into()
    }
}

/// Requires exactly `N` `operands`. `expected` describes them, for the error.
pub fn require_operands<const N: usize>(
    operands: Vec<OsString>,
    expected: &str,
) -> Result<[OsString; N]> {
    operands
        .try_into()
        .map_err(|_| format!("wrong number of arguments: expected {expected}; see --help").into())
}
