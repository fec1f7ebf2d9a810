//! What each identifier of a file declares or links to, found one body at a time.

use std::ops::Range;

use rustc_hash::FxHashSet;
use slc_defs::hir::{
    ClassDecl, ElementRef, ExprKind, Ident, MemberKind, Modifiers, Span, StmtKind, TokenIndex,
    TypeParameterDecl,
};
use slc_defs::{ClassId, Db, File, MemberId, Name, file_items};
use slc_refs::{Meaning, Target, TypeVariable, dotted_name};
use slc_syntax::{TextRange, Tokens};

use super::describe::View;
use super::entity::{Entity, owner_of_parameter};
use super::{Usage, modules};
use crate::database::Database;
use crate::file_links::{FileBody, file_links};

/// A token, counted from the start of its file, and one thing that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Occurrence {
    pub(super) token: TokenIndex,
    pub(super) entity: Entity,
    pub(super) usage: Usage,
}

impl Occurrence {
    fn declaring(token: TokenIndex, entity: Entity) -> Self {
        Self { token, entity, usage: Usage::Declaration }
    }
}

fn entity(link: &slc_refs::Link, body: Option<MemberId>) -> Option<Entity> {
    Some(match link.target {
        Target::Local(local) => Entity::Local(body?, local),
        Target::Label(token) => Entity::Label(body?, token),
        Target::Member(member) => Entity::Member(member),
        Target::Class(class) => Entity::Class(class),
        Target::TypeVariable(variable) => Entity::TypeVariable(variable),
        Target::Package(package) => Entity::Package(package),
        Target::ArrayMember => Entity::ArrayMember(link.name.name),
        Target::Unresolved | Target::Undecided => return None,
    })
}

/// The names that a class's header and its members' headers declare. `base_of` gives the token
/// that the member at a position counts from.
fn declarations(
    class: ClassId,
    decl: &ClassDecl,
    base: TokenIndex,
    base_of: impl Fn(usize) -> TokenIndex,
    found: &mut Vec<Occurrence>,
) {
    let type_parameters =
        |base: TokenIndex, method, all: &[TypeParameterDecl], found: &mut Vec<_>| {
            for (position, TypeParameterDecl { name, .. }) in (0..).zip(all) {
                let entity =
                    Entity::TypeVariable(TypeVariable { class, method, position, name: name.name });
                found.extend(
                    (name.name != Name::EMPTY)
                        .then(|| Occurrence::declaring(base + name.token, entity)),
                );
            }
        };
    if !decl.header.kind.is_implicit() {
        found.push(Occurrence::declaring(base + decl.header.name.token, Entity::Class(class)));
    }
    type_parameters(base, None, &decl.header.type_parameters, found);
    let members = decl.members.iter().enumerate();
    for (position, member) in members.filter(|(_, it)| it.key.kind != MemberKind::Header) {
        let (id, base) = (MemberId { class, key: member.key }, base_of(position));
        type_parameters(base, Some(member.key), &member.type_parameters, found);
        found.push(Occurrence::declaring(base + member.name_token, Entity::Member(id)));
        let has_code = member.modifiers.intersects(Modifiers::DEFINED | Modifiers::COMPACT);
        for (index, formal) in member.parameters.iter().enumerate() {
            if !has_code && formal.name.name != Name::EMPTY {
                let entity = Entity::Formal(id, index);
                found.push(Occurrence::declaring(base + formal.name.token, entity));
            }
        }
    }
}

/// Sorts by token, with a constructor after the class or the enum constant that calls it.
fn sorted(mut found: Vec<Occurrence>) -> Vec<Occurrence> {
    found.sort_by_key(|it| {
        (it.token, it.usage != Usage::Declaration, !matches!(it.entity, Entity::Class(_)))
    });
    found.dedup();
    found
}

/// The occurrences outside code.
#[salsa::tracked(no_eq, returns(deref), lru = 256)]
fn in_headers(db: &dyn Db, file: File) -> Vec<Occurrence> {
    let links = file_links(db, file, &[]).into_iter().filter_map(|found| {
        let entity = entity(&found.link, None)?;
        Some(Occurrence { token: found.token, entity, usage: Usage::Read })
    });
    let (mut found, items): (Vec<_>, _) = (links.collect(), file_items(db, file));
    let header = &items.lowered.header;
    let declared = header.module.iter().map(|module| (&module.name[..], Usage::Declaration));
    for (path, usage) in modules::uses(header).map(|path| (path, Usage::Read)).chain(declared) {
        let entity = Entity::Module(dotted_name(path));
        let names = path.iter().filter(|part| part.name != Name::EMPTY);
        found.extend(names.map(|&Ident { token, .. }| Occurrence { token, entity, usage }));
    }
    for (class, lowered) in items.classes() {
        let base_of = |position: usize| lowered.members[position].first_token;
        declarations(class, &lowered.decl, lowered.extent.first, base_of, &mut found);
    }
    sorted(found)
}

