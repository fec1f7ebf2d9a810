//! One view of every class: those that queries describe, and those declared in the body at hand.

use std::cell::RefCell;
use std::sync::Arc;

use slc_defs::hir::MemberKind;
use slc_defs::{
    ClassId, ClassInfo, ClassScope, Db, KnownClass, MemberId, Name, class_info, class_scope,
};

use crate::local_classes::{LocalClassData, LocalClasses};
use crate::resolve::{hierarchy, members, signatures, supertypes};
use crate::{Field, Hierarchy, Method, Signature, Signatures, Supertypes};

/// Answers questions about classes, members and types.
///
/// A class declared in a body has no queries of its own, because its supertype may depend on that
/// body's types. Ask about one through [`TypedBody::program`](crate::TypedBody::program).
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The database.
    pub db: &'a dyn Db,
    known: &'a [(ClassId, KnownClass)],
    /// The class whose code is at hand. Most questions are about it, and need not go through salsa.
    home: Option<(ClassId, &'a ClassInfo)>,
    pub(crate) local_classes: Option<&'a LocalClasses>,
    /// Where to note each class in which a member is sought.
    pub(crate) receivers: Option<&'a RefCell<Vec<ClassId>>>,
}

impl<'a> Program<'a> {
    /// The top-level and member classes.
    pub fn new(db: &'a dyn Db) -> Self {
        Self::with_local_classes(db, None)
    }

    pub(crate) fn with_local_classes(db: &'a dyn Db, classes: Option<&'a LocalClasses>) -> Self {
        Self {
            db,
            known: db.library().known(db),
            home: None,
            local_classes: classes,
            receivers: None,
        }
    }

    /// The same view, for asking much about `class`.
    pub(crate) fn at_home_in(self, class: ClassId) -> Self {
        Self { home: Some((class, self.info(class))), ..self }
    }

    pub(crate) fn local(self, class: ClassId) -> Option<&'a LocalClassData> {
        self.local_classes?.get(class)
    }

    /// A library class that the language's rules name.
    pub fn known(self, class: KnownClass) -> ClassId {
        self.known[class as usize].0
    }

    /// A class's header and place.
    pub fn info(self, class: ClassId) -> &'a ClassInfo {
        match self.home {
            Some((home, info)) if home == class => info,
            _ => self.local(class).map_or_else(|| class_info(self.db, class), |local| &local.info),
        }
    }

    /// A class's members as written. A body that reads this is re-typed when any of them changes.
    pub fn scope(self, class: ClassId) -> &'a ClassScope {
        self.local(class).map_or_else(|| class_scope(self.db, class), |local| &local.scope)
    }

    /// A class's direct supertypes.
    pub fn supertypes(self, class: ClassId) -> &'a Supertypes {
        match self.local(class) {
            Some(local) => local.supertypes(|| supertypes::resolve_silently(self, class)),
            None => supertypes::class_supertypes(self.db, class),
        }
    }

    /// All of a class's supertypes.
    pub fn hierarchy(self, class: ClassId) -> &'a Hierarchy {
        match self.local(class) {
            Some(local) => local.hierarchy.get_or_init(|| hierarchy::collect(self, class)),
            None => hierarchy::class_hierarchy(self.db, class),
        }
    }

    /// The types of a class's own members. A body that reads this is re-typed when any changes.
    pub fn signatures(self, class: ClassId) -> &'a Signatures {
        match self.local(class) {
            Some(local) => {
                local.signatures.get_or_init(|| signatures::resolve_silently(self, class))
            }
            None => signatures::class_signatures(self.db, class),
        }
    }

    /// The nearest field of that name on each path up from `class`, accessible or not.
    pub fn fields_named(self, class: ClassId, name: Name) -> &'a [Field] {
        match self.local(class) {
            Some(local) => local.fields.get(&name).unwrap_or_else(|| {
                local.fields.insert(name, members::find_fields(self, class, name).into_vec())
            }),
            None => match self.db.checks_once().then(|| self.declared_field(class, name)).flatten()
            {
                Some(own) => std::slice::from_ref(own),
                None => members::fields_named(self.db, self.note_receiver(class), name),
            },
        }
    }

    /// The methods of that name that `class` declares or inherits and that nothing overrides,
    /// accessible or not. For [`Name::CONSTRUCTOR`], its constructors.
    pub fn methods_named(self, class: ClassId, name: Name) -> &'a [Arc<Method>] {
        match self.local(class) {
            Some(local) => local.methods.get(&name).unwrap_or_else(|| {
                local.methods.insert(name, members::find_methods(self, class, name).into_vec())
            }),
            None => members::methods_named(self.db, self.note_receiver(class), name),
        }
    }

    fn note_receiver(self, class: ClassId) -> ClassId {
        // Repeats are harmless, so only the latest few are searched.
        if let Some(mut noted) = self.receivers.map(RefCell::borrow_mut)
            && !noted.iter().rev().take(16).any(|&other| other == class)
        {
            noted.push(class);
        }
        class
    }

    /// The types of one member, a default constructor included. This reads [`Self::signatures`].
    pub fn member(self, member: MemberId) -> Option<&'a Signature> {
        let signatures = self.signatures(member.class);
        match self.scope(member.class).position(member.key) {
            Some(position) => signatures.members.get(position),
            None if member.key.kind == MemberKind::Constructor => {
                signatures.default_constructor.as_ref()
            }
            None => None,
        }
    }

    /// The class itself, then each class around it.
    pub fn enclosing_classes(self, class: ClassId) -> impl Iterator<Item = ClassId> + 'a {
        std::iter::successors(Some(class), move |&class| self.info(class).outer)
    }
}
