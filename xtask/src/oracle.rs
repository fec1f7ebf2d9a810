//! javac as the judge of what a program means.

mod frames;
mod javac;
mod links;
mod mutate;
mod subject;
mod tally;
mod types;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;

use javac::{Ask, Javac, Program};
use subject::Subject;
use tally::Tally;

/// The arguments of `cargo xtask oracle`.
#[derive(clap::Args)]
pub(crate) struct Comparison {
    /// Folders of `.sl` or `.java` files, each one program that is valid Java
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<Utf8PathBuf>,
    /// Make each sub-folder of a DIR a program of its own
    #[arg(long)]
    each: bool,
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

impl Comparison {
    /// Prints each disagreement and then the totals. Any disagreement is an error.
    pub(crate) fn run(&self) -> Result<()> {
        let mut javac = Javac::start()?;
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
        let [mut tables, mut frames] = ["field tables", "frames"].map(Tally::new);
        for folder in self.programs()? {
            let subject = Subject::read(&folder)?;
            let Some(facts) =
                subject.judge(javac, Ask::Facts, &mut programs)?.and_then(|it| it.facts)
            else {
                continue;
            };
            if facts.classes.is_empty() {
                links.exclude("programs with no class, which javac does not analyse");
                continue;
            }
            links::compare(&subject, &facts, &mut links)?;
            types::compare(&subject, &facts, &mut types)?;
            frames::compare(&subject, &facts, &mut tables, &mut frames)?;
        }
        Ok(vec![programs, links, types, tables, frames])
    }

    fn compare_mutants(&self, javac: &mut Javac) -> Result<Vec<Tally>> {
        let [mut programs, mut mutants] = ["programs", "mutants"].map(Tally::new);
        for folder in self.programs()? {
            let subject = Subject::read(&folder)?;
            if subject.judge(javac, Ask::Verdict, &mut programs)?.is_some() {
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
}

impl Question {
    /// Prints javac's answer as JSON.
    pub(crate) fn print_answer(&self) -> Result<()> {
        let mut program = Program::default();
        for path in &self.files {
            let text =
                std::fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
            program.files.insert(path.with_extension("java").into_string(), text);
        }
        let answer = Javac::start()?.ask(self.ask, &program)?;
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&answer)?)?)
    }
}
