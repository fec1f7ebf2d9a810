//! Lists a file's scopes and declarations, each with its tokens and in no order.

use slc_defs::hir::{
    self, ClassDecl, ClassKind, Code, LocalKind, MemberDecl, Placement, Span, StmtKind, TokenIndex,
};
use slc_defs::{ClassId, File, Name, file_items};
use slc_refs::{Signature, TypedBody};

use super::ScopeKind;
use super::tree::{Declared, ScopeNode};
use crate::SymbolKind;
use crate::database::Database;
use crate::file_links::FileBody;
use crate::views::Symbol;
use crate::views::symbol::{Describer, local_symbol};

pub(super) struct Outline<'a> {
    db: &'a Database,
    file: File,
    /// Of two with the same tokens, the outer one comes first.
    pub(super) scopes: Vec<ScopeNode<'a>>,
    pub(super) top_level_classes: Vec<Declared>,
    /// Each belongs to the innermost scope that contains its name.
    pub(super) others: Vec<Declared>,
}

impl<'a> Outline<'a> {
    pub(super) fn new(db: &'a Database, file: File, bodies: &'a [FileBody]) -> Self {
        let items = file_items(db, file);
        let (scopes, top_level_classes, others) = Default::default();
        let mut outline = Self { db, file, scopes, top_level_classes, others };
        let everything = span(0, db.tokens(file).len().saturating_sub(1));
        outline.open(ScopeKind::Package, items.package, everything, None);
        let describer = Describer { db, body: None };
        for (class, lowered) in items.classes() {
            let (decl, Span { first, last, .. }) = (&lowered.decl, lowered.extent);
            if decl.header.kind == ClassKind::Globals {
                outline.open(ScopeKind::Global, "global", everything, None).class = Some(class);
            } else {
                let braces = span((first + header_end(decl) + 1).min(last), last);
                let declared = outline.class(describer, class, first, braces);
                match lowered.parent {
                    Some(_) => outline.others.extend(declared),
                    None => outline.top_level_classes.extend(declared),
                }
            }
            let signatures = &describer.program().signatures(class).members;
            for ((decl, member), signature) in
                decl.members.iter().zip(&lowered.members).zip(signatures)
            {
                outline.member(describer, decl, signature, member.first_token, member.last_token);
            }
        }
        bodies.iter().for_each(|body| outline.body(body));
        outline
    }

    fn open(
        &mut self,
        kind: ScopeKind,
        name: impl ToString,
        span: Span,
        body: Option<&'a TypedBody>,
    ) -> &mut ScopeNode<'a> {
        let (name, symbols) = (name.to_string(), Vec::new());
        self.scopes.push_mut(ScopeNode {
            kind,
            name,
            span,
            body,
            class: None,
            parent: None,
            symbols,
        })
    }

    fn declare(&mut self, token: TokenIndex, symbol: Symbol) {
        self.others.push(Declared { token, symbol, class: None });
    }

    fn symbol_at(&self, token: TokenIndex, name: Name, kind: SymbolKind) -> Symbol {
        Symbol::new(name, kind, self.db.span_location(self.file, Span::token(token)))
    }

    /// Opens the scope of a class whose header counts from `base`, and gives its declaration.
    fn class(
        &mut self,
        describer: Describer<'a>,
        class: ClassId,
        base: TokenIndex,
        braces: Span,
    ) -> Option<Declared> {
        let symbol = describer.class(class)?;
        self.open(ScopeKind::Class, &symbol.name, braces, describer.body).class = Some(class);
        let token = base + describer.program().info(class).header.name.token;
        Some(Declared { token, symbol, class: Some(class) })
    }

    fn member(
        &mut self,
        describer: Describer<'a>,
        decl: &MemberDecl,
        signature: &Signature,
        base: TokenIndex,
        last: TokenIndex,
    ) {
        let name = base + decl.name_token;
        let Some(symbol) = describer.member(signature) else {
            let title = if decl.modifiers.is_static() { "<clinit>" } else { "<init>" };
            self.open(ScopeKind::Initializer, title, span(name, last), describer.body);
            return;
        };
        if let Some(method) = signature.as_method() {
            self.open(ScopeKind::Method, &symbol.name, span(name + 1, last), describer.body);
            let formals = decl.parameters.iter().zip(&method.formals);
            for (parameter, formal) in formals.filter(|it| it.0.name.name != Name::EMPTY) {
                let token = base + parameter.name.token;
                let symbol = self.symbol_at(token, parameter.name.name, SymbolKind::Parameter);
                let ty = describer.program().type_name(formal.ty);
                self.declare(token, symbol.with_type(ty, parameter.modifiers));
            }
        }
        self.declare(name, symbol);
    }

    fn body(&mut self, file_body: &'a FileBody) {
        let (base, typed) = (file_body.base, &file_body.typed);
        let (body, describer) = (&*typed.body, Describer { db: self.db, body: Some(typed) });
        for scope in body.scopes.values() {
            let tokens = span(base + scope.span.first, base + scope.span.last);
            let kind = match scope.kind {
                hir::ScopeKind::Member => continue,
                hir::ScopeKind::Block => ScopeKind::Block,
                hir::ScopeKind::For => ScopeKind::For,
                hir::ScopeKind::Switch => ScopeKind::Switch,
                hir::ScopeKind::Catch => ScopeKind::Catch,
                hir::ScopeKind::Class(id) => {
                    let (class, local) = (typed.class_id(Some(id)), &body[id]);
                    let declared = self.class(describer, class, base, tokens);
                    self.others
                        .extend(declared.filter(|_| local.placement != Placement::Anonymous));
                    let signatures = &describer.program().signatures(class).members;
                    for ((decl, code), signature) in
                        local.decl.members.iter().zip(&local.code).zip(signatures)
                    {
                        let last = base + local_member_end(body, decl, code);
                        self.member(describer, decl, signature, base, last);
                    }
                    continue;
                }
            };
            self.open(kind, "", tokens, Some(typed));
        }
        for (id, local) in body.locals.iter().filter(|it| it.1.kind != LocalKind::Parameter) {
            self.declare(base + local.name.token, local_symbol(self.db, file_body, id));
        }
        for statement in body.stmts.values() {
            if let StmtKind::Labeled { label, .. } = statement.kind {
                let token = base + label.token;
                self.declare(token, self.symbol_at(token, label.name, SymbolKind::Label));
            }
        }
    }
}

fn span(first: TokenIndex, last: TokenIndex) -> Span {
    Span { last: last.max(first), ..Span::token(first) }
}

/// The last token of a class's name and supertypes.
fn header_end(decl: &ClassDecl) -> TokenIndex {
    let supertypes = decl.header.superclass.iter().chain(&decl.header.interfaces);
    supertypes.map(|written| written.span.last).fold(decl.header.name.token, TokenIndex::max)
}

/// The end of a member's block or, if it has none, of its formals and `throws` clause.
fn local_member_end(body: &hir::Body, decl: &MemberDecl, code: &Code) -> TokenIndex {
    let parenthesis =
        decl.parameters.last().map_or(decl.name_token + 2, |last| last.name.token + 1);
    let header = decl.throws.last().map_or(parenthesis, |last| last.span.last);
    code.block.map_or(header, |block| body[block].span.last)
}
