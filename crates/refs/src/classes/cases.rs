//! What a pattern or a `switch` needs of a class: its constants, subclasses and components.

use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Db, Name, file_items};

use super::uses::Facet;
use crate::{Field, Program, Resolver, Signature};

#[salsa::tracked(returns(deref))]
fn enum_constants(db: &dyn Db, class: ClassId) -> Vec<Name> {
    find_constants(Program::new(db), class)
}

#[salsa::tracked(returns(deref))]
fn record_components(db: &dyn Db, class: ClassId) -> Vec<Field> {
    find_components(Program::new(db), class)
}

#[salsa::tracked(returns(deref))]
fn permitted_subclasses(db: &dyn Db, class: ClassId) -> Vec<ClassId> {
    find_permitted(Program::new(db), class, || file_items(db, class.file(db)).class_ids.clone())
}

fn find_constants(program: Program<'_>, class: ClassId) -> Vec<Name> {
    let members = program.scope(class).outline.members.iter();
    members
        .filter(|it| it.modifiers.contains(Modifiers::ENUM_CONSTANT))
        .map(|it| it.key.name)
        .collect()
}

fn find_components(program: Program<'_>, class: ClassId) -> Vec<Field> {
    let fields = program.signatures(class).members.iter().filter_map(Signature::as_field);
    fields.filter(|field| field.modifiers.contains(Modifiers::COMPONENT)).collect()
}

/// Without a `permits` clause, they are those of its `neighbours` that extend it (JLS 8.1.6).
pub(super) fn find_permitted(
    program: Program<'_>,
    class: ClassId,
    neighbours: impl FnOnce() -> Vec<ClassId>,
) -> Vec<ClassId> {
    let info = program.info(class);
    if !info.modifiers.contains(Modifiers::SEALED) || info.is_enum() {
        return Vec::new();
    }
    if info.header.permits.is_empty() {
        let extends_it = |&other: &ClassId| program.supertypes(other).all().any(|it| it == class);
        return neighbours().into_iter().filter(extends_it).collect();
    }
    let resolver = Resolver::of_header(program, class);
    info.header.permits.iter().filter_map(|it| resolver.class_named(it, &mut Vec::new())).collect()
}

impl<'a> Program<'a> {
    /// The names of an enum's constants, in order.
    pub fn enum_constants(self, class: ClassId) -> &'a [Name] {
        match self.local(class) {
            Some(local) => local.constants.get_or_init(|| find_constants(self, class)),
            None => enum_constants(self.db, self.record(class, Facet::Cases)),
        }
    }

    /// A record's components, in order.
    pub fn record_components(self, class: ClassId) -> &'a [Field] {
        match self.local(class) {
            _ if self.info(class).header.kind != slc_defs::hir::ClassKind::Record => &[],
            Some(local) => local.components.get_or_init(|| find_components(self, class)),
            None => record_components(self.db, self.record(class, Facet::Components)),
        }
    }

    /// The classes that a sealed class or interface permits. An enum has none.
    pub fn permitted_subclasses(self, class: ClassId) -> &'a [ClassId] {
        match self.local(class).zip(self.local_classes) {
            Some((local, all)) => local
                .permitted
                .get_or_init(|| find_permitted(self, class, || all.members().collect())),
            None => permitted_subclasses(self.db, self.record(class, Facet::Cases)),
        }
    }
}
