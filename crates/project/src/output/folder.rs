//! A folder of class files that each build brings up to date.
//!
//! An update first writes each changed file to a staging folder, so a full disk leaves the old
//! classes as they were. It then enters the new files in the ledger beside the old ones, removes
//! and renames, and last drops the old entries. Wherever it is killed, the ledger names every file
//! that slc put there.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};

use super::ledger::{self, Entry};
use super::{OutputClass, OutputError, at, has_bytes, map_parallel, relative_path, update_file};
use crate::loader::{is_absence, normalize};

/// Holds the ledger, the lock and the staged files.
const OWN_FOLDER: &str = ".slc-build";
const LEDGER: &str = "ledger";
/// In a module's folder, the file that has the path of the project.
const PROJECT: &str = "project";

/// A folder that slc writes class files to.
#[derive(Clone, Debug)]
pub struct OutputFolder {
    /// Its absolute path. It need not exist.
    pub path: Utf8PathBuf,
    /// How many threads write. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// What an update did to the class files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// How many it wrote.
    pub written: usize,
    /// How many already had their bytes.
    pub unchanged: usize,
    /// How many it removed.
    pub removed: usize,
}

/// A class file to write, and where it waits until all are written.
struct Staged<'a> {
    bytes: &'a [u8],
    draft: Utf8PathBuf,
    target: Utf8PathBuf,
}

impl OutputFolder {
    /// Those of `top` and the folders directly in it that an update has written to.
    pub fn written_in(top: &Utf8Path) -> Vec<Utf8PathBuf> {
        let entries = top.read_dir_utf8().into_iter().flatten().flatten();
        let inner = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
        let folders = inner.map(camino::Utf8DirEntry::into_path).chain([top.to_owned()]);
        folders.filter(|folder| folder.join(OWN_FOLDER).join(LEDGER).is_file()).collect()
    }

    /// Writes those of `classes` that differ from what it has. Classes of one name must be equal.
    ///
    /// It removes a class that an earlier update wrote, if its source is gone, or is among the
    /// compiled `sources` and no longer gives it. Other processes that update the folder wait.
    pub fn update(
        &self,
        classes: &[OutputClass],
        sources: &[&Utf8Path],
    ) -> Result<Changes, OutputError> {
        self.with_staging(|staging| self.update_locked(classes, sources, staging))
    }

    /// Writes those of `classes` that differ, and counts them. Unlike [`Self::update`], it takes
    /// no longer for the other classes in the folder, and removes none.
    pub fn write(&self, classes: &[OutputClass]) -> Result<usize, OutputError> {
        self.with_staging(|staging| {
            let (staged, _) = self.stage(classes, staging)?;
            let entries = Vec::from_iter(classes.iter().map(|class| self.entry(class)));
            let ledger_path = self.own_file(LEDGER);
            ledger::append(&ledger_path, &entries).map_err(at(&ledger_path))?;
            self.put_in_place(&staged).map(|()| staged.len())
        })
    }

    /// Notes that it holds a module of the project at `top`.
    pub fn mark_as_module_of(&self, top: &Utf8Path) -> Result<(), OutputError> {
        update_file(&self.own_file(PROJECT), relative_path(&self.path, top).as_bytes()).map(drop)
    }

    /// Whether it was last [marked](Self::mark_as_module_of) with `top`.
    pub fn is_module_of(&self, top: &Utf8Path) -> bool {
        has_bytes(&self.own_file(PROJECT), relative_path(&self.path, top).as_bytes())
    }

    /// Removes and counts all the classes that updates wrote, and then the folder if it is empty.
    pub fn discard(&self) -> Result<usize, OutputError> {
        let removed = self.with_staging(|_| {
            let each = ledger::read(&self.own_file(LEDGER)).into_iter();
            let removed = each.map(|it| self.remove(&it).map(usize::from)).sum::<Result<_, _>>()?;
            _ = fs::remove_dir_all(self.path.join(OWN_FOLDER));
            _ = fs::remove_dir(&self.path);
            Ok(removed)
        });
        // Another build may be discarding it too.
        removed.or_else(|error| if is_absence(&error.cause) { Ok(0) } else { Err(error) })
    }

