//! A class's name: unique where it stands, and that of its file if it is public (JLS 7.6, 8.1).

use slc_defs::hir::{Modifiers, Placement};
use slc_defs::{ClassId, ClassInfo, Code, Name, PackageContents, Remedy, Site, file_scope};

use crate::Program;
use crate::findings::Findings;

pub(super) fn check_name(
    program: Program<'_>,
    class: ClassId,
    info: &ClassInfo,
    findings: &mut Findings,
) {
    let (name, span) = (info.name(), info.header.report_span());
    let first = match (info.placement, info.outer) {
        (Some(Placement::Member), Some(outer)) => {
            program.info(outer).member_classes.get(&name).copied()
        }
        (None, _) => first_top_level(program, class, name),
        _ => None,
    };
    let mut around = program.enclosing_classes(class).skip(1);
    if let Some(first) = first.filter(|&first| first != class) {
        let message = format!("class `{}` is already declared", program.qualified_name(class));
        findings
            .report(Code::Redeclared, span, message)
            .label(Site::Class(first), "first declared here");
    } else if let Some(outer) = around.find(|&outer| program.info(outer).name() == name) {
        findings
            .report(
                Code::Redeclared,
                span,
                format!("`{name}` is the name of a class around this one"),
            )
            .label(Site::Class(outer), "that class");
    } else if info.placement.is_none() {
        check_top_level_name(program, class, info, findings);
    }
}

/// The class that has first claim to a top-level name in this one's root.
fn first_top_level(program: Program<'_>, class: ClassId, name: Name) -> Option<ClassId> {
    let db = program.db;
    let file = file_scope(db, class.file(db));
    let in_file = file.classes.get(&name).copied().filter(|&first| first != class);
    let in_root = || {
        let found = program.find_class(file.root, file.package, name)?;
        (file_scope(db, found.file(db)).root == file.root).then_some(found)
    };
    in_file.or_else(in_root)
}

fn check_top_level_name(
    program: Program<'_>,
    class: ClassId,
    info: &ClassInfo,
    findings: &mut Findings,
) {
    let (db, name, span) = (program.db, info.name(), info.header.report_span());
    let path = class.file(db).path(db);
    // A buffer that was never saved has no name to match.
    if let Some(extension) = path.extension()
        && info.modifiers.contains(Modifiers::PUBLIC)
        && path.file_stem() != Some(name.as_str())
    {
        findings
            .report(
                Code::FileName,
                span,
                format!("public class `{name}` must be in a file named `{name}.{extension}`"),
            )
            .help("rename the file or the class, or remove `public`")
            .remedy(Remedy::remove_modifiers(Site::Class(class), Modifiers::PUBLIC));
    }
    let root = file_scope(db, class.file(db)).root;
    if info.package != Name::EMPTY
        && program.package_contents(root, info.package.join(name)) != PackageContents::Nothing
    {
        let message =
            format!("`{}` is already the name of a package", program.qualified_name(class));
        findings.report(Code::Redeclared, span, message);
    }
}
