//! # The Mailbox Manufacturers Problem
//!
//! Find how many firecrackers a mailbox withstands. A test with x firecrackers costs x.
//!
//! Judge: <https://open.kattis.com/problems/mailbox>; also UVa 882.
//! Input: a count, then `boxes capacity` for each case. A box holds `capacity` firecrackers.
//! Output: the minimum total cost in the worst case.
//!
//! Technique: interval dynamic programming. This is egg dropping, but high tests cost more, so the
//! state has both ends of the interval. Let c(k, low, high) be the cost with k boxes, when the
//! limit is from `low` to `high`. A test with x firecrackers destroys a box, or it does not:
//!
//! ```text
//! c(k, low, high) = min over x in low + 1..=high of x + max(c(k - 1, low, x - 1), c(k, x, high))
//! c(k, low, low) = 0
//! ```

use oj::io;

const MAX_CAPACITY: usize = 100;
/// A ninth box lowers no cost, so no further box can lower one either.
const MAX_EFFECTIVE_BOXES: usize = 8;

/// c(k, low, high) for one k, as `[low][high]`.
type Costs = [[usize; MAX_CAPACITY + 1]; MAX_CAPACITY + 1];

fn main() {
    // `costs[k - 1]` holds the costs for k boxes.
    let mut costs = vec![compute_base_costs()];
    io::counted_cases(|io| {
        let boxes: usize = io.read("the number of boxes", 1..)?;
        let capacity = io.read("the capacity of a box", 1..=MAX_CAPACITY)?;
        let boxes = boxes.min(MAX_EFFECTIVE_BOXES);
        while costs.len() < boxes {
            costs.push(compute_next_costs(&costs[costs.len() - 1]));
        }
        writeln!(io, "{}", costs[boxes - 1][0][capacity])
    });
}

/// The costs for one box, which allows only a linear search.
fn compute_base_costs() -> Costs {
    std::array::from_fn(|low| std::array::from_fn(|high| (low + 1..=high).sum()))
}

/// The costs for k boxes, from the `previous` costs for k - 1.
fn compute_next_costs(previous: &Costs) -> Costs {
    let mut cost = [[0; MAX_CAPACITY + 1]; MAX_CAPACITY + 1];
    // `low` decreases, so `cost[x]` is already computed for every x > `low`.
    for low in (0..MAX_CAPACITY).rev() {
        for high in low + 1..=MAX_CAPACITY {
            let mut best = usize::MAX;
            for x in low + 1..=high {
                best = best.min(x + previous[low][x - 1].max(cost[x][high]));
            }
            cost[low][high] = best;
        }
    }
    cost
}
