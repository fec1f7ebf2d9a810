//! Runs the manual's Rust examples as tests. A published crate cannot, as `docs` is outside it.

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/features.md")]
struct Manual;
