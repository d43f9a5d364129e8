//! # Tower of Hanoi, between any two positions
//!
//! Find the shortest sequence of moves from a start position to a goal position.
//!
//! Judge: <https://www.luogu.com.cn/problem/P1242>
//! Input: n; pegs A, B and C at the start; the same at the goal. A peg is a count, then its discs.
//! Output: each move, then the number of moves.
//!
//! Technique: recursion, with memoization. Move each disc to its goal, largest first. Before a disc
//! moves, all smaller discs must be on the third peg. There is one choice: the largest misplaced
//! disc moves directly, or indirectly via the third peg. Count both, and take the minimum.

use oj::io::memo::{self, Memo};
use oj::{io::Result, pegs};

type Peg = usize;
type MemoWriter<'a> = Memo<'a, (usize, Peg, Peg)>;
const PEG_NAMES: [char; 3] = ['A', 'B', 'C'];

fn main() {
    memo::each_case(solve);
}

fn solve(out: &mut MemoWriter) -> Result<()> {
    let n = out.io.read("the number of discs", 1..=64)?;
    // Disc i + 1 is on peg `current[i]`, so `current[..i]` holds the smaller discs.
    let mut current = pegs::read(out.io, n, n)?.pegs;
    let goal = pegs::read(out.io, n, n)?.pegs;
    let largest_misplaced = match (0..n).rfind(|&i| current[i] != goal[i]) {
        Some(i) => i,
        None => return writeln!(out, "0"),
    };
    let direct = count_direct_moves(&current, &goal, largest_misplaced);
    let indirect = count_indirect_moves(&current, &goal, largest_misplaced);
    if indirect < direct {
        let via = find_third_peg(current[largest_misplaced], goal[largest_misplaced]);
        move_disc(out, &mut current, largest_misplaced, via)?;
    }
    for i in (0..n).rev() {
        if current[i] != goal[i] {
            move_disc(out, &mut current, i, goal[i])?;
        }
    }
    writeln!(out, "{}", direct.min(indirect))
}

/// The pegs are 0, 1 and 2, so the three add up to 3.
fn find_third_peg(from: Peg, to: Peg) -> Peg {
    3 - from - to
}

/// The smaller discs gather on the third peg, disc i + 1 moves, and they go to their goals.
fn count_direct_moves(current: &[Peg], goal: &[Peg], i: usize) -> u128 {
    let via = find_third_peg(current[i], goal[i]);
    count_gather_moves(&current[..i], via) + 1 + count_gather_moves(&goal[..i], via)
}

/// The smaller discs gather on the goal of disc i + 1. Between its two moves, they go to its start.
fn count_indirect_moves(current: &[Peg], goal: &[Peg], i: usize) -> u128 {
    let tower_moves = (1 << i) - 1;
    let moves_before = count_gather_moves(&current[..i], goal[i]);
    let moves_after = count_gather_moves(&goal[..i], current[i]);
    moves_before + 1 + tower_moves + 1 + moves_after
}

/// Counts the moves between `pegs` and a tower of the same discs on `target`, in either direction.
fn count_gather_moves(pegs: &[Peg], target: Peg) -> u128 {
    match pegs.iter().rposition(|&peg| peg != target) {
        Some(i) => count_gather_moves(&pegs[..i], find_third_peg(pegs[i], target)) + (1 << i),
        None => 0,
    }
}

/// Gathers the smaller discs on the third peg, and then moves disc i + 1.
fn move_disc(out: &mut MemoWriter, current: &mut [Peg], i: usize, to: Peg) -> Result<()> {
    let from = current[i];
    gather_discs(out, &mut current[..i], find_third_peg(from, to))?;
    current[i] = to;
    writeln!(out, "move {} from {} to {}", i + 1, PEG_NAMES[from], PEG_NAMES[to])
}

/// Moves all discs of `current` to `target`.
fn gather_discs(out: &mut MemoWriter, current: &mut [Peg], target: Peg) -> Result<()> {
    if let Some(i) = current.iter().rposition(|&peg| peg != target) {
        move_disc(out, current, i, target)?;
        // That move has left the i smaller discs in one tower.
        move_tower(out, i, current[0], target)?;
        current.fill(target);
    }
    Ok(())
}

/// The recursion of `hanoi.rs`.
fn move_tower(out: &mut MemoWriter, n: usize, from: Peg, to: Peg) -> Result<()> {
    if n == 0 {
        return Ok(());
    }
    out.remember((n, from, to), |out| {
        move_tower(out, n - 1, from, find_third_peg(from, to))?;
        writeln!(out, "move {n} from {} to {}", PEG_NAMES[from], PEG_NAMES[to])?;
        move_tower(out, n - 1, find_third_peg(from, to), to)
    })
}
