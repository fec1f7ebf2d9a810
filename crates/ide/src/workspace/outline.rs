//! A file's outline: all that other files can see of it, as it is written.

use std::sync::Arc;

use slc_defs::hir::{Body, ClassKind, LoweredClass, LoweredFile, LoweredMember, MemberKind};

/// Whether two versions of a file differ in no more than other files cannot see.
pub(super) fn have_same_outline(old: &LoweredFile, new: &LoweredFile) -> bool {
    let is_alike = |(old, new): (&LoweredClass, &LoweredClass)| {
        old.parent == new.parent && old.decl == new.decl && visible(old).eq(visible(new))
    };
    old.header == new.header
        && old.classes.len() == new.classes.len()
        && old.classes.iter().zip(&new.classes).all(is_alike)
        && global_ranks(old).eq(global_ranks(new))
}

/// Whether they also declare the same classes in their bodies.
pub(super) fn have_same_local_classes(old: &LoweredFile, new: &LoweredFile) -> bool {
    fn declaring(file: &LoweredFile) -> impl Iterator<Item = &Arc<Body>> {
        let members = file.classes.iter().flat_map(|class| &class.members);
        members.filter_map(|member| member.body.as_ref()).filter(|body| !body.classes.is_empty())
    }
    declaring(old).eq(declaring(new))
}

/// For each member, its body if that is part of the outline.
fn visible(class: &LoweredClass) -> impl Iterator<Item = Option<&Arc<Body>>> {
    let kind = class.decl.header.kind;
    class.members.iter().map(move |it| it.body.as_ref().filter(|body| body.is_in_outline(kind)))
}

/// For each global variable, how many classes start before it. Those cannot use it.
fn global_ranks(file: &LoweredFile) -> impl Iterator<Item = usize> {
    let split = file.classes.split_first().filter(|it| it.0.decl.header.kind == ClassKind::Globals);
    split.into_iter().flat_map(|(globals, others)| {
        let rank = |member: &LoweredMember| {
            others.partition_point(|class| class.extent.first < member.first_token)
        };
        let members = globals.members.iter().zip(&globals.decl.members);
        members.filter(|(_, decl)| decl.key.kind == MemberKind::Field).map(move |it| rank(it.0))
    })
}
