//! Builds the release archive for this machine.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::project_root;

const TEXT_FILES: [&str; 4] = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"];
/// Each shell, and the file name that it loads completions from.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "slc.bash"),
    ("elvish", "slc.elv"),
    ("fish", "slc.fish"),
    ("powershell", "_slc.ps1"),
    ("zsh", "_slc"),
];

#[derive(clap::Args)]
pub(crate) struct Archive {
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

impl Archive {
    /// Writes `target/dist/slc-VERSION-HOST.tar.gz`, and prints its path.
    pub(crate) fn write(&self) -> Result<()> {
        let binary = build_slc(&self.profile)?;
        let version = output_of(Command::new(&binary).arg("--version"))?;
        let host = output_of(Command::new("rustc").args(["--print", "host-tuple"]))?;
        let name = format!("{}-{}", version.trim().replace(' ', "-"), host.trim());
        let (top, folder) = (Utf8Path::new(&name), project_root().join("target/dist"));
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder}"))?;
        let path = folder.join(format!("{name}.tar.gz"));
        let file = File::create(&path).with_context(|| format!("cannot create {path}"))?;

        let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::best()));
        archive.mode(tar::HeaderMode::Deterministic);
        let binary_name = binary.file_name().context("the binary has no name")?;
        archive.append_path_with_name(&binary, top.join(binary_name))?;
        for file in TEXT_FILES {
            archive.append_path_with_name(project_root().join(file), top.join(file))?;
        }
        archive.append_dir_all(top.join("docs"), project_root().join("docs"))?;
        let completions = tempfile::tempdir()?;
        for (shell, file) in COMPLETIONS {
            let script = output_of(Command::new(&binary).args(["completions", shell]))?;
            fs::write(completions.path().join(file), script)?;
        }
        archive.append_dir_all(top.join("completions"), completions.path())?;
        archive.into_inner()?.finish()?;
        println!("{path}");
        Ok(())
    }
}

/// Builds the command, and gives its path in whichever target folder Cargo is set to use.
pub(crate) fn build_slc(profile: &str) -> Result<Utf8PathBuf> {
    let mut cargo = cargo(project_root());
    cargo.args(["build", "--locked", "--package", "slc", "--profile", profile]);
    let messages = output_of(cargo.arg("--message-format=json-render-diagnostics"))?;
    let executable = messages.lines().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(Utf8PathBuf::from)
    });
    executable.context("Cargo built no executable")
}

pub(crate) fn cargo(folder: &Utf8Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder);
    cargo
}

/// Runs a command that must succeed, and passes on what it prints to stderr.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
