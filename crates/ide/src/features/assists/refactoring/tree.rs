//! One member's typed code, with the way up from each part of it.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::KnownClass;
use slc_defs::hir::{
    BinaryOperator, Body, ExprId, ExprKind, LocalClassId, LocalId, Node, Span, StmtId, StmtKind,
    TokenIndex,
};
use slc_refs::{Meaning, Program, Target, Ty, TypedBody};
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{SyntaxNode, TextRange, TokenKind};

use crate::edit::{Editor, Place, quoted};
use crate::features::assists::Selection;

/// The member that a selection starts in, with the classes declared in its code.
pub(crate) struct MemberTree<'db> {
    /// At the selection's first token.
    pub(crate) place: Place<'db>,
    pub(crate) typed: Arc<TypedBody>,
    /// The token of the file that the body's tokens count from.
    pub(crate) base: TokenIndex,
    pub(crate) selection: TextRange,
    parents: OnceCell<FxHashMap<Node, Node>>,
}

/// Whether `inner` lies within `outer`.
pub(crate) fn covers(outer: Span, inner: Span) -> bool {
    outer.first <= inner.first && inner.last <= outer.last
}

/// Whether an expression is constant. The typer keeps no value for the parts of a joined string.
pub(crate) fn is_constant(typed: &TypedBody, mut expr: ExprId) -> bool {
    while typed[expr].constant.is_none() {
        expr = match typed.body[expr].kind {
            ExprKind::Parenthesized(inner) => inner,
            ExprKind::Binary { operator: BinaryOperator::Add, left, right }
                if is_constant(typed, right) =>
            {
                left
            }
            _ => return false,
        };
    }
    true
}

impl<'db> MemberTree<'db> {
    pub(crate) fn at(selection: &Selection<'db>) -> Option<Self> {
        let place = Place::at(selection.db, selection.file, selection.range.start());
        let (typed, base) = place.body.as_ref().map(|it| (it.typed.clone(), it.base))?;
        Some(Self { place, typed, base, selection: selection.range, parents: OnceCell::new() })
    }

