//! What each identifier of a file declares or links to, found one body at a time.

use std::ops::Range;

use rustc_hash::FxHashSet;
use slc_defs::hir::{
    ClassDecl, ClassKind, ExprKind, LocalId, Modifiers, Span, StmtKind, TokenIndex,
};
use slc_defs::{ClassId, Db, File, MemberId, Name, file_items};
use slc_refs::{Target, type_body, without_parentheses};
use slc_syntax::{TextRange, TextSize, TokenKind, Tokens};

use super::Usage;
use super::describe::View;
use crate::Location;
use crate::database::Database;
use crate::file_links::{FileBody, file_links};

/// Something that a name can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entity {
    Class(ClassId),
    Member(MemberId),
    /// A variable in the body of that member.
    Local(MemberId, LocalId),
    /// A formal, by position, of a method that has no code and so no variables.
    Formal(MemberId, usize),
    /// A label in the body of that member, by its token there.
    Label(MemberId, TokenIndex),
    Package(Name),
    /// The `length` or `clone` of an array.
    ArrayMember(Name),
}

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
    if decl.header.kind != ClassKind::Globals {
        found.push(Occurrence::declaring(base + decl.header.name.token, Entity::Class(class)));
    }
    for (position, member) in decl.members.iter().enumerate() {
        let (id, base) = (MemberId { class, key: member.key }, base_of(position));
        found.push(Occurrence::declaring(base + member.name_token, Entity::Member(id)));
        let has_code = member.modifiers.contains(Modifiers::DEFINED);
        for (index, formal) in member.parameters.iter().enumerate() {
            if !has_code && formal.name.name != Name::EMPTY {
                let entity = Entity::Formal(id, index);
                found.push(Occurrence::declaring(base + formal.name.token, entity));
            }
        }
    }
}

/// Sorts by token, with the class of `new C()` before its constructor.
fn sorted(mut found: Vec<Occurrence>) -> Vec<Occurrence> {
    found.sort_by_key(|it| (it.token, !matches!(it.entity, Entity::Class(_))));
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
    let mut found = links.collect();
    for (class, lowered) in file_items(db, file).classes() {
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
            _ => continue,
        };
        written.insert(body[without_parentheses(body, target)].span.last);
    }
    found.extend(typed.links.iter().filter_map(|link| {
        let usage = if written.contains(&link.name.token) { Usage::Write } else { Usage::Read };
        let entity = entity(link, Some(member))?;
        Some(Occurrence { token: base + link.name.token, entity, usage })
    }));
    for (id, local) in body.locals.iter().filter(|(_, local)| local.name.name != Name::EMPTY) {
        found.push(Occurrence::declaring(base + local.name.token, Entity::Local(member, id)));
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

/// The members that have code, with their tokens, in the order in which they end.
#[salsa::tracked(no_eq, returns(deref), lru = 256)]
fn bodies_in_order(db: &dyn Db, file: File) -> Vec<(Span, MemberId)> {
    let mut bodies = Vec::new();
    for (class, lowered) in file_items(db, file).classes() {
        bodies.extend(lowered.members.iter().filter_map(|member| {
            let span = Span { last: member.last_token, ..Span::token(member.first_token) };
            Some((span, MemberId { class, key: member.body.as_ref()?.member.key }))
        }));
    }
    bodies.sort_by_key(|(span, _)| span.last);
    bodies
}

/// Types the body of a member of a top-level or member class.
pub(super) fn typed_member(db: &dyn Db, member: MemberId) -> Option<FileBody> {
    let lowered = member.lowered(db)?;
    let typed = type_body(db, member, lowered.body.as_ref()?);
    Some(FileBody { base: lowered.first_token, typed })
}

/// Reads a file's occurrences. It types a body when it enters it, so go through tokens in order.
pub(super) struct Reader<'db> {
    db: &'db dyn Db,
    file: File,
    bodies: &'db [(Span, MemberId)],
    body: Option<FileBody>,
    in_code: Vec<Occurrence>,
}

impl<'db> Reader<'db> {
    pub(super) fn new(db: &'db dyn Db, file: File) -> Self {
        Self { db, file, bodies: bodies_in_order(db, file), body: None, in_code: Vec::new() }
    }

    /// Moves to the member that holds `token`.
    pub(super) fn seek(&mut self, token: TokenIndex) {
        let next = self.bodies.get(self.bodies.partition_point(|(span, _)| span.last < token));
        let member = next.filter(|(span, _)| span.contains(token)).map(|(_, member)| *member);
        if member != self.body.as_ref().map(|body| body.typed.member) {
            self.body = member.and_then(|member| typed_member(self.db, member));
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
        View { db, body: self.body.as_ref() }
    }
}

/// The tokens that touch `range`, or all of them.
pub(super) fn tokens_in(tokens: &Tokens, range: Option<TextRange>) -> Range<TokenIndex> {
    let Some(range) = range else { return 0..tokens.len() };
    let end = tokens.ranges().partition_point(|token| token.start() <= range.end());
    tokens.index_at(range.start())..end as TokenIndex
}

/// The name at a place.
pub(super) struct Cursor<'db> {
    pub(super) db: &'db Database,
    pub(super) file: File,
    pub(super) reader: Reader<'db>,
    /// The chief thing that it names.
    pub(super) occurrence: Occurrence,
}

impl<'db> Cursor<'db> {
    pub(super) fn at(db: &'db Database, file: File, offset: TextSize) -> Option<Self> {
        let tokens = db.tokens(file);
        let touched = tokens_in(tokens, Some(TextRange::empty(offset)));
        // A `{` stands for the name of an anonymous class or an initialiser block.
        let rank = |token| match tokens.kind(token) {
            TokenKind::Ident | TokenKind::This | TokenKind::Super => Some((1, token)),
            TokenKind::OpenBrace if tokens.range(token).start() == offset => Some((0, token)),
            _ => None,
        };
        let (_, token) = touched.filter_map(rank).max()?;
        let mut reader = Reader::new(db, file);
        reader.seek(token);
        let occurrence = match *reader.at(token) {
            [class @ Occurrence { entity: Entity::Class(named), .. }, constructor] => {
                let is_written = matches!(constructor.entity, Entity::Member(member)
                    if member.class == named && reader.view(db).member_decl(member).is_some());
                if is_written { constructor } else { class }
            }
            ref all => *all.first()?,
        };
        Some(Self { db, file, reader, occurrence })
    }

    pub(super) fn view(&self) -> View<'_> {
        self.reader.view(self.db)
    }

    pub(super) fn location(&self) -> Location {
        self.db.span_location(self.file, Span::token(self.occurrence.token))
    }

    /// The class that it names, or whose constructor it names.
    pub(super) fn class(&self) -> Option<ClassId> {
        match self.occurrence.entity {
            Entity::Class(class) => Some(class),
            Entity::Member(member) if member.key.name == Name::CONSTRUCTOR => Some(member.class),
            _ => None,
        }
    }
}
