//! Written types and modifiers.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, Token, TokenKind};

use super::Lowering;
use crate::hir::*;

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
        for node in modifiers.node().children() {
            let path = child::<ast::Path<'_>>(node).into_iter().flat_map(|it| it.node().names());
            let path = path.map(|name| self.name(name).as_str());
            written.flags |= match (node.kind(), path.clone().last()) {
                (NodeKind::Sealed, _) => Modifiers::SEALED,
                (NodeKind::NonSealed, _) => Modifiers::NON_SEALED,
                (_, Some("Deprecated")) if self.is_for_removal(node) => {
                    Modifiers::DEPRECATED | Modifiers::FOR_REMOVAL
                }
                (_, Some("Deprecated")) => Modifiers::DEPRECATED,
                (_, Some("SafeVarargs")) => Modifiers::SAFE_VARARGS,
                (_, Some("Override")) => {
                    let flags = match path.clone().count() {
                        1 => Modifiers::OVERRIDE,
                        _ if path.eq(["java", "lang", "Override"]) => {
                            Modifiers::OVERRIDE | Modifiers::QUALIFIED_OVERRIDE
                        }
                        _ => continue,
                    };
                    written.override_token = Some(node.token_range().start);
                    flags
                }
                _ => Modifiers::empty(),
            };
        }
        written
    }

    /// Whether an annotation says `forRemoval = true`.
    fn is_for_removal(&self, annotation: Node<'_>) -> bool {
        annotation.children().filter(|it| it.kind() == NodeKind::ElementValuePair).any(|pair| {
            let value = self.parse.token(pair.token_range().end.saturating_sub(1));
            pair.names().next().is_some_and(|name| name.text() == "forRemoval")
                && value.kind() == TokenKind::True
        })
    }

    pub(super) fn type_parameters(&self, declaration: Node<'_>) -> Box<[TypeParameterDecl]> {
        let Some(list) = child::<ast::TypeParams<'_>>(declaration) else { return Box::default() };
        let lower = |param: ast::TypeParam<'_>| TypeParameterDecl {
            name: self.ident_or_missing(param.name(), param.node().token_range().start),
            bounds: self.types_in(Some(param.node())),
        };
        exact(list.params().map(lower), list.params().count())
    }

    /// The types that are children of `parent`.
    pub(super) fn types_in(&self, parent: Option<Node<'_>>) -> Box<[TypeRef]> {
        let Some(parent) = parent else { return Box::default() };
        let types = parent.children().filter_map(ast::Type::cast);
        exact(types.clone().map(|ty| self.type_ref(ty, 0)), types.count())
    }

    /// The whole type of one variable of `declaration`, if that has a type.
    pub(super) fn variable_type(
        &self,
        declaration: Node<'_>,
        declarator: ast::Declarator<'_>,
    ) -> Option<TypeRef> {
        let is_varargs = ast::Param::cast(declaration).is_some_and(|it| it.ellipsis().is_some());
        let brackets = dimension_count(declarator.node()) + usize::from(is_varargs);
        Some(self.type_ref(child(declaration)?, brackets))
    }

    /// Lowers `ty`, which has `more_dimensions` written elsewhere.
    pub(super) fn type_ref(&self, ty: ast::Type<'_>, more_dimensions: usize) -> TypeRef {
        let mut lowered = self.path_type(ty.node());
        if !matches!(lowered.element, ElementRef::Inferred) {
            let dimensions = dimension_count(ty.node()) + more_dimensions;
            lowered.dimensions = dimensions.try_into().unwrap_or(u16::MAX);
        }
        lowered
    }

    /// The type that a node's own names spell, with any type arguments among them.
    pub(super) fn path_type(&self, node: Node<'_>) -> TypeRef {
        let (element, mut span) = (self.element(node), self.span(node));
        if let ElementRef::Path(path) = &element
            && let Some(last) = path.last()
        {
            let has_arguments = last.arguments.is_some();
            span.focus =
                if has_arguments { last.name.token + 1 } else { last.name.span_after_dot().focus };
        }
        TypeRef { element, dimensions: 0, span }
    }

    fn element(&self, ty: Node<'_>) -> ElementRef {
        let mut has_arguments = false;
        for child in ty.children() {
            match child.kind() {
                NodeKind::Var => return ElementRef::Inferred,
                NodeKind::Skipped => return ElementRef::Error,
                NodeKind::TypeArgs if self.is_unfinished(child) => return ElementRef::Error,
                kind => has_arguments |= kind == NodeKind::TypeArgs,
            }
        }
        let mut tokens = ty.own_tokens();
        let Some(first) = tokens.next() else { return ElementRef::Error };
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
            TokenKind::Ident => {
                return match tokens.last().map(|last| last.kind()) {
                    None if !has_arguments => ElementRef::Simple(self.ident(first)),
                    None | Some(TokenKind::Ident) => ElementRef::Path(self.segments(ty)),
                    _ => ElementRef::Error,
                };
            }
            _ => return ElementRef::Error,
        })
    }

    /// Whether type arguments lack their `>`, or lost some of their text.
    fn is_unfinished(&self, arguments: Node<'_>) -> bool {
        !self.error_tokens.is_empty()
            && arguments.own_tokens().last().is_none_or(|last| last.kind() != TokenKind::Gt)
    }

    fn segments(&self, ty: Node<'_>) -> Box<[Segment]> {
        let mut lists = ty.children().filter_map(ast::TypeArgs::cast).peekable();
        let segment = |name: Token<'_>| {
            let list = lists.next_if(|it| it.node().token_range().start == name.index() + 1);
            let lower = |list: ast::TypeArgs<'_>| {
                exact(list.arguments().map(|it| self.type_argument(it)), list.arguments().count())
            };
            Segment { name: self.ident(name), arguments: list.map(lower) }
        };
        exact(ty.names().map(segment), ty.names().count())
    }

    pub(super) fn type_argument(&self, argument: ast::TypeArg<'_>) -> TypeRef {
        let wildcard = match argument {
            ast::TypeArg::Type(ty) => return self.type_ref(ty, 0),
            ast::TypeArg::Wildcard(wildcard) => wildcard,
        };
        let bound = wildcard.keyword().zip(wildcard.bound()).map(|(keyword, bound)| {
            let is_super = keyword.kind() == TokenKind::Super;
            let kind = if is_super { BoundKind::Super } else { BoundKind::Extends };
            (kind, Box::new(self.type_ref(bound, 0)))
        });
        TypeRef {
            element: ElementRef::Wildcard(bound),
            dimensions: 0,
            span: self.span(wildcard.node()),
        }
    }

    /// Adds a type that code mentions, with its annotations.
    pub(super) fn add_type(&mut self, ty: ast::Type<'_>, more_dimensions: usize) -> TypeRefId {
        self.type_annotations(ty.node());
        let ty = self.type_ref(ty, more_dimensions);
        self.body.types.alloc(ty)
    }

    /// Adds the type of a cast, which may be an intersection.
    pub(super) fn cast_type(&mut self, cast: ast::CastExpr<'_>) -> Option<TypeRefId> {
        let first = cast.types().next()?;
        let Some(last) = cast.types().skip(1).last() else { return Some(self.add_type(first, 0)) };
        cast.types().for_each(|ty| self.type_annotations(ty.node()));
        let span = Span { last: self.span(last.node()).last, ..self.span(first.node()) };
        let element = ElementRef::Intersection(self.types_in(Some(cast.node())));
        Some(self.body.types.alloc(TypeRef { element, dimensions: 0, span }))
    }
}

/// Collects at most `count` items with one allocation. `collect` would make room for four, and shrink.
pub(super) fn exact<T>(items: impl Iterator<Item = T>, count: usize) -> Box<[T]> {
    let mut all = Vec::with_capacity(count);
    all.extend(items);
    all.into()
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
