//! What the passes report. A diagnostic holds ids, never text offsets.

use crate::hir::{Modifiers, Span};
use crate::{ClassId, Code, File, KnownClass, MemberId, Name, Site};

/// One error, warning or hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Its kind, which gives its severity.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// Where. If the span's focus is on a later line than its first token, it is shown from the
    /// focus, so that it starts on the line where javac reports it.
    pub site: Site,
    /// Other places involved, in any file.
    pub labels: Vec<(Site, String)>,
    /// What to do about it.
    pub help: Option<String>,
    /// What a host needs to offer fixes, best first.
    pub remedies: Vec<Remedy>,
}

/// A type of the Ref pass, which this crate cannot name. `Ty` converts to it and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeId(pub u64);

/// One way to fix a diagnostic. A span counts from the owner of the diagnostic's site, and the
/// site of a declaration is its name.
///
/// The host makes the edit, and offers none that would be wrong there, as in a library. Fixes that
/// need only the diagnostic's code and place, such as creating a method, have no remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Replace the last token of the diagnostic's site with this name.
    Rename(Name),
    /// Replace some tokens with a text, in which each `…` stands for the next of some other tokens.
    Rewrite(Span, Box<str>, Box<[Span]>),
    /// Delete the statement, case, parameter, annotation, directive or item of a list that has these
    /// tokens, with its separator, and with its clause if that is left empty.
    Remove(Span),
    /// Move the declaration, case or `catch` at the first site above that at the second.
    MoveBefore(Site, Site),
    /// Change the modifiers of a declaration. One for access replaces any other.
    #[allow(missing_docs)]
    Modifiers { of: Site, add: Modifiers, remove: Modifiers },
    /// Change a written type, or that of a declaration.
    Retype(Site, TypeId),
    /// Make an expression fit its place, or else its place fit the expression.
    #[allow(missing_docs)]
    Convert { value: Span, found: TypeId, expected: TypeId },
    /// Catch or declare these exceptions.
    Handle(Box<[TypeId]>),
    /// List the second class in the `permits` clause of the first.
    Permit(ClassId, ClassId),
    /// Add a directive, such as `requires java.sql;`, to the module that a file declares.
    Directive(File, Box<str>),
    /// Give an annotation interface a container, so that it may be repeated.
    MakeRepeatable(ClassId),
    /// Give the container of a repeatable annotation interface something that it lacks.
    #[allow(missing_docs)]
    MendContainer { container: ClassId, repeated: ClassId, need: ContainerNeed },
    /// Override these inherited methods in a class.
    Implement(ClassId, Box<[MemberId]>),
    /// Make this class visible. Only the host knows where else classes are, so it says which
    /// import or root would do, or which class of the package has a similar name.
    ProvideClass {
        /// The package it was sought in, or none for a simple name.
        package: Option<Name>,
        /// Its name.
        name: Name,
        /// A class in scope with a similar name, which `help` already offers.
        similar: Option<Name>,
    },
}

/// What an annotation interface lacks to hold the repeats of another (JLS 9.6.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerNeed {
    /// The element that holds them.
    Value,
    /// This annotation, as the repeated interface has it.
    Annotation(KnownClass),
    /// A default for this element.
    Default(Name),
}

impl Remedy {
    /// Replaces some tokens. An empty text deletes them.
    pub fn replace(span: Span, text: impl Into<Box<str>>) -> Self {
        Self::rewrite(span, text, [])
    }

    /// Puts text around some tokens, which stand where `text` has `…`, as in `new …`.
    pub fn surround(span: Span, text: impl Into<Box<str>>) -> Self {
        Self::rewrite(span, text, [span])
    }

    /// Makes a [`Self::Rewrite`].
    pub fn rewrite(span: Span, text: impl Into<Box<str>>, kept: impl Into<Box<[Span]>>) -> Self {
        Self::Rewrite(span, text.into(), kept.into())
    }

    /// Adds modifiers to a declaration.
    pub fn add_modifiers(of: Site, add: Modifiers) -> Self {
        Self::Modifiers { of, add, remove: Modifiers::empty() }
    }

    /// Takes modifiers from a declaration.
    pub fn remove_modifiers(of: Site, remove: Modifiers) -> Self {
        Self::Modifiers { of, add: Modifiers::empty(), remove }
    }
}

impl Diagnostic {
    /// A diagnostic with no labels or help.
    pub fn new(code: Code, site: Site, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            site,
            labels: Vec::new(),
            help: None,
            remedies: Vec::new(),
        }
    }

    /// Points at another place.
    pub fn label(&mut self, site: Site, message: impl Into<String>) -> &mut Self {
        self.labels.push((site, message.into()));
        self
    }

    /// Says what to do.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a way to fix it, if one is given.
    pub fn remedy(&mut self, remedy: impl Into<Option<Remedy>>) -> &mut Self {
        self.remedies.extend(remedy.into());
        self
    }
}
