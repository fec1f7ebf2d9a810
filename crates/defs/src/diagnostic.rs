//! What the passes report. A diagnostic holds ids, never text offsets.

use crate::{Code, Name, Site};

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
    /// What a host needs to offer a fix.
    pub remedy: Option<Remedy>,
}

/// What would fix a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Replace the last token of the diagnostic's site with this name.
    Rename(Name),
    /// Delete the diagnostic's site.
    Remove,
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
    /// Add methods with these headers to a class.
    Implement {
        /// The class.
        class: crate::ClassId,
        /// Each header, such as `public int size()`.
        headers: Vec<String>,
    },
}

impl Diagnostic {
    /// A diagnostic with no labels or help.
    pub fn new(code: Code, site: Site, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), site, labels: Vec::new(), help: None, remedy: None }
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

    /// Records the fix.
    pub fn remedy(&mut self, remedy: Remedy) -> &mut Self {
        self.remedy = Some(remedy);
        self
    }
}
