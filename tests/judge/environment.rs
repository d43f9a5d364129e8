//! The caller's environment and the host's limits change no verdict.

use crate::support::*;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// Runs `judge test OPTIONS` on `source` and the identity case, with `variables` set.
fn judge_with_variables(
    file_name: &str,
    source: &str,
    options: &[&str],
    variables: &[(&str, &str)],
) -> CommandOutput {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write(file_name, source);
    let mut command = temp_dir.create_command(&[&["test", file_name, "data"], options].concat());
    command.envs(variables.iter().copied()).output().unwrap().into()
}

#[test]
fn python_ignores_the_callers_python_variables() {
    if skip_if_missing("python3") {
        return;
    }
    let source = "import sys
assert not sys.stdout.write_through and sys.flags.optimize == 0 and sys.stdout.encoding == 'utf-8'
assert getattr(sys, 'get_int_max_str_digits', lambda: 4300)() == 4300
print(3 if __debug__ else 4)";
    let variables = [
        ("PYTHONUNBUFFERED", "1"),
        ("PYTHONOPTIMIZE", "1"),
        ("PYTHONINTMAXSTRDIGITS", "0"),
        ("PYTHONHOME", "/nonexistent"),
        ("LC_ALL", "zh_CN.GBK"),
    ];
    judge_with_variables("a.py", source, &[], &variables).assert_output(0, &[]);
}

#[test]
fn python_compile_warnings_are_not_stderr_output() {
    if !skip_if_missing("python3") {
        let source = "import re\nif 1 is 1: print(re.findall(\"\\d\", input())[0])";
        judge_source("a.py", source, &["--judge=neuq"]).assert_output(0, &[]);
    }
}

#[test]
fn native_programs_inherit_only_listed_variables_and_commands_inherit_all() {
    let body = r#"puts(getenv("EXTRA") || getenv("LC_ALL") || !getenv("PATH") ? "4" : "3");"#;
    let source = make_c_program("#include <stdlib.h>", body);
    let variables = [("EXTRA", "3"), ("LC_ALL", "POSIX"), ("PYTHONUNBUFFERED", "1")];
    judge_with_variables("a.c", &source, &[], &variables).assert_output(0, &[]);

    let temp_dir = TempDir::with_case("", "3 POSIX 1\n");
    let args = ["test", "-c", "echo $EXTRA $LC_ALL $PYTHONUNBUFFERED", "data"];
    let output = temp_dir.create_command(&args).envs(variables).output().unwrap();
    CommandOutput::from(output).assert_output(0, &[]);
}

#[test]
fn toolchain_wrappers_keep_their_variables_but_not_the_locale() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.c", make_c_program("", "puts(\"3\");"));
    temp_dir.write("a.py", "print(3)");
    let path = std::env::var("PATH").unwrap();
    for tool in ["cc", "python3"] {
        if skip_if_missing(tool) {
            return;
        }
        let script = format!(
            "#!/bin/sh\n[ \"$MANAGER_VERSION $LANG $LANGUAGE$LC_ALL$LC_MESSAGES\" = '1 C.UTF-8 ' ] \
             && PATH='{path}' exec {tool} \"$@\""
        );
        let shim = temp_dir.write(&format!("shims/{tool}"), script);
        std::fs::set_permissions(shim, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = temp_dir.create_command(&["test", "a.c", "a.py", "data"]);
    command.env("PATH", format!("{}/shims:{path}", temp_dir.path.display()));
    command.envs(["LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"].map(|name| (name, "zh_CN.UTF-8")));
    let output = command.env("MANAGER_VERSION", "1").output().unwrap();
    CommandOutput::from(output).assert_output(0, &["2 passed"]);
}

#[test]
#[cfg(target_os = "linux")]
fn preloaded_library_does_not_hide_a_sanitizer_report() {
    if !skip_without_sanitizers() {
        let source = make_c_program("int a[3];", "a[n] = 1; puts(\"3\");");
        let variables = [("LD_PRELOAD", "libm.so.6"), ("ASAN_OPTIONS", "log_path=/dev/null")];
        judge_with_variables("a.c", &source, &[], &variables)
            .assert_output(0, &["a.c:6: ", "out of bounds"]);
    }
}

/// Runs `script` with `sh` in `temp_dir`. `$0` is the judge.
fn run_shell(temp_dir: &TempDir, script: &str) -> CommandOutput {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(get_binary_path("judge")).current_dir(&temp_dir.path);
    shell.output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn rust_compiles_on_a_host_with_little_memory() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.rs", "fn main() { println!(\"3\"); }");
    run_shell(&temp_dir, r#"ulimit -d 3500000; exec "$0" test a.rs data"#).assert_output(0, &[]);
}

#[test]
fn core_limit_is_the_value_that_stops_piped_dumps() {
    let body = "struct rlimit limit; getrlimit(RLIMIT_CORE, &limit);
        puts(limit.rlim_cur == (limit.rlim_max > 0) ? \"3\" : \"4\");";
    let source = make_c_program("#include <sys/resource.h>", body);
    judge_source("a.c", &source, &[]).assert_output(0, &[]);
}

#[test]
fn neuq_gives_native_programs_128_mib_of_stack() {
    let recursion = "int descend(int depth) { volatile char frame[1000]; frame[0] = 0; \
        return depth ? descend(depth - 1) + frame[0] : 3; }";
    for (depth, verdicts) in [(120_000, "AC AC AC AC AC"), (180_000, "AC RE AC AC AC")] {
        let source = make_c_program(recursion, &format!("printf(\"%d\\n\", descend({depth}));"));
        assert_eq!(collect_site_verdicts("a.c", source), verdicts);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn warns_if_ptrace_is_refused() {
    const WARNING: &str = "reserved memory (address space) was not checked";
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.c", make_c_program("", "puts(\"3\");"));
    temp_dir.write("refuse.c", "long ptrace(int request, ...) { return -1; }");
    let test = r#""$0" test --json --judge neuq a.c data"#;
    let script = format!("cc -shared -o refuse.so refuse.c && LD_PRELOAD=$PWD/refuse.so {test}");
    run_shell(&temp_dir, &script).assert_output(0, &[WARNING]);
    assert!(!run_shell(&temp_dir, test).assert_output(0, &[]).stderr.contains(WARNING));
}

#[test]
#[cfg(target_os = "linux")]
fn names_a_noexec_tmpdir() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.c", make_c_program("", "puts(\"3\");"));
    let run_with_mount = |command: &str| {
        let script = format!("mount -t tmpfs -o noexec none tmp && TMPDIR=$PWD/tmp {command}");
        run_shell(&temp_dir, &format!("mkdir -p tmp; unshare -rm sh -c '{script}' \"$0\""))
    };
    if !skip_unless(run_with_mount("true").status == 0, "a private mount") {
        run_with_mount(r#""$0" test a.c data"#).assert_output(2, &["(TMPDIR) is mounted noexec"]);
    }
}
