//! What a simple name would mean if it were written in some scope.

use camino::Utf8Path;
use serde::Serialize;
use slc_defs::hir::{self, Ident, TokenIndex};
use slc_defs::{MemberId, Name, Site};
use slc_refs::{CodePlace, Field, FieldLookup, Resolver, TypeLookup, VariableLookup};

use super::scopes::ScopeTree;
use super::symbol::{Describer, local_symbol};
use super::{ScopeId, ScopeKind, Symbol};
use crate::database::Database;
use crate::file_links::{FileBody, type_bodies};
use crate::{Cancelled, Snapshot, SymbolKind, TextSize};

/// The meanings of one name. Variables, methods and types do not hide each other, and what is
/// inaccessible or ambiguous is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Resolution {
    /// The variable that it names.
    pub variable: Option<Symbol>,
    /// The methods among which a call would choose.
    pub methods: Vec<Symbol>,
    /// The class, interface or type parameter that it names.
    pub class: Option<Symbol>,
}

impl Snapshot {
    /// What `name` means at the end of a scope, after all that the scope declares.
    pub fn resolve(
        &self,
        path: &Utf8Path,
        scope: ScopeId,
        name: &str,
    ) -> Result<Resolution, Cancelled> {
        self.query_file(path, |db, file| {
            let bodies = type_bodies(db, file, |_| true);
            let tree = &ScopeTree::new(db, file, &bodies);
            let Some((_, found)) = tree.iter().nth(scope.0) else { return Resolution::default() };
            Search::new(db, tree, &bodies, scope, found.span.last).run(Name::new(name))
        })
    }

    /// What `name` means at an offset, where later locals and globals are not yet declared.
    pub fn resolve_at(
        &self,
        path: &Utf8Path,
        offset: TextSize,
        name: &str,
    ) -> Result<Resolution, Cancelled> {
        self.query_file(path, |db, file| {
            let token = db.tokens(file).index_holding(offset);
            let bodies = type_bodies(db, file, |extent| extent.contains(token));
            let tree = &ScopeTree::new(db, file, &bodies);
            Search::new(db, tree, &bodies, tree.at_offset(db, offset), token).run(Name::new(name))
        })
    }
}

/// A place, and the compiler's own lookup standing there.
struct Search<'a> {
    describer: Describer<'a>,
    resolver: Resolver<'a>,
    /// The same place in a body, if it is in one.
    code: Option<(&'a FileBody, CodePlace<'a>)>,
    /// The formals of the method whose header it is in. One without code has no locals for them.
    formals: Vec<&'a Symbol>,
    token: TokenIndex,
}

impl<'a> Search<'a> {
    fn new(
        db: &'a Database,
        tree: &'a ScopeTree<'a>,
        bodies: &'a [FileBody],
        scope: ScopeId,
        token: TokenIndex,
    ) -> Self {
        let (node, class) = (&tree[scope], tree.class_around(scope));
        let member = class.zip(node.member).map(|(class, decl)| MemberId { class, key: decl.key });
        let host = node.body.map(|body| body.member).or(member);
        let body = bodies.iter().find(|body| Some(body.typed.member) == host);
        let code = body.map(|body| {
            let place = CodePlace::at(&body.typed, token.saturating_sub(body.base));
            // A scope may end at the same token as one inside it.
            let scope = place.scopes().find(|&id| {
                let hir::Scope { kind, span, .. } = body.typed.body[id];
                match node.kind {
                    ScopeKind::Method | ScopeKind::Initializer => kind == hir::ScopeKind::Member,
                    _ => body.base + span.first <= node.span.first,
                }
            });
            (body, CodePlace { scope, ..place })
        });
        let describer = Describer { db, file: tree.file, body: body.map(|body| &*body.typed) };
        let program = describer.program();
        let resolver = match (class, node.member, code) {
            (Some(class), Some(member), _) => Resolver::of_member(program, class, member),
            (Some(_), None, Some((_, place))) if node.class.is_none() => place.resolver(program),
            (Some(class), None, _) => Resolver::of_class(program, class),
            (None, ..) => Resolver::of_file(program, tree.file),
        };
        let earlier = node.symbols.iter().filter(|it| it.token < token).map(|it| &it.symbol);
        let formals = earlier.filter(|symbol| symbol.kind == SymbolKind::Parameter).collect();
        Self { describer, resolver, code, formals, token }
    }

    fn run(&self, name: Name) -> Resolution {
        let methods = self.resolver.lookup_methods(name).0.usable;
        let formal = self.formals.iter().rfind(|formal| formal.name == name.as_str());
        Resolution {
            variable: formal.map(|&formal| formal.clone()).or_else(|| self.variable(name)),
            methods: methods.iter().filter_map(|it| self.describer.method(it.declared)).collect(),
            class: self.ty(name),
        }
    }

    fn variable(&self, name: Name) -> Option<Symbol> {
        let nearest = self.code.and_then(|(_, place)| {
            let body = &place.typed.body;
            let local = place.locals().into_iter().find(|&local| body[local].name.name == name)?;
            Some((local, place.typed.class_id(body[local].class)))
        });
        match self.resolver.lookup_variable(name, nearest) {
            VariableLookup::Local(local, _) => {
                Some(local_symbol(self.describer.db, self.code?.0, local))
            }
            VariableLookup::Field(FieldLookup::Found(field), _) if !self.is_later_global(field) => {
                self.describer.field(field)
            }
            VariableLookup::Field(..) => None,
        }
    }

    /// The resolver knows this only of a place inside a member.
    fn is_later_global(&self, field: Field) -> bool {
        let declared = || Site::Member(field.id).tokens(self.describer.db);
        self.resolver.program.info(field.id.class).is_globals()
            && declared().is_some_and(|name| name.first >= self.token)
    }

    fn ty(&self, name: Name) -> Option<Symbol> {
        let name = Ident { name, token: self.code.map_or(0, |(_, place)| place.token) };
        match self.resolver.lookup_type_or_alias(name, false) {
            TypeLookup::Found(class) => self.describer.class(class),
            TypeLookup::Variable(variable) => self.describer.type_parameter(variable),
            _ => None,
        }
    }
}
