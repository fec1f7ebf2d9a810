//! The constant value and the sizes of a field, found by typing its initialiser.

use std::sync::Arc;

use slc_defs::hir::{Body, ElementRef, MemberKey, Modifiers};
use slc_defs::{ClassId, Db, KnownClass, MemberId, class_scope};

use super::Value;
use super::chains::{ENDLESS, MAX_CONSTANT_CHAIN, chain_length};
use crate::typing::{evaluate_field, list_fields_read};
use crate::{Facet, Field, Program};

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

impl FieldConstants {
    fn unknown(depth: u32) -> Self {
        Self { depth, ..Self::default() }
    }
}

/// Runs one step of a recursion whose depth the program decides.
pub fn with_stack_room<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(32 << 20, 64 << 20, step)
}

fn constant_body(db: &dyn Db, class: ClassId, key: MemberKey) -> Option<&Arc<Body>> {
    let scope = class_scope(db, class);
    scope.outline.constant(scope.position(key)?)
}

/// The value and sizes that a class file gives a field.
fn compiled_constants(db: &dyn Db, class: ClassId, key: MemberKey) -> Option<FieldConstants> {
    let scope = class_scope(db, class);
    let position = scope.position(key)?;
    let primitive = match scope.outline.members[position].ty.element {
        ElementRef::Primitive(primitive) => Some(primitive),
        _ => None,
    };
    let value = scope.outline.value(position).and_then(|it| Value::of_literal(it, primitive));
    let sizes = scope.outline.sizes.iter().find(|it| it.0 == position).map(|it| it.1.clone());
    Some(FieldConstants { value, sizes: sizes.unwrap_or_default(), depth: 0 })
}

#[salsa::tracked]
fn field_constants(db: &dyn Db, class: ClassId, key: MemberKey) -> FieldConstants {
    if class.is_binary(db) {
        return compiled_constants(db, class, key).unwrap_or_default();
    }
    let evaluate = |body| with_stack_room(|| evaluate_field(db, MemberId { class, key }, body));
    let constants = constant_body(db, class, key).map(evaluate).unwrap_or_default();
    // Sizes in error would hide the mistake in `int a[a.length]`.
    if constants.depth == ENDLESS { FieldConstants::unknown(ENDLESS) } else { constants }
}

/// The fields whose constants are needed to find this one's.
#[salsa::tracked(returns(deref))]
pub(super) fn fields_read(db: &dyn Db, class: ClassId, key: MemberKey) -> Vec<MemberId> {
    let list = |body| list_fields_read(db, MemberId { class, key }, body);
    constant_body(db, class, key).map(list).unwrap_or_default()
}

/// The constants of a field that another's need. It has none if its chain is too long or endless.
pub(crate) fn operand_constants(db: &dyn Db, field: MemberId) -> FieldConstants {
    let depth = chain_length(db, field);
    match depth < MAX_CONSTANT_CHAIN {
        true => field_constants(db, field.class, field.key).clone(),
        false => FieldConstants::unknown(depth),
    }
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
        let MemberId { class, key } = field.id;
        self.may_have_constants(field)
            .then(|| field_constants(self.db, self.record(class, Facet::Member(key.name)), key))
    }
}
