//! Checks of imports, classes and members that need no code.
use crate::{Callee, Program, findings::Findings};
use slc_defs::{ClassId, Diagnostic, File};
pub(crate) fn check_class(_: Program<'_>, _: ClassId, _: &mut Findings) {}
pub(crate) fn check_header(_: Program<'_>, _: File, _: &mut Findings) {}
pub(crate) fn unused_imports(_: Program<'_>, _: File) -> Vec<Diagnostic> {
    Vec::new()
}
/// The superclass constructor that a class's default constructor calls.
pub fn default_super_call(_: Program<'_>, _: ClassId) -> Option<Callee> {
    None
}
