//! The classes whose constants a class has copied (JLS 13.1).
//!
//! No instruction names them, but javac's output has them in the constant pool, where tools that
//! track dependencies between classes find them.

use slc_classfile::write::Pool;
use slc_defs::ClassId;
use slc_defs::hir::{ExprId, ExprKind, Node};
use slc_refs::{Meaning, TypedBody};

use crate::unit::Unit;

/// Notes that the code of `class` has the value of the constant expression `id`.
pub(crate) fn note_constant(unit: &Unit<'_>, class: ClassId, typed: &TypedBody, id: ExprId) {
    let body = &*typed.body;
    body.walk(Node::Expr(id), &mut |node| {
        let Node::Expr(id) = node else { return false };
        let Meaning::Field(field, _) = typed[id].meaning else { return true };
        let named = match body[id].kind {
            ExprKind::Select { receiver, .. } => typed[receiver].ty.class(),
            _ => Some(field.id.class),
        };
        unit.constant_sources.borrow_mut().entry(class).or_default().extend(named);
        false
    });
}

pub(super) fn add_sources(unit: &Unit<'_>, class: ClassId, pool: &mut Pool) {
    for source in unit.constant_sources.borrow_mut().remove(&class).unwrap_or_default() {
        pool.class(&unit.class_name(source));
    }
}
