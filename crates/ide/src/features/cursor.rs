//! The name at a place, and the types that it has there.

use slc_defs::hir::{Body, ElementRef, ExprId, ExprKind, Span, TokenIndex};
use slc_defs::{ClassId, File, Name};
use slc_refs::{Field, Meaning, Signature, Ty};
use slc_syntax::{TextRange, TextSize, TokenKind, javadoc};

use super::Usage;
use super::describe::View;
use super::entity::Entity;
use super::javadoc::DocScope;
use super::occurrence::{Occurrence, Reader, tokens_in};
use crate::Location;
use crate::database::Database;
use crate::file_links::FileBody;

/// The name at a place.
pub(super) struct Cursor<'db> {
    pub(super) db: &'db Database,
    pub(super) file: File,
    pub(super) reader: Reader<'db>,
    /// The chief thing that it names.
    pub(super) occurrence: Occurrence,
    /// The name, if it is in a documentation comment. The occurrence's token is then only near it.
    pub(super) in_comment: Option<TextRange>,
}

/// The token that names the member which an expression uses or implements.
fn member_token(body: &Body, expr: ExprId) -> Option<TokenIndex> {
    match &body[expr].kind {
        ExprKind::Name { .. } | ExprKind::Select { .. } => Some(body[expr].span.last),
        ExprKind::Call { callee, .. } => Some(body[*callee].span.last),
        ExprKind::New(new) => Some(body[new.ty].last_name()?.token),
        ExprKind::ConstructorCall(call) => Some(call.keyword.token),
        ExprKind::MethodReference(reference) => Some(reference.name.token),
        ExprKind::Lambda(_) => Some(body[expr].span.focus),
        _ => None,
    }
}

/// What the `->` of a lambda or a `var` stands for. Neither is a name, so no search finds it.
fn implied_at(FileBody { base, typed }: &FileBody, token: TokenIndex) -> Option<Entity> {
    let (body, token) = (&*typed.body, token - base);
    let implemented = body.exprs.iter().find_map(|(id, expr)| match &typed[id].meaning {
        Meaning::Function(function) if matches!(expr.kind, ExprKind::Lambda(_)) => {
            (expr.span.focus == token).then_some(Entity::Member(function.method.id))
        }
        _ => None,
    });
    implemented.or_else(|| {
        let (id, _) = body.locals.iter().find(|(_, local)| {
            body[local.ty].element == ElementRef::Inferred && body[local.ty].span.first == token
        })?;
        (!typed[id].ty.is_error()).then_some(Entity::InferredType(typed[id].ty))
    })
}

impl<'db> Cursor<'db> {
    pub(super) fn at(db: &'db Database, file: File, offset: TextSize) -> Option<Self> {
        use TokenKind::{Arrow, Ident, New, OpenBrace, Super, This, Underscore};
        let tokens = db.tokens(file);
        let touched = tokens_in(tokens, Some(TextRange::empty(offset)));
        // A `{` stands for the name of an anonymous class or an initialiser block.
        let rank = |token| match tokens.kind(token) {
            Ident | Underscore | This | Super | New => Some((1, token)),
            OpenBrace | Arrow if tokens.range(token).contains(offset) => Some((0, token)),
            _ => None,
        };
        let Some((_, token)) = touched.filter_map(rank).max() else {
            return Self::in_documentation(db, file, offset);
        };
        let mut reader = Reader::new(db, file);
        reader.seek(token);
        let occurrence = match *reader.at(token) {
            [class @ Occurrence { entity: Entity::Class(named), .. }, constructor] => {
                let is_written = matches!(constructor.entity, Entity::Member(member)
                    if member.class == named && reader.view(db).member_decl(member).is_some());
                if is_written { constructor } else { class }
            }
            [first, ..] => first,
            [] => {
                Occurrence { token, entity: implied_at(reader.body()?, token)?, usage: Usage::Read }
            }
        };
        Some(Self { db, file, reader, occurrence, in_comment: None })
    }

