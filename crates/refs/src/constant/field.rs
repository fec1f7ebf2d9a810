//! The constant value and the sizes of a field, found by typing its initialiser.

use slc_defs::hir::{MemberKey, Modifiers};
use slc_defs::{ClassId, Db, KnownClass, MemberId, class_scope};

use super::Value;
use crate::typing::evaluate_field;
use crate::{Field, Program};

/// How long a chain of constants defined by constants may be.
pub(crate) const MAX_CONSTANT_CHAIN: u32 = 20_000;

/// What is known of a variable before the program runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldConstants {
    /// Its value, if it is a constant variable.
    pub value: Option<Value>,
    /// Its sizes, outermost first, if it is a sized array. One that is in error is zero.
    pub sizes: Box<[u32]>,
    /// The length of the longest chain of constants below it.
    pub(crate) depth: u32,
}

/// Runs one step of a recursion whose depth the program decides. A chain of constants is found to
/// be past its limit only on the way back up.
pub(crate) fn with_stack_room<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(32 << 20, 128 << 20, step)
}

#[salsa::tracked(cycle_result = not_constant)]
fn field_constants(db: &dyn Db, class: ClassId, key: MemberKey) -> FieldConstants {
    let scope = class_scope(db, class);
    let body = scope.position(key).and_then(|position| scope.outline.constant(position));
    let evaluate = |body| with_stack_room(|| evaluate_field(db, MemberId { class, key }, body));
    body.map(evaluate).unwrap_or_default()
}

/// A field whose value needs itself is not a constant, wherever the cycle is entered.
fn not_constant(_: &dyn Db, _: salsa::Id, _: ClassId, _: MemberKey) -> FieldConstants {
    FieldConstants::default()
}

impl<'a> Program<'a> {
    /// Whether a field may have a constant value or sizes.
    pub(crate) fn may_have_constants(self, field: Field) -> bool {
        let has_constant_type =
            || field.ty.primitive().is_some() || field.ty == self.known(KnownClass::String).into();
        field.modifiers.contains(Modifiers::SIZED)
            || (field.modifiers.contains(Modifiers::FINAL | Modifiers::DEFINED)
                && has_constant_type())
    }

    /// The value and sizes of a field of a top-level or member class, if it may have any.
    pub fn field_constants(self, field: Field) -> Option<&'a FieldConstants> {
        self.may_have_constants(field)
            .then(|| field_constants(self.db, field.id.class, field.id.key))
    }
}