    fn own_file(&self, name: &str) -> Utf8PathBuf {
        self.path.join(OWN_FOLDER).join(name)
    }

    /// Runs `work` with the lock held, and a folder for staged files that does not exist yet.
    fn with_staging<T>(
        &self,
        work: impl FnOnce(&Utf8Path) -> Result<T, OutputError>,
    ) -> Result<T, OutputError> {
        let own = self.path.join(OWN_FOLDER);
        self.refuse_links(OWN_FOLDER.into())?;
        fs::create_dir_all(&own).map_err(at(&self.path))?;
        let _lock = lock(&own.join("lock"))?;
        let staging = own.join("staging");
        remove_tree(&staging)?;
        let outcome = work(&staging);
        let cleared = remove_tree(&staging);
        outcome.and_then(|outcome| cleared.map(|()| outcome))
    }

    fn entry(&self, class: &OutputClass) -> Entry {
        Entry {
            file: class.file_name(),
            source: relative_path(&self.path, class.source),
            fingerprint: ledger::fingerprint(class.bytes),
        }
    }

    fn update_locked(
        &self,
        classes: &[OutputClass],
        sources: &[&Utf8Path],
        staging: &Utf8Path,
    ) -> Result<Changes, OutputError> {
        let ledger_path = self.own_file(LEDGER);
        let old = ledger::read(&ledger_path);
        let mut new = BTreeSet::from_iter(map_parallel(classes, self.threads, |it| self.entry(it)));
        let sources: HashSet<_> = sources.iter().map(|it| relative_path(&self.path, it)).collect();
        let is_of_other_build = |entry: &&Entry| {
            let source = || normalize(&self.path.join(&entry.source));
            !sources.contains(&entry.source)
                && !source().metadata().is_err_and(|it| is_absence(&it))
        };
        new.extend(old.iter().filter(is_of_other_build).cloned());

        let (staged, unchanged) = self.stage(classes, staging)?;
        let mut changes = Changes { written: staged.len(), unchanged, removed: 0 };
        let record = |text: String| {
            let draft = staging.join(LEDGER);
            let written = fs::create_dir_all(staging).and_then(|()| fs::write(&draft, text));
            written.and_then(|()| fs::rename(&draft, &ledger_path)).map_err(at(&ledger_path))
        };
        if !new.is_subset(&old) {
            record(ledger::text(old.union(&new)))?;
        }
        // Removal comes first, as a disk that ignores case has one file for `Old` and `OLD`.
        let kept: HashSet<_> = new.iter().map(|entry| &entry.file).collect();
        for stale in old.iter().filter(|entry| !kept.contains(&entry.file)) {
            changes.removed += usize::from(self.remove(stale)?);
        }
        self.put_in_place(&staged)?;
        if !old.is_subset(&new) {
            record(ledger::text(&new))?;
        }
        Ok(changes)
    }

    /// Writes the classes that differ to `staging`, and counts the others.
    fn stage<'a>(
        &self,
        classes: &[OutputClass<'a>],
        staging: &Utf8Path,
    ) -> Result<(Vec<Staged<'a>>, usize), OutputError> {
        let mut classes = classes.to_vec();
        classes.sort_unstable_by_key(|class| class.name);
        classes.dedup_by_key(|class| class.name);
        // Each package is staged in a folder of its own.
        let mut packages = HashMap::new();
        for class in &classes {
            if !ledger::is_class_below(&class.file_name()) {
                let cause = format!("`{}` is no name for a class file", class.name);
                return Err(at(&self.path)(io::Error::other(cause)));
            }
            let number = packages.len();
            packages.entry(split_name(class).0).or_insert_with(|| staging.join(number.to_string()));
        }
        packages.keys().try_for_each(|package| self.refuse_links(Utf8Path::new(package)))?;

        let outcomes = map_parallel(&classes, self.threads, |class| {
            let target = self.path.join(class.file_name());
            if has_bytes(&target, class.bytes) {
                return Ok(None);
            }
            let (package, simple_name) = split_name(class);
            let folder = &packages[package];
            let draft = folder.join(format!("{simple_name}.class"));
            let write = || fs::write(&draft, class.bytes);
            let written = write().or_else(|_| fs::create_dir_all(folder).and_then(|()| write()));
            written.map_err(at(&target))?;
            Ok(Some(Staged { bytes: class.bytes, draft, target }))
        });
        let staged: Vec<_> =
            outcomes.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        let unchanged = classes.len() - staged.len();
        Ok((staged, unchanged))
    }

