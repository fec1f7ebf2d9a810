//! A case of a `switch` that runs on into the next.

use slc_defs::Code;
use slc_defs::hir::Span;

use super::Linter;
use crate::TypedBody;
use crate::flow::can_complete_normally;

impl Linter<'_> {
    pub(super) fn fall_through(&mut self, typed: &TypedBody) {
        if !self.wants(Code::FallThrough) {
            return;
        }
        let body = &*typed.body;
        for (switch, is_expression) in body.switches() {
            let exit = if is_expression { "yield" } else { "break" };
            for (case, next) in switch.cases.iter().zip(switch.cases.iter().skip(1)) {
                if let Some(&last) = body[case.statements].last().filter(|_| !case.is_arrow)
                    && can_complete_normally(body, &typed.tables, last)
                {
                    let end = self.findings.site(Span::token(body[last].span.last));
                    self.report(
                        Code::FallThrough,
                        next.span,
                        "the case above runs on into this one",
                    )
                    .label(end, "it can end here")
                    .help(format!("end it with `{exit}`, or write the cases with `->`"));
                }
            }
        }
    }
}
