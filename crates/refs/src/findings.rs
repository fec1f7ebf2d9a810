//! Where resolution puts what it finds: diagnostics always, and links when they are wanted.

use slc_defs::hir::{Ident, LocalId, Span, TokenIndex};
use slc_defs::{ClassId, Code, Diagnostic, MemberId, Name, Owner, Severity, Site};

use crate::{Ty, TypeVariable};

/// What an identifier names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A local variable or parameter of the link's owner.
    Local(LocalId),
    /// A field, global, method or constructor.
    Member(MemberId),
    /// A class or interface.
    Class(ClassId),
    /// A type parameter.
    TypeVariable(TypeVariable),
    /// A package, by its dotted name.
    Package(Name),
    /// A label, declared at this token of the link's owner.
    Label(TokenIndex),
    /// The `length` or `clone` of an array.
    ArrayMember,
    /// Nothing.
    Unresolved,
    /// An error elsewhere leaves it open: its receiver has no class, or no overload fits best.
    Undecided,
}

/// One use of a name. Declarations have none.
///
/// The class name in `new C()` has two, to the class and then to the constructor. The keyword of
/// `this(…)` or `super(…)` links to a constructor. A static import has one for each member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// What `name`'s token counts from.
    pub owner: Owner,
    /// The identifier.
    pub name: Ident,
    /// What it names.
    pub target: Target,
    /// A variable's type, a method's result, or the class itself.
    pub ty: Ty,
    /// The class it is used from.
    pub from: Option<ClassId>,
    /// Whether it may be used from there.
    pub is_accessible: bool,
}

/// How much a resolution keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only its result: another query reports the errors, so suggestions are not worth finding.
    Nothing,
    Diagnostics,
    Links,
}

/// Collects diagnostics and links.
pub(crate) struct Findings {
    /// What spans count from at present.
    pub(crate) owner: Owner,
    pub(crate) keep: Keep,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Errors that stand only if the file nowhere writes this name, which one body cannot know.
    pub(crate) unless_named: Vec<(Name, Diagnostic)>,
    pub(crate) links: Vec<Link>,
    /// Whether some name meant nothing, reported or not.
    saw_unresolved: bool,
    /// Whether an error has been reported.
    pub(crate) has_errors: bool,
}

impl Findings {
    pub(crate) fn new(owner: Owner, keep: Keep) -> Self {
        Self {
            owner,
            keep,
            diagnostics: Vec::new(),
            unless_named: Vec::new(),
            links: Vec::new(),
            saw_unresolved: false,
            has_errors: false,
        }
    }

    /// Findings that are not wanted, for resolving something in `class`.
    pub(crate) fn silent(class: ClassId) -> Self {
        Self::new(Owner::Class(class), Keep::Nothing)
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.keep == Keep::Nothing
    }

    /// Whether every name had a meaning, and nothing was wrong.
    pub(crate) fn is_clean(&self) -> bool {
        !self.has_errors && !self.saw_unresolved
    }

    pub(crate) fn site(&self, span: Span) -> Site {
        Site::Tokens(self.owner, span)
    }

    /// Reports a diagnostic of any severity at some tokens of the present owner.
    pub(crate) fn report(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.report_at(code, self.site(span), message)
    }

    pub(crate) fn report_at(
        &mut self,
        code: Code,
        site: Site,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.add(Diagnostic::new(code, site, message))
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.has_errors |= diagnostic.code.severity() == Severity::Error;
        self.diagnostics.push_mut(diagnostic)
    }

    /// Reports that a question about types was given up.
    pub(crate) fn report_exhaustion(&mut self, span: Span) {
        self.report(Code::Limit, span, "comparing the types here takes more steps than slc allows")
            .help("a type that expands for ever causes this; write simpler type arguments");
    }

    pub(crate) fn link(&mut self, name: Ident, target: Target, ty: Ty, from: Option<ClassId>) {
        self.saw_unresolved |= matches!(target, Target::Unresolved | Target::Undecided);
        if self.keep == Keep::Links && name.name != Name::EMPTY {
            self.links.push(Link {
                owner: self.owner,
                name,
                target,
                ty,
                from,
                is_accessible: true,
            });
        }
    }

    /// Marks the latest link, if it is that of `name`, as one that may not be used.
    pub(crate) fn deny(&mut self, name: Option<Ident>) {
        if let Some(link) = self.links.last_mut().filter(|link| Some(link.name) == name) {
            link.is_accessible = false;
        }
    }
}

/// A number and its noun, such as `1 argument` or `2 arguments`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
