//! The stored test cases reject known wrong solutions.

mod slow;
mod support;
mod undersized;
mod wrong_answer;
