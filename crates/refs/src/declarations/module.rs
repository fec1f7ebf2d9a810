//! A module declaration, and the packages that a module may hold (JLS 7.7).

mod services;

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{DirectiveKind, DottedName, Ident, ModuleDecl, Span};
use slc_defs::{ClassId, Code, File, Name, Remedy, Visibility, file_scope};

use crate::classes::modules::SourceModule;
use crate::findings::Findings;
use crate::scope::imports::{dotted_name, span_of};
use crate::scope::suggestions::closest;
use crate::{Program, Resolver, Target, Ty};

/// Links each name of a package, and gives the whole.
pub(super) fn link_package(path: &[Ident], findings: &mut Findings) -> Name {
    path.iter().fold(Name::EMPTY, |outer, &name| {
        let package = outer.join(name.name);
        findings.link(name, Target::Package(package), Ty::ERROR, None);
        package
    })
}

/// Checks that the module of `file`, or the lack of one, lets it be in its package.
pub(super) fn check_package(program: Program<'_>, file: File, findings: &mut Findings) {
    let (scope, library) = (file_scope(program.db, file), program.db.library());
    let (package, module) = (scope.package, program.module_of(file));
    let path = span_of(&scope.header.package);
    let span = Span { focus: path.first, ..path };
    let exporter = match module {
        Some(module)
            if package == Name::EMPTY && (scope.is_compact || !scope.classes.is_empty()) =>
        {
            let message =
                format!("a file of module `{}` must be in a package", module.descriptor.name);
            findings
                .report(Code::InvalidModule, span, message)
                .help("start it with a `package` line");
            return;
        }
        Some(module) => program.imported_packages(module).exporters.get(&package).copied(),
        None if library.visibility(package) == Some(Visibility::Visible) => {
            library.module_of(package)
        }
        None => None,
    };
    if let Some(exporter) = exporter {
        let message = format!("package `{package}` belongs to module `{exporter}`");
        findings.report(Code::Redeclared, span, message).help("give this package another name");
    } else if let Some(class) = library_namesake(program, &scope.header.package) {
        let message = format!("`{}` is already the name of a class", program.qualified_name(class));
        findings.report(Code::Redeclared, span, message).help("give this package another name");
    }
}

/// The library's class that has the name of a package or of one above it (JLS 7.1). A class in
/// source has the error itself.
fn library_namesake(program: Program<'_>, path: &[Ident]) -> Option<ClassId> {
    let (library, (first, rest)) = (program.db.library(), path.split_first()?);
    let mut package = first.name;
    rest.iter().find_map(|part| {
        let outer = package;
        package = outer.join(part.name);
        library.class(program.db, outer, part.name)
    })
}

/// The check of one declaration, with what its directives have said so far.
struct Directives<'a, 'f> {
    resolver: Resolver<'a>,
    module: &'a SourceModule,
    findings: &'f mut Findings,
    /// Where each keyword first stood with each name.
    seen: FxHashMap<(&'static str, Name), Span>,
}

pub(super) fn check_module(
    resolver: Resolver<'_>,
    declaration: &ModuleDecl,
    findings: &mut Findings,
) {
    let (program, path) = (resolver.program, resolver.file.path(resolver.program.db));
    let Some(module) = program.declared_module(resolver.file) else { return };
    if path.file_stem() != Some(Name::MODULE_INFO.as_str()) {
        let help = format!("move it to `module-info.{}`", path.extension().unwrap_or("java"));
        findings
            .report(
                Code::InvalidModule,
                declaration.span,
                "a module cannot be declared in this file",
            )
            .help(help);
        return;
    }
    let mut check = Directives { resolver, module, findings, seen: FxHashMap::default() };
    check.split_packages(declaration.span);
    for directive in &declaration.directives {
        match &directive.kind {
            DirectiveKind::Requires { module, is_static, is_transitive } => {
                check.requires(module, *is_static, *is_transitive, directive.span);
            }
            DirectiveKind::Exports { package, to } => check.exports(package, to),
            DirectiveKind::Opens { package, to } => {
                if declaration.is_open {
                    let message = "an open module already opens every package";
                    check
                        .findings
                        .report(Code::InvalidModule, directive.span, message)
                        .help("remove this directive")
                        .remedy(Remedy::Remove(directive.span));
                }
                check.grant("opens", package, to);
            }
            DirectiveKind::Uses(service) => check.uses(service, directive.span),
            DirectiveKind::Provides { service, with } => {
                check.provides(service, with, directive.span)
            }
        }
    }
}

impl Directives<'_, '_> {
    /// Notes that the module says `keyword name`, and gives whether that is the first time.
    fn say_once(&mut self, keyword: &'static str, name: Name, span: Span) -> bool {
        let first = match self.seen.entry((keyword, name)) {
            Entry::Occupied(first) => self.findings.site(*first.get()),
            Entry::Vacant(entry) => {
                entry.insert(span);
                return true;
            }
        };
        self.findings
            .report(Code::InvalidModule, span, format!("the module already {keyword} `{name}`"))
            .label(first, "first said here");
        false
    }

