//! Fast formatting for bulk output. It is several times as fast as `writeln!`.

use super::{Io, Result};

/// An argument of [`Io::line`]: a number, a character, a string, `format_args!(…)`, or a tuple of
/// these. The elements of a tuple are printed without a separator.
pub trait Print {
    /// Formats `self` and appends it to `output`.
    fn print(&self, output: &mut Vec<u8>);
}

impl Io {
    /// Prints `value` and a newline.
    #[inline]
    pub fn line(&mut self, value: impl Print) -> Result<()> {
        self.print((value, "\n"))
    }

    /// Prints `value` without a newline.
    #[inline]
    pub fn print(&mut self, value: impl Print) -> Result<()> {
        value.print(&mut self.output);
        self.flush_if_full()
    }
}

/// Joins `items` with spaces, as in `io.line(spaced(&values))`. It accepts any `IntoIterator`, such
/// as `values.iter().rev()`, and also a reference to a borrowed slice.
pub fn spaced<Marker>(items: impl JoinWithSpaces<Marker>) -> Vec<u8> {
    items.join_with_spaces()
}

/// An argument of [`spaced`]. The inferred `Marker` keeps the implementations from overlapping.
pub trait JoinWithSpaces<Marker> {
    /// Formats the items, separated by spaces.
    fn join_with_spaces(self) -> Vec<u8>;
}

/// The marker for an `IntoIterator`.
pub struct Iterable;
/// The marker for a reference to a reference.
pub struct Borrowed;

impl<I: IntoIterator> JoinWithSpaces<Iterable> for I
where
    I::Item: Print,
{
    fn join_with_spaces(self) -> Vec<u8> {
        let mut output = Vec::new();
        for (i, item) in self.into_iter().enumerate() {
            (if i == 0 { "" } else { " " }, item).print(&mut output);
        }
        output
    }
}

impl<'a, T: ?Sized> JoinWithSpaces<Borrowed> for &'a &T
where
    &'a T: JoinWithSpaces<Iterable>,
{
    fn join_with_spaces(self) -> Vec<u8> {
        spaced(&**self)
    }
}

impl<'a, T: ?Sized> JoinWithSpaces<Borrowed> for &'a &mut T
where
    &'a T: JoinWithSpaces<Iterable>,
{
    fn join_with_spaces(self) -> Vec<u8> {
        spaced(&**self)
    }
}

/// The four digits of each number below 10,000, one per byte, with the first in the low byte.
static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
        n += 1;
    }
    table
};

/// Appends `n`, which is below 10^8. If `is_padded`, it is zero-padded to eight digits.
///
/// It always stores eight bytes, and then truncates `output`. That is faster than a loop.
#[inline(always)]
fn push_digits(output: &mut Vec<u8>, n: u64, is_padded: bool) {
    let look_up = |n: u64| u64::from(DIGITS[n as usize % 10_000]);
    let digits = if n < 10_000 { look_up(n) << 32 } else { look_up(n / 10_000) | look_up(n) << 32 };
    let zero_count = if is_padded { 0 } else { (digits | (1 << 56)).trailing_zeros() / 8 };
    let ascii = (digits >> (8 * zero_count)) | 0x3030_3030_3030_3030;
    output.extend_from_slice(&ascii.to_le_bytes());
    output.truncate(output.len() - zero_count as usize);
}

macro_rules! impl_print {
    ($($type:ty),+ => |$value:ident, $output:ident| $body:expr) => {$(
        impl Print for $type {
            #[inline(always)]
            fn print(&self, $output: &mut Vec<u8>) {
                let $value = self;
                $body
            }
        }
    )+};
}
impl_print!(u64 => |n, output| {
    const GROUP: u64 = 100_000_000;
    if *n < GROUP {
        return push_digits(output, *n, false);
    } else if *n >= GROUP * GROUP {
        push_digits(output, n / GROUP / GROUP, false);
    }
    push_digits(output, n / GROUP % GROUP, *n >= GROUP * GROUP);
    push_digits(output, n % GROUP, true)
});
impl_print!(u8, u16, u32, usize => |n, output| (*n as u64).print(output));
impl_print!(i8, i16, i32, i64, isize => |n, output| {
    output.extend((*n < 0).then_some(b'-'));
    n.unsigned_abs().print(output)
});
impl_print!([u8], Vec<u8> => |bytes, output| output.extend_from_slice(bytes));
impl_print!(str, String => |string, output| string.as_bytes().print(output));
impl_print!(char => |character, output| character.encode_utf8(&mut [0; 4]).print(output));
impl_print!(u128, i128, f64, std::fmt::Arguments<'_> => |value, output| {
    value.to_string().print(output)
});

impl<T: Print + ?Sized> Print for &T {
    #[inline]
    fn print(&self, output: &mut Vec<u8>) {
        (**self).print(output);
    }
}

/// Implements `Print` for the tuple of these type parameters, and for every shorter tuple.
macro_rules! impl_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case)]
        impl<$first: Print, $($rest: Print),*> Print for ($first, $($rest),*) {
            #[inline(always)]
            fn print(&self, output: &mut Vec<u8>) {
                let ($first, $($rest),*) = self;
                $first.print(output);
                $($rest.print(output);)*
            }
        }
        impl_tuples!($($rest)*);
    };
}
impl_tuples!(A B C D E F G H I J);
