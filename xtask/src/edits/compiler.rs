//! The client of `xtask/java/edits`, whose `Main` class defines the protocol.

use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use slc_ide::Release;

use super::project::{Changes, Project};
use crate::java::JavaProgram;

const HAS_STOPPED: &str = "javac's JVM has stopped";

/// A JVM that has compiled a project, and ends when this value is dropped.
pub(super) struct Compiler {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _program: JavaProgram,
}

impl Compiler {
    pub(super) fn start(
        project: &Project,
        class_path: &[Utf8PathBuf],
        release: Release,
    ) -> Result<Self> {
        let program = JavaProgram::compile("edits", &[], Vec::new())?;
        let mut process = program
            .command(&["-Xss16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"])
            .arg(release.number().to_string())
            .args(class_path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run `java`")?;
        let requests = process.stdin.take().context("the JVM has no stdin")?;
        let replies = BufReader::new(process.stdout.take().context("the JVM has no stdout")?);
        let mut compiler = Self { process, requests, replies, _program: program };
        let all = project.texts().iter().map(|(path, text)| (path.clone(), Some(text.clone())));
        let errors = compiler.errors_after(&all.collect())?;
        ensure!(errors.is_empty(), "javac does not compile the project:\n{errors}");
        Ok(compiler)
    }

    /// What javac says of the project with some changes, which are then forgotten.
    pub(super) fn errors_after(&mut self, changes: &Changes) -> Result<String> {
        let mut request = (changes.len() as u32).to_be_bytes().to_vec();
        for text in
            changes.iter().flat_map(|(path, text)| [path.as_str(), text.as_deref().unwrap_or("")])
        {
            request.extend((text.len() as u32).to_be_bytes());
            request.extend(text.as_bytes());
        }
        self.requests.write_all(&request).context(HAS_STOPPED)?;
        let mut length = [0; 4];
        self.replies.read_exact(&mut length).context(HAS_STOPPED)?;
        let mut reply = vec![0; u32::from_be_bytes(length) as usize];
        self.replies.read_exact(&mut reply).context(HAS_STOPPED)?;
        Ok(String::from_utf8(reply)?)
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        // Either call fails only if the JVM is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
