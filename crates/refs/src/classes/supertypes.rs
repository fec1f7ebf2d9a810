//! The classes that `extends` and `implements` clauses name. Type arguments play no part here, or
//! a legal header such as `class A extends B<A.Inherited>` would be a cycle.

use slc_defs::hir::{ClassKind, Placement};
use slc_defs::{ClassId, Db, KnownClass};

use crate::constant::with_stack_room;
use crate::{Program, Resolver};

/// A class's direct supertypes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Supertypes {
    /// Its superclass. `Object`, interfaces and globals have none.
    pub superclass: Option<ClassId>,
    /// The interfaces it implements or extends.
    pub interfaces: Vec<ClassId>,
    /// Whether none is missing because of an error.
    pub is_complete: bool,
    /// The classes that qualify their names, on which it also depends.
    pub(crate) qualifiers: Vec<ClassId>,
    /// Whether finding them needs them.
    pub(crate) is_cyclic: bool,
}

impl Supertypes {
    /// The superclass, then the interfaces.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = ClassId> {
        self.superclass.into_iter().chain(self.interfaces.iter().copied())
    }

    pub(super) fn cyclic() -> Self {
        Self { is_cyclic: true, ..Self::default() }
    }
}

#[salsa::tracked(cycle_result = cyclic)]
pub(super) fn class_supertypes(db: &dyn Db, class: ClassId) -> Supertypes {
    // `extends B.M` needs the supertypes of `B`, and so on.
    with_stack_room(|| resolve(Program::new(db), class))
}

fn cyclic(_: &dyn Db, _: salsa::Id, _: ClassId) -> Supertypes {
    Supertypes::cyclic()
}

/// A name that is no class, or a class of the wrong sort, is left out.
pub(super) fn resolve(program: Program<'_>, class: ClassId) -> Supertypes {
    let info = program.info(class);
    let header = &info.header;
    let (superclass, interface) = match header.kind {
        ClassKind::Class | ClassKind::Compact => (Some(KnownClass::Object), None),
        ClassKind::Enum => (Some(KnownClass::Enum), None),
        ClassKind::Record => (Some(KnownClass::Record), None),
        ClassKind::Annotation => (None, Some(KnownClass::Annotation)),
        ClassKind::Interface | ClassKind::Globals | ClassKind::Unit | ClassKind::Missing => {
            (None, None)
        }
    };
    let mut found = Supertypes {
        superclass: superclass.map(|it| program.known(it)).filter(|&it| it != class),
        interfaces: interface.map(|it| program.known(it)).into_iter().collect(),
        is_complete: header.kind != ClassKind::Missing
            && info.placement != Some(Placement::Anonymous),
        ..Supertypes::default()
    };
    let resolver = Resolver::of_header(program, class);
    let superclass = header.superclass.iter().map(|written| (written, false));
    for (written, is_interface) in superclass.chain(header.interfaces.iter().map(|it| (it, true))) {
        let named = resolver.class_named(written, &mut found.qualifiers);
        match named.filter(|&it| program.info(it).is_interface() == is_interface) {
            None => found.is_complete = false,
            Some(superclass) if !is_interface => found.superclass = Some(superclass),
            Some(repeated) if found.interfaces.contains(&repeated) => {}
            Some(interface) => found.interfaces.push(interface),
        }
    }
    found
}
