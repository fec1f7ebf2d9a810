//! Statements.

use slc_syntax::Node;
use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use super::classes::ClassSyntax;
use super::patterns::Binding;
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn add_statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.body.stmts.alloc(Stmt { kind, span })
    }

    pub(super) fn block(&mut self, block: Option<ast::Block<'_>>) -> StmtId {
        let Some(block) = block else { return self.statement(None) };
        self.block_with(block, |_, _| {})
    }

    /// Lowers a block, and calls `after` once each of its statements is lowered.
    pub(super) fn block_with(
        &mut self,
        block: ast::Block<'_>,
        after: impl FnMut(&mut Self, ast::Stmt<'_>),
    ) -> StmtId {
        self.body.is_damaged |= !self.error_tokens.is_empty() && block.close().is_none();
        let span = self.span(block.node());
        let statements =
            self.in_scope(ScopeKind::Block, span, |this| this.statements_with(block.node(), after));
        self.add_statement(StmtKind::Block(statements), span)
    }

    /// The statements that are children of `parent`.
    pub(super) fn statements(&mut self, parent: Option<Node<'_>>) -> StmtList {
        parent.map(|parent| self.statements_with(parent, |_, _| {})).unwrap_or_default()
    }

    fn statements_with(
        &mut self,
        parent: Node<'_>,
        mut after: impl FnMut(&mut Self, ast::Stmt<'_>),
    ) -> StmtList {
        self.statement_list(|this| {
            for statement in parent.children().filter_map(ast::Stmt::cast) {
                this.push_statement(statement, parent);
                after(this, statement);
            }
        })
    }

    fn statement_list(&mut self, push: impl FnOnce(&mut Self)) -> StmtList {
        let start = self.body.open_stmts.len();
        push(self);
        StmtList(self.body.stmt_lists.append(self.body.open_stmts.drain(start..)))
    }

    /// Adds `statement` to the open list, which is that of `parent`.
    fn push_statement(&mut self, statement: ast::Stmt<'_>, parent: Node<'_>) {
        let ast::Stmt::VariableDecl(declaration) = statement else {
            let mark = self.binding_mark();
            let id = self.introducing_statement(statement);
            if self.binding_mark() > mark {
                let rest = Span { first: self.body.stmts[id].span.last + 1, ..self.span(parent) };
                self.show_bindings(mark..self.binding_mark(), None, rest);
                self.body.bindings.truncate(mark);
            }
            return self.body.open_stmts.push(id);
        };
        let first = self.span(declaration.node()).first;
        for declarator in declaration.declarators() {
            if let Some(local) = self.local(declaration.node(), declarator, LocalKind::Variable) {
                let (focus, last) =
                    (self.body.locals[local].name.token, self.span(declarator.node()).last);
                let id = self.add_statement(StmtKind::Local(local), Span { first, focus, last });
                self.body.open_stmts.push(id);
            }
        }
    }

    /// Lowers a statement that is part of another.
    pub(super) fn statement(&mut self, statement: Option<ast::Stmt<'_>>) -> StmtId {
        let Some(statement) = statement else {
            return self.add_statement(StmtKind::Empty, Span::default());
        };
        let mark = self.binding_mark();
        let id = self.introducing_statement(statement);
        // No statement follows this one, so nothing escapes from it.
        for binding in self.body.bindings.drain(mark..) {
            self.body.locals[binding.local].escape = None;
        }
        id
    }

    /// Lowers a statement, and leaves the pattern variables that it may introduce for the caller.
    fn introducing_statement(&mut self, statement: ast::Stmt<'_>) -> StmtId {
        let (mark, mut span) = (self.binding_mark(), self.span(statement.node()));
        let kind = match statement {
            ast::Stmt::Block(block) => return self.block(Some(block)),
            // A long `else if` chain recurses here, so it is kept out of the rest's large frame.
            ast::Stmt::IfStmt(it) => self.if_statement(it),
            _ => self.statement_kind(statement, &mut span),
        };
        let is_return = matches!(kind, StmtKind::Return(_));
        let id = self.add_statement(kind, span);
        if is_return {
            self.body.open_returns.push(id);
        }
        for &Binding { local, when } in &self.body.bindings[mark..] {
            self.body.locals[local].escape.get_or_insert(Escape { statement: id, when });
        }
        id
    }

    #[inline(never)]
    fn statement_kind(&mut self, statement: ast::Stmt<'_>, span: &mut Span) -> StmtKind {
        use ast::Stmt as Ast;
        let node = statement.node();
        match statement {
            Ast::Block(_) | Ast::IfStmt(_) => unreachable!("the caller lowers these"),
            Ast::EmptyStmt(_) => StmtKind::Empty,
            Ast::ErrorStmt(_) => {
                self.body.is_damaged = true;
                StmtKind::Empty
            }
            // Only as the body of another statement, which the parser has reported.
            Ast::VariableDecl(_) => {
                StmtKind::Block(self.statement_list(|this| this.push_statement(statement, node)))
            }
            Ast::ClassDecl(_) => ClassSyntax::cast(node)
                .and_then(|class| self.local_class(class, Placement::Local))
                .map_or(StmtKind::Empty, StmtKind::Class),
            Ast::ExprStmt(it) => StmtKind::Expression(self.expression(it.expr(), node)),
            Ast::WhileStmt(it) => self.while_statement(it),
            Ast::DoStmt(it) => self.do_statement(it),
            Ast::ForStmt(it) => self.in_scope(ScopeKind::For, *span, |this| this.for_statement(it)),
            Ast::ForEachStmt(it) => self
                .in_scope(ScopeKind::For, *span, |this| this.for_each(it))
                .unwrap_or(StmtKind::Empty),
            Ast::SwitchStmt(_) => StmtKind::Switch(self.switch(node)),
            Ast::LabeledStmt(it) => StmtKind::Labeled {
                label: self.ident(node.first_token()),
                body: match it.body() {
                    Some(body) => self.introducing_statement(body),
                    None => self.statement(None),
                },
            },
            Ast::BreakStmt(it) => StmtKind::Break(it.label().map(|label| self.ident(label))),
            Ast::ContinueStmt(it) => StmtKind::Continue(it.label().map(|label| self.ident(label))),
            Ast::YieldStmt(it) => {
                let value = self.expression(it.value(), node);
                if it.keyword().is_none() {
                    *span = self.body.exprs[value].span;
                }
                StmtKind::Yield(value)
            }
            Ast::ReturnStmt(it) => StmtKind::Return(self.optional_expression(it.value())),
            Ast::ThrowStmt(it) => StmtKind::Throw(self.expression(it.value(), node)),
            Ast::TryStmt(it) => self.try_statement(it),
            Ast::SynchronizedStmt(it) => StmtKind::Synchronized {
                lock: self.expression(it.lock(), node),
                body: self.block(it.body()),
            },
            Ast::AssertStmt(it) => StmtKind::Assert {
                condition: self.expression(it.condition(), node),
                message: self.optional_expression(it.message()),
            },
        }
    }

    fn try_statement(&mut self, statement: ast::TryStmt<'_>) -> StmtKind {
        let (resources, block) = match statement.resources().zip(statement.body()) {
            None => (Box::default(), self.block(statement.body())),
            Some((list, block)) => {
                let span = Span { last: self.span(block.node()).last, ..self.span(list.node()) };
                self.in_scope(ScopeKind::Resources, span, |this| {
                    let resources = list.node().children().filter_map(|it| this.resource(it));
                    (resources.collect(), this.block(Some(block)))
                })
            }
        };
        StmtKind::Try(Box::new(Try {
            resources,
            block,
            catches: statement.catches().filter_map(|clause| self.catch(clause)).collect(),
            finally: statement.finally_clause().map(|clause| self.block(clause.body())),
        }))
    }

    fn resource(&mut self, node: Node<'_>) -> Option<Resource> {
        match ast::VariableDecl::cast(node) {
            Some(it) => self
                .local(node, it.declarators().next()?, LocalKind::Resource)
                .map(Resource::Declared),
            None => self.optional_expression(ast::Expr::cast(node)).map(Resource::Named),
        }
    }

    fn catch(&mut self, clause: ast::CatchClause<'_>) -> Option<Catch> {
        let whole = self.span(clause.node());
        let last = self.relative(clause.body()?.node().token_range().start - 1);
        self.in_scope(ScopeKind::Catch, whole, |this| {
            let kind =
                if clause.types().count() > 1 { LocalKind::MultiCatch } else { LocalKind::Catch };
            let parameter = this.local(clause.node(), clause.declarator()?, kind)?;
            let mut alternatives = vec![this.body.locals[parameter].ty];
            for ty in clause.types().skip(1) {
                // Its annotations were lowered with the variable's.
                let ty = this.type_ref(ty, 0);
                alternatives.push(this.body.types.alloc(ty));
            }
            let block = this.block(clause.body());
            Some(Catch {
                parameter,
                alternatives: alternatives.into(),
                block,
                span: Span { last, ..whole },
            })
        })
    }
}
