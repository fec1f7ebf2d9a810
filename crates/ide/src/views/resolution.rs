//! What a simple name would mean if it were written in some scope.

use camino::Utf8Path;
use serde::Serialize;
use slc_defs::hir::{Ident, Modifiers, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name, Owner, file_scope};
use slc_refs::{Accessor, Program, Route, TypeLookup, TypeScope, static_imports};

use super::scopes::{ScopeTree, token_at, with_tree};
use super::symbol::Describer;
use super::{ScopeId, ScopeKind, Symbol};
use crate::SymbolKind;
use crate::database::Database;
use crate::file_links::type_bodies;
use crate::{Cancelled, Snapshot, TextSize};

/// The meanings of one name. Variables, methods and classes do not hide each other, and what is
/// inaccessible or ambiguous is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Resolution {
    /// The variable that it names.
    pub variable: Option<Symbol>,
    /// The methods among which a call would choose.
    pub methods: Vec<Symbol>,
    /// The class or interface that it names.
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
            with_tree(db, file, |tree| {
                let token = tree.iter().nth(scope.0)?.1.span.last;
                Some(Search { db, file, tree, scope, token, name: Name::new(name) }.run())
            })
            .unwrap_or_default()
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
            let token = token_at(db, file, offset);
            let bodies = type_bodies(db, file, |extent| extent.contains(token));
            let tree = &ScopeTree::new(db, file, &bodies);
            let scope = tree.at_offset(db, offset);
            Search { db, file, tree, scope, token, name: Name::new(name) }.run()
        })
    }
}

struct Search<'a> {
    db: &'a Database,
    file: File,
    tree: &'a ScopeTree<'a>,
    scope: ScopeId,
    token: TokenIndex,
    name: Name,
}

impl<'a> Search<'a> {
    fn run(&self) -> Resolution {
        Resolution {
            variable: self.variable().filter(|all| all.len() == 1).and_then(|mut all| all.pop()),
            methods: self.methods().unwrap_or_default(),
            class: self.class(),
        }
    }

    fn describer(&self) -> Describer<'a> {
        Describer { db: self.db, body: self.tree[self.scope].body }
    }

    fn program(&self) -> Program<'a> {
        self.describer().program()
    }

    /// The classes around the place, from the inside out, and then the globals.
    fn classes(&self) -> impl Iterator<Item = ClassId> {
        self.tree.outward(self.scope).filter_map(|id| self.tree[id].class)
    }

    fn can_use(&self, member: MemberId, modifiers: Modifiers, route: Route) -> bool {
        let package = file_scope(self.db, self.file).package;
        let from = Accessor { package, class: self.classes().next() };
        (modifiers.is_static() || matches!(route, Route::Scope(_)))
            && self.program().can_access(from, member.class, modifiers, route)
    }

    fn variable(&self) -> Option<Vec<Symbol>> {
        let fields = |route: Route| {
            let all = self.program().fields_named(route.class(), self.name).iter();
            let usable = all.filter(|field| self.can_use(field.id, field.modifiers, route));
            usable.filter_map(|&field| self.describer().field(field)).collect()
        };
        let in_scopes = self.tree.outward(self.scope).map(|id| &self.tree[id]).map(|scope| {
            if let (ScopeKind::Class, Some(class)) = (scope.kind, scope.class) {
                return fields(Route::Scope(class));
            }
            let earlier = scope.symbols.iter().take_while(|declared| declared.token < self.token);
            let variables = earlier.map(|declared| &declared.symbol).filter(|symbol| {
                matches!(
                    symbol.kind,
                    SymbolKind::Local
                        | SymbolKind::StaticLocal
                        | SymbolKind::Parameter
                        | SymbolKind::Global
                ) && symbol.name == self.name.as_str()
            });
            Vec::from_iter(variables.last().cloned())
        });
        in_scopes.chain(self.imported(fields)).find(|found| !found.is_empty())
    }

    fn methods(&self) -> Option<Vec<Symbol>> {
        let methods = |route: Route| {
            let all = self.program().methods_named(route.class(), self.name).iter();
            let usable = all.filter(|method| self.can_use(method.id, method.modifiers, route));
            usable.filter_map(|method| self.describer().method(method)).collect()
        };
        let in_scopes = self.classes().map(Route::Scope).map(methods);
        in_scopes.chain(self.imported(methods)).find(|found| !found.is_empty())
    }

    /// What the single static imports give, and then what those on demand give.
    fn imported(&self, members: impl Fn(Route) -> Vec<Symbol>) -> [Vec<Symbol>; 2] {
        let imports = static_imports(self.db, self.file);
        let single = imports.single.iter().filter(|import| import.0 == self.name);
        [single.map(|import| import.1).collect(), imports.on_demand.clone()].map(|classes| {
            let mut found = Vec::new();
            for symbol in classes.into_iter().flatten().map(Route::Qualifier).flat_map(&members) {
                if !found.contains(&symbol) {
                    found.push(symbol);
                }
            }
            found
        })
    }

    fn class(&self) -> Option<Symbol> {
        let scope = TypeScope { class: self.classes().next(), ..TypeScope::of_file(self.file) };
        let body = self.describer().body;
        let base = body.and_then(|body| Owner::Member(body.member).first_token(self.db));
        let name = Ident { name: self.name, token: self.token.saturating_sub(base.unwrap_or(0)) };
        match self.program().lookup_type_or_alias(scope, name, false) {
            TypeLookup::Found(class) => self.describer().class(class),
            _ => None,
        }
    }
}
