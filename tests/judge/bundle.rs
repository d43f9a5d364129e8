//! `judge bundle`.

mod inferred_impls;
mod io_api;

use crate::support::{
    get_binary_path, get_extended_case_directory, has_edition_2024, list_builtin_problems,
    project_root, CommandOutput, TempDir,
};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Compiles `main.rs` with warnings as errors.
fn assert_compiles_without_warnings(temp_dir: &TempDir, rustc: &Path, edition: &str, emit: &str) {
    let mut command = Command::new(rustc);
    command
        .args(["-O", "-Dwarnings", "--edition", edition, "--emit", emit, "main.rs"])
        .current_dir(&temp_dir.path);
    CommandOutput::from(command.output().unwrap()).assert_output(0, &[]);
}

fn run_judge_in_checkout(args: &[&str]) -> CommandOutput {
    Command::new(get_binary_path("judge"))
        .args(args)
        .current_dir(project_root())
        .output()
        .unwrap()
        .into()
}

/// Compiles every problem's bundle in each of `editions`, and runs its test cases on the build
/// for the first edition.
/// `tests/rust/hanoi.rs` must pass in each edition.
fn assert_all_bundles_pass(rustc: &Path, editions: &[&str]) {
    for edition in editions {
        let temp_dir = TempDir::new();
        temp_dir.write("main.rs", include_str!("../rust/hanoi.rs"));
        assert_compiles_without_warnings(&temp_dir, rustc, edition, "link");
        run_judge_in_checkout(&[
            "test",
            "hanoi",
            "-c",
            temp_dir.path.join("main").to_str().unwrap(),
        ])
        .assert_output(0, &[]);
    }
    let assert_bundle_passes = |problem: &String| {
        let source =
            run_judge_in_checkout(&["bundle", "--no-check", problem]).assert_output(0, &[]).stdout;
        let temp_dir = TempDir::new();
        temp_dir.write("main.rs", source);
        for (index, edition) in editions.iter().enumerate() {
            assert_compiles_without_warnings(
                &temp_dir,
                rustc,
                edition,
                if index == 0 { "link" } else { "metadata" },
            );
        }
        let program = temp_dir.path.join("main").display().to_string();
        let extended_cases = get_extended_case_directory(problem).display().to_string();
        run_judge_in_checkout(&[
            "test",
            problem,
            "--compare=exact",
            "-c",
            &program,
            "cases",
            &extended_cases,
        ])
        .assert_output(0, &[]);

        // Without its `allow(dead_code)`, the bundle must still have no unused function.
        temp_dir.write("main.rs", temp_dir.read("main.rs").replace("allow(dead_code, ", "allow("));
        let mut command = Command::new(rustc);
        command
            .args(["--emit=metadata", "--error-format=short", "main.rs"])
            .current_dir(&temp_dir.path);
        let warnings = CommandOutput::from(command.output().unwrap()).assert_output(0, &[]).stderr;
        assert!(!warnings.contains("never used"), "{problem}: {warnings}");
    };
    std::thread::scope(|scope| {
        let problems = list_builtin_problems();
        for chunk in problems.chunks(problems.len().div_ceil(4)).map(<[String]>::to_vec) {
            scope.spawn(move || chunk.iter().for_each(assert_bundle_passes));
        }
    });
}

/// Concatenates the Rust files under `directory`, recursively.
fn read_sources(directory: &Path) -> String {
    let mut sources = String::new();
    for entry in directory.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            sources += &read_sources(&path);
        } else if path.extension() == Some("rs".as_ref()) {
            sources += &fs::read_to_string(path).unwrap();
        }
    }
    sources
}

/// Asserts that each of `snippets` is in `original`, but not in `bundle`.
#[track_caller]
fn assert_pruned(original: &str, bundle: &str, snippets: &[&str]) {
    for snippet in snippets {
        assert!(original.contains(snippet), "{snippet:?} is not in the original source");
        assert!(!bundle.contains(snippet), "{snippet:?} is in:\n{bundle}");
    }
}

#[test]
fn every_bundle_compiles_in_every_edition_and_passes() {
    let newest_edition = has_edition_2024().then_some("2024");
    let editions: Vec<&str> = newest_edition.into_iter().chain(["2021", "2015", "2018"]).collect();
    assert_all_bundles_pass("rustc".as_ref(), &editions);
}

#[test]
#[ignore = "needs OLDEST_RUSTC, the path of rustc 1.63"]
fn every_bundle_works_with_the_oldest_compiler() {
    assert_all_bundles_pass(
        std::env::var("OLDEST_RUSTC").unwrap().as_ref(),
        &["2015", "2018", "2021"],
    );
}

