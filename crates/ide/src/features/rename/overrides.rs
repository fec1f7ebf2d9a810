//! The methods that must keep one name, because one object answers for them all.

use rustc_hash::FxHashSet;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, File, KnownClass, MemberId, Name};
use slc_refs::{Formal, Method};

use super::{Editable, check_editable};
use crate::features::RenameError;
use crate::features::describe::View;
use crate::features::occurrence::{Entity, typed_member};
use crate::features::subtypes::{Reach, map_subtypes_with};

/// The instance methods with this name and these formals that `class` declares or inherits, or
/// would inherit if nothing overrode them.
fn joined_in<'a>(
    view: View<'a>,
    class: ClassId,
    name: Name,
    formals: &[Formal],
) -> Vec<&'a Method> {
    let program = view.program();
    let object = program.info(class).is_interface().then(|| program.known(KnownClass::Object));
    let mut packages = FxHashSet::from_iter([program.info(class).package]);
    let mut joined = Vec::new();
    for owner in program.hierarchy(class).all().chain(object) {
        let package = program.info(owner).package;
        for method in program.declared_methods(owner, name) {
            let is_visible = match method.modifiers & (Modifiers::ACCESS | Modifiers::STATIC) {
                Modifiers::PUBLIC => true,
                Modifiers::PROTECTED => Some(owner) != object,
                // It is overridden from its own package, and so by whatever overrides that.
                other => other.is_empty() && packages.contains(&package),
            };
            if is_visible && *method.formals == *formals {
                packages.insert(package);
                joined.push(&**method);
            }
        }
    }
    joined
}

/// Every method joined to `start` by overriding, at any remove. Fails if one cannot be edited, or
/// if the name `new` would join them to another.
pub(super) fn family(
    view: View<'_>,
    start: MemberId,
    new: Name,
    unchecked: &[File],
    editable: &Editable,
) -> Result<FxHashSet<MemberId>, RenameError> {
    let db = view.db;
    let mut family = FxHashSet::from_iter([start]);
    let Some(method) = view.method(start) else { return Ok(family) };
    let (old, formals) = (start.key.name, &*method.formals);
    // A search below a class covers the methods that it finds declared there.
    let mut covered = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(member) = pending.pop() {
        if covered.contains(&member.class) {
            continue;
        }
        let visit = |view: View<'_>, class: ClassId| {
            let joined = joined_in(view, class, old, formals);
            if !joined.iter().any(|it| it.id == member) {
                return Ok((class, Vec::new()));
            }
            for method in &joined {
                check_editable(view, Entity::Member(method.id), editable)?;
            }
            let Some(other) = joined_in(view, class, new, formals).first().copied() else {
                return Ok((class, joined.iter().map(|it| it.id).collect()));
            };
            let location = view.location(Entity::Member(other.id)).ok_or(RenameError::NoSymbol)?;
            let program = view.program();
            let (class, signature) = (program.class_name(class), program.signature(other));
            let reason = format!("`{class}` already has a method `{signature}`");
            Err(RenameError::Conflict { location, reason })
        };
        let body = member.class.as_local(db).and_then(|(host, _)| typed_member(db, host));
        let view = View { db, body: body.as_ref() };
        let mut found = vec![visit(view, member.class)];
        if !view
            .modifiers(Entity::Member(member))
            .intersects(Modifiers::PRIVATE | Modifiers::STATIC)
        {
            found.extend(map_subtypes_with(
                view,
                member.class,
                Reach::All,
                unchecked,
                |view, class| Some(visit(view, class)),
            ));
        }
        for entry in found {
            let (class, joined): (ClassId, Vec<MemberId>) = entry?;
            covered.extend((!joined.is_empty()).then_some(class));
            pending.extend(joined.into_iter().filter(|other| family.insert(*other)));
        }
    }
    Ok(family)
}
