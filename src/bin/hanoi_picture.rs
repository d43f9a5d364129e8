//! # The Tower of Hanoi, drawn
//!
//! Move n discs from peg A to peg C, and draw every position in ASCII.
//!
//! Input: the number of discs, for each case.
//! Output: the initial position. Then each move, and the position after it. An empty line follows
//! every picture.
//!
//! Technique: the recursion of `hanoi.rs`, with a simulation on three stacks.

use oj::io::{self, Io, Result};

const PEG_NAMES: [char; 3] = ['A', 'B', 'C'];

struct Board {
    /// The discs on each peg, from the bottom up.
    stacks: [Vec<usize>; 3],
    /// The drawing of each disc, as in ` ==|== `. Index 0 is an empty level of a peg.
    shapes: Vec<String>,
    base: String,
}

fn main() {
    io::each_case(|io| {
        let n = io.read("the number of discs", 0..=10)?;
        let draw_disc = |disc| format!("{0:>n$}|{0:<n$} ", "=".repeat(disc));
        let mut board = Board {
            stacks: [(1..=n).rev().collect(), Vec::new(), Vec::new()],
            shapes: (0..=n).map(draw_disc).collect(),
            base: format!("{0}A{0}-{0}B{0}-{0}C{0}", "-".repeat(n)),
        };
        draw_board(io, &board)?;
        move_tower(io, &mut board, n, 0, 2)
    });
}

fn move_tower(io: &mut Io, board: &mut Board, n: usize, from: usize, to: usize) -> Result<()> {
    if n == 0 {
        return Ok(());
    }
    let via = 3 - from - to;
    move_tower(io, board, n - 1, from, via)?;
    board.stacks[from].pop();
    board.stacks[to].push(n);
    writeln!(io, "Move sheet {n} from {} to {}", PEG_NAMES[from], PEG_NAMES[to])?;
    draw_board(io, board)?;
    move_tower(io, board, n - 1, via, to)
}

fn draw_board(io: &mut Io, board: &Board) -> Result<()> {
    let mut picture = String::with_capacity(board.shapes.len() * (board.base.len() + 1));
    for level in (0..board.shapes.len()).rev() {
        let [a, b, c] = [0, 1, 2].map(|peg| *board.stacks[peg].get(level).unwrap_or(&0));
        // Truncate the last shape, to avoid trailing whitespace.
        let last_shape = &board.shapes[c][..board.shapes.len() + c];
        picture.extend([&board.shapes[a], &board.shapes[b], last_shape, "\n"]);
    }
    writeln!(io, "{picture}{}\n", board.base)
}
