//! Dotted names of packages and types: links each name, and reports what is wrong with it.

use slc_defs::hir::{ClassKind, Ident, Modifiers, Span};
use slc_defs::{ClassId, Code, Name, PackageContents, Remedy, Site};

use super::suggestions::{closest, offer};
use crate::classes::access::Denied;
use crate::findings::{Findings, Keep};
use crate::{Resolver, Route, Target, Ty, TypeLookup, TypeVariable};

/// What the first names of a dotted path mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathTarget {
    Package(Name),
    Class(ClassId),
    /// A class that may not be used there, which is reported.
    Denied(ClassId),
    Variable(TypeVariable),
    Error,
}

impl PathTarget {
    pub(crate) fn class(self) -> Option<ClassId> {
        if let Self::Class(class) | Self::Denied(class) = self { Some(class) } else { None }
    }

    /// The type without arguments.
    pub(crate) fn ty(self) -> Ty {
        match self {
            Self::Class(class) | Self::Denied(class) => class.into(),
            Self::Variable(variable) => variable.into(),
            Self::Package(_) | Self::Error => Ty::ERROR,
        }
    }
}

impl Resolver<'_> {
    /// Resolves the first name of a path.
    pub(crate) fn start_path(
        self,
        name: Ident,
        may_be_package: bool,
        findings: &mut Findings,
    ) -> PathTarget {
        let lookup = self.lookup_type_or_alias(name, may_be_package);
        if may_be_package && !lookup.ends_search() && self.is_package(name.name) {
            findings.link(name, Target::Package(name.name), Ty::ERROR, self.class);
            return PathTarget::Package(name.name);
        }
        if lookup == TypeLookup::Missing
            && !findings.is_silent()
            && !self.may_inherit_from_internals()
        {
            let sort = if may_be_package { "class or package" } else { "class" };
            self.report_missing_class(
                name,
                format!("cannot find {sort} `{}`", name.name),
                findings,
            );
        }
        self.link_type(lookup, name, name.span(), findings)
    }

    /// Whether a class around may extend one of the JDK's internals that the library lacks.
    fn may_inherit_from_internals(self) -> bool {
        let program = self.program;
        program.module_of(self.file).is_some_and(|module| program.outruns_library(module))
            && self.enclosing_classes().any(|around| program.may_lack_members(around.class))
    }

    pub(crate) fn report_missing_class(
        self,
        name: Ident,
        message: String,
        findings: &mut Findings,
    ) {
        if let Some(advice) = super::habits::for_type(name.name) {
            let error = findings.report(Code::UndefinedName, name.span(), message);
            return advice.give(error, name.name, name.span());
        }
        let similar = self.similar_type(name.name);
        let error = findings.report(Code::UndefinedName, name.span(), message);
        error.help = similar.map(|similar| format!("did you mean `{similar}`?"));
        error.remedy(Remedy::ProvideClass { package: None, name: name.name, similar });
    }

    /// Resolves the name after a dot.
    pub(crate) fn select_type(
        self,
        qualifier: PathTarget,
        name: Ident,
        may_be_package: bool,
        findings: &mut Findings,
    ) -> PathTarget {
        let span = name.span_after_dot();
        let lookup = match qualifier {
            _ if name.name == Name::EMPTY => TypeLookup::Unknown,
            PathTarget::Error => TypeLookup::Unknown,
            // A header cannot ask for bounds, which are part of it.
            PathTarget::Variable(variable) if self.header_of.is_none() => {
                let classes = self.program.classes_of(variable.into());
                let each =
                    classes.map(|class| self.member_type(Route::Qualifier(class), name.name));
                each.fold(TypeLookup::Missing, TypeLookup::merge)
            }
            PathTarget::Variable(variable) => {
                let message =
                    format!("`{}` is a type variable, which has no member classes", variable.name);
                findings
                    .report(Code::InvalidTypeVariable, span, message)
                    .help("name its bound instead");
                TypeLookup::Unknown
            }
            PathTarget::Class(class) | PathTarget::Denied(class) => {
                self.member_type(Route::Qualifier(class), name.name)
            }
            PathTarget::Package(package) => match self.package_member(package, name.name) {
                TypeLookup::Missing if may_be_package => {
                    let package = package.join(name.name);
                    findings.link(name, Target::Package(package), Ty::ERROR, self.class);
                    return PathTarget::Package(package);
                }
                lookup => lookup,
            },
        };
        match (lookup, qualifier) {
            _ if findings.is_silent() => {}
            (TypeLookup::Missing, PathTarget::Package(package))
                if self.program.may_lack_classes(self.file, package) => {}
            (TypeLookup::Missing, _) => self.report_missing_member_type(qualifier, name, findings),
            (TypeLookup::Found(class), PathTarget::Package(_)) => {
                self.program.check_visible_class(self.file, class, name, findings);
            }
            _ => {}
        }
        self.link_type(lookup, name, span, findings)
    }

    fn report_missing_member_type(
        self,
        qualifier: PathTarget,
        name: Ident,
        findings: &mut Findings,
    ) {
        let (program, span) = (self.program, name.span_after_dot());
        if let PathTarget::Package(package) = qualifier {
            let message = match program.package_contents(self.file_scope().root, package) {
                _ if package == Name::EMPTY => format!("cannot find class `{}`", name.name),
                PackageContents::Nothing => format!("cannot find package `{package}`"),
                _ => format!("cannot find class `{}` in package `{package}`", name.name),
            };
            let remedy =
                Remedy::ProvideClass { package: Some(package), name: name.name, similar: None };
            findings.report(Code::UndefinedName, span, message).remedy(remedy);
        } else if let Some(class) = program.erasure(qualifier.ty()).class() {
            let message =
                format!("`{}` has no member class `{}`", program.class_name(class), name.name);
            let similar = closest(name.name, program.member_class_names(class));
            offer(findings.report(Code::UndefinedName, span, message), similar);
        }
    }

    /// Links a name to the result of its lookup, and reports one that is ambiguous or hidden.
    pub(crate) fn link_type(
        self,
        lookup: TypeLookup,
        name: Ident,
        span: Span,
        findings: &mut Findings,
    ) -> PathTarget {
        let program = self.program;
        let (link, target) = match lookup {
            TypeLookup::Found(class) => (Target::Class(class), PathTarget::Class(class)),
            TypeLookup::Inaccessible(class) => (Target::Class(class), PathTarget::Denied(class)),
            TypeLookup::Variable(it) => (Target::TypeVariable(it), PathTarget::Variable(it)),
            TypeLookup::NeedsInstance(it) => (Target::TypeVariable(it), PathTarget::Error),
            _ => (Target::Unresolved, PathTarget::Error),
        };
        // A type variable takes time to intern.
        let ty = if findings.keep == Keep::Links { target.ty() } else { Ty::ERROR };
        findings.link(name, link, ty, self.class);
        match lookup {
            TypeLookup::Found(class) if program.info(class).header.kind == ClassKind::Missing => {
                return PathTarget::Error;
            }
            _ if findings.is_silent() => {}
            TypeLookup::Found(class)
                if program.info(class).modifiers.contains(Modifiers::PREVIEW) =>
            {
                let subject = format!("`{}`", program.class_name(class));
                program.report_preview(self.file, &subject, span, findings);
            }
            TypeLookup::Inaccessible(class) => {
                findings.deny(Some(name));
                Denied::class(program, class).report(program, span, findings);
            }
            TypeLookup::NeedsInstance(variable) => {
                let message =
                    format!("type variable `{}` cannot be used in static code", variable.name);
                findings.report(Code::StaticContext, span, message).help(
                    "it has a value only in an object or a call; declare a type parameter here",
                );
            }
            TypeLookup::Ambiguous(first, second) => {
                let names = [first, second].map(|class| program.qualified_name(class));
                let can_name = |&class: &ClassId| {
                    program
                        .enclosing_classes(class)
                        .all(|it| program.can_access_class(self.accessor(), it))
                };
                let whole = Span { last: name.token, ..span };
                let remedies = [first, second]
                    .into_iter()
                    .filter(can_name)
                    .map(|it| Remedy::replace(whole, program.qualified_name(it)));
                let message = format!("`{}` could be `{}` or `{}`", name.name, names[0], names[1]);
                findings
                    .report(Code::AmbiguousName, span, message)
                    .label(Site::Class(first), "one is declared here")
                    .label(Site::Class(second), "the other is declared here")
                    .help("write the qualified name")
                    .remedies
                    .extend(remedies);
            }
            _ => {}
        }
        target
    }
}
