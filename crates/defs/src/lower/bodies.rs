//! A member's code: its buffers, scopes and local variables.

use std::sync::Arc;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;
use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, TokenKind};

use super::Lowering;
use super::members::MemberSyntax;
use super::types::{child, dimension_count, is_sized};
use crate::Name;
use crate::hir::*;

/// A buffer that is reused for each body, and leaves behind a copy of exactly the right size.
pub(super) struct Scratch<T>(pub(super) Vec<T>);

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Scratch<T> {
    pub(super) fn alloc(&mut self, item: T) -> Idx<T> {
        self.0.push(item);
        Idx::from_raw((self.0.len() as u32 - 1).into())
    }

    pub(super) fn append(&mut self, items: impl IntoIterator<Item = T>) -> Run {
        let start = self.0.len() as u32;
        self.0.extend(items);
        Run { start, len: self.0.len() as u32 - start }
    }

    fn take_arena(&mut self) -> Arena<T> {
        let mut arena = Arena::with_capacity(self.0.len());
        arena.alloc_many(self.0.drain(..));
        arena
    }

    fn take_slice(&mut self) -> Box<[T]> {
        let mut items = Vec::with_capacity(self.0.len());
        items.append(&mut self.0);
        items.into()
    }
}

impl<T> std::ops::Index<Idx<T>> for Scratch<T> {
    type Output = T;
    fn index(&self, id: Idx<T>) -> &T {
        &self.0[id.into_raw().into_u32() as usize]
    }
}

impl<T> std::ops::IndexMut<Idx<T>> for Scratch<T> {
    fn index_mut(&mut self, id: Idx<T>) -> &mut T {
        &mut self.0[id.into_raw().into_u32() as usize]
    }
}

/// The body being lowered.
#[derive(Default)]
pub(super) struct BodyBuilder {
    pub(super) exprs: Scratch<Expr>,
    pub(super) stmts: Scratch<Stmt>,
    pub(super) locals: Scratch<Local>,
    scopes: Scratch<Scope>,
    pub(super) classes: Scratch<LocalClass>,
    pub(super) types: Scratch<TypeRef>,
    pub(super) expr_lists: Scratch<ExprId>,
    pub(super) stmt_lists: Scratch<StmtId>,
    pub(super) strings: Scratch<u16>,
    /// The items of the lists that are still open, innermost last.
    pub(super) open_exprs: Vec<ExprId>,
    pub(super) open_stmts: Vec<StmtId>,
    /// Whether the tree showed damage, whose error may lie outside the member.
    pub(super) is_damaged: bool,
    pub(super) scope: Option<ScopeId>,
    pub(super) class: Option<LocalClassId>,
    pub(super) context: Context,
    /// The nearest local of each name.
    pub(super) visible: FxHashMap<Name, LocalId>,
    /// For each local in scope, the one that it hides.
    hidden: Vec<(Name, Option<LocalId>)>,
}

impl BodyBuilder {
    pub(super) fn finish(&mut self, member: Arc<MemberDecl>, code: Code, has_errors: bool) -> Body {
        Body {
            member,
            code,
            exprs: self.exprs.take_arena(),
            stmts: self.stmts.take_arena(),
            locals: self.locals.take_arena(),
            scopes: self.scopes.take_arena(),
            classes: self.classes.take_arena(),
            types: self.types.take_arena(),
            expr_lists: self.expr_lists.take_slice(),
            stmt_lists: self.stmt_lists.take_slice(),
            strings: self.strings.take_slice(),
            has_errors: std::mem::take(&mut self.is_damaged) || has_errors,
        }
    }

    fn declare(
        &mut self,
        name: Ident,
        kind: LocalKind,
        modifiers: Modifiers,
        ty: TypeRef,
    ) -> Option<LocalId> {
        let (ty, scope, class) = (self.types.alloc(ty), self.scope?, self.class);
        let hidden = self.visible.get(&name.name).copied();
        let redeclares = hidden.filter(|hidden| {
            let hidden = &self.locals[*hidden];
            hidden.class == class && ![kind, hidden.kind].contains(&LocalKind::Unsupported)
        });
        let (sizes, initializer) = (Run::default(), None);
        let id = self.locals.alloc(Local {
            name,
            kind,
            modifiers,
            ty,
            sizes,
            initializer,
            scope,
            class,
            redeclares,
        });
        if name.name != Name::EMPTY {
            self.visible.insert(name.name, id);
            self.hidden.push((name.name, hidden));
        }
        Some(id)
    }

    fn reveal(visible: &mut FxHashMap<Name, LocalId>, name: Name, hidden: Option<LocalId>) {
        match hidden {
            Some(hidden) => visible.insert(name, hidden),
            None => visible.remove(&name),
        };
    }

