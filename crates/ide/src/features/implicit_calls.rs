//! The call of another constructor that each constructor starts with, written or not (JLS 8.8.7).

use slc_defs::hir::{MemberCode, MemberKind};
use slc_defs::{MemberId, Name};
use slc_refs::{Meaning, TypedBody, default_super_call, typed_body};

use super::describe::View;
use super::entity::Entity;
use super::subtypes::{Reach, map_subtypes};

pub(super) struct FirstCall {
    pub(super) callee: MemberId,
    pub(super) is_implicit: bool,
}

fn in_code(typed: &TypedBody, code: &MemberCode) -> Option<FirstCall> {
    let callee = match code.constructor_call.map(|call| &typed[call].meaning) {
        Some(Meaning::Call(callee)) => callee,
        Some(_) => return None,
        None => typed.tables.implicit_super_calls.get(&code.block?)?,
    };
    Some(FirstCall { callee: callee.method.id, is_implicit: code.constructor_call.is_none() })
}

/// That of a constructor that is written in source.
pub(super) fn first_call(view: View<'_>, constructor: MemberId) -> Option<FirstCall> {
    (constructor.key.kind == MemberKind::Constructor).then_some(())?;
    let Some((_, local)) = constructor.class.as_local(view.db) else {
        let typed = typed_body(view.db, constructor)?;
        return in_code(&typed, &typed.body.code);
    };
    let class = &view.typed()?.body[local];
    let position = class.decl.members.iter().position(|it| it.key == constructor.key)?;
    in_code(view.typed()?, &class.code[position])
}

/// What `visit` gives for each constructor that calls `callee` without saying so, and for each class
/// whose default constructor does.
pub(super) fn map_implicit_callers<T: Send>(
    view: View<'_>,
    callee: MemberId,
    visit: impl Fn(View<'_>, Entity) -> Option<T> + Sync,
) -> Vec<T> {
    let needs_no_argument =
        view.method(callee).is_some_and(|it| it.formals.len() == usize::from(it.is_varargs()));
    if callee.key.kind != MemberKind::Constructor || !needs_no_argument {
        return Vec::new();
    }
    let by_class = map_subtypes(view, callee.class, Reach::Direct, |view, class| {
        let (program, info) = (view.program(), view.program().info(class));
        // The `new` of an anonymous class names the constructor.
        (info.name() != Name::EMPTY && !info.is_interface()).then_some(())?;
        let default = default_super_call(program, class).filter(|it| it.method.id == callee);
        let written = program.methods_named(class, Name::CONSTRUCTOR).iter().filter(|it| {
            first_call(view, it.id).is_some_and(|call| call.is_implicit && call.callee == callee)
        });
        let callers = default
            .map(|_| Entity::Class(class))
            .into_iter()
            .chain(written.map(|it| Entity::Member(it.id)));
        Some(Vec::from_iter(callers.filter_map(|caller| visit(view, caller))))
    });
    by_class.into_iter().flatten().collect()
}
