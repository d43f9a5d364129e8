//! Compiling the submissions, and pairing them with test cases as jobs.

use super::select::TestGroup;
use super::Options;
use crate::compile::{plan_batch_headers, CompiledProgram, ProgramSpec};
use crate::error::{Error, Result};
use crate::jobs::Job;
use crate::parallel::map_ordered;
use crate::project::Project;
use crate::sys;
use std::ops::Range;

/// One build of a submission, and the test groups that it runs on.
struct Build {
    /// An index into `Operands::programs`. For a problem's own solution, the index of its group.
    submission_index: usize,
    group_indexes: Range<usize>,
    program: CompiledProgram,
}

#[derive(Default)]
pub struct Submissions {
    builds: Vec<Build>,
    /// Why the other submissions cannot be judged, such as a missing compiler.
    pub errors: Vec<Error>,
}

impl Submissions {
    /// Builds the project's own solution for each of `groups`.
    pub fn from_problems(project: &Project, groups: &[TestGroup]) -> Result<Submissions> {
        let problems: Option<Vec<&str>> = groups.iter().map(|group| group.problem).collect();
        let problems = problems.ok_or("no program to judge: name a problem or a program")?;
        let mut submissions = Submissions::default();
        for (index, program) in project.build(&problems)?.into_iter().enumerate() {
            let spec = ProgramSpec::Problem(problems[index].into());
            submissions.builds.push(Build {
                submission_index: index,
                group_indexes: index..index + 1,
                program: CompiledProgram { spec, result: Ok(program) },
            });
        }
        Ok(submissions)
    }

    /// Compiles the programs of the command line. Compiler flags depend on the site, so a program
    /// is compiled once for each sequence of `groups` with the same site.
    pub fn from_args(
        options: &Options,
        project: &Project,
        groups: &[TestGroup],
    ) -> Result<Submissions> {
        let mut specs: Vec<ProgramSpec> =
            options.operands.programs.iter().map(|program| program.spec.clone()).collect();
        if specs.len() > 1 {
            plan_batch_headers(specs.iter_mut().filter_map(ProgramSpec::source_mut).collect());
        }
        let mut tasks = Vec::new();
        for submission_index in 0..specs.len() {
            tasks.extend(chunk_by_site(groups).into_iter().map(|range| (submission_index, range)));
        }
        let mut submissions = Submissions::default();
        map_ordered(
            &tasks,
            options.schedule.thread_count,
            || Ok(()),
            |(), (submission_index, group_indexes)| {
                let site = groups[group_indexes.start].config.site;
                Ok(specs[*submission_index].prepare(project, site).map(|program| Build {
                    submission_index: *submission_index,
                    group_indexes: group_indexes.clone(),
                    program,
                }))
            },
            |build| {
                match build {
                    Ok(build) => submissions.builds.push(build),
                    Err(error) if sys::is_interrupted() => return Err(error),
                    Err(error) => submissions.errors.push(error),
                }
                Ok(())
            },
        )?;
        Ok(submissions)
    }

    /// The jobs, ordered by submission, then group, then test case.
    pub fn create_jobs<'a>(&'a self, groups: &'a [TestGroup]) -> Vec<Job<'a>> {
        let mut jobs = Vec::new();
        for build in &self.builds {
            for group_index in build.group_indexes.clone() {
                jobs.extend(groups[group_index].cases.iter().map(|case| Job {
                    submission_index: build.submission_index,
                    group_index,
                    program: &build.program,
                    case,
                    config: &groups[group_index].config,
                }));
            }
        }
        jobs
    }
}

/// The index ranges of consecutive `groups` that have the same site.
fn chunk_by_site(groups: &[TestGroup]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        match ranges.last_mut() {
            Some(range) if groups[range.start].config.site.name == group.config.site.name => {
                range.end += 1
            }
            _ => ranges.push(index..index + 1),
        }
    }
    ranges
}
