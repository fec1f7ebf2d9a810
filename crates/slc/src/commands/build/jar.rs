//! What `--jar` holds: one program, or some modules with all that they depend on.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use camino::Utf8Path;
use slc_ide::output::{Jar, OutputClass};
use slc_ide::{Build, Resources};

use super::{Arguments, Target};
use crate::output;
use crate::paths::Paths;

/// The bytes of the jar at `path`.
pub(super) fn bytes(
    arguments: &Arguments,
    path: &Utf8Path,
    targets: &[Target],
    paths: &Paths,
) -> anyhow::Result<Vec<u8>> {
    let (held, asked) = held(arguments, targets, paths)?;
    let builds = held.iter().map(|it| it.build(paths)).collect::<anyhow::Result<Vec<_>>>()?;
    let located = paths.locate(path);
    ensure!(
        builds.iter().flat_map(|it| it.sources()).all(|it| it != located),
        "--jar names {path}, which is a source file"
    );
    let classes = classes(&builds, paths)?;
    if let Some(name) = &arguments.main {
        let is_built = classes.iter().any(|class| class.name.replace('/', ".") == *name);
        ensure!(is_built, "--main names `{name}`, which is not among the classes");
    }
    let main_class =
        arguments.main.clone().or_else(|| main_class(arguments, &builds[..asked], paths));
    let jar = Jar {
        classes: &classes,
        resources: Resources::read(&Vec::from_iter(held.iter().flat_map(|it| it.resources())))?,
        main_class: main_class.as_deref(),
        class_path: &Target::run_class_path(&held),
        threads: arguments.check.threads,
    };
    jar.to_bytes(located.parent().unwrap_or(&located))
        .with_context(|| format!("cannot write {path}"))
}

/// The targets that were asked for and then their dependencies, with the number of the former.
/// Tests count as asked for only if a path lies in them.
fn held<'a>(
    arguments: &Arguments,
    targets: &'a [Target],
    paths: &Paths,
) -> anyhow::Result<(Vec<&'a Target>, usize)> {
    let is_one_project = targets
        .iter()
        .all(|it| it.config.module().is_some() && it.config.top() == targets[0].config.top());
    ensure!(
        targets.len() == 1 || is_one_project && !arguments.check.each,
        "a jar holds one program, and these are {}; name one of them",
        targets.len()
    );
    let written = arguments.check.paths.iter().filter_map(|it| Utf8Path::from_path(it));
    let written = Vec::from_iter(written.map(|it| paths.locate(it)));
    let is_asked = |target: &&Target| {
        target.config.module().is_none_or(|module| {
            let mut pairs =
                module.sources.iter().flat_map(|it| written.iter().map(move |path| (it, path)));
            pairs.any(|(source, path)| {
                path.starts_with(source) || module.is_packaged && source.starts_with(path)
            })
        })
    };
    let mut held = Vec::from_iter(targets.iter().filter(is_asked));
    ensure!(!held.is_empty(), "these are only tests, which a jar leaves out; name their folder");
    // Modules are compiled side by side, and end in any order.
    held.sort_by_key(|it| it.config.module().map(|module| &module.name));
    let asked = held.len();
    for needed in Vec::from_iter(held.iter().flat_map(|it| it.with_dependencies(targets))) {
        held.extend((!held.iter().any(|it| std::ptr::eq(*it, needed))).then_some(needed));
    }
    Ok((held, asked))
}

/// The classes of `builds`, each once. No descriptor fits the classes of several modules.
fn classes<'a>(builds: &[&'a Build], paths: &Paths) -> anyhow::Result<Vec<OutputClass<'a>>> {
    let mut by_name = BTreeMap::new();
    let all = builds.iter().flat_map(|build| build.classes());
    for class in all.filter(|it| builds.len() == 1 || it.name != "module-info") {
        let first = by_name.entry(class.name).or_insert(class);
        ensure!(
            first.bytes == class.bytes || class.name.ends_with("package-info"),
            "{} and {} both give the class `{}`, so one jar cannot hold their modules",
            paths.show(first.source),
            paths.show(class.source),
            class.name.replace('/', ".")
        );
    }
    Ok(by_name.into_values().collect())
}

fn main_class(arguments: &Arguments, builds: &[&Build], paths: &Paths) -> Option<String> {
    let file = arguments.only_file().and_then(|path| Utf8Path::from_path(path));
    let of_file = |path| builds.iter().find_map(|build| build.main_class_of(&paths.locate(path)));
    if let Some(class) = file.and_then(of_file) {
        return Some(class.name);
    }
    let mut names =
        Vec::from_iter(builds.iter().flat_map(|it| it.main_classes()).map(|it| it.name));
    if names.len() > 1 {
        let names = std::mem::take(&mut names).join(", ");
        output::note(&format!("The jar has no main class. Choose one with --main: {names}"));
    }
    names.pop()
}
