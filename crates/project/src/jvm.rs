//! Finds the installed JVM.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use camino::{Utf8Path, Utf8PathBuf};
use slc_defs::Release;

/// An installed JDK or runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jvm {
    java: PathBuf,
    /// Its feature release, such as 17, unless that cannot be learnt.
    pub version: Option<u32>,
}

/// Why there is no JVM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JvmError {
    /// The folder that a setting names has no `bin/java`.
    NotAHome {
        /// The setting.
        setting: &'static str,
        /// The folder.
        home: PathBuf,
    },
    /// Nothing names one.
    NotInstalled,
}

impl Jvm {
    /// That of `jdk`, else of `JAVA_HOME`, else `java` on `PATH`.
    pub fn find(jdk: Option<&Utf8Path>) -> Result<Self, JvmError> {
        let from_variable = || env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let named = jdk.map(|home| ("the `jdk` setting", PathBuf::from(home)));
        let java = match named.or_else(|| Some(("JAVA_HOME", from_variable()?.into()))) {
            Some((setting, home)) => {
                tool(&home.join("bin"), "java").ok_or(JvmError::NotAHome { setting, home })?
            }
            None => on_path("java").next().ok_or(JvmError::NotInstalled)?,
        };
        // A repository can set `jdk`, and must not choose a program for a build to start.
        let printed = || jdk.is_none().then(|| version_printed(&java))?;
        let version = version_in_release_file(&java).or_else(printed);
        Ok(Self { java, version })
    }

    /// Its `java` command.
    pub fn java(&self) -> &Path {
        &self.java
    }

    /// Its `javac` command, or else the one on `PATH`. Neither is the running program by another
    /// name.
    pub fn javac(&self) -> Option<PathBuf> {
        let own = env::current_exe().and_then(fs::canonicalize).ok();
        let java = fs::canonicalize(&self.java).ok();
        let beside = java.as_deref().and_then(Path::parent).and_then(|bin| tool(bin, "javac"));
        beside.into_iter().chain(on_path("javac")).find(|it| fs::canonicalize(it).ok() != own)
    }

    /// The folder that it is installed in, unless its `java` is only a launcher.
    pub fn home(&self) -> Option<Utf8PathBuf> {
        let home = fs::canonicalize(&self.java).ok()?.parent()?.parent()?.to_owned();
        let has_classes = ["lib/modules", "lib/rt.jar", "jre/lib/rt.jar"]
            .iter()
            .any(|it| home.join(it).is_file());
        home.try_into().ok().filter(|_| has_classes)
    }

    /// The newest release that slc knows and this JVM runs.
    pub fn release(&self) -> Option<Release> {
        Release::all().rev().find(|release| Some(u32::from(release.number())) <= self.version)
    }
}

fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let folders = folders.into_iter().filter(|folder| !folder.as_os_str().is_empty());
    folders.filter_map(move |folder| tool(&folder, name))
}

fn tool(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(format!("{name}{EXE_SUFFIX}"))).filter(|path| path.is_file())
}

fn version_in_release_file(java: &Path) -> Option<u32> {
    let java = fs::canonicalize(java).ok()?;
    let home = java.parent()?.parent()?;
    // JDK 8 keeps its runtime in a folder of its own.
    let homes = [Some(home), home.parent().filter(|_| home.ends_with("jre"))];
    let text = homes.iter().flatten().find_map(|it| fs::read_to_string(it.join("release")).ok())?;
    feature_release(text.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?)
}

/// Asks a `java` that lies in no JDK, as the launchers of macOS and of version managers do.
fn version_printed(java: &Path) -> Option<u32> {
    let output = Command::new(java).arg("-version").stdin(Stdio::null()).output().ok()?;
    feature_release(String::from_utf8_lossy(&output.stderr).split_once(" version ")?.1)
}

/// The 17 of `"17.0.2"`, and the 8 of `"1.8.0_292"`.
fn feature_release(quoted: &str) -> Option<u32> {
    let version = quoted.trim_start_matches('"');
    let version = version.strip_prefix("1.").unwrap_or(version);
    version.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

impl fmt::Display for JvmError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAHome { setting, home } => {
                write!(formatter, "{setting} names {}, which has no bin/java", home.display())
            }
            Self::NotInstalled => formatter.write_str(
                "found no JVM; install a JDK with your package manager or from adoptium.net, and \
                 put its `java` on PATH, set JAVA_HOME or pass --jdk",
            ),
        }
    }
}

impl std::error::Error for JvmError {}

#[cfg(test)]
mod tests {
    use super::feature_release;

    #[test]
    fn both_schemes_of_versions_are_read() {
        let versions = ["\"1.8.0_292\"", "\"11\"", "\"17.0.2\" 2022-01-18", "\"26-ea\"", "\"\""];
        assert_eq!(versions.map(feature_release), [Some(8), Some(11), Some(17), Some(26), None]);
    }
}