    /// One with no edits yet.
    pub(crate) fn editor(&self) -> Editor<'db> {
        Editor::new(self.place.db, self.place.file)
    }

    pub(crate) fn body(&self) -> &Body {
        &self.typed.body
    }

    pub(crate) fn program(&self) -> Program<'_> {
        self.place.program()
    }

    /// The code of a class's members has that class as its parent.
    pub(crate) fn parent(&self, node: Node) -> Option<Node> {
        let find_all = || {
            let (body, mut parents) = (self.body(), FxHashMap::default());
            let nodes = (body.exprs.iter().map(|it| Node::Expr(it.0)))
                .chain(body.stmts.iter().map(|it| Node::Stmt(it.0)))
                .chain(body.patterns.iter().map(|it| Node::Pattern(it.0)))
                .chain(body.locals.iter().map(|it| Node::Local(it.0)));
            for node in nodes {
                body.for_each_child(node, |child| _ = parents.insert(child, node));
            }
            for (id, class) in body.classes.iter() {
                for code in &class.code {
                    let roots = [code.block.map(Node::Stmt), code.initializer.map(Node::Expr)];
                    parents.extend(roots.into_iter().flatten().map(|it| (it, Node::Class(id))));
                }
                if let Some(outer) = class.parent {
                    parents.entry(Node::Class(id)).or_insert(Node::Class(outer));
                }
            }
            parents
        };
        self.parents.get_or_init(find_all).get(&node).copied()
    }

    pub(crate) fn parent_expr(&self, expr: ExprId) -> Option<ExprId> {
        if let Node::Expr(parent) = self.parent(Node::Expr(expr))? { Some(parent) } else { None }
    }

    /// The nodes around `node`, innermost first.
    pub(crate) fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.parent(node), |&it| self.parent(it))
    }

    /// Whether the code directly in `node` runs apart from the code around it.
    pub(crate) fn is_function(&self, node: Node) -> bool {
        match node {
            Node::Expr(expr) => matches!(self.body()[expr].kind, ExprKind::Lambda(_)),
            _ => matches!(node, Node::Class(_)),
        }
    }

    /// The `try` statements that see an exception from `node`, innermost first.
    pub(crate) fn tries_around(&self, node: Node) -> impl Iterator<Item = StmtId> {
        self.ancestors(node).take_while(|&it| !self.is_function(it)).filter_map(|it| match it {
            Node::Stmt(id) if matches!(self.body()[id].kind, StmtKind::Try(_)) => Some(id),
            _ => None,
        })
    }

    /// The innermost class of the body around `node`.
    pub(crate) fn class_around(&self, node: Node) -> Option<LocalClassId> {
        self.ancestors(node).find_map(|it| if let Node::Class(id) = it { Some(id) } else { None })
    }

    /// An expression with the parentheses around it.
    pub(crate) fn with_parentheses(&self, mut expr: ExprId) -> ExprId {
        while let Some(parent) = self.parent_expr(expr)
            && matches!(self.body()[parent].kind, ExprKind::Parenthesized(_))
        {
            expr = parent;
        }
        expr
    }

    pub(crate) fn span(&self, node: Node) -> Span {
        let body = self.body();
        match node {
            Node::Expr(id) => body[id].span,
            Node::Stmt(id) => body[id].span,
            Node::Pattern(id) => body[id].span,
            Node::Class(id) => body[id].span,
            Node::Local(id) => {
                let name = body[id].name.span();
                Span {
                    last: body[id].initializer.map_or(name.last, |it| body[it].span.last),
                    ..name
                }
            }
        }
    }

    pub(crate) fn range(&self, node: Node) -> TextRange {
        self.place.range_of(self.span(node))
    }

    /// The start of some code, in backticks, for a message.
    pub(crate) fn quoted(&self, node: Node) -> String {
        quoted(self.editor().text(self.range(node)))
    }

    /// A statement in the lossless tree. The declarators of one declaration share theirs.
    pub(crate) fn syntax(&self, statement: StmtId) -> Option<SyntaxNode> {
        let range = self.range(Node::Stmt(statement));
        let mut around = self.editor().ancestors_at(range.start());
        around.find(|it| {
            it.text_range().contains_range(range) && cst::Stmt::cast(it.clone()).is_some()
        })
    }

    /// The names in `span` that mean a local, in source order.
    pub(crate) fn locals_in(&self, span: Span) -> Vec<(ExprId, LocalId)> {
        let names = self.body().exprs.iter().filter(|(_, expr)| {
            span.contains(expr.span.first) && matches!(expr.kind, ExprKind::Name { .. })
        });
        let uses = names.filter_map(|(id, _)| match self.typed[id].meaning {
            Meaning::Local(local) => Some((id, local)),
            _ => None,
        });
        let mut uses: Vec<_> = uses.collect();
        uses.sort_by_key(|it| self.body()[it.0].span.first);
        uses
    }

    /// Every use of a local, in source order.
    pub(crate) fn uses(&self, local: LocalId) -> Vec<ExprId> {
        let all = self.locals_in(Span { last: TokenIndex::MAX, ..self.body()[local].name.span() });
        all.into_iter().filter(|it| it.1 == local).map(|it| it.0).collect()
    }

    /// Whether an expression stands for a variable that is assigned, and not just for its value.
    pub(crate) fn is_written(&self, expr: ExprId) -> bool {
        let expr = self.with_parentheses(expr);
        self.parent_expr(expr).is_some_and(|parent| match self.body()[parent].kind {
            ExprKind::Assign { target, .. } => target == expr,
            ExprKind::Unary { operator, .. } => operator.assigns(),
            ExprKind::Ref(_) => true,
            _ => false,
        })
    }

    pub(crate) fn is_reassigned(&self, local: LocalId) -> bool {
        self.uses(local).into_iter().any(|it| self.is_written(it))
    }

    pub(crate) fn is_constant(&self, expr: ExprId) -> bool {
        is_constant(&self.typed, expr)
    }

    /// Whether the member may tell equal strings or boxes apart, as `==` does.
    pub(crate) fn compares_identities(&self) -> bool {
        let program = self.program();
        let values = [program.known(KnownClass::String).into(), program.boxed(Ty::INT)];
        let may_be_value = |ty: Ty| {
            ty != Ty::NULL
                && ty.is_reference()
                && (program.unboxed(ty).is_some()
                    || values.iter().any(|&it| program.is_castable(ty, it)))
        };
        self.body().exprs.values().any(|expr| match expr.kind {
            ExprKind::Binary { operator, left, right } => {
                let types = [left, right].map(|it| self.typed[it].ty);
                matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual)
                    && types.into_iter().all(may_be_value)
            }
            _ => false,
        })
    }

    /// Fails if an error leaves open what the code in `span` does.
    pub(crate) fn require_understood(&self, span: Span) -> Result<(), String> {
        let (db, range) = (self.place.db, self.place.range_of(span));
        let syntax_errors = &slc_defs::file_items(db, self.place.file).lowered.errors;
        let is_broken = self.typed.has_errors
            && (syntax_errors.iter().any(|it| range.contains(it.range.start()))
                || self.typed.links.iter().any(|it| {
                    span.contains(it.name.token)
                        && (matches!(it.target, Target::Unresolved | Target::Undecided)
                            || it.ty.has_error())
                }));
        if is_broken { Err("the code has an error; fix that first".to_owned()) } else { Ok(()) }
    }

    /// Fails if the parser passed over a token that may be a use of `local`.
    pub(crate) fn require_known_uses(&self, local: LocalId) -> Result<(), String> {
        let (body, tokens) = (self.body(), self.place.db.tokens(self.place.file));
        let (name, end) = (body[local].name, body[body[local].scope].span.last);
        let is_lost = |token: TokenIndex| {
            tokens.kind(self.base + token) == TokenKind::Ident
                && self.editor().text(tokens.range(self.base + token)) == name.name.as_str()
                && !self.typed.links.iter().any(|it| it.name.token == token)
                && !body.locals.values().any(|it| it.name.token == token)
        };
        match body.has_errors && (name.token..=end).any(is_lost) {
            true => {
                Err(format!("a syntax error may hide a use of `{}`; fix that first", name.name))
            }
            false => Ok(()),
        }
    }
}
