//! `InnerClasses`, `NestHost` and `NestMembers` (JVMS 4.7.6, 4.7.28, 4.7.29).

use std::rc::Rc;

use slc_classfile::split_internal_name;
use slc_classfile::write::{Attributes, Pool, Put};
use slc_defs::hir::Placement;
use slc_defs::{ClassId, Name, Root};

use super::declared_flags;
use crate::class::flags;
use crate::unit::Unit;

fn top_level(unit: &Unit<'_>, class: ClassId) -> ClassId {
    class.outermost(unit.program.db)
}

/// The classes inside a top-level class, at any depth, the last first.
fn classes_inside(unit: &Unit<'_>, host: ClassId) -> Vec<ClassId> {
    let declared =
        unit.classes.iter().copied().filter(|&it| it != host && top_level(unit, it) == host);
    let helpers = unit.helpers.borrow();
    let helpers = helpers.iter().filter(|it| it.top_level == host).map(|it| it.id);
    declared.chain(helpers).rev().collect()
}

pub(super) fn nest(unit: &Unit<'_>, class: ClassId, pool: &mut Pool, attributes: &mut Attributes) {
    if !unit.has_nests() {
        return;
    }
    let host = top_level(unit, class);
    if host == class {
        let names: Vec<_> =
            classes_inside(unit, host).into_iter().map(|it| unit.class_name(it)).collect();
        attributes.classes(pool, "NestMembers", &names);
    } else {
        let host = pool.class(&unit.class_name(host));
        attributes.index(pool, "NestHost", host);
    }
}

/// A row of `InnerClasses`.
struct Row {
    class: ClassId,
    outer: Option<Rc<str>>,
    simple_name: Name,
    flags: u16,
}

/// Adds the nested classes that `pool` names, and those that `class` declares.
pub(super) fn inner_classes(
    unit: &Unit<'_>,
    class: Option<ClassId>,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let named = pool.classes().filter(|name| name.contains('$'));
    let mut classes: Vec<_> = named.filter_map(|name| class_named(unit, name)).collect();
    if let Some(class) = class {
        let is_inside = |&it: &ClassId| unit.program_of(it).info(it).outer == Some(class);
        classes.extend(unit.classes.iter().rev().copied().filter(is_inside));
        classes.extend(
            unit.helpers.borrow().iter().filter(|it| it.top_level == class).map(|it| it.id),
        );
    }
    let (mut rows, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    for class in classes {
        // A class comes after the one around it.
        let start = rows.len();
        let mut next = Some(class);
        while let Some(class) = next.filter(|&it| seen.insert(it)) {
            let Some((row, outer)) = row(unit, class) else { break };
            rows.insert(start, row);
            next = outer;
        }
    }
    attributes.table(pool, "InnerClasses", &rows, |pool, bytes, row| {
        bytes.put_u16(pool.class(&unit.class_name(row.class)));
        bytes.put_u16(row.outer.as_ref().map_or(0, |outer| pool.class(outer)));
        let is_named = row.simple_name != Name::EMPTY;
        bytes.put_u16(if is_named { pool.utf8(row.simple_name.as_str()) } else { 0 });
        bytes.put_u16(row.flags);
    });
}

fn is_helper(unit: &Unit<'_>, class: ClassId) -> bool {
    unit.helpers.borrow().iter().any(|it| it.id == class)
}

/// The row of a nested class, and the declared class around it.
fn row(unit: &Unit<'_>, class: ClassId) -> Option<(Row, Option<ClassId>)> {
    if is_helper(unit, class) {
        let flags = flags::STATIC | flags::SYNTHETIC;
        return Some((Row { class, outer: None, simple_name: Name::EMPTY, flags }, None));
    }
    let info = unit.program_of(class).info(class);
    let outer = info.outer?;
    let outer_name = (info.placement == Some(Placement::Member)).then(|| unit.class_name(outer));
    let flags = declared_flags(unit, class);
    Some((Row { class, outer: outer_name, simple_name: info.name(), flags }, Some(outer)))
}

/// Generated code also names members of the platform's classes, such as `MethodHandles$Lookup`.
fn class_named(unit: &Unit<'_>, name: &str) -> Option<ClassId> {
    let helper =
        || unit.helpers.borrow().iter().map(|it| it.id).find(|&it| *unit.class_name(it) == *name);
    unit.class_named(name).or_else(helper).or_else(|| {
        let (package, rest) = split_internal_name(name);
        let mut names = rest.split('$').map(Name::new);
        let outermost =
            unit.program.find_class(Root::LIBRARY, Name::new(&package), names.next()?)?;
        names.try_fold(outermost, |outer, name| {
            unit.program.info(outer).member_classes.get(&name).copied()
        })
    })
}
