//! A compact source file must be a program that can be launched (JLS 7.3, 8.1.8, 12.1.4).

use slc_defs::hir::{Modifiers, Span};
use slc_defs::{ClassId, Code, MemberId, Name, Owner, Site, file_scope, is_identifier};

use crate::findings::Findings;
use crate::{Program, Signature};

/// `class` is the one that the file has without declaring it.
pub(super) fn check_file(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let file = class.file(program.db);
    let last_import = file_scope(program.db, file).header.imports.last();
    let start =
        Site::Tokens(Owner::File(file), Span::token(last_import.map_or(0, |it| it.span.last + 1)));
    let path = file.path(program.db);
    // A buffer that was never saved has no name yet.
    if let Some(stem) = path.extension().and(path.file_stem()).filter(|it| !is_identifier(it)) {
        let message = format!("this file's class is named after it, and `{stem}` is no valid name");
        findings.report_at(Code::FileName, start, message).help("rename the file");
    }
    let namesakes = || program.declared_methods(class, Name::MAIN);
    // The parser has reported the top-level members in a package, or of an older release.
    let is_allowed =
        file_scope(program.db, file).header.package.is_empty() && program.release() >= 25;
    if is_allowed
        && !program.may_lack_members(class)
        && !namesakes().any(|it| it.is_broken() || program.is_main_candidate(it))
    {
        let members = program.declared_members(class);
        let mut written = members.filter(|it| !it.0.modifiers.contains(Modifiers::IMPLICIT));
        // `using System;` was never meant as a field.
        let is_meant =
            |it: &(_, &Signature)| it.1.as_field().is_none_or(|field| !field.ty.is_error());
        let Some((first, _)) = written.find(is_meant) else { return };
        let classes = program.member_class_names(class);
        let has_main = |name: &&&str| {
            let inner = program.info(class).member_classes.get(&Name::new(name));
            inner.is_some_and(|&it| program.declared_methods(it, Name::MAIN).next().is_some())
        };
        let owner = classes
            .iter()
            .find(has_main)
            .or(classes.iter().find(|it| Some(**it) == path.file_stem()));
        if let Some(owner) = owner.filter(|_| namesakes().next().is_none()) {
            let message = format!("`{}` is outside the class `{owner}`", first.key.name);
            findings
                .report_at(Code::MissingMain, Site::Member(MemberId { class, key: first.key }), message)
                .help(format!("move it before the `}}` that closes `{owner}`; outside any class it needs a `main` beside it"));
            return;
        }
        let message = "a file with methods or fields outside any class needs a `main` method";
        findings.report_at(Code::MissingMain, start, message).help(match namesakes().next() {
            Some(_) => {
                "`main` must return `void`, take nothing or a `String[]`, and not be private"
            }
            None => "add `void main() {}`, or move them into a class",
        });
    }
}
