//! Paths as a code host needs them: from the root of the repository, wherever slc was run.

use std::cell::RefCell;
use std::collections::HashMap;

use camino::{Utf8Path, Utf8PathBuf};

use crate::paths::Paths;

/// Finds the repository of each path.
pub(super) struct Repositories<'a> {
    paths: &'a Paths,
    /// The root of the one around the current folder. It holds its submodules' files too.
    current: Option<Utf8PathBuf>,
    /// The same for other folders.
    others: RefCell<HashMap<Utf8PathBuf, Option<Utf8PathBuf>>>,
}

fn root_around(folder: &Utf8Path) -> Option<Utf8PathBuf> {
    // `.git` is a file in a worktree or a submodule.
    let root = folder.ancestors().find(|above| above.join(".git").exists());
    // Where git is not installed, GitHub's checkout is an unpacked archive.
    let checkout = || std::env::var("GITHUB_WORKSPACE").ok().map(Utf8PathBuf::from);
    let is_around = |root: &Utf8PathBuf| root.is_absolute() && folder.starts_with(root);
    root.map(Utf8Path::to_owned).or_else(|| checkout().filter(is_around))
}

impl<'a> Repositories<'a> {
    pub(super) fn new(paths: &'a Paths) -> Self {
        Self { paths, current: root_around(&paths.current), others: RefCell::default() }
    }

    /// How to show an absolute path, with `/` between its parts.
    pub(super) fn show(&self, path: &Utf8Path) -> String {
        let under =
            |root: &Option<Utf8PathBuf>| Some(path.strip_prefix(root.as_ref()?).ok()?.to_owned());
        let under_own = || {
            let (folder, mut others) = (path.parent()?, self.others.borrow_mut());
            under(others.entry(folder.to_owned()).or_insert_with(|| root_around(folder)))
        };
        let inside = under(&self.current).or_else(under_own).filter(|inside| inside != "");
        let shown = inside.unwrap_or_else(|| self.paths.show(path));
        shown.as_str().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
