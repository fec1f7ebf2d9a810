//! Embed slc, the incremental compiler database for SL.
//!
//! A [`Workspace`] takes [`Change`]s and keeps every file's [`Diagnostic`]s current. A
//! [`Snapshot`] answers questions on any thread until the next change.
//!
//! ```
//! use slc_ide::{Change, MemoryLoader, Options, Workspace};
//!
//! let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
//! workspace.apply([Change::set_text("/demo/A.sl", "class A { int x; }")]);
//! assert!(workspace.check().changed.is_empty());
//! ```
//!
//! Paths are compared as written, so give each file one absolute path with no `.` or `..` in it.

mod build;
mod contents;
mod database;
mod diagnostics;
mod edit;
mod features;
mod file_links;
mod green_tree;
mod options;
mod shared_sources;
mod snapshot;
mod source;
pub mod views;
mod workspace;

pub use build::{Build, BuildError, BuildOptions, ClassFile, MainClass};
pub use camino::{Utf8Path, Utf8PathBuf};
pub use database::{QueryRun, large_stack_thread, try_with_large_stack, with_large_stack};
pub use diagnostics::{Diagnostic, FileChange, Fix, Label, TextEdit};
pub use features::*;
pub use options::Options;
pub use shared_sources::SharedSources;
pub use slc_defs::{
    Code, Grants, LibraryError, LibraryErrorKind, LibraryOptions, Release, Severity,
};
pub use slc_project::{
    BuildTool, Charset, Config, ConfigError, DiskLoader, Entry, EntryKind, FileEvents, FileLoader,
    Found, MemoryLoader, ModelState, Module, Reads, Settings, SyncError, ToolBuild, Unreadable,
    Walk, Watcher, folder_marked_by, folder_ruled_by, split_class_path, user_cache,
};
pub use slc_project::{JavacOptions, Jvm, JvmError, Processor, Resources, SyncOptions, output};
pub use slc_syntax::{TextRange, TextSize};
pub use snapshot::{Cancelled, Snapshot};
pub use source::{Encoding, Location, Position, Source};
pub use workspace::{Change, Report, Totals, Workspace};
