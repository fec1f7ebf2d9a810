//! Finds the annotations that are written in a member.

use slc_defs::hir::{Annotated, AnnotationGroup, ExprId, MemberDecl, MemberKey, MemberKind};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Program, TypedBody};

use crate::unit::Unit;

/// A member that has annotations, in its header or its code.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub(super) program: Program<'a>,
    pub(super) typed: &'a TypedBody,
    pub(super) decl: &'a MemberDecl,
    pub(super) groups: &'a [AnnotationGroup],
    /// An annotation element's default.
    pub(super) initializer: Option<ExprId>,
}

impl<'a> Declaration<'a> {
    /// A member of one of the unit's classes, if it has annotations or a default value.
    pub(super) fn of(unit: &Unit<'a>, member: MemberId) -> Option<Self> {
        let typed = unit.body_around(member.class).or_else(|| unit.body(member))?;
        Self::in_body(unit.program, typed, member)
    }

    /// The same for a member whose code is in `typed`.
    pub(super) fn in_body(
        program: Program<'a>,
        typed: &'a TypedBody,
        member: MemberId,
    ) -> Option<Self> {
        let body = &*typed.body;
        let (decl, code) = match member.class.as_local(program.db) {
            None => (&body.member, &body.code),
            Some((_, class)) => {
                let mut members = body[class].decl.members.iter().zip(&body[class].code);
                members.find(|(decl, _)| decl.key == member.key)?
            }
        };
        let initializer = code.initializer.filter(|_| decl.key.kind == MemberKind::Method);
        let (program, groups) = (typed.extend(program), &code.annotations[..]);
        (!groups.is_empty() || initializer.is_some()).then_some(Self {
            program,
            typed,
            decl,
            groups,
            initializer,
        })
    }

    /// The header of a class, a package or a module.
    pub(super) fn of_header(unit: &Unit<'a>, class: ClassId) -> Option<Self> {
        let key = MemberKey { kind: MemberKind::Header, name: Name::HEADER, index: 0 };
        Self::of(unit, MemberId { class, key })
    }

    /// The annotations that stand before `subject`.
    pub(super) fn before(self, subject: Annotated) -> &'a [ExprId] {
        self.find(|group| group.subject == subject)
    }

    /// The annotations of the first group that is sought.
    pub(super) fn find(self, is_sought: impl Fn(&AnnotationGroup) -> bool) -> &'a [ExprId] {
        let body = &*self.typed.body;
        let start = |group: &AnnotationGroup| body[body[group.annotations][0]].span.first;
        // Each declarator of `@A int a, b;` has a copy, and only the first copy is typed.
        let found = self.groups.iter().find(|group| is_sought(group));
        let first = found.and_then(|found| self.groups.iter().find(|it| start(it) == start(found)));
        first.map_or(&[], |group| &body[group.annotations])
    }
}
