//! `slc lsp`, driven over stdio.

mod code_actions;
mod diagnostics;
mod documents;
mod editor;
mod features;
mod files;
#[cfg(unix)]
mod links;
#[cfg(unix)]
mod modules;
mod navigation;
mod projects;
mod protocol;
