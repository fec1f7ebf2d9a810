//! Where the classes of a build go.

use std::collections::BTreeMap;

use anyhow::ensure;
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use slc_ide::output::{Changes, OutputError, OutputFolder, update_file};
use slc_ide::{Build, Module};

use super::{Arguments, Target, jar};
use crate::output::counted;
use crate::paths::Paths;

const DEFAULT_FOLDER: &str = "slc-out";

pub(super) struct Destination<'a> {
    arguments: &'a Arguments,
    paths: &'a Paths,
}

impl<'a> Destination<'a> {
    pub(super) fn new(arguments: &'a Arguments, paths: &'a Paths) -> Self {
        Self { arguments, paths }
    }

    /// Writes every target, and sums up what that changed. All that can be refused is refused
    /// before the first write.
    pub(super) fn write(&self, targets: &[Target]) -> anyhow::Result<String> {
        let Arguments { out, jar, .. } = self.arguments;
        let builds = self.by_subfolder(targets)?;
        let jar = jar
            .as_deref()
            .map(|path| jar::bytes(self.arguments, path, targets, self.paths).map(|it| (path, it)));
        let jar = jar.transpose()?;
        let mut lines = Vec::new();
        if out.is_some() || jar.is_none() {
            lines.push(self.write_folder(&builds, targets)?);
        }
        if let Some((path, bytes)) = jar {
            let has_written = update_file(path, &bytes)?;
            lines.push(if has_written {
                format!("Wrote {path}")
            } else {
                format!("{path} is unchanged")
            });
        }
        Ok(lines.join("\n"))
    }

    /// Each build by the name of its folder in the output folder. A lone one needs none.
    fn by_subfolder<'t>(
        &self,
        targets: &'t [Target],
    ) -> anyhow::Result<BTreeMap<Utf8PathBuf, &'t Build>> {
        let mut builds = BTreeMap::new();
        for target in targets {
            let name = if targets.len() == 1 { String::new() } else { self.subfolder(target) };
            for (module, build) in target.by_module(self.paths)? {
                let is_new = builds.insert(Utf8Path::new(&name).join(module), build).is_none();
                ensure!(
                    is_new,
                    "two programs would share the output folder `{name}`; build them apart"
                );
            }
        }
        Ok(builds)
    }

    /// The name of a module, or the path of a program from the current folder as one name.
    fn subfolder(&self, target: &Target) -> String {
        let is_each = self.arguments.check.each;
        if let Some(module) = target.config.module().filter(|_| !is_each) {
            return folder_name(module);
        }
        let top = target.config.top().filter(|_| !is_each).unwrap_or(&target.first_path);
        let below = top.strip_prefix(&self.paths.current).ok().filter(|it| !it.as_str().is_empty());
        let steps = below.unwrap_or(top.file_name().unwrap_or("main").into()).components();
        let names = steps.filter(|step| matches!(step, Utf8Component::Normal(_)));
        Vec::from_iter(names.map(|name| name.as_str())).join("-")
    }

    fn write_folder(
        &self,
        builds: &BTreeMap<Utf8PathBuf, &Build>,
        targets: &[Target],
    ) -> anyhow::Result<String> {
        let written = self.arguments.out.as_deref().unwrap_or(DEFAULT_FOLDER.into());
        let top = self.paths.locate(written);
        let shown =
            |error: OutputError| OutputError { path: self.paths.show(&error.path), ..error };
        let ignore_file = top.join(".gitignore");
        if self.arguments.out.is_none() && !ignore_file.exists() {
            update_file(&ignore_file, b"*\n").map_err(shown)?;
        }
        let mut all = Changes::default();
        for (subfolder, build) in builds {
            let path: Utf8PathBuf = top.join(subfolder).components().collect();
            let folder = OutputFolder { path, threads: self.arguments.check.threads };
            let (classes, sources) =
                (Vec::from_iter(build.classes()), Vec::from_iter(build.sources()));
            // In a watch, what the edit changed does not wait while the rest is compared.
            let earlier =
                self.arguments.written.borrow_mut().insert(subfolder.clone(), Build::clone(build));
            let edited = earlier.and_then(|earlier| build.classes_since(&earlier));
            let first = edited.map_or(Ok(0), |edited| folder.write(&edited)).map_err(shown)?;
            let changes = folder.update(&classes, &sources).map_err(shown)?;
            all.written += first + changes.written;
            all.unchanged += changes.unchanged.saturating_sub(first);
            all.removed += changes.removed;
        }
        all.removed += self.clear_unbuilt(&top, builds, targets).map_err(shown)?;
        let mut summary = format!("Wrote {} to {written}", counted(all.written, "class file"));
        for (count, what) in [(all.unchanged, "unchanged"), (all.removed, "removed")] {
            summary.extend((count > 0).then(|| format!(", {count} {what}")));
        }
        Ok(summary)
    }

    /// Removes and counts the stale classes of the folders in `top` that this build has not written.
    fn clear_unbuilt(
        &self,
        top: &Utf8Path,
        builds: &BTreeMap<Utf8PathBuf, &Build>,
        targets: &[Target],
    ) -> Result<usize, OutputError> {
        let in_modules = targets.iter().filter(|it| it.config.module().is_some());
        let projects = Vec::from_iter(in_modules.filter_map(|it| Some((it.config.top()?, it))));
        let mut removed = 0;
        for path in OutputFolder::written_in(top) {
            let name = path.strip_prefix(top).unwrap_or(&path).to_owned();
            let folder = OutputFolder { path, threads: self.arguments.check.threads };
            if builds.contains_key(&name) {
                let owner = projects.iter().find(|(_, target)| self.subfolder(target) == name);
                if let Some((project, _)) = owner.filter(|_| !self.arguments.check.each) {
                    folder.mark_as_module_of(project)?;
                }
                continue;
            }
            let has_lost_module = |(project, target): &(&Utf8Path, &Target)| {
                target.config.modules().iter().all(|it| folder_name(it) != name)
                    && folder.is_module_of(project)
            };
            removed += match name != "" && projects.iter().any(has_lost_module) {
                true => folder.discard()?,
                // A program may have gone with all its sources.
                false => folder.update(&[], &[])?.removed,
            };
        }
        Ok(removed)
    }
}

fn folder_name(module: &Module) -> String {
    module.name.replace(|letter: char| !letter.is_alphanumeric(), "-")
}
