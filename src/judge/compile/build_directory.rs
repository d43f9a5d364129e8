//! The temporary directory in which one source file is compiled.

use super::messages::{parse_messages, CompilerMessage, MessageKind};
use super::{CompileError, Source};
use crate::error::{with_path_context, Result};
use crate::escape::{escape, escape_os_str, expand_tabs, unescape_backslashes};
use crate::excerpt::{format_head_bytes, MAX_MESSAGE_LINES};
use crate::fs::{is_utf16, read_head, read_without_bom};
use crate::online_judge;
use crate::run::{
    CancellationToken, Limits, Program, RunResult, Runner, SourceCopy, StderrMode, TempDir,
    DEV_NULL, MAX_SCANNED_BYTES,
};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Each thread of a linker maps a stack of the size `stack`, so it must be far below the host's RAM.
const COMPILE_LIMITS: Limits =
    Limits { stack: 8 << 20, ..Limits::new(Duration::from_secs(30), 4 << 30) };

pub struct BuildDirectory {
    pub source: Source,
    /// The contents of the source file, without a byte-order mark.
    pub source_text: Vec<u8>,
    /// The limits of each run of a tool.
    pub limits: Limits,
    pub last_run: RunResult,
    source_copy: SourceCopy,
    runner: Runner,
}

impl BuildDirectory {
    pub fn new(source: &Source, cancellation: &CancellationToken) -> Result<BuildDirectory> {
        let directory = BuildDirectory {
            source: source.clone(),
            source_text: read_without_bom(&source.file)?,
            limits: COMPILE_LIMITS,
            last_run: RunResult::default(),
            source_copy: SourceCopy {
                temp_dir: TempDir::new()?,
                name: source.language.source_file_name.into(),
                original: source.file.clone(),
            },
            runner: Runner::with_cancellation(cancellation)?,
        };
        directory.write_copy(&directory.source_text)?;
        Ok(directory)
    }

    pub fn path(&self) -> &Path {
        self.source_copy.temp_dir.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.source_copy.temp_dir.join(name)
    }

    /// Replaces the contents of the file that is compiled with `text`.
    pub fn write_copy(&self, text: &[u8]) -> Result<()> {
        let path = self.join(&self.source_copy.name);
        // Closing a truncated file makes ext4 write it to the disk, so the file is created anew.
        let _ = fs::remove_file(&path);
        with_path_context(&path, fs::write(&path, text))
    }

    /// Appends `footer` to the file that is compiled. No line number changes.
    pub fn append_source(&mut self, footer: &str) -> Result<()> {
        // The first newline can be part of a line continuation.
        self.source_text.extend(format!("\n\n{footer}").bytes());
        self.write_copy(&self.source_text)
    }

    pub fn rename_copy(&mut self, name: &str) -> Result<()> {
        fs::rename(self.join(&self.source_copy.name), self.join(name))?;
        self.source_copy.name = name.into();
        Ok(())
    }

    /// Runs `tool` in this directory, and returns whether it succeeded.
    pub fn run(&mut self, tool: &Program) -> Result<bool> {
        self.run_with_limits(tool, self.limits)
    }

    /// Like `run`, but with the limits of a normal compile, whatever `limits` is.
    pub fn run_with_compile_limits(&mut self, tool: &Program) -> Result<bool> {
        self.run_with_limits(tool, COMPILE_LIMITS)
    }

    fn run_with_limits(&mut self, tool: &Program, limits: Limits) -> Result<bool> {
        // If the tool is killed, its temporary files are removed with the directory.
        let tool = tool.clone().current_dir(self.path()).env("TMPDIR", self.path());
        let tool = online_judge::apply_variable(self.source.site, tool);
        self.last_run =
            self.runner.run(&tool, DEV_NULL.as_ref(), limits, StderrMode::MergedWithStdout)?;
        Ok(self.last_run.succeeded())
    }

    /// The unescaped stdout and stderr of the last tool.
    pub fn read_output(&self) -> Result<String> {
        let bytes = read_head(&self.runner.stdout_path(), MAX_SCANNED_BYTES)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub fn read_messages(&self) -> Result<Vec<CompilerMessage>> {
        Ok(parse_messages(&self.read_output()?, &self.source_copy.name))
    }

    /// Whether the last build failed in the user's own lines or at a limit, so that no retry helps.
    pub fn is_source_error(&self) -> Result<bool> {
        let is_in_source = |message: &CompilerMessage| message.is_error() && message.line.is_some();
        Ok(self.last_run.exceeded.is_some() || self.read_messages()?.iter().any(is_in_source))
    }

    /// Describes the failed last run of `compiler`. If the host caused it, this returns an error.
    pub fn make_compile_error(&self, compiler: &Program) -> Result<CompileError> {
        self.runner.check_disk_space(&self.last_run)?;
        let mut messages = self.read_messages()?;
        messages.retain(|message| message.kind != MessageKind::Warning);
        let output: String = messages.iter().map(|message| message.full_text.as_str()).collect();
        let excerpt = format_head_bytes(&expand_tabs(output.as_bytes()), "", MAX_MESSAGE_LINES);
        let termination = self.last_run.describe_termination(self.limits);
        if self.last_run.could_not_start()
            || messages.iter().any(|message| message.kind == MessageKind::ToolchainError)
        {
            let name = &compiler.name;
            return Err(
                format!("the compiler {name} failed to run: {termination}\n{excerpt}").into()
            );
        }

        messages.retain(CompilerMessage::is_error);
        let termination = format!("compiler: {termination}");
        let mut text = format!("{}{termination}\n", self.to_display_text(&excerpt));
        let mut summary = match messages.first() {
            Some(error) => self.to_display_text(&escape(error.headline.as_bytes())),
            None => termination,
        };
        if self.has_invalid_encoding() {
            let file = escape_os_str(&self.source.file);
            summary = format!("{file} is not UTF-8 text; save it as UTF-8");
            text += &format!("{summary}\n");
        }
        Ok(CompileError { text, summary, errors: messages, is_site_rule: false })
    }

    /// Makes the `escaped` compiler output name the user's file, and quote source as it was typed.
    fn to_display_text(&self, escaped: &str) -> String {
        unescape_backslashes(&self.source_copy.remap_source_path(escaped))
    }

    /// Whether the encoding of the file causes a compile error in its language.
    fn has_invalid_encoding(&self) -> bool {
        is_utf16(&self.source_text)
            || self.source.language.needs_utf8 && std::str::from_utf8(&self.source_text).is_err()
    }

    /// Transfers ownership of the directory to the `program` that was built in it.
    pub fn into_program(self, program: Program) -> Program {
        program.with_source_copy(self.source_copy).in_temp_dir()
    }

    /// `into_program` for the executable `main`.
    pub fn into_binary(self) -> Program {
        let binary = Program::new(self.join("main"));
        self.into_program(binary)
    }
}
