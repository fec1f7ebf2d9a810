//! Binary names (JLS 13.1), in the internal form of JVMS 4.2.1.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use slc_defs::hir::{ClassKind, Placement};
use slc_defs::{ClassId, ClassKey, Db, Name, Root, file_items};
use slc_refs::{Program, Ty};

use super::Unit;
use crate::class::HelperClass;

/// The names that have been asked for.
#[derive(Default)]
pub(super) struct Names {
    of_class: FxHashMap<ClassId, Rc<str>>,
    classes: FxHashMap<Rc<str>, ClassId>,
    /// The last number given to a local class, by the class around it and its simple name.
    numbers: FxHashMap<(ClassId, Name), u32>,
    /// The classes that no file declares, with whether each is an interface.
    invented: FxHashMap<ClassId, bool>,
    library: FxHashMap<&'static str, ClassId>,
}

impl Names {
    fn insert(&mut self, class: ClassId, name: &str) -> Rc<str> {
        let name: Rc<str> = name.into();
        self.of_class.insert(class, name.clone());
        self.classes.insert(name.clone(), class);
        name
    }
}

/// The binary name of a top-level or member class, such as `java/util/Map$Entry`.
///
/// The class of a compact source file `Main.java` is `Main`. That of the globals of `Main.sl` is
/// `Main$$Globals`, as the file may declare a class `Main` too.
pub fn binary_name(db: &dyn Db, class: ClassId) -> String {
    let mut name = String::new();
    write_binary_name(Program::new(db), class, &mut name);
    name
}

fn write_binary_name(program: Program<'_>, class: ClassId, name: &mut String) {
    let (db, info) = (program.db, program.info(class));
    if let Some(outer) = info.outer {
        write_binary_name(program, outer, name);
        return name.extend(["$", info.name().as_str()]);
    }
    if info.header.kind == ClassKind::Unit
        && file_items(db, class.file(db)).lowered.header.module.is_some()
    {
        return name.push_str("module-info");
    }
    if info.package != Name::EMPTY {
        name.extend(info.package.as_str().chars().map(|it| if it == '.' { '/' } else { it }));
        name.push('/');
    }
    let stem =
        || class.file(db).path(db).file_stem().unwrap_or_default().replace(['.', ';', '['], "_");
    match info.header.kind {
        ClassKind::Compact => name.push_str(&stem()),
        ClassKind::Globals => name.extend([&stem(), "$$Globals"]),
        ClassKind::Unit => name.push_str("package-info"),
        _ => name.push_str(info.name().as_str()),
    }
}

impl Unit<'_> {
    /// The binary name of any class.
    pub(crate) fn class_name(&self, class: ClassId) -> Rc<str> {
        if let Some(name) = self.names.borrow().of_class.get(&class) {
            return name.clone();
        }
        // A library may name a member class whose file is absent.
        if self.program.info(class).header.kind == ClassKind::Missing {
            self.gaps.note();
        }
        let mut name = String::with_capacity(128);
        write_binary_name(self.program, class, &mut name);
        self.names.borrow_mut().insert(class, &name)
    }

    /// The declared class for which [`Self::class_name`] has given this name.
    pub(crate) fn class_named(&self, name: &str) -> Option<ClassId> {
        let names = self.names.borrow();
        names.classes.get(name).copied().filter(|it| !names.invented.contains_key(it))
    }

    pub(super) fn name_local_class(&self, class: ClassId) {
        let info = self.program_of(class).info(class);
        let Some(outer) = info.outer else { return };
        let name = match info.placement {
            Some(Placement::Member) => format!("{}${}", self.class_name(outer), info.name()),
            _ => self.numbered_name(outer, info.name()),
        };
        self.names.borrow_mut().insert(class, &name);
    }

    fn numbered_name(&self, outer: ClassId, simple: Name) -> String {
        let prefix = self.class_name(outer);
        let Names { numbers, classes, .. } = &mut *self.names.borrow_mut();
        let number = numbers.entry((outer, simple)).or_default();
        loop {
            *number += 1;
            let name = format!("{prefix}${number}{simple}");
            if !classes.contains_key(name.as_str()) {
                return name;
            }
        }
    }

    /// An id for a class that no file declares. `Program` knows nothing of it.
    pub(crate) fn invent_class(&self, name: &str, is_interface: bool) -> ClassId {
        let key = ClassKey::Named { name: Name::new(name), index: u32::MAX };
        let class = ClassId::new(self.program.db, self.file, None, key);
        let mut names = self.names.borrow_mut();
        names.insert(class, name);
        names.invented.insert(class, is_interface);
        class
    }

    /// Adds a helper class, which is numbered as an anonymous class is.
    pub(crate) fn new_helper_class(&self, top_level: ClassId) -> ClassId {
        let id = self.invent_class(&self.numbered_name(top_level, Name::EMPTY), false);
        self.helpers.borrow_mut().push(HelperClass { id, top_level });
        id
    }

    /// An erased type as the source would write it. An invented class has only its binary name.
    pub(crate) fn type_name(&self, ty: Ty) -> String {
        match ty.element().class() {
            Some(class) if self.names.borrow().invented.contains_key(&class) => {
                self.class_name(class).to_string()
            }
            class => class.map_or(self.program, |it| self.program_of(it)).type_name(ty),
        }
    }

    pub(crate) fn is_interface(&self, class: ClassId) -> bool {
        let invented = self.names.borrow().invented.get(&class).copied();
        invented.unwrap_or_else(|| self.program_of(class).info(class).is_interface())
    }

    /// A top-level class of the platform that generated code uses, by its dotted name.
    pub(crate) fn library(&self, path: &'static str) -> Ty {
        let known = self.names.borrow().library.get(path).copied();
        let class = known.unwrap_or_else(|| {
            let (package, name) = path.rsplit_once('.').unwrap_or(("", path));
            let found = self.program.find_class(Root::LIBRARY, Name::new(package), Name::new(name));
            let class = found.unwrap_or_else(|| self.invent_class(&path.replace('.', "/"), false));
            self.names.borrow_mut().library.insert(path, class);
            class
        });
        class.into()
    }
}
