//! The parser of compiler output, for gcc, clang, linkers, `rustc`, `javac` and Python.

/// A toolchain prints these if one of its own programs is missing, or if it cannot write.
const TOOLCHAIN_ERROR_PATTERNS: [&str; 4] = [
    ": cannot execute ",
    ": error while loading shared libraries",
    ": No space left on device",
    "linker `cc` not found",
];
const LINKER_ERROR_PATTERNS: [&str; 5] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "multiple definition",
    "relocation truncated",
];
/// These only say that the linker failed.
const LINKER_SUMMARY_PATTERNS: [&str; 2] = ["ld returned", "linker command failed"];
/// What follows the location in the first line of a message. `None` marks a note, which belongs to
/// the previous message.
const SEVERITY_MARKERS: [(&str, Option<MessageKind>); 5] = [
    (": error: ", Some(MessageKind::Error)),
    (": fatal error: ", Some(MessageKind::Error)),
    (": internal compiler error: ", Some(MessageKind::Other)),
    (": warning: ", Some(MessageKind::Warning)),
    (": note: ", None),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MessageKind {
    Error,
    LinkerError,
    /// An error that no source file can cause.
    ToolchainError,
    Warning,
    Other,
}

/// One message. No field is escaped.
#[derive(Clone)]
pub struct CompilerMessage {
    pub kind: MessageKind,
    /// The line of the source file that the message is about, or that instantiated its template.
    pub line: Option<usize>,
    /// The first line without its location, severity and option, and with ASCII quotes.
    pub text: String,
    /// The name of a warning's `-W` option.
    pub option: Option<String>,
    pub is_in_template: bool,
    /// The first line, as printed.
    pub headline: String,
    /// All its lines as printed: context, headline, quoted source and notes.
    pub full_text: String,
}

impl CompilerMessage {
    pub fn is_error(&self) -> bool {
        matches!(self.kind, MessageKind::Error | MessageKind::LinkerError)
    }
}

/// Parses the `output` of a compiler that calls the source file `file_name`.
pub fn parse_messages(output: &str, file_name: &str) -> Vec<CompilerMessage> {
    let mut parser = Parser { file_name, ..Parser::default() };
    let mut lines = output.lines().peekable();
    while let Some(line) = lines.next() {
        // Quoted source can contain any text.
        if has_gutter(line)
            || is_caret_line(line)
            || lines.peek().is_some_and(|next_line| is_caret_line(next_line))
        {
            parser.add_continuation(line);
        } else {
            parser.add_line(line);
        }
    }
    parser.flush_context();
    parser.messages
}

/// Parses the line number in `FILE_NAME:LINE`, where `file_name` may end a longer path.
pub fn parse_line_number(text: &str, file_name: &str) -> Option<usize> {
    let (prefix, suffix) = text.split_once(&format!("{file_name}:"))?;
    if !prefix.is_empty() && !prefix.ends_with([' ', '/', '(']) {
        return None;
    }
    parse_leading_number(suffix)
}

/// Parses the line number in Python's `File "PATH/FILE_NAME", line LINE`.
pub fn parse_python_line_number(text: &str, file_name: &str) -> Option<usize> {
    let (prefix, suffix) = text.split_once(&format!("{file_name}\", line "))?;
    parse_leading_number(suffix).filter(|_| prefix.ends_with(['"', '/']))
}

fn parse_leading_number(text: &str) -> Option<usize> {
    let digits = text.split(|character: char| !character.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|&number| number > 0)
}

#[derive(Default)]
struct Parser<'a> {
    file_name: &'a str,
    messages: Vec<CompilerMessage>,
    /// Lines such as "In function 'main':", which belong to the next message.
    context: String,
    /// The source line that `context` names.
    context_line: Option<usize>,
    /// gcc names a function once, before all the messages about it.
    is_in_template: bool,
}

