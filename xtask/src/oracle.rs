//! javac as the judge of what a program means.

mod classes;
mod frames;
mod javac;
mod links;
mod mutate;
mod protocol;
mod subject;
mod tally;
mod types;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};

pub(crate) use classes::Folders;
use javac::Javac;
use protocol::{Ask, Files};
use subject::Subject;
use tally::Tally;

/// The arguments of `cargo xtask oracle`.
#[derive(clap::Args)]
pub(crate) struct Comparison {
    /// Folders of `.sl` or `.java` files, each one program that is valid Java
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<Utf8PathBuf>,
    #[command(flatten)]
    libraries: Libraries,
    /// Make each sub-folder of a DIR a program of its own
    #[arg(long)]
    each: bool,
    /// Compare class files
    #[arg(long, conflicts_with = "mutate")]
    classes: bool,
    #[command(flatten)]
    compilation: classes::Compilation,
    /// Compare verdicts on programs with one small change
    #[arg(long)]
    mutate: bool,
    /// How many mutants to make of each program
    #[arg(long, default_value = "1000", requires = "mutate")]
    count: u64,
    /// The seed of the first mutant. Each later one has the next number
    #[arg(long, default_value = "0", requires = "mutate")]
    seed: u64,
}

/// What the programs are compiled against.
#[derive(clap::Args)]
struct Libraries {
    /// Jars and folders of class files, with `:` between them (`;` on Windows)
    #[arg(long, value_name = "PATH")]
    class_path: Option<String>,
    /// The module of the JDK whose sources the programs are, such as java.base
    #[arg(long, value_name = "MODULE")]
    patch_module: Option<String>,
}

impl Libraries {
    fn class_path(&self) -> Result<Vec<Utf8PathBuf>> {
        let entries = self.class_path.iter().flat_map(|written| slc_ide::split_class_path(written));
        let absolute = |entry| {
            Utf8Path::new(entry).canonicalize_utf8().with_context(|| format!("cannot read {entry}"))
        };
        entries.map(absolute).collect()
    }
}

impl Comparison {
    /// Prints each disagreement and then the totals. Any disagreement is an error.
    pub(crate) fn run(&self) -> Result<()> {
        if self.classes {
            let mut found = classes::Differences::default();
            for folder in self.programs()? {
                self.compilation.compare(&folder, &self.libraries, &mut found)?;
            }
            return found.report(1);
        }
        let mut javac = Javac::start(&self.libraries)?;
        let tallies = match self.mutate {
            true => self.compare_mutants(&mut javac)?,
            false => self.compare_facts(&mut javac)?,
        };
        tallies.iter().for_each(|tally| println!("{tally}"));
        ensure!(tallies.iter().all(Tally::is_unanimous), "slc and javac disagree");
        Ok(())
    }

    fn programs(&self) -> Result<Vec<Utf8PathBuf>> {
        if !self.each {
            return Ok(self.folders.clone());
        }
        let mut programs = Vec::new();
        for folder in &self.folders {
            for entry in folder.read_dir_utf8().with_context(|| format!("cannot read {folder}"))? {
                programs.push(entry?.into_path());
            }
        }
        programs.retain(|path| path.is_dir());
        programs.sort();
        ensure!(!programs.is_empty(), "--each needs a folder with sub-folders");
        Ok(programs)
    }

    fn compare_facts(&self, javac: &mut Javac) -> Result<Vec<Tally>> {
        let [mut programs, mut links, mut types] = ["programs", "links", "types"].map(Tally::new);
        let [mut parameters, mut tables, mut frames] =
            ["lambda parameters", "field tables", "frames"].map(Tally::new);
        for folder in self.programs()? {
            let subject = Subject::read(&folder, &self.libraries)?;
            let answer = javac.ask_with(Ask::Facts, &subject.files, |facts| {
                links::compare(&subject, &facts, &mut links)?;
                types::compare(&subject, &facts, &mut types)?;
                types::compare_parameters(&subject, &facts, &mut parameters)
            })?;
            subject.is_accepted(&answer, &mut programs)?;
            if answer.errors.is_empty() {
                frames::compare(&subject, &answer.classes, &mut tables, &mut frames)?;
            }
        }
        Ok(vec![programs, links, types, parameters, tables, frames])
    }

    fn compare_mutants(&self, javac: &mut Javac) -> Result<Vec<Tally>> {
        let [mut programs, mut mutants] = ["programs", "mutants"].map(Tally::new);
        for folder in self.programs()? {
            let subject = Subject::read(&folder, &self.libraries)?;
            if subject.is_accepted(&javac.ask(Ask::Build, &subject.files)?, &mut programs)? {
                let seeds = self.seed..self.seed.saturating_add(self.count);
                mutate::compare(subject, seeds, javac, &mut mutants)?;
            }
        }
        Ok(vec![programs, mutants])
    }
}

/// The arguments of `cargo xtask javac`.
#[derive(clap::Args)]
pub(crate) struct Question {
    /// What to ask
    ask: Ask,
    /// The program's files, which javac reads as Java whatever their extension
    #[arg(required = true)]
    files: Vec<Utf8PathBuf>,
    #[command(flatten)]
    libraries: Libraries,
}

impl Question {
    /// Prints javac's answer as JSON.
    pub(crate) fn print_answer(&self) -> Result<()> {
        let mut files = Files::new();
        for path in &self.files {
            let text =
                std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
            files.insert(path.with_extension("java").into_string(), text);
        }
        let mut facts = Vec::new();
        let answer = Javac::start(&self.libraries)?.ask_with(self.ask, &files, |file| {
            facts.push(file);
            Ok(())
        })?;
        ensure!(answer.failure.is_none(), "{}", answer.failure.unwrap_or_default());
        let answer =
            serde_json::json!({"errors": answer.errors, "files": facts, "classes": answer.classes});
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&answer)?)?)
    }
}
