//! From what a build tool reports of each module to a model.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};
use serde::Deserialize;
use slc_defs::Release;

use crate::layout::generation::{Generation, Stage};
use crate::layout::model::{FORMAT, Model, hash_of_file};
use crate::loader::normalize;
use crate::modules::WrittenModule;
use crate::resources::WrittenResources;
use crate::{JavacOptions, Jvm, Processor, javac_options};

/// One run of javac, as the tool would make it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Report {
    name: String,
    sources: Vec<Utf8PathBuf>,
    /// Sources that stand in for generated ones until the build has run.
    templates: Vec<Utf8PathBuf>,
    /// The folders and jars by which the class paths of others name it. The first is javac's.
    outputs: Vec<Utf8PathBuf>,
    /// Where the compilers of its other languages write.
    other_outputs: Vec<Utf8PathBuf>,
    /// Whether it has code in another language.
    is_mixed: bool,
    /// The folders in which plug-ins generate its sources, if any does.
    generated: Vec<Utf8PathBuf>,
    class_path: Vec<Utf8PathBuf>,
    run_class_path: Vec<Utf8PathBuf>,
    /// javac's `--release`.
    release: Option<String>,
    /// javac's `-source`, under which the API is that of `jdk`.
    source: Option<String>,
    jdk: Option<Utf8PathBuf>,
    encoding: Option<String>,
    /// The rest of javac's command line, which goes over those.
    options: Vec<String>,
    includes: Vec<String>,
    excludes: Vec<String>,
    processors: Vec<String>,
    resources: Vec<ReportedResources>,
    /// Whether the tool leaves it out of the project's jar.
    is_apart: bool,
    build_files: Vec<Utf8PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReportedResources {
    folder: Utf8PathBuf,
    includes: Vec<String>,
    excludes: Vec<String>,
    into: Option<String>,
}

/// What the reports say of each other's paths.
struct Paths<'a> {
    /// The report that writes each of the `outputs`.
    owners: HashMap<&'a Utf8PathBuf, &'a Report>,
    other_outputs: HashSet<&'a Utf8PathBuf>,
    /// Whether each jar that was asked about has a processor that writes classes.
    processing: HashMap<Utf8PathBuf, bool>,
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

    /// The value of the last option with one of these names, or else `setting`.
    fn option<'a>(&'a self, names: &[&str], setting: &'a Option<String>) -> Option<&'a str> {
        let given = javac_options::split(&self.options).filter(|it| names.contains(&it.0));
        given.last().and_then(|it| it.1).or(setting.as_deref())
    }

    fn stated_release(&self) -> Option<&str> {
        self.option(&["--release"], &self.release)
    }

    fn level(&self) -> Option<i64> {
        nearest_release(
            self.stated_release().or(self.option(&["-source", "--source"], &self.source))?,
        )
    }

    fn jvm(&self) -> Option<Jvm> {
        Jvm::find(Some(self.jdk.as_deref()?)).ok()
    }

    /// The version of its JDK, if that is too old to compile it.
    fn outgrown_jdk(&self) -> Option<u32> {
        let version = self.jvm()?.version?;
        (i64::from(version) < self.level()?).then_some(version)
    }

    /// What the user should know, as the check then differs from a real build.
    pub(super) fn warning(&self) -> Option<String> {
        let version = self.outgrown_jdk().filter(|_| self.stated_release().is_none())?;
        Some(format!(
            "warning: `{}` is written in Java {}, and the build's JDK is {version}, so slc uses its \
             built-in library; to use a JDK's internals, set JAVA_HOME and sync again",
            self.name,
            self.level()?
        ))
    }

    fn module(&self, paths: &mut Paths) -> (WrittenModule, Generation) {
        let mut module = self.settings();
        let mut generation = Generation {
            awaits: (!self.generated.is_empty()).then_some(Stage::Sources),
            signs: self
                .generated
                .iter()
                .chain(self.outputs.first())
                .map(|it| normalize(it))
                .collect(),
            ..Generation::default()
        };
        let mut seen = vec![self];
        for entry in &self.class_path {
            match paths.owners.get(entry) {
                Some(owner) if seen.iter().any(|it| it.name == owner.name) => {}
                Some(&owner) => seen.push(owner),
                None if paths.other_outputs.contains(entry) => {}
                None if entry.exists() => module.class_path.push(entry.clone()),
                // The tool has fetched every jar, so the build itself makes what is missing.
                None => {
                    generation.awaits = Some(Stage::Jars);
                    generation.class_path.push(entry.clone());
                    generation.signs.push(entry.clone());
                }
            }
        }
        module.dependencies = seen[1..].iter().map(|it| it.name.clone()).collect();
        let mixed = seen.iter().filter(|it| it.is_mixed);
        generation.class_path.extend(mixed.flat_map(|it| it.other_outputs.iter().cloned()));
        if self.is_mixed {
            generation.awaits = generation.awaits.max(Some(Stage::Classes));
            generation.signs.clone_from(&self.other_outputs);
        }
        let is_jar = |it: &&Utf8PathBuf| it.is_file() && !paths.owners.contains_key(it);
        let only_to_run = self.run_class_path.iter().filter(|it| !self.class_path.contains(it));
        module.run_class_path = only_to_run.filter(is_jar).cloned().collect();
        let mut processes = |jar: &Utf8PathBuf| {
            let find = |jar: &_| {
                Processor::find(std::slice::from_ref(jar)).iter().any(|it| !it.is_lombok())
            };
            *paths.processing.entry(jar.clone()).or_insert_with_key(find)
        };
        generation.has_processors = module.processors.iter().any(|it| !it.contains("lombok"))
            || module.class_path.iter().any(&mut processes);
        (module, generation)
    }

    /// All that does not depend on other reports.
    fn settings(&self) -> WrittenModule {
        let resources = self.resources.iter().map(|it| WrittenResources::Table {
            folder: it.folder.clone(),
            exclude: ant_exclusions(&it.includes, &it.excludes, "*"),
            into: it.into.clone().unwrap_or_default(),
        });
        let uses_jdk = self.stated_release().is_none() && self.outgrown_jdk().is_none();
        let processes = javac_options::split(&self.options).all(|it| it.0 != "-proc:none");
        WrittenModule {
            name: self.name.clone(),
            sources: self.sources.iter().map(|it| normalize(it)).collect(),
            source_path: self.templates.clone(),
            release: self.level(),
            encoding: self.option(&["-encoding"], &self.encoding).map(str::to_owned),
            // A toolchain may be a folder of links to a JDK.
            jdk: self.jvm().filter(|_| uses_jdk).and_then(|jvm| jvm.home()),
            exclude: ant_exclusions(&self.includes, &self.excludes, "*.java"),
            processors: if processes { self.processors.clone() } else { Vec::new() },
            javac_options: JavacOptions::select(&self.options),
            resources: resources.collect(),
            packaged: Some(!self.is_apart),
            ..WrittenModule::default()
        }
    }
}

