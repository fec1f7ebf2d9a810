//! The classes whose methods a class or an intersection type has, each looked up once.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{ClassId, ClassScope, Name};
use smallvec::SmallVec;

use crate::types::Types;
use crate::{Formal, Method, Program, Ty};

/// A method's name and erased formals. Methods that override or clash have the same.
type ErasedSignature = (Name, SmallVec<[Formal; 4]>);

pub(super) fn erased_signature(program: Program<'_>, method: &Method) -> ErasedSignature {
    let erase = |formal: &Formal| Formal { ty: program.erasure_in(method, formal.ty), ..*formal };
    (method.id.key.name, method.formals.iter().map(erase).collect())
}

/// Whether `class` is `owner` or inherits from it. An interface does not inherit from `Object`.
pub(super) fn descends_from(program: Program<'_>, class: ClassId, owner: ClassId) -> bool {
    program.hierarchy(class).all().any(|ancestor| ancestor == owner)
}

/// A class or an intersection type, with all that it inherits from.
pub(super) struct Ancestry<'a> {
    pub(super) program: Program<'a>,
    /// The class, unless it is an intersection.
    pub(super) class: Option<ClassId>,
    /// The type whose members the methods are.
    pub(super) site: Ty,
    /// Its direct supertypes, or the parts of the intersection.
    pub(super) direct: Types,
    /// Whether an error that is already reported may have cost it members.
    pub(super) may_lack_members: bool,
    /// The class, its superclasses in order, then its interfaces.
    owners: SmallVec<[(ClassId, &'a ClassScope); 8]>,
}

impl<'a> Ancestry<'a> {
    pub(super) fn of_class(program: Program<'a>, class: ClassId) -> Self {
        let (site, hierarchy) = (program.this_type(class), program.hierarchy(class));
        let object = program.implied_object(class);
        Self {
            program,
            class: Some(class),
            site,
            direct: program.direct_supertypes(site).collect(),
            may_lack_members: hierarchy.may_lack_members,
            owners: hierarchy.all().chain(object).map(|it| (it, program.scope(it))).collect(),
        }
    }

    /// `parts` are class types, and only the first may be other than an interface.
    pub(super) fn of_intersection(program: Program<'a>, parts: Types) -> Self {
        let classes = || parts.iter().filter_map(|part| part.class());
        let mut seen = FxHashSet::default();
        let all = classes()
            .flat_map(|it| program.hierarchy(it).all())
            .chain(program.object().class())
            .filter(|&it| seen.insert(it));
        let captured = (0..).zip(&parts).map(|(serial, &part)| program.capture_as(part, serial));
        Self {
            program,
            class: None,
            site: Ty::intersection(&captured.collect::<Types>()),
            may_lack_members: classes().any(|it| program.may_lack_members(it)),
            owners: all.map(|it| (it, program.scope(it))).collect(),
            direct: parts,
        }
    }

    /// How messages name it.
    pub(super) fn name(&self) -> String {
        match self.class {
            Some(class) => self.program.class_name(class),
            None => self.program.type_name(Ty::intersection(&self.direct)),
        }
    }

    /// Every class, nearest first. An interface has `Object` last, for its public methods.
    pub(super) fn owners(&self) -> impl Iterator<Item = ClassId> {
        self.owners.iter().map(|owner| owner.0)
    }

    /// Those that declare a method of this name.
    pub(super) fn owners_of(&self, name: Name) -> SmallVec<[ClassId; 4]> {
        let declares = |scope: &ClassScope| scope.named(MemberKind::Method, name).next().is_some();
        self.owners.iter().filter(|owner| declares(owner.1)).map(|owner| owner.0).collect()
    }

    /// A method with its types as a member of the site.
    pub(super) fn member(&self, method: &Arc<Method>) -> Arc<Method> {
        self.program.method_in(self.site, method)
    }

    /// Whether `owner` is `Object`, and is here only because an interface has its public methods.
    pub(super) fn is_implied_object(&self, owner: ClassId) -> bool {
        self.class.and_then(|class| self.program.implied_object(class)) == Some(owner)
    }

    /// Whether an ancestor's method is a member of the site, unless something overrides it.
    pub(super) fn can_inherit(&self, method: &Method) -> bool {
        let (program, owner, modifiers) = (self.program, method.id.class, method.modifiers);
        if program.info(owner).is_interface() {
            return crate::classes::is_inheritable(modifiers);
        }
        if self.is_implied_object(owner) {
            return modifiers.contains(Modifiers::PUBLIC);
        }
        let heir = self.class.or_else(|| self.direct.first()?.class());
        !modifiers.contains(Modifiers::PRIVATE)
            && heir.is_some_and(|heir| program.is_inherited(heir, owner, modifiers))
    }
}
