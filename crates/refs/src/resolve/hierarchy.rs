//! A class's ancestors. These walks use their own stacks, so cycles and diamonds cost nothing.

use rustc_hash::FxHashSet;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Db, KnownClass};
use smallvec::SmallVec;

use crate::Program;

/// How many levels of supertypes a class may have.
pub(crate) const MAX_INHERITANCE_DEPTH: u32 = 1_000;

/// Everything that a class inherits from, each once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hierarchy {
    /// The class, its superclasses in order, then its interfaces.
    classes: Box<[ClassId]>,
    interfaces_start: usize,
    /// Whether none is missing because of an error.
    pub is_complete: bool,
    /// Whether an error that is already reported may have cost it members.
    pub(crate) may_lack_members: bool,
    /// Whether it is past the limit, and so cut short.
    pub(crate) is_too_deep: bool,
    /// Whether any of them has a member class.
    pub(crate) has_member_classes: bool,
}

impl Hierarchy {
    /// The class itself, its superclasses in order, then its interfaces.
    pub fn all(&self) -> impl Iterator<Item = ClassId> {
        self.classes.iter().copied()
    }

    /// The class itself and its superclasses, in order. An interface has only itself.
    pub fn superclasses(&self) -> &[ClassId] {
        &self.classes[..self.interfaces_start]
    }

    /// The interfaces above it.
    pub fn interfaces(&self) -> &[ClassId] {
        &self.classes[self.interfaces_start..]
    }
}

#[salsa::tracked]
pub(crate) fn class_hierarchy(db: &dyn Db, class: ClassId) -> Hierarchy {
    collect(Program::new(db), class)
}

pub(crate) fn collect(program: Program<'_>, class: ClassId) -> Hierarchy {
    let (mut classes, mut interfaces) = (Vec::new(), Vec::new());
    let (mut is_complete, mut is_broken, mut has_member_classes) = (true, false, false);
    let is_whole = program.walk_up(class, |ancestor| {
        let (info, supertypes) = (program.info(ancestor), program.supertypes(ancestor));
        // Only a cycle leads back to the start.
        is_complete &= supertypes.is_complete && !supertypes.all().any(|next| next == class);
        is_broken |= info.modifiers.contains(Modifiers::BROKEN);
        has_member_classes |= !info.member_classes.is_empty();
        if info.is_interface() && ancestor != class { &mut interfaces } else { &mut classes }
            .push(ancestor);
        true
    });
    if !is_whole {
        (classes, interfaces) = (vec![class], Vec::new());
    }
    let interfaces_start = classes.len();
    classes.append(&mut interfaces);
    Hierarchy {
        classes: classes.into(),
        interfaces_start,
        is_complete: is_complete && is_whole,
        may_lack_members: is_broken || !is_complete || !is_whole,
        is_too_deep: !is_whole,
        has_member_classes,
    }
}

impl Program<'_> {
    /// Visits `class` and its ancestors once each, superclasses first, and goes above one only if
    /// `visit` returns true. The result is false if it stopped at the depth limit.
    fn walk_up(self, class: ClassId, mut visit: impl FnMut(ClassId) -> bool) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending: SmallVec<[(ClassId, u32); 8]> = smallvec::smallvec![(class, 0)];
        while let Some((next, depth)) = pending.pop() {
            if depth > MAX_INHERITANCE_DEPTH && next != self.known(KnownClass::Object) {
                return false;
            }
            if seen.insert(next) && visit(next) {
                pending.extend(self.supertypes(next).all().rev().map(|above| (above, depth + 1)));
            }
        }
        true
    }

    /// What `declared` finds in the nearest class on each path up from `class`.
    pub(crate) fn nearest<T>(
        self,
        class: ClassId,
        declared: impl Fn(ClassId) -> Option<T>,
    ) -> SmallVec<[T; 1]> {
        let mut found = SmallVec::from_iter(declared(class));
        if found.is_empty() {
            self.walk_up(class, |ancestor| {
                let here = if ancestor == class { None } else { declared(ancestor) };
                here.map(|item| found.push(item)).is_none()
            });
        }
        found
    }
}
