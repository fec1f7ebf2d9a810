//! Lowered code: what a file declares and does, with nothing resolved and no text offsets.
//!
//! A position is the index of a significant token, counted from the first token of its *owner*:
//! the file for the package and imports, the class for a class header, and the member for
//! everything in a member, local and anonymous classes included. So comments, white space and
//! edits elsewhere leave a lowered declaration or body equal.
//!
//! What is broken, and so already reported, lowers to a `Missing` or `Error`
//! variant, about which later passes say nothing.

mod annotation;
mod body;
mod declaration;
mod expression;
mod file;
mod module;
mod pattern;
mod position;
mod statement;
mod visit;
mod written_type;

pub use annotation::*;
pub use body::*;
pub use declaration::*;
pub use expression::*;
pub use file::*;
pub use module::*;
pub use pattern::*;
pub use position::*;
pub use statement::*;
pub use visit::*;
pub use written_type::*;