#[test]
fn bundle_omits_unused_items() {
    let bundle_problem = |problem| {
        run_judge_in_checkout(&["bundle", "--no-check", problem]).assert_output(0, &[]).stdout
    };
    let hanoi_bundle = bundle_problem("hanoi");
    assert!(hanoi_bundle.starts_with("//! # Tower of Hanoi\n"));
    assert_eq!(hanoi_bundle, bundle_problem("hanoi"));
    let library = include_str!("../../src/lib.rs").to_string()
        + &read_sources(&project_root().join("src/io"));
    assert_pruned(&library, &hanoi_bundle, &["egg", "trait Print", "fn word", "unsafe", "///"]);
    assert!(!bundle_problem("hanoi_four_pegs").contains("egg"));
    assert!(bundle_problem("magic_index").contains("mod avx2"));
}

#[test]
fn invalid_bundle_is_reported_and_not_printed() {
    let temp_dir = TempDir::with_project();
    for (source, status, message) in [
        ("fn main() {}", 1, "the bundle fails its test cases"),
        ("fn main() { missing() }", 1, "the bundle does not compile"),
        ("\nconst A: &str = include_str!(\"a\");", 2, "hanoi.rs:2: cannot bundle include_str!"),
        ("#[path = \"a.rs\"] mod a;", 2, "cannot bundle a module with #[path]"),
        ("#[cfg_attr(unix, path = \"a.rs\")] mod a;", 2, "cannot bundle a module with #[path]"),
        ("mod a { mod oj {} }", 2, "hanoi.rs:1: cannot bundle mod oj"),
        ("mod gone;", 2, "file not found for module `gone`"),
        ("mod hanoi;", 2, "hanoi.rs:1"),
        ("/* /* */", 2, "unterminated string or comment"),
    ] {
        temp_dir.write("src/bin/hanoi.rs", source);
        assert_eq!(
            temp_dir.run_judge(&["bundle", "hanoi"]).assert_output(status, &[message]).stdout,
            ""
        );
    }
    temp_dir.run_judge(&["bundle", "hanoy"]).assert_output(2, &["did you mean hanoi?"]);
}

#[test]
fn bundle_preserves_rust_syntax() {
    let temp_dir = TempDir::with_project();
    let library = temp_dir.read("src/lib.rs");
    let files = include_str!("fixtures/rust_syntax.txt").replace("LIBRARY", &library);
    for file in files.split("=== ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        temp_dir.write(
            name,
            if name.ends_with(".rs") { text.replace('\n', "\r\n") } else { text.into() },
        );
    }
    temp_dir.run_judge(&["test", "mixed"]).assert_output(0, &[]);
    let source = temp_dir
        .run_judge(&["bundle", "mixed"])
        .assert_output(0, &["//! 汉诺塔", "// 注释", "/* a /* nested */ mod x; } */"])
        .stdout;
    let original = temp_dir.read("src/lib.rs") + &read_sources(&temp_dir.path.join("src/io"));
    assert_pruned(&original, &source, &["PRUNED", "mod pegs", "read_chunks", "\r"]);
    temp_dir.write("main.rs", source);
    assert_compiles_without_warnings(&temp_dir, "rustc".as_ref(), "2021", "metadata");
}

#[test]
fn edition_incompatibility_is_only_a_warning() {
    let temp_dir = TempDir::with_project();
    let print_statement = r#"println!("Move sheet 1 from A to C")"#;
    temp_dir.write(
        "src/bin/hanoi.rs",
        format!("fn main() {{ let _: u8 = 1i32.try_into().unwrap(); {print_statement} }}"),
    );
    let output = temp_dir
        .run_judge(&["bundle", "src/bin/hanoi.rs"])
        .assert_output(0, &["Hydro", "edition 2015"]);
    assert_eq!(output.stdout.trim_end(), temp_dir.read("src/bin/hanoi.rs"));
    temp_dir.write("src/bin/hanoi.rs", format!("fn main() {{ let gen = (); {print_statement} }}"));
    let output = temp_dir.run_judge(&["bundle", "hanoi"]).assert_output(0, &["fn main"]);
    assert_eq!(output.stderr.contains("Luogu"), has_edition_2024());
}

#[test]
fn bundle_is_verified_on_every_case() {
    let temp_dir = TempDir::with_project();
    // This program is correct only for one disc, which is the input of the first and last cases.
    temp_dir.write("src/bin/hanoi.rs", r#"fn main() { println!("Move sheet 1 from A to C") }"#);
    temp_dir.write("cases/3.in", "1\n");
    temp_dir.write("cases/3.out", "Move sheet 1 from A to C\n");
    temp_dir.run_judge(&["bundle", "hanoi"]).assert_output(0, &["fn main"]);

    temp_dir.write("cases/2.in", include_str!("../../cases/2.in"));
    temp_dir.write("cases/2.out", include_str!("../../cases/2.out"));
    let output = temp_dir
        .run_judge(&["bundle", "hanoi"])
        .assert_output(1, &["fails its test cases", "cases/2.in"]);
    assert_eq!(output.stdout, "");
}