impl Parser<'_> {
    fn add_line(&mut self, line: &str) {
        if let Some(line_number) = parse_python_line_number(line, self.file_name) {
            self.add_context(line, Some(line_number));
        } else if line.is_empty() || line.starts_with([' ', '\t']) {
            self.add_continuation(line);
        } else if let Some((kind, location, text)) = split_headline(line, self.file_name) {
            let line_number = self.parse_location(location);
            match kind {
                Some(kind) => self.add_message(kind, line, line_number, text),
                None => self.add_note(line, line_number, text),
            }
        } else if line.ends_with([':', ',']) || line.contains(":   ") {
            self.add_context(line, self.parse_location(line));
        } else {
            self.add_message(MessageKind::Other, line, None, line);
        }
    }

    fn parse_location(&self, location: &str) -> Option<usize> {
        parse_line_number(location, self.file_name).filter(|_| location.starts_with(self.file_name))
    }

    fn add_context(&mut self, line: &str, line_number: Option<usize>) {
        if line.contains(": In ") || line.contains(": At ") {
            self.is_in_template = line.contains("In instantiation of") || line.contains("[with ");
        }
        self.context += &format!("{line}\n");
        self.context_line = self.context_line.or(line_number);
    }

    fn add_message(&mut self, kind: MessageKind, headline: &str, line: Option<usize>, text: &str) {
        let (text, option) = match text.rsplit_once(" [-W") {
            Some((text, option)) => (text, Some(option.trim_end_matches([']', '=']).into())),
            None => (text, None),
        };
        let context_line = self.context_line.take().filter(|_| kind != MessageKind::Warning);
        self.messages.push(CompilerMessage {
            kind,
            line: line.or(context_line),
            text: text.replace(['‘', '’'], "'"),
            option,
            is_in_template: self.is_in_template,
            headline: headline.into(),
            full_text: format!("{}{headline}\n", std::mem::take(&mut self.context)),
        });
    }

    fn add_note(&mut self, line: &str, line_number: Option<usize>, text: &str) {
        // gcc adds this note about the `-Wno-` options that only clang has.
        if text.starts_with("unrecognized command-line option") {
            self.context.clear();
            return;
        }
        self.flush_context();
        self.add_continuation(line);
        // clang names the instantiation after the message.
        let is_instantiation = text.starts_with("in instantiation of");
        if let Some(message) = self.messages.last_mut().filter(|_| is_instantiation) {
            message.is_in_template = true;
            message.line = message.line.or(line_number);
        }
    }

    fn add_continuation(&mut self, line: &str) {
        match self.messages.last_mut() {
            Some(message) if self.context.is_empty() => {
                // `rustc` prints the location on the second line.
                if let Some(location) = line.trim_start().strip_prefix("--> ") {
                    message.line = message.line.or(parse_line_number(location, self.file_name));
                }
                message.full_text += &format!("{line}\n");
            }
            _ => self.context += &format!("{line}\n"),
        }
    }

    /// Attaches `context` to the previous message, when no new message follows it.
    fn flush_context(&mut self) {
        let context = std::mem::take(&mut self.context);
        self.context_line = None;
        match self.messages.last_mut() {
            Some(message) => message.full_text += &context,
            None if context.is_empty() => {}
            None => self.add_message(MessageKind::Other, context.trim_end(), None, ""),
        }
    }
}

