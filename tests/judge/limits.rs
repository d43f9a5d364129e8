//! Resource limits, signals and process cleanup.

use crate::support::{parse_json_field, skip_if_missing, CommandOutput, TempDir};
use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Ctrl-C sends this.
const SIGINT: i32 = 2;
const SIGPIPE: i32 = 13;
const SIGTERM: i32 = 15;
const SIG_DFL: usize = 0;

/// Allocates `argv[1]` megabytes, then sleeps 5 ms per megabyte.
const ALLOCATOR_SOURCE: &str = r#"fn main() {
    let megabytes: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let blocks: Vec<Vec<u8>> = (0..megabytes).map(|_| vec![1; 1 << 20]).collect();
    std::thread::sleep(std::time::Duration::from_millis(blocks.len() as u64 * 5));
}"#;

fn is_alive(temp_dir: &TempDir, pid_file: &str) -> bool {
    let state = Command::new("ps")
        .args(["-o", "stat=", "-p", temp_dir.read(pid_file).trim()])
        .output()
        .unwrap();
    state.status.success() && !state.stdout.starts_with(b"Z")
}

#[test]
fn reports_tle_re_and_ole() {
    let temp_dir = TempDir::with_case("x".repeat(1 << 20), "");
    for (command, substrings) in [
        ("while :; do :; done", &["TLE ", "time limit exceeded (0.2 s of CPU time"][..]),
        ("(while :; do :; done) & wait", &["TLE ", "CPU time"]),
        ("exec >&- 2>&-; sleep 600", &["TLE ", "wall-clock time limit exceeded (1.4 s"]),
        ("kill -STOP $$", &["TLE ", "idle or blocked"]),
        ("echo wrong; echo oops >&2; exit 3", &["RE ", "exited with status 3", "stderr: oops"]),
        ("seq 5000 >&2; kill -SEGV $$", &["RE ", "SIGSEGV", "stderr: ...", "stderr: 5000\n"]),
    ] {
        temp_dir.judge_command(command, &["-t", "0.2"]).assert_output(1, substrings);
    }
    let unbounded_output =
        temp_dir.judge_command("yes", &["--json"]).assert_output(1, &["\"OLE\""]);
    assert!(
        parse_json_field(&unbounded_output, "wall_ms")[0].parse::<f64>().unwrap() >= 10.0,
        "`wall_ms` must include the time until the first resource sample"
    );
    temp_dir.judge_command("yes", &[]).assert_output(1, &["OLE ", "bytes on stdout"]);
    temp_dir.judge_command("yes >&2", &["-t", "20"]).assert_output(1, &["OLE ", "MB on stderr"]);
    temp_dir.judge_command("true", &[]).assert_output(0, &["1 passed, 0 failed"]);
}

#[test]
fn file_output_is_limited() {
    let temp_dir = TempDir::with_case("", "");
    let limit_exceeded = ["OLE ", "output limit exceeded (64 MB in files)"];
    temp_dir
        .judge_command("yes > large_file; exit $?", &["-t20"])
        .assert_output(1, &limit_exceeded);
    assert!(temp_dir.path.join("large_file").metadata().unwrap().len() < 65 << 20);

    let judge_on_site = |body: &str, site: &str| {
        let declarations = "#include <signal.h>\n#include <stdio.h>\nchar block[1 << 20], name[20];
            void put(FILE *file) { fwrite(block, 1, sizeof block, file); }";
        temp_dir.write("a.c", format!("{declarations} int main(void) {{ {body} }}"));
        temp_dir.run_judge(&["test", "--json", "-t20", "--judge", site, "a.c", "data"])
    };
    let limit_exceeded = ["\"OLE\"", limit_exceeded[1]];
    let one_file = r#"FILE *file = fopen("a", "w"); for (int i = 0; i < 70; i++) put(file);"#;
    judge_on_site(one_file, "any").assert_output(1, &limit_exceeded);
    judge_on_site(one_file, "hustoj").assert_output(0, &[]);
    judge_on_site(&format!("signal(SIGXFSZ, SIG_IGN); {one_file}"), "any")
        .assert_output(1, &limit_exceeded);
    let many_files =
        r#"for (int i = 0; i < 200; i++) sprintf(name, "%d", i), put(fopen(name, "w"));"#;
    judge_on_site(many_files, "any").assert_output(1, &limit_exceeded);
}

#[test]
fn cpu_time_includes_exited_child_processes() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.write(
        "work.c",
        "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 3); }",
    );
    CommandOutput::from(
        Command::new("cc").arg("work.c").current_dir(&temp_dir.path).output().unwrap(),
    )
    .assert_output(0, &[]);
    if cfg!(target_os = "linux") {
        // The shell reaps the first kind of child. The second kind is an orphan process.
        for child_command in ["./a.out", "(./a.out &) | cat"] {
            let output = temp_dir.judge_command(
                &format!("{child_command}; {child_command}; sleep 600"),
                &["-t", "0.5"],
            );
            output.assert_output(1, &["TLE ", "time limit exceeded (0.5 s of CPU time"]);
        }
    }
}

