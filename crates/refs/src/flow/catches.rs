//! What the clauses of a `try` catch, and whether each can catch anything (JLS 11.2.3, 14.20).

use slc_defs::hir::{Catch, LocalKind, Span};
use slc_defs::{Code, KnownClass, Remedy};

use super::Flow;
use super::exceptions::distinct_types;
use super::summary::Thrown;
use crate::Ty;

/// A type that a `catch` names, and where.
type Caught = (Ty, Span);

impl Flow<'_> {
    /// Checks the clauses of a `try` whose block threw those from `first_thrown` on, and takes out
    /// the ones that they catch.
    pub(super) fn catch_exceptions(&mut self, catches: &[Catch], first_thrown: usize) {
        let program = self.program;
        let is_subtype = |lower: Ty, upper: Ty| {
            lower.is_proper() && upper.is_proper() && program.is_subtype(lower, upper)
        };
        let in_block = distinct_types(&self.paths.thrown[first_thrown..]);
        let mut uncaught = in_block.clone();
        let mut caught: Vec<Caught> = Vec::new();
        for catch in catches {
            let (earlier_clauses, mut rethrown) = (caught.len(), Vec::new());
            for &written in &catch.alternatives {
                let Some(&ty) = self.tables.types.get(written) else { continue };
                let span = self.body[written].span;
                let is_multi_catch = self.body[catch.parameter].kind == LocalKind::MultiCatch;
                let at = if is_multi_catch { span } else { catch.span };
                if self.finished.is_some() {
                    self.check_caught_type(ty, at, &in_block, caught.split_at(earlier_clauses));
                }
                caught.push((ty, span));
                if uncaught.iter().any(|&thrown| is_subtype(ty, thrown)) {
                    rethrown.push(ty);
                }
                rethrown.extend(uncaught.extract_if(.., |it| is_subtype(*it, ty)));
            }
            self.rethrown.insert(catch.parameter, rethrown);
        }
        let is_caught = |it: &mut Thrown| !uncaught.contains(&it.exception);
        self.paths.thrown.extract_if(first_thrown.., is_caught).for_each(drop);
    }

    fn check_caught_type(
        &mut self,
        ty: Ty,
        span: Span,
        in_block: &[Ty],
        (earlier_clauses, alternatives): (&[Caught], &[Caught]),
    ) {
        let program = self.program;
        let name = |ty| program.type_name(ty);
        let is_related = |other| program.is_subtype(ty, other) || program.is_subtype(other, ty);
        // A class with an unknown supertype may be below any other.
        if program.is_erroneous(ty) {
            return;
        }
        let mut known = alternatives.iter().filter(|it| !program.is_erroneous(it.0));
        if let Some(&(other, at)) = known.find(|it| is_related(it.0)) {
            let is_narrower = program.is_subtype(ty, other);
            let (narrow, wide) = if is_narrower { (ty, other) } else { (other, ty) };
            let message = format!("`{}` already covers `{}`", name(wide), name(narrow));
            let (spare, at) = (if is_narrower { span } else { at }, self.findings.site(at));
            self.findings
                .report(Code::InvalidCatch, span, message)
                .remedy(Remedy::Remove(spare))
                .label(at, "the other alternative")
                .help(format!("remove `{}` from the alternatives", name(narrow)));
        } else if let Some(&(other, at)) =
            earlier_clauses.iter().find(|it| program.is_subtype(ty, it.0))
        {
            let message = format!("`{}` is already caught by an earlier clause", name(ty));
            let help = match ty == other {
                true => "remove one of the two".to_owned(),
                false => format!("move this clause before the one for `{}`", name(other)),
            };
            let at = self.findings.site(at);
            let moved = (ty != other).then(|| Remedy::MoveBefore(self.findings.site(span), at));
            self.findings
                .report(Code::InvalidCatch, span, message)
                .label(at, "caught here")
                .remedy(moved)
                .remedy(Remedy::Remove(span))
                .help(help);
        } else if program.is_checked_exception(ty)
            && !program.is_subtype(program.known(KnownClass::Exception).into(), ty)
            && !in_block.iter().copied().any(is_related)
        {
            let message = format!("nothing in the `try` block throws `{}`", name(ty));
            self.findings
                .report(Code::InvalidCatch, span, message)
                .help(format!("stop catching `{}` here", name(ty)))
                .remedy(Remedy::Remove(span));
        }
    }
}
