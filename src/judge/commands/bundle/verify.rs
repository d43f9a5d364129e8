//! Compiling and grading a bundle before it is printed.

use crate::cases::{self, TestCase};
use crate::compile::{check_edition, CompiledProgram, Source};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::fs::write_new;
use crate::grade::JudgeConfig;
use crate::jobs::{run_jobs, Job, Schedule};
use crate::parallel::count_cpus;
use crate::project::Project;
use crate::report::{format_detailed_failures, format_failure_line};
use crate::run::TempDir;
use crate::settings::Settings;
use crate::terminal::print_warning;

/// A Rust edition other than 2021, and the online judges that use it.
struct Edition {
    year: u32,
    judges: &'static str,
}

const OTHER_EDITIONS: [Edition; 2] = [
    Edition { year: 2015, judges: "DOMjudge, HOJ, Hydro and Jutge" },
    Edition { year: 2024, judges: "Luogu and Codeforces (Rust 2024)" },
];

/// Whether `source` compiles as edition 2021 and passes the stored cases of `problem`. Failures
/// and warnings go to stderr.
pub fn verify_bundle(
    project: &Project,
    problem: &str,
    settings: &Settings,
    source: &str,
) -> Result<bool> {
    let config = settings.merge_problem_options(project, Some(problem))?.resolve_config(project)?;
    let cases = cases::require_cases(&[project.list_case_files(problem)?])?;
    let temp_dir = TempDir::new()?;
    let path = temp_dir.join("main.rs");
    write_new(&path, source.as_bytes())?;
    let source = Source::from_path(&path, project).ok_or("the bundle was not written")?;
    let shorten_path = |errors: &str| errors.replace(&escape_os_str(&path), "main.rs");

    let program = source.clone().compile()?;
    if let Err(error) = &program.result {
        let errors = shorten_path(&error.text);
        print_warning(&format!(
            "the bundle does not compile; --no-check prints it anyway\n{errors}"
        ));
        return Ok(false);
    }
    let report = grade_bundle(&program, &cases, &config)?;
    if !report.is_empty() {
        print_warning(&format!("the bundle fails its test cases\n{report}"));
        return Ok(false);
    }
    for Edition { year, judges } in OTHER_EDITIONS {
        if let Some(error) = check_edition(&source, year)? {
            let first_error =
                shorten_path(&error.text).lines().take(2).collect::<Vec<_>>().join("\n");
            print_warning(&format!(
                "{judges} would reject this file: they use edition {year}\n{first_error}"
            ));
        }
    }
    Ok(true)
}

/// Grades `program` on `cases`. The returned report is empty if every case is accepted.
fn grade_bundle(
    program: &CompiledProgram,
    cases: &[TestCase],
    config: &JudgeConfig,
) -> Result<String> {
    let create_job = |case| Job { submission_index: 0, group_index: 0, program, case, config };
    let jobs: Vec<Job> = cases.iter().map(create_job).collect();
    let schedule = Schedule { thread_count: count_cpus(), fail_fast: false };
    let results = run_jobs(&jobs, schedule, |_| Ok(()))?;
    let verdict_lines: String = results.iter().map(format_failure_line).collect();
    Ok(verdict_lines + &format_detailed_failures(&results, None)?)
}
