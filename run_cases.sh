#!/bin/sh
# Checks solutions against cases. See ./run_cases.sh --help
root=$(dirname "$(readlink -f "$0")")

# Prints Cargo's JSON messages and errors. On a terminal, it announces a build that is not a no-op.
build_judge() {
    cargo build --profile judge --bin judge --manifest-path "$root/Cargo.toml" --color=never \
        --message-format=json-render-diagnostics 2>&1 | while IFS= read -r line; do
        case $line in
        '   Compiling '*) [ ! -t 2 ] || echo "run_cases.sh: building the judge; this takes a few seconds" >&2 ;;
        *) printf '%s\n' "$line" ;;
        esac
    done
}

report_build_error() {
    minor_version=$("${RUSTC:-rustc}" --version 2>/dev/null | cut -d . -f 2)
    if [ "${minor_version:-75}" -lt 75 ]; then
        echo "run_cases.sh: this needs Rust 1.75 or later, and you have 1.$minor_version"
    else
        printf '%s\n' "$1" "run_cases.sh: the build failed" | grep -v '^{'
    fi
}

# Even a no-op run of Cargo takes as long as compiling a C file. Another checkout can share a
# configured target directory, so only the default one is trusted.
is_up_to_date() {
    [ -z "${CARGO_TARGET_DIR-}${CARGO_BUILD_TARGET_DIR-}" ] &&
        newer_files=$(find "$root/src/judge" "$root/Cargo.toml" "$root/.cargo" -type f -newer "$judge" 2>/dev/null) &&
        [ -z "$newer_files" ]
}

judge=$root/target/judge/judge
if ! is_up_to_date; then
    messages=$(build_judge)
    # Cargo's configuration can put the executable anywhere.
    judge=$(printf '%s\n' "$messages" | sed -n '/.*"executable":"\(.*\)","fresh".*/{ s//\1/; s/\\\(.\)/\1/g; p; }')
    if [ -z "$judge" ]; then
        report_build_error "$messages" >&2
        exit 2
    fi
fi
CARGO_MANIFEST_DIR=$root JUDGE_SCRIPT=$(dirname "$0")/$(basename "$0") exec "$judge" test "$@"
