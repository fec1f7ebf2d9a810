//! Where the packages of a source tree begin.

use camino::{Utf8Path, Utf8PathBuf};

/// `folder` without the folders of a package, given by its parts, if it ends in them.
pub fn root_folder<'a, 'b>(
    folder: &'a Utf8Path,
    package: impl DoubleEndedIterator<Item = &'b str>,
) -> Option<&'a Utf8Path> {
    package.rev().try_fold(folder, |folder, part| {
        folder.parent().filter(|_| folder.file_name() == Some(part))
    })
}

/// Which half of a project a conventional source folder holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SourceSet {
    /// `src/main/java`.
    Main,
    /// `src/test/java`, with the main folder that goes with it.
    Test(Utf8PathBuf),
}

impl SourceSet {
    /// The set that `folder` is the top of.
    pub fn of(folder: &Utf8Path) -> Option<Self> {
        if folder.ends_with("src/test/java") {
            return Some(Self::Test(folder.parent()?.with_file_name("main").join("java")));
        }
        folder.ends_with("src/main/java").then_some(Self::Main)
    }
}
