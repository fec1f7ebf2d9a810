//! Tests of the embedding API, and of the language through it.

mod features;
mod markdown;
mod project;
mod views;
