//! The links in the printed outline of a library class, whose class file has no tokens.

use slc_defs::{File, MemberId, Owner, file_items};

use super::module::link_package;
use crate::classes::signatures::resolve_member;
use crate::findings::Findings;
use crate::{Program, Resolver};

/// Links the package and every type that the outline names.
pub(crate) fn link_outline(program: Program<'_>, file: File, findings: &mut Findings) {
    let items = file_items(program.db, file);
    link_package(&items.lowered.header.package, findings);
    for (class, printed) in items.classes() {
        let (header, resolver) = (&printed.decl.header, Resolver::of_header(program, class));
        findings.owner = Owner::Class(class);
        resolver.resolve_parameters(class, None, &header.type_parameters, findings);
        for written in header.superclass.iter().chain(&header.interfaces).chain(&header.permits) {
            resolver.resolve_type(written, findings);
        }
        for decl in &printed.decl.members {
            findings.owner = Owner::Member(MemberId { class, key: decl.key });
            resolve_member(program, class, decl, findings);
        }
    }
}
