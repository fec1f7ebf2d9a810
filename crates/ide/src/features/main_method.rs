//! The `main` that running a file starts (JLS 12.1.4), found without compiling it.

use camino::Utf8Path;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, MemberId, Name, Origin, Site, file_items};
use slc_refs::{Method, Program};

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
    let info = program.info(class);
    let has_instance = || {
        let is_callable = |it: &Method| !it.modifiers.contains(Modifiers::PRIVATE);
        let constructors = program.methods_named(class, Name::CONSTRUCTOR);
        !info.modifiers.is_abstract()
            && info.enclosing_instance().is_none()
            && constructors.iter().any(|it| it.formals.is_empty() && is_callable(it))
    };
    let is_flexible = program.release() >= FLEXIBLE_MAIN_RELEASE || info.is_globals();
    let can_start = |main: &Method| match is_flexible {
        true => main.modifiers.is_static() || has_instance(),
        false => {
            main.formals.len() == 1
                && main.modifiers.contains(Modifiers::PUBLIC | Modifiers::STATIC)
        }
    };
    let mains = program.declared_methods(class, Name::MAIN);
    let mains = mains.filter(|it| program.is_main_candidate(it) && can_start(it));
    mains.max_by_key(|main| main.formals.len()).map(|main| main.id)
}
