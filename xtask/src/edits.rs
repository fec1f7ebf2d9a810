//! Makes seeded random edits to a real project with an editor feature, and has javac judge each.
//!
//! A feature takes part by implementing [`Kind`], with a variant in [`KindName`].

mod compiler;
mod project;
mod refactor;
mod rename;

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use compiler::Compiler;
use fastrand::Rng;
use project::Project;
use slc_ide::{FileMove, Release, Snapshot, TextEdit, split_class_path};

/// How many attempts the sample may make for each edit that it needs.
const ATTEMPTS_PER_SAMPLE: usize = 20;

/// A kind of edit.
trait Kind {
    /// Asks for an edit at a random place of the file at `path`, unless that has no fit place.
    fn attempt(
        &self,
        snapshot: &Snapshot,
        path: &Utf8Path,
        random: &mut Rng,
    ) -> Result<Option<Attempt>>;
}

/// One request for an edit, and its answer.
struct Attempt {
    /// What was asked, and where.
    title: String,
    /// Whether it is a valid request, with nothing chosen to be in its way.
    is_plain: bool,
    outcome: Result<Edit, Refusal>,
}

struct Edit {
    /// By path and offset.
    edits: Vec<TextEdit>,
    /// What to move after those.
    moves: Vec<FileMove>,
}

struct Refusal {
    /// What refusals are counted by.
    cause: &'static str,
    message: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    Rename,
    Refactor,
}

impl KindName {
    fn kind(self) -> &'static dyn Kind {
        match self {
            Self::Rename => &rename::Renames,
            Self::Refactor => &refactor::Refactorings,
        }
    }
}

/// The arguments of the task.
#[derive(clap::Args)]
pub(crate) struct RandomEdits {
    kind: KindName,
    /// The project's folder. It is never changed
    project: Utf8PathBuf,
    /// A source folder in it. Give the option once for each
    #[arg(long, value_name = "DIR", required = true)]
    sources: Vec<Utf8PathBuf>,
    /// The jars that the sources need
    #[arg(long, value_name = "PATH", default_value = "")]
    class_path: String,
    #[arg(long, value_name = "N", default_value = "25")]
    release: Release,
    /// How many edits to try, each on the project as it is
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: u64,
    /// The first edit's seed. Each next edit has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many plain edits to pile up for the tests, at places in the first source folder
    #[arg(long, value_name = "N", default_value_t = 25)]
    sample: usize,
    /// Pile up edits that are not plain too, and list every refusal
    #[arg(long)]
    all: bool,
    /// The command that runs the tests, in a copy of the project with the sample's edits
    #[arg(last = true, value_name = "COMMAND")]
    test_command: Vec<String>,
}

#[derive(Default)]
struct Tally {
    compiled: usize,
    broken: usize,
    plain: usize,
    /// By whether the attempt was plain, and the cause.
    refused: BTreeMap<(bool, &'static str), usize>,
}

impl RandomEdits {
    pub(crate) fn run(&self) -> Result<()> {
        let top = self
            .project
            .canonicalize_utf8()
            .with_context(|| format!("cannot read {}", self.project))?;
        let sources: Vec<_> = self.sources.iter().map(|folder| top.join(folder)).collect();
        let class_path: Vec<Utf8PathBuf> = split_class_path(&self.class_path)
            .filter(|it| !it.is_empty())
            .map(Into::into)
            .collect();
        let mut project = Project::open(&sources, &class_path, self.release)?;
        if self.count > 0 {
            self.try_each(&project, Compiler::start(&project, &class_path, self.release)?)?;
        }
        if !self.test_command.is_empty() {
            self.test_sample(&mut project, &top, &sources[0])?;
        }
        Ok(())
    }

    /// The attempt of one seed, in a file under `folder`. A larger file is likelier.
    fn attempt(&self, project: &Project, folder: &Utf8Path, seed: u64) -> Result<Attempt> {
        let (random, mut size) = (&mut Rng::with_seed(seed), 0);
        let files = project.texts().iter().filter(|(path, _)| path.starts_with(folder));
        let ends = Vec::from_iter(files.map(|(path, text)| {
            size += text.len();
            (size, path)
        }));
        ensure!(size > 0, "{folder} has no source");
        for _ in 0..1000 {
            let byte = random.usize(..size);
            let (_, path) = ends[ends.partition_point(|(end, _)| *end <= byte)];
            if let Some(attempt) = self.kind.kind().attempt(project.snapshot(), path, random)? {
                return Ok(attempt);
            }
        }
        bail!("found no place for such an edit")
    }

    fn try_each(&self, project: &Project, mut compiler: Compiler) -> Result<()> {
        let mut tally = Tally::default();
        for seed in self.seed..self.seed + self.count {
            let Attempt { title, is_plain, outcome } = self.attempt(project, "".into(), seed)?;
            tally.plain += usize::from(is_plain);
            match outcome {
                Ok(edit) => match compiler.errors_after(&project.changes(&edit))? {
                    errors if errors.is_empty() => tally.compiled += 1,
                    errors => {
                        println!("seed {seed}: {title}: BROKEN\n{errors}");
                        tally.broken += 1;
                    }
                },
                Err(Refusal { cause, message }) => {
                    if is_plain || self.all {
                        println!("seed {seed}: {title}: refused: {message}");
                    }
                    *tally.refused.entry((is_plain, cause)).or_default() += 1;
                }
            }
        }
        tally.judge()
    }

    fn test_sample(&self, project: &mut Project, top: &Utf8Path, folder: &Utf8Path) -> Result<()> {
        let copy = tempfile::tempdir()?;
        let copy_top =
            Utf8Path::from_path(copy.path()).context("the temporary folder's name is not UTF-8")?;
        project::copy_folder(top, copy_top)?;
        let mut made = 0;
        for seed in (self.seed..).take(self.sample * ATTEMPTS_PER_SAMPLE) {
            if made < self.sample
                && let Attempt { title, is_plain, outcome: Ok(edit) } =
                    self.attempt(project, folder, seed)?
                && (is_plain || self.all)
            {
                println!("sample: {title}");
                project.apply(&edit, |path| Ok(copy_top.join(path.strip_prefix(top)?)))?;
                made += 1;
            }
        }
        ensure!(made == self.sample, "only {made} edits were made");
        let mut command = Command::new(&self.test_command[0]);
        let status = command.args(&self.test_command[1..]).current_dir(copy_top).status();
        if !status.with_context(|| format!("cannot run `{}`", self.test_command[0]))?.success() {
            bail!("the tests fail after {made} edits, in {}", copy.keep().display());
        }
        println!("the tests pass after {made} edits");
        Ok(())
    }
}

impl Tally {
    fn judge(&self) -> Result<()> {
        let Self { compiled, broken, plain, refused } = self;
        println!(
            "{compiled} compile, {broken} do not, {} are refused",
            refused.values().sum::<usize>()
        );
        for ((is_plain, cause), count) in refused {
            println!("{count:>6} {} refused: {cause}", if *is_plain { "plain" } else { "other" });
        }
        let needless: usize =
            refused.iter().filter(|((is_plain, _), _)| *is_plain).map(|it| it.1).sum();
        println!("{needless} of {plain} plain attempts are refused");
        ensure!(*broken == 0, "{broken} edits do not compile");
        ensure!(needless * 10 <= *plain, "more than a tenth of the plain attempts are refused");
        Ok(())
    }
}
