//! End-to-end tests of the `judge` tool and `run_cases.sh`.

#![allow(clippy::incompatible_msrv)]

mod batch;
mod bundle;
mod cli;
mod comparator;
mod diagnosis;
mod discovery;
mod environment;
mod host_errors;
mod java;
mod limits;
mod new;
mod operands;
mod options;
mod pch;
mod report;
mod sites;
mod sources;
mod stress;
mod support;
mod textbook_solutions;
mod wrong_solutions;
