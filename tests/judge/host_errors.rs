//! A host error gives exit status 2, not a verdict.

use crate::support::{get_binary_path, skip_if_missing, skip_unless, CommandOutput, TempDir};
use std::process::Command;

const HOST_STACK_LIMIT: &str = "this system";

/// A file size limit (`ulimit -f`) simulates a disk quota.
#[test]
fn exceeded_disk_quota_exits_with_status_2() {
    let temp_dir = TempDir::with_case("x".repeat(100_000), "x".repeat(100_000));
    let script = r#"trap '' XFSZ; ulimit -f 8; exec "$0" test -c cat data"#;
    let mut command = Command::new("sh");
    command.args(["-c", script]).arg(get_binary_path("judge")).current_dir(&temp_dir.path);
    CommandOutput::from(command.output().unwrap()).assert_output(2, &["(TMPDIR)"]);
}

#[test]
#[cfg(target_os = "linux")]
fn temporarily_full_disk_exits_with_status_2() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("small/empty", "");
    let run_on_tmpfs = |size: &str, command: &str| {
        let script =
            format!("mount -t tmpfs -o size={size} none small && TMPDIR=$PWD/small {command}");
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"unshare -rm sh -c "$0" "$1""#, &script]).arg(get_binary_path("judge"));
        CommandOutput::from(shell.current_dir(&temp_dir.path).output().unwrap())
    };
    if skip_unless(run_on_tmpfs("1m", "true").status == 0, "a private mount") {
        return;
    }
    let disk_full_message = ["(TMPDIR) is nearly full"];
    temp_dir.write("a.sh", "yes > $TMPDIR/other; sleep 0.1; echo 3; rm $TMPDIR/other");
    run_on_tmpfs("50m", r#""$0" test -c 'sh a.sh' data"#).assert_output(2, &disk_full_message);
    run_on_tmpfs("50m", r#""$0" test -c 'echo 4' data"#).assert_output(1, &["WA "]);
    run_on_tmpfs("1m", r#""$0" test -c 'echo 3' data"#).assert_output(0, &[]);
    // The compiler deletes its partial output, so the disk has free space again when it exits.
    temp_dir.write("a.c", "int a[1 << 20] = {3}; int main(void) { return a[1]; }");
    run_on_tmpfs("1m", r#""$0" test a.c data"#).assert_output(2, &disk_full_message);
}

#[test]
fn compiler_that_fails_to_run_exits_with_status_2() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.c", "int main(void) { return 0; }");
    for script in [
        "exec no-such-compiler",
        "exit 126",
        "echo \"cc: fatal error: cannot execute 'cc1': No such file\" >&2; exit 1",
    ] {
        let compiler = format!("sh {}", temp_dir.write("cc.sh", script).display());
        let output = temp_dir.create_command(&["test", "a.c", "data"]).env("CC", compiler).output();
        CommandOutput::from(output.unwrap()).assert_output(2, &["the compiler sh failed to run"]);
    }
    temp_dir.write("a.c", "#error cc: cannot execute this\n");
    temp_dir.run_judge(&["test", "a.c", "data"]).assert_output(1, &["CE "]);
}

#[test]
fn reports_macos_stack_limit_and_missing_header() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir
        .write("a.c", "int main(void) { volatile char a[30 << 20]; a[0] = 0; return a[0] + 1; }");
    let judge_with_stack_limit = |kib: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -s $1; exec "$0" test -m20 a.c data"#]);
        CommandOutput::from(
            shell
                .arg(get_binary_path("judge"))
                .arg(kib)
                .current_dir(&temp_dir.path)
                .output()
                .unwrap(),
        )
    };
    judge_with_stack_limit("8192")
        .assert_output(1, &["RE ", &format!("{HOST_STACK_LIMIT} limits the stack to 8 MB")]);
    judge_with_stack_limit("20480")
        .assert_output(1, &["RE "])
        .assert_stdout_excludes(&[HOST_STACK_LIMIT]);

    if !skip_if_missing("c++") {
        temp_dir.write("a.cpp", "#include <bits/stdc++.h>\nint main() {}");
        let output = temp_dir
            .create_command(&["test", "a.cpp", "data"])
            .env("CXX", "c++ -nostdinc -I.")
            .output();
        CommandOutput::from(output.unwrap())
            .assert_output(1, &["CE ", "Apple's compiler does not"]);
    }
}
