//! A bundle keeps an `impl` that the solution uses, even if it never names the types in it.

use crate::support::{build_bundle, run_with_stdin, TempDir};

/// An `expression` that uses `module` of `fixtures/inferred_impls.rs`, and its `expected` value.
struct ImplUsage {
    module: &'static str,
    expression: &'static str,
    expected: &'static str,
}

const IMPL_USAGES: [ImplUsage; 10] = [
    ImplUsage { module: "trait_argument", expression: "0u8.size() + 0u64.size()", expected: "9" },
    ImplUsage { module: "type_argument", expression: "Length::one().amount()", expected: "1" },
    ImplUsage { module: "reference_type", expression: "width(&Default::default())", expected: "2" },
    ImplUsage { module: "std_trait_argument", expression: "tagged(true)", expected: "3" },
    ImplUsage { module: "macro_generated", expression: "0u16.bits()", expected: "16" },
    ImplUsage { module: "name_collisions", expression: "Sevens.next().unwrap()", expected: "7" },
    ImplUsage { module: "name_collisions", expression: "-Sevens", expected: "-7" },
    ImplUsage { module: "name_collisions", expression: "!Sevens", expected: "0" },
    ImplUsage { module: "name_collisions", expression: "8u32.half()", expected: "4" },
    ImplUsage { module: "name_collisions", expression: "'x'.five()", expected: "5" },
];

/// The start of the name of each fixture item that no solution uses.
const UNUSED_PREFIX: &str = "Unused";

#[test]
fn impl_is_kept_unless_provably_unused() {
    let project = TempDir::with_project();
    project.write("src/lib.rs", "pub mod inferred;\n");
    let fixture = include_str!("../fixtures/inferred_impls.rs");
    assert!(fixture.contains(UNUSED_PREFIX));
    project.write("src/inferred.rs", fixture);
    for ImplUsage { module, expression, expected } in IMPL_USAGES {
        let import = format!("use oj::inferred::{module}::*;");
        let solution = format!("{import}\nfn main() {{ print!(\"{{}}\", {expression}); }}\n");
        let bundle = build_bundle(&project, &solution, "rustc".as_ref(), "2021");
        assert_eq!(
            run_with_stdin(&project.path.join("main"), b"").assert_output(0, &[]).stdout,
            expected
        );
        assert!(!bundle.contains(UNUSED_PREFIX), "{bundle}");
    }
}
