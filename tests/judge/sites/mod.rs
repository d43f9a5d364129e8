//! `--judge` emulates each online judge: it accepts and rejects what that site does.

mod compilers;
mod limits;
mod rules;
