//! Judging settings, from the command line and from a problem's `options` file.

mod file;

use crate::args::ArgParser;
use crate::compile::prepare_helper;
use crate::error::Result;
use crate::grade::comparator::Comparator;
use crate::grade::{Checker, JudgeConfig};
use crate::project::Project;
use crate::run::{Limits, Program, StderrMode};
use crate::sites::{self, CheckerProtocol, CompareMode, Site};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_TIME_LIMIT_SECONDS: f64 = 2.0;
/// The number of bytes by which an output may exceed the length of the expected output.
const DEFAULT_OUTPUT_MARGIN: u64 = 1 << 20;
/// The margin with a checker or a tolerance, where a correct output can be much longer.
const CHECKER_OUTPUT_MARGIN: u64 = 64 << 20;

#[derive(Clone, Default)]
pub struct Settings {
    site: Option<&'static Site>,
    time_limit_seconds: Option<f64>,
    memory_limit_mb: Option<u64>,
    compare_mode: Option<CompareMode>,
    tolerance: Option<f64>,
    checker: Option<CheckerSpec>,
    pub validator: Option<HelperSpec>,
}

#[derive(Clone)]
struct CheckerSpec {
    helper: HelperSpec,
    /// The protocol of the site in the checker's `options` file. If `None`, `--judge` selects it.
    protocol: Option<CheckerProtocol>,
}

/// The command of a checker or a validator, before compilation.
#[derive(Clone)]
pub struct HelperSpec {
    command: OsString,
    /// The directory that relative paths in `command` are resolved against.
    base_directory: PathBuf,
}

impl HelperSpec {
    fn parse_option(args: &mut ArgParser, base_directory: &Path) -> Result<HelperSpec> {
        Ok(HelperSpec { command: args.take_value()?, base_directory: base_directory.into() })
    }

    pub fn prepare(&self, project: &Project) -> Result<Program> {
        prepare_helper(project, &self.command, &self.base_directory)
    }
}

impl Settings {
    /// Parses the current option of `args`. Relative paths are resolved against `base_directory`.
    pub fn parse_option(&mut self, args: &mut ArgParser, base_directory: &Path) -> Result<()> {
        match args.option() {
            "--judge" => self.site = Some(args.parse_choice(&sites::ALL, |site| site.name)?),
            "-t" | "--time-limit" => {
                self.time_limit_seconds = Some(args.parse_number(0.001..=86_400.0)?)
            }
            "-m" | "--memory-limit" => self.memory_limit_mb = Some(args.parse_number(1..=1 << 24)?),
            "-e" | "--error" => self.tolerance = Some(parse_tolerance(args)?),
            "--compare" => {
                self.compare_mode = Some(args.parse_choice(&CompareMode::ALL, CompareMode::name)?)
            }
            "--checker" => {
                let helper = HelperSpec::parse_option(args, base_directory)?;
                self.checker = Some(CheckerSpec { helper, protocol: None });
            }
            _ => return Err(args.make_unknown_option_error()),
        }
        let has_comparator_option = self.tolerance.is_some()
            || !matches!(self.compare_mode, None | Some(CompareMode::Exact));
        if self.checker.is_some() && has_comparator_option {
            return Err("`--checker` cannot be used with `--compare` or `--error`".into());
        }
        Ok(())
    }

    /// Like `parse_option`, but also accepts `--validator`.
    pub fn parse_stress_option(
        &mut self,
        args: &mut ArgParser,
        base_directory: &Path,
    ) -> Result<()> {
        if args.option() != "--validator" {
            return self.parse_option(args, base_directory);
        }
        self.validator = Some(HelperSpec::parse_option(args, base_directory)?);
        Ok(())
    }

    /// Fills the unset settings from the `options` file of `problem`, if it has one.
    pub fn merge_problem_options(
        &self,
        project: &Project,
        problem: Option<&str>,
    ) -> Result<Settings> {
        let Some(problem) = problem else { return Ok(self.clone()) };
        let stored = file::read_settings(&project.case_directory(problem))?;
        Ok(Settings {
            site: self.site.or(stored.site),
            time_limit_seconds: self.time_limit_seconds.or(stored.time_limit_seconds),
            memory_limit_mb: self.memory_limit_mb.or(stored.memory_limit_mb),
            compare_mode: self.merge_compare_mode(&stored),
            tolerance: self.merge_tolerance(&stored),
            checker: self.merge_checker(&stored),
            validator: self.validator.clone().or(stored.validator),
        })
    }

