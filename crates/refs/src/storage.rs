//! Where variables live: families, slots, frames, addresses and sub-variables.
//!
//! Everything here reads a [`TypedBody`](crate::TypedBody), and resolves no name again.

mod addresses;
mod frame;
mod typed_file;
mod variable;

pub use addresses::{ElementUse, VariableId, addresses_taken, conversions, element_uses};
pub use frame::{
    ClassFrames, FieldAccess, Frame, Instruction, MAX_FIELD_ACCESSES, Omission, Routine,
    file_frames, formal_slots, local_slots,
};
pub use typed_file::{ClassCode, MemberCode, TypedFile};
pub use variable::{Attributes, Family, size_in_bytes};
