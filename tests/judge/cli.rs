//! Command-line parsing.

use crate::support::TempDir;

#[test]
fn prints_help_and_rejects_invalid_options() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.run_judge(&["--help"]).assert_output(0, &["Examples:"]);
    temp_dir.run_judge(&["test", "-h"]).assert_output(0, &["Examples:"]);
    temp_dir.run_judge(&["test", "--version"]).assert_output(0, &[env!("CARGO_PKG_VERSION")]);
    temp_dir.run_judge(&["tset"]).assert_output(2, &["did you mean test?"]);
    temp_dir
        .judge_command("cat", &["-j2", "--time-limit=0.5", "--compare", "lines"])
        .assert_output(0, &[]);
    for (options, message) in [
        (&["-t", "NaN"][..], "invalid value \"NaN\" for `-t`: expected a number"),
        (&["-j", "0"], "`-j`: expected a number"),
        (&["-m", "99999999999999999"], "`-m`: expected a number"),
        (&["--compare", "near"], "`--compare`: expected one of exact"),
        (&["--json=no"], "unexpected value for `--json`"),
        (&["--runs", "1"], "unknown option `--runs` for `test`"),
        (&["-e", "-1"], "`-e`: expected a number"),
        (&["-e", "1e6"], "below 1, such as 1e-6"),
        (&["-e", "1"], "below 1, such as 1e-6"),
        (&["--validator", "true"], "unknown option `--validator` for `test`"),
        (&["--checker", "true", "--compare", "lines"], "cannot be used with `--compare`"),
    ] {
        temp_dir.judge_command("cat", options).assert_output(2, &[message]);
    }
    temp_dir.run_judge(&["test", "-c"]).assert_output(2, &["missing value for `-c`"]);
}
