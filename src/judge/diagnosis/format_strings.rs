//! Deciding whether a warning about `printf` or `scanf` is a real format specifier mismatch.
//!
//! The compiler also warns where two types have the same size and representation, such as `long` and
//! `long long`. That is harmless.

/// A type, as far as `printf` and `scanf` can tell it from others.
#[derive(PartialEq)]
struct ArgumentType {
    scalar_type: ScalarType,
    is_pointer: bool,
}

#[derive(PartialEq)]
enum ScalarType {
    Integer { bytes: u8 },
    Float { bytes: u8 },
}

/// `warning_text` is from gcc or clang, as in "format '%d' expects argument of type 'int', but
/// argument 2 has type 'double'".
pub fn is_format_mismatch(warning_text: &str) -> bool {
    if warning_text.contains("expects a matching") || warning_text.contains("more '%' conversions")
    {
        return true;
    }
    let Some((expected, actual)) = warning_text.split_once(" but ") else { return false };
    match (parse_last_type(expected), parse_last_type(actual)) {
        (Some(expected), Some(actual)) => expected != actual,
        _ => false,
    }
}

/// Parses the last quoted type, which is the underlying one in `'size_t' {aka 'long unsigned int'}`.
fn parse_last_type(text: &str) -> Option<ArgumentType> {
    let type_name = text.rsplit('\'').nth(1)?;
    let has_keyword = |keyword: &str| {
        type_name
            .split(|character: char| !character.is_ascii_alphanumeric())
            .any(|part| part == keyword)
    };
    let is_pointer = type_name.contains('*');
    // Default argument promotion passes a small integer as an `int`.
    let promote_integer = |bytes| ScalarType::Integer { bytes: if is_pointer { bytes } else { 4 } };
    let scalar_type = if has_keyword("double") {
        ScalarType::Float { bytes: if has_keyword("long") { 16 } else { 8 } }
    } else if has_keyword("float") {
        ScalarType::Float { bytes: if is_pointer { 4 } else { 8 } }
    } else if has_keyword("long") {
        ScalarType::Integer { bytes: 8 }
    } else if has_keyword("short") {
        promote_integer(2)
    } else if has_keyword("char") || has_keyword("bool") {
        promote_integer(1)
    } else if has_keyword("int") {
        promote_integer(4)
    } else {
        return None;
    };
    Some(ArgumentType { scalar_type, is_pointer })
}

#[cfg(test)]
mod tests {
    use super::is_format_mismatch;

    #[test]
    fn only_a_different_representation_is_a_mismatch() {
        for (expected, actual, is_mismatch) in [
            ("float *", "double *", true),
            ("double *", "float *", true),
            ("int *", "short int *", true),
            ("int *", "int", true),
            ("int", "long long int", true),
            ("int", "double", true),
            ("double", "float", false),
            ("int", "char", false),
            ("long long int", "long int", false),
        ] {
            let text = format!(
                "expects argument of type '{expected}', but argument 2 has type '{actual}'"
            );
            assert_eq!(is_format_mismatch(&text), is_mismatch, "{text}");
        }
    }
}
