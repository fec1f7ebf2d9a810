//! Turns access flags into modifiers.

use slc_classfile::class::AccessFlags;

use crate::hir::Modifiers;

/// The flags that only one sort of declaration has.
pub(super) type OwnFlags = &'static [(AccessFlags, Modifiers)];

pub(super) const OF_CLASS: OwnFlags = &[];

pub(super) const OF_FIELD: OwnFlags = &[
    (AccessFlags::VOLATILE, Modifiers::VOLATILE),
    (AccessFlags::TRANSIENT, Modifiers::TRANSIENT),
    (AccessFlags::ENUM, Modifiers::ENUM_CONSTANT),
];

pub(super) const OF_METHOD: OwnFlags = &[
    (AccessFlags::SYNCHRONIZED, Modifiers::SYNCHRONIZED),
    (AccessFlags::VARARGS, Modifiers::VARARGS),
    (AccessFlags::NATIVE, Modifiers::NATIVE),
    (AccessFlags::STRICT, Modifiers::STRICTFP),
];

const SHARED: [(AccessFlags, Modifiers); 6] = [
    (AccessFlags::PUBLIC, Modifiers::PUBLIC),
    (AccessFlags::PROTECTED, Modifiers::PROTECTED),
    (AccessFlags::PRIVATE, Modifiers::PRIVATE),
    (AccessFlags::STATIC, Modifiers::STATIC),
    (AccessFlags::FINAL, Modifiers::FINAL),
    (AccessFlags::ABSTRACT, Modifiers::ABSTRACT),
];

pub(super) fn from_flags(flags: AccessFlags, own: OwnFlags) -> Modifiers {
    let present = SHARED.iter().chain(own).filter(|(flag, _)| flags.contains(*flag));
    present.map(|(_, modifier)| *modifier).collect()
}
