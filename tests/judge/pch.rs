//! The precompiled header (PCH) of a file's prologue is cached, and never changes a verdict.
//!
//! Most tests use a stub `bits/stdc++.h`, because the real one takes seconds to compile.

use crate::support::{parse_json_field, skip_if_missing, CommandOutput, TempDir};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

const INCLUDE_DIRECTIVE: &str = "#include <bits/stdc++.h>\n";
const MAIN_FUNCTION: &str = "int main() { printf(\"%d\\n\", answer()); }\n";
const STUB_HEADER: &str = "#pragma once
#include <cstdio>
#ifndef ANSWER
#define ANSWER 3
#endif
struct Pair { char small; int large; };
inline int answer() { return ANSWER + 8 - sizeof(Pair); }
";
const PRECOMPILE_MESSAGE: &str = "precompiling headers";

/// A checkout with one test case, whose expected output is 3. A compiler wrapper appends its
/// arguments to the file `log`.
struct PchFixture {
    temp_dir: TempDir,
}

impl PchFixture {
    fn new() -> Option<PchFixture> {
        let temp_dir = TempDir::with_project();
        temp_dir.write("data/1.in", "");
        temp_dir.write("data/1.out", "3\n");
        temp_dir.write("include/bits/stdc++.h", STUB_HEADER);
        let fixture = PchFixture { temp_dir };
        fixture.set_compiler_prelude("");
        (!skip_if_missing("c++")).then_some(fixture)
    }

    /// Makes the compiler wrapper run the shell code `prelude` before the compiler.
    fn set_compiler_prelude(&self, prelude: &str) {
        let directory = self.temp_dir.path.display();
        let script =
            format!("echo \"$*\" >> {directory}/log\n{prelude}\nexec c++ -isystem {directory}/include \"$@\"");
        self.temp_dir.write("cxx.sh", script);
    }

    fn create_command(&self, compiler_flags: &str) -> Command {
        let mut command = self.temp_dir.create_command(&["test", "--json", "a.cpp", "data"]);
        command
            .env_remove("CARGO_BUILD_TARGET_DIR")
            .env("CXX", format!("sh {}/cxx.sh {compiler_flags}", self.temp_dir.path.display()));
        command
    }

    fn judge_with_flags(&self, source: &str, compiler_flags: &str) -> CommandOutput {
        self.temp_dir.write("a.cpp", source);
        self.temp_dir.write("log", "");
        self.create_command(compiler_flags).output().unwrap().into()
    }

    fn judge_with_prefix(&self, prefix: &str) -> CommandOutput {
        self.judge_with_flags(&format!("{prefix}{MAIN_FUNCTION}"), "")
    }

    /// Judges twice, because only the second request precompiles. Returns the second output.
    fn judge_twice(&self, prefix: &str) -> CommandOutput {
        self.judge_with_prefix(prefix);
        self.judge_with_prefix(prefix)
    }

    fn count_headers(&self) -> usize {
        self.list_cache_entries().iter().filter(|entry| entry.join("all.h.gch").exists()).count()
    }

    fn has_used_pch(&self) -> bool {
        self.temp_dir.read("log").contains("-include ")
    }

