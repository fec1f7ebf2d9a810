//! Installs slc as a user would, outside the checkout, and tries it with no JDK and with one.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use flate2::read::GzDecoder;
use url::Url;

use crate::dist::{cargo, output_of};
use crate::project_root;

const PROGRAM: &str = r#"
void twice(ref int number) { number *= 2; }

void main() {
    int total = Stream.of("a", "bc").mapToInt(String::length).sum();
    twice(ref total);
    System.out.println("total " + total);
}
"#;

#[derive(clap::Args)]
pub(crate) struct Trial {
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

impl Trial {
    pub(crate) fn run(&self) -> Result<()> {
        let jdk = std::env::var("JAVA_HOME").context("set JAVA_HOME to the folder of a JDK")?;
        let scratch = tempfile::tempdir()?;
        let scratch = Utf8Path::from_path(scratch.path()).context("the path is not UTF-8")?;

        let url = Url::from_file_path(project_root()).map_err(|()| anyhow!("no URL for Git"))?;
        let from_git = ["--git", url.as_str(), "slc"].map(String::from).into();
        for (name, source) in [("git", from_git), ("package", unpack_packages(scratch)?)] {
            let root = scratch.join(name);
            let mut install = cargo(scratch);
            install.arg("install").args(source).args(["--locked", "--profile", &self.profile]);
            output_of(install.args(["--root", root.as_str(), "--target-dir", "target"]))?;
            try_out(&root, &jdk).with_context(|| format!("installed from {name}"))?;
            println!("From {name}: checks with no JDK, and runs with one.");
        }
        Ok(())
    }
}

/// Packages the crates and unpacks them in `folder`. Gives the arguments that install from there.
fn unpack_packages(folder: &Utf8Path) -> Result<Vec<String>> {
    let mut package = cargo(project_root());
    package.args(["package", "--workspace", "--exclude", "xtask", "--no-verify", "--locked"]);
    output_of(package.arg("--target-dir").arg(folder.join("packed")))?;
    let mut arguments = Vec::new();
    for entry in folder.join("packed/package").read_dir_utf8()? {
        let archive = entry?.into_path();
        let Some(stem) = archive.file_name().and_then(|it| it.strip_suffix(".crate")) else {
            continue;
        };
        tar::Archive::new(GzDecoder::new(File::open(&archive)?)).unpack(folder)?;
        // The libraries stand in for those that a registry would have.
        arguments.extend(match stem.rsplit_once('-').context("a package has no version")?.0 {
            "slc" => ["--path".to_owned(), stem.to_owned()],
            name => ["--config".to_owned(), format!("patch.crates-io.{name}.path='{stem}'")],
        });
    }
    Ok(arguments)
}

/// Uses the command that is installed in `root`, in an environment that has nothing but what it is given.
fn try_out(root: &Utf8Path, jdk: &str) -> Result<()> {
    let slc: Utf8PathBuf = root.join(format!("bin/slc{EXE_SUFFIX}"));
    fs::write(root.join("Good.sl"), PROGRAM)?;
    fs::write(root.join("Bad.sl"), PROGRAM.replace("length", "lenght"))?;
    let expect = |arguments: [&str; 2], jdk: Option<&str>, status: i32, words: &str| {
        let mut command = Command::new(&slc);
        command.args(arguments).current_dir(root).env_clear().env("HOME", root);
        let output = command.envs(jdk.map(|home| ("JAVA_HOME", home))).output()?;
        let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
        ensure!(
            output.status.code() == Some(status) && printed.contains(words),
            "{command:?} should print `{words}` and exit with {status}, not {}:\n{printed}",
            output.status
        );
        Ok(())
    };
    expect(["check", "Good.sl"], None, 0, "no errors")?;
    expect(["check", "Bad.sl"], None, 1, "did you mean `length`?")?;
    expect(["run", "Good.sl"], None, 2, "JAVA_HOME")?;
    expect(["run", "Good.sl"], Some(jdk), 0, "total 6")
}
