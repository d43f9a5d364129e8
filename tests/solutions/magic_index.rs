//! The magic index problems, against a linear search.

use crate::support::{assert_cases, format_length_prefixed, Random};
use oj::io::array::CHUNK_VALUES;

fn search_linearly(values: &[i64], first_index: i128) -> Option<usize> {
    (0..values.len()).find(|&i| i128::from(values[i]) == first_index + i as i128)
}

fn format_case(values: Vec<i64>) -> (String, String) {
    (
        format_length_prefixed(&values),
        search_linearly(&values, 0).map_or("-1".into(), |i| i.to_string()),
    )
}

#[test]
fn both_searches_match_linear_search_on_all_small_arrays() {
    let mut arrays = vec![vec![]];
    for value in -2..=8 {
        let mut i = 0;
        while i < arrays.len() {
            if arrays[i].len() < 7 {
                arrays.push([&arrays[i][..], &[value]].concat());
            }
            i += 1;
        }
    }
    assert_cases("magic_index", arrays.into_iter().map(format_case));
}

#[test]
fn finds_match_on_either_side_of_chunk_boundary() {
    let boundary = CHUNK_VALUES as i64;
    let mut arrays = Vec::<Vec<i64>>::new();
    for index in (boundary - 12..boundary + 40).chain(2 * boundary - 4..2 * boundary + 40) {
        let indices = 0..index + 50;
        arrays.push(indices.clone().map(|i| 2 * i - index).collect());
        arrays.push(indices.clone().map(|_| index).collect());
        arrays.push(indices.clone().map(|i| (i + 1).min(index)).collect());
        arrays.push(indices.map(|i| if i < index { i - 1 } else { i + 1 }).collect());
    }
    assert_cases("magic_index", arrays.into_iter().map(format_case));
}

#[test]
fn queries_match_linear_search() {
    let mut random = Random(8);
    let generate_case = |case_number: usize| {
        let mut values = random.generate_sorted(case_number % 70, -40..=40);
        let mut offsets: Vec<i64> =
            (0..case_number % 41).map(|_| random.next_in_range(-20..=60)).collect();
        if case_number % 3 == 0 {
            values = [&[i64::MIN, i64::MIN + 3], &values[..], &[i64::MAX]].concat();
            offsets.extend([i64::MAX, i64::MIN, values.len() as i64 - i64::MAX]);
        }
        values.dedup();
        let format_answer = |&offset: &i64| match search_linearly(&values, 1 - i128::from(offset)) {
            Some(i) => format!("fixed point for {offset}: {}\n", i + 1),
            None => format!("no fixed point for {offset}\n"),
        };
        let answers: String = offsets.iter().map(format_answer).collect();
        (
            format_length_prefixed(&values) + &format_length_prefixed(&offsets),
            format!("Sequence #{case_number}\n{answers}"),
        )
    };
    assert_cases("magic_index_queries", (1..=600).map(generate_case));
}