    fn list_cache_entries(&self) -> Vec<PathBuf> {
        let entries = self.temp_dir.path.join("target/headers").read_dir().into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn real_headers_are_precompiled_on_the_second_run() {
    let Some(fixture) = PchFixture::new() else { return };
    let source = "#include <vector>\n#include <cstdio>\nint main() { printf(\"%zu\\n\", std::vector<int>(3).size()); }";
    let judge = || fixture.judge_with_flags(source, "-Werror=invalid-pch");
    assert_eq!(judge().assert_output(0, &[]).stderr, "");
    assert_eq!(fixture.count_headers(), 0);
    assert_eq!(judge().assert_output(0, &[PRECOMPILE_MESSAGE]).stderr.lines().count(), 1);
    assert_eq!(judge().assert_output(0, &[]).stderr, "");
    assert_eq!(fixture.temp_dir.read("log").matches("main.cpp").count(), 1);
    assert!(fixture.has_used_pch());

    // This file lacks `<vector>`, and must not get it from the other file's header.
    for _ in 0..3 {
        let output = fixture.judge_with_flags(source.split_once('\n').unwrap().1, "-std=c++17");
        output.assert_output(1, &["\"CE\"", "vector"]);
    }
}

#[test]
fn header_is_used_only_where_it_means_the_same() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);
    for prefix in [
        "\u{feff}/* 汉 */ // a\r\n# include<bits/stdc++.h> // b\r\n".to_string(),
        // A new prologue uses its longest cached prefix.
        format!("{INCLUDE_DIRECTIVE}#include <cstdlib>\n"),
    ] {
        assert_eq!(fixture.judge_with_prefix(&prefix).assert_output(0, &[]).stderr, "");
        assert!(fixture.has_used_pch(), "{prefix}");
    }
    for (first_line, verdict) in [
        ("#define ANSWER 4\n", "WA"),
        ("#pragma pack(1)\n", "WA"),
        ("#define _GLIBCXX_DEBUG\n", "AC"),
        ("// This hides the next line \\\n", "CE"),
        ("#include <cstdio> ", "CE"),
    ] {
        let output = fixture.judge_twice(&format!("{first_line}{INCLUDE_DIRECTIVE}"));
        assert_eq!(parse_json_field(&output, "verdict"), [verdict], "{first_line}");
        assert!(!fixture.has_used_pch(), "{first_line}");
    }
    for (first_line, status) in [("", 0), ("", 0), ("// what??/\n", 1)] {
        let source = format!("{first_line}{INCLUDE_DIRECTIVE}{MAIN_FUNCTION}");
        fixture.judge_with_flags(&source, "-std=c++11").assert_output(status, &[]);
    }
}

#[test]
fn header_without_an_include_guard_is_included_once() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.temp_dir.write("include/bits/stdc++.h", STUB_HEADER.replace("#pragma once", ""));
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]);
    assert_eq!(fixture.temp_dir.read("log").matches("main.cpp").count(), 1);
    assert!(fixture.has_used_pch());
}

#[test]
fn first_compile_error_is_shown_before_other_standards_are_tried() {
    let Some(fixture) = PchFixture::new() else { return };
    let prefix = format!("{INCLUDE_DIRECTIVE}mistake\n");
    fixture.judge_twice(&prefix).assert_output(1, &[]);
    let output = fixture.judge_with_prefix(&prefix).assert_output(1, &["\"CE\""]);
    assert!(output.stderr.starts_with("judge: a.cpp:2:1: error"), "{}", output.stderr);
    assert!(output.stderr.ends_with("(as gnu++17; trying other standards)\n"), "{}", output.stderr);
    let log = fixture.temp_dir.read("log");
    assert_eq!((log.matches("main.cpp").count(), log.matches("-include ").count()), (4, 4));
}

#[test]
fn changed_compiler_or_header_invalidates_the_entry() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);
    fixture.set_compiler_prelude(r#"set -- -DANSWER=4 -Wl,-rpath,/usr/lib "$@""#);
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(1, &[PRECOMPILE_MESSAGE, "\"WA\""]);
    assert!(fixture.has_used_pch());
    fixture.set_compiler_prelude("");
    assert_eq!(fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[]).stderr, "");

    fixture.temp_dir.write("include/bits/stdc++.h", STUB_HEADER.replace('3', "44"));
    fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(1, &[PRECOMPILE_MESSAGE, "\"WA\""]);
}

#[test]
fn new_header_that_shadows_a_cached_one_invalidates_the_entry() {
    for existing_file in ["first/other.h", "first/bits/other.h"] {
        let Some(fixture) = PchFixture::new() else { return };
        fixture.temp_dir.write(existing_file, "");
        let directory = fixture.temp_dir.path.display();
        fixture.set_compiler_prelude(&format!(r#"set -- -I{directory}/first "$@""#));
        fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);
        fixture.temp_dir.write("first/unrelated.cpp", "");
        assert_eq!(fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[]).stderr, "");
        fixture.temp_dir.write("first/bits/stdc++.h", STUB_HEADER.replace('3', "4"));
        fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(1, &["\"WA\""]);
    }
}

#[test]
fn cache_hit_counts_as_a_use_and_only_own_entries_are_evicted() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]);
    let entry = fixture.list_cache_entries().remove(0);
    let set_mtime = |path: &PathBuf, seconds| {
        let mtime = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        fs::File::open(path).unwrap().set_modified(mtime).unwrap();
    };
    // A sparse file fills the cache.
    let filler = fixture.temp_dir.write("target/headers/judge-0123456789abcdef/all.h.gch", "");
    fs::File::create(&filler).unwrap().set_len(599_950_000).unwrap();
    let user_file = fixture.temp_dir.write("target/headers/mine/a.h", "");
    set_mtime(&user_file.parent().unwrap().into(), 1);
    set_mtime(&entry, 2);
    set_mtime(&filler.parent().unwrap().into(), 3);

    fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[]);
    fixture
        .judge_with_prefix("#include <cstdio>\nint answer() { return 3; }\n")
        .assert_output(0, &[]);
    assert_eq!((entry.exists(), filler.exists(), user_file.exists()), (true, false, true));
}

