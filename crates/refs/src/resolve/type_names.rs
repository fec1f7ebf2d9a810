//! Turns written types into types, links their names, and reports what is wrong with them.

use slc_defs::hir::{ClassKind, ElementRef, Ident, Span, TypeRef};
use slc_defs::{
    ClassId, Code, Dialect, KnownClass, Name, Origin, Owner, PackageContents, Remedy, Site,
    file_scope,
};

use super::access::{Denied, Route};
use super::type_lookup::{TypeLookup, TypeScope};
use crate::findings::{Findings, Keep};
use crate::{Program, Target, Ty};

/// The most dimensions that an array type may have.
const MAX_DIMENSIONS: u16 = 255;

/// What the first names of a dotted path mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathTarget {
    Package(Name),
    Class(ClassId),
    Error,
}

impl PathTarget {
    pub(crate) fn class(self) -> Option<ClassId> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }
}

impl Program<'_> {
    /// Resolves a type that may be `void`.
    pub(crate) fn resolve_type(
        self,
        scope: TypeScope,
        written: &TypeRef,
        findings: &mut Findings,
    ) -> Ty {
        self.resolve_type_through(scope, written, findings, &mut Vec::new())
    }

    /// Resolves the type of a value.
    pub(crate) fn resolve_variable_type(
        self,
        scope: TypeScope,
        written: &TypeRef,
        findings: &mut Findings,
    ) -> Ty {
        if written.element != ElementRef::Void {
            return self.resolve_type(scope, written, findings);
        }
        findings
            .report(Code::VoidVariable, written.span, "`void` is not the type of any value")
            .help("`void` only says that a method returns nothing");
        Ty::ERROR
    }

    /// Resolves a type, and adds the classes that qualify its name to `qualifiers`.
    pub(crate) fn resolve_type_through(
        self,
        scope: TypeScope,
        written: &TypeRef,
        findings: &mut Findings,
        qualifiers: &mut Vec<ClassId>,
    ) -> Ty {
        let element = match (&written.element, written.path()) {
            (ElementRef::Void, _) if written.dimensions == 0 => Ty::VOID,
            (ElementRef::Void, _) => self.resolve_variable_type(scope, written, findings),
            (ElementRef::Primitive(primitive), _) => (*primitive).into(),
            (_, [first, rest @ ..]) => {
                let mut target = self.start_path(scope, *first, !rest.is_empty(), findings);
                for (position, &name) in rest.iter().enumerate() {
                    qualifiers.extend(target.class());
                    target =
                        self.select_type(scope, target, name, position + 1 < rest.len(), findings);
                }
                target.class().map_or(Ty::ERROR, Ty::from)
            }
            (_, []) => Ty::ERROR,
        };
        if written.dimensions > MAX_DIMENSIONS {
            let message = format!("an array type has at most {MAX_DIMENSIONS} dimensions");
            findings.report(Code::Limit, written.span, message);
        }
        element.array(written.dimensions)
    }

    /// The class that is written with type arguments, if one is and it exists.
    pub(crate) fn erased_class(self, scope: TypeScope, written: &TypeRef) -> Option<ClassId> {
        let ElementRef::Generic(path) = &written.element else { return None };
        let erased = TypeRef { element: ElementRef::Qualified(path.clone()), ..*written };
        self.resolve_type(
            scope,
            &erased,
            &mut Findings::new(Owner::File(scope.file), Keep::Nothing),
        )
        .class()
    }

    /// The class that `string` or `list` names, unless the file is Java.
    pub(crate) fn alias(self, scope: TypeScope, name: Name) -> Option<ClassId> {
        let class = match name {
            Name::STRING => KnownClass::String,
            Name::LIST => KnownClass::List,
            _ => return None,
        };
        (scope.file.origin(self.db) == Origin::Source(Dialect::Sl)).then(|| self.known(class))
    }

    /// Looks up a simple name as a type, with `string` and `list` as its last meaning.
    pub fn lookup_type_or_alias(
        self,
        scope: TypeScope,
        name: Ident,
        may_be_package: bool,
    ) -> TypeLookup {
        let lookup = self.lookup_type(scope, name);
        let is_package = || {
            let root = file_scope(self.db, scope.file).root;
            may_be_package && self.package_contents(root, name.name) != PackageContents::Nothing
        };
        match (lookup, self.alias(scope, name.name)) {
            (TypeLookup::Missing | TypeLookup::Unknown, Some(class)) if !is_package() => {
                TypeLookup::Found(class)
            }
            _ => lookup,
        }
    }

    /// Resolves the first name of a path.
    pub(crate) fn start_path(
        self,
        scope: TypeScope,
        name: Ident,
        may_be_package: bool,
        findings: &mut Findings,
    ) -> PathTarget {
        let lookup = self.lookup_type_or_alias(scope, name, may_be_package);
        if may_be_package && !matches!(lookup, TypeLookup::Found(_) | TypeLookup::Ambiguous(..)) {
            let root = file_scope(self.db, scope.file).root;
            if self.package_contents(root, name.name) != PackageContents::Nothing {
                findings.link(name, Target::Package(name.name), Ty::ERROR, scope.class);
                return PathTarget::Package(name.name);
            }
        }
        let target = self.settle(scope, lookup, name, name.span(), findings);
        if lookup == TypeLookup::Missing && findings.keep != Keep::Nothing {
            let sort = if may_be_package { "class or package" } else { "class" };
            let message = format!("cannot find {sort} `{}`", name.name);
            self.report_missing_class(scope, name, message, findings);
        }
        target
    }

    pub(crate) fn report_missing_class(
        self,
        scope: TypeScope,
        name: Ident,
        message: String,
        findings: &mut Findings,
    ) {
        if matches!(name.name, Name::STRING | Name::LIST) {
            let message = format!("`{}` is an SL type, and this is a Java file", name.name);
            let java = if name.name == Name::STRING { "String" } else { "java.util.List" };
            findings
                .report(Code::AdditionInJava, name.span(), message)
                .help(format!("write `{java}`"));
            return;
        }
        let similar = self.similar_type(scope, name.name);
        let error = findings.report(Code::UndefinedName, name.span(), message);
        error.help = similar.map(|similar| format!("did you mean `{similar}`?"));
        error.remedy(Remedy::ProvideClass { package: None, name: name.name, similar });
    }

    /// Resolves the name after a dot.
    pub(crate) fn select_type(
        self,
        scope: TypeScope,
        qualifier: PathTarget,
        name: Ident,
        may_be_package: bool,
        findings: &mut Findings,
    ) -> PathTarget {
        let file = || file_scope(self.db, scope.file);
        let lookup = match qualifier {
            _ if name.name == Name::EMPTY => TypeLookup::Unknown,
            PathTarget::Error => TypeLookup::Unknown,
            PathTarget::Class(class) => self.member_type(scope, Route::Qualifier(class), name.name),
            PathTarget::Package(package) => match self.package_member(file(), package, name.name) {
                TypeLookup::Missing if may_be_package => {
                    let package = package.join(name.name);
                    findings.link(name, Target::Package(package), Ty::ERROR, scope.class);
                    return PathTarget::Package(package);
                }
                lookup => lookup,
            },
        };
        let span = name.span_after_dot();
        let target = self.settle(scope, lookup, name, span, findings);
        match (lookup, qualifier) {
            _ if findings.keep == Keep::Nothing => {}
            (TypeLookup::Missing, PathTarget::Package(package)) => {
                let message = match self.package_contents(file().root, package) {
                    _ if package == Name::EMPTY => format!("cannot find class `{}`", name.name),
                    PackageContents::Nothing => format!("cannot find package `{package}`"),
                    _ => format!("cannot find class `{}` in package `{package}`", name.name),
                };
                let remedy =
                    Remedy::ProvideClass { package: Some(package), name: name.name, similar: None };
                findings.report(Code::UndefinedName, span, message).remedy(remedy);
            }
            (TypeLookup::Missing, PathTarget::Class(class)) => {
                let message =
                    format!("`{}` has no member class `{}`", self.class_name(class), name.name);
                let similar =
                    super::suggestions::closest(name.name, self.member_class_names(class));
                super::suggestions::offer(
                    findings.report(Code::UndefinedName, span, message),
                    similar,
                );
            }
            _ => {}
        }
        target
    }

    /// Links a name to the result of its lookup, and reports one that is ambiguous or hidden.
    pub(crate) fn settle(
        self,
        scope: TypeScope,
        lookup: TypeLookup,
        name: Ident,
        span: Span,
        findings: &mut Findings,
    ) -> PathTarget {
        let class = match lookup {
            TypeLookup::Found(class) | TypeLookup::Inaccessible(class) => class,
            TypeLookup::Ambiguous(first, second) => {
                findings.link(name, Target::Unresolved, Ty::ERROR, scope.class);
                let names = [first, second].map(|class| self.qualified_name(class));
                let message = format!("`{}` could be `{}` or `{}`", name.name, names[0], names[1]);
                findings
                    .report(Code::AmbiguousName, span, message)
                    .label(Site::Class(first), "one is declared here")
                    .label(Site::Class(second), "the other is declared here")
                    .help("write the qualified name");
                return PathTarget::Error;
            }
            TypeLookup::Unknown | TypeLookup::Missing => {
                findings.link(name, Target::Unresolved, Ty::ERROR, scope.class);
                return PathTarget::Error;
            }
        };
        findings.link(name, Target::Class(class), class.into(), scope.class);
        if lookup != TypeLookup::Found(class) {
            findings.deny(Some(name));
            Denied::class(self, class).report(self, span, findings);
        }
        // The library has no unsupported class, and is not parsed for the mere mention of one.
        let is_source = class.file(self.db).origin(self.db) != Origin::Library;
        if is_source && self.info(class).header.kind == ClassKind::Unsupported {
            return PathTarget::Error;
        }
        PathTarget::Class(class)
    }
}
