//! A compact source file must be a program that can be launched (JLS 7.3, 8.1.8, 12.1.4).

use slc_defs::hir::{Modifiers, Span};
use slc_defs::{ClassId, Code, KnownClass, Name, Owner, Site, file_scope, is_identifier};

use crate::findings::Findings;
use crate::{Method, Program, Ty};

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
    if !program.may_lack_members(class)
        && !namesakes().any(|it| it.is_broken() || can_launch(program, it))
    {
        let message = "a file with methods or fields outside any class needs a `main` method";
        findings.report_at(Code::MissingMain, start, message).help(match namesakes().next() {
            Some(_) => {
                "`main` must return `void`, take nothing or a `String[]`, and not be private"
            }
            None => "add `void main() {}`, or move them into a class",
        });
    }
}

fn can_launch(program: Program<'_>, main: &Method) -> bool {
    let arguments = Ty::from(program.known(KnownClass::String)).array(1);
    !main.modifiers.contains(Modifiers::PRIVATE)
        && program.is_same_type(main.result, Ty::VOID)
        && main.formals.len() <= 1
        && main.formals.iter().all(|it| it.ty == arguments)
}
