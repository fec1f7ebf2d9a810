//! The Ref pass of slc: links, types, constants, flow and storage.

mod check;

pub use check::{Depth, check_file};
