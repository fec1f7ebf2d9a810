//! The language server for SL: the protocol, over the workspaces of `slc-ide`.
//!
//! `threads` says what runs where. `server` holds the state and takes messages. `editor` knows
//! the client's documents, URIs and positions. `requests` has a file for each family of request.

mod capabilities;
mod client;
mod editor;
mod input;
mod projects;
mod requests;
mod server;
mod threads;

pub use threads::{Ending, serve};