#[test]
fn memory_limit_applies_to_the_process_tree() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.compile(&temp_dir.write("allocator.rs", ALLOCATOR_SOURCE), "allocator");
    temp_dir
        .judge_command("./allocator 2000", &["-m", "50"])
        .assert_output(1, &["MLE ", "memory limit exceeded (50 MB)"]);
    temp_dir
        .judge_command("./allocator 90 & ./allocator 90; wait", &["-m", "150"])
        .assert_output(1, &["MLE "]);
    let measure_memory_kib = |command| {
        parse_json_field(
            &temp_dir.judge_command(command, &["--json"]).assert_output(0, &[]),
            "memory_kib",
        )[0]
        .parse::<u64>()
        .unwrap()
    };
    assert!((30 << 10..40 << 10).contains(&measure_memory_kib("./allocator 30")));
    assert!(measure_memory_kib("./allocator 0") < 5 << 10);
}

/// The peak RSS must not include the memory of the supervisor that forked the program.
#[test]
#[cfg(target_os = "linux")]
fn peak_memory_excludes_the_supervisor() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.write("tiny.c", "int main(void) { return 0; }");
    let output = temp_dir
        .create_command(&["test", "--json", "tiny.c", "data"])
        .env("CC", "cc -static")
        .output();
    let output = CommandOutput::from(output.unwrap()).assert_output(0, &[]);
    let memory_kib: u64 = parse_json_field(&output, "memory_kib")[0].parse().unwrap();
    assert!(memory_kib < 1500, "{memory_kib}");
}

#[test]
fn default_limits_apply_and_are_checked_after_exit() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.compile(&temp_dir.write("allocator.rs", ALLOCATOR_SOURCE), "allocator");
    temp_dir
        .judge_command("./allocator 300", &[])
        .assert_output(1, &["memory limit exceeded (256 MB)"]);
    temp_dir
        .judge_command("while :; do :; done", &[])
        .assert_output(1, &["time limit exceeded (2 s of CPU time"]);
    // These exit before the first resource sample.
    temp_dir.judge_command("./allocator 0", &["-m", "1"]).assert_output(1, &["MLE "]);
    temp_dir
        .judge_command("head -c 1048577 /dev/zero", &[])
        .assert_output(1, &["OLE ", "output limit exceeded (1048576 bytes"]);

    let large_case = TempDir::with_case("x\n".repeat(1 << 20), "x\n".repeat(1 << 20));
    large_case.judge_command("cat", &[]).assert_output(0, &[]);
    large_case
        .judge_command("yes", &[])
        .assert_output(1, &["output limit exceeded (5242880 bytes"]);
}

#[test]
fn stack_limit_equals_memory_limit() {
    let hard_limit =
        CommandOutput::from(Command::new("sh").args(["-c", "ulimit -Hs"]).output().unwrap()).stdout;
    let expected_kib = hard_limit.trim().parse().unwrap_or(u64::MAX).min(100 << 10);
    TempDir::with_case("", format!("{expected_kib}\n"))
        .judge_command("sh -c 'ulimit -s'", &["-m100"])
        .assert_output(0, &[]);
}

#[test]
fn orphan_processes_are_killed() {
    if skip_if_missing("ps") {
        return;
    }
    let temp_dir = TempDir::with_case("", "");
    temp_dir.judge_command("sleep 600 & echo $! > pid", &[]).assert_output(0, &[]);
    assert!(!is_alive(&temp_dir, "pid"));
    if cfg!(target_os = "linux") {
        let new_session_command = "setsid sh -c 'sleep 600 & echo $! > detached_pid; wait' & until test -s detached_pid; do sleep 0.01; done";
        temp_dir.judge_command(new_session_command, &[]).assert_output(0, &[]);
        assert!(!is_alive(&temp_dir, "detached_pid"));
    }
}

