//! Which packages code may name (JLS 7.4.3), and the library's previews (JLS 1.5).

use slc_defs::hir::{Ident, Span};
use slc_defs::{ClassId, Code, File, ModuleDescriptor, Name, Remedy, Visibility, file_scope};

use super::modules::SourceModule;
use crate::Program;
use crate::findings::Findings;

/// Why a package of some module is not visible.
#[derive(Clone, Copy)]
enum Hidden {
    /// That module is not read.
    NotRead(Name),
    /// That module does not export it there.
    NotExported(Name),
}

/// Whether a package lies where the JDK keeps the internals that its modules share.
fn may_be_internal(package: Name) -> bool {
    let prefixes = ["jdk.", "sun.", "com.sun.", "java.awt.dnd."];
    prefixes.iter().any(|prefix| package.as_str().starts_with(prefix))
}

impl Program<'_> {
    /// Whether `file` may use classes of `package` that the library does not list. The JDK's
    /// modules share internals that its built-in API lacks.
    pub(crate) fn may_lack_classes(self, file: File, package: Name) -> bool {
        let library = self.db.library();
        self.module_of(file).is_some_and(|module| self.outruns_library(module))
            && library
                .visibility(package)
                .map_or_else(|| may_be_internal(package), |it| it == Visibility::NotExported)
            && self
                .db
                .package_cell(file_scope(self.db, file).root, package)
                .roots(self.db)
                .is_empty()
    }

    /// Whether `module` may use more of the platform than the library knows.
    pub(crate) fn outruns_library(self, module: &SourceModule) -> bool {
        module.is_platform && self.db.library().is_built_in()
    }

    /// Whether code in `file` reads `module`.
    pub(crate) fn reads(self, file: File, module: &ModuleDescriptor) -> bool {
        let Some(own) = self.module_of(file) else {
            // Code in no module reads each module of the platform that has a finished API.
            let library = self.db.library();
            let mut packages = module.exports.iter().filter(|it| it.reaches(None));
            return !library.modules().contains(&module.name)
                || packages.any(|it| library.visibility(it.package) == Some(Visibility::Visible));
        };
        let read = self.readability(own);
        own.descriptor.name == module.name
            || read.modules.contains(&module.name)
            || read.is_incomplete
            || (read.has_automatic && module.is_automatic())
    }

    /// Why code in `file`, which is in the module `own`, cannot see a package of `owner`.
    fn hidden_in(
        self,
        file: File,
        own: Name,
        package: Name,
        owner: &ModuleDescriptor,
    ) -> Option<Hidden> {
        let library = self.db.library();
        let is_exported = || {
            let mut added = library.grants().importers(owner.name.as_str(), package.as_str());
            owner.exports.iter().any(|it| it.package == package && it.reaches(Some(own)))
                || added.any(|it| it == Some(own.as_str()))
        };
        // One path serves for classes and modules, so a jar that is not read counts as in no module.
        let is_read_as_unnamed = || {
            library.grants().read_by(own.as_str()).any(|it| it.is_none())
                && library.module_of(package).is_none()
                && self.source_module(owner.name).is_none()
                && !self.reads(file, owner)
        };
        if owner.name == own || is_read_as_unnamed() {
            None
        } else if !is_exported() {
            Some(Hidden::NotExported(owner.name))
        } else {
            (!self.reads(file, owner)).then_some(Hidden::NotRead(owner.name))
        }
    }

    fn hidden_in_library(self, file: File, package: Name) -> Option<Hidden> {
        let library = self.db.library();
        let Some(own) = self.module_of(file) else {
            return match library.visibility(package)? {
                Visibility::Visible => None,
                Visibility::NotExported => {
                    // Tests are compiled into the module that they are about.
                    let owner = library.module_of(package)?;
                    let added = library.grants().importers(owner.as_str(), package.as_str());
                    let is_tested = |name| self.source_module(Name::new(name)).is_some();
                    (!added.flatten().any(is_tested)).then_some(Hidden::NotExported(owner))
                }
                Visibility::NotResolved => library.module_of(package).map(Hidden::NotRead),
            };
        };
        let owner = self.find_module(library.module_on_path_of(package)?)?;
        let hidden = self.hidden_in(file, own.descriptor.name, package, owner)?;
        // The built-in API does not say what the JDK's modules export to each other.
        let is_unprovable = matches!(hidden, Hidden::NotExported(_)) && self.outruns_library(own);
        (!is_unprovable).then_some(hidden)
    }

    /// Why code in `file` cannot see the package of `class`. Code in no module sees every source,
    /// as tests see the module that they are about.
    fn hidden_by_module(self, file: File, class: ClassId) -> Option<Hidden> {
        let package = self.info(class).package;
        if class.is_binary(self.db) {
            return self.hidden_in_library(file, package);
        }
        let (own, owner) = (self.module_name(file)?, self.module_of(class.file(self.db))?);
        self.hidden_in(file, own, package, &owner.descriptor)
    }

    /// Why code in `file` can see no package of that name.
    fn hidden_package(self, file: File, package: Name) -> Option<Hidden> {
        let roots = self.db.package_cell(file_scope(self.db, file).root, package).roots(self.db);
        let mut reason = None;
        for &root in roots {
            let (own, mut owners) =
                (self.module_name(file)?, self.modules_of_root(root).peekable());
            owners.peek()?;
            for owner in owners {
                reason = Some(self.hidden_in(file, own, package, &owner.descriptor)?);
            }
        }
        if self.db.library().has_package(package) {
            self.hidden_in_library(file, package)
        } else {
            reason
        }
    }

    /// Checks the package that is written before `name`, which names `class`.
    pub(crate) fn check_visible_class(
        self,
        file: File,
        class: ClassId,
        name: Ident,
        findings: &mut Findings,
    ) {
        let Some(hidden) = self.hidden_by_module(file, class) else { return };
        let package = self.info(class).package;
        let (last, dots) =
            (name.token.saturating_sub(2), package.as_str().matches('.').count() as u32);
        let span = Span {
            first: last.saturating_sub(2 * dots),
            focus: last.saturating_sub(dots.min(1)),
            last,
        };
        self.report_hidden(file, package, hidden, span, findings);
    }

    /// Checks the class of a value whose member is used. If the file names it, that had the error.
    pub(crate) fn check_visible_value(
        self,
        file: File,
        class: ClassId,
        span: Span,
        findings: &mut Findings,
    ) {
        let Some(hidden) = self.hidden_by_module(file, class) else { return };
        let mut own = Findings::new(findings.owner, findings.keep);
        self.report_hidden(file, self.info(class).package, hidden, span, &mut own);
        let name = self.info(class.outermost(self.db)).name();
        findings.unless_named.extend(own.diagnostics.into_iter().map(|error| (name, error)));
    }

    /// Checks a package that is imported whole.
    pub(crate) fn check_visible_package(
        self,
        file: File,
        package: Name,
        span: Span,
        findings: &mut Findings,
    ) {
        if let Some(hidden) = self.hidden_package(file, package) {
            self.report_hidden(file, package, hidden, span, findings);
        }
    }

    /// Adds a directive to the module that `file` is in, if it is in one.
    pub(crate) fn directive(self, file: File, text: String) -> Option<Remedy> {
        self.module_of(file).map(|module| Remedy::Directive(module.file, text.into()))
    }

    fn report_hidden(
        self,
        file: File,
        package: Name,
        hidden: Hidden,
        span: Span,
        findings: &mut Findings,
    ) {
        let own = self.module_name(file);
        let remedy = match hidden {
            Hidden::NotRead(owner) => self.directive(file, format!("requires {owner};")),
            Hidden::NotExported(owner) => self
                .source_module(owner)
                .and_then(|it| self.directive(it.file, format!("exports {package};"))),
        };
        let (reason, help) = match (hidden, own) {
            (Hidden::NotRead(owner), Some(own)) => (
                format!("it is in module `{owner}`, which `{own}` does not read"),
                Some(format!("add `requires {owner};` to the declaration of `{own}`")),
            ),
            (Hidden::NotRead(owner), None) => (
                format!("it is in module `{owner}`, which is read only on request"),
                Some(format!("declare a module that says `requires {owner};`")),
            ),
            (Hidden::NotExported(owner), _) => (
                format!(
                    "module `{owner}` does not export it{}",
                    own.map(|own| format!(" to `{own}`")).unwrap_or_default()
                ),
                self.source_module(owner)
                    .map(|_| format!("add `exports {package};` to the declaration of `{owner}`")),
            ),
        };
        findings
            .report(
                Code::ModuleAccess,
                span,
                format!("package `{package}` is not visible: {reason}"),
            )
            .remedy(remedy)
            .help = help;
    }

    /// Reports the use of a class or member that the library marks as a preview.
    pub(crate) fn report_preview(
        self,
        file: File,
        subject: &str,
        span: Span,
        findings: &mut Findings,
    ) {
        if !self.db.library().grants().previews
            && !self.module_of(file).is_some_and(|module| module.is_platform)
        {
            let message = format!("{subject} is a preview API in Java {}", self.release());
            findings
                .report(Code::PreviewApi, span, message)
                .help("a preview may change or go in the next release, so use a finished API");
        }
    }
}
