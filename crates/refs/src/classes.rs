//! The one gate to other classes.
//!
//! The queries about classes are private to this module. Everything else asks [`Program`], which
//! answers for the classes declared in the body at hand too, and records each use.

pub(crate) mod access;
pub(crate) mod annotation_shape;
pub(crate) mod cache;
mod cases;
pub(crate) mod facets;
mod function_type;
pub(crate) mod generics;
pub(crate) mod hierarchy;
pub(crate) mod local;
mod members;
pub(crate) mod modules;
mod once_map;
pub(crate) mod overload_index;
mod overriding;
mod packages;
pub(crate) mod signatures;
pub(crate) mod supertypes;
pub(crate) mod uses;
mod visibility;

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use slc_defs::hir::MemberKind;
use slc_defs::{
    ClassId, ClassInfo, ClassScope, Db, Dialect, File, FileScope, KnownClass, MemberId, Name,
    Origin, class_info, class_scope, file_scope,
};

use cache::{ClassAnswers, ClassCache};
pub use function_type::NotFunctional;
use generics::Generics;
use local::{LocalClassData, LocalClasses};
pub(crate) use members::is_inheritable;
use uses::{Facet, Gate};

use crate::{Field, Hierarchy, Method, Signature, Signatures, Supertypes, Ty, TypeLookup};

/// Answers questions about classes, members and types.
///
/// A class declared in a body has no queries of its own, because its supertype may depend on that
/// body's types. Ask about one through [`TypedBody::program`](crate::TypedBody::program).
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The database.
    pub db: &'a dyn Db,
    known: &'a packages::KnownClasses,
    /// What stands in for the queries, if this is for a large batch of checks.
    pub(crate) cache: Option<&'a ClassCache>,
    /// Where uses are recorded, if they are.
    gate: Option<&'a dyn Gate>,
    /// Whether a question about types ran out of steps, if this is for a check.
    exhaustion: Option<&'a Cell<bool>>,
    pub(crate) local_classes: Option<&'a LocalClasses>,
    /// The language in which types are written for the user.
    pub dialect: Dialect,
}

impl<'a> Program<'a> {
    /// The top-level and member classes.
    pub fn new(db: &'a dyn Db) -> Self {
        let known = packages::known_classes(db);
        let (cache, gate, exhaustion, local_classes) = (None, None, None, None);
        Self { db, known, cache, gate, exhaustion, local_classes, dialect: Dialect::Sl }
    }

    /// The same, with its answers kept in `cache`. Salsa does not see what it reads, so no query
    /// may use it.
    pub fn cached(db: &'a dyn Db, cache: &'a ClassCache) -> Self {
        Self { cache: Some(cache), ..Self::new(db) }
    }

    /// The view in which a shared answer is found, which knows nothing of the check at hand.
    pub(crate) fn shared(self) -> Self {
        Self { gate: None, exhaustion: None, local_classes: None, dialect: Dialect::Sl, ..self }
    }

