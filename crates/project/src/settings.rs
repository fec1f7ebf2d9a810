//! The settings that both `slc.toml` and a command line can give.

use camino::Utf8PathBuf;
use slc_defs::Release;

use crate::{Charset, JavacOptions};

/// What one source of settings says. [`Config::apply`](crate::Config::apply) takes the file's
/// first, and then the command line's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Folders to load classes from, as absolute paths.
    pub source_path: Vec<Utf8PathBuf>,
    /// The extensions of source files, each with or without its dot.
    pub extensions: Vec<String>,
    /// The encoding of source files that have no byte order mark.
    pub encoding: Option<Charset>,
    /// The language level, and the API of the built-in library.
    pub release: Option<Release>,
    /// Jars and folders of class files, as absolute paths. `lib/*` stands for the jars in `lib`.
    pub class_path: Vec<Utf8PathBuf>,
    /// The JDK whose classes take the place of the built-in library, as an absolute path.
    pub jdk: Option<Utf8PathBuf>,
    /// More of javac's options. Those of several sources add up.
    pub javac: JavacOptions,
}

/// The entries of a class path that is written as one string. An empty one is the current folder.
pub fn split_class_path(written: &str) -> impl Iterator<Item = &str> {
    // On Windows a colon follows a drive's letter.
    written.split(|letter| letter == ';' || (letter == ':' && !cfg!(windows)))
}
