//! Decodes class files into the declarations that lowering gives for source.
//!
//! Types come out as [`ElementRef::Binary`](crate::hir::ElementRef::Binary) and
//! [`ElementRef::Variable`](crate::hir::ElementRef::Variable), and every token is zero.

mod annotations;
mod header;
mod members;
mod modifiers;
mod nesting;
mod print;
#[cfg(test)]
mod tests;
mod types;

pub(crate) use nesting::Nesting;
use nesting::{MAX_NESTING, TOO_DEEP, own_entry};
pub(crate) use print::outline_text;
use slc_classfile::class::{ClassFile, PoolString};
use slc_classfile::{ErrorKind, Location, split_internal_name};

use crate::hir::{ClassKind, Context, Ident, Placement};
use crate::{ClassId, ClassInfo, ClassKey, ClassOutline, Db, Library, Name, Surroundings, library};

type Result<T> = std::result::Result<T, ErrorKind>;

/// One class file, with the library that holds the classes that it names.
struct Decoder<'a> {
    library: &'a Library,
    location: Location<'a>,
    file: ClassFile<'a>,
}

/// Describes a library class. One that cannot be read is reported, and counts as missing.
pub(crate) fn class_info(db: &dyn Db, class: ClassId) -> ClassInfo {
    let ClassKey::Named { name, .. } = class.key(db) else { return ClassInfo::missing() };
    let surroundings = class.container(db).map(|outer| Surroundings {
        outer,
        // An interface implies no modifier here: Scala's traits have inner and private classes.
        outer_kind: ClassKind::Class,
        placement: Placement::Member,
        context: Context::Instance,
    });
    let member = |name| {
        (name, ClassId::new(db, class.file(db), Some(class), ClassKey::Named { name, index: 0 }))
    };
    let info = decode(db, class, |decoder, package| {
        let member_classes: Vec<_> = decoder.member_classes().map(member).collect();
        Ok(ClassInfo::new(&decoder.header(name)?, package, surroundings, &member_classes))
    });
    info.unwrap_or_else(ClassInfo::missing)
}

/// The fields, methods and constructors of a library class.
pub(crate) fn class_outline(db: &dyn Db, class: ClassId) -> ClassOutline {
    decode(db, class, |decoder, _| decoder.outline()).unwrap_or_else(|| {
        db.library().note_lost_members(class);
        ClassOutline::default()
    })
}

/// Lists a fault of a library class's file that shows only when its names are resolved.
pub fn report_class_file(db: &dyn Db, class: ClassId, fault: ErrorKind) {
    let (library, (package, name)) = (db.library(), binary_name(db, class));
    if let Some(location) = library.class_path.find(package.as_str(), &name) {
        library.report(location.error(fault));
    }
}

/// The package of a class, and the rest of its binary name (JLS 13.1).
fn binary_name(db: &dyn Db, class: ClassId) -> (Name, String) {
    match (class.container(db), class.key(db)) {
        (Some(outer), ClassKey::Named { name, .. }) => {
            let (package, outer) = binary_name(db, outer);
            (package, format!("{outer}${name}"))
        }
        _ => {
            let (package, name) = library::top_level_class_of(db, class.file(db));
            (package, name.as_str().to_owned())
        }
    }
}

/// The header and the members are decoded apart, and must come from the same bytes.
#[salsa::tracked(no_eq)]
fn class_bytes(db: &dyn Db, class: ClassId) -> Option<Vec<u8>> {
    let (library, (package, name)) = (db.library(), binary_name(db, class));
    let bytes = library.class_path.find(package.as_str(), &name)?.read();
    bytes.map_err(|error| library.report(error)).ok()
}

/// Runs `read` on a class's file and package, and reports any failure.
fn decode<T>(
    db: &dyn Db,
    class: ClassId,
    read: impl FnOnce(&Decoder<'_>, Name) -> Result<T>,
) -> Option<T> {
    let bytes = class_bytes(db, class).as_deref()?;
    let (library, (package, name)) = (db.library(), binary_name(db, class));
    let location = library.class_path.find(package.as_str(), &name)?;
    let file =
        ClassFile::parse(bytes).map_err(|fault| library.report(location.error(fault))).ok()?;
    let decoder = Decoder { library, location, file };
    let declared = decoder.file.header.name.to_str();
    let (declared_package, declared_name) = split_internal_name(&declared);
    let mut enclosing = std::iter::successors(class.container(db), |it| it.container(db));
    let decoded = if declared_package != package.as_str() || declared_name != name {
        Err(ErrorKind::Corrupt("it holds a class with another name or package"))
    } else if decoder.file.uses_previews() && !library.grants().previews {
        Err(ErrorKind::Preview)
    } else if enclosing.nth(MAX_NESTING).is_some() {
        Err(TOO_DEEP)
    } else {
        read(&decoder, package)
    };
    decoded.map_err(|fault| decoder.report(fault)).ok()
}

impl Decoder<'_> {
    fn report(&self, fault: ErrorKind) {
        self.library.report(self.location.error(fault));
    }
}

fn intern(text: PoolString<'_>) -> Name {
    Name::new(&text.to_str())
}

fn ident(name: Name) -> Ident {
    Ident { name, token: 0 }
}