fn in_code(FileBody { base, typed }: &FileBody) -> Vec<Occurrence> {
    let (body, member) = (&*typed.body, typed.member);
    let mut found = Vec::new();
    let mut written = FxHashSet::default();
    for (id, expr) in body.exprs.iter() {
        let target = match expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Ref(target) => target,
            ExprKind::Unary { operator, operand } if operator.assigns() => operand,
            ExprKind::This(_) | ExprKind::Super(_) => {
                let (token, class) = (base + expr.span.last, typed[id].ty.class());
                let entity = class.map(Entity::Class);
                found.extend(entity.map(|entity| Occurrence { token, entity, usage: Usage::Read }));
                continue;
            }
            ExprKind::New(ref new) if body[new.ty].element == ElementRef::Own => {
                if let Meaning::Call(callee) = &typed[id].meaning {
                    let (token, entity) =
                        (base + expr.span.first, Entity::Member(callee.method.id));
                    found.push(Occurrence { token, entity, usage: Usage::Read });
                }
                continue;
            }
            ExprKind::Annotation(ref annotation) => {
                written.extend(annotation.arguments.iter().filter_map(|it| Some(it.name?.token)));
                continue;
            }
            _ => continue,
        };
        written.insert(body[body.without_parentheses(target)].span.last);
    }
    found.extend(typed.links.iter().filter_map(|link| {
        let usage = if written.contains(&link.name.token) { Usage::Write } else { Usage::Read };
        let entity = entity(link, Some(member))?;
        Some(Occurrence { token: base + link.name.token, entity, usage })
    }));
    for (id, local) in body.locals.iter().filter(|(_, local)| local.name.name != Name::EMPTY) {
        let owner = owner_of_parameter(typed, id);
        if !owner.is_some_and(|(_, decl)| decl.modifiers.contains(Modifiers::COMPACT)) {
            found.push(Occurrence::declaring(base + local.name.token, Entity::Local(member, id)));
        }
    }
    // The name of an enum constant is in its code too, where it calls a constructor.
    if body.member.modifiers.contains(Modifiers::ENUM_CONSTANT) {
        found.push(Occurrence::declaring(base + body.member.name_token, Entity::Member(member)));
    }
    for statement in body.stmts.values() {
        if let StmtKind::Labeled { label, .. } = statement.kind {
            let entity = Entity::Label(member, label.token);
            found.push(Occurrence::declaring(base + label.token, entity));
        }
    }
    for (id, class) in body.classes.iter() {
        declarations(typed.class_id(Some(id)), &class.decl, *base, |_| *base, &mut found);
    }
    sorted(found)
}

/// Some members that have code, with their tokens, in the order in which they end.
type Bodies = Vec<(Span, MemberId)>;

/// A file's bodies. Those of class headers come apart, as a record's components may lie in one.
#[salsa::tracked(no_eq, lru = 256)]
fn bodies_in_order(db: &dyn Db, file: File) -> [Bodies; 2] {
    let mut lists = [Vec::new(), Vec::new()];
    for (class, lowered) in file_items(db, file).classes() {
        for member in &lowered.members {
            let Some(key) = member.body.as_ref().map(|body| body.member.key) else { continue };
            let span = Span { last: member.last_token, ..Span::token(member.first_token) };
            lists[usize::from(key.kind == MemberKind::Header)]
                .push((span, MemberId { class, key }));
        }
    }
    lists.iter_mut().for_each(|bodies| bodies.sort_by_key(|(span, _)| span.last));
    lists
}

/// Reads a file's occurrences. It types a body when it enters it, so go through tokens in order.
pub(super) struct Reader<'db> {
    db: &'db dyn Db,
    file: File,
    bodies: &'db [Bodies; 2],
    body: Option<FileBody>,
    in_code: Vec<Occurrence>,
}

impl<'db> Reader<'db> {
    pub(super) fn new(db: &'db dyn Db, file: File) -> Self {
        Self { db, file, bodies: bodies_in_order(db, file), body: None, in_code: Vec::new() }
    }

    /// Moves to the member that holds `token`.
    pub(super) fn seek(&mut self, token: TokenIndex) {
        let member = self.bodies.iter().find_map(|bodies| {
            let (span, member) =
                bodies.get(bodies.partition_point(|(span, _)| span.last < token))?;
            span.contains(token).then_some(*member)
        });
        if member != self.body.as_ref().map(|body| body.typed.member) {
            self.body = member.and_then(|member| FileBody::of(self.db, member));
            self.in_code = self.body.as_ref().map(in_code).unwrap_or_default();
        }
    }

    /// What `token` names, after a [`Self::seek`] to it.
    pub(super) fn at(&self, token: TokenIndex) -> &[Occurrence] {
        fn of_token(all: &[Occurrence], token: TokenIndex) -> &[Occurrence] {
            let rest = &all[all.partition_point(|it| it.token < token)..];
            &rest[..rest.partition_point(|it| it.token == token)]
        }
        match of_token(&self.in_code, token) {
            [] => of_token(in_headers(self.db, self.file), token),
            found => found,
        }
    }

    /// The occurrences in the present member's code, in order.
    pub(super) fn in_code(&self) -> &[Occurrence] {
        &self.in_code
    }

    pub(super) fn body(&self) -> Option<&FileBody> {
        self.body.as_ref()
    }

    pub(super) fn view<'a>(&'a self, db: &'a Database) -> View<'a> {
        View { db, file: self.file, body: self.body.as_ref() }
    }
}

/// The tokens that touch `range`, or all of them.
pub(super) fn tokens_in(tokens: &Tokens, range: Option<TextRange>) -> Range<TokenIndex> {
    let Some(range) = range else { return 0..tokens.len() };
    let end = tokens.ranges().partition_point(|token| token.start() <= range.end());
    tokens.index_at(range.start())..end as TokenIndex
}
