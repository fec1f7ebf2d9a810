//! The settings that both `slc.toml` and a command line can give.

use camino::Utf8PathBuf;

use crate::Charset;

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
}
