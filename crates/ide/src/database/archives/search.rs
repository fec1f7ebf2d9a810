//! Where build tools and JDKs keep sources.

use camino::{Utf8Path, Utf8PathBuf};

pub(super) fn sources_of_jdk(home: &Utf8Path) -> Option<Utf8PathBuf> {
    ["lib/src.zip", "src.zip"].into_iter().map(|it| home.join(it)).find(|path| path.is_file())
}

/// Maven keeps `NAME/VERSION/NAME-VERSION-sources.jar` beside the jar, whose own name may go on with
/// a classifier. Gradle keeps each of the two in a folder of its own in `NAME/VERSION`.
pub(super) fn sources_of_jar(jar: &Utf8Path) -> Option<Utf8PathBuf> {
    let (folder, stem) = (jar.parent()?, jar.file_stem().filter(|_| jar.is_file())?);
    let of_version = |version: &Utf8Path| {
        let name = format!("{}-{}", version.parent()?.file_name()?, version.file_name()?);
        stem.starts_with(&name).then(|| name + "-sources.jar")
    };
    let beside = [format!("{stem}-sources.jar")].into_iter().chain(of_version(folder));
    let in_gradle_cache = || {
        let (name, folders) =
            (of_version(folder.parent()?)?, folder.parent()?.read_dir_utf8().ok()?);
        folders.flatten().map(|it| it.path().join(&name)).filter(|path| path.is_file()).min()
    };
    beside.map(|name| folder.join(name)).find(|path| path.is_file()).or_else(in_gradle_cache)
}
