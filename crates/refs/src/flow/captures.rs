//! The locals that must be effectively final: those that a class, a lambda or a guard uses from the
//! code around it, and those that a `try` closes (JLS 8.1.3, 14.11.1, 14.20.3, 15.27.2).

use slc_defs::Code;
use slc_defs::hir::{ExprId, LocalId, Modifiers, Span, TokenIndex};

use super::Flow;
use crate::Meaning;

/// What needs a variable to keep its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Capturer {
    Class,
    Lambda,
    Guard,
    Resource,
}

impl Capturer {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Lambda => "lambda",
            Self::Guard => "guard",
            Self::Resource => "`try`",
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Class | Self::Lambda => "capture",
            Self::Guard => "use",
            Self::Resource => "close",
        }
    }

    fn code(self) -> Code {
        if self == Self::Resource { Code::InvalidResource } else { Code::InvalidCapture }
    }
}

/// A class, lambda or guard, which captures the variables declared before its first token.
#[derive(Clone, Copy)]
pub(super) struct Boundary {
    capturer: Capturer,
    first: TokenIndex,
}

/// One use of a local that must be effectively final.
pub(super) struct Capture {
    local: LocalId,
    span: Span,
    capturer: Capturer,
    is_assignment: bool,
}

impl Flow<'_> {
    /// Walks the code of a class, lambda or guard that stands at `span`.
    pub(super) fn within<T>(
        &mut self,
        capturer: Capturer,
        span: Span,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.boundary.replace(Boundary { capturer, first: span.first });
        let result = walk(self);
        self.boundary = outer;
        result
    }

    pub(super) fn is_in_guard(&self) -> bool {
        self.boundary.is_some_and(|it| it.capturer == Capturer::Guard)
    }

    /// What a use of `local` here is captured by. A static local is stored as a field is.
    pub(super) fn capturer_of(&self, local: LocalId) -> Option<Capturer> {
        let (boundary, local) = (self.boundary?, &self.body[local]);
        let is_captured = local.name.token < boundary.first && !local.modifiers.is_static();
        is_captured.then_some(boundary.capturer)
    }

    /// Keeps a use of `local` for [`Self::check_captures`], if it captures it.
    pub(super) fn note_capture(&mut self, local: LocalId, span: Span, is_assignment: bool) {
        if let Some(capturer) = self.capturer_of(local) {
            self.captures.push(Capture { local, span, capturer, is_assignment });
        }
    }

    pub(super) fn note_named_resource(&mut self, variable: ExprId) {
        let (span, capturer) = (self.body[variable].span, Capturer::Resource);
        if let Meaning::Local(local) = self.tables[variable].meaning {
            self.captures.push(Capture { local, span, capturer, is_assignment: false });
        }
    }

    /// Runs last, since an assignment after the use counts too.
    pub(super) fn check_captures(&mut self) {
        let mut captures = std::mem::take(&mut self.captures);
        // `x += 1` both reads and assigns, and is one use.
        captures.sort_by_key(|it| (it.span.first, !it.is_assignment));
        captures.dedup_by_key(|it| it.span);
        for Capture { local, span, capturer, is_assignment } in captures {
            let (name, declaration) = (self.body[local].name.name, self.declaration_site(local));
            let (noun, verb) = (capturer.noun(), capturer.verb());
            let copy = || format!("copy `{name}` to a new variable, and use that in the {noun}");
            let is_ref = self.body[local].modifiers.contains(Modifiers::REF);
            let (message, cause, label, help) = if is_ref {
                let message = format!("a {noun} cannot {verb} the `ref` parameter `{name}`");
                (message, declaration, "declared here".to_owned(), copy())
            } else if let Some(&argument) = self.passed_by_ref.get(&local) {
                let message =
                    format!("a {noun} cannot {verb} `{name}`, which is passed with `ref`");
                let label = "its address is taken here".to_owned();
                (message, self.findings.site(argument), label, copy())
            } else if is_assignment {
                let (what, help) = match capturer {
                    Capturer::Guard => ("variable", "assign it in the statements of the case"),
                    _ => (
                        "captured variable",
                        "keep the value in a field, or in an array of one element",
                    ),
                };
                let message = format!("a {noun} cannot assign the {what} `{name}`");
                (message, declaration, format!("declared outside the {noun}"), help.to_owned())
            } else if let Some(&assignment) = self.reassignments.get(local) {
                let message = format!("a {noun} cannot {verb} `{name}`, because its value changes");
                (message, self.findings.site(assignment), "assigned again here".to_owned(), copy())
            } else {
                continue;
            };
            self.findings.report(capturer.code(), span, message).label(cause, label).help(help);
        }
    }
}
