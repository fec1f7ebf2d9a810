//! The locals that local and anonymous classes use from the code around them (JLS 8.1.3).

use slc_defs::Code;
use slc_defs::hir::{LocalId, Modifiers, Span};

use super::Flow;

/// One use of a local from inside a class.
pub(super) struct Capture {
    local: LocalId,
    span: Span,
    is_assignment: bool,
}

impl Flow<'_> {
    /// Whether a use of `local` here captures it. If so, it is kept for [`Self::check_captures`].
    pub(super) fn note_capture(&mut self, local: LocalId, span: Span, is_assignment: bool) -> bool {
        let declared = &self.body[local];
        let is_captured = declared.class != self.member.class && !declared.modifiers.is_static();
        if is_captured {
            self.captures.push(Capture { local, span, is_assignment });
        }
        is_captured
    }

    /// Runs last, since an assignment after the class counts too.
    pub(super) fn check_captures(&mut self) {
        let mut captures = std::mem::take(&mut self.captures);
        // `x += 1` both reads and assigns, and is one use.
        captures.sort_by_key(|it| (it.span.first, !it.is_assignment));
        captures.dedup_by_key(|it| it.span);
        for Capture { local, span, is_assignment } in captures {
            let (name, declaration) = (self.body[local].name.name, self.declaration_site(local));
            let copy = || format!("copy `{name}` to a new variable, and use that in the class");
            let (message, cause, label, help) = if self.body[local]
                .modifiers
                .contains(Modifiers::REF)
            {
                let message = format!("a class cannot capture the `ref` parameter `{name}`");
                (message, declaration, "declared here", copy())
            } else if let Some(&argument) = self.usage().passed_by_ref.get(&local) {
                let message =
                    format!("a class cannot capture `{name}`, which is passed with `ref`");
                (message, self.findings.site(argument), "its address is taken here", copy())
            } else if is_assignment {
                let message = format!("a class cannot assign the captured variable `{name}`");
                let help = "keep the value in a field, or in an array of one element".to_owned();
                (message, declaration, "declared outside the class", help)
            } else if let Some(&assignment) = self.reassignments.get(&local) {
                let message = format!("a class cannot capture `{name}`, because its value changes");
                (message, self.findings.site(assignment), "assigned again here", copy())
            } else {
                continue;
            };
            self.findings
                .report(Code::InvalidCapture, span, message)
                .label(cause, label)
                .help(help);
        }
    }
}
