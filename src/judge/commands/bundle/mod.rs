//! `judge bundle`: combines a solution and the library code that it uses into one source file.

mod items;
mod lexer;
mod load;
mod prune;
mod render;
mod verify;

use crate::args::{require_operands, Arg, ArgParser};
use crate::error::Result;
use crate::project::Project;
use crate::settings::Settings;
use crate::terminal::{print, print_warning};
use std::path::Path;
use std::process::ExitCode;

/// The source size limit of Codeforces, in bytes. No other supported judge has a lower one.
const SOURCE_SIZE_LIMIT: usize = 64_000;

pub fn run(mut args: ArgParser) -> Result<ExitCode> {
    let mut operands = Vec::new();
    let mut settings = Settings::default();
    let mut should_verify = true;
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Operand(operand) => operands.push(operand),
            Arg::Option("--no-check") => should_verify = false,
            Arg::Option(_) => settings.parse_option(&mut args, Path::new(""))?,
        }
    }
    let [name] = require_operands(operands, "one problem name")?;
    let project = Project::find();
    let problem = project.require_problem(&name)?;
    let solution = load::load_crate(&project.source_path(problem), true)?;
    let mut library = load::load_crate(&project.root.join("src/lib.rs"), false)?;
    prune::prune(&mut library, &solution);
    let source = render::render(&solution, &library)?;
    if should_verify && !verify::verify_bundle(&project, problem, &settings, &source)? {
        return Ok(ExitCode::FAILURE);
    }
    if source.len() > SOURCE_SIZE_LIMIT {
        let byte_count = source.len();
        let limit = format!("the source size limit of some judges ({SOURCE_SIZE_LIMIT} bytes)");
        print_warning(&format!("the bundle has {byte_count} bytes, which exceeds {limit}"));
    }
    print(&source)?;
    Ok(ExitCode::SUCCESS)
}
