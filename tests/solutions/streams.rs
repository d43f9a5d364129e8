//! Stream edge cases: short writes, EINTR, broken pipes, full disks and interactive input.

use crate::support::driver::IoDriver;
use crate::support::{
    create_piped_command, get_binary_path, get_extended_case_directory, join,
    list_builtin_problems, list_inputs, run_solution, CommandOutput,
};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};

fn suspend_and_resume(child: &Child) {
    let script = format!("sleep 0.1; kill -STOP {0}; sleep 0.1; kill -CONT {0}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// SIGSTOP causes a short write to a full pipe.
#[test]
fn short_writes_are_completed() {
    let mut child = create_piped_command(&get_binary_path("hanoi")).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"3 17 11").unwrap();
    let mut output = vec![0; 100_000];
    child.stdout.as_mut().unwrap().read_exact(&mut output).unwrap();
    suspend_and_resume(&child);
    output.extend(child.wait_with_output().unwrap().stdout);
    assert!(output == run_solution("hanoi", "3 17 11").as_bytes());
}

/// On a socket with a timeout, SIGSTOP makes a read or a write fail with EINTR.
#[test]
fn interrupted_read_or_write_is_retried() {
    use std::os::{fd::OwnedFd, unix::net::UnixStream};
    let (mut parent_socket, child_socket) = UnixStream::pair().unwrap();
    let timeout = Some(std::time::Duration::from_secs(60));
    child_socket.set_read_timeout(timeout).unwrap();
    child_socket.set_write_timeout(timeout).unwrap();
    let stdin = OwnedFd::from(child_socket.try_clone().unwrap());
    let mut child = create_piped_command(&get_binary_path("hanoi"))
        .stdin(stdin)
        .stdout(OwnedFd::from(child_socket))
        .spawn()
        .unwrap();
    suspend_and_resume(&child);
    parent_socket.write_all(b"17\n").unwrap();
    parent_socket.shutdown(std::net::Shutdown::Write).unwrap();
    suspend_and_resume(&child);
    let mut output = String::new();
    parent_socket.read_to_string(&mut output).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(output == run_solution("hanoi", "17"));
}

#[test]
fn writeln_flushes_full_buffer() {
    // The address-space limit terminates the driver if it never flushes.
    let driver = IoDriver::new();
    let mut shell = create_piped_command("sh".as_ref());
    shell.args(["-c", r#"ulimit -v 500000; "$0" infinite_loop | head -n 2"#]);
    let output =
        CommandOutput::from(shell.arg(driver.create_command("").get_program()).output().unwrap());
    assert_eq!(output.stdout, "again\nagain\n");
}

#[test]
fn file_output_matches_pipe_output() {
    let temp_dir = crate::support::TempDir::new();
    let input = std::fs::File::open(temp_dir.write("input", "3 20 11")).unwrap();
    let output = std::fs::File::create(temp_dir.path.join("output")).unwrap();
    assert!(Command::new(get_binary_path("hanoi"))
        .stdin(input)
        .stdout(output)
        .status()
        .unwrap()
        .success());
    assert!(temp_dir.read("output") == run_solution("hanoi", "3 20 11"));
}

#[test]
fn solutions_accept_crlf_bom_and_extra_whitespace() {
    for problem in list_builtin_problems() {
        let path = &list_inputs(&problem)[0];
        let input = std::fs::read_to_string(path).unwrap();
        let expected = std::fs::read_to_string(path.with_extension("out")).unwrap();
        let pad_integer = |token: &str| {
            if token.parse::<u64>().is_ok() {
                format!("+00{token}")
            } else {
                token.into()
            }
        };
        for variant in [
            format!("\u{feff}{}\x1a", input.replace('\n', "\r\n")),
            format!("\n \n{}", input.replace(' ', "\t").replace('\n', "  \n\n")),
            input.trim_end().to_string(),
            input.trim_end().to_string() + "\x1a\n",
            join(input.split_whitespace().map(pad_integer), "\r"),
        ] {
            assert_eq!(run_solution(&problem, &variant), expected, "{problem} on {variant:?}");
        }
    }
}

#[test]
fn output_is_flushed_before_blocking_read() {
    for (problem, line, expected) in [
        ("hanoi", "1\n", "Move sheet 1 from A to C\n"),
        ("egg_drop", "100 2\n", "14\n"),
        ("magic_index", "9 -5 -4 -3 -2 4 9 9 9 9\n", "4\n"),
    ] {
        let mut child = create_piped_command(&get_binary_path(problem)).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        for _ in 0..3 {
            let mut actual = String::new();
            stdin.write_all(line.as_bytes()).unwrap();
            stdout.read_line(&mut actual).unwrap();
            assert_eq!(actual, expected);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn broken_pipe_exits_silently_with_status_0() {
    for (problem, input) in [("hanoi", "64"), ("egg_plan", "18446744073709551615 1")] {
        let mut child = create_piped_command(&get_binary_path(problem)).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        assert_eq!(
            CommandOutput::from(child.wait_with_output().unwrap()).assert_output(0, &[]).stderr,
            ""
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn full_disk_exits_with_status_1() {
    for input in ["1", "64"] {
        let dev_full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let mut child =
            create_piped_command(&get_binary_path("hanoi")).stdout(dev_full).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        CommandOutput::from(child.wait_with_output().unwrap())
            .assert_output(1, &["hanoi: cannot write the output: No space"]);
    }
}

#[test]
fn bom_and_ctrl_z_are_skipped() {
    let expected =
        std::fs::read_to_string(get_extended_case_directory("hanoi").join("saved_on_windows.out"))
            .unwrap();
    assert_eq!(run_solution("hanoi", "\u{feff}+02\r\n\r\n\t1 \r\n\x1a"), expected);
}
