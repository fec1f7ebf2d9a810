//! What other files can see of a file, and how two versions of that differ.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ClassDecl, ClassKind, FileHeader, Ident, LoweredFile, MemberKind};
use slc_defs::{ClassOutline, Name};

use super::impact::{Impact, body_uses, type_uses};
use crate::database::{member_types, supertypes};

/// A file without its bodies and positions.
pub(super) struct Outline {
    header: FileHeader,
    classes: Vec<Class>,
    /// For each global variable, how many classes start before it. Those cannot use it.
    global_ranks: Vec<usize>,
}

struct Class {
    parent: Option<u32>,
    decl: Arc<ClassDecl>,
    outline: ClassOutline,
}

impl Outline {
    pub(super) fn of(file: &LoweredFile) -> Self {
        let classes = file.classes.iter().map(|class| Class {
            parent: class.parent,
            decl: class.decl.clone(),
            outline: ClassOutline::new(class),
        });
        let mut global_ranks = Vec::new();
        if let Some((globals, others)) = file.classes.split_first()
            && globals.decl.header.kind == ClassKind::Globals
        {
            for (member, decl) in globals.members.iter().zip(&globals.decl.members) {
                if decl.key.kind == MemberKind::Field {
                    let rank =
                        others.partition_point(|class| class.extent.first < member.first_token);
                    global_ranks.push(rank);
                }
            }
        }
        Self { header: file.header.clone(), classes: classes.collect(), global_ranks }
    }

    /// Adds to `impact` whatever differs in `new`.
    pub(super) fn compare(&self, new: &Self, impact: &mut Impact) {
        let pairs = || self.classes.iter().zip(&new.classes);
        let is_same_shape = new.follow_imports(&self.header, impact)
            && self.global_ranks == new.global_ranks
            && self.classes.len() == new.classes.len()
            && pairs()
                .all(|(old, new)| (old.parent, &old.decl.header) == (new.parent, &new.decl.header));
        if !is_same_shape || !pairs().all(|(old, new)| old.compare_members(new, impact)) {
            let classes = self.classes.iter().chain(&new.classes);
            impact.classes.extend(classes.map(|class| class.decl.header.name.name));
        }
    }

    /// Adds the members that name a class whose import differs from `old`. Gives false if the
    /// header differs in a way that can change more than members.
    fn follow_imports(&self, old: &FileHeader, impact: &mut Impact) -> bool {
        if self.header == *old {
            return true;
        }
        let ((old_rest, old_classes), (rest, classes)) = (split(old), split(&self.header));
        let names = old_classes.keys().chain(classes.keys()).copied();
        let changed: FxHashSet<_> =
            names.filter(|name| old_classes.get(name) != classes.get(name)).collect();
        let is_changed = |name| changed.contains(&name);
        for Class { decl, outline, .. } in &self.classes {
            if supertypes(&decl.header).any(|ty| type_uses(ty, is_changed)) {
                return false;
            }
            for (position, member) in outline.members.iter().enumerate() {
                if member_types(member).any(|ty| type_uses(ty, is_changed))
                    || outline.constant(position).is_some_and(|body| body_uses(body, is_changed))
                {
                    impact.add_member(decl.header.name.name, member.key);
                }
            }
        }
        old_rest == rest
    }
}

/// A dotted name, and whether it is imported statically and on demand.
type Line = (Vec<Name>, bool, bool);

/// A header without positions: its other lines, and its imports of one class by that class's name.
fn split(header: &FileHeader) -> (Vec<Line>, FxHashMap<Name, Vec<Line>>) {
    let names = |path: &[Ident]| path.iter().map(|ident| ident.name).collect();
    let mut rest = vec![(names(&header.package), false, false)];
    let mut classes = FxHashMap::<_, Vec<_>>::default();
    for import in &header.imports {
        let line = (names(&import.path), import.is_static, import.is_on_demand);
        match import.path.last() {
            Some(class) if !import.is_static && !import.is_on_demand => {
                classes.entry(class.name).or_default().push(line);
            }
            _ => rest.push(line),
        }
    }
    (rest, classes)
}

impl Class {
    /// Adds the members that differ. Gives false if fields changed order, which can decide what
    /// is constant.
    fn compare_members(&self, new: &Self, impact: &mut Impact) -> bool {
        let (old, new, class) = (&self.outline, &new.outline, self.decl.header.name.name);
        if old == new {
            return true;
        }
        impact.owners.insert(class);
        let mut unmatched: FxHashMap<_, _> =
            old.members.iter().map(|member| member.key).zip(0..).collect();
        let mut field_positions = Vec::new();
        for (position, member) in new.members.iter().enumerate() {
            let before = unmatched.remove(&member.key);
            let is_same = before.is_some_and(|before: usize| {
                old.members[before] == *member && old.constant(before) == new.constant(position)
            });
            if !is_same {
                impact.add_member(class, member.key);
            }
            field_positions.extend(before.filter(|_| member.key.kind == MemberKind::Field));
        }
        unmatched.into_keys().for_each(|key| impact.add_member(class, key));
        field_positions.is_sorted()
    }
}
