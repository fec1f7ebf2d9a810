//! The cursor's place among the tokens, and the class and body around it.

use slc_defs::hir::{Body, Context, ExprKind, MemberDecl, MemberKind, ScopeId, ScopeKind, Span};
use slc_defs::{ClassId, File, MemberId, file_items, file_scope};
use slc_refs::{Accessor, Program, TypeScope, TypedBody, implied_modifiers, type_body};
use slc_syntax::{TextRange, TextSize, TokenKind, Tokens};

use crate::database::Database;

/// Where something is being typed.
pub(in crate::features) struct Place<'db> {
    pub(in crate::features) db: &'db Database,
    pub(in crate::features) file: File,
    pub(in crate::features) tokens: &'db Tokens,
    /// The word at the cursor, or else the first token after it.
    pub(in crate::features) token: u32,
    /// The part of that word before the cursor.
    pub(super) typed: TextRange,
    /// The innermost class whose braces are around it.
    pub(in crate::features) class: Option<ClassId>,
    pub(in crate::features) code: Option<Code>,
}

/// The body around a place.
pub(in crate::features) struct Code {
    pub(in crate::features) typed: TypedBody,
    /// What the body's tokens count from.
    pub(in crate::features) first_token: u32,
    /// The scopes around the place, innermost first.
    pub(super) scopes: Vec<ScopeId>,
}

impl<'db> Place<'db> {
    pub(in crate::features) fn new(db: &'db Database, file: File, offset: TextSize) -> Self {
        let cursor = db.source(file).location(TextRange::empty(offset)).range.start();
        let tokens = db.tokens(file);
        let mut token = tokens.index_at(cursor);
        let (kind, range) = (tokens.kind(token), tokens.range(token));
        let is_word = matches!(kind, TokenKind::Ident | TokenKind::Underscore) || kind.is_keyword();
        let start = if is_word { range.start().min(cursor) } else { cursor };
        token += u32::from(!is_word && token < tokens.len() && range.end() == cursor);
        let typed = TextRange::new(start, cursor);
        let mut place = Self { db, file, tokens, token, typed, class: None, code: None };
        place.find_surroundings();
        place
    }

    /// Whether the place is after the first of some tokens, and before what closes them.
    fn is_inside(&self, first: u32, last: u32, closers: &[TokenKind]) -> bool {
        first < self.token
            && (self.token <= last
                || self.token == last + 1 && !closers.contains(&self.tokens.kind(last)))
    }

