//! From a place in the tree to the class, member and typed code there, and back.

use slc_defs::hir::{ExprId, MemberDecl, MemberKind, Span, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name, Site, file_items};
use slc_refs::{CodePlace, Program, Resolver, TypedBody};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TextSize};

use super::{Editor, NameScope};
use crate::database::Database;
use crate::file_links::{FileBody, program_of};

/// A token, with the declarations around it.
pub(crate) struct Place<'db> {
    pub(crate) db: &'db Database,
    pub(crate) file: File,
    /// Counted from the start of the file.
    pub(crate) token: TokenIndex,
    /// The innermost class that is outside any body.
    class: Option<ClassId>,
    member: Option<&'db MemberDecl>,
    /// The code of that member.
    pub(crate) body: Option<FileBody>,
}

impl<'db> Place<'db> {
    /// The place of the token that holds `offset`, or else of the next.
    pub(crate) fn at(db: &'db Database, file: File, offset: TextSize) -> Self {
        let token = db.tokens(file).index_holding(offset);
        let around = file_items(db, file).classes().filter(|(_, class)| {
            class.decl.header.kind.is_implicit() || class.extent.contains(token)
        });
        let (class, lowered) = around.last().unzip();
        let member = lowered.and_then(|lowered| {
            let mut members = lowered.members.iter().zip(&lowered.decl.members);
            let (_, decl) = members.find(|(it, decl)| {
                (it.first_token..=it.last_token).contains(&token)
                    && decl.key.kind != MemberKind::Header
            })?;
            Some(&**decl)
        });
        let id = class.zip(member).map(|(class, decl)| MemberId { class, key: decl.key });
        Self { db, file, token, class, member, body: id.and_then(|id| FileBody::of(db, id)) }
    }

    pub(crate) fn typed(&self) -> Option<&TypedBody> {
        self.body.as_ref().map(|body| &*body.typed)
    }

    /// A view of the program that knows the classes declared in the body.
    pub(crate) fn program(&self) -> Program<'_> {
        program_of(self.db, self.typed()).for_file(self.file)
    }

    pub(crate) fn code(&self) -> Option<CodePlace<'_>> {
        self.body.as_ref().map(|body| CodePlace::at(&body.typed, self.token - body.base))
    }

    pub(crate) fn resolver(&self) -> Resolver<'_> {
        let program = self.program();
        match (self.code(), self.class, self.member) {
            (Some(code), ..) => code.resolver(program),
            (None, Some(class), Some(member)) => Resolver::of_member(program, class, member),
            (None, Some(class), None) => Resolver::of_class(program, class),
            (None, None, _) => Resolver::of_file(program, self.file),
        }
    }

    /// What names mean here.
    pub(crate) fn scope(&self) -> NameScope<'_> {
        NameScope { resolver: self.resolver(), token: self.code().map_or(0, |code| code.token) }
    }

    /// What names mean directly in the braces of `class`, which may be one of the body's.
    pub(crate) fn scope_in(&self, class: ClassId) -> NameScope<'_> {
        NameScope { resolver: Resolver::of_class(self.program(), class), ..self.scope() }
    }

    /// Whether a new variable of this name, here or in the statement here, could clash with a local.
    pub(crate) fn sees_local(&self, name: Name) -> bool {
        let Some(code) = self.code() else { return false };
        let body = &code.typed.body;
        let mut namesakes = body.locals.values().filter(|it| it.name.name == name);
        namesakes.any(|it| it.name.token < code.token && body[it.scope].span.contains(code.token))
    }

    /// The text of some tokens of the body.
    pub(crate) fn range_of(&self, span: Span) -> TextRange {
        let (tokens, base) =
            (self.db.tokens(self.file), self.body.as_ref().map_or(0, |it| it.base));
        tokens.range(base + span.first).cover(tokens.range(base + span.last))
    }

    /// The outermost expression of the body that is exactly this text.
    pub(crate) fn expr(&self, range: TextRange) -> Option<ExprId> {
        let mut exprs = self.typed()?.body.exprs.iter();
        exprs.rfind(|(_, expr)| self.range_of(expr.span) == range).map(|(id, _)| id)
    }
}

impl Editor<'_> {
    /// The nodes around the token at `offset`, innermost first.
    pub(crate) fn ancestors_at(
        &self,
        offset: TextSize,
    ) -> impl Iterator<Item = SyntaxNode> + use<> {
        cst::token_at(self.root(), offset).into_iter().flat_map(|token| token.parent_ancestors())
    }

    /// The node that declares the class or member which a site of this file names.
    pub(crate) fn declaration(&self, site: Site) -> Option<SyntaxNode> {
        let location = (site.file(self.db) == self.file).then(|| self.db.location(site))??;
        let named = self.ancestors_at(location.range.start()).next()?;
        if node_kind(&named) == NodeKind::Declarator { named.parent() } else { Some(named) }
    }

    /// What holds the members of a class of this file: its braces, or for an implicit class the root.
    pub(crate) fn members_of(&self, program: Program<'_>, class: ClassId) -> Option<SyntaxNode> {
        if program.info(class).header.kind.is_implicit() {
            return (class.file(self.db) == self.file).then(|| self.root().clone());
        }
        let named = self.declaration(Site::Class(class))?;
        let body = match cst::ClassDecl::cast(named.clone()) {
            Some(declaration) => declaration.class_body()?,
            None => cst::ClassBody::cast(named)?,
        };
        Some(body.syntax().clone()).filter(|body| !body.text_range().is_empty())
    }
}
