//! Tests of `slc-classfile`, on inputs that they build or take from the built-in library.

mod assembler;
mod built_in;
mod class_files;
mod class_path;
mod images;
mod jars;
mod signatures;
mod support;
