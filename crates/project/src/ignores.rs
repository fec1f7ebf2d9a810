//! The files that say what is ignored, and the source files that they cannot hide.

use camino::{Utf8Path, Utf8PathBuf};
use ignore::{IncrementalIgnore, WalkBuilder};

use crate::{Config, DiskLoader, FileLoader, TopLevel, Walk, root_folder};

/// The names that make their folder the top of a repository.
const REPOSITORY_MARKERS: [&str; 2] = [".git", ".jj"];
/// The folder of a repository that holds its `exclude` file.
pub(crate) const EXCLUDE_FOLDER: &str = ".git/info";

/// The folder in which a change to `path` may alter what a walk takes, if there is one.
pub fn folder_ruled_by(path: &Utf8Path) -> Option<&Utf8Path> {
    match path.file_name()? {
        ".gitignore" | ".ignore" | Config::FILE_NAME => path.parent(),
        "exclude" if path.parent()?.ends_with(EXCLUDE_FOLDER) => path.ancestors().nth(3),
        _ if path.ends_with(EXCLUDE_FOLDER) => path.ancestors().nth(2),
        // A `.gitignore` counts only inside a repository.
        _ => path.parent().filter(|_| is_repository_marker(path)),
    }
}

fn is_repository(folder: &Utf8Path) -> bool {
    REPOSITORY_MARKERS.iter().any(|marker| folder.join(marker).exists())
}

/// `path` and the folders above it, up to the top of its repository if it is in one.
pub(crate) fn ancestors_in_repository(path: &Utf8Path) -> impl Iterator<Item = &Utf8Path> {
    std::iter::successors(Some(path), |folder| folder.parent().filter(|_| !is_repository(folder)))
}

/// Whether `path` makes its folder the top of a repository.
pub(crate) fn is_repository_marker(path: impl AsRef<std::path::Path>) -> bool {
    path.as_ref().file_name().is_some_and(|name| REPOSITORY_MARKERS.iter().any(|it| name == *it))
}

/// The rules of one walk: those of its folder, then of each repository that it has entered.
pub(crate) struct Ignores(Vec<(Utf8PathBuf, IncrementalIgnore)>);

impl Ignores {
    pub(crate) fn new(folder: &Utf8Path) -> Self {
        let mut ignores = Self(Vec::new());
        ignores.push(folder, folder.ancestors().find(|it| is_repository(it)).unwrap_or(folder));
        ignores
    }

    fn push(&mut self, folder: &Utf8Path, repository: &Utf8Path) {
        // Git anchors the patterns of the user's global file at the top of each repository.
        let matchers = WalkBuilder::new(folder).current_dir(repository).build_matchers();
        self.0.extend(matchers.into_iter().map(|matcher| (folder.to_owned(), matcher)));
    }

    pub(crate) fn enter_repository(&mut self, top: &Utf8Path) {
        self.push(top, top);
    }

    pub(crate) fn leave_repository(&mut self) {
        self.0.pop();
    }

    /// Whether `path` is hidden, or it or a folder above it matches a pattern.
    pub(crate) fn matches(&mut self, path: &Utf8Path, is_folder: bool) -> bool {
        let mut innermost_first = self.0.iter_mut().rev();
        let answer = innermost_first.find_map(|(top, matcher)| {
            Some(matcher.matched(path.strip_prefix(&top).ok()?, is_folder).is_ignore())
        });
        answer.unwrap_or(false)
    }

    /// Whether an ignored file lies in its own package's folder under a checked root. `target/`
    /// is meant for a build's output, and matches the package `game.target` by accident.
    pub(crate) fn spares(&mut self, walk: &Walk, file: &Utf8Path) -> bool {
        let (Some(folder), Some(extension)) = (file.parent(), file.extension()) else {
            return false;
        };
        let Ok(bytes) = DiskLoader.read(file) else { return false };
        let text = walk.config.encoding.decode(&bytes).0;
        root_folder(folder, TopLevel::of(&text).package.into_iter()).is_some_and(|root| {
            // `out/` and `out/*` are meant for all that the root holds, whatever its name.
            walk.folder.starts_with(root)
                || walk.config.roots.iter().any(|named| named == root)
                || !self.matches(&root.join("$").with_extension(extension), false)
        })
    }
}
