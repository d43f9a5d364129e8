//! The temporary copy of a source file that is compiled instead of the original.

use super::TempDir;
use crate::escape::escape_os_str;
use std::path::PathBuf;

pub struct SourceCopy {
    /// The directory that holds the copy and its build artifacts.
    pub temp_dir: TempDir,
    pub name: String,
    /// The path of the user's source file.
    pub original: PathBuf,
}

impl SourceCopy {
    /// Replaces each path of the copy or of a build artifact with `original`. `messages` must
    /// already be escaped.
    pub fn remap_source_path(&self, messages: &str) -> String {
        let text = self.replace_temp_paths(messages);
        let mut remapped = String::new();
        let mut copied_length = 0;
        for (start, name) in text.match_indices(&self.name) {
            let end = start + name.len();
            if !text[..start].ends_with(is_path_char) && !text[end..].starts_with(is_path_char) {
                remapped += &text[copied_length..start];
                remapped += &escape_os_str(&self.original);
                copied_length = end;
            }
        }
        remapped + &text[copied_length..]
    }

    /// Replaces each path in `messages` that starts with `temp_dir` with the copy's file name.
    fn replace_temp_paths(&self, messages: &str) -> String {
        let directory = escape_os_str(self.temp_dir.path());
        let mut parts = messages.split(&directory);
        let mut replaced = parts.next().unwrap_or_default().to_string();
        for part in parts {
            replaced += &self.name;
            replaced += part.trim_start_matches(is_path_char);
        }
        replaced
    }
}

fn is_path_char(character: char) -> bool {
    character.is_alphanumeric() || "/._-$".contains(character)
}
