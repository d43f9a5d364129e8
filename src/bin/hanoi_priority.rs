//! # Tower of Hanoi, with move priorities
//!
//! Always play the legal move of highest priority, but never move the same disc twice in a row.
//!
//! Judge: <https://www.luogu.com.cn/problem/P4285>
//! Input: the number of discs, then the six moves (`AB`, `AC`, …), highest priority first.
//! Output: the number of moves until all discs have gone from A to one other peg.
//!
//! Technique: dynamic programming. The rule is deterministic, so a tower on peg x always ends on
//! the same peg y, after the same number of moves. Now put a larger disc under it. The tower goes
//! from x to y, and the large disc must go to the third peg, z. If the tower then goes to z, we are
//! done. If not, the tower returns to x, the large disc moves to y, and the tower follows it.

use oj::io::{self, Io, Result};

const MOVE_NAMES: [&str; 6] = ["AB", "AC", "BA", "BC", "CA", "CB"];
const MOVE_PEGS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let n = io.read("the number of discs", 1..=30)?;
    let mut priorities = Vec::new();
    while priorities.len() < 6 {
        let pegs = io.read_with("a move (AB, AC, BA, BC, CA or CB)", parse_move)?;
        if priorities.contains(&pegs) {
            return Err(io.reject("a move that is not a duplicate"));
        }
        priorities.push(pegs);
    }
    // `transfer[x]` is (final peg, move count) of a tower from peg x. Start with one disc.
    // Iterate in reverse, so that the highest priority from each peg is written last.
    let mut transfer = [(0, 0u64); 3];
    for &(from, to) in priorities.iter().rev() {
        transfer[from] = (to, 1);
    }
    for _ in 1..n {
        transfer = [0, 1, 2].map(|x| {
            let (y, first) = transfer[x];
            match transfer[y] {
                (end, second) if end == x => (y, first + 1 + second + 1 + first),
                (z, second) => (z, first + 1 + second),
            }
        });
    }
    writeln!(io, "{}", transfer[0].1)
}

fn parse_move(token: &str) -> Option<(usize, usize)> {
    let index = MOVE_NAMES.iter().position(|name| name.eq_ignore_ascii_case(token))?;
    Some(MOVE_PEGS[index])
}
