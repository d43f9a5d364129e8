//! # Egg Drop
//!
//! Given that D drops with at most B broken eggs can cover F floors, optimize each of the three.
//!
//! Judge: Google Code Jam, practice problems.
//! Input: a count, then `F D B` for each case.
//! Output: `Case #x: Fmax Dmin Bmin`. Each is the optimum when the other two stay as given.
//! Fmax is `-1` if it is 2^32 or more.
//!
//! Technique: binomial coefficients. D drops with B breaks cover C(D, 1) + … + C(D, B) floors, as
//! `egg_drop.rs` shows. That is Fmax. For the other two, search for the first sum of at least F.

use oj::eggs::{fewest_drops, reach};
use oj::io::{self, Io, Result};

const MAX_VALUE: u64 = 2_000_000_000;

fn main() {
    io::counted_cases(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let floors = io.read("the number of floors", 1..=MAX_VALUE)?;
    let drops = io.read("the number of drops", 1..=MAX_VALUE)?;
    let breaks = io.read("the number of breaks", 1..=MAX_VALUE)?;
    let covered = reach(drops, breaks);
    if covered < floors {
        let expected = format!("at most the {covered} floors that D and B cover");
        return Err(io.bad_input(format!("expected {expected}, found {floors}")));
    }
    let max_floors = if covered < 1 << 32 { covered as i64 } else { -1 };
    let min_drops = fewest_drops(floors, breaks);
    let mut min_breaks = 1;
    while reach(drops, min_breaks) < floors {
        min_breaks += 1;
    }
    let case = io.case();
    writeln!(io, "Case #{case}: {max_floors} {min_drops} {min_breaks}")
}
