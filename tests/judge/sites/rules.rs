//! Each site's compare mode and checker protocol, and how `--judge` combines with other options.

use crate::support::{parse_json_field, TempDir, SITES};

#[test]
fn each_site_runs_a_case_once() {
    let temp_dir = TempDir::with_identity_case();
    let log = temp_dir.write("log", "");
    let body = format!("fputc('x', fopen({log:?}, \"a\")); puts(\"4\");");
    temp_dir.write("a.c", format!("#include <stdio.h>\nint main(void) {{ {body} }}"));
    for site in SITES {
        temp_dir
            .run_judge(&["test", "--judge", site, "--json", "a.c", "data"])
            .assert_output(1, &["\"WA\""]);
    }
    assert_eq!(temp_dir.read("log").len(), SITES.len());
}

#[test]
fn each_site_has_its_own_compare_mode() {
    let temp_dir = TempDir::with_case("", "a b\n");
    let collect_verdicts = |command: &str, options: &[&str]| {
        let get_verdict = |site| {
            let output =
                temp_dir.judge_command(command, &[&["--json", "--judge", site], options].concat());
            parse_json_field(&output, "verdict").concat()
        };
        SITES.map(get_verdict).join(" ")
    };
    assert_eq!(collect_verdicts("printf 'a b'", &[]), "PE AC AC AC AC");
    assert_eq!(collect_verdicts("echo 'a b '", &[]), "PE PE AC AC AC");
    assert_eq!(collect_verdicts(r"printf 'a b\t\n'", &[]), "PE PE AC PE AC");
    assert_eq!(collect_verdicts(r"printf 'a b\0\n\0'", &[]), "WA WA WA AC WA");
    let substrings = ["trailing tab", "Luogu ignores a space, but not a tab"];
    temp_dir
        .judge_command(r"printf 'a b\t\n'", &["--judge", "luogu"])
        .assert_output(1, &substrings);
    assert_eq!(collect_verdicts("echo 'A  B'", &[]), "WA WA WA WA AC");
    assert_eq!(collect_verdicts("echo a b; echo c >&2", &[]), "AC WA AC AC AC");
    assert_eq!(collect_verdicts("echo 'a  b'", &["--compare", "tokens"]), "AC AC AC AC AC");
    temp_dir
        .judge_command("true", &["--judge", "acme"])
        .assert_output(2, &["`--judge`: expected one of any, neuq, hustoj"]);
}

#[test]
fn checker_uses_the_protocol_of_the_site() {
    // Each checker accepts an output that equals the input.
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("testlib.sh", r#"cmp -s "$1" "$2" && exit; grep -q 3 "$2" && exit 2; exit 1"#);
    temp_dir.write("hustoj.sh", r#"cmp -s "$1" "$3" || exit 3"#);
    temp_dir.write(
        "kattis.sh",
        r#"cmp -s "$1" - && exit 42; echo why > "$3"judgemessage.txt; exit 43"#,
    );
    for (site, checker, feedback) in [
        ("any", "sh testlib.sh", "status 1"),
        ("neuq", "sh testlib.sh", "status 1"),
        ("luogu", "sh testlib.sh", "status 1"),
        ("hustoj", "sh hustoj.sh", "status 3"),
        ("kattis", "sh kattis.sh", "checker: why"),
    ] {
        let options = ["--judge", site, "--checker", checker];
        temp_dir.judge_command("cat", &options).assert_output(0, &[]);
        temp_dir.judge_command("echo nonsense", &options).assert_output(1, &["WA ", feedback]);
    }
    temp_dir.judge_command("echo ' 3'", &["--checker", "sh testlib.sh"]).assert_output(1, &["PE "]);
    temp_dir
        .judge_command("cat", &["--judge=kattis", "--checker=true"])
        .assert_output(2, &["42 or 43"]);
}

#[test]
fn zero_points_from_testlib_checker_is_wrong_answer() {
    let temp_dir = TempDir::with_identity_case();
    let checker = "#include <stdio.h>
        #ifndef PC_BASE_EXIT_CODE
        #define PC_BASE_EXIT_CODE 0
        #endif
        int main(int count, char **files) {
            return fgetc(fopen(files[2], \"r\")) == '3' ? 0 : PC_BASE_EXIT_CODE + 0;
        }";
    temp_dir.write("check.c", checker);
    temp_dir.judge_command("echo 3", &["--checker", "check.c"]).assert_output(0, &[]);
    temp_dir
        .judge_command("echo 4", &["--checker", "check.c"])
        .assert_output(1, &["WA ", "status 50"]);
}

#[test]
fn command_line_overrides_stored_site() {
    let temp_dir = TempDir::with_project();
    let judge_with = |options: &[&str]| {
        temp_dir.run_judge(
            &[&["test", "hanoi", "-c", "echo MOVE sheet 1 from A to C"], options].concat(),
        )
    };
    temp_dir.write("cases/options", "--judge kattis");
    judge_with(&[]).assert_output(0, &[]);
    judge_with(&["--judge", "any"]).assert_output(1, &["--judge any cases/1.in"]);
    judge_with(&["--compare", "lines"]).assert_output(1, &[]);
    temp_dir.write("cases/options", "--compare lines");
    judge_with(&["--judge", "kattis"]).assert_output(0, &[]);
    temp_dir.write("cases/options", "--compare kattis");
    judge_with(&["--judge", "any"]).assert_output(0, &[]);

    // A stored checker keeps its own protocol when `--judge` changes.
    temp_dir.write("cases/check.sh", r#"! grep -q MOVE "$2""#);
    temp_dir.write("cases/options", "--checker 'sh check.sh'");
    judge_with(&["--judge", "hustoj"]).assert_output(1, &["WA "]);
    judge_with(&["--judge", "kattis"]).assert_output(1, &["WA "]);
}

#[test]
fn source_is_compiled_for_the_site_of_each_problem() {
    let temp_dir = TempDir::new();
    temp_dir.write("a.c", "#include <math.h>\nint main(void) { return M_PI < 0; }");
    let output = temp_dir.run_cases(&["--json", "hanoi", "egg_batteries", "a.c"]);
    let mut verdicts = parse_json_field(&output, "verdict");
    verdicts.dedup();
    assert_eq!(verdicts, ["CE", "WA"]);
}

#[test]
fn stress_and_bundle_accept_the_judge_option() {
    let temp_dir = TempDir::with_project();
    let run_stress = |site| {
        temp_dir.run_judge(&[
            "stress",
            "--runs=2",
            "--judge",
            site,
            "--gen=echo",
            "echo a",
            "echo A",
        ])
    };
    run_stress("kattis").assert_output(0, &[]);
    run_stress("luogu").assert_output(1, &["--judge luogu stress-found/1.in"]);
    temp_dir.write("pi.c", "#include <math.h>\nint main(void) { return M_PI < 0; }");
    let strict_args = ["stress", "--judge=luogu", "--gen=echo", "true", "pi.c"];
    temp_dir.run_judge(&strict_args).assert_output(1, &["CE ", "Luogu compiles as strict c99"]);
    temp_dir.write("cases/1.out", "MOVE sheet 1 from A to C\n");
    temp_dir.run_judge(&["bundle", "hanoi"]).assert_output(1, &["WA "]);
    temp_dir.run_judge(&["bundle", "hanoi", "--judge", "kattis"]).assert_output(0, &["fn main"]);
}
