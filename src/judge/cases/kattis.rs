//! Kattis problem packages. Their test cases are the `.in` and `.ans` files below `data/sample` and
//! `data/secret`. Generator inputs, attachments and tests of the validators lie elsewhere.

use crate::fs::to_lowercase_extension;
use std::path::Path;

pub fn is_kattis_package(directory: &Path) -> bool {
    directory.join("problem.yaml").is_file() && directory.join("data/secret").is_dir()
}

/// The position of a directory relative to a package.
#[derive(Clone, Copy, PartialEq)]
pub enum PackageRegion {
    /// Not in a package.
    Outside,
    /// `data/sample`, `data/secret`, or below one of them.
    TestData,
    /// The package's root or `data`, which contain the test data directories.
    Container,
    Auxiliary,
}

impl PackageRegion {
    pub fn from_directory(directory: &Path) -> PackageRegion {
        let Ok(directory) = Path::new(".").join(directory).canonicalize() else {
            return PackageRegion::Outside;
        };
        let root = directory.ancestors().find(|ancestor| is_kattis_package(ancestor));
        match root.and_then(|root| directory.strip_prefix(root).ok()) {
            None => PackageRegion::Outside,
            Some(path) if path.starts_with("data/sample") || path.starts_with("data/secret") => {
                PackageRegion::TestData
            }
            Some(path) if Path::new("data").starts_with(path) => PackageRegion::Container,
            Some(_) => PackageRegion::Auxiliary,
        }
    }
}

/// Whether `file`, in `PackageRegion::TestData`, is an input or an expected output. A `.out` file
/// beside a `.ans` file is only the sample output for the statement.
pub fn is_package_case_file(file: &Path) -> bool {
    match to_lowercase_extension(file).as_str() {
        "in" | "ans" => true,
        "out" => !file.with_extension("ans").exists(),
        _ => false,
    }
}
