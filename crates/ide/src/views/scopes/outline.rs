//! Lists a file's scopes and declarations, each with its tokens and in no order.

use slc_defs::hir::{
    self, ClassHeader, ClassKind, MemberDecl, MemberKey, Span, TokenIndex, TypeParameterDecl,
};
use slc_defs::{ClassId, File, MemberId, Name, file_items};
use slc_refs::{Signature, TypeVariable, TypedBody, dotted_name};

use super::ScopeKind;
use super::tree::{Declared, ScopeNode};
use crate::SymbolKind;
use crate::database::Database;
use crate::file_links::FileBody;
use crate::views::Symbol;
use crate::views::frames::routine_name;
use crate::views::symbol::Describer;

const PACKAGE: usize = 0;

pub(super) struct Outline<'a> {
    pub(super) db: &'a Database,
    pub(super) file: File,
    /// Of two with the same tokens, the outer one comes first.
    pub(super) scopes: Vec<ScopeNode<'a>>,
    /// The declarations that belong to the innermost scope that contains their name.
    pub(super) unplaced: Vec<Declared>,
}

/// A member, in the scope of its class.
pub(super) struct Member<'a> {
    pub(super) class: ClassId,
    pub(super) class_scope: usize,
    pub(super) decl: &'a MemberDecl,
    pub(super) signature: &'a Signature,
    /// The token that its own count from.
    pub(super) base: TokenIndex,
    pub(super) last: TokenIndex,
}

impl<'a> Outline<'a> {
    pub(super) fn new(db: &'a Database, file: File, bodies: &'a [FileBody]) -> Self {
        let items = file_items(db, file);
        let mut outline = Self { db, file, scopes: Vec::new(), unplaced: Vec::new() };
        let everything = span(0, db.tokens(file).len().saturating_sub(1));
        outline.open(ScopeKind::Package, items.package, everything, None);
        outline.module(items.lowered.header.module.as_deref());
        let describer = Describer { db, file, body: None };
        for (class, lowered) in items.classes() {
            let (decl, Span { first, last, .. }) = (&lowered.decl, lowered.extent);
            let tokens = match decl.header.kind {
                ClassKind::Unit => continue,
                ClassKind::Globals | ClassKind::Compact => everything,
                _ => span((first + scope_start(&decl.header)).min(last), last),
            };
            let (class_scope, declared) =
                outline.class(describer, class, &decl.header, first, tokens);
            match lowered.parent {
                Some(_) => outline.unplaced.extend(declared),
                None => outline.scopes[PACKAGE].symbols.extend(declared),
            }
            for (decl, it) in decl.members.iter().zip(&lowered.members) {
                // The printed outline of a library class lacks some of its members.
                let id = MemberId { class, key: decl.key };
                let Some(signature) = describer.program().member(id) else { continue };
                let (base, last) = (it.first_token, it.last_token);
                outline
                    .member(describer, Member { class, class_scope, decl, signature, base, last });
            }
        }
        bodies.iter().for_each(|body| outline.body(body));
        outline
    }

