//! The `main` that running a file starts (JLS 12.1.4), found without compiling it.

use camino::Utf8Path;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, KnownClass, MemberId, Name, Origin, Site, file_items};
use slc_refs::{Method, Program, Ty};

use crate::{Cancelled, Location, Snapshot};

/// The first release in which `main` may be an instance method, not public, or without parameters.
const FLEXIBLE_MAIN_RELEASE: u8 = 25;

impl Snapshot {
    /// The name of the `main` that a file declares. Of several, it is the one that
    /// [`Build::main_class_of`](crate::Build::main_class_of) chooses.
    pub fn main_method(&self, path: &Utf8Path) -> Result<Option<Location>, Cancelled> {
        self.query_file(path, |db, file| {
            let (program, is_source) = (Program::new(db), file.origin(db) != Origin::Library);
            let classes = file_items(db, file).class_ids.iter().filter(|_| is_source);
            let main = classes.filter_map(|&class| main_of(program, class)).min_by_key(|main| {
                let info = program.info(main.class);
                let is_named_after_file = Some(info.name().as_str()) == path.file_stem();
                (!info.header.kind.is_implicit(), !is_named_after_file, info.outer.is_some())
            });
            db.location(Site::Member(main?))
        })
    }
}

fn main_of(program: Program<'_>, class: ClassId) -> Option<MemberId> {
    let (info, strings) =
        (program.info(class), Ty::from(program.known(KnownClass::String)).array(1));
    let is_callable = |method: &Method| !method.modifiers.contains(Modifiers::PRIVATE);
    let has_instance = || {
        let constructors = program.methods_named(class, Name::CONSTRUCTOR);
        !info.modifiers.is_abstract()
            && info.enclosing_instance().is_none()
            && constructors.iter().any(|it| it.formals.is_empty() && is_callable(it))
    };
    let can_start = |method: &Method| {
        let takes_strings = matches!(*method.formals, [only] if only.ty == strings && !only.is_ref);
        let is_classic =
            takes_strings && method.modifiers.contains(Modifiers::PUBLIC | Modifiers::STATIC);
        let is_flexible = (program.release() >= FLEXIBLE_MAIN_RELEASE || info.is_globals())
            && (takes_strings || method.formals.is_empty())
            && is_callable(method)
            && (method.modifiers.is_static() || has_instance());
        method.result == Ty::VOID && (is_classic || is_flexible)
    };
    let mains = program.declared_methods(class, Name::new("main")).filter(|it| can_start(it));
    mains.max_by_key(|method| method.formals.len()).map(|method| method.id)
}
