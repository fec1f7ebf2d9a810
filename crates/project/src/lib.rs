//! What slc knows of a project apart from its code: the settings, the files, and their changes.
//!
//! `slc-ide` re-exports what an embedder needs of this.

mod charset;
mod config;
mod ignores;
mod javac_options;
mod jvm;
mod layout;
mod loader;
mod modules;
pub mod output;
mod processors;
mod resources;
mod roots;
mod settings;
mod sync;
mod top_level;
mod user_cache;
mod walk;
mod watcher;

pub use charset::Charset;
pub use config::{Config, ConfigError};
pub use ignores::folder_ruled_by;
pub use javac_options::JavacOptions;
pub use jvm::{Jvm, JvmError};
pub use layout::{BuildTool, ModelState, ToolBuild, folder_marked_by};
pub use loader::{DiskLoader, Entry, EntryKind, FileLoader, MemoryLoader, Reads, is_absence};
pub use modules::Module;
pub use processors::Processor;
pub use resources::Resources;
pub use roots::{SourceSet, root_folder};
pub use settings::{Settings, split_class_path};
pub use sync::{SyncError, SyncOptions};
pub use top_level::TopLevel;
pub use user_cache::user_cache;
pub use walk::{Found, MAX_SEPARATE_WALKS, Unreadable, Walk};
pub use watcher::{FileEvents, Watcher};
