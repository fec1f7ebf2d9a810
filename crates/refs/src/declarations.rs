//! Checks of imports, classes and members that need no code.

mod class;
mod imports;
mod inheritance;
mod member;
mod modifiers;
mod module;
mod overriding;

pub use class::default_super_call;
pub(crate) use class::{TOO_MANY_SUPERTYPES, check_class};
pub(crate) use imports::{check_header, unused_imports};
pub(crate) use modifiers::reject_override;
