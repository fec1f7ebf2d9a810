//! The library's classes in the orders that completion needs. Listing them takes far longer than
//! a request, so a host has it done ahead.

use std::sync::{Once, OnceLock};

use super::{Database, Shared};
use crate::features::Catalog;

pub(super) struct LibraryCatalog {
    catalog: OnceLock<Catalog>,
    thread: Once,
}

impl Default for LibraryCatalog {
    fn default() -> Self {
        Self { catalog: OnceLock::new(), thread: Once::new() }
    }
}

impl Shared {
    fn library_catalog(&self) -> &Catalog {
        self.library_catalog.catalog.get_or_init(|| Catalog::of_library(&self.library))
    }
}

impl Database {
    pub(crate) fn library_catalog(&self) -> &Catalog {
        self.shared.library_catalog()
    }

    /// Starts to build the catalog, and the directory that a half-typed class name needs for its
    /// advice. The thread holds no database handle, so no edit waits for it.
    pub(crate) fn prepare_library_catalog(&self) {
        self.shared.library_catalog.thread.call_once(|| {
            let shared = self.shared.clone();
            // With no thread, the first request builds it.
            _ = std::thread::Builder::new().spawn(move || {
                shared.library_catalog();
                shared.library_directory();
            });
        });
    }
}
