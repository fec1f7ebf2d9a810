//! Where variables live: families, sizes, addresses and sub-variables.
//!
//! Everything here reads a [`TypedBody`](crate::TypedBody), and resolves no name again.

mod addresses;
mod typed_file;
mod variable;

pub use addresses::{ElementUse, VariableId, addresses_taken, conversions, element_uses};
pub use typed_file::{ClassCode, MemberCode, TypedFile};
pub use variable::{Attributes, Family, size_in_bytes};
