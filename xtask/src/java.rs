//! Compiles and starts the Java programs in `xtask/java`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use tempfile::TempDir;

use crate::project_root;

const NEEDS_JDK: &str = "this task needs JDK 25; set JAVA_HOME to its folder";

/// One package of `xtask/java`, compiled into a folder that lasts as long as this value.
pub(crate) struct JavaProgram {
    main_class: String,
    class_path: OsString,
    options: Vec<String>,
    pub(crate) classes: TempDir,
}

/// A tool of the JDK that `JAVA_HOME` names, or else the one on the `PATH`.
pub(crate) fn tool(name: &str) -> Command {
    let folder = std::env::var_os("JAVA_HOME").map(|home| PathBuf::from(home).join("bin"));
    Command::new(folder.unwrap_or_default().join(name))
}

impl JavaProgram {
    /// Compiles `package` against `jars`. Both `javac` and `java` are given `options`.
    pub(crate) fn compile(package: &str, jars: &[&Utf8Path], options: Vec<String>) -> Result<Self> {
        let classes = tempfile::tempdir()?;
        let entries = jars.iter().map(|jar| jar.as_std_path()).chain([classes.path()]);
        let class_path = std::env::join_paths(entries)?;
        let sources = project_root().join("xtask/java");
        let status = tool("javac")
            .args(&options)
            .args(["-source", "25", "-encoding", "UTF-8", "-sourcepath", sources.as_str(), "-cp"])
            .arg(&class_path)
            .arg("-d")
            .arg(classes.path())
            .arg(sources.join(package).join("Main.java"))
            .status()
            .with_context(|| format!("cannot run `javac`: {NEEDS_JDK}"))?;
        ensure!(status.success(), "javac could not compile {sources}/{package}: {NEEDS_JDK}");
        Ok(Self { main_class: format!("{package}.Main"), class_path, options, classes })
    }

    /// The command that runs the package's `Main` class in a JVM started with `jvm_options`.
    pub(crate) fn command(&self, jvm_options: &[&str]) -> Command {
        let mut command = tool("java");
        command.args(&self.options).args(jvm_options);
        command.arg("-cp").arg(&self.class_path).arg(&self.main_class);
        command
    }
}