    fn put_in_place(&self, staged: &[Staged]) -> Result<(), OutputError> {
        let folders = staged.iter().filter_map(|it| it.target.parent().zip(it.draft.parent()));
        let mut moved = HashSet::new();
        // The system makes one rename at a time, so a new package moves whole. Parents come first.
        for (folder, drafts) in BTreeMap::from_iter(folders) {
            let above = folder.parent().unwrap_or(folder);
            if !folder.exists()
                && fs::create_dir_all(above).and_then(|()| fs::rename(drafts, folder)).is_ok()
            {
                moved.insert(folder);
            } else {
                fs::create_dir_all(folder).map_err(at(folder))?;
            }
        }
        let left =
            staged.iter().filter(|it| it.target.parent().is_none_or(|it| !moved.contains(it)));
        let rename = |it: &&Staged| fs::rename(&it.draft, &it.target).map_err(at(&it.target));
        map_parallel(&Vec::from_iter(left), self.threads, rename)
            .into_iter()
            .collect::<Result<(), _>>()?;
        let mut by_folded_name = HashMap::new();
        for file in staged {
            let twin = by_folded_name.insert(file.target.as_str().to_lowercase(), file);
            if twin.is_some_and(|it| [it, file].iter().any(|it| !has_bytes(&it.target, it.bytes))) {
                let cause = "another class has this name but for case, which this disk ignores";
                return Err(at(&file.target)(io::Error::other(cause)));
            }
        }
        Ok(())
    }

    /// Removes a file that is still as slc wrote it, and the folders that this leaves empty.
    fn remove(&self, stale: &Entry) -> Result<bool, OutputError> {
        let (file, path) = (Utf8Path::new(&stale.file), self.path.join(&stale.file));
        let is_own = self.refuse_links(file).is_ok()
            && fs::read(&path).is_ok_and(|bytes| ledger::fingerprint(&bytes) == stale.fingerprint);
        if is_own {
            fs::remove_file(&path).map_err(at(&path))?;
            let mut folders = path.ancestors().skip(1).take_while(|it| *it != self.path);
            _ = folders.try_for_each(fs::remove_dir);
        }
        Ok(is_own)
    }

    /// Fails if the way to `below` has a symbolic link, which may lead out of the folder.
    fn refuse_links(&self, below: &Utf8Path) -> Result<(), OutputError> {
        let steps = below.ancestors().filter(|step| !step.as_str().is_empty());
        match steps.map(|step| self.path.join(step)).find(|path| path.is_symlink()) {
            Some(link) => Err(at(&link)(io::Error::other(
                "it is a symbolic link, and slc writes only inside the output folder",
            ))),
            None => Ok(()),
        }
    }
}

/// A class's package, which may be empty, and the rest of its name.
fn split_name<'a>(class: &OutputClass<'a>) -> (&'a str, &'a str) {
    class.name.rsplit_once('/').unwrap_or(("", class.name))
}

/// Waits for the lock, which the system frees when the file is closed or the process dies.
fn lock(path: &Utf8Path) -> Result<fs::File, OutputError> {
    let mut options = fs::File::options();
    // Neither way of opening it can make a file at the far end of a link.
    let opened = options.write(true).open(path).or_else(|_| fs::File::create_new(path));
    let file = opened.or_else(|error| options.open(path).or(Err(error))).map_err(at(path))?;
    match file.lock() {
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(at(path)(error)),
        _ => Ok(file),
    }
}

fn remove_tree(path: &Utf8Path) -> Result<(), OutputError> {
    match fs::remove_dir_all(path) {
        Err(error) if !is_absence(&error) => Err(at(path)(error)),
        _ => Ok(()),
    }
}
