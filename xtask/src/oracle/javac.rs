//! The client of `xtask/java/oracle`, whose `Main` and `Protocol` classes define the protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use serde::Serialize;
use serde_json::json;
use tempfile::TempDir;

use super::Libraries;
use super::protocol::{Answer, Ask, FileFacts, Files, Reply};
use crate::java::JavaProgram;
use crate::project_root;

/// Where Debian installs Gson. The variable `GSON_JAR` names another place.
const DEFAULT_GSON_JAR: &str = "/usr/share/java/gson.jar";

/// A JVM that answers any number of requests, and ends when this value is dropped.
pub(crate) struct Javac {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _program: JavaProgram,
    scratch: TempDir,
}

impl Javac {
    /// Compiles the oracle and starts it.
    pub(crate) fn start(libraries: &Libraries) -> Result<Self> {
        let gson = Utf8PathBuf::from(std::env::var("GSON_JAR").unwrap_or(DEFAULT_GSON_JAR.into()));
        ensure!(gson.is_file(), "no Gson at {gson}: install libgoogle-gson-java, or set GSON_JAR");
        let exports = format!("@{}", project_root().join("xtask/java/oracle/exports.args"));
        let (class_path, scratch) = (libraries.class_path()?, tempfile::tempdir()?);
        let program = JavaProgram::compile("oracle", &[&gson], vec![exports])?;
        let mut process = program
            .command(&["-Xss64m", "-XX:+UseSerialGC"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run `java`")?;
        let requests = process.stdin.take().context("the JVM has no stdin")?;
        let replies = BufReader::new(process.stdout.take().context("the JVM has no stdout")?);
        let mut javac = Self { process, requests, replies, _program: program, scratch };
        let (module, scratch) = (&libraries.patch_module, javac.scratch.path());
        javac.send(&json!({"class_path": class_path, "module": module, "scratch": scratch}))?;
        Ok(javac)
    }

    fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        self.requests.write_all(line.as_bytes()).context("the oracle's JVM has stopped")
    }

    /// Asks about some files. If javac crashes on them, the answer has a `failure`.
    pub(crate) fn ask(&mut self, ask: Ask, files: &Files) -> Result<Answer> {
        self.ask_with(ask, files, |_| bail!("the oracle gave facts that were not asked for"))
    }

    /// The same, passing on the facts of each file as they come.
    pub(crate) fn ask_with(
        &mut self,
        ask: Ask,
        files: &Files,
        mut receive: impl FnMut(FileFacts) -> Result<()>,
    ) -> Result<Answer> {
        self.send(&json!({"ask": ask, "files": files}))?;
        loop {
            let mut line = String::new();
            ensure!(self.replies.read_line(&mut line)? > 0, "the oracle's JVM has stopped");
            let Reply { file, errors, classes, failure } =
                serde_json::from_str(&line).context("the oracle's answer is invalid")?;
            match file {
                Some(facts) => receive(facts)?,
                None => return Ok(Answer { errors, classes, failure }),
            }
        }
    }
}

impl Drop for Javac {
    fn drop(&mut self) {
        // Either call fails only if the JVM is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
