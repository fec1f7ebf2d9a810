//! Tests of the embedding API, and of the language through it.

mod markdown;
mod project;
