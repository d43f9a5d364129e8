//! A local judge: runs programs on test cases, stress-tests them, and prepares submissions.
//!
//! The four commands are in `commands`. None imports another; they share the other modules.

// The judge is never submitted, so it may use everything in Rust 1.75.
#![allow(clippy::incompatible_msrv)]

mod args;
mod cases;
mod commands;
mod compile;
mod diagnosis;
mod error;
mod escape;
mod excerpt;
mod fs;
mod grade;
mod jobs;
mod languages;
mod online_judge;
mod parallel;
mod project;
mod report;
mod run;
mod settings;
mod sites;
mod sys;
mod terminal;

use args::ArgParser;
use error::Result;
use escape::{escape_os_str, format_suggestion};
use std::ffi::OsString;
use std::process::ExitCode;
use terminal::{print, print_warning};

fn main() -> ExitCode {
    sys::install_signal_handlers();
    let result = dispatch_command(std::env::args_os().skip(1).collect());
    // Destructors have now killed every child process and removed every temporary file.
    sys::reraise_pending_signal();
    match result {
        Ok(exit_code) => exit_code,
        Err(error) => {
            print_warning(&error.to_string());
            ExitCode::from(2)
        }
    }
}

/// Runs the command named by the first element of `argv`.
fn dispatch_command(argv: Vec<OsString>) -> Result<ExitCode> {
    let (command, command_args) = argv
        .split_first()
        .ok_or("missing command: expected test, stress, bundle or new; see --help")?;
    let has_flag = |flag: &str| argv.iter().take_while(|arg| *arg != "--").any(|arg| arg == flag);
    if command == "help" || has_flag("-h") || has_flag("--help") {
        print(include_str!("help.txt"))?;
        return Ok(ExitCode::SUCCESS);
    }
    if has_flag("--version") {
        print(concat!("judge ", env!("CARGO_PKG_VERSION"), "\n"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let name = escape_os_str(command);
    let args = ArgParser::new(&name, command_args.to_vec());
    match name.as_str() {
        "test" => commands::test::run(args),
        "stress" => commands::stress::run(args),
        "bundle" => commands::bundle::run(args),
        "new" => commands::new::run(args),
        "supervise" => run::supervisor::serve(),
        _ => {
            let hint = format_suggestion(&name, ["test", "stress", "bundle", "new"]);
            Err(format!("unknown command `{name}`{hint}").into())
        }
    }
}
