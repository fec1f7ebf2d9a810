//! Puts class files on disk: in a folder that slc keeps current, at given paths, or in a jar.

mod folder;
mod jar;
mod ledger;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, fs, io, process, thread};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
pub use folder::{Changes, OutputFolder};
pub use jar::Jar;

/// A class file to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputClass<'a> {
    /// Its binary name in internal form, such as `java/util/Map$Entry`.
    pub name: &'a str,
    /// Its contents.
    pub bytes: &'a [u8],
    /// The absolute path of its source file.
    pub source: &'a Utf8Path,
}

impl OutputClass<'_> {
    /// Its path below a folder of classes.
    pub fn file_name(&self) -> String {
        format!("{}.class", self.name)
    }
}

/// A file or folder that could not be written.
#[derive(Debug)]
pub struct OutputError {
    /// Which.
    pub path: Utf8PathBuf,
    /// Why.
    pub cause: io::Error,
}

impl fmt::Display for OutputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot write {}: {}", self.path, self.cause)
    }
}

impl std::error::Error for OutputError {}

fn at(path: &Utf8Path) -> impl FnOnce(io::Error) -> OutputError {
    move |cause| OutputError { path: path.to_owned(), cause }
}

/// Gives `path` these bytes, and makes its folder. A reader sees the old file or the new, whole.
pub fn replace_file(path: &Utf8Path, bytes: &[u8]) -> Result<(), OutputError> {
    let folder = path.parent().unwrap_or(path);
    let draft = create_draft(path)
        .or_else(|_| fs::create_dir_all(folder).and_then(|()| create_draft(path)));
    let (draft, mut file) = draft.map_err(at(path))?;
    let written = file.write_all(bytes);
    drop(file);
    let replaced = written.and_then(|()| fs::rename(&draft, path));
    replaced.inspect_err(|_| _ = fs::remove_file(&draft)).map_err(at(path))
}

/// A new file beside `path`. Processes in two containers may share a folder and have the same id.
fn create_draft(path: &Utf8Path) -> io::Result<(Utf8PathBuf, fs::File)> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let draft = path.with_file_name(format!(".slc-{}-{count}.tmp", process::id()));
        match fs::File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok((draft, created?)),
        }
    }
}

/// Like [`replace_file`], unless the file already has these bytes. Says whether it wrote.
pub fn update_file(path: &Utf8Path, bytes: &[u8]) -> Result<bool, OutputError> {
    let differs = !has_bytes(path, bytes);
    differs.then(|| replace_file(path, bytes)).transpose()?;
    Ok(differs)
}

/// Like [`replace_file`] for each of `files`, on one thread for each core.
pub fn replace_files(files: &[(Utf8PathBuf, &[u8])]) -> Result<(), OutputError> {
    map_parallel(files, None, |(path, bytes)| replace_file(path, bytes)).into_iter().collect()
}

fn has_bytes(path: &Utf8Path, bytes: &[u8]) -> bool {
    let has_length = |file: fs::Metadata| file.is_file() && file.len() == bytes.len() as u64;
    path.metadata().is_ok_and(has_length) && fs::read(path).is_ok_and(|old| old == bytes)
}

/// The way from `folder` to `path`, with `/` between its steps. Both are absolute.
fn relative_path(folder: &Utf8Path, path: &Utf8Path) -> String {
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // They are on different drives.
        return path.to_string();
    }
    let up = folder.components().skip(shared).map(|_| Utf8Component::ParentDir);
    Vec::from_iter(up.chain(path.components().skip(shared)).map(|step| step.as_str())).join("/")
}

/// Maps `items` in order. Each thread takes a run of them, so that few share a folder.
fn map_parallel<Item: Sync, Output: Send>(
    items: &[Item],
    threads: Option<NonZeroUsize>,
    work: impl Fn(&Item) -> Output + Sync,
) -> Vec<Output> {
    /// Fewer files than this are not worth a thread.
    const SHORTEST_RUN: usize = 32;
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut runs = items.chunks(items.len().div_ceil(threads).max(SHORTEST_RUN));
    let map = |run: &[Item]| Vec::from_iter(run.iter().map(&work));
    let first = runs.next().unwrap_or_default();
    thread::scope(|scope| {
        let start = |run| thread::Builder::new().spawn_scoped(scope, move || map(run)).or(Err(run));
        let helpers = Vec::from_iter(runs.map(start));
        let mut outputs = map(first);
        for helper in helpers {
            outputs.extend(match helper {
                Ok(helper) => helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it)),
                Err(run) => map(run),
            });
        }
        outputs
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draft_of_another_process_with_this_id_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("A.class");
        let theirs = path.with_file_name(format!(".slc-{}-0.tmp", process::id()));
        fs::write(&theirs, "theirs").unwrap();
        replace_file(&path, b"ours").unwrap();
        assert_eq!([path, theirs].map(|it| fs::read_to_string(it).unwrap()), ["ours", "theirs"]);
    }
}