    pub(super) fn open(
        &mut self,
        kind: ScopeKind,
        name: impl ToString,
        span: Span,
        body: Option<&'a TypedBody>,
    ) -> &mut ScopeNode<'a> {
        self.scopes.push_mut(ScopeNode {
            kind,
            name: name.to_string(),
            span,
            body,
            class: None,
            member: None,
            parent: None,
            symbols: Vec::new(),
        })
    }

    pub(super) fn symbol_at(&self, token: TokenIndex, name: Name, kind: SymbolKind) -> Symbol {
        Symbol::new(name, kind, self.db.span_location(self.file, Span::token(token)))
    }

    fn module(&mut self, module: Option<&hir::ModuleDecl>) {
        let Some(parts @ [first, ..]) = module.map(|module| &*module.name) else { return };
        let name = dotted_name(parts);
        let symbol = self.symbol_at(first.token, name, SymbolKind::Module);
        self.scopes[PACKAGE].symbols.push(Declared::new(first.token, symbol));
    }

    /// Opens the scope of a class whose header counts from `base`. Gives the scope's index and
    /// the class's declaration, which the globals lack.
    pub(super) fn class(
        &mut self,
        describer: Describer<'a>,
        class: ClassId,
        header: &ClassHeader,
        base: TokenIndex,
        tokens: Span,
    ) -> (usize, Option<Declared>) {
        let (info, index) = (describer.program().info(class), self.scopes.len());
        let kind = if info.is_globals() { ScopeKind::Global } else { ScopeKind::Class };
        let symbols = type_parameters(describer, class, None, &header.type_parameters, base);
        let scope = self.open(kind, describer.class_title(class), tokens, describer.body);
        (scope.class, scope.symbols) = (Some(class), symbols);
        let symbol = describer.class(class).filter(|_| !info.is_globals());
        let token = base + header.name.token;
        (index, symbol.map(|it| Declared { class: Some(class), ..Declared::new(token, it) }))
    }

    pub(super) fn member(&mut self, describer: Describer<'a>, member: Member<'a>) {
        let Member { class, class_scope, decl, signature, base, last } = member;
        let name = base + decl.name_token;
        if decl.key.kind == hir::MemberKind::Initializer {
            return self.initializer(describer, class, decl, span(name, last));
        }
        let Some(symbol) = describer.member(signature) else { return };
        if let Some(method) = signature.as_method() {
            let written = &decl.type_parameters;
            let mut symbols = type_parameters(describer, class, Some(decl.key), written, base);
            let formals = decl.parameters.iter().zip(&method.formals);
            for (parameter, formal) in formals.filter(|it| it.0.name.name != Name::EMPTY) {
                let token = base + parameter.name.token;
                let symbol = self.symbol_at(token, parameter.name.name, SymbolKind::Parameter);
                let ty = describer.program().type_name(formal.ty);
                symbols.push(Declared::new(token, symbol.with_type(ty, parameter.modifiers)));
            }
            let first =
                written.first().map_or(name + 1, |it| (base + it.name.token).saturating_sub(1));
            let scope =
                self.open(ScopeKind::Method, &symbol.name, span(first, last), describer.body);
            (scope.member, scope.symbols) = (Some(decl), symbols);
        }
        self.scopes[class_scope].symbols.push(Declared::new(name, symbol));
    }

    /// Opens the scope of an initialiser block, or of a field's initialiser.
    pub(super) fn initializer(
        &mut self,
        describer: Describer<'a>,
        class: ClassId,
        decl: &'a MemberDecl,
        tokens: Span,
    ) {
        let modifiers = describer.implied_modifiers(class, decl);
        let title = routine_name(MemberId { class, key: decl.key }, modifiers);
        self.open(ScopeKind::Initializer, title, tokens, describer.body).member = Some(decl);
    }
}

fn type_parameters(
    describer: Describer<'_>,
    class: ClassId,
    method: Option<MemberKey>,
    written: &[TypeParameterDecl],
    base: TokenIndex,
) -> Vec<Declared> {
    let named = (0..).zip(written).filter(|(_, it)| it.name.name != Name::EMPTY);
    let declared = named.filter_map(|(position, it)| {
        let variable = TypeVariable { class, method, position, name: it.name.name };
        Some(Declared::new(base + it.name.token, describer.type_parameter(variable)?))
    });
    declared.collect()
}

pub(super) fn span(first: TokenIndex, last: TokenIndex) -> Span {
    Span { last: last.max(first), ..Span::token(first) }
}

/// The first token of a named class's type parameters or components, or else its `{`.
pub(super) fn scope_start(header: &ClassHeader) -> TokenIndex {
    if header.kind == ClassKind::Record || !header.type_parameters.is_empty() {
        return header.name.token + 1;
    }
    let clauses = header.superclass.iter().chain(&header.interfaces).chain(&header.permits);
    clauses.map(|written| written.span.last).fold(header.name.token, TokenIndex::max) + 1
}
