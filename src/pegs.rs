//! Parsing a Tower of Hanoi position: three pegs, each a count and then its discs.

use crate::io::{Io, Result};

/// The peg of each disc. The pegs are 0, 1 and 2, and disc 1 is the smallest.
pub struct Position {
    /// `pegs[d - 1]` is the peg of disc d.
    pub pegs: Vec<usize>,
    /// Whether each peg listed its discs from the largest to the smallest.
    pub largest_first: bool,
}

/// Reads a position of `min_discs` to `max_discs` discs. Each disc must appear exactly once.
pub fn read(io: &mut Io, min_discs: usize, max_discs: usize) -> Result<Position> {
    let mut pegs = vec![None; min_discs];
    let mut largest_first = true;
    for peg in 0..3 {
        let mut previous = max_discs;
        for _ in 0..io.read("the number of discs on a peg", 0..=max_discs)? {
            let disc = io.read("a disc", 1..=max_discs)?;
            pegs.resize(pegs.len().max(disc), None);
            if pegs[disc - 1].replace(peg).is_some() {
                let message = format!("expected each disc once, found disc {disc} twice");
                return Err(io.bad_input(message));
            }
            largest_first &= disc <= previous;
            previous = disc;
        }
    }
    match pegs.iter().position(Option::is_none) {
        Some(i) => Err(io.bad_input(format!("expected each disc once, found no disc {}", i + 1))),
        None => Ok(Position { pegs: pegs.into_iter().flatten().collect(), largest_first }),
    }
}
