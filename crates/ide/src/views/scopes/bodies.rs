//! Adds the scopes and declarations inside a member's code to a file's outline.

use slc_defs::hir::{
    self, ExprKind, LocalClassId, LocalKind, MemberCode, MemberDecl, MemberKind, Node, Placement,
    Span, StmtKind, TokenIndex,
};
use slc_defs::{ClassId, Name};

use super::ScopeKind;
use super::outline::{Member, Outline, scope_start, span};
use super::tree::Declared;
use crate::SymbolKind;
use crate::file_links::FileBody;
use crate::views::symbol::{Describer, local_symbol};

impl<'a> Outline<'a> {
    pub(super) fn body(&mut self, file_body: &'a FileBody) {
        let (base, typed) = (file_body.base, &*file_body.typed);
        let body = &*typed.body;
        self.field_initializer(file_body, typed.member.class, &body.member, &body.code);
        for scope in body.scopes.values() {
            let tokens = span(base + scope.span.first, base + scope.span.last);
            let kind = match scope.kind {
                hir::ScopeKind::Member => continue,
                hir::ScopeKind::Block => ScopeKind::Block,
                hir::ScopeKind::For => ScopeKind::For,
                hir::ScopeKind::Switch => ScopeKind::Switch,
                hir::ScopeKind::Catch => ScopeKind::Catch,
                hir::ScopeKind::Resources => ScopeKind::Resources,
                hir::ScopeKind::Lambda => ScopeKind::Lambda,
                hir::ScopeKind::Class(id) => {
                    self.local_class(file_body, id, tokens);
                    continue;
                }
            };
            self.open(kind, "", tokens, Some(typed));
        }
        self.locals(file_body);
        for statement in body.stmts.values() {
            if let StmtKind::Labeled { label, .. } = statement.kind {
                let token = base + label.token;
                let symbol = self.symbol_at(token, label.name, SymbolKind::Label);
                self.unplaced.push(Declared::new(token, symbol));
            }
        }
    }

    fn describer(&self, file_body: &'a FileBody) -> Describer<'a> {
        Describer::of_body(self.db, &file_body.typed)
    }

    fn locals(&mut self, file_body: &'a FileBody) {
        let (base, typed) = (file_body.base, &*file_body.typed);
        let has_unnamed = self.describer(file_body).program().release() > 8;
        for (id, local) in typed.body.locals.iter() {
            let is_unnamed = has_unnamed && local.name.name == Name::UNDERSCORE;
            if local.kind != LocalKind::Parameter && !is_unnamed {
                let symbol = local_symbol(self.db, file_body, id);
                self.unplaced.push(Declared::new(base + local.name.token, symbol));
            }
        }
    }

    fn local_class(&mut self, file_body: &'a FileBody, id: LocalClassId, mut tokens: Span) {
        let (base, typed, describer) =
            (file_body.base, &file_body.typed, self.describer(file_body));
        let (class, local) = (typed.class_id(Some(id)), &typed.body[id]);
        if !local.decl.header.type_parameters.is_empty() {
            tokens = span(base + scope_start(&local.decl.header), tokens.last);
        }
        let (class_scope, declared) =
            self.class(describer, class, &local.decl.header, base, tokens);
        self.unplaced.extend(declared.filter(|_| local.placement != Placement::Anonymous));
        let signatures = &describer.program().signatures(class).members;
        for ((decl, code), signature) in local.decl.members.iter().zip(&local.code).zip(signatures)
        {
            let last = base + local_member_end(&typed.body, decl, code);
            self.member(describer, Member { class, class_scope, decl, signature, base, last });
            self.field_initializer(file_body, class, decl, code);
        }
    }

    /// A field's initialiser is a scope if it has variables or statements of its own.
    fn field_initializer(
        &mut self,
        file_body: &'a FileBody,
        class: ClassId,
        decl: &'a MemberDecl,
        code: &MemberCode,
    ) {
        let (base, body) = (file_body.base, &*file_body.typed.body);
        let Some(value) = code.initializer.filter(|_| decl.key.kind == MemberKind::Field) else {
            return;
        };
        let mut is_scope = false;
        body.walk(Node::Expr(value), &mut |node| {
            is_scope |= match node {
                Node::Expr(id) => {
                    matches!(body[id].kind, ExprKind::Lambda(_) | ExprKind::Switch(_))
                }
                _ => matches!(node, Node::Local(_)),
            };
            !is_scope
        });
        if is_scope {
            let tokens = span(base + body[value].span.first, base + body[value].span.last);
            self.initializer(self.describer(file_body), class, decl, tokens);
        }
    }
}

/// The end of a member's block or, if it has none, of its formals and `throws` clause.
fn local_member_end(body: &hir::Body, decl: &MemberDecl, code: &MemberCode) -> TokenIndex {
    let parenthesis =
        decl.parameters.last().map_or(decl.name_token + 2, |last| last.name.token + 1);
    let header = decl.throws.last().map_or(parenthesis, |last| last.span.last);
    code.block.map_or(header, |block| body[block].span.last)
}
