//! What is known of a class without its fields and methods.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::hir::{ClassHeader, ClassKind, Context, Modifiers, Placement};
use crate::{ClassId, Db, Name, binary, file_items};

/// A class's header, its place, and its member classes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassInfo {
    /// The header as written.
    pub header: ClassHeader,
    /// Its modifiers, with those that its kind and place imply.
    pub modifiers: Modifiers,
    /// Its package.
    pub package: Name,
    /// Where it stands. A top-level class has neither this nor `outer`.
    pub placement: Option<Placement>,
    /// The class directly around it.
    pub outer: Option<ClassId>,
    /// The context of the code that declares it, which is `Static` for a static class.
    pub context: Context,
    /// Its member classes, the first of each name.
    pub member_classes: FxHashMap<Name, ClassId>,
}

/// What surrounds a class that is not top-level.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// The class directly around it.
    pub outer: ClassId,
    /// That class's sort.
    pub outer_kind: ClassKind,
    /// Where it stands.
    pub placement: Placement,
    /// The context of the code that declares it.
    pub context: Context,
}

impl ClassInfo {
    /// Describes a class, given its member classes in source order.
    pub fn new(
        header: &ClassHeader,
        package: Name,
        surroundings: Option<Surroundings>,
        member_classes: &[(Name, ClassId)],
    ) -> Self {
        let mut modifiers = header.modifiers;
        let is_interface = header.kind.is_interface();
        modifiers.set(Modifiers::ABSTRACT, is_interface || modifiers.is_abstract());
        match header.kind {
            ClassKind::Enum if modifiers.contains(Modifiers::SPECIALIZED) => {
                modifiers |= Modifiers::SEALED;
            }
            ClassKind::Enum | ClassKind::Record | ClassKind::Compact => {
                modifiers |= Modifiers::FINAL
            }
            _ => {}
        }
        let mut context = Context::Static;
        if let Some(around) = surroundings {
            if around.placement == Placement::Member && around.outer_kind.is_interface() {
                modifiers = (modifiers - Modifiers::ACCESS) | Modifiers::PUBLIC | Modifiers::STATIC;
            }
            if header.kind != ClassKind::Class {
                modifiers |= Modifiers::STATIC;
            }
            if !modifiers.is_static() {
                context = around.context;
            }
        }
        Self {
            header: header.clone(),
            modifiers,
            package,
            placement: surroundings.map(|around| around.placement),
            outer: surroundings.map(|around| around.outer),
            context,
            member_classes: member_classes.iter().rev().copied().collect(),
        }
    }

    /// What stands for a class that no longer exists. Nothing is reported about its uses.
    pub fn missing() -> Self {
        let header = ClassHeader {
            modifiers: Modifiers::PUBLIC,
            ..ClassHeader::unnamed(ClassKind::Missing, 0)
        };
        Self::new(&header, Name::EMPTY, None, &[])
    }

    /// Its simple name, which is empty for an anonymous class and for globals.
    pub fn name(&self) -> Name {
        self.header.name.name
    }

    /// Whether it is an interface.
    pub fn is_interface(&self) -> bool {
        self.header.kind.is_interface()
    }

    /// Whether it is an enum. The class body of a constant is not.
    pub fn is_enum(&self) -> bool {
        self.header.kind == ClassKind::Enum
    }

    /// Whether it holds a file's globals.
    pub fn is_globals(&self) -> bool {
        self.header.kind == ClassKind::Globals
    }

    /// The class whose instance each of its objects is tied to, if it is an inner class.
    pub fn enclosing_instance(&self) -> Option<ClassId> {
        self.outer.filter(|_| self.context == Context::Instance)
    }
}

/// Describes a top-level or member class.
#[salsa::tracked]
pub fn class_info(db: &dyn Db, class: ClassId) -> Arc<ClassInfo> {
    Arc::new(describe(db, class))
}

fn describe(db: &dyn Db, class: ClassId) -> ClassInfo {
    if class.is_binary(db) {
        return binary::class_info(db, class);
    }
    let items = file_items(db, class.file(db));
    let Some(lowered) = items.class(class) else { return ClassInfo::missing() };
    let surroundings = lowered.parent.map(|parent| Surroundings {
        outer: items.class_ids[parent as usize],
        outer_kind: items.lowered.classes[parent as usize].decl.header.kind,
        placement: Placement::Member,
        context: Context::Instance,
    });
    ClassInfo::new(&lowered.decl.header, items.package, surroundings, items.member_classes(class))
}
