//! # Tower of Hanoi, with move costs
//!
//! Move n discs from peg 1 to peg 3. The cost of a move depends on its two pegs.
//!
//! Judge: <https://codeforces.com/problemset/problem/392/B>
//! Input: a 3 × 3 matrix of costs, for a move from the row's peg to the column's peg. Then n.
//! Output: the minimum total cost.
//!
//! Technique: dynamic programming. The largest disc moves directly, or via the third peg. Before
//! each of its moves, the smaller discs must be on the remaining peg. So the costs for n - 1 discs
//! between all pairs of pegs give the costs for n discs.

use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let mut move_cost = [[0u64; 3]; 3];
    for entry in move_cost.iter_mut().flatten() {
        *entry = io.read("the cost of a move", 0..=10_000)?;
    }
    // `cost[from][to]` is the minimum cost for a tower, initially of 0 discs.
    let mut cost = [[0; 3]; 3];
    for _ in 0..io.read("the number of discs", 1..=40)? {
        let smaller = cost;
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let via = 3 - from - to;
            let direct = smaller[from][via] + move_cost[from][to] + smaller[via][to];
            // The smaller discs go to `to`, back to `from`, and to `to` again.
            let tower_costs = smaller[from][to] + smaller[to][from] + smaller[from][to];
            let indirect = tower_costs + move_cost[from][via] + move_cost[via][to];
            cost[from][to] = direct.min(indirect);
        }
    }
    writeln!(io, "{}", cost[0][2])
}
