//! What a class is wanted for at a place, and which classes can serve.

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers, Targets};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Candidates, Method, Route, Ty, TypeLookup};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind as N, SyntaxToken, TokenKind as T};

use super::Request;
use super::context::{CompletionContext, Expected};
use crate::Encoding;
use crate::edit::{class_keyword, is_interface};
use crate::features::typing_position::TypingPosition;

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
    /// After `@`, with the targets that allow an annotation there.
    Annotation(Targets),
}

/// What an annotation whose `@` is `at` may be about (JLS 9.6.4.1).
fn annotated_targets(position: &TypingPosition<'_>, at: &SyntaxToken) -> Targets {
    let (classes, ty) = (Targets::TYPE | Targets::ANNOTATION_TYPE, Targets::TYPE_USE);
    let mut around = at.parent_ancestors().skip(1);
    let Some(declaration) =
        around.next().filter(|it| cst::node_kind(it) == N::Modifiers).and(around.next())
    else {
        return match at.parent_ancestors().nth(1).map(|it| cst::node_kind(&it)) {
            Some(N::TypeParam) => Targets::TYPE_PARAMETER | ty,
            Some(N::Type | N::Dimension | N::Wildcard) => ty,
            _ => Targets::all(),
        };
    };
    let holder = declaration.parent().map(|it| cst::node_kind(&it));
    let is_member = matches!(holder, Some(N::ClassBody | N::SourceFile));
    // Past a blank line, a declaration is not the one that is being written.
    let is_adjacent = position.next().is_some_and(|next| {
        let line = |offset| position.db.source(position.file).position(offset, Encoding::Utf8).line;
        declaration.text_range().contains_range(next.text_range())
            && line(next.text_range().start()) <= line(position.typed.start()) + 1
    });
    ty | match cst::node_kind(&declaration) {
        N::Param
            if declaration
                .ancestors()
                .nth(2)
                .is_some_and(|it| cst::node_kind(&it) == N::ClassDecl) =>
        {
            Targets::RECORD_COMPONENT | Targets::FIELD | Targets::METHOD | Targets::PARAMETER
        }
        N::Param | N::CatchClause => Targets::PARAMETER,
        N::TypeParam => Targets::TYPE_PARAMETER,
        N::ClassDecl if is_adjacent => {
            match cst::ClassDecl::cast(declaration).and_then(|it| class_keyword(&it)) {
                Some(T::At) => classes,
                _ => Targets::TYPE,
            }
        }
        N::MethodDecl if is_adjacent => Targets::METHOD,
        N::ConstructorDecl if is_adjacent => Targets::CONSTRUCTOR,
        N::VariableDecl | N::EnumConstant if is_adjacent && is_member => Targets::FIELD,
        N::VariableDecl if is_adjacent => Targets::LOCAL_VARIABLE,
        _ if holder == Some(N::ClassBody) => {
            classes | Targets::FIELD | Targets::METHOD | Targets::CONSTRUCTOR
        }
        _ if holder == Some(N::Block) => Targets::TYPE | Targets::LOCAL_VARIABLE,
        _ => Targets::all(),
    }
}

impl ClassRole {
    pub(super) fn at(position: &TypingPosition<'_>, context: &CompletionContext) -> Self {
        let Some(before) = &context.before else { return Self::Any };
        let is_in_interface = || before.parent_ancestors().nth(1).is_some_and(is_interface);
        match (&context.expected, before.token_kind(), before.parent_kind()) {
            (Expected::AnnotationName, ..) => Self::Annotation(annotated_targets(position, before)),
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
            ClassRole::Annotation(place) => {
                info.header.kind == ClassKind::Annotation
                    && program.annotation_targets(class).intersects(place)
            }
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
