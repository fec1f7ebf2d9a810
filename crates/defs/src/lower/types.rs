//! Written types and modifiers.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, TokenKind};

use super::Lowering;
use crate::hir::{ElementRef, Modifiers, Primitive, TypeRef};

/// The first child of `node` of type `T`.
pub(super) fn child<'a, T: AstNode<'a>>(node: Node<'a>) -> Option<T> {
    node.children().find_map(T::cast)
}

/// How many pairs of brackets are children of `node`.
pub(super) fn dimension_count(node: Node<'_>) -> usize {
    node.children().filter(|child| child.kind() == NodeKind::Dimension).count()
}

pub(super) fn is_sized(declarator: ast::Declarator<'_>) -> bool {
    declarator.dimensions().any(|dimension| dimension.size().is_some())
}

/// A declaration's modifiers. The tokens count from the start of the file.
#[derive(Default)]
pub(super) struct WrittenModifiers {
    pub(super) flags: Modifiers,
    pub(super) override_token: Option<u32>,
}

impl Lowering<'_> {
    pub(super) fn modifiers(&self, declaration: Node<'_>) -> WrittenModifiers {
        let mut written = WrittenModifiers::default();
        let Some(modifiers) = declaration.children().next().and_then(ast::Modifiers::cast) else {
            return written;
        };
        for token in modifiers.node().own_tokens() {
            written.flags |= modifier(token.kind());
        }
        for annotation in modifiers.annotations() {
            let path = annotation.path().into_iter().flat_map(|path| path.node().names());
            let is =
                |names: &[&str]| path.clone().map(|name| name.text()).eq(names.iter().copied());
            if is(&["Override"]) || is(&["java", "lang", "Override"]) {
                written.flags |= Modifiers::OVERRIDE;
                written.override_token = Some(annotation.node().token_range().start);
            } else if is(&["Bridge"]) {
                written.flags |= Modifiers::BRIDGE;
            }
        }
        written
    }

    /// Brings a declaration's type parameters into scope, and gives how many there were before.
    pub(super) fn enter_type_parameters(&mut self, declaration: Node<'_>) -> usize {
        let before = self.type_parameters.len();
        for param in child::<ast::TypeParams<'_>>(declaration).iter().flat_map(|it| it.params()) {
            let name = self.name(param.node().first_token());
            self.type_parameters.push(name);
        }
        before
    }

    /// Lowers `ty`, which has `more_dimensions` written elsewhere.
    pub(super) fn type_ref(&self, ty: ast::Type<'_>, more_dimensions: usize) -> TypeRef {
        let element = self.element(ty.node());
        let mut span = self.span(ty.node());
        if let ElementRef::Qualified(path) = &element {
            span.focus = path.last().map_or(span.focus, |last| last.span_after_dot().focus);
        }
        let dimensions = dimension_count(ty.node()) + more_dimensions;
        TypeRef { element, dimensions: dimensions.try_into().unwrap_or(u16::MAX), span }
    }

    fn element(&self, ty: Node<'_>) -> ElementRef {
        let has = |kind| ty.children().any(|child| child.kind() == kind);
        let mut tokens = ty.own_tokens();
        let Some(first) = tokens.next().filter(|_| !has(NodeKind::Skipped)) else {
            return ElementRef::Error;
        };
        if has(NodeKind::TypeArgs) {
            return ElementRef::Generic(ty.names().map(|name| self.ident(name)).collect());
        }
        ElementRef::Primitive(match first.kind() {
            TokenKind::Boolean => Primitive::Boolean,
            TokenKind::Byte => Primitive::Byte,
            TokenKind::Short => Primitive::Short,
            TokenKind::Char => Primitive::Char,
            TokenKind::Int => Primitive::Int,
            TokenKind::Long => Primitive::Long,
            TokenKind::Float => Primitive::Float,
            TokenKind::Double => Primitive::Double,
            TokenKind::Void => return ElementRef::Void,
            _ => {
                return match tokens.last().map(|last| last.kind()) {
                    None if !self.type_parameters.contains(&self.name(first)) => {
                        ElementRef::Simple(self.ident(first))
                    }
                    Some(TokenKind::Ident) => {
                        ElementRef::Qualified(ty.names().map(|name| self.ident(name)).collect())
                    }
                    _ => ElementRef::Error,
                };
            }
        })
    }
}

fn modifier(keyword: TokenKind) -> Modifiers {
    match keyword {
        TokenKind::Public => Modifiers::PUBLIC,
        TokenKind::Protected => Modifiers::PROTECTED,
        TokenKind::Private => Modifiers::PRIVATE,
        TokenKind::Static => Modifiers::STATIC,
        TokenKind::Final => Modifiers::FINAL,
        TokenKind::Abstract => Modifiers::ABSTRACT,
        TokenKind::Default => Modifiers::DEFAULT,
        TokenKind::Native => Modifiers::NATIVE,
        TokenKind::Synchronized => Modifiers::SYNCHRONIZED,
        TokenKind::Transient => Modifiers::TRANSIENT,
        TokenKind::Volatile => Modifiers::VOLATILE,
        TokenKind::Strictfp => Modifiers::STRICTFP,
        _ => Modifiers::empty(),
    }
}
