//! Compares slc's class files with javac's.

mod differences;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_classfile::Release;
use slc_ide::BuildOptions;

use super::Libraries;
use super::subject::Subject;
pub(super) use differences::Differences;

/// Class files by their binary names.
type Classes = BTreeMap<String, Vec<u8>>;

/// How both sides compile.
#[derive(clap::Args)]
pub(super) struct Compilation {
    /// The release to compile for
    #[arg(long, value_name = "N", requires = "classes", conflicts_with = "patch_module")]
    release: Option<Release>,
    /// Record the names of local variables
    #[arg(short = 'g', requires = "classes")]
    variables: bool,
    /// Record the names of formals
    #[arg(long, requires = "classes")]
    parameters: bool,
}

impl Compilation {
    /// Compiles the program in `folder` with both sides, and adds what differs.
    pub(super) fn compare(
        &self,
        folder: &Utf8Path,
        libraries: &Libraries,
        found: &mut Differences,
    ) -> Result<()> {
        let Self { variables, parameters, release } = *self;
        let options = BuildOptions { variables, parameters, ..BuildOptions::default() };
        let subject = Subject::compile(folder, libraries, release, Some(options))?;
        let build = subject.workspace.build().with_context(|| match subject.first_error() {
            Some(error) => format!("slc rejects {}: {}", error.location.path(), error.message),
            None => format!("slc cannot compile {folder}"),
        })?;
        let ours = build.classes().map(|class| (class.name.to_owned(), class.bytes.to_vec()));
        let (theirs, mut ours) = (self.javac(&subject, libraries)?, ours.collect::<Classes>());
        // javac writes no descriptor for a module that it patches.
        if libraries.patch_module.is_some() && !theirs.contains_key("module-info") {
            ours.remove("module-info");
        }
        found.add(&theirs, &ours)
    }

    fn javac(&self, subject: &Subject, libraries: &Libraries) -> Result<Classes> {
        let scratch = tempfile::tempdir()?;
        let scratch =
            Utf8Path::from_path(scratch.path()).context("the temporary folder is not UTF-8")?;
        let mut list = String::new();
        for (name, text) in &subject.files {
            let path = scratch.join("src").join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(scratch))?;
            std::fs::write(path, text)?;
            list += &format!("\"src/{name}\"\n");
        }
        std::fs::write(scratch.join("files"), list)?;
        let mut javac = crate::java::tool("javac");
        javac.current_dir(scratch).args([
            "-nowarn",
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-d",
            "out",
        ]);
        javac.arg("-cp").arg(std::env::join_paths(libraries.class_path()?)?);
        javac.args(self.release.map(|release| format!("--release={release}")));
        javac.args(libraries.patch_module.as_ref().map(|it| format!("--patch-module={it}=src")));
        javac.args(self.variables.then_some("-g")).args(self.parameters.then_some("-parameters"));
        // The JVM cannot start on a `java.base` that joins strings with `invokedynamic`.
        let is_base = libraries.patch_module.as_deref() == Some("java.base");
        javac.args(is_base.then_some("-XDstringConcat=inline"));
        let output = javac.arg("@files").output().context("cannot run `javac`")?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "javac rejects {}:\n{messages}", subject.folder);
        read_folder(&scratch.join("out"))
    }
}

/// The arguments of `cargo xtask diff-classes`.
#[derive(clap::Args)]
pub(crate) struct Folders {
    /// The class files that javac wrote
    javac: Utf8PathBuf,
    /// Those that slc wrote from the same sources
    slc: Utf8PathBuf,
    /// How many examples to print of each kind of difference
    #[arg(long, value_name = "N", default_value = "1")]
    examples: usize,
}

impl Folders {
    pub(crate) fn compare(&self) -> Result<()> {
        let mut found = Differences::default();
        found.add(&read_folder(&self.javac)?, &read_folder(&self.slc)?)?;
        found.report(self.examples)
    }
}

fn read_folder(folder: &Utf8Path) -> Result<Classes> {
    let mut classes = Classes::new();
    for entry in ignore::WalkBuilder::new(folder).standard_filters(false).build() {
        let path = Utf8PathBuf::try_from(entry?.into_path())?;
        if path.is_file() && path.extension() == Some("class") {
            let name = path.strip_prefix(folder)?.with_extension("");
            classes.insert(name.iter().collect::<Vec<_>>().join("/"), std::fs::read(&path)?);
        }
    }
    Ok(classes)
}
