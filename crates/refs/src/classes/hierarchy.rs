//! A class's ancestors. These walks use their own stacks, so cycles and diamonds cost nothing.

use rustc_hash::FxHashSet;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, Db, KnownClass, LibraryErrorKind, Origin};
use smallvec::SmallVec;

use crate::{Program, Ty};

/// How many levels of supertypes a class may have.
pub(crate) const MAX_INHERITANCE_DEPTH: u32 = 1_000;

/// Everything that a class inherits from, each once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hierarchy {
    /// The class, its superclasses in order, then its interfaces.
    classes: Box<[ClassId]>,
    /// The same with their type arguments, in terms of the class's own type parameters.
    types: Box<[Ty]>,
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
    /// That of a class whose supertypes cannot be found.
    pub(super) fn unknown(class: ClassId) -> Self {
        Self {
            classes: Box::new([class]),
            types: Box::new([class.into()]),
            interfaces_start: 1,
            is_complete: false,
            may_lack_members: true,
            is_too_deep: false,
            has_member_classes: true,
        }
    }

    /// The class itself, its superclasses in order, then its interfaces.
    pub fn all(&self) -> impl Iterator<Item = ClassId> {
        self.classes.iter().copied()
    }

    /// The same, each with its type as the class inherits it.
    pub fn typed(&self) -> impl Iterator<Item = (ClassId, Ty)> {
        self.all().zip(self.types.iter().copied())
    }

    /// The type of one of them, as the class inherits it.
    pub fn type_of(&self, ancestor: ClassId) -> Option<Ty> {
        Some(self.types[self.classes.iter().position(|&class| class == ancestor)?])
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
pub(super) fn class_hierarchy(db: &dyn Db, class: ClassId) -> Hierarchy {
    collect(Program::new(db), class)
}

pub(super) fn collect(program: Program<'_>, class: ClassId) -> Hierarchy {
    let (mut classes, mut interfaces) = (Vec::new(), Vec::new());
    let (mut is_complete, mut is_broken, mut has_member_classes) = (true, false, false);
    let mut is_cyclic = false;
    let is_whole = program.walk_types(program.this_type(class), |ancestor, ty| {
        let (info, supertypes) = (program.info(ancestor), program.supertypes(ancestor));
        // Only a cycle leads back to the start.
        is_cyclic |= supertypes.all().any(|next| next == class);
        is_complete &= supertypes.is_complete && !is_cyclic;
        is_broken |= info.modifiers.contains(Modifiers::BROKEN);
        has_member_classes |= !info.member_classes.is_empty();
        if info.is_interface() && ancestor != class { &mut interfaces } else { &mut classes }
            .push((ancestor, ty));
        true
    });
    // A class in source reports these itself.
    let is_compiled =
        |it: &(ClassId, Ty)| it.0.file(program.db).origin(program.db) == Origin::Library;
    if (is_cyclic || !is_whole) && classes.iter().chain(&interfaces).all(is_compiled) {
        let limit = MAX_INHERITANCE_DEPTH as usize;
        let fault = match is_cyclic {
            true => LibraryErrorKind::Corrupt("its class inherits from itself"),
            false => LibraryErrorKind::Limit { what: "levels of supertypes", limit },
        };
        slc_defs::report_class_file(program.db, class, fault);
    }
    if !is_whole {
        return Hierarchy { is_too_deep: true, ..Hierarchy::unknown(class) };
    }
    // The superclasses end at `Object`, unless they run into a cycle of other classes.
    if let [_, .., (last, _)] = classes[..]
        && is_complete
        && program.supertypes(last).superclass.is_some()
    {
        is_complete = program.hierarchy(last).is_complete;
    }
    let interfaces_start = classes.len();
    let (classes, types): (Vec<_>, Vec<_>) = classes.into_iter().chain(interfaces).unzip();
    Hierarchy {
        classes: classes.into(),
        types: types.into(),
        interfaces_start,
        is_complete,
        may_lack_members: is_broken || !is_complete,
        is_too_deep: false,
        has_member_classes,
    }
}

/// A set of classes that is nearly always small.
#[derive(Default)]
struct Seen {
    first: SmallVec<[ClassId; 16]>,
    others: FxHashSet<ClassId>,
}

impl Seen {
    fn insert(&mut self, class: ClassId) -> bool {
        if self.first.contains(&class) {
            return false;
        }
        if self.first.len() == self.first.inline_size() {
            return self.others.insert(class);
        }
        self.first.push(class);
        true
    }
}

impl Program<'_> {
    /// Visits a class and its ancestors once each, superclasses first, and goes above one only if
    /// `visit` returns true. The result is false if it stopped at the depth limit.
    fn walk_up<I: DoubleEndedIterator<Item = Ty>>(
        self,
        start: Ty,
        above: impl Fn(ClassId, Ty) -> I,
        mut visit: impl FnMut(ClassId, Ty) -> bool,
    ) -> bool {
        let mut seen = Seen::default();
        let mut pending: SmallVec<[(Ty, u32); 8]> = smallvec::smallvec![(start, 0)];
        while let Some((ty, depth)) = pending.pop() {
            let Some(class) = ty.class() else { continue };
            if depth > MAX_INHERITANCE_DEPTH && class != self.known(KnownClass::Object) {
                return false;
            }
            if seen.insert(class) && visit(class, ty) {
                pending.extend(above(class, ty).rev().map(|above| (above, depth + 1)));
            }
        }
        true
    }

    fn walk_types(self, start: Ty, visit: impl FnMut(ClassId, Ty) -> bool) -> bool {
        self.walk_up(start, |_, ty| self.direct_supertypes(ty), visit)
    }

    /// What `declared` finds in the nearest class on each path up from `class`. It asks for no
    /// hierarchy, so a class's header may use it.
    pub(crate) fn nearest<T>(
        self,
        class: ClassId,
        declared: impl Fn(ClassId) -> Option<T>,
    ) -> SmallVec<[T; 1]> {
        let mut found = SmallVec::from_iter(declared(class));
        if found.is_empty() {
            let above = |class, _| self.supertypes(class).all().map(Ty::from);
            self.walk_up(class.into(), above, |ancestor, _| {
                let here = if ancestor == class { None } else { declared(ancestor) };
                here.map(|item| found.push(item)).is_none()
            });
        }
        found
    }

    /// [`Self::is_subclass`] for a class's header.
    pub(crate) fn inherits_from(self, class: ClassId, ancestor: ClassId) -> bool {
        !self.nearest(class, |it| (it == ancestor).then_some(())).is_empty()
    }

    /// [`Self::supertype`] of a class type, for a class's header.
    pub(crate) fn inherited_type(self, ty: Ty, ancestor: ClassId) -> Option<Ty> {
        let mut found = None;
        self.walk_types(ty, |class, ty| {
            found = found.or((class == ancestor).then_some(ty));
            found.is_none() && self.inherits_from(class, ancestor)
        });
        found
    }
}
