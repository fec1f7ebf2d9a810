//! What a class's `extends` and `implements` clauses name.

use slc_defs::hir::{ClassKind, Placement, TypeRef};
use slc_defs::{ClassId, Code, Db, KnownClass, Origin, Owner, Site};

use super::type_lookup::TypeScope;
use crate::constant::with_stack_room;
use crate::findings::{Findings, Keep};
use crate::{Program, Ty};

/// A class's direct supertypes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Supertypes {
    /// Its superclass. `Object`, interfaces and globals have none.
    pub superclass: Option<ClassId>,
    /// The interfaces it implements or extends.
    pub interfaces: Vec<ClassId>,
    /// Whether none is missing because of an error.
    pub is_complete: bool,
    /// The missing ones without their type arguments, if those are the only error.
    pub(crate) erased: Vec<ClassId>,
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

    pub(crate) fn cyclic() -> Self {
        Self { is_cyclic: true, ..Self::default() }
    }
}

#[salsa::tracked(cycle_result = cyclic)]
pub(crate) fn class_supertypes(db: &dyn Db, class: ClassId) -> Supertypes {
    // `extends B.M` needs the supertypes of `B`, and so on.
    with_stack_room(|| resolve_silently(Program::new(db), class))
}

fn cyclic(_: &dyn Db, _: salsa::Id, _: ClassId) -> Supertypes {
    Supertypes::cyclic()
}

pub(crate) fn resolve_silently(program: Program<'_>, class: ClassId) -> Supertypes {
    resolve(program, class, &mut Findings::new(Owner::Class(class), Keep::Nothing))
}

/// Resolves and checks the clauses of a named class.
pub(crate) fn resolve(program: Program<'_>, class: ClassId, findings: &mut Findings) -> Supertypes {
    let info = program.info(class);
    let header = &info.header;
    let object = program.known(KnownClass::Object);
    let mut found = Supertypes {
        superclass: (header.kind == ClassKind::Class && class != object).then_some(object),
        is_complete: header.kind != ClassKind::Unsupported
            && info.placement != Some(Placement::Anonymous),
        ..Supertypes::default()
    };
    let scope = TypeScope::of_header(program, class);
    let mut erased = found.is_complete.then(Vec::new);
    let superclass = header.superclass.iter().map(|written| (written, false));
    for (written, is_interface) in superclass.chain(header.interfaces.iter().map(|it| (it, true))) {
        let ty = program.resolve_type_through(scope, written, findings, &mut found.qualifiers);
        match check_supertype(program, class, ty, written, is_interface, findings) {
            None => {
                found.is_complete = false;
                match (&mut erased, program.erased_class(scope, written)) {
                    (Some(all), Some(class)) => all.push(class),
                    _ => erased = None,
                }
            }
            Some(superclass) if !is_interface => found.superclass = Some(superclass),
            Some(repeated) if found.interfaces.contains(&repeated) => {
                let message = format!("`{}` is listed twice", program.class_name(repeated));
                findings.report(Code::InvalidSupertype, written.span, message).help("remove one");
            }
            Some(interface) => found.interfaces.push(interface),
        }
    }
    Supertypes { erased: erased.unwrap_or_default(), ..found }
}

/// The class that `ty` is, if it is of the right sort to be a supertype of `class`.
pub(crate) fn check_supertype(
    program: Program<'_>,
    class: ClassId,
    ty: Ty,
    written: &TypeRef,
    wants_interface: bool,
    findings: &mut Findings,
) -> Option<ClassId> {
    let mut report = |message: &str, help: Option<&str>| {
        let message = format!("`{}` {message}", program.type_name(ty));
        let error = findings.report(Code::InvalidSupertype, written.span, message);
        error.help = help.map(str::to_owned);
        error.labels.extend(ty.class().map(|it| (Site::Class(it), "declared here".to_owned())));
    };
    let Some(supertype) = ty.class() else {
        if !ty.is_error() {
            report("is not a class or an interface", None);
        }
        return None;
    };
    let info = program.info(supertype);
    if info.is_interface() != wants_interface {
        if info.is_interface() {
            report("is an interface, so a class cannot extend it", Some("write `implements`"));
        } else {
            report(
                "is not an interface",
                Some("only a class inherits from a class, with `extends`"),
            );
        }
        return None;
    }
    let is_special = [KnownClass::Enum, KnownClass::Record].map(|known| program.known(known));
    if info.modifiers.is_final() && !info.is_interface() {
        report("is final, so no class can extend it", None);
    } else if is_special.contains(&supertype)
        && class.file(program.db).origin(program.db) != Origin::Library
    {
        report("cannot be extended directly", None);
    }
    Some(supertype)
}
