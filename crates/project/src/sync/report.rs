//! From what a build tool reports of each module to a model.

use std::collections::HashMap;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use slc_defs::Release;

use crate::layout::model::{Model, hash_of_file};
use crate::loader::normalize;
use crate::modules::WrittenModule;

/// One run of javac, as the tool would make it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Report {
    name: String,
    sources: Vec<Utf8PathBuf>,
    /// Sources that stand in for generated ones until the build has run.
    templates: Vec<Utf8PathBuf>,
    /// The folders and jars by which the class paths of others name it.
    outputs: Vec<Utf8PathBuf>,
    class_path: Vec<Utf8PathBuf>,
    /// javac's `--release`.
    release: Option<String>,
    /// javac's `-source`, under which the API is that of `jdk`.
    source: Option<String>,
    jdk: Option<Utf8PathBuf>,
    encoding: Option<String>,
    includes: Vec<String>,
    excludes: Vec<String>,
    processors: Vec<String>,
    build_files: Vec<Utf8PathBuf>,
}

impl Report {
    /// The reports in `folder`, by name.
    pub(super) fn read_all(folder: &Utf8Path) -> io::Result<Vec<Self>> {
        let read = |entry: io::Result<fs::DirEntry>| -> io::Result<Self> {
            Ok(serde_json::from_slice(&fs::read(entry?.path())?)?)
        };
        let mut reports = fs::read_dir(folder)?.map(read).collect::<io::Result<Vec<_>>>()?;
        reports.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(reports)
    }

    /// `owners` gives the module that writes each output.
    fn module(&self, owners: &HashMap<&Utf8PathBuf, &String>) -> WrittenModule {
        let (mut dependencies, mut class_path) = (Vec::new(), Vec::new());
        for entry in &self.class_path {
            match owners.get(entry) {
                Some(&name) if *name == self.name || dependencies.contains(name) => {}
                Some(&name) => dependencies.push(name.clone()),
                // The tool has fetched every jar, so what is missing is an output with no sources.
                None => class_path.extend(entry.exists().then(|| entry.clone())),
            }
        }
        WrittenModule {
            name: self.name.clone(),
            sources: self.sources.iter().map(|it| normalize(it)).collect(),
            dependencies,
            class_path,
            source_path: self.templates.clone(),
            release: self
                .release
                .as_ref()
                .or(self.source.as_ref())
                .and_then(|it| nearest_release(it)),
            encoding: self.encoding.clone(),
            jdk: self.jdk.clone().filter(|_| self.release.is_none()),
            exclude: ant_exclusions(&self.includes, &self.excludes),
            processors: self.processors.clone(),
        }
    }
}

pub(super) fn into_model(mut reports: Vec<Report>, mut build_files: Vec<Utf8PathBuf>) -> Model {
    build_files.extend(reports.iter_mut().flat_map(|it| it.build_files.drain(..)));
    reports.retain(|report| !report.sources.is_empty());
    let outputs = reports.iter().flat_map(|it| it.outputs.iter().map(|output| (output, &it.name)));
    let owners = outputs.collect();
    Model {
        build_files: build_files.iter().map(|it| (normalize(it), hash_of_file(it))).collect(),
        modules: reports.iter().map(|report| report.module(&owners)).collect(),
    }
}

/// The known release that is nearest to a level such as `1.7` or `21`.
pub(crate) fn nearest_release(level: &str) -> Option<i64> {
    let number: i64 = level.strip_prefix("1.").unwrap_or(level).parse().ok()?;
    Some(number.clamp(Release::OLDEST.number().into(), Release::LATEST.number().into()))
}

/// Ant's patterns, which start at the top of a source folder, in the syntax of `.gitignore`.
pub(crate) fn ant_exclusions<T: AsRef<str>>(includes: &[T], excludes: &[T]) -> Vec<String> {
    let anchored = |pattern: &T| {
        let pattern = pattern.as_ref().replace('\\', "/");
        format!(
            "/{}{}",
            pattern.trim_start_matches('/'),
            if pattern.ends_with('/') { "**" } else { "" }
        )
    };
    let others = (!includes.is_empty()).then(|| "*.java".to_owned());
    let included = includes.iter().map(|pattern| format!("!{}", anchored(pattern)));
    others.into_iter().chain(included).chain(excludes.iter().map(anchored)).collect()
}
