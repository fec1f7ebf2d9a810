//! The uses of an annotation's element `value` that do not write its name (JLS 9.7.3).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Body, ClassKind, ElementValue, ExprId, ExprKind, MemberKind, Span, TypeRefId};
use slc_defs::{ClassId, File, MemberId, Name, file_items};
use slc_refs::Target;

use super::describe::View;
use super::entity::Entity;
use crate::database::Database;
use crate::file_links::FileBody;

/// The annotation interface whose element `value` an entity is.
pub(super) fn owner_of_value(view: View<'_>, entity: Entity) -> Option<ClassId> {
    let Entity::Member(MemberId { class, key }) = entity else { return None };
    let is_value = key.kind == MemberKind::Method && key.name == Name::VALUE;
    (is_value && view.program().info(class).header.kind == ClassKind::Annotation).then_some(class)
}

/// The type and the value of each single-element annotation in a body.
fn single_element(body: &Body) -> impl Iterator<Item = (TypeRefId, ExprId)> {
    body.exprs.values().filter_map(|expr| match &expr.kind {
        ExprKind::Annotation(annotation) => match *annotation.arguments {
            [ElementValue { name: None, value }] => Some((annotation.ty, value)),
            _ => None,
        },
        _ => None,
    })
}

/// The lone values that `file` gives to the annotation `class`, which is called `name`, in order.
pub(super) fn lone_values(db: &Database, file: File, class: ClassId, name: Name) -> Vec<Span> {
    let mut found = Vec::new();
    for (host, lowered) in file_items(db, file).classes() {
        for body in lowered.members.iter().filter_map(|member| member.body.as_deref()) {
            let named = single_element(body).filter_map(|(ty, value)| {
                Some((body[ty].last_name().filter(|it| it.name == name)?, body[value].span))
            });
            let mut named = named.peekable();
            let member = named.peek().map(|_| MemberId { class: host, key: body.member.key });
            let Some(FileBody { base, typed }) = member.and_then(|it| FileBody::of(db, it)) else {
                continue;
            };
            let links = typed.links.iter().filter(|link| link.target == Target::Class(class));
            let linked: FxHashSet<_> = links.map(|link| link.name).collect();
            let values = named.filter(|(written, _)| linked.contains(written));
            found.extend(
                values.map(|(_, it)| Span { last: base + it.last, ..Span::token(base + it.first) }),
            );
        }
    }
    found.sort_by_key(|span| span.first);
    // The declarators of `@A(1) int a, b;` each have a copy.
    found.dedup();
    found
}
