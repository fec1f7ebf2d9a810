//! Annotations, which become expressions of their member's body wherever they are written.

use std::ops::Range;

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, TokenKind};

use super::Lowering;
use super::member_syntax::MemberSyntax;
use super::types::dimension_count;
use crate::hir::*;

impl Lowering<'_> {
    /// Whether an annotation may lie among `tokens`. Few types have one, so this saves a walk.
    #[inline]
    pub(super) fn has_annotation_in(&self, tokens: Range<u32>) -> bool {
        let kinds = self.parse.tokens().kinds().get(tokens.start as usize..tokens.end as usize);
        kinds.is_some_and(|kinds| kinds.contains(&TokenKind::At))
    }

    pub(super) fn annotation(&mut self, annotation: ast::Annotation<'_>) -> Option<ExprKind> {
        let ty = self.path_type(annotation.path()?.node());
        let ty = self.body.types.alloc(ty);
        let argument = |pair: ast::ElementValuePair<'_>| ElementValue {
            name: pair.name().map(|name| self.ident(name)),
            value: self.expression(pair.value(), pair.node()),
        };
        let arguments = annotation.elements().map(argument).collect();
        let is_broken = self.has_error_in(annotation.node().token_range());
        // A broken annotation may have lost elements, which later passes must not ask for.
        if is_broken {
            self.body.types[ty].element = ElementRef::Error;
        }
        Some(ExprKind::Annotation(Box::new(Annotation { ty, arguments })))
    }

    /// Lowers the annotations among `nodes`.
    pub(super) fn annotation_list<'a>(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
    ) -> ExprList {
        self.expression_list(nodes.filter_map(ast::Annotation::cast), |this, annotation| {
            let kind = this.annotation(annotation).unwrap_or(ExprKind::Missing);
            let span = this.span(annotation.node());
            this.body.exprs.alloc(Expr { kind, span })
        })
    }

    pub(super) fn add_group(&mut self, subject: Annotated, annotations: ExprList) {
        if !annotations.is_empty() {
            self.body.open_annotations.push(AnnotationGroup { subject, annotations });
        }
    }

    fn group<'a>(&mut self, subject: Annotated, nodes: impl Iterator<Item = Node<'a>>) {
        let annotations = self.annotation_list(nodes);
        self.add_group(subject, annotations);
    }

    /// The groups from position `first` on, in source order.
    pub(super) fn take_groups(&mut self, first: usize) -> Box<[AnnotationGroup]> {
        let body = &mut self.body;
        let start = |group: &AnnotationGroup| {
            body.exprs[body.expr_lists.0[group.annotations.start as usize]].span.first
        };
        body.open_annotations[first..].sort_by_key(start);
        body.open_annotations.drain(first..).collect()
    }

    /// Lowers the annotations in a member's header.
    pub(super) fn header_annotations(&mut self, member: MemberSyntax<'_>) {
        let node = member.node;
        // Those after a generic method's type parameters are the method's too.
        let late = node.children().filter(|_| node.kind() == NodeKind::MethodDecl);
        self.group(Annotated::Member, modifier_nodes(node).chain(late));
        self.variable_type_annotations(node, member.declarator);
        let Some(list) = member.parameter_list() else { return };
        if let Some(receiver) = list.receiver_param() {
            self.group(Annotated::Receiver, modifier_nodes(receiver.node()));
            self.variable_type_annotations(receiver.node(), None);
        }
        for (position, param) in (0..).zip(list.params()) {
            self.group(Annotated::Parameter(position), modifier_nodes(param.node()));
            self.variable_type_annotations(param.node(), param.declarator());
        }
    }

    /// Lowers the annotations in the types that `declaration` holds, and on `declarator`'s brackets.
    pub(super) fn variable_type_annotations(
        &mut self,
        declaration: Node<'_>,
        declarator: Option<ast::Declarator<'_>>,
    ) {
        // The declarators come last, and there may be many.
        let parts = declaration.children().take_while(|it| it.kind() != NodeKind::Declarator);
        let is_varargs = ast::Param::cast(declaration).is_some_and(|it| it.ellipsis().is_some());
        parts.clone().for_each(|part| self.annotations_in_type(part, is_varargs.into()));
        let Some(ty) = parts.clone().find(|it| it.kind() == NodeKind::Type) else { return };
        if is_varargs {
            let owner = self.span(ty).first;
            self.group(Annotated::Dimension { owner, inner: 0 }, declaration.children());
        }
        let inner = dimension_count(ty) + usize::from(is_varargs);
        match declarator {
            Some(declarator) => {
                self.dimension_annotations(declarator.node(), declarator.node(), inner)
            }
            None => self.dimension_annotations(declaration, ty, inner),
        }
    }

    /// Lowers the annotations of the brackets that are children of `parent`. They belong to
    /// `owner`, which has `inner` more dimensions inside them.
    pub(super) fn dimension_annotations(
        &mut self,
        parent: Node<'_>,
        owner: Node<'_>,
        inner: usize,
    ) {
        let dimensions = parent.children().filter(|it| it.kind() == NodeKind::Dimension);
        let mut inner = inner + dimensions.clone().count();
        for dimension in dimensions {
            inner -= 1;
            let subject =
                Annotated::Dimension { owner: self.span(owner).first, inner: inner as u16 };
            self.group(subject, dimension.children());
        }
    }

    /// Lowers the annotations in `node`, if it is a type, a part of one or a list of them.
    pub(super) fn type_annotations(&mut self, node: Node<'_>) {
        self.annotations_in_type(node, 0);
    }

    /// The same, where a `...` gives a type `inner` more dimensions inside its own.
    fn annotations_in_type(&mut self, node: Node<'_>, inner: usize) {
        use NodeKind::*;
        let subject = match node.kind() {
            Wildcard => Some(Annotated::Type),
            TypeParam => Some(Annotated::TypeParameter),
            Type | TypeArgs | TypeParams => None,
            ExtendsClause | ImplementsClause | ThrowsClause => None,
            _ => return,
        };
        if !self.has_annotation_in(node.token_range()) {
            return;
        }
        if let Some(subject) = subject {
            self.group(subject, node.children());
        } else if let Some(ty) = ast::Type::cast(node) {
            self.name_annotations(ty);
            self.dimension_annotations(node, node, inner);
        }
        node.children().for_each(|child| self.type_annotations(child));
    }

    /// Lowers the annotations before each name of `ty`.
    fn name_annotations(&mut self, ty: ast::Type<'_>) {
        let words = ty.node().own_tokens().filter(|token| token.kind() != TokenKind::Dot);
        let (count, mut children) = (words.clone().count(), ty.node().children().peekable());
        for (position, word) in words.enumerate() {
            let before =
                std::iter::from_fn(|| children.next_if(|it| it.token_range().start < word.index()));
            let annotations = self.annotation_list(before);
            if position + 1 == count {
                self.add_group(Annotated::Type, annotations);
            } else if !annotations.is_empty() {
                let copy = self.type_ref(ty, 0);
                let subject = Annotated::Qualifier(self.body.types.alloc(copy), position as u32);
                self.add_group(subject, annotations);
            }
        }
    }
}

/// The nodes among a declaration's modifiers.
pub(super) fn modifier_nodes(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let modifiers = declaration.children().next().filter(|it| it.kind() == NodeKind::Modifiers);
    modifiers.into_iter().flat_map(Node::children)
}
