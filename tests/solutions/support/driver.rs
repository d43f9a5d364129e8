//! Compiles and runs `fixtures/io_driver.rs`, which makes the `io` calls that its arguments name.

use super::{
    create_piped_command, disable_simd_parser, list_files, project_root, CommandOutput, TempDir,
};
use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::process::Command;

const SOURCE_PATH: &str = "tests/solutions/fixtures/io_driver.rs";

pub struct IoDriver {
    temp_dir: TempDir,
}

impl IoDriver {
    pub fn new() -> IoDriver {
        let temp_dir = TempDir::new();
        temp_dir.compile(&project_root().join(SOURCE_PATH), "driver");
        IoDriver { temp_dir }
    }

    /// Builds the driver without the AVX2 parser, as on another architecture.
    pub fn without_simd() -> IoDriver {
        let temp_dir = TempDir::new();
        let directories = ["src/io", "src/io/array", "src/io/memo"];
        for file in directories.map(|name| list_files(&project_root().join(name), "rs")).concat() {
            let name = file.strip_prefix(project_root()).unwrap().to_str().unwrap();
            temp_dir.write(name, disable_simd_parser(&fs::read_to_string(&file).unwrap()));
        }
        let source =
            temp_dir.write(SOURCE_PATH, fs::read(project_root().join(SOURCE_PATH)).unwrap());
        temp_dir.compile(&source, "driver");
        IoDriver { temp_dir }
    }

    pub fn create_command(&self, calls: &str) -> Command {
        let mut command = create_piped_command(&self.temp_dir.path.join("driver"));
        command.args(calls.split(' '));
        command
    }

    /// Passes `input` as a regular file, so each read fills the input buffer.
    pub fn run(&self, calls: &str, input: impl AsRef<[u8]>) -> CommandOutput {
        let file = fs::File::open(self.temp_dir.write("input", input)).unwrap();
        self.create_command(calls).stdin(file).output().unwrap().into()
    }

    /// Each read returns `chunk_size` bytes, because a datagram socket preserves message boundaries.
    pub fn run_with_chunked_stdin(
        &self,
        calls: &str,
        input: impl AsRef<[u8]>,
        chunk_size: usize,
    ) -> CommandOutput {
        let (parent_socket, child_socket) = UnixDatagram::pair().unwrap();
        let child = self.create_command(calls).stdin(OwnedFd::from(child_socket)).spawn().unwrap();
        // An empty datagram reads as EOF.
        let mut chunks = input.as_ref().chunks(chunk_size).chain([&[][..]]);
        std::thread::scope(|scope| {
            scope.spawn(|| chunks.all(|chunk| parent_socket.send(chunk).is_ok()));
            child.wait_with_output().unwrap().into()
        })
    }
}
