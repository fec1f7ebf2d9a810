//! What slc knows of a project apart from its code: the settings, the files, and their changes.
//!
//! `slc-ide` re-exports what an embedder needs of this.

mod charset;
mod config;
mod ignores;
mod jvm;
mod loader;
pub mod output;
mod processors;
mod roots;
mod settings;
mod walk;
mod watcher;

pub use charset::Charset;
pub use config::{Config, ConfigError};
pub use ignores::folder_ruled_by;
pub use jvm::{Jvm, JvmError};
pub use loader::{DiskLoader, Entry, EntryKind, FileLoader, MemoryLoader, Reads, is_absence};
pub use processors::Processor;
pub use roots::root_folder;
pub use settings::{Settings, split_class_path};
pub use walk::{Found, MAX_SEPARATE_WALKS, Unreadable, Walk};
pub use watcher::{FileEvents, Watcher};
