//! The command line of `judge test`.

use super::operands::{Operands, RawOperand};
use crate::args::{Arg, ArgParser};
use crate::error::Result;
use crate::jobs::Schedule;
use crate::parallel::count_cpus;
use crate::project::Project;
use crate::settings::Settings;
use std::path::Path;

const MAX_THREADS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum ReportFormat {
    /// One program, or the problems' own solutions. Only this format is followed by a diagnosis.
    Text,
    /// Several programs.
    Batch,
    Json,
}

pub struct Options {
    pub operands: Operands,
    pub settings: Settings,
    pub schedule: Schedule,
    pub report_format: ReportFormat,
}

impl Options {
    pub fn parse(mut args: ArgParser, project: &Project) -> Result<Options> {
        let mut raw_operands = Vec::new();
        let mut settings = Settings::default();
        let mut schedule = Schedule { thread_count: count_cpus(), fail_fast: false };
        let mut is_json = false;
        while let Some(arg) = args.next()? {
            match arg {
                Arg::Operand(operand) => raw_operands.push(RawOperand::Positional(operand)),
                Arg::Option("-c" | "--cmd") => {
                    raw_operands.push(RawOperand::Command(args.take_value()?))
                }
                Arg::Option("--submissions") => {
                    raw_operands.push(RawOperand::Submissions(args.take_value()?.into()))
                }
                Arg::Option("--cases") => {
                    raw_operands.push(RawOperand::Cases(args.take_value()?.into()))
                }
                Arg::Option("-j" | "--jobs") => {
                    schedule.thread_count = args.parse_number(1..=MAX_THREADS)?
                }
                Arg::Option("--fail-fast") => schedule.fail_fast = true,
                Arg::Option("--json") => is_json = true,
                Arg::Option(_) => settings.parse_option(&mut args, Path::new(""))?,
            }
        }
        let mut option_args = settings.to_args();
        option_args.extend(schedule.fail_fast.then(|| "--fail-fast".into()));
        option_args.extend(is_json.then(|| "--json".into()));
        let operands = Operands::resolve(&raw_operands, &option_args, project)?;
        let report_format = if is_json {
            ReportFormat::Json
        } else if operands.programs.len() > 1 {
            ReportFormat::Batch
        } else {
            ReportFormat::Text
        };
        Ok(Options { operands, settings, schedule, report_format })
    }
}