#[test]
fn batch_precompiles_only_a_prologue_that_its_files_share() {
    let Some(fixture) = PchFixture::new() else { return };
    let judge_batch = |make_prologue: &dyn Fn(usize) -> String| {
        for index in 0..6 {
            fixture.temp_dir.write(&format!("include/own{index}.h"), "");
            fixture
                .temp_dir
                .write(&format!("class/{index}.cpp"), make_prologue(index) + MAIN_FUNCTION);
        }
        let mut command = fixture.temp_dir.create_command(&["test", "class", "data"]);
        command.env("CXX", format!("sh {}/cxx.sh", fixture.temp_dir.path.display()));
        CommandOutput::from(command.output().unwrap()).assert_output(0, &["6 passed"]);
    };
    for _ in 0..2 {
        judge_batch(&|index| format!("#include <own{index}.h>\n{INCLUDE_DIRECTIVE}"));
    }
    assert_eq!(fixture.count_headers(), 0);
    judge_batch(&|index| format!("{INCLUDE_DIRECTIVE}#include <own{index}.h>\n"));
    assert_eq!(fixture.count_headers(), 1);
    assert_eq!(fixture.temp_dir.read("log").matches("-include ").count(), 6);
}

#[test]
fn cache_follows_cargos_target_directory() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.temp_dir.write(".cargo/config.toml", "[build]\ntarget-dir = 'elsewhere'");
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);
    assert!(fixture.temp_dir.path.join("elsewhere/headers").is_dir());
    assert!(!fixture.temp_dir.path.join("target").exists());
}

#[test]
fn failing_header_is_skipped_and_retried_later() {
    for failing_arguments in ["*c++-header*", "*.gch", "*-include*"] {
        let Some(fixture) = PchFixture::new() else { return };
        fixture
            .set_compiler_prelude(&format!(r#"case "$*" in {failing_arguments}) exit 1;; esac"#));
        fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]);
        assert_eq!(fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[]).stderr, "");
        assert!(!fixture.has_used_pch());

        fixture.set_compiler_prelude("");
        let marker = fs::File::open(fixture.list_cache_entries()[0].join("all.h.failed"));
        marker.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);
    }
}

#[test]
fn corrupt_or_unwritable_cache_changes_no_verdict() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]);
    let pch_file =
        fs::File::options().write(true).open(fixture.list_cache_entries()[0].join("all.h.gch"));
    pch_file.unwrap().set_len(5000).unwrap();
    fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[PRECOMPILE_MESSAGE]);

    fs::remove_dir_all(fixture.temp_dir.path.join("target")).unwrap();
    fixture.temp_dir.write("target", "No directory can be created here.");
    assert_eq!(fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]).stderr, "");
}

#[test]
fn killed_and_concurrent_runs_leave_a_valid_cache() {
    let Some(fixture) = PchFixture::new() else { return };
    fixture.judge_with_prefix(INCLUDE_DIRECTIVE).assert_output(0, &[]);
    let marker = fixture.temp_dir.path.join("partly written");
    let write_part =
        format!(r#"for last; do :; done; echo part > "$last"; touch {marker:?}; sleep 600"#);
    fixture.set_compiler_prelude(&format!(r#"case "$*" in *.gch) {write_part};; esac"#));
    let spawn_judge = || {
        let mut command = fixture.create_command("");
        command.env("TMPDIR", &fixture.temp_dir.path).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    };
    let mut killed_judge = spawn_judge();
    while !marker.exists() {
        assert!(killed_judge.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    killed_judge.kill().unwrap();
    killed_judge.wait().unwrap();

    fixture.set_compiler_prelude("");
    for judge in [spawn_judge(), spawn_judge()] {
        CommandOutput::from(judge.wait_with_output().unwrap()).assert_output(0, &[]);
    }
    // The two runs may have overwritten each other's manifest, which costs one more build.
    assert_eq!(fixture.judge_twice(INCLUDE_DIRECTIVE).assert_output(0, &[]).stderr, "");
    assert!(fixture.has_used_pch());
}
