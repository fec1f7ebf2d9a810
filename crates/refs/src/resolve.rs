//! Resolution outside bodies: type names, supertypes, members, access and overloads.

pub(crate) mod access;
pub(crate) mod hierarchy;
pub(crate) mod imports;
pub(crate) mod members;
pub(crate) mod overload;
mod overload_index;
pub(crate) mod packages;
pub(crate) mod signatures;
pub(crate) mod suggestions;
pub(crate) mod supertypes;
pub(crate) mod type_lookup;
pub(crate) mod type_names;
