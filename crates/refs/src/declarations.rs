//! Checks of imports, classes and members that need no code.

mod class;
mod imports;
mod inheritance;
mod member;
mod modifiers;
mod overriding;

pub(crate) use class::check_class;
pub use class::default_super_call;
pub(crate) use imports::{check_header, unused_imports};
pub(crate) use modifiers::reject_override;
