//! Finds the top of a Maven or Gradle build.

use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};

use crate::ignores::ancestors_in_repository;
use crate::loader::normalize;
use crate::{Charset, DiskLoader, FileLoader};

const POM: &str = "pom.xml";
const GRADLE_SETTINGS: [&str; 2] = ["settings.gradle", "settings.gradle.kts"];
const GRADLE_SCRIPTS: [&str; 2] = ["build.gradle", "build.gradle.kts"];

/// A program that knows a project's modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildTool {
    /// Apache Maven.
    Maven,
    /// Gradle.
    Gradle,
}

/// A Maven or Gradle build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolBuild {
    /// Its tool.
    pub tool: BuildTool,
    /// The folder of its outermost `pom.xml`, or of its Gradle settings.
    pub top: Utf8PathBuf,
}

impl BuildTool {
    pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
        [POM].into_iter().chain(GRADLE_SETTINGS).chain(GRADLE_SCRIPTS)
    }
}

impl ToolBuild {
    /// The build of the nearest build file at or above `path`.
    pub fn around(path: &Utf8Path) -> Option<Self> {
        ancestors_in_repository(path).find_map(Self::at)
    }

    /// The build of a build file in `folder`. Where there are both, it is Maven's.
    pub(super) fn at(folder: &Utf8Path) -> Option<Self> {
        let has =
            |folder: &Utf8Path, names: &[&str]| names.iter().any(|it| folder.join(it).is_file());
        let mut above = ancestors_in_repository(folder);
        let (tool, top) = if has(folder, &[POM]) {
            let climb = |top, outer| if aggregates(outer, top) { outer } else { top };
            (BuildTool::Maven, above.skip(1).fold(folder, climb))
        } else if has(folder, &GRADLE_SETTINGS) || has(folder, &GRADLE_SCRIPTS) {
            (BuildTool::Gradle, above.find(|it| has(it, &GRADLE_SETTINGS)).unwrap_or(folder))
        } else {
            return None;
        };
        Some(Self { tool, top: top.to_owned() })
    }
}

/// Whether a `pom.xml` in `outer` lists `inner` as a module, in any profile.
fn aggregates(outer: &Utf8Path, inner: &Utf8Path) -> bool {
    let Ok(bytes) = DiskLoader.read(&outer.join(POM)) else { return false };
    let text = Charset::default().decode(&bytes).0;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let Ok(pom) = roxmltree::Document::parse_with_options(&text, options) else {
        // It is probably being edited, which should not split the project.
        return true;
    };
    let listed =
        pom.descendants().filter(|it| matches!(it.tag_name().name(), "module" | "subproject"));
    let mut paths = listed.filter_map(|it| Some(normalize(&outer.join(it.text()?.trim()))));
    paths.any(|path| path == inner || path == inner.join(POM))
}

impl fmt::Display for BuildTool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
