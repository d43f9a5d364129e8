//! A runtime error that a debug build reported, and its description.

use crate::escape::truncate_line;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuntimeErrorKind {
    RecursionStackOverflow,
    /// A stack overflow in which no function recurses.
    FrameStackOverflow,
    OutOfBounds,
    EmptyContainer,
    UseAfterFree,
    DoubleFree,
    InvalidFree,
    IntegerOverflow,
    /// A left shift of a negative number, or one that loses bits. The run continues after it.
    LeftShiftOverflow,
    DivisionByZero,
    MissingReturn,
    SegmentationFault,
    OtherUndefinedBehavior,
    /// Defined behavior in Rust: a release build wraps around.
    RustOverflow,
    AllocationTooLarge,
    /// An uncaught exception, a panic, the user's own `assert`, or `abort`.
    Abort,
}

pub struct RuntimeError {
    pub kind: RuntimeErrorKind,
    /// `None` if no frame lies in the user's file, or the report has no stack trace.
    pub line: Option<usize>,
    /// The report's own description, unescaped.
    pub message: String,
}

use RuntimeErrorKind::*;

impl RuntimeErrorKind {
    pub fn is_stack_overflow(self) -> bool {
        matches!(self, RecursionStackOverflow | FrameStackOverflow)
    }

    /// Whether to warn about it after a pass. A debug build needs more stack than the real one, and
    /// `1 << 31` is usually intended.
    pub fn is_undefined_behavior(self) -> bool {
        !self.is_stack_overflow()
            && !matches!(self, LeftShiftOverflow | RustOverflow | AllocationTooLarge | Abort)
    }

    /// Whether the real build can continue after it, and then fail for another reason.
    pub fn is_survivable(self) -> bool {
        matches!(
            self,
            OutOfBounds
                | UseAfterFree
                | IntegerOverflow
                | LeftShiftOverflow
                | RustOverflow
                | OtherUndefinedBehavior
        )
    }
}

impl RuntimeError {
    /// The standard term, with the report's values if it has any.
    pub fn describe(&self) -> String {
        let message = truncate_line(&self.message);
        let term = match self.kind {
            RecursionStackOverflow => {
                return "stack overflow: infinite or too deep recursion".into()
            }
            FrameStackOverflow => return "stack overflow: a local array may be too large".into(),
            SegmentationFault => {
                return "segmentation fault: null pointer, invalid pointer or out-of-bounds index"
                    .into()
            }
            OtherUndefinedBehavior => return format!("undefined behavior: {message}"),
            Abort => return message,
            OutOfBounds => "index out of bounds",
            EmptyContainer => "`front`, `back`, `top` or `pop` on an empty container",
            UseAfterFree => "use after free",
            DoubleFree => "double free",
            InvalidFree => "invalid free: the pointer did not come from `malloc` or `new`",
            IntegerOverflow | LeftShiftOverflow | RustOverflow => "integer overflow",
            DivisionByZero => "division by zero",
            MissingReturn => "missing `return` in a non-void function",
            AllocationTooLarge => "allocation too large",
        };
        // An index or an operand is worth showing. An address is not.
        let has_values = message.contains(|character: char| character.is_ascii_digit())
            && !message.contains("0x");
        match format_index_and_length(&message) {
            Some(values) => format!("array {term} ({values})"),
            None if has_values => {
                format!("{term} ({})", message.trim_start_matches("signed integer overflow: "))
            }
            None => term.into(),
        }
    }
}

/// Rewrites a `message` such as `index 50 out of bounds for type 'int [41]'`.
fn format_index_and_length(message: &str) -> Option<String> {
    let (index, array_type) = message.strip_prefix("index ")?.split_once(" out of bounds")?;
    let (length, _) = array_type.split_once('[')?.1.split_once(']')?;
    let length: u64 = length.parse().ok()?;
    Some(format!("index {index}, length {length}"))
}
