//! Runs the real binary, with no display.

mod batches;
mod contract;
#[cfg(target_os = "linux")]
mod faults;
mod json;
mod names;
mod preview;
#[cfg(unix)]
mod strangers;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A file in the repository.
fn repository(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder to run commands in.
struct Scratch(tempfile::TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// The names in a folder, sorted.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &[&str]) -> Command {
        self.prepare(Command::new(env!("CARGO_BIN_EXE_veinwork")), arguments)
    }

    fn prepare(&self, mut command: Command, arguments: &[&str]) -> Command {
        command.args(arguments).current_dir(self.0.path()).env("XDG_CONFIG_HOME", self.path("config"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs at the end of a line of shell, which can set limits for it.
    #[cfg(target_os = "linux")]
    fn run_after(&self, shell: &str, arguments: &[&str]) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", &format!(r#"{shell} "$0" "$@""#), env!("CARGO_BIN_EXE_veinwork")]);
        Outcome::of(&mut self.prepare(command, arguments))
    }

    /// Runs with every Vulkan driver hidden.
    fn run_without_gpu(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(
            self.command(arguments)
                .env("WGPU_BACKEND", "vulkan")
                .env("VK_DRIVER_FILES", "absent.json")
                .env("VK_ICD_FILENAMES", "absent.json"),
        )
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Standard output, after checking for success.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.stderr.contains(message),
            "status {}: {}",
            self.status,
            self.stderr
        );
    }
}
