//! What other files can see of a file, and how two versions of that differ.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use slc_defs::ClassOutline;
use slc_defs::hir::{ClassDecl, ClassKind, FileHeader, LoweredFile, MemberKind};

use super::impact::Impact;

/// A file without its bodies and positions.
#[derive(Default)]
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
        let is_same_shape = self.header == new.header
            && self.global_ranks == new.global_ranks
            && self.classes.len() == new.classes.len()
            && pairs()
                .all(|(old, new)| (old.parent, &old.decl.header) == (new.parent, &new.decl.header));
        if !is_same_shape || !pairs().all(|(old, new)| old.compare_members(new, impact)) {
            let classes = self.classes.iter().chain(&new.classes);
            impact.classes.extend(classes.map(|class| class.decl.header.name.name));
        }
    }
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