    fn is_constant_shaped(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        match expr.kind {
            Boolean(_) | Char(_) | Int(_) | Long(_) | Float(_) | Double(_) | String(_) => true,
            Name { .. } | Cast { .. } | Parenthesized(_) | Conditional { .. } | Binary { .. } => {
                true
            }
            Select { receiver, .. } => {
                matches!(self.exprs[receiver].kind, Name { .. } | Select { .. })
            }
            Unary { operator, .. } => !operator.assigns(),
            _ => false,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn in_scope<T>(
        &mut self,
        kind: ScopeKind,
        span: Span,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (parent, declared) = (self.body.scope, self.body.hidden.len());
        self.body.scope = Some(self.body.scopes.alloc(Scope { kind, parent, span }));
        let result = lower(self);
        for (name, hidden) in self.body.hidden.drain(declared..).rev() {
            BodyBuilder::reveal(&mut self.body.visible, name, hidden);
        }
        self.body.scope = parent;
        result
    }

    pub(super) fn code(
        &mut self,
        member: MemberSyntax<'_>,
        decl: &MemberDecl,
        class: ClassKind,
    ) -> Code {
        let is_interface_field =
            class == ClassKind::Interface && decl.key.kind == MemberKind::Field;
        let is_static = decl.modifiers.contains(Modifiers::STATIC)
            || is_interface_field
            || class == ClassKind::Globals;
        let context = if is_static { Context::Static } else { Context::Instance };
        let outer_context = std::mem::replace(&mut self.body.context, context);
        // In a local class the declarators of `int a = 1, b = 2;` need scopes that do not overlap.
        let own_declarator = member.declarator.filter(|_| self.body.class.is_some());
        let span = self.span(own_declarator.map_or(member.node, AstNode::node));
        let span = Span { last: self.relative(member.tokens().end - 1), ..span };
        let code = self.in_scope(ScopeKind::Member, span, |this| {
            let mut code = Code::default();
            let mut parameters = Vec::with_capacity(decl.parameters.len());
            for Parameter { name, ty, modifiers } in &decl.parameters {
                parameters.extend(this.body.declare(
                    *name,
                    LocalKind::Parameter,
                    *modifiers,
                    ty.clone(),
                ));
            }
            code.parameters = parameters.into();
            code.block = member.block.map(|block| this.block(Some(block)));
            if let Some(declarator) = member.declarator {
                code.sizes = this.sizes(declarator);
                let first_expr = this.body.exprs.0.len();
                code.initializer = this.optional_expression(declarator.initializer());
                code.is_constant_shaped = (is_interface_field
                    || decl.modifiers.contains(Modifiers::FINAL))
                    && code.initializer.is_some()
                    && this.body.exprs.0[first_expr..]
                        .iter()
                        .all(|it| this.body.is_constant_shaped(it));
            }
            code
        });
        self.body.context = outer_context;
        code
    }

    fn sizes(&mut self, declarator: ast::Declarator<'_>) -> ExprList {
        if !is_sized(declarator) {
            return Run::default();
        }
        let size = |this: &mut Self, it: ast::Dimension<'_>| this.expression(it.size(), it.node());
        self.expression_list(declarator.dimensions(), size)
    }

    /// Declares one variable of `declaration`, which holds the modifiers and the type.
    pub(super) fn local(
        &mut self,
        declaration: Node<'_>,
        declarator: ast::Declarator<'_>,
        kind: LocalKind,
    ) -> Option<LocalId> {
        let mut modifiers = self.modifiers(declaration).flags;
        modifiers.set(Modifiers::SIZED, is_sized(declarator));
        let ty = self.type_ref(child(declaration)?, dimension_count(declarator.node()));
        let name = self.ident_or_missing(declarator.name(), declarator.node().token_range().start);
        let sizes = self.sizes(declarator);
        let id = self.body.declare(name, kind, modifiers, ty)?;
        let initializer = self.optional_expression(declarator.initializer());
        let local = &mut self.body.locals[id];
        (local.sizes, local.initializer) = (sizes, initializer);
        Some(id)
    }

    /// Runs `lower` with `local`, the last one declared, out of scope.
    pub(super) fn without_latest_local<T>(
        &mut self,
        local: LocalId,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let name = self.body.locals[local].name.name;
        let Some(&(_, hidden)) = self.body.hidden.last().filter(|last| last.0 == name) else {
            return lower(self);
        };
        BodyBuilder::reveal(&mut self.body.visible, name, hidden);
        let result = lower(self);
        self.body.visible.insert(name, local);
        result
    }

    /// Declares the names that an unsupported pattern binds: those that directly follow a type.
    pub(super) fn pattern_bindings(&mut self, tokens: std::ops::Range<u32>) {
        use TokenKind::{CloseBracket, Gt, Shr};
        for index in tokens.skip(1) {
            let (before, token) = (self.parse.tokens().kind(index - 1), self.parse.token(index));
            let follows_type = matches!(before, TokenKind::Ident | CloseBracket | Gt | Shr)
                || before.is_primitive_or_void();
            if token.kind() == TokenKind::Ident && follows_type {
                let name = self.ident(token);
                let ty = TypeRef { element: ElementRef::Error, dimensions: 0, span: name.span() };
                self.body.declare(name, LocalKind::Unsupported, Modifiers::empty(), ty);
            }
        }
    }
}