/// Splits the first line of a message or of a note into its kind, location and text.
fn split_headline<'a>(
    line: &'a str,
    file_name: &str,
) -> Option<(Option<MessageKind>, &'a str, &'a str)> {
    let contains_any = |patterns: &[&str]| patterns.iter().any(|pattern| line.contains(pattern));
    let first_marker = SEVERITY_MARKERS
        .iter()
        .filter_map(|&(marker, kind)| line.split_once(marker).map(|parts| (kind, parts)))
        .min_by_key(|(_, (location, _))| location.len());
    let is_in_source = first_marker.is_some() && line.starts_with(file_name);
    let kind = match first_marker {
        _ if !is_in_source && contains_any(&TOOLCHAIN_ERROR_PATTERNS) => {
            MessageKind::ToolchainError
        }
        _ if !is_in_source && contains_any(&LINKER_SUMMARY_PATTERNS) => MessageKind::Other,
        _ if !is_in_source && contains_any(&LINKER_ERROR_PATTERNS) => MessageKind::LinkerError,
        Some((kind, (location, text))) => return Some((kind, location, text)),
        // `rustc` and Python begin with the severity.
        None => match line.split_once(": ")?.0 {
            "warning" => MessageKind::Warning,
            label if label.starts_with("error") || label.ends_with("Error") => MessageKind::Error,
            _ => return None,
        },
    };
    Some((Some(kind), "", line))
}

/// Whether `line` quotes source after a line number, as in `12 | int x;`.
fn has_gutter(line: &str) -> bool {
    line.trim_start_matches(|character: char| character == ' ' || character.is_ascii_digit())
        .starts_with('|')
}

fn is_caret_line(line: &str) -> bool {
    line.contains('^') && line.chars().all(|character| "^~ \t".contains(character))
}

#[cfg(test)]
mod tests {
    use super::MessageKind::*;
    use super::*;

    #[test]
    fn parses_the_kind_and_line_of_each_message() {
        for (file_name, output, expected) in [
            ("main.c", "main.c: In function 'f':\nmain.c:3:1: warning: a [-Wformat=]\n    3 | x: error: y\n      | ^\nmain.c:4:2: error: b\nmain.c:2:1: note: c", &[(Warning, Some(3)), (Error, Some(4))][..]),
            ("main.c", "main.c:1:2: error: cc: cannot execute this\ncc: cannot execute it\n^", &[(Error, Some(1))]),
            ("main.c", "cc: fatal error: cannot execute 'cc1'", &[(ToolchainError, None)]),
            ("main.c", "ld: a.o: in function `main':\nmain.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld returned 1", &[(LinkerError, None), (Other, None)]),
            ("main.cpp", "In file included from main.cpp:1:\na.h:7:1: error: a", &[(Error, None)]),
            ("main.cpp", "a.h: In instantiation of 'f':\nmain.cpp:9:2:   required from here\na.h:7:1: error: a", &[(Error, Some(9))]),
            ("main.cpp", "a.h:7:1: error: a\nmain.cpp:9:2: note: in instantiation of 'f'", &[(Error, Some(9))]),
            ("main.rs", "error[E0425]: a\n --> main.rs:5:13\n  |\n5 | x\n\nerror: aborting", &[(Error, Some(5)), (Error, None)]),
            ("main.py", "  File \"main.py\", line 2\n    print(\n         ^\nSyntaxError: a", &[(Error, Some(2))]),
            ("Main.java", "Main.java:3: error: a\nMain.java:1: error: quoted\n  ^\n1 error", &[(Error, Some(3)), (Other, None)]),
        ] {
            let messages = parse_messages(output, file_name);
            let actual: Vec<_> = messages.iter().map(|message| (message.kind, message.line)).collect();
            assert_eq!(actual, expected, "{output}");
            let full_text: String = messages.into_iter().map(|message| message.full_text).collect();
            assert_eq!(full_text.trim_end(), output);
        }
    }

    #[test]
    fn template_context_lasts_until_the_next_function() {
        let warning = "main.cpp:1:1: warning: a [-Wformat=]\n";
        let output = format!("main.cpp: In instantiation of ‘f’:\n{warning}{warning}main.cpp: In function ‘g’:\n{warning}");
        let messages = parse_messages(&output, "main.cpp");
        let flags: Vec<bool> = messages.iter().map(|message| message.is_in_template).collect();
        assert_eq!(flags, [true, true, false]);
        assert_eq!(messages[0].option.as_deref(), Some("format"));
    }
}