    #[inline]
    fn answers(self, class: ClassId) -> Option<&'a ClassAnswers> {
        Some(self.cache?.classes.get(class))
    }

    pub(crate) fn noting_exhaustion_in(self, exhaustion: &'a Cell<bool>) -> Self {
        Self { exhaustion: Some(exhaustion), ..self }
    }

    /// The same view, which writes types in the language of `file`.
    pub fn for_file(self, file: File) -> Self {
        let is_sl = file.origin(self.db) == Origin::Source(Dialect::Sl);
        Self { dialect: if is_sl { Dialect::Sl } else { Dialect::Java }, ..self }
    }

    pub(crate) fn with_local_classes(self, local_classes: Option<&'a LocalClasses>) -> Self {
        Self { local_classes, ..self }
    }

    pub(crate) fn recording_in(self, gate: &'a dyn Gate) -> Self {
        Self { gate: Some(gate), ..self }
    }

    #[inline]
    pub(crate) fn local(self, class: ClassId) -> Option<&'a LocalClassData> {
        self.local_classes?.get(class)
    }

    /// Notes that the check at hand depends on a facet of `class`, which is the result.
    pub(crate) fn record(self, class: ClassId, facet: Facet) -> ClassId {
        self.gate.inspect(|gate| gate.record(class, facet));
        class
    }

    /// Notes that a question about types was given up, and answered yes.
    pub(crate) fn note_exhaustion(self) {
        self.exhaustion.inspect(|flag| flag.set(true));
    }

    /// Whether a question was given up since this was last asked.
    pub(crate) fn take_exhaustion(self) -> bool {
        self.exhaustion.is_some_and(Cell::take)
    }

    /// The language level, from 8 to 25.
    pub fn release(self) -> u8 {
        self.db.library().language_level()
    }

    /// A library class that the language's rules name.
    #[inline]
    pub fn known(self, class: KnownClass) -> ClassId {
        self.known[class as usize]
    }

    /// A class's header and place.
    #[inline]
    pub fn info(self, class: ClassId) -> &'a ClassInfo {
        self.at_hand(class, |it| &it.info).map_or_else(|| self.find_info(class), Arc::as_ref)
    }

    /// An answer that is cached already, unless the question must be recorded. A local class has none.
    #[inline]
    fn at_hand<T>(
        self,
        class: ClassId,
        slot: impl Fn(&ClassAnswers) -> &OnceLock<T>,
    ) -> Option<&'a T> {
        // A view that lacks a local class may have cached it as missing.
        let is_cached = self.gate.is_none() && self.local(class).is_none();
        slot(self.cache.filter(|_| is_cached)?.classes.existing(class)?).get()
    }

    #[inline(never)]
    fn find_info(self, class: ClassId) -> &'a ClassInfo {
        match (self.local(class), self.gate) {
            (Some(local), _) => &local.info,
            (None, Some(gate)) => gate.info(class),
            (None, None) => match self.answers(class) {
                Some(it) => it.info.get_or_init(|| class_info(self.db, class).clone()),
                None => class_info(self.db, class),
            },
        }
    }

    /// The type of `this` in a class: the class with type parameters for its arguments.
    #[inline]
    pub fn this_type(self, class: ClassId) -> Ty {
        self.at_hand(class, |it| &it.this).map_or_else(|| self.find_this_type(class), |ty| *ty)
    }

    #[inline(never)]
    fn find_this_type(self, class: ClassId) -> Ty {
        match (self.local(class), self.gate) {
            (Some(local), _) => *local.this.get_or_init(|| generics::this_type(self, class)),
            (None, Some(gate)) => gate.this_type(class),
            (None, None) => match self.answers(class) {
                Some(it) => *it.this.get_or_init(|| generics::this_type(self, class)),
                None => generics::this_type(self, class),
            },
        }
    }

    /// The classes that a class directly extends and implements.
    pub fn supertypes(self, class: ClassId) -> &'a Supertypes {
        match (self.local(class), self.gate) {
            (Some(local), _) => {
                local.supertypes.get(|| supertypes::resolve(self, class), Supertypes::cyclic)
            }
            (None, Some(gate)) => gate.supertypes(class),
            (None, None) => {
                let find = || supertypes::class_supertypes(self.db, class);
                let keep = |it: &'a ClassAnswers| it.supertypes.get_or_init(|| find().clone());
                self.answers(class).map_or_else(find, keep)
            }
        }
    }

    /// The bounds of a class's type parameters, and its direct supertypes with their arguments.
    pub fn generics(self, class: ClassId) -> &'a Generics {
        match (self.local(class), self.gate) {
            (Some(local), _) => {
                local.generics.get(|| generics::resolve(self, class), Generics::default)
            }
            (None, Some(gate)) => gate.generics(class),
            (None, None) => {
                let find = || generics::class_generics(self.db, class);
                let keep = |it: &'a ClassAnswers| it.generics.get_or_init(|| find().clone());
                self.answers(class).map_or_else(find, keep)
            }
        }
    }

    /// All of a class's supertypes.
    pub fn hierarchy(self, class: ClassId) -> &'a Hierarchy {
        match (self.local(class), self.gate) {
            (Some(local), _) => local
                .hierarchy
                .get(|| hierarchy::collect(self, class), || Hierarchy::unknown(class)),
            (None, Some(gate)) => gate.hierarchy(class),
            (None, None) => match self.answers(class) {
                Some(it) => it.hierarchy.get_or_init(|| hierarchy::collect(self.shared(), class)),
                None => hierarchy::class_hierarchy(self.db, class),
            },
        }
    }

    /// A class's members as written. A body that reads this is re-typed when any of them changes.
    pub fn scope(self, class: ClassId) -> &'a ClassScope {
        match self.local(class) {
            Some(local) => &local.scope,
            None => match self.answers(self.record(class, Facet::AllMembers)) {
                Some(it) => it.scope.get_or_init(|| class_scope(self.db, class).clone()),
                None => class_scope(self.db, class),
            },
        }
    }

    /// The types of a class's own members. A body that reads this is re-typed when any changes.
    pub fn signatures(self, class: ClassId) -> &'a Signatures {
        match self.local(class) {
            Some(local) => local.signatures.get_or_init(|| signatures::resolve(self, class)),
            None => match self.answers(self.record(class, Facet::AllMembers)) {
                Some(it) => it.signatures.get_or_init(|| signatures::resolve(self.shared(), class)),
                None => signatures::class_signatures(self.db, class),
            },
        }
    }

    /// The nearest field of that name on each path up from `class`, accessible or not.
    pub fn fields_named(self, class: ClassId, name: Name) -> &'a [Field] {
        match (self.local(class), self.gate) {
            (Some(local), _) => local.fields.get(&name).unwrap_or_else(|| {
                local.fields.insert(name, members::find_fields(self, class, name).into_vec())
            }),
            (None, Some(gate)) => gate.fields_named(class, name),
            (None, None) => {
                match self.cache {
                    Some(cache) => cache.classes.get(class).fields.get_or_insert_with(name, || {
                        members::find_fields(self.shared(), class, name)
                    }),
                    None => members::fields_named(self.db, class, name),
                }
            }
        }
    }

    /// The methods of that name that `class` declares or inherits and that nothing overrides,
    /// accessible or not, as they are declared. For [`Name::CONSTRUCTOR`], its constructors.
    pub fn methods_named(self, class: ClassId, name: Name) -> &'a [Arc<Method>] {
        match (self.local(class), self.gate) {
            (Some(local), _) => local.methods.get(&name).unwrap_or_else(|| {
                local.methods.insert(name, members::find_methods(self, class, name).into_vec())
            }),
            (None, Some(gate)) => gate.methods_named(class, name),
            (None, None) => match self.cache {
                Some(cache) => {
                    cache.classes.get(class).methods.get_or_insert_with(name, || {
                        members::find_methods(self.shared(), class, name)
                    })
                }
                None => members::methods_named(self.db, class, name),
            },
        }
    }

    /// What a simple type name means inside a top-level or member class.
    pub(crate) fn type_named(self, class: ClassId, name: Name) -> TypeLookup {
        match (self.gate, self.cache) {
            (Some(gate), _) => gate.type_named(class, name),
            (None, Some(cache)) => *cache
                .classes
                .get(class)
                .types
                .get_or_insert_with(name, || members::find_type(self.shared(), class, name)),
            (None, None) => members::type_named(self.db, class, name),
        }
    }

    /// What a file declares and imports.
    pub fn file_scope(self, file: File) -> &'a FileScope {
        match self.cache {
            Some(cache) => {
                cache.files.get(file).scope.get_or_init(|| file_scope(self.db, file).clone())
            }
            None => file_scope(self.db, file),
        }
    }

    /// The types of one member, an implicit constructor included. This reads [`Self::signatures`].
    pub fn member(self, member: MemberId) -> Option<&'a Signature> {
        let signatures = self.signatures(member.class);
        match self.scope(member.class).position(member.key) {
            Some(position) => signatures.members.get(position),
            None if member.key.kind == MemberKind::Constructor => {
                signatures.implicit_constructor.as_ref()
            }
            None => None,
        }
    }

    /// The class itself, then each class around it.
    pub fn enclosing_classes(self, class: ClassId) -> impl Iterator<Item = ClassId> + 'a {
        std::iter::successors(Some(class), move |&class| self.info(class).outer)
    }
}
