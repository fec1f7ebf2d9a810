//! A class's members and supertypes.

use camino::Utf8Path;
use serde::Serialize;
use slc_defs::ClassId;
use slc_refs::Target;

use super::scopes::ScopeTree;
use super::symbol::Describer;
use super::{ScopeKind, Symbol};
use crate::file_links::{file_links, type_bodies};
use crate::{Cancelled, Snapshot, TextSize};

/// A class or interface. To learn about a supertype, ask about its symbol's location.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Class {
    /// Its declaration.
    pub symbol: Symbol,
    /// Its name, with its package.
    pub qualified_name: String,
    /// The class that it extends. An interface has none.
    pub superclass: Option<Symbol>,
    /// The interfaces that it names.
    pub interfaces: Vec<Symbol>,
    /// All that it inherits from, each once: superclasses in order, then interfaces.
    pub ancestors: Vec<Symbol>,
    /// The fields, methods, constructors and classes that it declares, in source order. Of
    /// those that it has without declaring them, an accessor is at its component's name, and any
    /// other at the class's.
    pub members: Vec<Symbol>,
}

impl Snapshot {
    /// The class whose name is declared or used at `offset`, or else the one around it.
    pub fn class_at(&self, path: &Utf8Path, offset: TextSize) -> Result<Option<Class>, Cancelled> {
        self.query_file(path, |db, file| {
            let token = db.tokens(file).index_holding(offset);
            let bodies = type_bodies(db, file, |extent| extent.contains(token));
            let tree = ScopeTree::new(db, file, &bodies);
            let is_on_token = db.tokens(file).range(token).contains(offset);
            let links = file_links(db, file, &bodies);
            let used = links.iter().find_map(|found| match found.link.target {
                Target::Class(class) if found.token == token => Some((class, found.body)),
                _ => None,
            });
            let around = || tree.outward(tree.at_offset(db, offset)).map(|id| &tree[id]);
            let declared = around().find_map(|scope| {
                let declared = scope.symbols.iter().find(|declared| declared.token == token)?;
                Some((declared.class?, scope.body))
            });
            let enclosing = around().find(|scope| scope.kind == ScopeKind::Class);
            let enclosing = enclosing.and_then(|scope| Some((scope.class?, scope.body)));
            let (class, body) = used.or(declared).filter(|_| is_on_token).or(enclosing)?;
            describe(Describer { db, file, body }, class)
        })
    }
}

fn describe(describer: Describer<'_>, class: ClassId) -> Option<Class> {
    let program = describer.program();
    let (supertypes, signatures) = (program.supertypes(class), program.signatures(class));
    let symbol = |class: ClassId| describer.class(class);
    let members = signatures.implicit_constructor.iter().chain(&signatures.members);
    let mut members: Vec<_> = members.filter_map(|member| describer.member(member)).collect();
    members.extend(program.info(class).member_classes.values().copied().filter_map(symbol));
    members.sort_by_key(|member| member.position);
    Some(Class {
        symbol: symbol(class)?,
        qualified_name: program.qualified_name(class),
        superclass: supertypes.superclass.and_then(symbol),
        interfaces: supertypes.interfaces.iter().copied().filter_map(symbol).collect(),
        ancestors: program.hierarchy(class).all().skip(1).filter_map(symbol).collect(),
        members,
    })
}
