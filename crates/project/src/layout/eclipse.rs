//! Eclipse's `.classpath`.

use camino::{Utf8Path, Utf8PathBuf};
use roxmltree::{Document, Node};

use crate::loader::normalize;
use crate::modules::WrittenModule;
use crate::sync::{ant_exclusions, nearest_release};
use crate::{Charset, ConfigError, DiskLoader, FileLoader};

pub(super) const FILE_NAME: &str = ".classpath";

/// The main and test modules of the project at `top`, and of the projects beside it that it needs.
pub(super) fn read(top: &Utf8Path) -> Result<Vec<WrittenModule>, ConfigError> {
    let (mut modules, mut projects, mut next) = (Vec::new(), vec![top.to_owned()], 0);
    while let Some(project) = projects.get(next).cloned() {
        let path = project.join(FILE_NAME);
        let read = read_project(&project, &mut projects);
        modules.extend(read.map_err(|message| ConfigError { path, message })?);
        next += 1;
    }
    pass_on_exports(&mut modules);
    Ok(modules.into_iter().map(|it| it.module).collect())
}

#[derive(Default)]
struct Part {
    module: WrittenModule,
    /// The jars and modules that those who depend on it get too.
    exported: (Vec<Utf8PathBuf>, Vec<String>),
}

fn read_project(top: &Utf8Path, projects: &mut Vec<Utf8PathBuf>) -> Result<[Part; 2], String> {
    let bytes = DiskLoader.read(&top.join(FILE_NAME)).map_err(|error| error.to_string())?;
    let text = Charset::default().decode(&bytes).0;
    let document = Document::parse(&text).map_err(|error| error.to_string())?;
    let (mut main, mut test) = (Part::default(), Part::default());
    for entry in document.descendants().filter(|it| it.has_tag_name("classpathentry")) {
        let written = entry.attribute("path").unwrap_or_default();
        // A leading slash is the workspace, which is taken to be the folder above.
        let in_workspace = written.strip_prefix('/').map(|it| normalize(&top.join("..").join(it)));
        let path = in_workspace.clone().filter(|it| it.exists());
        let path = path.unwrap_or_else(|| normalize(&top.join(written)));
        let is_exported = entry.attribute("exported") == Some("true");
        let Part { module, exported } = if is_test(entry) { &mut test } else { &mut main };
        match entry.attribute("kind") {
            Some("src") if in_workspace.is_none() => {
                let patterns = |key| {
                    let each = entry.attribute(key).into_iter().flat_map(|it| it.split('|'));
                    Vec::from_iter(each.filter(|it| !it.is_empty()))
                };
                module.exclude.extend(ant_exclusions(&[], &patterns("excluding"), "*.java"));
                module.sources.push(path);
            }
            Some("src") if path.join(FILE_NAME).is_file() => {
                module.dependencies.push(name(&path, "main"));
                exported.1.extend(is_exported.then(|| name(&path, "main")));
                projects.extend((!projects.contains(&path)).then_some(path));
            }
            Some("lib") => {
                exported.0.extend(is_exported.then(|| path.clone()));
                module.class_path.push(path);
            }
            Some("con") => {
                let level = written.rsplit_once("/JavaSE-").and_then(|it| nearest_release(it.1));
                main.module.release = level.or(main.module.release);
            }
            _ => {}
        }
    }
    (main.module.name, test.module.name) = (name(top, "main"), name(top, "test"));
    (test.module.release, test.module.packaged) = (main.module.release, Some(false));
    test.module.class_path.extend_from_slice(&main.module.class_path);
    test.module.dependencies.push(main.module.name.clone());
    test.module.dependencies.extend_from_slice(&main.module.dependencies);
    Ok([main, test])
}

fn name(project: &Utf8Path, part: &str) -> String {
    format!("{}:{part}", project.file_name().unwrap_or_default())
}

fn is_test(entry: Node) -> bool {
    let says =
        |it: Node| it.attribute("name") == Some("test") && it.attribute("value") == Some("true");
    entry.descendants().any(says)
}

fn pass_on_exports(parts: &mut [Part]) {
    for own in 0..parts.len() {
        let mut next = 0;
        while let Some(name) = parts[own].module.dependencies.get(next) {
            let other = parts.iter().find(|it| it.module.name == *name);
            let (jars, mut modules) = other.map(|it| it.exported.clone()).unwrap_or_default();
            let module = &mut parts[own].module;
            modules.retain(|it| *it != module.name && !module.dependencies.contains(it));
            module.class_path.extend(jars);
            module.dependencies.extend(modules);
            next += 1;
        }
    }
}
