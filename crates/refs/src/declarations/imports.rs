//! A file's package line and imports (JLS 7.4, 7.5).

use rustc_hash::FxHashMap;
use slc_defs::hir::{Ident, Import, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, File, MemberId, Name, PackageContents, Remedy, Site, file_scope};

use super::module::{check_module, check_package, link_package};
use crate::classes::access::Denied;
use crate::findings::Findings;
use crate::scope::imports::{dotted_name, span_of, split_import};
use crate::scope::paths::PathTarget;
use crate::scope::suggestions::{closest, offer};
use crate::{Program, Resolver, Route, Target, Ty, TypeLookup};

/// Checks and links all of a file that is outside its classes.
pub(crate) fn check_header(program: Program<'_>, file: File, findings: &mut Findings) {
    let scope = file_scope(program.db, file);
    link_package(&scope.header.package, findings);
    match &scope.header.module {
        Some(module) => check_module(Resolver::of_file(program, file), module, findings),
        None => check_package(program, file, findings),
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
    if import.is_module {
        check_module_import(program, file, import, findings);
        return None;
    }
    let (path, member) = split_import(import);
    let class = match Resolver::of_file(program, file).resolve_import(import, findings) {
        PathTarget::Class(class) => class,
        PathTarget::Package(package) => {
            check_package_import(program, file, import, package, findings);
            return None;
        }
        PathTarget::Denied(_) | PathTarget::Variable(_) | PathTarget::Error => return None,
    };
    if import.is_static && path.len() == 1 {
        let written = dotted_name(path);
        let message = format!("`{written}` is in no package, so nothing can be imported from it");
        findings
            .report(Code::InvalidImport, span_of(path), message)
            .help(format!("write `{written}.` before each use, or move the class into a package"));
    } else if program.info(class).outer.is_some()
        && let written = dotted_name(path)
        && written.as_str() != program.qualified_name(class)
    {
        let message = format!("`{written}` is inherited, and an import needs the declaring class");
        findings
            .report(Code::InvalidImport, span_of(path), message)
            .help(format!("write `{}`", program.qualified_name(class)))
            .remedy(Remedy::replace(span_of(path), program.qualified_name(class)));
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

fn check_package_import(
    program: Program<'_>,
    file: File,
    import: &Import,
    package: Name,
    findings: &mut Findings,
) {
    let span = span_of(&import.path);
    let message = match program.package_contents(file_scope(program.db, file).root, package) {
        PackageContents::Classes => {
            return program.check_visible_package(file, package, span, findings);
        }
        _ if program.may_lack_classes(file, package) => return,
        PackageContents::Subpackages => format!("package `{package}` has no classes of its own"),
        PackageContents::Nothing => format!("cannot find package `{package}`"),
    };
    findings.report(Code::UndefinedName, Span { focus: span.first, ..span }, message);
}

fn check_module_import(program: Program<'_>, file: File, import: &Import, findings: &mut Findings) {
    let name = dotted_name(&import.path);
    match program.module_seen_from(file, name) {
        // The parser has said that the import needs a later release.
        _ if program.release() < 25 => {}
        None => {
            _ = findings.report(
                Code::UndefinedName,
                import.span,
                format!("cannot find module `{name}`"),
            )
        }
        Some(module) if program.reads(file, module) => {}
        Some(_) => {
            let (reader, help) = match program.module_name(file) {
                Some(own) => (
                    format!("module `{own}`"),
                    format!("add `requires {name};` to its declaration"),
                ),
                None => (
                    "code in no module".to_owned(),
                    format!("declare a module that says `requires {name};`"),
                ),
            };
            findings
                .report(
                    Code::ModuleAccess,
                    import.span,
                    format!("{reader} does not read module `{name}`"),
                )
                .help(help)
                .remedy(program.directive(file, format!("requires {name};")));
        }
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
    let resolver = Resolver::of_file(program, file);
    let from = resolver.accessor();
    let mut is_found = false;
    for (id, modifiers, ty) in members_named(program, class, name.name) {
        if modifiers.is_static()
            && program.can_access(from, id.class, modifiers, Route::Qualifier(class))
        {
            findings.link(name, Target::Member(id), ty, None);
            is_found = true;
        }
    }
    match resolver.static_member_type(class, name.name) {
        TypeLookup::Found(member) => {
            findings.link(name, Target::Class(member), member.into(), None);
            return Some(member);
        }
        // Two classes of one name are an error only where the name is used.
        TypeLookup::Ambiguous(..) | TypeLookup::Unknown => is_found = true,
        _ => {}
    }
    if is_found || program.may_lack_members(class) {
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
