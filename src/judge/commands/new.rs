//! `judge new`: creates a solution from the template, with one test case that it passes.

use crate::args::{require_operands, Arg, ArgParser};
use crate::error::{with_path_context, Result};
use crate::escape::escape_os_str;
use crate::fs::write_new;
use crate::project::Project;
use crate::terminal::print;
use std::ffi::OsStr;
use std::fs;
use std::process::ExitCode;

/// Names that Cargo reserves, or that this project already uses.
const RESERVED_NAMES: [&str; 7] =
    ["build", "deps", "examples", "incremental", "judge", "oj", "options"];
const MAX_NAME_BYTES: usize = 64;

pub fn run(mut args: ArgParser) -> Result<ExitCode> {
    let mut operands = Vec::new();
    while let Some(arg) = args.next()? {
        let Arg::Operand(operand) = arg else { return Err(args.make_unknown_option_error()) };
        operands.push(operand);
    }
    let [name] = &require_operands(operands, "a name")?;
    let name = validate_name(name)?;

    let project = Project::find();
    project.require_checkout()?;
    let mut existing_names = project.problem_names().chain(RESERVED_NAMES);
    let normalized_name = normalize_name(name);
    if let Some(conflict) = existing_names.find(|other| normalize_name(other) == normalized_name) {
        return Err(format!("the name `{conflict}` already exists or is reserved").into());
    }
    let case_directory = project.cases_root().join(name);
    with_path_context(&case_directory, fs::create_dir(&case_directory))?;
    let files = [
        (project.source_path(name), include_str!("template.txt").replace("NAME", name)),
        (case_directory.join("example.in"), "1 2\n".into()),
        (case_directory.join("example.out"), "3\n".into()),
    ];
    for (path, text) in files {
        write_new(&path, text.as_bytes())?;
        let relative_path = path.strip_prefix(&project.root).unwrap_or(&path);
        print(&format!("wrote {}\n", escape_os_str(relative_path)))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn validate_name(name: &OsStr) -> Result<&str> {
    if let Some(name) = name.to_str().filter(|name| is_valid_name(name)) {
        return Ok(name);
    }
    let name = escape_os_str(name);
    let syntax = format!(
        "up to {MAX_NAME_BYTES} ASCII letters, digits, _ and -, with a letter or digit first"
    );
    Err(format!("invalid binary name \"{name}\": expected {syntax}").into())
}

fn is_valid_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        && name.len() <= MAX_NAME_BYTES
}

/// Cargo treats `-` as `_`, and file names on macOS are case-insensitive.
fn normalize_name(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}