    fn find_surroundings(&mut self) {
        use TokenKind::{CloseBrace, Eq, OpenBrace, Semicolon};
        let items = file_items(self.db, self.file);
        let is_past = |mark, from: u32| (from..self.token).any(|at| self.tokens.kind(at) == mark);
        let globals = file_scope(self.db, self.file).globals;
        let around = items.classes().filter(|&(id, class)| {
            let Span { first, last, .. } = class.extent;
            Some(id) == globals
                || self.is_inside(first, last, &[CloseBrace])
                    && is_past(OpenBrace, first + class.decl.header.keyword)
        });
        let Some((class, lowered)) = around.last() else { return };
        let code = lowered.members.iter().rev().find_map(|member| {
            let (body, first_token) = (member.body.as_ref()?, member.first_token);
            let is_field = body.member.key.kind == MemberKind::Field;
            let opener = if is_field { Eq } else { OpenBrace };
            let is_in_code = self.is_inside(first_token, member.last_token, &[CloseBrace])
                && is_past(opener, first_token + body.member.name_token);
            is_in_code.then_some((body, first_token))
        });
        self.class = Some(class).filter(|_| Some(class) != globals || code.is_some());
        let Some((body, first_token)) = code else { return };
        let innermost = body.scope_at(self.token - 1 - first_token);
        let scopes = std::iter::successors(innermost, |&scope| body[scope].parent);
        let scopes = scopes.skip_while(|&scope| {
            let Span { first, last, .. } = body[scope].span;
            let closers: &[_] = match body[scope].kind {
                ScopeKind::For => &[CloseBrace, Semicolon],
                _ => &[CloseBrace],
            };
            !self.is_inside(first_token + first, first_token + last, closers)
        });
        let scopes: Vec<_> = scopes.collect();
        let typed = type_body(self.db, MemberId { class, key: body.member.key }, body);
        let local_class = scopes.iter().find_map(|&scope| match body[scope].kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        });
        self.class = Some(typed.class_id(local_class));
        self.code = Some(Code { typed, first_token, scopes });
    }

    pub(in crate::features) fn program(&self) -> Program<'_> {
        self.code.as_ref().map_or_else(|| Program::new(self.db), |it| it.typed.program(self.db))
    }

    pub(in crate::features) fn accessor(&self) -> Accessor {
        Accessor { package: file_scope(self.db, self.file).package, class: self.class }
    }

    pub(super) fn type_scope(&self) -> TypeScope {
        TypeScope { file: self.file, class: self.class, header_of: None }
    }

    /// The cursor's token, counted as the body around it counts.
    pub(super) fn relative_token(&self) -> u32 {
        self.code.as_ref().map_or(0, |code| self.token - code.first_token)
    }

    /// Whether statements or expressions stand here, rather than declarations.
    pub(super) fn is_in_code(&self) -> bool {
        self.code.as_ref().is_some_and(|Code { typed, scopes, .. }| {
            !scopes.first().is_some_and(|&it| matches!(typed.body[it].kind, ScopeKind::Class(_)))
        })
    }

    /// The classes around the place, innermost first, and whether each has a `this` there.
    pub(super) fn levels(&self) -> Vec<(ClassId, bool)> {
        let program = self.program();
        let mut context = self.context();
        let mut is_static = false;
        let classes = self.class.into_iter().flat_map(|class| program.enclosing_classes(class));
        let levels = classes.map(|class| {
            is_static |= context == Context::Static;
            let has_this = !is_static && context == Context::Instance;
            context = program.info(class).context;
            (class, has_this)
        });
        levels.collect()
    }

    fn context(&self) -> Context {
        let (Some(code), Some(class)) = (&self.code, self.class) else { return Context::Static };
        let (body, token) = (&*code.typed.body, self.relative_token());
        let local = class.as_local(self.db).map(|(_, local)| &body[local]);
        let member: Option<&MemberDecl> = match local {
            Some(local) => {
                local.decl.members.iter().rfind(|member| member.name_token < token).map(|it| &**it)
            }
            None => Some(&body.member),
        };
        let kind = self.program().info(class).header.kind;
        if member.is_some_and(|member| implied_modifiers(kind, member).is_static()) {
            Context::Static
        } else if is_in_constructor_call(body, local.map_or(0, |it| it.span.first), token) {
            Context::ConstructorCall
        } else {
            Context::Instance
        }
    }

    /// The kind of the token before `token`.
    pub(in crate::features) fn kind_before(&self, token: u32) -> TokenKind {
        token.checked_sub(1).map_or(TokenKind::Eof, |before| self.tokens.kind(before))
    }

    pub(in crate::features) fn text(&self, token: u32) -> &'db str {
        &self.db.source(self.file).text()[self.tokens.range(token)]
    }

    /// The first name of the dotted path whose last name is, or would be, `token`.
    pub(in crate::features) fn path_start(&self, mut token: u32) -> u32 {
        while self.kind_before(token) == TokenKind::Dot
            && self.kind_before(token - 1) == TokenKind::Ident
        {
            token -= 2;
        }
        token
    }

    /// `import`, `package`, or for a static import `static`, if the place is in such a path.
    pub(super) fn header_keyword(&self) -> Option<TokenKind> {
        let start = self.path_start(self.token);
        match self.kind_before(start) {
            keyword @ (TokenKind::Import | TokenKind::Package) => Some(keyword),
            TokenKind::Static if self.kind_before(start - 1) == TokenKind::Import => {
                Some(TokenKind::Static)
            }
            _ => None,
        }
    }

    /// Whether only a type or package can stand here.
    pub(super) fn wants_type(&self) -> bool {
        use TokenKind::*;
        let mut start = self.path_start(self.token);
        while matches!(self.kind_before(start), Comma | Pipe)
            && self.kind_before(start - 1) == Ident
        {
            start = self.path_start(start - 2);
        }
        let is_first = start == self.path_start(self.token);
        match self.kind_before(start) {
            Import | Extends | Implements | Throws => true,
            New | Instanceof | At => is_first,
            OpenParen => self.kind_before(start - 1) == Catch,
            _ => false,
        }
    }

    /// The text between the end of `token` and the word at the cursor.
    fn gap_after(&self, token: Option<u32>) -> &'db str {
        let end = self.typed.start();
        let start = token.map_or(0.into(), |token| self.tokens.range(token).end());
        &self.db.source(self.file).text()[TextRange::new(start.min(end), end)]
    }

    pub(super) fn is_on_line_of(&self, token: u32) -> bool {
        !self.gap_after(Some(token)).contains(['\n', '\r'])
    }

    pub(super) fn is_in_comment_or_literal(&self) -> bool {
        let is_text =
            |kind: TokenKind| kind == TokenKind::Invalid || kind.is_literal() && !kind.is_keyword();
        let mut gap = self.gap_after(self.token.checked_sub(1));
        if gap.is_empty() && is_text(self.kind_before(self.token))
            || self.tokens.range(self.token).start() < self.typed.start()
                && is_text(self.tokens.kind(self.token))
        {
            return true;
        }
        // Between tokens there are only comments and white space.
        while let Some((_, comment)) = gap.split_once('/') {
            let after = match comment.strip_prefix('*') {
                Some(block) => block.split_once("*/"),
                None => comment.split_once(['\n', '\r']),
            };
            let Some((_, after)) = after else { return true };
            gap = after;
        }
        false
    }
}

/// Whether `token` is among the arguments of a `this(…)` or `super(…)` that starts after `from`.
fn is_in_constructor_call(body: &Body, from: u32, token: u32) -> bool {
    body.exprs.values().any(|expr| {
        matches!(&expr.kind, ExprKind::ConstructorCall(call)
            if from < call.keyword.token && call.keyword.token < token && token <= expr.span.last)
    })
}