    fn in_documentation(db: &'db Database, file: File, offset: TextSize) -> Option<Self> {
        let (text, tokens) = (file.text(db), db.tokens(file));
        let next = tokens.index_from(offset);
        let mut comments = javadoc::comments_before(text, tokens, next).into_iter();
        let doc = comments.find(|it| it.range.contains_inclusive(offset))?.parse(text);
        let scope = DocScope::new(db, file, next);
        let name = scope.names(&doc).into_iter().find(|it| it.range.contains_inclusive(offset))?;
        let occurrence =
            Occurrence { token: scope.token(), entity: name.entity, usage: Usage::Read };
        let mut reader = Reader::new(db, file);
        reader.seek(occurrence.token);
        Some(Self { db, file, reader, occurrence, in_comment: Some(name.range) })
    }

    /// Whether it is at an identifier, and not at a keyword or mark that stands for something.
    pub(super) fn is_identifier(&self) -> bool {
        let kind = self.db.tokens(self.file).kind(self.occurrence.token);
        self.in_comment.is_some() || kind == TokenKind::Ident
    }

    pub(super) fn view(&self) -> View<'_> {
        self.reader.view(self.db)
    }

    pub(super) fn location(&self) -> Location {
        match self.in_comment {
            Some(range) => self.db.source(self.file).location(range),
            None => self.db.span_location(self.file, Span::token(self.occurrence.token)),
        }
    }

    /// The class that it names, or whose constructor it names.
    pub(super) fn class(&self) -> Option<ClassId> {
        match self.occurrence.entity {
            Entity::Class(class) => Some(class),
            Entity::Member(member) if member.key.name == Name::CONSTRUCTOR => Some(member.class),
            Entity::InferredType(ty) => ty.class(),
            _ => None,
        }
    }

    /// The expressions in which it names a member.
    fn expressions(&self) -> impl Iterator<Item = (&ExprKind, &slc_refs::TypedExpr)> {
        self.reader.body().filter(|_| self.in_comment.is_none()).into_iter().flat_map(
            |FileBody { base, typed }| {
                let token = Some(self.occurrence.token - base);
                let here = typed
                    .body
                    .exprs
                    .iter()
                    .filter(move |(id, _)| member_token(&typed.body, *id) == token);
                here.map(|(id, expr)| (&expr.kind, &typed[id]))
            },
        )
    }

    /// The member that it names, with the type arguments that it has here in place of type variables.
    pub(super) fn instantiated(&self) -> Option<Signature> {
        let Entity::Member(member) = self.occurrence.entity else { return None };
        self.expressions().find_map(|(kind, typed)| {
            let method = match &typed.meaning {
                Meaning::Field(field, _) if !typed.ty.is_error() => {
                    return Some(Signature::Field(Field { ty: typed.ty, ..*field }));
                }
                Meaning::Call(callee) => &callee.method,
                Meaning::Function(it) if matches!(kind, ExprKind::Lambda(_)) => &it.method,
                Meaning::Function(it) => &it.callee.as_ref()?.method,
                _ => return None,
            };
            (method.id == member).then(|| Signature::Method(method.clone()))
        })
    }

    /// The type that it creates, if it is the name after `new` and the type has arguments.
    pub(super) fn created_type(&self) -> Option<Ty> {
        let types = &self.reader.body()?.typed.tables.types;
        let created = self.expressions().find_map(|(kind, _)| match kind {
            ExprKind::New(new) => types.get(new.ty).copied(),
            _ => None,
        });
        created.filter(|ty| !ty.arguments().is_empty() && !ty.has_error())
    }

    /// A variable's type or a method's result as it is here, or the type that it names.
    pub(super) fn ty(&self) -> Option<Ty> {
        match self.instantiated().filter(|_| self.class().is_none()) {
            Some(Signature::Field(field)) => Some(field.ty),
            Some(Signature::Method(method)) => Some(method.result),
            _ => self.view().ty(self.occurrence.entity),
        }
    }
}
