//! A file's package line and imports (JLS 7.4, 7.5).

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Ident, Import, MemberKind, Modifiers, Span};
use slc_defs::{
    ClassId, Code, Diagnostic, File, MemberId, Name, Owner, PackageContents, Remedy, Site,
    file_items, file_scope, library,
};

use crate::findings::{Findings, Keep};
use crate::resolve::access::Denied;
use crate::resolve::imports::split_import;
use crate::resolve::suggestions::{closest, offer};
use crate::resolve::type_names::PathTarget;
use crate::{Program, Route, Target, Ty, TypeLookup, TypeScope};

fn span_of(path: &[Ident]) -> Span {
    let token = |ident: Option<&Ident>| ident.map_or(0, |ident| ident.token);
    Span { last: token(path.last()), ..Span::token(token(path.first())) }
}

pub(crate) fn check_header(program: Program<'_>, file: File, findings: &mut Findings) {
    let scope = file_scope(program.db, file);
    let mut package = Name::EMPTY;
    for &name in &scope.header.package {
        package = package.join(name.name);
        findings.link(name, Target::Package(package), Ty::ERROR, None);
    }
    if scope.root.is_some() && library::has_package(package.as_str()) {
        let message = format!("package `{package}` belongs to the library");
        findings.report(Code::Redeclared, span_of(&scope.header.package), message);
    }
    let mut imported = FxHashMap::default();
    for import in &scope.header.imports {
        let Some((name, class)) = check_import(program, file, import, findings) else { continue };
        let (first, first_import) = *imported.entry(name).or_insert((class, import));
        if let Some(&own) = scope.classes.get(&name).filter(|&&own| own != class) {
            findings
                .report(
                    Code::Redeclared,
                    import.span,
                    format!("this file already declares a class `{name}`"),
                )
                .label(Site::Class(own), "declared here");
        } else if first != class && !(import.is_static && first_import.is_static) {
            // Two static imports may share a name, which is then ambiguous only if it is used.
            let first_site = findings.site(first_import.span);
            findings
                .report(
                    Code::Redeclared,
                    import.span,
                    format!("another class `{name}` is already imported"),
                )
                .label(first_site, "first imported here");
        }
    }
}

/// Checks one import, and gives the class that it imports by name.
fn check_import(
    program: Program<'_>,
    file: File,
    import: &Import,
    findings: &mut Findings,
) -> Option<(Name, ClassId)> {
    let (path, member) = split_import(import);
    let class = match program.resolve_import(file, import, findings) {
        PathTarget::Class(class) => class,
        PathTarget::Error => return None,
        PathTarget::Package(package) => {
            let root = file_scope(program.db, file).root;
            let message = match program.package_contents(root, package) {
                PackageContents::Classes => return None,
                PackageContents::Subpackages => {
                    format!("package `{package}` has no classes of its own")
                }
                PackageContents::Nothing => format!("cannot find package `{package}`"),
            };
            findings.report(Code::UndefinedName, span_of(path), message);
            return None;
        }
    };
    let written = path.iter().fold(Name::EMPTY, |all, part| all.join(part.name));
    if import.is_static && path.len() == 1 {
        let message = format!("`{written}` is in no package, so nothing can be imported from it");
        findings
            .report(Code::InvalidImport, span_of(path), message)
            .help(format!("write `{written}.` before each use, or move the class into a package"));
    } else if program.info(class).outer.is_some()
        && written.as_str() != program.qualified_name(class)
    {
        let message = format!("`{written}` is inherited, and an import needs the declaring class");
        findings
            .report(Code::InvalidImport, span_of(path), message)
            .help(format!("write `{}`", program.qualified_name(class)));
    }
    match member {
        Some(member) => Some((
            member.name,
            check_static_member(program, file, import, class, member, findings)?,
        )),
        None if import.is_on_demand => None,
        None => Some((path.last()?.name, class)),
    }
}

