//! What a class is wanted for at a place, and which classes can serve.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Candidates, Method, Route, Ty, TypeLookup};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind as N, TokenKind as T};

use super::Request;
use super::context::{CompletionContext, Expected, class_keyword};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClassRole {
    /// A type, or the qualifier of a static member.
    Any,
    /// After `new`.
    Created,
    /// After `instanceof` or `case`.
    Tested,
    /// After `catch (` or `throws`.
    Exception,
    Superclass,
    Superinterface,
    Annotation,
}

impl ClassRole {
    pub(super) fn at(context: &CompletionContext) -> Self {
        let Some(before) = &context.before else { return Self::Any };
        let is_in_interface = || {
            let class = before.parent_ancestors().find_map(cst::ClassDecl::cast);
            class.is_some_and(|it| class_keyword(&it) == Some(T::Interface))
        };
        match (&context.expected, before.token_kind(), before.parent_kind()) {
            (Expected::AnnotationName, ..) => Self::Annotation,
            (Expected::Type, T::New, _) => Self::Created,
            (Expected::Type, T::Instanceof, _) | (Expected::CaseLabel(_), ..) => Self::Tested,
            (Expected::ReferenceType, _, parent) => match parent {
                N::CatchClause | N::ThrowsClause | N::Modifiers => Self::Exception,
                N::ExtendsClause if !is_in_interface() => Self::Superclass,
                N::ExtendsClause | N::ImplementsClause => Self::Superinterface,
                _ => Self::Any,
            },
            _ => Self::Any,
        }
    }
}

impl Request<'_> {
    /// Whether a class is legal in the role. After `new`, any class may start an array.
    pub(super) fn can_serve(&self, class: ClassId) -> bool {
        let (program, info) = (self.program, self.program.info(class));
        let is_other = || self.resolver.header_of != Some(class);
        match self.role {
            ClassRole::Any | ClassRole::Created | ClassRole::Tested => true,
            ClassRole::Exception => {
                program.is_subclass(class, program.known(KnownClass::Throwable))
            }
            ClassRole::Superclass => {
                let is_special = [KnownClass::Enum, KnownClass::Record].map(|it| program.known(it));
                info.header.kind == ClassKind::Class
                    && !info.modifiers.is_final()
                    && !is_special.contains(&class)
                    && is_other()
            }
            ClassRole::Superinterface => info.header.kind == ClassKind::Interface && is_other(),
            ClassRole::Annotation => info.header.kind == ClassKind::Annotation,
        }
    }

    /// Whether a class can serve, or be the qualifier of one that can.
    pub(super) fn admits(&self, class: ClassId) -> bool {
        let mut names = self.program.info(class).member_classes.keys();
        self.can_serve(class)
            || names.any(|&name| match self.resolver.member_type(Route::Qualifier(class), name) {
                TypeLookup::Found(member) => self.admits(member),
                _ => false,
            })
    }

    /// The constructors that `new` can call here, if the class needs no body.
    pub(super) fn constructors(&self, class: ClassId) -> Vec<Arc<Method>> {
        let (info, mut found) = (self.program.info(class), Candidates::default());
        if !info.modifiers.contains(Modifiers::ABSTRACT) && !info.is_enum() {
            let site: Ty = self.program.this_type(class);
            self.resolver.add_methods(site, Route::Qualifier(class), Name::CONSTRUCTOR, &mut found);
        }
        found.usable.iter().map(|it| it.declared.clone()).collect()
    }
}
