//! The language server for SL.