/// The fields and methods of one name in `class`.
fn members_named(
    program: Program<'_>,
    class: ClassId,
    name: Name,
) -> impl Iterator<Item = (MemberId, Modifiers, Ty)> {
    let fields = program.fields_named(class, name).iter().map(|it| (it.id, it.modifiers, it.ty));
    fields
        .chain(program.methods_named(class, name).iter().map(|it| (it.id, it.modifiers, it.result)))
}

/// Checks and links the last name of a static import, and gives the class if it is one.
fn check_static_member(
    program: Program<'_>,
    file: File,
    import: &Import,
    class: ClassId,
    name: Ident,
    findings: &mut Findings,
) -> Option<ClassId> {
    let from = TypeScope::of_file(file).accessor(program);
    let mut is_found = false;
    for (id, modifiers, ty) in members_named(program, class, name.name) {
        if modifiers.is_static()
            && program.can_access(from, id.class, modifiers, Route::Qualifier(class))
        {
            findings.link(name, Target::Member(id), ty, None);
            is_found = true;
        }
    }
    if let TypeLookup::Found(member) = program.static_member_type(file, class, name.name) {
        findings.link(name, Target::Class(member), member.into(), None);
        return Some(member);
    }
    if is_found || program.hierarchy(class).may_lack_members {
        return None;
    }
    let span = Span { focus: import.span.first, ..name.span() };
    if let Some((id, modifiers, ty)) =
        members_named(program, class, name.name).find(|it| it.1.is_static())
    {
        findings.link(name, Target::Member(id), ty, None);
        findings.deny(Some(name));
        Denied::member(format!("`{}`", name.name), id, modifiers).report(program, span, findings);
        return None;
    }
    findings.link(name, Target::Unresolved, Ty::ERROR, None);
    let message = format!("`{}` has no static member `{}`", program.class_name(class), name.name);
    let names = [MemberKind::Field, MemberKind::Method]
        .into_iter()
        .flat_map(|kind| program.member_names(class, kind));
    offer(findings.report(Code::UndefinedName, span, message), closest(name.name, names));
    None
}

/// A hint for each valid import that gives no name that the rest of the file mentions.
pub(crate) fn unused_imports(program: Program<'_>, file: File) -> Vec<Diagnostic> {
    let (scope, lowered) = (file_scope(program.db, file), &file_items(program.db, file).lowered);
    if scope.header.imports.is_empty() || !lowered.errors.is_empty() {
        return Vec::new();
    }
    let mentions: FxHashSet<_> = lowered.mentions.iter().copied().collect();
    let silent = &mut Findings::new(Owner::File(file), Keep::Nothing);
    let mut is_unused = |import: &&Import| {
        if !import.is_on_demand
            && import.path.last().is_none_or(|last| mentions.contains(&last.name))
        {
            return false;
        }
        match program.resolve_import(file, import, silent) {
            PathTarget::Error => false,
            _ if !import.is_on_demand => true,
            PathTarget::Package(package) => {
                program.package_contents(scope.root, package) == PackageContents::Classes
                    && mentions
                        .iter()
                        .all(|&name| program.find_class(scope.root, package, name).is_none())
            }
            PathTarget::Class(class) => program.hierarchy(class).all().all(|owner| {
                let members =
                    program.scope(owner).outline.members.iter().filter(|_| import.is_static);
                let mut names =
                    members.map(|it| &it.key.name).chain(program.info(owner).member_classes.keys());
                !names.any(|name| mentions.contains(name))
            }),
        }
    };
    let hint = |import: &Import| {
        let site = Site::Tokens(Owner::File(file), import.span);
        Diagnostic {
            remedy: Some(Remedy::Remove),
            ..Diagnostic::new(Code::UnusedImport, site, "this import is never used")
        }
    };
    scope.header.imports.iter().filter(|import| is_unused(import)).map(hint).collect()
}
