//! The constant value and the sizes of a field, found by typing its initialiser.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use slc_defs::hir::Modifiers;
use slc_defs::{Db, MemberId, class_scope};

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

#[salsa::tracked(cycle_result = not_constant)]
fn evaluated_field(db: &dyn Db, field: MemberId, _key: ()) -> FieldConstants {
    let nesting = Nesting::enter();
    if nesting.0 > MAX_NESTED_QUERIES {
        resume_unwind(Box::new(TooDeep(field)));
    }
    let scope = class_scope(db, field.class);
    let body = scope.position(field.key).and_then(|position| scope.outline.constant(position));
    body.map(|body| evaluate_field(db, field, body)).unwrap_or_default()
}

/// A field whose value needs itself is not a constant, wherever the cycle is entered.
fn not_constant(_: &dyn Db, _: salsa::Id, _: MemberId, _key: ()) -> FieldConstants {
    FieldConstants::default()
}

/// How many evaluations may be on the stack. Only a chain that is past the limit has more.
const MAX_NESTED_QUERIES: u32 = MAX_CONSTANT_CHAIN + 2;

/// Unwinds an evaluation that has nested too deeply.
struct TooDeep(MemberId);

thread_local!(static NESTING: Cell<u32> = const { Cell::new(0) });

struct Nesting(u32);

impl Nesting {
    fn enter() -> Self {
        NESTING.set(NESTING.get() + 1);
        Self(NESTING.get())
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        NESTING.set(self.0 - 1);
    }
}

/// The constants of a field of a top-level or member class, or none if the chain of constants
/// below it is past the limit.
pub(crate) fn field_constants(db: &dyn Db, field: MemberId) -> Option<&FieldConstants> {
    let evaluate = || evaluated_field(db, field, ());
    let constants = if NESTING.get() > 0 {
        evaluate()
    } else {
        match catch_unwind(AssertUnwindSafe(evaluate)) {
            Ok(constants) => constants,
            Err(payload) if payload.is::<TooDeep>() => return None,
            Err(payload) => resume_unwind(payload),
        }
    };
    Some(constants)
}

impl Field {
    /// Whether it may have a constant value or sizes.
    pub(crate) fn may_have_constants(self) -> bool {
        let has_value = self.modifiers.contains(Modifiers::FINAL | Modifiers::DEFINED);
        self.modifiers.contains(Modifiers::SIZED) || (has_value && !self.ty.is_array())
    }
}

impl<'a> Program<'a> {
    /// The value and sizes of a field of a top-level or member class, if it may have any.
    pub fn field_constants(self, field: Field) -> Option<&'a FieldConstants> {
        field.may_have_constants().then(|| field_constants(self.db, field.id))?
    }
}
