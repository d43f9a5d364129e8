//! The benchmark's input generators. They are seeded, so every run gets the same inputs.

use crate::support::{format_length_prefixed, join, Random};

/// A description and an input generator.
pub type Workload = (&'static str, fn() -> String);

fn generate_lines(count: usize, mut generate_line: impl FnMut(&mut Random) -> String) -> String {
    let mut random = Random(count as u64);
    (0..count).map(|_| generate_line(&mut random) + "\n").collect()
}

fn generate_log_uniform(random: &mut Random) -> u64 {
    let bit_length = 1 + random.next_below(62);
    random.next_with_bit_length(bit_length)
}

/// Generates `count` lines of `floors eggs`, where `floors` has 1 to 62 bits.
pub fn generate_egg_queries(count: usize, eggs: std::ops::RangeInclusive<i64>) -> String {
    generate_lines(count, |random| {
        format!("{} {}", generate_log_uniform(random), random.next_in_range(eggs.clone()))
    })
}

/// Generates 10^6 floor counts, each followed by `suffix` and a newline.
/// If `max_floors` is `None`, each count has 1 to 62 bits.
pub fn generate_floors(max_floors: Option<i64>, suffix: &str) -> String {
    generate_lines(1_000_000, |random| match max_floors {
        Some(max_floors) => format!("{}{suffix}", random.next_in_range(1..=max_floors)),
        None => format!("{}{suffix}", generate_log_uniform(random)),
    })
}

pub fn generate_small_egg_queries(count: usize) -> String {
    generate_lines(count, |random| {
        format!("{} {}", random.next_in_range(1..=100), random.next_in_range(1..=10))
    })
}

pub fn generate_array(count: usize, max_magnitude: i64, separator: &str) -> String {
    format!(
        "{count}\n{}\n",
        join(Random(1).generate_sorted(count, -max_magnitude..=max_magnitude), separator)
    )
}

/// Generates `count` values that each exceed their index by 1 or 2: the worst case for the
/// skipping search.
pub fn generate_worst_case_array(count: usize) -> String {
    format!("{count}\n{}\n", join((0..count).map(|i| i / 2 * 2 + 2), " "))
}

/// Generates `count` values and `count` offsets. About 40% of the offsets have a fixed point.
pub fn generate_offset_queries(count: usize) -> String {
    let mut random = Random(2);
    let max_magnitude = count as i64;
    let values: Vec<i64> = (0..)
        .zip(random.generate_sorted(count, -max_magnitude..=max_magnitude))
        .map(|(index, value)| value + index)
        .collect();
    let offsets: Vec<i64> =
        (0..count).map(|_| random.next_in_range(-max_magnitude..=max_magnitude)).collect();
    format_length_prefixed(&values) + &format_length_prefixed(&offsets)
}

/// Generates a tower of `disc_count` discs on peg A, whose top `moved_count` discs go to peg C.
pub fn generate_between_input(disc_count: usize, moved_count: usize) -> String {
    let discs: Vec<usize> = (1..=disc_count).collect();
    format!(
        "{disc_count}\n{}0\n0\n{}0\n{}",
        format_length_prefixed(&discs),
        format_length_prefixed(&discs[moved_count..]),
        format_length_prefixed(&discs[..moved_count])
    )
}

fn generate_nth_move_input(count: usize) -> String {
    generate_lines(count, |random| format!("64 {}", generate_log_uniform(random)))
}

fn generate_eagle_input(count: usize) -> String {
    let generate_line = |random: &mut Random| {
        format!("{} {}", random.next_in_range(1..=64), generate_log_uniform(random) % 10u64.pow(18))
    };
    generate_lines(count, generate_line) + "0 0\n"
}

fn generate_power_input(count: usize) -> String {
    let generate_line = |random: &mut Random| {
        format!("{} {}", random.next_in_range(1..=2_000_000_000), random.next_in_range(1..=32))
    };
    format!("{count}\n{}", generate_lines(count, generate_line))
}

fn generate_mailbox_input(count: usize) -> String {
    format!("{count}\n{}", join((0..count).map(|case| format!("{} 100", 10 - case % 10)), "\n"))
}

fn generate_code_jam_input(count: usize) -> String {
    let generate_line = |random: &mut Random| {
        let drops = random.next_in_range(1..=2_000_000_000);
        format!("{} {drops} {}", random.next_in_range(1..=drops), random.next_in_range(1..=32))
    };
    format!("{count}\n{}", generate_lines(count, generate_line))
}

const COST_INPUT: &str = "0 9999 10000 9998 0 9997 10000 9996 0 40\n";
const PRIORITY_INPUT: &str = "30 AB BA CA BC CB AC\n";

/// Returns two workloads for `problem`: a large one (its judge's maximum, where that is known),
/// and one about ten times that size.
pub fn list_workloads(problem: &str) -> Vec<Workload> {
    let workloads: [Workload; 2] = match problem {
        "hanoi" => [("20 discs", || "20".into()), ("23 discs", || "23".into())],
        "hanoi_nth_move" => [
            ("10^5 queries", || generate_nth_move_input(100_000)),
            ("10^6 queries", || generate_nth_move_input(1_000_000)),
        ],
        "hanoi_picture" => {
            [("10 discs", || "10".into()), ("repeated 10 times", || "10\n".repeat(10))]
        }
        "hanoi_moves" => {
            [("20 discs", || "20".into()), ("repeated 10 times", || "20\n".repeat(10))]
        }
        "hanoi_count" => {
            [("15,000 discs", || "15000".into()), ("100,000 discs", || "100000".into())]
        }
        "hanoi_double" => [("200 sizes", || "200".into()), ("2,000 sizes", || "2000".into())],
        "hanoi_four_pegs" => [
            ("2·10^9 discs", || "2000000000".into()),
            ("10^18 discs", || 10u64.pow(18).to_string()),
        ],
        "hanoi_between" => [
            ("45 discs, 12 to move", || generate_between_input(45, 12)),
            ("64 discs, 15 to move", || generate_between_input(64, 15)),
        ],
        "hanoi_cost" => {
            [("40 discs", || COST_INPUT.into()), ("repeated 10 times", || COST_INPUT.repeat(10))]
        }
        "hanoi_priority" => [
            ("30 discs", || PRIORITY_INPUT.into()),
            ("repeated 10 times", || PRIORITY_INPUT.repeat(10)),
        ],
        "hanoi_progress" => [
            ("31 discs", || format_length_prefixed(&[2; 31])),
            ("64 discs, repeated 5 times", || format_length_prefixed(&[2; 64]).repeat(5)),
        ],
        "hanoi_remaining" => [
            ("50 discs", || format!("0 0 50 {}", join((1..=50).rev(), " "))),
            ("64 discs, repeated 8 times", || {
                format!("0 0 64 {}\n", join((1..=64).rev(), " ")).repeat(8)
            }),
        ],
        "two_eggs" => [
            ("10^5 queries", || {
                generate_lines(100_000, |random| generate_log_uniform(random).to_string())
            }),
            ("10^6 queries", || {
                generate_lines(1_000_000, |random| generate_log_uniform(random).to_string())
            }),
        ],
        "two_eggs_dp" => [("1,000 floors", || "1000".into()), ("10,000", || "10000".into())],
        "egg_drop" => [
            ("10^5 queries", || generate_egg_queries(100_000, 1..=64)),
            ("10^6 queries", || generate_egg_queries(1_000_000, 1..=64)),
        ],
        "egg_drop_dp" => [
            ("100,000 floors, 64 eggs", || "100000 64".into()),
            ("10^6 queries", || {
                generate_lines(1_000_000, |random| {
                    format!("{} {}", random.next_below(100_001), random.next_in_range(1..=64))
                })
            }),
        ],
        "egg_plan" => [
            ("10^12 floors, 2 eggs", || "1000000000000 2".into()),
            ("10^14 floors", || "100000000000000 2".into()),
        ],
        "egg_eagle" => [
            ("1,000 queries", || generate_eagle_input(1000)),
            ("10,000 queries", || generate_eagle_input(10_000)),
        ],
        "egg_batteries" => [
            ("levels 1 to 4,711", || join(1..=4711, "\n")),
            ("levels 1 to 47,110", || join(1..=47_110, "\n")),
        ],
        "egg_power" => [
            ("10,000 queries", || generate_power_input(10_000)),
            ("100,000 queries", || generate_power_input(100_000)),
        ],
        "egg_mailbox" => [
            ("10 queries", || generate_mailbox_input(10)),
            ("100 queries", || generate_mailbox_input(100)),
        ],
        "egg_codejam" => [
            ("100 queries", || generate_code_jam_input(100)),
            ("1,000 queries", || generate_code_jam_input(1000)),
        ],
        "magic_index" => [
            ("10^6 values", || generate_array(1_000_000, 1_000_000_000, " ")),
            ("10^7 values", || generate_array(10_000_000, 1_000_000_000, " ")),
        ],
        "magic_index_queries" => [
            ("10^6 values and offsets", || generate_offset_queries(1_000_000)),
            ("10^7 values and offsets", || generate_offset_queries(10_000_000)),
        ],
        _ => return Vec::new(),
    };
    workloads.into()
}
