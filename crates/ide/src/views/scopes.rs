//! The `scopes` view: a file's tree of scopes, each with its symbols.

mod bodies;
mod outline;
mod tree;

use camino::Utf8Path;
use rustc_hash::FxHashMap;
use serde::Serialize;
use slc_defs::hir::Import;
use slc_defs::{ClassId, File, file_scope};
pub(super) use tree::ScopeTree;

use super::Symbol;
use super::selection::{Selection, prune};
use super::symbol::Describer;
use crate::database::Database;
use crate::file_links::type_bodies;
use crate::{Cancelled, Position, Snapshot, TextSize};

/// The scopes of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Scopes {
    /// What the file imports, such as `java.util.*`, `static java.lang.Math.max` or `module java.sql`.
    pub imports: Vec<String>,
    /// Every scope in the order they open, so the package's comes first.
    pub scopes: Vec<Scope>,
}

impl Scopes {
    /// Keeps only the symbols and scopes of the selected members, and the scopes around them.
    pub fn retain(&mut self, selection: &Selection) {
        let kept = self.scopes.iter_mut().map(|scope| {
            scope.symbols.retain(|it| selection.contains(it.position));
            let is_of_file = matches!(scope.kind, ScopeKind::Package | ScopeKind::Global);
            !scope.symbols.is_empty() || (!is_of_file && selection.contains(scope.start))
        });
        let kept = kept.collect();
        let new = prune(&mut self.scopes, |it| it.parent.map(|id| id.0), kept);
        let renumber = |id: Option<ScopeId>| new[id?.0].map(ScopeId);
        for (index, scope) in self.scopes.iter_mut().enumerate() {
            (scope.id, scope.parent) = (ScopeId(index), renumber(scope.parent));
            scope.supertypes.iter_mut().for_each(|it| it.scope = renumber(it.scope));
        }
    }
}

/// A scope's index in [`Scopes::scopes`]. It holds until the file changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ScopeId(pub usize);

/// What opens a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ScopeKind {
    /// The file's part of its package, which holds its top-level classes.
    Package,
    /// The file's top-level variables and functions, if it has any.
    Global,
    /// A class or interface, from its type parameters or components, or else from its `{`.
    Class,
    /// A method, constructor or function, from its type parameters, or else from its `(`. It
    /// holds those and the formals.
    Method,
    /// An initialiser block, or a field's initialiser that has a lambda, `switch` or pattern.
    Initializer,
    /// A block.
    Block,
    /// A `for` or for-each statement.
    For,
    /// The braces of a `switch`.
    Switch,
    /// A `catch` clause, which holds its parameter.
    Catch,
    /// The resources and block of a `try`.
    Resources,
    /// A lambda, which holds its parameters.
    Lambda,
}

/// A region of a file in which names are declared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Scope {
    /// Its identity.
    pub id: ScopeId,
    /// What opens it.
    pub kind: ScopeKind,
    /// The name of its package, class or method, or inside a method `local foo level 0`.
    pub name: String,
    /// The scope around it.
    pub parent: Option<ScopeId>,
    /// Where it starts.
    pub start: Position,
    /// The position just after it.
    pub end: Position,
    /// What it declares, in source order.
    pub symbols: Vec<Symbol>,
    /// For a class, its superclass and then its interfaces.
    pub supertypes: Vec<Supertype>,
}

/// A direct supertype of a class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Supertype {
    /// Its name, with its package.
    pub name: String,
    /// Whether it is an interface.
    pub is_interface: bool,
    /// Its scope, if it is in the same file.
    pub scope: Option<ScopeId>,
}

impl Snapshot {
    /// The scopes of a file.
    pub fn scopes(&self, path: &Utf8Path) -> Result<Scopes, Cancelled> {
        self.query_file(path, |db, file| {
            let imports = file_scope(db, file).header.imports.iter().map(import_text).collect();
            Scopes { imports, scopes: with_tree(db, file, |tree| describe(db, file, tree)) }
        })
    }

    /// The innermost scope at an offset, then each scope around it.
    pub fn scopes_at(&self, path: &Utf8Path, offset: TextSize) -> Result<Vec<Scope>, Cancelled> {
        self.query_file(path, |db, file| {
            with_tree(db, file, |tree| {
                let all = describe(db, file, tree);
                tree.outward(tree.at_offset(db, offset)).map(|id| all[id.0].clone()).collect()
            })
        })
    }
}

/// Types every body of `file`, and passes on its scopes.
fn with_tree<T>(db: &Database, file: File, read: impl FnOnce(&ScopeTree<'_>) -> T) -> T {
    read(&ScopeTree::new(db, file, &type_bodies(db, file, |_| true)))
}

fn import_text(import: &Import) -> String {
    let keyword = match (import.is_module, import.is_static) {
        (true, _) => "module ",
        (false, true) => "static ",
        (false, false) => "",
    };
    let star = if import.is_on_demand && !import.is_module { ".*" } else { "" };
    format!("{keyword}{}{star}", slc_refs::dotted_name(&import.path))
}

fn describe(db: &Database, file: File, tree: &ScopeTree<'_>) -> Vec<Scope> {
    let scopes_of_classes: FxHashMap<ClassId, ScopeId> =
        tree.iter().filter_map(|(id, scope)| Some((scope.class?, id))).collect();
    let scopes = tree.iter().map(|(id, scope)| {
        let program = Describer { db, file, body: scope.body }.program();
        let class = scope.class.filter(|_| scope.kind == ScopeKind::Class);
        let supertypes = class.into_iter().flat_map(|class| program.supertypes(class).all());
        let supertypes = supertypes.map(|supertype| Supertype {
            name: program.qualified_name(supertype),
            is_interface: program.info(supertype).is_interface(),
            scope: scopes_of_classes.get(&supertype).copied(),
        });
        let location = db.span_location(file, scope.span);
        Scope {
            id,
            kind: scope.kind,
            name: scope.name.clone(),
            parent: scope.parent,
            start: location.start(),
            end: location.end(),
            symbols: scope.symbols.iter().map(|declared| declared.symbol.clone()).collect(),
            supertypes: supertypes.collect(),
        }
    });
    scopes.collect()
}
