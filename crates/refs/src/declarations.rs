//! Checks of imports, classes and members that need no code.

mod ancestry;
mod annotation_interfaces;
mod class;
mod class_name;
mod compact;
mod conflicts;
mod cycles;
mod implementations;
mod imports;
mod inheritance;
mod member;
mod modifiers;
mod module;
mod name_clashes;
mod overriding;
mod printed;
mod records;
mod sealed;
mod supertypes;
mod type_parameters;

pub(crate) use class::check_class;
pub use class::default_super_call;
pub(crate) use imports::check_header;

pub use modifiers::{class_may_have, member_may_have};
pub(crate) use overriding::check_diamond_body;
pub(crate) use printed::link_outline;
pub use records::is_canonical;
pub(crate) use supertypes::check_supertype;
pub(crate) use type_parameters::check_intersection;