    fn requires(&mut self, path: &[Ident], is_static: bool, is_transitive: bool, directive: Span) {
        let (program, name, span) = (self.resolver.program, dotted_name(path), span_of(path));
        if !self.say_once("requires", name, span) {
            return;
        }
        let release = program.release();
        if name == Name::JAVA_BASE && release > 9 && (is_static || (is_transitive && release < 25))
        {
            let keyword = if is_static { "static" } else { "transitive" };
            let message = format!("`java.base` cannot be required with `{keyword}`");
            self.findings
                .report(Code::InvalidModule, directive, message)
                .help("every module reads it, so remove this directive")
                .remedy(Remedy::Remove(directive));
        } else if self.leads_back(name) {
            let own = self.module.descriptor.name;
            let through = if name == own { String::new() } else { format!(", through `{name}`") };
            self.findings.report(
                Code::InvalidModule,
                span,
                format!("module `{own}` requires itself{through}"),
            );
        } else if program.find_module(name).is_none() && !program.outruns_library(self.module) {
            let similar =
                closest(name, program.db.library().modules().into_iter().map(Name::as_str));
            self.findings
                .report(Code::UndefinedName, span, format!("cannot find module `{name}`"))
                .remedy(similar.map(|it| Remedy::replace(span, it.as_str())))
                .help(match similar {
                    Some(similar) => format!("did you mean `{similar}`?"),
                    None => "check its sources too, or put its jar on the class path".to_owned(),
                });
        }
    }

    /// Whether the sources' `requires` directives lead from `start` to the module at hand.
    fn leads_back(&self, start: Name) -> bool {
        let (mut open, mut seen) = (vec![start], FxHashSet::default());
        while let Some(name) = open.pop() {
            if name == self.module.descriptor.name {
                return true;
            }
            let module = self.resolver.program.source_module(name).filter(|_| seen.insert(name));
            open.extend(
                module.into_iter().flat_map(|it| &it.descriptor.requires).map(|it| it.module),
            );
        }
        false
    }

    /// No two modules that one reads may give it the same package.
    fn split_packages(&mut self, span: Span) {
        let imported = self.resolver.program.imported_packages(self.module);
        if let Some((package, second)) = imported.split {
            let first = imported.exporters[&package];
            let message = format!("package `{package}` is read from both `{first}` and `{second}`");
            self.findings
                .report(Code::InvalidModule, span, message)
                .help("require only one of them");
        }
    }

    fn exports(&mut self, path: &[Ident], to: &[DottedName]) {
        let Some(package) = self.grant("exports", path, to) else { return };
        let (db, root) = (self.resolver.program.db, self.resolver.file_scope().root);
        if !db.package_cell(root, package).roots(db).contains(&root) {
            let message = format!(
                "module `{}` has no class in package `{package}`",
                self.module.descriptor.name
            );
            self.findings
                .report(Code::UndefinedName, span_of(path), message)
                .help("a module exports only its own packages");
        }
    }

    /// Checks what `exports` and `opens` share, and gives the package unless it is a repeat.
    fn grant(&mut self, keyword: &'static str, path: &[Ident], to: &[DottedName]) -> Option<Name> {
        let (package, mut friends) = (link_package(path, self.findings), FxHashSet::default());
        for friend in to.iter().filter(|friend| !friends.insert(dotted_name(friend))) {
            let message = format!("module `{}` is listed twice", dotted_name(friend));
            self.findings.report(Code::InvalidModule, span_of(friend), message);
        }
        self.say_once(keyword, package, span_of(path)).then_some(package)
    }
}
