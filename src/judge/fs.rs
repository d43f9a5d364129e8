//! File system helpers: extensions, permissions, and reading files as users save them.

use crate::error::{with_path_context, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// The byte-order mark with which some Windows editors begin a UTF-8 file.
const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();

pub fn to_lowercase_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

pub fn strip_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes)
}

/// Whether `bytes` begins with a UTF-16 byte-order mark, as the output of PowerShell's `>` does.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub fn read_without_bom(path: &Path) -> Result<Vec<u8>> {
    Ok(strip_bom(&with_path_context(path, std::fs::read(path))?).to_vec())
}

/// Reads `path` without its byte-order mark. Invalid UTF-8 is an error.
pub fn read_utf8(path: &Path) -> Result<String> {
    let text = String::from_utf8(read_without_bom(path)?);
    with_path_context(path, text.map_err(|_| std::io::Error::other("save the file as UTF-8")))
}

/// Reads source code for searching or display: invalid UTF-8 is replaced, and lines end in LF.
pub fn read_source(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read_without_bom(path)?).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads the first `max_bytes` bytes of `path`.
pub fn read_head(path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the last `max_bytes` bytes of `path`.
pub fn read_tail(path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(max_bytes)))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Creates `path` with the contents `bytes`. An existing file is an error.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = File::options().write(true).create_new(true).open(path);
    with_path_context(path, file.and_then(|mut file| file.write_all(bytes)))
}