/// `started` is when the tool began to read the build files.
pub(super) fn into_model(
    mut reports: Vec<Report>,
    mut build_files: Vec<Utf8PathBuf>,
    started: SystemTime,
) -> Model {
    build_files.extend(reports.iter_mut().flat_map(|it| it.build_files.drain(..)));
    reports.retain(|report| !report.sources.is_empty());
    let mut paths = Paths {
        owners: reports
            .iter()
            .flat_map(|it| it.outputs.iter().map(move |path| (path, it)))
            .collect(),
        other_outputs: reports.iter().flat_map(|it| &it.other_outputs).collect(),
        processing: HashMap::new(),
    };
    // The tool may have read a file before it was saved, so that one gets a hash that fits no text.
    let hash = |file: &Utf8PathBuf| {
        let written = file.metadata().and_then(|it| it.modified());
        let is_newer = written.is_ok_and(|time| (started..SystemTime::now()).contains(&time));
        hash_of_file(file).map(|hash| if is_newer { !hash } else { hash })
    };
    let build_files = build_files.iter().map(|it| (normalize(it), hash(it))).collect();
    let mut model = Model { format: FORMAT, build_files, ..Model::default() };
    for report in &reports {
        let (module, generation) = report.module(&mut paths);
        model.generation.insert(module.name.clone(), generation);
        model.modules.push(module);
    }
    model
}

/// The known release that is nearest to a level such as `1.7` or `21`.
pub(crate) fn nearest_release(level: &str) -> Option<i64> {
    let number: i64 = level.strip_prefix("1.").unwrap_or(level).parse().ok()?;
    Some(number.clamp(Release::OLDEST.number().into(), Release::LATEST.number().into()))
}

/// Ant's patterns, which start at the top of a source folder, in the syntax of `.gitignore`. `all`
/// is the pattern for what the includes choose from.
pub(crate) fn ant_exclusions<T: AsRef<str>>(
    includes: &[T],
    excludes: &[T],
    all: &str,
) -> Vec<String> {
    let anchored = |pattern: &T| {
        let pattern = pattern.as_ref().replace('\\', "/");
        format!(
            "/{}{}",
            pattern.trim_start_matches('/'),
            if pattern.ends_with('/') { "**" } else { "" }
        )
    };
    let others = (!includes.is_empty()).then(|| all.to_owned());
    let included = includes.iter().map(|pattern| format!("!{}", anchored(pattern)));
    others.into_iter().chain(included).chain(excludes.iter().map(anchored)).collect()
}
