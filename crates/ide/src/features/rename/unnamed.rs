//! Code that depends on a method's name without writing it: a lone value in an annotation, a lambda
//! that implements two interfaces at once, and a module that provides a service.

use slc_defs::hir::{ElementRef, Span};
use slc_defs::{File, file_items, file_scope};

use super::{Editable, unchecked};
use crate::TextEdit;
use crate::database::Database;
use crate::features::annotations::{lone_values, owner_of_value};
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::references::Search;
use crate::features::{RenameError, SymbolKind};

/// What a rename means for such code.
#[derive(Default)]
pub(super) struct UnnamedUses {
    /// The `name = ` that each lone value needs once its element is no longer called `value`.
    pub(super) edits: Vec<TextEdit>,
    /// The files of those edits.
    pub(super) edited: Vec<File>,
    /// The files that only a check can show to be unharmed.
    pub(super) at_risk: Vec<File>,
}

impl UnnamedUses {
    pub(super) fn find(
        view: View<'_>,
        entity: Entity,
        new_text: &str,
        outsiders: &[File],
        editable: &Editable,
    ) -> Result<Self, RenameError> {
        let (db, mut found) = (view.db, Self::default());
        let Some(class) = owner_of_value(view, entity) else {
            return Ok(Self { at_risk: at_risk(view, entity), ..found });
        };
        let (name, mut search) =
            (view.name(Entity::Class(class)), Search::new(view, Entity::Class(class)));
        search.homes.extend(unchecked::mentioning(db, outsiders, name));
        // Among these is any annotation that is `@Repeatable` in this one, and so needs its `value`.
        found.at_risk = search.files(db);
        let values =
            db.map_parallel(&found.at_risk, |db, &file| lone_values(db, file, class, name));
        for (&file, values) in
            found.at_risk.iter().zip(values).filter(|(_, values)| !values.is_empty())
        {
            if !editable.has(db, file) {
                return Err(RenameError::UsedOutsideWorkspace(file.path(db).clone()));
            }
            found.edited.push(file);
            found.edits.extend(values.into_iter().map(|value| {
                let first = db.span_location(file, Span::token(value.first));
                let location =
                    first.source.location(slc_syntax::TextRange::empty(first.range.start()));
                TextEdit { location, text: format!("{new_text} = ") }
            }));
        }
        Ok(found)
    }
}

fn at_risk(view: View<'_>, entity: Entity) -> Vec<File> {
    let (db, Entity::Member(member)) = (view.db, entity) else { return Vec::new() };
    let Some(method) = view.method(member) else { return Vec::new() };
    let class = Entity::Class(member.class);
    match (method.modifiers.is_static(), view.kind(class)) {
        // JLS 7.7.4.
        (true, _) if member.key.name.as_str() == "provider" => {
            let mut files = Search::new(view, class).files(db);
            files.retain(|&file| file_scope(db, file).header.module.is_some());
            files
        }
        (false, SymbolKind::Interface) => with_intersection_casts(db),
        _ => Vec::new(),
    }
}

/// A lambda that is cast to `A & B` needs their abstract methods to have one name.
fn with_intersection_casts(db: &Database) -> Vec<File> {
    let mut files = db.checked_files();
    files.retain(|&file| {
        let members = file_items(db, file).lowered.classes.iter().flat_map(|class| &class.members);
        let mut types =
            members.filter_map(|it| it.body.as_ref()).flat_map(|body| body.types.values());
        types.any(|ty| matches!(ty.element, ElementRef::Intersection(_)))
    });
    files
}
