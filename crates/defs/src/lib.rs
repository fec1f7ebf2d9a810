//! The Def pass of slc: what each SL file declares.
//!
//! This crate records declarations and resolves nothing. [`file_items`] parses and lowers a file
//! in one step; the other queries project values out of it that stay equal while their part of
//! the file does.

mod binary;
mod class;
mod code;
mod diagnostic;
mod documentation;
mod drafts;
pub mod hir;
#[allow(missing_docs, reason = "salsa generates constructors and setters without docs")]
mod ids;
#[allow(missing_docs, reason = "as above")]
mod input;
#[allow(missing_docs, reason = "as above")]
mod items;
mod known_class;
mod library;
pub mod lower;
mod name;
mod scope;
mod site;
mod synthesize;

pub use binary::report_class_file;
pub use class::{ClassInfo, Surroundings, class_info};
pub use code::{Code, Severity};
pub use diagnostic::{ContainerNeed, Diagnostic, Remedy, TypeId};
pub use documentation::{DocNames, doc_names};
pub use drafts::Drafts;
pub use ids::{ClassId, ClassKey, MemberId};
pub use input::{ClassCell, Db, File, ListingCell, Origin, PackageCell, PackageContents, Root};
pub use items::{BodyItem, FileItems, FileScope, file_items, file_scope};
pub use known_class::KnownClass;
pub use library::{Exports, Library, ModuleDescriptor, Requires};
pub use name::Name;
pub use scope::{ClassOutline, ClassScope, class_scope};
pub use site::{Owner, Site};
pub use slc_classfile::{
    Archives, Error as LibraryError, ErrorKind as LibraryErrorKind, Grants,
    Options as LibraryOptions, Release, Visibility,
};
pub use slc_syntax::{Dialect, is_identifier};
pub use synthesize::{Excuse, LombokUse};