#[test]
fn signal_cleans_up_processes_and_temporary_files() {
    if skip_if_missing("ps") {
        return;
    }
    for (args, signal) in [
        (&["test", "-t", "600", "-c", "sh hang.sh", "data"][..], SIGINT),
        (&["test", "-t", "600", "-c", "sh hang.sh", "data"], SIGTERM),
        (&["stress", "--gen", "echo", "cat", "sh hang.sh", "-t600"], SIGINT),
        (&["test", "a.c", "data"], SIGINT),
    ] {
        let temp_dir = TempDir::with_case("", "");
        let directory = temp_dir.path.display();
        let hang_script =
            format!("cd {directory}; sleep 600 & echo $! > pid.new; mv pid.new pid; wait");
        temp_dir.write("hang.sh", &hang_script);
        temp_dir.write("a.c", "");
        let compiler = temp_dir.write("cc.sh", format!("touch $TMPDIR/partial.o; {hang_script}"));

        let judge_tmpdir = TempDir::new();
        let mut command = temp_dir.create_command(args);
        command.env("TMPDIR", &judge_tmpdir.path).env("CC", format!("sh {}", compiler.display()));
        let mut judge = reset_sigint_handler(&mut command).spawn().unwrap();
        while !temp_dir.path.join("pid").exists() {
            assert!(judge.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(is_alive(&temp_dir, "pid"));
        send_signal(signal, &judge);
        assert_eq!(judge.wait().unwrap().signal(), Some(signal));
        assert!(!is_alive(&temp_dir, "pid"));
        assert_eq!(judge_tmpdir.path.read_dir().unwrap().count(), 0, "{args:?}");
    }
}

#[test]
fn signal_terminates_the_tool_while_stdout_is_blocked() {
    let temp_dir = TempDir::with_case("", "");
    let judge_tmpdir = TempDir::new();
    // The JSON line contains the command, so it exceeds the pipe's capacity.
    let long_command = format!("true {}", "x".repeat(100_000));
    let mut command = temp_dir.create_command(&["test", "--json", "-c", &long_command, "data"]);
    let mut judge =
        command.env("TMPDIR", &judge_tmpdir.path).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdout = judge.stdout.take().unwrap();
    stdout.read_exact(&mut [0]).unwrap();
    send_signal(SIGTERM, &judge);
    assert_eq!(judge.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!(judge_tmpdir.path.read_dir().unwrap().count(), 0);
}

fn send_signal(signal: i32, process: &Child) {
    let script = format!("kill -{signal} {}", process.id());
    CommandOutput::from(Command::new("sh").args(["-c", &script]).output().unwrap())
        .assert_output(0, &[]);
}

/// Resets SIGINT to `SIG_DFL` in the child. A shell starts a background job with SIGINT
/// ignored, and the tool keeps an inherited `SIG_IGN`.
#[allow(unsafe_code)]
fn reset_sigint_handler(command: &mut Command) -> &mut Command {
    extern "C" {
        fn signal(signal: i32, handler: usize) -> usize;
    }
    // SAFETY: `signal` takes only integers and is async-signal-safe, so it may run between `fork`
    // and `exec`.
    unsafe {
        command.pre_exec(|| {
            signal(SIGINT, SIG_DFL);
            Ok(())
        })
    }
}

/// At nice 19 the program gets about 1/70 of a CPU, so its elapsed time far exceeds the
/// wall-clock limit.
#[test]
#[cfg(target_os = "linux")]
fn run_queue_time_is_not_counted_as_idle_time() {
    if skip_if_missing("taskset") {
        return;
    }
    let temp_dir = TempDir::with_case("", "");
    temp_dir.write(
        "worker.c",
        "#include <pthread.h>\n#include <time.h>
        void *work(void *unused) { while (clock() < CLOCKS_PER_SEC / 30); return unused; }
        int main() { pthread_t thread; pthread_create(&thread, 0, work, 0); pthread_join(thread, 0); }",
    );
    let mut cc = Command::new("cc");
    CommandOutput::from(
        cc.args(["-pthread", "worker.c"]).current_dir(&temp_dir.path).output().unwrap(),
    )
    .assert_output(0, &[]);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let allowed_cpus = status.split_once("Cpus_allowed_list:").unwrap().1.trim();
    let cpu = allowed_cpus.split(|character: char| !character.is_ascii_digit()).next().unwrap();

    let mut busy_loop = Command::new("taskset");
    let mut busy_loop =
        busy_loop.args(["-c", cpu, "sh", "-c", "while :; do :; done"]).spawn().unwrap();
    let output =
        temp_dir.judge_command(&format!("taskset -c {cpu} nice -n 19 ./a.out"), &["-t", "0.1"]);
    busy_loop.kill().unwrap();
    busy_loop.wait().unwrap();
    output.assert_output(0, &["1 passed"]);
}

#[test]
fn spawn_failure_exits_with_status_2() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.write("not_executable", "");
    temp_dir.judge_command("./missing", &[]).assert_output(2, &["cannot start ./missing"]);
    temp_dir.judge_command("./missing 'quoted'", &[]).assert_output(2, &["cannot start"]);
    temp_dir
        .judge_command("./not_executable", &[])
        .assert_output(2, &["cannot start ./not_executable"]);
    temp_dir
        .judge_command("not_executable", &[])
        .assert_output(2, &["did you mean ./not_executable?"]);
    temp_dir.judge_command(" ", &[]).assert_output(2, &["the command is empty"]);
}

#[test]
fn closed_stdout_terminates_the_tool_with_sigpipe() {
    let temp_dir = TempDir::with_case("", "");
    let judge_tmpdir = TempDir::new();
    let mut command =
        temp_dir.create_command(&["test", "-c", "until test -e go; do sleep 0.01; done", "data"]);
    command.env("TMPDIR", &judge_tmpdir.path).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut judge = command.spawn().unwrap();
    drop(judge.stdout.take());
    temp_dir.write("go", "");
    let output = judge.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stderr), (Some(SIGPIPE), Vec::new()));
    assert_eq!(judge_tmpdir.path.read_dir().unwrap().count(), 0);
}

#[test]
fn killed_supervisor_exits_with_status_2() {
    TempDir::with_case("", "")
        .judge_command("kill -9 $PPID", &[])
        .assert_output(2, &["exited unexpectedly"]);
}
