//! Where the packages of a source tree begin.

use camino::Utf8Path;

/// `folder` without the folders of a package, given by its parts, if it ends in them.
pub fn root_folder<'a, 'b>(
    folder: &'a Utf8Path,
    package: impl DoubleEndedIterator<Item = &'b str>,
) -> Option<&'a Utf8Path> {
    package.rev().try_fold(folder, |folder, part| {
        folder.parent().filter(|_| folder.file_name() == Some(part))
    })
}
