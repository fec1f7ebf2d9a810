//! Uses of what is deprecated (JLS 9.6.4.6).

use slc_defs::hir::{ExprKind, MemberDecl, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, File, Owner, Site, file_scope};

use super::{Linter, Mention};
use crate::findings::{Findings, Keep};
use crate::{Meaning, Method, Resolver, Target, TypedBody};

impl Linter<'_> {
    /// Notes that a class's name is written.
    pub(super) fn named_class(&mut self, class: ClassId, span: Span) {
        let program = self.program;
        let modifiers = program.info(class).modifiers;
        let is_inside = || program.enclosing_classes(self.class).any(|it| it == class);
        if modifiers.contains(Modifiers::PRIVATE) && !is_inside() {
            self.mentions.push(Mention::Class(class));
        }
        self.deprecated(Site::Class(class), modifiers, span, || program.class_name(class));
    }

    /// An import may name what is deprecated, but not as a qualifier, and not in release 8.
    pub(super) fn deprecated_imports(&mut self, file: File) {
        let program = self.program;
        let findings = &mut Findings::new(Owner::File(file), Keep::Links);
        for import in file_scope(program.db, file).header.imports.iter().filter(|it| !it.is_module)
        {
            Resolver::of_file(program, file).resolve_import(import, findings);
            let is_exempt = |token| {
                !import.is_on_demand
                    && program.release() > 8
                    && import.path.last().is_some_and(|it| it.token == token)
            };
            for link in findings.links.drain(..).filter(|it| !is_exempt(it.name.token)) {
                if let Target::Class(class) = link.target {
                    self.named_class(class, link.name.span_after_dot());
                }
            }
        }
    }

    pub(super) fn deprecated_members(&mut self, typed: &TypedBody) {
        for (id, expr) in typed.body.exprs.iter() {
            match (&typed[id].meaning, &expr.kind) {
                (Meaning::Field(field, _), _) => {
                    let span = Span { first: expr.span.last, ..expr.span };
                    let name = || field.id.key.name.to_string();
                    self.deprecated(Site::Member(field.id), field.modifiers, span, name);
                }
                (Meaning::Call(call), &ExprKind::Call { callee, .. }) => {
                    let span = typed.body[callee].span;
                    self.called(&call.method, Span { first: span.last, ..span });
                }
                (Meaning::Call(call), ExprKind::New(new)) => {
                    let last = typed.body[new.ty].span.last;
                    self.called(&call.method, Span { last, ..expr.span });
                }
                (Meaning::Call(call), _) => self.called(&call.method, expr.span),
                (Meaning::Function(function), _) => {
                    function.callee.iter().for_each(|call| self.called(&call.method, expr.span));
                }
                _ => {}
            }
        }
        for (&block, call) in &typed.tables.implicit_super_calls {
            self.called(&call.method, Span::token(typed.body[block].span.first));
        }
    }

    fn called(&mut self, method: &Method, span: Span) {
        let program = self.program;
        self.deprecated(Site::Member(method.id), method.modifiers, span, || {
            program.signature(method)
        });
    }

    /// Only the nearest class that has the method is told of it, and not those below.
    pub(super) fn deprecated_override(
        &mut self,
        decl: &MemberDecl,
        method: &Method,
        overridden: &[&Method],
    ) {
        let program = self.program;
        let is_of_class = |it: &&&Method| !program.info(it.id.class).is_interface();
        let inherited = overridden.iter().find(is_of_class);
        for other in overridden.iter().filter(|it| it.modifiers.contains(Modifiers::DEPRECATED)) {
            let is_direct =
                || program.supertypes(method.id.class).all().any(|it| it == other.id.class);
            if inherited.is_none_or(|it| it.id == other.id || is_direct()) {
                self.called(other, decl.name_span());
            }
        }
    }

    fn deprecated(
        &mut self,
        declaration: Site,
        modifiers: Modifiers,
        span: Span,
        name: impl FnOnce() -> String,
    ) {
        if !modifiers.contains(Modifiers::DEPRECATED) {
            return;
        }
        let program = self.program;
        let (class, qualifier) = match declaration {
            Site::Member(member) if member.key.kind == MemberKind::Constructor => {
                (member.class, String::new())
            }
            Site::Member(member) => (member.class, program.class_name(member.class) + "."),
            Site::Class(class) => (class, String::new()),
            Site::Tokens(..) => return,
        };
        if program.enclosing_classes(class).last() == program.enclosing_classes(self.class).last() {
            return;
        }
        let (code, fate) = match modifiers.contains(Modifiers::FOR_REMOVAL) {
            true => (Code::DeprecatedForRemoval, ", and will be removed"),
            false => (Code::Deprecated, ""),
        };
        self.report(code, span, format!("`{qualifier}{}` is deprecated{fate}", name()))
            .help("its documentation should say what to use instead");
    }
}
