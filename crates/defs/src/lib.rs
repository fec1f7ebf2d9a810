//! The Def pass of slc: what each SL file declares.

pub mod library;
