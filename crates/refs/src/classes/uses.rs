//! The record of what a check asked about other classes.
//!
//! It doubles as a cache: a check asks the same few questions again and again, and only the first
//! needs to reach salsa.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{ClassId, ClassInfo, Name};

use crate::{Field, Generics, Hierarchy, Method, Program, Supertypes, Ty, TypeLookup};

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
    /// The annotations of its members. No outline has them, so any edit of its file may change them.
    Annotations,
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
    fn this_type(&self, class: ClassId) -> Ty;
    fn supertypes(&self, class: ClassId) -> &Supertypes;
    fn generics(&self, class: ClassId) -> &Generics;
    fn hierarchy(&self, class: ClassId) -> &Hierarchy;
    fn fields_named(&self, class: ClassId, name: Name) -> &[Field];
    fn methods_named(&self, class: ClassId, name: Name) -> &[Arc<Method>];
    fn type_named(&self, class: ClassId, name: Name) -> TypeLookup;
    fn record(&self, class: ClassId, facet: Facet);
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
    /// What answers a question the first time.
    source: Program<'db>,
    headers: RefCell<FxHashMap<ClassId, Header<'db>>>,
    members: RefCell<FxHashMap<(ClassId, Name), Named<'db>>>,
    types: RefCell<FxHashMap<(ClassId, Name), Option<TypeLookup>>>,
    others: RefCell<FxHashSet<Use>>,
    /// The class that was last asked about, which is nearly always the next one too.
    latest: Cell<Option<(ClassId, &'db ClassInfo)>>,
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

impl<'db> Recorder<'db> {
    pub(crate) fn new(source: Program<'db>) -> Self {
        Self {
            source,
            headers: RefCell::default(),
            members: RefCell::default(),
            types: RefCell::default(),
            others: RefCell::default(),
            latest: Cell::default(),
            exhaustion: Cell::default(),
        }
    }

    /// A view of the program whose questions are recorded here.
    pub(crate) fn program(&self) -> Program<'_> {
        self.source.recording_in(self).noting_exhaustion_in(&self.exhaustion)
    }

    /// Everything that was asked, in no order.
    pub(crate) fn into_uses(self) -> impl Iterator<Item = Use> {
        let headers = self.headers.into_inner().into_keys().map(|class| (class, Facet::Header));
        let members = self.members.into_inner().into_keys();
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
        let info = cached(&self.headers, class, |it| &mut it.info, || self.source.info(class));
        self.latest.set(Some((class, info)));
        info
    }

    fn this_type(&self, class: ClassId) -> Ty {
        cached(&self.headers, class, |it| &mut it.this, || self.source.this_type(class))
    }

    fn supertypes(&self, class: ClassId) -> &Supertypes {
        cached(&self.headers, class, |it| &mut it.supertypes, || self.source.supertypes(class))
    }

    fn generics(&self, class: ClassId) -> &Generics {
        cached(&self.headers, class, |it| &mut it.generics, || self.source.generics(class))
    }

    fn hierarchy(&self, class: ClassId) -> &Hierarchy {
        cached(&self.headers, class, |it| &mut it.hierarchy, || self.source.hierarchy(class))
    }

    fn fields_named(&self, class: ClassId, name: Name) -> &[Field] {
        let find = || self.source.fields_named(class, name);
        cached(&self.members, (class, name), |it| &mut it.fields, find)
    }

    fn methods_named(&self, class: ClassId, name: Name) -> &[Arc<Method>] {
        let find = || self.source.methods_named(class, name);
        cached(&self.members, (class, name), |it| &mut it.methods, find)
    }

    fn type_named(&self, class: ClassId, name: Name) -> TypeLookup {
        cached(&self.types, (class, name), |it| it, || self.source.type_named(class, name))
    }

    fn record(&self, class: ClassId, facet: Facet) {
        self.others.borrow_mut().insert(Use { class, facet });
    }
}