    /// A checker, or a site with its own compare mode, overrides the `stored` compare mode.
    fn merge_compare_mode(&self, stored: &Settings) -> Option<CompareMode> {
        if self.checker.is_some() || self.site().compare_mode.is_some() {
            return self.compare_mode;
        }
        self.compare_mode.or(stored.compare_mode)
    }

    /// `--compare exact` overrides the `stored` tolerance.
    fn merge_tolerance(&self, stored: &Settings) -> Option<f64> {
        if self.compare_mode == Some(CompareMode::Exact) {
            return self.tolerance;
        }
        self.tolerance.or(stored.tolerance)
    }

    /// `--checker`, `--compare` and `--error` each override the `stored` checker.
    fn merge_checker(&self, stored: &Settings) -> Option<CheckerSpec> {
        if self.checker.is_some() || self.compare_mode.is_some() || self.tolerance.is_some() {
            return self.checker.clone();
        }
        let helper = stored.checker.clone()?.helper;
        Some(CheckerSpec { helper, protocol: Some(stored.site().checker_protocol) })
    }

    fn site(&self) -> &'static Site {
        self.site.unwrap_or(&sites::ANY)
    }

    /// Converts these settings to command-line arguments.
    pub fn to_args(&self) -> Vec<OsString> {
        let options: [(&str, Option<OsString>); 6] = [
            ("--judge", self.site.map(|site| site.name.into())),
            ("-t", self.time_limit_seconds.map(|seconds| seconds.to_string().into())),
            ("-m", self.memory_limit_mb.map(|megabytes| megabytes.to_string().into())),
            ("-e", self.tolerance.map(|tolerance| tolerance.to_string().into())),
            ("--compare", self.compare_mode.map(|mode| mode.name().into())),
            ("--checker", self.checker.clone().map(|checker| checker.helper.command)),
        ];
        let mut args = Vec::new();
        for (name, value) in options {
            if let Some(value) = value {
                args.extend([name.into(), value]);
            }
        }
        args
    }

    /// Applies the defaults to the unset settings, and compiles the checker.
    pub fn resolve_config(&self, project: &Project) -> Result<JudgeConfig> {
        let seconds = self.time_limit_seconds.unwrap_or(DEFAULT_TIME_LIMIT_SECONDS);
        let cpu_time = Duration::from_secs_f64(seconds);
        let site = self.site();
        let memory_bytes = self.memory_limit_mb.unwrap_or(site.default_memory_limit_mb) << 20;
        let limits =
            Limits { files: site.file_limit_mb << 20, ..Limits::new(cpu_time, memory_bytes) };
        let default_mode =
            if self.tolerance.is_some() { CompareMode::Tokens } else { CompareMode::Exact };
        let mode = self.compare_mode.or(site.compare_mode).unwrap_or(default_mode);
        let mut checker = None;
        if let Some(CheckerSpec { helper, protocol }) = &self.checker {
            let protocol = protocol.unwrap_or(site.checker_protocol);
            checker = Some(Checker::new(helper.prepare(project)?, protocol, limits.for_helper()));
        }
        let allows_long_output = checker.is_some() || self.tolerance.is_some();
        Ok(JudgeConfig {
            site,
            limits,
            output_limit_margin: if allows_long_output {
                CHECKER_OUTPUT_MARGIN
            } else {
                DEFAULT_OUTPUT_MARGIN
            },
            stderr_mode: if mode == CompareMode::Neuq {
                StderrMode::MergedWithStdout
            } else {
                StderrMode::Separate
            },
            comparator: Comparator { mode, tolerance: self.tolerance },
            checker: checker.map(Arc::new),
        })
    }
}

/// A tolerance of 1 or more accepts almost any number. It is likely a typo, such as 1e6 for 1e-6.
fn parse_tolerance(args: &mut ArgParser) -> Result<f64> {
    args.parse_value("a number that is at least 0 and below 1, such as 1e-6", |text| {
        text.parse().ok().filter(|tolerance| (0.0..1.0).contains(tolerance))
    })
}
