//! Tests of the embedding API, and of the language through it.

mod class_attributes;
mod damaged_libraries;
mod disks;
mod exhaustiveness;
mod features;
mod growth;
mod incremental;
mod large_bodies;
mod limits;
mod lombok;
mod markdown;
mod modules;
mod project;
mod random_edits;
mod scheduler;
mod text;
mod type_laws;
mod undecoded;
mod views;
mod workspace;
