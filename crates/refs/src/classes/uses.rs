//! The record of what a check asked about other classes.
//!
//! It doubles as a cache: a check asks the same few questions again and again, and only the first
//! needs to reach salsa.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::Arc;

use elsa::FrozenMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use slc_defs::{ClassId, ClassInfo, Db, Name, class_info};

use super::generics::{self, Generics};
use super::{hierarchy, members, supertypes};
use crate::{Field, Hierarchy, Method, Program, Supertypes, Ty, TypeLookup};

/// A part of a class that code can depend on. Each includes what the class inherits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facet {
    /// Its modifiers, type parameters, supertypes and member classes.
    Header,
    /// Its fields and methods of one name, with their constant values.
    Member(Name),
    /// The method that a lambda would implement.
    FunctionType,
    /// Its enum constants or permitted subclasses.
    Cases,
    /// Its record components.
    Components,
    /// Its elements and meta-annotations, if it is an annotation interface.
    AnnotationShape,
    /// Every member.
    AllMembers,
}

/// A facet of a top-level or member class that a check read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The class.
    pub class: ClassId,
    /// The facet.
    pub facet: Facet,
}

/// A [`Recorder`] without its lifetime, so that a [`Program`] can be shorter-lived than it.
pub(crate) trait Gate {
    fn info(&self, class: ClassId) -> &ClassInfo;
    fn this_type(&self, program: Program<'_>, class: ClassId) -> Ty;
    fn supertypes(&self, class: ClassId) -> &Supertypes;
    fn generics(&self, class: ClassId) -> &Generics;
    fn hierarchy(&self, class: ClassId) -> &Hierarchy;
    fn fields_named(&self, class: ClassId, name: Name) -> &[Field];
    fn methods_named(&self, class: ClassId, name: Name) -> &[Arc<Method>];
    fn type_named(&self, class: ClassId, name: Name) -> TypeLookup;
    fn record(&self, class: ClassId, facet: Facet);
    /// Whether a question about types ran out of steps.
    fn exhaustion(&self) -> &Cell<bool>;
}

#[derive(Clone, Copy, Default)]
struct Header<'db> {
    info: Option<&'db ClassInfo>,
    this: Option<Ty>,
    supertypes: Option<&'db Supertypes>,
    generics: Option<&'db Generics>,
    hierarchy: Option<&'db Hierarchy>,
}

#[derive(Clone, Copy, Default)]
struct Named<'db> {
    fields: Option<&'db [Field]>,
    methods: Option<&'db [Arc<Method>]>,
}

/// The answers that one check has had. It must not outlive the query that it serves.
pub(crate) struct Recorder<'db> {
    db: &'db dyn Db,
    headers: RefCell<FxHashMap<ClassId, Header<'db>>>,
    members: RefCell<FxHashMap<(ClassId, Name), Named<'db>>>,
    types: RefCell<FxHashMap<(ClassId, Name), Option<TypeLookup>>>,
    others: RefCell<FxHashSet<Use>>,
    /// The class that was last asked about, which is nearly always the next one too.
    latest: Cell<Option<(ClassId, &'db ClassInfo)>>,
    /// With no later check to serve, fields are found anew, which is quicker than a query.
    unkept_fields: Option<FrozenMap<(ClassId, Name), Vec<Field>, FxBuildHasher>>,
    exhaustion: Cell<bool>,
}

/// The answer in a slot of `table`, which is not borrowed while the answer is found.
fn cached<K: Copy + Eq + Hash, V: Default, T: Copy>(
    table: &RefCell<FxHashMap<K, V>>,
    key: K,
    slot: impl Fn(&mut V) -> &mut Option<T>,
    find: impl FnOnce() -> T,
) -> T {
    let known = table.borrow_mut().get_mut(&key).and_then(|entry| *slot(entry));
    known.unwrap_or_else(|| {
        let found = find();
        *slot(table.borrow_mut().entry(key).or_default()).insert(found)
    })
}

fn with_room<K, V>(capacity: usize) -> FxHashMap<K, V> {
    FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher)
}

impl<'db> Recorder<'db> {
    pub(crate) fn new(db: &'db dyn Db) -> Self {
        Self::with_capacity(db, 0)
    }

    /// One that expects questions about this many classes.
    pub(crate) fn with_capacity(db: &'db dyn Db, classes: usize) -> Self {
        Self {
            db,
            headers: RefCell::new(with_room(classes)),
            members: RefCell::new(with_room(2 * classes)),
            types: RefCell::new(with_room(classes)),
            others: RefCell::default(),
            latest: Cell::default(),
            unkept_fields: db.checks_once().then(FrozenMap::default),
            exhaustion: Cell::default(),
        }
    }

    /// A view of the program whose questions are recorded here.
    pub(crate) fn program(&self) -> Program<'_> {
        Program::new(self.db).recording_in(self)
    }

    /// Everything that was asked, in no order.
    pub(crate) fn into_uses(self) -> impl Iterator<Item = Use> {
        let headers = self.headers.into_inner().into_keys().map(|class| (class, Facet::Header));
        let unkept = self.unkept_fields.into_iter().flat_map(|it| it.into_map().into_keys());
        let members = self.members.into_inner().into_keys().chain(unkept);
        let members = members.map(|(class, name)| (class, Facet::Member(name)));
        let asked = headers.chain(members).map(|(class, facet)| Use { class, facet });
        asked.chain(self.others.into_inner())
    }
}

impl Gate for Recorder<'_> {
    fn info(&self, class: ClassId) -> &ClassInfo {
        if let Some((latest, info)) = self.latest.get()
            && latest == class
        {
            return info;
        }
        let info = cached(&self.headers, class, |it| &mut it.info, || class_info(self.db, class));
        self.latest.set(Some((class, info)));
        info
    }

    fn this_type(&self, program: Program<'_>, class: ClassId) -> Ty {
        cached(&self.headers, class, |it| &mut it.this, || generics::this_type(program, class))
    }

    fn supertypes(&self, class: ClassId) -> &Supertypes {
        let find = || supertypes::class_supertypes(self.db, class);
        cached(&self.headers, class, |it| &mut it.supertypes, find)
    }

    fn generics(&self, class: ClassId) -> &Generics {
        let find = || generics::class_generics(self.db, class);
        cached(&self.headers, class, |it| &mut it.generics, find)
    }

    fn hierarchy(&self, class: ClassId) -> &Hierarchy {
        let find = || hierarchy::class_hierarchy(self.db, class);
        cached(&self.headers, class, |it| &mut it.hierarchy, find)
    }

    fn fields_named(&self, class: ClassId, name: Name) -> &[Field] {
        if let Some(found) = &self.unkept_fields {
            return found.get(&(class, name)).unwrap_or_else(|| {
                found.insert(
                    (class, name),
                    members::find_fields(Program::new(self.db), class, name).into_vec(),
                )
            });
        }
        let find = || members::fields_named(self.db, class, name);
        cached(&self.members, (class, name), |it| &mut it.fields, find)
    }

    fn methods_named(&self, class: ClassId, name: Name) -> &[Arc<Method>] {
        let find = || members::methods_named(self.db, class, name);
        cached(&self.members, (class, name), |it| &mut it.methods, find)
    }

    fn type_named(&self, class: ClassId, name: Name) -> TypeLookup {
        cached(&self.types, (class, name), |it| it, || members::type_named(self.db, class, name))
    }

    fn record(&self, class: ClassId, facet: Facet) {
        self.others.borrow_mut().insert(Use { class, facet });
    }

    fn exhaustion(&self) -> &Cell<bool> {
        &self.exhaustion
    }
}
