//! The steps of compiling a file, for those who show them. The file may have errors.

mod frames;
mod slots;
mod trees;

pub use frames::{ClassLayout, Frame, Routine, class_files, layouts};
use slc_defs::{Db, File};
use slc_refs::{Program, TypedBody};
pub use slots::Slots;
pub use trees::Trees;

use crate::Options;
use crate::unit::{Purpose, Unit};

fn unit<'a>(
    db: &'a dyn Db,
    file: File,
    bodies: impl Iterator<Item = &'a TypedBody> + Clone,
    purpose: Purpose,
) -> Unit<'a> {
    let options = Options { lines: purpose == Purpose::Listing, ..Options::default() };
    Unit::new(Program::new(db).for_file(file), file, bodies, options, purpose)
}
