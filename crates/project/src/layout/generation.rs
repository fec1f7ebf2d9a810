//! What a module needs that only a run of the build makes. A sync makes none of it.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::BuildTool;

/// How far a build must run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    /// A plug-in writes sources.
    Sources,
    /// Another language's compiler writes classes.
    Classes,
    /// A jar has classes that no sources show, as after shading.
    Jars,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Generation {
    /// The stage that it waits for, if any. Once the build has run, a loaded model has none.
    pub(crate) awaits: Option<Stage>,
    /// Paths, any of which shows that the build has run.
    pub(crate) signs: Vec<Utf8PathBuf>,
    /// The entries of its class path that the build makes. A loaded model keeps those that are absent.
    pub(crate) class_path: Vec<Utf8PathBuf>,
    /// Whether javac runs an annotation processor other than Lombok.
    pub(crate) has_processors: bool,
}

impl Generation {
    /// Drops what the build has made by now, and gives the entries of the class path among that.
    pub(super) fn settle(&mut self) -> Vec<Utf8PathBuf> {
        self.awaits = self.awaits.filter(|_| !self.signs.iter().any(|sign| sign.exists()));
        self.class_path.extract_if(.., |entry| entry.exists()).collect()
    }

    /// The paths whose coming would settle more.
    pub(super) fn awaited(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.signs.iter().filter(|_| self.awaits.is_some()).chain(&self.class_path)
    }
}

impl Stage {
    /// A command that gets this far.
    pub(crate) fn command(self, tool: BuildTool) -> &'static str {
        match (tool, self) {
            (BuildTool::Maven, Self::Sources) => "mvn generate-test-sources",
            (BuildTool::Maven, Self::Classes) => "mvn test-compile",
            (BuildTool::Maven, Self::Jars) => "mvn package -DskipTests",
            (BuildTool::Gradle, _) => "gradle testClasses",
        }
    }
}
