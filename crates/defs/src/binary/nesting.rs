//! Which classes a binary name such as `p/A$B` stands for.
//!
//! A `$` may be part of a simple name, so only an `InnerClasses` attribute tells where to split.

use slc_classfile::class::{ClassFile, Header, InnerClass};
use slc_classfile::{ErrorKind, Location, split_internal_name};

use super::{Decoder, intern};
use crate::Name;

/// How many classes may enclose one. The name of a file on disk has room for half as many.
pub(super) const MAX_NESTING: usize = 256;
pub(super) const TOO_DEEP: ErrorKind =
    ErrorKind::Limit { what: "levels of nested classes", limit: MAX_NESTING };

/// Where a class is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nesting {
    TopLevel,
    /// As a member with this simple name.
    Member(Name),
    /// As a local or anonymous class.
    Local,
}

impl Nesting {
    /// What a class's own file says. One that cannot be read is reported when it is decoded.
    pub(crate) fn of(location: &Location<'_>) -> Self {
        let read = || {
            let bytes = location.read().ok()?;
            let header = ClassFile::parse(&bytes).ok()?.header;
            Self::listed(&header, &header.name.to_str())
        };
        read().unwrap_or(Self::TopLevel)
    }

    fn listed(header: &Header<'_>, class: &str) -> Option<Self> {
        let inner = entry_of(header, class)?;
        Some(inner.outer.and(inner.simple_name).map_or(Self::Local, |it| Self::Member(intern(it))))
    }
}

/// What a nested class's file says of the class itself.
pub(super) fn own_entry<'h, 'a>(header: &'h Header<'a>) -> Option<&'h InnerClass<'a>> {
    entry_of(header, &header.name.to_str())
}

/// Scala lists `A$B$C` as the member `C` of `A$B$`, against JLS 13.1. No such name leads to its
/// file, so it counts as top-level, as it does for javac.
fn entry_of<'h, 'a>(header: &'h Header<'a>, class: &str) -> Option<&'h InnerClass<'a>> {
    let inner = header.inner_classes().iter().find(|inner| inner.class == class)?;
    let is_misnamed = inner.outer.zip(inner.simple_name).is_some_and(|(outer, name)| {
        let rest = class.strip_prefix(&*outer.to_str()).and_then(|it| it.strip_prefix('$'));
        rest.is_none_or(|rest| name != rest)
    });
    (!is_misnamed).then_some(inner)
}

impl Decoder<'_> {
    /// The package and simple names of a class, outermost first. A local class has none (JLS 6.7).
    pub(super) fn canonical_name(
        &self,
        class: &str,
    ) -> Option<(Name, impl Iterator<Item = Name> + use<>)> {
        let (package, mut outermost) = split_internal_name(class);
        let (package, folder_length) = (Name::new(&package), class.len() - outermost.len());
        let mut members = Vec::new();
        while outermost.contains('$') {
            // Some compilers do not list every class that they name.
            let listed =
                Nesting::listed(&self.file.header, &class[..folder_length + outermost.len()]);
            match listed.unwrap_or_else(|| self.library.nesting(package, Name::new(outermost))) {
                Nesting::TopLevel => break,
                Nesting::Local => return None,
                Nesting::Member(_) if members.len() == MAX_NESTING => {
                    self.report(TOO_DEEP);
                    return None;
                }
                Nesting::Member(name) => {
                    outermost = outermost.strip_suffix(name.as_str())?.strip_suffix('$')?;
                    members.push(name);
                }
            }
        }
        Some((package, std::iter::once(Name::new(outermost)).chain(members.into_iter().rev())))
    }
}
