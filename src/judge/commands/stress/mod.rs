//! `judge stress`: runs a candidate and a reference on generated inputs until they disagree.

mod differential;
mod duplicates;
mod input_edit;
mod search;
mod shrink;

use crate::args::{require_operands, Arg, ArgParser};
use crate::cases::TestCase;
use crate::compile::{prepare_helper, ProgramSpec};
use crate::diagnosis::{diagnose_compile_error, diagnose_failure, GradedCase, Target};
use crate::error::{with_path_context, Result};
use crate::escape::{escape_os_str, pluralize};
use crate::fs::write_new;
use crate::grade::{CaseResult, Grader};
use crate::project::Project;
use crate::report;
use crate::run::{Runner, TempDir};
use crate::settings::Settings;
use crate::terminal::print;
use differential::{Counterexample, DifferentialTester};
use search::Failure;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const DEFAULT_SEED_COUNT: u64 = 1000;
const DEFAULT_OUTPUT_DIRECTORY: &str = "stress-found";

struct Options {
    generator: OsString,
    reference: OsString,
    candidate: OsString,
    seed_count: u64,
    /// The directory in which the failing test case is saved.
    output_directory: PathBuf,
    settings: Settings,
}

pub fn run(args: ArgParser) -> Result<ExitCode> {
    let options = parse_options(args)?;
    let project = Project::find();
    let base_directory = Path::new("");
    let candidate_spec = ProgramSpec::from_command(&project, &options.candidate, base_directory);
    let reference_spec = ProgramSpec::from_command(&project, &options.reference, base_directory);
    let settings = options.settings.merge_problem_options(&project, candidate_spec.problem())?;
    let settings = settings.merge_problem_options(&project, reference_spec.problem())?;
    let config = settings.resolve_config(&project)?;
    let compiled = candidate_spec.prepare(&project, config.site)?;
    if let Some(hint) = compiled.format_standard_hint() {
        print(&format!("note: {hint}\n"))?;
    }
    let candidate = match &compiled.result {
        Ok(program) => program.clone(),
        Err(compile_error) => {
            print(&report::format_compile_error(&options.candidate, &compile_error.text))?;
            print(&report::format_diagnostics(&diagnose_compile_error(&compiled)))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let mut tester = DifferentialTester {
        generator: prepare_helper(&project, &options.generator, base_directory)?,
        validator: settings.validator.map(|spec| spec.prepare(&project)).transpose()?,
        reference: prepare_helper(&project, &options.reference, base_directory)?,
        candidate,
        config,
        runner: Runner::new()?,
        grader: Grader::new()?,
        temp_dir: TempDir::new()?,
        seen_input_hashes: HashSet::new(),
    };
    let Some(failure) = search::find_first_failure(&mut tester, options.seed_count)? else {
        let passed_count = tester.seen_input_hashes.len();
        let seeds = pluralize(options.seed_count as usize, "seed");
        print(&format!("{seeds} gave {}\n", pluralize(passed_count, "distinct input")))?;
        print(&format!("{passed_count} passed, 0 failed\n"))?;
        return Ok(ExitCode::SUCCESS);
    };

    let (case, case_result) = minimize_and_save(&mut tester, failure, &options)?;
    print(&report::format_failure(&case.input, &case_result.check_result)?)?;
    print(&report::format_rerun_command(
        &build_rerun_args(&options, &candidate_spec, &reference_spec),
        &case.input,
    ))?;
    let failure = GradedCase { case: &case, config: &tester.config, result: &case_result };
    let target = Target { project: &project, program: &compiled, background_build: None };
    print(&report::format_diagnostics(&diagnose_failure(target, &failure)))?;
    Ok(ExitCode::FAILURE)
}

/// Minimizes the input of `failure`, and saves it as a test case in `options.output_directory`.
fn minimize_and_save(
    tester: &mut DifferentialTester,
    mut failure: Failure,
    options: &Options,
) -> Result<(TestCase, CaseResult)> {
    let can_shrink = tester.validator.is_some();
    if !can_shrink {
        let later_seeds = failure.seed + 1..=options.seed_count;
        failure = search::find_shortest_failure(tester, failure, later_seeds);
    }
    let mut counterexample = failure.counterexample;
    let input_size = pluralize(counterexample.input.len(), "byte");
    print(&format!("seed {} fails, with {input_size} of input\n", failure.seed))?;

    let path = find_unused_path(&options.output_directory)?;
    if can_shrink {
        let unshrunk_case = save_case(path.with_extension("unshrunk.in"), &counterexample)?;
        let saved_path = escape_os_str(unshrunk_case.input);
        print(&format!("that input is saved as {saved_path}; now shrinking it\n"))?;
        counterexample = search::shrink_counterexample(tester, counterexample);
    }
    Ok((save_case(path, &counterexample)?, counterexample.case_result))
}

fn parse_options(mut args: ArgParser) -> Result<Options> {
    let mut operands = Vec::new();
    let mut generator = None;
    let mut seed_count = DEFAULT_SEED_COUNT;
    let mut output_directory = PathBuf::from(DEFAULT_OUTPUT_DIRECTORY);
    let mut settings = Settings::default();
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Operand(operand) => operands.push(operand),
            Arg::Option("--gen") => generator = Some(args.take_value()?),
            Arg::Option("--runs") => seed_count = args.parse_number(1..=u64::MAX)?,
            Arg::Option("--save") => output_directory = args.take_value()?.into(),
            Arg::Option(_) => settings.parse_stress_option(&mut args, Path::new(""))?,
        }
    }
    let [reference, candidate] = require_operands(operands, "a reference and a candidate")?;
    let generator = generator.ok_or("missing required option `--gen CMD`; see --help")?;
    Ok(Options { generator, reference, candidate, seed_count, output_directory, settings })
}

/// Builds the arguments of `judge test` that grade `candidate` with the same settings.
fn build_rerun_args(
    options: &Options,
    candidate: &ProgramSpec,
    reference: &ProgramSpec,
) -> Vec<OsString> {
    let mut args = Vec::new();
    if let Some(problem) = candidate.problem() {
        args.push(problem.into());
    } else {
        args.extend(reference.problem().map(OsString::from));
        args.extend(["-c".into(), options.candidate.clone()]);
    }
    args.extend(options.settings.to_args());
    args
}

/// Creates `output_directory`, and returns its path `N.in` with the lowest unused number `N`.
fn find_unused_path(output_directory: &Path) -> Result<PathBuf> {
    with_path_context(output_directory, std::fs::create_dir_all(output_directory))?;
    let extensions = ["in", "out", "ans", "unshrunk.in", "unshrunk.out"];
    let is_unused = |path: &PathBuf| {
        extensions.iter().all(|extension| !path.with_extension(extension).exists())
    };
    let mut paths = (1..).map(|number| output_directory.join(format!("{number}.in")));
    Ok(paths.find(is_unused).unwrap_or_default())
}

fn save_case(input: PathBuf, counterexample: &Counterexample) -> Result<TestCase> {
    let case = TestCase { answer: input.with_extension("out"), input };
    write_new(&case.input, &counterexample.input)?;
    write_new(&case.answer, &counterexample.expected)?;
    Ok(case)
}
