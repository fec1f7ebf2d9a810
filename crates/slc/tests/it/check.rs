//! `slc check`.

mod class_files;
mod code_scanning;
mod encodings;
mod files;
mod fix;
mod formats;
mod ignores;
mod javac_options;
pub(crate) mod libraries;
mod modules;
mod options;
mod projects;
#[cfg(unix)]
pub(crate) mod sync;
pub(crate) mod watch;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const GOOD: &str = "class Good {}\n";
const BAD: &str = "class Bad { int x }\n";

/// A temporary folder to run `slc` in.
pub(crate) struct Folder(TempDir);

/// What a finished command printed.
pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("slc").tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slc"));
        command.current_dir(self.0.path()).args(arguments).env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// The exit status of `slc check`, and each diagnostic as `path code`.
    fn check(&self, arguments: &[&str]) -> (i32, Vec<String>) {
        let outcome = self.run(&[&["check", "--format", "json"], arguments].concat());
        let document: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        let describe = |found: &serde_json::Value| {
            format!("{} {}", found["file"].as_str().unwrap(), found["code"].as_str().unwrap())
        };
        (outcome.status, document["diagnostics"].as_array().unwrap().iter().map(describe).collect())
    }

    #[track_caller]
    pub(crate) fn expect(&self, arguments: &[&str], status: i32, diagnostics: &[&str]) {
        let (found_status, found) = self.check(arguments);
        assert_eq!(found, diagnostics);
        assert_eq!(found_status, status);
    }
}
