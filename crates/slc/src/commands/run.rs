//! `slc run`.

mod cache;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::{BuildOptions, Jvm, Release};

use super::build::{Compiling, Target, explain_release};
use super::check::{self, Job};
use crate::output::{self, Findings};
use crate::paths::Paths;
use crate::program::Loading;
use crate::{Status, launch};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file whose `main` to run, or a folder that has only one
    #[arg(value_name = "FILE", default_value = ".")]
    file: PathBuf,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    compiling: Compiling,
    /// The program's arguments
    #[arg(last = true, value_name = "ARG")]
    program: Vec<OsString>,
}

struct Run {
    check: check::Arguments,
    arguments: Arguments,
}

pub(crate) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let check = check::Arguments::plain(arguments.file.clone(), arguments.loading.clone());
    check::run(&Run { check, arguments })
}

impl Job for Run {
    fn arguments(&self) -> &check::Arguments {
        &self.check
    }

    fn build_options(&self) -> Option<BuildOptions> {
        Some(self.arguments.compiling.options())
    }

    fn needs_dependencies(&self) -> bool {
        true
    }

    /// Stdout is the program's, so slc says all on stderr, and nothing if all is well.
    fn finish(&self, findings: &mut Findings, paths: &Paths) -> anyhow::Result<Status> {
        let targets = std::mem::take(&mut findings.targets);
        self.arguments.compiling.refuse_what_needs_javac(&targets, findings, paths);
        let status = findings.conclude(paths);
        output::print_to_stderr(&findings.diagnostics, paths);
        findings.failures.iter().for_each(output::note_failure);
        explain_release(&targets);
        if status != Status::Clean {
            return Ok(status);
        }
        let (target, class) = self.main_class(&targets, paths)?;
        let mut java = java_command(target, &targets, &class, paths)?;
        Err(launch::become_command(java.args(&self.arguments.program)))
    }
}

impl Run {
    fn main_class<'a>(
        &self,
        targets: &'a [Target],
        paths: &Paths,
    ) -> anyhow::Result<(&'a Target, String)> {
        let written = Utf8Path::from_path(&self.arguments.file).context("the path is not UTF-8")?;
        let path = paths.locate(written);
        let mut found = Vec::new();
        for target in targets {
            let build = target.build(paths)?;
            let classes = match path.is_dir() {
                true => build.main_classes(),
                false => Vec::from_iter(build.main_class_of(&path)),
            };
            let own = classes.into_iter().filter(|class| class.source.starts_with(&path));
            found.extend(own.map(|class| (target, class)));
        }
        match found.as_slice() {
            [(target, class)] => Ok((target, class.name.clone())),
            [] => {
                let rule = match targets.iter().map(|it| it.config.library.release).min() {
                    Some(release) if release < Release::LATEST => format!(
                        "in release {release}, that of a class must be `public static void \
                         main(String[] args)`"
                    ),
                    _ => "it must return `void`, take nothing or a `String[]`, and not be private"
                        .to_owned(),
                };
                bail!("found no `main` method to run in {written}; {rule}")
            }
            several => {
                let each = several
                    .iter()
                    .map(|(_, it)| format!("\n  {} ({})", paths.show(it.source), it.name));
                bail!(
                    "there are several `main` methods; name the file to run:{}",
                    String::from_iter(each)
                )
            }
        }
    }
}

fn java_command(
    target: &Target,
    targets: &[Target],
    class: &str,
    paths: &Paths,
) -> anyhow::Result<Command> {
    let (library, build) = (&target.config.library, target.build(paths)?);
    let (jvm, release) = (Jvm::find(library.jdk.as_deref())?, library.release);
    if let Some(version) = jvm.version {
        ensure!(
            version >= release.number().into(),
            "the program is compiled for release {release}, and {} is Java {version}; pass --jdk \
             with a newer JDK, or an older --release",
            jvm.java().display()
        );
    }
    ensure!(
        !class.starts_with(['-', '@']),
        "the JVM would take the class `{class}` for an option; rename its file"
    );
    let (needed, mut entries) = (target.with_dependencies(targets), Vec::new());
    for target in &needed {
        entries.push(cache::store(target.build(paths)?, &target.resources())?);
    }
    entries.extend(Target::run_class_path(&needed));
    let joined = |entries: Vec<&Utf8PathBuf>| {
        std::env::join_paths(entries).context("cannot give the JVM its class path")
    };
    let entries = entries.iter();
    let mut java = Command::new(jvm.java());
    java.args(library.grants.to_arguments());
    let Some(module) = build.module_name() else {
        java.arg("-cp").arg(joined(entries.collect())?).arg(class);
        return Ok(java);
    };
    // As in a check, every jar is a module, and the program also reads the folders that are none.
    let (modules, folders) =
        entries.partition(|it| it.is_file() || it.join("module-info.class").is_file());
    java.arg("-p").arg(joined(modules)?);
    if !folders.is_empty() {
        java.arg("-cp").arg(joined(folders)?).arg(format!("--add-reads={module}=ALL-UNNAMED"));
    }
    java.args(["-m", &format!("{module}/{class}")]);
    Ok(java)
}
