//! The services that a module uses and provides (JLS 7.7.3, 7.7.4).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Modifiers, Span, TypeRef};
use slc_defs::{ClassId, Code, Name, Site};

use super::Directives;
use crate::Program;

/// Why a class cannot provide a service.
enum BadProvider {
    NotPublic,
    WrongResult,
    NotSubtype,
    Abstract,
    Inner,
    NoConstructor,
}

fn check_provider(
    program: Program<'_>,
    service: ClassId,
    provider: ClassId,
) -> Result<(), BadProvider> {
    let public_without_formals = |name, modifiers| {
        program.methods_named(provider, name).iter().find(|it| {
            it.id.class == provider
                && it.formals.is_empty()
                && it.modifiers.contains(modifiers | Modifiers::PUBLIC)
        })
    };
    let info = program.info(provider);
    if !info.modifiers.contains(Modifiers::PUBLIC) {
        return Err(BadProvider::NotPublic);
    }
    if let Some(factory) = public_without_formals(Name::new("provider"), Modifiers::STATIC) {
        let fits = factory.result.has_error()
            || program.is_subtype(program.erasure(factory.result), service.into());
        return if fits { Ok(()) } else { Err(BadProvider::WrongResult) };
    }
    Err(if program.may_lack_members(provider) {
        return Ok(());
    } else if !program.is_subclass(provider, service) {
        BadProvider::NotSubtype
    } else if info.modifiers.is_abstract() {
        BadProvider::Abstract
    } else if info.enclosing_instance().is_some() {
        BadProvider::Inner
    } else if public_without_formals(Name::CONSTRUCTOR, Modifiers::empty()).is_none() {
        BadProvider::NoConstructor
    } else {
        return Ok(());
    })
}

impl Directives<'_, '_> {
    /// The class of a service, unless `keyword` has had it before.
    fn service(&mut self, keyword: &'static str, written: &TypeRef, span: Span) -> Option<ClassId> {
        let class = self.resolver.resolve_type(written, self.findings).class()?;
        let name = Name::new(&self.resolver.program.qualified_name(class));
        self.say_once(keyword, name, span).then_some(class)
    }

    pub(super) fn uses(&mut self, written: &TypeRef, directive: Span) {
        let program = self.resolver.program;
        if let Some(class) =
            self.service("uses", written, directive).filter(|&it| program.info(it).is_enum())
        {
            let message = format!("enum `{}` cannot be a service", program.class_name(class));
            self.findings
                .report(Code::InvalidModule, written.span, message)
                .label(Site::Class(class), "declared here");
        }
    }

    pub(super) fn provides(&mut self, service: &TypeRef, providers: &[TypeRef], directive: Span) {
        let (program, service) =
            (self.resolver.program, self.service("provides", service, service.span));
        let mut seen = FxHashSet::default();
        for written in providers {
            let Some(provider) = self.resolver.resolve_type(written, self.findings).class() else {
                continue;
            };
            let (name, own) = (program.class_name(provider), self.module.descriptor.name);
            let home = Some(provider)
                .filter(|it| !it.is_binary(program.db))
                .and_then(|it| program.module_name(it.file(program.db)));
            if !seen.insert(provider) {
                self.findings.report(
                    Code::InvalidModule,
                    written.span,
                    format!("provider `{name}` is listed twice"),
                );
            } else if provider.is_binary(program.db) || home.is_some_and(|home| home != own) {
                let message = format!("provider `{name}` is not in module `{own}`");
                self.findings
                    .report(Code::InvalidModule, directive, message)
                    .help("a module provides only its own classes");
            } else if let Some(service) = service
                && program.can_access_class(self.resolver.accessor(), provider)
                && let Err(reason) = check_provider(program, service, provider)
            {
                self.report_provider(service, provider, reason, written.span);
            }
        }
    }

    fn report_provider(
        &mut self,
        service: ClassId,
        provider: ClassId,
        reason: BadProvider,
        span: Span,
    ) {
        let [service, name] = [service, provider].map(|it| self.resolver.program.class_name(it));
        let fault = match reason {
            BadProvider::NotPublic => "it is not public".to_owned(),
            BadProvider::WrongResult => format!("its `provider()` does not return a `{service}`"),
            BadProvider::NotSubtype => format!("it is not a `{service}`"),
            BadProvider::Abstract => "it is abstract".to_owned(),
            BadProvider::Inner => "it is an inner class".to_owned(),
            BadProvider::NoConstructor => {
                "it has no public constructor without parameters".to_owned()
            }
        };
        self.findings
            .report(Code::InvalidModule, span, format!("`{name}` cannot provide `{service}`: {fault}"))
            .label(Site::Class(provider), "declared here")
            .help(format!("a provider has a public constructor without parameters, or a method `public static {service} provider()`"));
    }
}
