//! The files that say what is ignored.

use camino::Utf8Path;

/// The folder of a repository that holds its `exclude` file.
pub(crate) const EXCLUDE_FOLDER: &str = ".git/info";

/// The folder under which a change to `path` alters what is ignored, if there is one.
pub fn folder_ruled_by(path: &Utf8Path) -> Option<&Utf8Path> {
    match path.file_name()? {
        ".gitignore" | ".ignore" => path.parent(),
        "exclude" if path.parent()?.ends_with(EXCLUDE_FOLDER) => path.ancestors().nth(3),
        // A `.gitignore` counts only inside a repository.
        _ => path.parent().filter(|_| is_repository_marker(path)),
    }
}

/// Whether `path` makes its folder the top of a repository.
pub(crate) fn is_repository_marker(path: &Utf8Path) -> bool {
    matches!(path.file_name(), Some(".git" | ".jj"))
}
