//! Builds seeded random programs. A JVM verifies and runs each, beside javac's classes for it.

mod grammar;

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::num::NonZeroUsize;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use fastrand::Rng;
use grammar::Grammar;
use slc_ide::output::OutputFolder;
use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Release, Severity, Workspace};

use crate::java::JavaProgram;

/// The arguments of the task.
#[derive(clap::Args)]
pub(crate) struct RandomPrograms {
    /// How many programs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: u64,
    /// The first program's seed. Each next program has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// About how many constructs a program has
    #[arg(long, value_name = "N", default_value_t = 300)]
    size: usize,
    /// Where to leave each program that fails, with both sides' classes
    #[arg(long, value_name = "DIR", default_value = "target/programs")]
    out: Utf8PathBuf,
}

/// One program, and how to build it.
struct Program {
    release: Release,
    has_additions: bool,
    has_variables: bool,
    /// What slc builds, and what javac does.
    texts: [String; 2],
}

/// The client of `xtask/java/programs`, whose `Main` class defines the protocol.
struct Judge {
    process: Child,
    replies: Lines<BufReader<ChildStdout>>,
    program: JavaProgram,
}

impl RandomPrograms {
    pub(crate) fn run(&self) -> Result<()> {
        let (mut judge, mut failures, mut uncompared) = (Judge::start()?, 0, 0);
        for seed in self.seed..self.seed + self.count {
            let (program, folder) =
                (Program::new(seed, self.size), self.out.join(seed.to_string()));
            let verdict = judge.verdict(&program, &folder)?;
            if verdict != "same" {
                println!("{folder}, release {}: {verdict}", program.release.number());
            }
            match verdict.split(':').next() {
                Some("same") => fs::remove_dir_all(&folder)?,
                Some("verified") => uncompared += 1,
                _ => failures += 1,
            }
        }
        println!("{} programs: {failures} failed, and javac on {uncompared} more", self.count);
        judge.stop()?;
        ensure!(failures == 0, "some programs failed");
        Ok(())
    }
}

impl Program {
    fn new(seed: u64, size: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        // Most constructs need one of the last releases.
        let release = random.choice([8, 9, 11, 14, 16, 17, 21, 21, 22, 24, 25, 25, 25, 25]);
        let release = release.and_then(Release::new).expect("slc has these releases");
        let (has_additions, has_variables) = (random.u8(..3) == 0, random.bool());
        let texts = Grammar::new(release.number(), has_additions).program(size, &mut random);
        Self { release, has_additions, has_variables, texts }
    }

    /// Writes slc's classes to `out`, or else gives the first error.
    fn build(&self, support: &Utf8Path, out: &Utf8Path) -> Result<Option<String>> {
        let build = BuildOptions { variables: self.has_variables, ..BuildOptions::default() };
        let (build, threads) = (Some(build), Some(NonZeroUsize::MIN));
        let mut options = Options { build, threads, checks_once: true, ..Options::default() };
        options.config.library.release = self.release;
        options.config.library.class_path.push(support.to_owned());
        let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
        let path = if self.has_additions { "/program/Main.sl" } else { "/program/Main.java" };
        workspace.apply([Change::set_text(path, self.texts[0].as_str())]);
        workspace.check();
        let refusal = match workspace.build() {
            Ok(build) => {
                let folder = OutputFolder { path: out.to_owned(), threads };
                folder.write(&build.classes().collect::<Vec<_>>())?;
                return Ok(None);
            }
            Err(refusal) => refusal.to_string(),
        };
        let mut found = workspace.diagnostics(path.into()).iter();
        let error = found.find(|it| it.severity == Severity::Error);
        Ok(Some(
            error.map_or(refusal, |it| format!("{}: {}", it.location.start().line, it.message)),
        ))
    }
}

impl Judge {
    fn start() -> Result<Self> {
        let program = JavaProgram::compile("programs", &[], Vec::new())?;
        let mut process = program
            .command(&["-ea", "-Xss16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run `java`")?;
        let replies = BufReader::new(process.stdout.take().context("the JVM has no stdout")?);
        Ok(Self { process, replies: replies.lines(), program })
    }

    fn verdict(&mut self, program: &Program, folder: &Utf8Path) -> Result<String> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("Main.java"), &program.texts[1])?;
        if program.has_additions {
            fs::write(folder.join("Main.sl"), &program.texts[0])?;
        }
        let support = self.program.classes.path().try_into()?;
        if let Some(error) = program.build(support, &folder.join("slc"))? {
            return Ok(format!("not built: {error}"));
        }
        // What stands for a static local in Java needs release 16.
        let release = if program.has_additions { Release::LATEST } else { program.release };
        let requests = self.process.stdin.as_mut().context("the JVM has no stdin")?;
        writeln!(requests, "{} {folder}", release.number())?;
        Ok(self.replies.next().context("the JVM has stopped")??)
    }

    /// The JVM ends with its input.
    fn stop(mut self) -> Result<()> {
        self.process.wait()?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_programs_do_what_javacs_classes_do() {
        let release = std::env::var_os("JAVA_HOME")
            .and_then(|home| fs::read_to_string(std::path::Path::new(&home).join("release")).ok());
        if !release.is_some_and(|it| it.contains("JAVA_VERSION=\"25")) {
            // Unlike `eprintln!`, this is shown for a test that passes.
            _ = writeln!(std::io::stderr(), "no random program ran, as JAVA_HOME names no JDK 25");
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_owned().try_into().unwrap();
        RandomPrograms { count: 16, seed: 0, size: 300, out }.run().unwrap();
    }
}
