//! Private members and classes that their file never uses.

use rustc_hash::FxHashSet;
use slc_defs::hir::{Annotated, ExprKind, LoweredMember, MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Code, Diagnostic, File, MemberId, Site, file_items};

use super::Linter;
use crate::{Meaning, Program, TypedBody};

/// What code does with something private.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    Class(ClassId),
    /// It reads a field, or calls a method or constructor.
    Use(MemberId),
    Assignment(MemberId),
}

/// The private members that serialisation finds by name.
const SERIAL_MEMBERS: [&str; 7] = [
    "serialVersionUID",
    "serialPersistentFields",
    "readObject",
    "readObjectNoData",
    "readResolve",
    "writeObject",
    "writeReplace",
];

impl Linter<'_> {
    pub(super) fn private_members(&mut self, typed: &TypedBody) {
        if !self.wants(Code::UnusedPrivate) {
            return;
        }
        let body = &*typed.body;
        let targets = FxHashSet::from_iter(body.exprs.values().filter_map(|it| match it.kind {
            ExprKind::Assign { operator: None, target, .. } => Some(target),
            _ => None,
        }));
        let named = body.exprs.iter().filter_map(|(id, _)| {
            let method = match &typed[id].meaning {
                Meaning::Field(field, _) => {
                    return Some((field.id, field.modifiers, targets.contains(&id)));
                }
                Meaning::Call(callee) => &callee.method,
                Meaning::Function(function) => &function.callee.as_ref()?.method,
                _ => return None,
            };
            Some((method.id, method.modifiers, false))
        });
        let implied = typed.tables.implicit_super_calls.values();
        let implied = implied.map(|it| (it.method.id, it.method.modifiers, false));
        for (member, modifiers, is_assigned) in named.chain(implied) {
            // A method that only calls itself is not used.
            if modifiers.contains(Modifiers::PRIVATE) && member != typed.member {
                let mention = if is_assigned { Mention::Assignment } else { Mention::Use };
                self.mentions.push(mention(member));
            }
        }
    }
}

pub(super) fn unmentioned(
    program: Program<'_>,
    file: File,
    mentions: &FxHashSet<Mention>,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut report = |site, message| {
        found
            .push_mut(Diagnostic::new(Code::UnusedPrivate, site, message))
            .help("use it, or remove it");
    };
    for (class, lowered) in file_items(program.db, file).classes() {
        let members = || lowered.decl.members.iter().zip(&lowered.members);
        let is_annotated =
            members().any(|it| it.0.key.kind == MemberKind::Header && is_marked(it.1));
        let header = &lowered.decl.header;
        if header.modifiers.contains(Modifiers::PRIVATE)
            && !is_annotated
            && !mentions.contains(&Mention::Class(class))
        {
            report(
                Site::Class(class),
                format!("private class `{}` is never used", header.name.name),
            );
        }
        for (decl, _) in members().filter(|(decl, it)| should_be_used(decl) && !is_marked(it)) {
            let id = MemberId { class, key: decl.key };
            let fault = match [Mention::Use(id), Mention::Assignment(id)]
                .map(|it| mentions.contains(&it))
            {
                [true, _] => continue,
                [_, true] => "is assigned but never read",
                _ => "is never used",
            };
            let subject = match decl.key.kind {
                MemberKind::Field => format!("private field `{}`", decl.key.name),
                MemberKind::Method => format!("private method `{}`", decl.key.name),
                _ => "this private constructor".to_owned(),
            };
            report(Site::Member(id), format!("{subject} {fault}"));
        }
    }
    found
}

fn should_be_used(decl: &MemberDecl) -> bool {
    let is_indirect = Modifiers::COMPONENT | Modifiers::COMPACT | Modifiers::NATIVE;
    // A private constructor with no parameters is there to keep others from making an object.
    let is_barrier = decl.key.kind == MemberKind::Constructor && decl.parameters.is_empty();
    decl.modifiers.contains(Modifiers::PRIVATE)
        && !decl.modifiers.intersects(is_indirect)
        && !is_barrier
        && !SERIAL_MEMBERS.contains(&decl.key.name.as_str())
}

/// Whether it has an annotation by which a framework may find it.
fn is_marked(member: &LoweredMember) -> bool {
    let Some(body) = &member.body else { return false };
    let groups = body.code.annotations.iter().filter(|it| it.subject == Annotated::Member);
    groups.flat_map(|it| &body[it.annotations]).any(|&id| {
        let ExprKind::Annotation(annotation) = &body[id].kind else { return true };
        let name = body[annotation.ty].last_name().map(|it| it.name.as_str());
        !matches!(name, Some("SuppressWarnings" | "Deprecated" | "SafeVarargs"))
    })
}
