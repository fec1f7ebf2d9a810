//! Statements.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::{Node, NodeKind, TokenKind};

use super::Lowering;
use super::classes::ClassSyntax;
use super::types::child;
use crate::hir::*;

impl Lowering<'_> {
    fn add_statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.body.stmts.alloc(Stmt { kind, span })
    }

    pub(super) fn block(&mut self, block: Option<ast::Block<'_>>) -> StmtId {
        let Some(block) = block else { return self.statement(None) };
        self.body.is_damaged |= !self.error_tokens.is_empty() && block.close().is_none();
        let span = self.span(block.node());
        let statements =
            self.in_scope(ScopeKind::Block, span, |this| this.statements(Some(block.node())));
        self.add_statement(StmtKind::Block(statements), span)
    }

    /// The statements that are children of `parent`.
    fn statements(&mut self, parent: Option<Node<'_>>) -> StmtList {
        self.statement_list(|this| {
            for statement in parent.iter().flat_map(|it| it.children()).filter_map(ast::Stmt::cast)
            {
                this.push_statement(statement);
            }
        })
    }

    fn statement_list(&mut self, push: impl FnOnce(&mut Self)) -> StmtList {
        let start = self.body.open_stmts.len();
        push(self);
        StmtList(self.body.stmt_lists.append(self.body.open_stmts.drain(start..)))
    }

    fn push_statement(&mut self, statement: ast::Stmt<'_>) {
        let ast::Stmt::VariableDecl(declaration) = statement else {
            let id = self.statement(Some(statement));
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

    fn statement(&mut self, statement: Option<ast::Stmt<'_>>) -> StmtId {
        use ast::Stmt as Ast;
        let Some(statement) = statement else {
            return self.add_statement(StmtKind::Empty, Span::default());
        };
        let node = statement.node();
        let span = self.span(node);
        let kind = match statement {
            Ast::Block(block) => return self.block(Some(block)),
            Ast::EmptyStmt(_) => StmtKind::Empty,
            Ast::ErrorStmt(_) => {
                self.body.is_damaged = true;
                StmtKind::Empty
            }
            // Only as the body of another statement, which the parser has reported.
            Ast::VariableDecl(_) => {
                StmtKind::Block(self.statement_list(|this| this.push_statement(statement)))
            }
            Ast::ClassDecl(_) | Ast::UnsupportedClassDecl(_) => ClassSyntax::cast(node)
                .and_then(|class| self.local_class(class, Placement::Local))
                .map_or(StmtKind::Empty, StmtKind::Class),
            Ast::ExprStmt(it) => StmtKind::Expression(self.expression(it.expr(), node)),
            Ast::IfStmt(it) => StmtKind::If {
                condition: self.expression(it.condition(), node),
                then: self.statement(it.then_branch()),
                otherwise: it.else_branch().map(|branch| self.statement(Some(branch))),
            },
            Ast::WhileStmt(it) => StmtKind::While {
                condition: self.expression(it.condition(), node),
                body: self.statement(it.body()),
            },
            Ast::DoStmt(it) => StmtKind::Do {
                body: self.statement(it.body()),
                condition: self.expression(it.condition(), node),
            },
            Ast::ForStmt(it) => self.in_scope(ScopeKind::For, span, |this| {
                StmtKind::For(Box::new(For {
                    initializers: this.statements(it.for_init().map(AstNode::node)),
                    condition: this.optional_expression(it.condition()),
                    updates: this.statements(it.for_update().map(AstNode::node)),
                    body: this.statement(it.body()),
                }))
            }),
            Ast::ForEachStmt(it) => self
                .in_scope(ScopeKind::For, span, |this| this.for_each(it))
                .unwrap_or(StmtKind::Empty),
            Ast::SwitchStmt(it) => self.switch(it),
            Ast::LabeledStmt(it) => StmtKind::Labeled {
                label: self.ident(node.first_token()),
                body: self.statement(it.body()),
            },
            Ast::BreakStmt(it) => StmtKind::Break(it.label().map(|label| self.ident(label))),
            Ast::ContinueStmt(it) => StmtKind::Continue(it.label().map(|label| self.ident(label))),
            Ast::ReturnStmt(it) => StmtKind::Return(self.optional_expression(it.value())),
            Ast::ThrowStmt(it) => StmtKind::Throw(self.expression(it.value(), node)),
            Ast::TryStmt(it) => match it.resources() {
                Some(resources) => self.try_with_resources(it, resources),
                None => self.try_statement(it),
            },
            Ast::SynchronizedStmt(it) => StmtKind::Synchronized {
                lock: self.expression(it.lock(), node),
                body: self.block(it.body()),
            },
            Ast::AssertStmt(it) => StmtKind::Assert {
                condition: self.expression(it.condition(), node),
                message: self.optional_expression(it.message()),
            },
        };
        self.add_statement(kind, span)
    }

    fn for_each(&mut self, statement: ast::ForEachStmt<'_>) -> Option<StmtKind> {
        let declaration: ast::VariableDecl<'_> = child(statement.for_init()?.node())?;
        let variable =
            self.local(declaration.node(), declaration.declarators().next()?, LocalKind::ForEach)?;
        // The variable is numbered in source order, but is not in scope in the iterable.
        let iterable = self.without_latest_local(variable, |this| {
            this.expression(statement.iterable(), statement.node())
        });
        Some(StmtKind::ForEach { variable, iterable, body: self.statement(statement.body()) })
    }

    fn switch(&mut self, switch: ast::SwitchStmt<'_>) -> StmtKind {
        let selector = self.expression(switch.selector(), switch.node());
        let whole = self.span(switch.node());
        let open = switch.node().own_tokens().find(|token| token.kind() == TokenKind::OpenBrace);
        let first =
            open.map_or(self.body.exprs[selector].span.last, |open| self.relative(open.index()));
        let mut cases = Vec::new();
        self.in_scope(ScopeKind::Switch, Span { first, focus: first, ..whole }, |this| {
            switch.cases().for_each(|case| this.case(case, &mut cases));
        });
        StmtKind::Switch(Box::new(Switch { selector, cases: cases.into() }))
    }

    fn case(&mut self, case: ast::SwitchCase<'_>, cases: &mut Vec<Case>) {
        let node = case.node();
        let mut span = self.span(node);
        span.last =
            node.own_tokens().last().map_or(span.first, |colon| self.relative(colon.index()));
        let mut add = |label| cases.push(Case { label, span, statements: StmtList::default() });
        for label in case.labels() {
            if label.node().kind() == NodeKind::ErrorExpr {
                self.pattern_bindings(label.node().token_range());
            }
            add(Some(self.expression(Some(label), node)));
        }
        if case.default_token().is_some() {
            add(None);
        } else if case.labels().next().is_none() {
            add(Some(self.expression(None, node)));
        }
        let statements = self.statements(Some(node));
        if let Some(last) = cases.last_mut() {
            last.statements = statements;
        }
    }

    fn try_with_resources(
        &mut self,
        statement: ast::TryStmt<'_>,
        resources: ast::Resources<'_>,
    ) -> StmtKind {
        let span = self.span(statement.node());
        StmtKind::Block(self.in_scope(ScopeKind::Block, span, |this| {
            this.statement_list(|this| {
                resources
                    .variables()
                    .for_each(|it| this.push_statement(ast::Stmt::VariableDecl(it)));
                let kind = this.try_statement(statement);
                let id = this.add_statement(kind, span);
                this.body.open_stmts.push(id);
            })
        }))
    }

    fn try_statement(&mut self, statement: ast::TryStmt<'_>) -> StmtKind {
        StmtKind::Try(Box::new(Try {
            block: self.block(statement.body()),
            catches: statement.catches().filter_map(|clause| self.catch(clause)).collect(),
            finally: statement.finally_clause().map(|clause| self.block(clause.body())),
        }))
    }

    fn catch(&mut self, clause: ast::CatchClause<'_>) -> Option<Catch> {
        let whole = self.span(clause.node());
        let last = self.relative(clause.body()?.node().token_range().start - 1);
        self.in_scope(ScopeKind::Catch, whole, |this| {
            let kind =
                if clause.types().count() > 1 { LocalKind::MultiCatch } else { LocalKind::Catch };
            let parameter = this.local(clause.node(), clause.declarator()?, kind)?;
            let mut alternatives = vec![this.body.locals[parameter].ty];
            alternatives.extend(clause.types().skip(1).map(|ty| this.add_type(ty, 0)));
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
