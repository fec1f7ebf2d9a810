//! A view of a workspace that any thread can ask, until the workspace changes.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use parking_lot::Mutex;
use slc_defs::File;

use crate::database::{Database, EARLIER_PANIC, with_large_stack};
use crate::{Diagnostic, Source, diagnostics};

/// A workspace as it is now. After the workspace changes, every question gives [`Cancelled`].
///
/// Holding one never delays a change. A question that is running is stopped at its next query.
#[derive(Clone)]
pub struct Snapshot {
    /// The workspace empties this before it writes, so no idle snapshot keeps a database handle.
    database: Arc<Mutex<Option<Database>>>,
}

/// The workspace changed before the answer was ready. Take a new snapshot and ask again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl Snapshot {
    pub(crate) fn new(database: Database) -> Self {
        Self { database: Arc::new(Mutex::new(Some(database))) }
    }

    pub(crate) fn revoke(&self) {
        self.database.lock().take();
    }

    /// Runs `question` on a large stack, with a database handle of its own.
    pub(crate) fn query<T>(&self, question: impl FnOnce(&Database) -> T) -> Result<T, Cancelled> {
        let db = self.database.lock().clone().ok_or(Cancelled)?;
        let run = AssertUnwindSafe(|| question(&db));
        with_large_stack(|| salsa::Cancelled::catch(run)).map_err(|cause| {
            // A change revokes the snapshot first. Without one, asking again would fail again.
            let is_panic = matches!(cause, salsa::Cancelled::PropagatedPanic);
            assert!(!is_panic || self.database.lock().is_none(), "{EARLIER_PANIC}");
            Cancelled
        })
    }

    /// Like [`Self::query`], about one file. A path that is not known gives the default answer.
    pub(crate) fn query_file<T: Default>(
        &self,
        path: &Utf8Path,
        question: impl FnOnce(&Database, File) -> T,
    ) -> Result<T, Cancelled> {
        self.query(|db| match db.file(path) {
            Some(file) => question(db, file),
            None => {
                db.library_source(path).map(|(db, file)| question(&db, file)).unwrap_or_default()
            }
        })
    }

    /// The paths of the checked files, sorted.
    pub fn files(&self) -> Result<Vec<Utf8PathBuf>, Cancelled> {
        self.query(|db| db.checked_files().iter().map(|file| file.path(db).clone()).collect())
    }

    /// The text of a checked or loaded file, or of a library class such as `java/lang/String.sl`.
    pub fn source(&self, path: &Utf8Path) -> Result<Option<Source>, Cancelled> {
        self.query_file(path, |db, file| Some(db.source(file).clone()))
    }

    /// A file's diagnostics in source order, computed now if they are not known.
    pub fn diagnostics(&self, path: &Utf8Path) -> Result<Vec<Diagnostic>, Cancelled> {
        self.query_file(path, |db, file| {
            diagnostics::diagnose(db, diagnostics::Shortcut::None, file).diagnostics
        })
    }
}

impl fmt::Display for Cancelled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the workspace changed")
    }
}

impl std::error::Error for Cancelled {}
