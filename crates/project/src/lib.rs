//! What slc knows of a project apart from its code: the settings, the files, and their changes.
//!
//! `slc-ide` re-exports what an embedder needs of this.

mod config;
mod ignores;
mod loader;
mod watcher;

pub use config::{Config, ConfigError};
pub use ignores::folder_ruled_by;
pub use loader::{
    DiskLoader, Entry, EntryKind, FileLoader, MemoryLoader, Reads, Unreadable, Walk, decode,
    is_absence,
};
pub use watcher::{FileEvents, Watcher};
