//! Resolving the problems and case paths of the command line to test groups.

use super::operands::Operands;
use super::Options;
use crate::cases::{self, CasePath, TestCase};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::grade::JudgeConfig;
use crate::project::Project;
use std::path::Path;

/// The test cases of one problem, or those that belong to no problem.
pub struct TestGroup<'a> {
    pub problem: Option<&'a str>,
    pub title: String,
    pub config: JudgeConfig,
    pub cases: Vec<TestCase>,
}

/// The case paths of one test group.
struct Selection<'a> {
    problem: Option<&'a str>,
    case_paths: Vec<CasePath>,
}

pub fn select_groups<'a>(options: &'a Options, project: &'a Project) -> Result<Vec<TestGroup<'a>>> {
    let mut selections: Vec<Selection> = Vec::new();
    for case_path in resolve_case_paths(&options.operands, project)? {
        cases::check_interrupt()?;
        let is_cases_root = project.is_cases_root(&case_path.path);
        for problem in resolve_problems(&case_path.path, &options.operands, project)? {
            let case_path = match problem {
                Some(problem) if is_cases_root => project.list_case_files(problem)?,
                _ => case_path.clone(),
            };
            match selections.iter_mut().find(|selection| selection.problem == problem) {
                Some(selection) => selection.case_paths.push(case_path),
                None => selections.push(Selection { problem, case_paths: vec![case_path] }),
            }
        }
    }
    selections.into_iter().map(|selection| selection.into_group(options, project)).collect()
}

/// The case paths among `operands`, or `cases/` if there are none.
fn resolve_case_paths(operands: &Operands, project: &Project) -> Result<Vec<CasePath>> {
    if !operands.case_paths.is_empty() {
        return Ok(operands.case_paths.clone());
    } else if operands.problems.is_empty() && !operands.programs.is_empty() {
        return Err("no test cases to run: name a problem or a path".into());
    }
    project.require_checkout()?;
    // `select_groups` lists the files for each problem.
    Ok(vec![CasePath { path: project.cases_root(), ..CasePath::default() }])
}

/// The problems whose groups get the test cases at `path`. `None` is the group without a problem.
fn resolve_problems<'a>(
    path: &Path,
    operands: &'a Operands,
    project: &'a Project,
) -> Result<Vec<Option<&'a str>>> {
    if !operands.problems.is_empty() {
        Ok(operands.problems.iter().map(|problem| Some(problem.as_str())).collect())
    } else if !operands.programs.is_empty() {
        Ok(vec![project.find_owning_problem(path).ok()])
    } else if project.is_cases_root(path) {
        // A subdirectory with a misspelled problem name is an error.
        for subdirectory in cases::list_directory(path)?.subdirectories {
            project.find_owning_problem(&subdirectory)?;
        }
        Ok(project.problem_names().map(Some).collect())
    } else {
        Ok(vec![Some(project.find_owning_problem(path)?)])
    }
}

impl<'a> Selection<'a> {
    fn into_group(self, options: &Options, project: &Project) -> Result<TestGroup<'a>> {
        let title = match (self.problem, &self.case_paths[..]) {
            (Some(problem), _) => escape_os_str(problem),
            (None, [case_path]) => escape_os_str(&case_path.path),
            (None, _) => "the given paths".into(),
        };
        let cases = cases::require_cases(&self.case_paths)?;
        let settings = options.settings.merge_problem_options(project, self.problem)?;
        Ok(TestGroup {
            problem: self.problem,
            title,
            config: settings.resolve_config(project)?,
            cases,
        })
    }
}
