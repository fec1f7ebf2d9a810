//! Where something is being typed: its place in the tree, and the class and code around it.

mod qualifier;

pub(super) use qualifier::Qualifier;
use slc_defs::hir::{LoweredClass, MemberDecl, MemberKind, ScopeKind, Span, TokenIndex};
use slc_defs::{ClassId, File, MemberId, Name, file_items};
use slc_refs::{Binding, CodePlace, Resolver, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, SyntaxToken, TextRange, TextSize, TokenKind, Tokens};

use super::describe::View;
use crate::database::Database;
use crate::file_links::FileBody;

/// A place in code that may be half typed.
pub(super) struct TypingPosition<'db> {
    pub(super) db: &'db Database,
    pub(super) file: File,
    tokens: &'db Tokens,
    root: SyntaxNode,
    /// The part of a word that is before the cursor.
    pub(super) typed: TextRange,
    /// The whole of that word.
    pub(super) word: Option<SyntaxToken>,
    /// The last token before that word.
    pub(super) previous: Option<SyntaxToken>,
    /// The word, or else the first token after the cursor.
    pub(super) token: TokenIndex,
    surroundings: Surroundings<'db>,
    pub(super) body: Option<FileBody>,
}

/// The innermost declaration around a place, outside any body.
#[derive(Clone, Copy)]
enum Surroundings<'db> {
    File,
    Header(ClassId),
    Class(ClassId),
    Member(ClassId, &'db MemberDecl),
}

fn is_word(token: &SyntaxToken) -> bool {
    let kind = token.token_kind();
    matches!(kind, TokenKind::Ident | TokenKind::Underscore) || kind.is_keyword()
}

impl<'db> TypingPosition<'db> {
    pub(super) fn new(db: &'db Database, file: File, offset: TextSize) -> Self {
        let cursor = db.source(file).location(TextRange::empty(offset)).range.start();
        let (tokens, root) = (db.tokens(file), db.syntax_tree(file));
        let touched = cursor.checked_sub(1.into()).and_then(|before| cst::token_at(&root, before));
        let word = touched.clone().filter(is_word);
        let typed =
            TextRange::new(word.as_ref().map_or(cursor, |word| word.text_range().start()), cursor);
        let previous = match touched {
            Some(token) if token.is_trivia() || is_word(&token) => token.previous_significant(),
            other => other,
        };
        let token = tokens.index_from(typed.start());
        let surroundings = Surroundings::File;
        let mut position =
            Self { db, file, tokens, root, typed, word, previous, token, surroundings, body: None };
        position.surroundings = position.find_surroundings();
        if let Surroundings::Member(class, decl) = position.surroundings {
            position.body = FileBody::of(db, MemberId { class, key: decl.key });
        }
        position
    }

    /// Whether it is after the first of some tokens, and not after one of `closers` that ends them.
    fn is_inside(&self, first: TokenIndex, last: TokenIndex, closers: &[TokenKind]) -> bool {
        first < self.token
            && (self.token <= last
                || self.token == last + 1 && !closers.contains(&self.tokens.kind(last)))
    }

    fn find_surroundings(&self) -> Surroundings<'db> {
        use TokenKind::{CloseBrace, Semicolon};
        let is_around = |&(_, class): &(ClassId, &LoweredClass)| {
            class.decl.header.kind.is_implicit()
                || self.is_inside(class.extent.first, class.extent.last, &[CloseBrace])
        };
        let Some((class, lowered)) =
            file_items(self.db, self.file).classes().filter(is_around).last()
        else {
            return Surroundings::File;
        };
        let mut members = lowered.members.iter().zip(&lowered.decl.members);
        let member = members.rfind(|(it, _)| {
            self.is_inside(it.first_token, it.last_token, &[CloseBrace, Semicolon])
        });
        let is_in_header = || {
            let name = self.tokens.range(lowered.extent.first + lowered.decl.header.name.token);
            let decl = cst::ClassDecl::cast(cst::token_at(&self.root, name.start())?.parent()?)?;
            let is_in_components = decl
                .components()
                .is_some_and(|it| it.syntax().text_range().contains(self.typed.start()));
            let braces =
                decl.class_body().map(|it| it.syntax().text_range()).filter(|it| !it.is_empty());
            Some(!is_in_components && braces.is_none_or(|it| self.typed.start() <= it.start()))
        };
        match member {
            Some((_, decl)) if decl.key.kind != MemberKind::Header => {
                Surroundings::Member(class, decl)
            }
            _ if lowered.decl.header.kind.is_implicit() => Surroundings::Class(class),
            _ if is_in_header().unwrap_or(false) => Surroundings::Header(class),
            _ => Surroundings::Class(class),
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        View { db: self.db, file: self.file, body: self.body.as_ref() }
    }

    /// The index of a token of the tree, counted as the body around the place counts.
    pub(super) fn index_in_body(&self, token: &SyntaxToken) -> Option<TokenIndex> {
        self.tokens.index_from(token.text_range().start()).checked_sub(self.body.as_ref()?.base)
    }

    /// Its place in the body around it. A scope that lacks its end is still open.
    pub(super) fn code(&self) -> Option<CodePlace<'_>> {
        use TokenKind::{CloseBrace, Semicolon};
        let FileBody { base, typed } = self.body.as_ref()?;
        let token = self.token - base;
        let scope = CodePlace::at(typed, token - 1).scopes().find(|&scope| {
            let Span { first, last, .. } = typed.body[scope].span;
            let closers: &[_] = match typed.body[scope].kind {
                ScopeKind::For => &[CloseBrace, Semicolon],
                _ => &[CloseBrace],
            };
            self.is_inside(base + first, base + last, closers)
        });
        // An operand that is still missing has the pattern variables of the operator before it.
        let starts_statement = [Semicolon, CloseBrace].contains(&self.tokens.kind(self.token - 1));
        let is_missing = self.typed.is_empty() && !starts_statement;
        Some(CodePlace { typed, token: token - u32::from(is_missing), scope })
    }

    pub(super) fn resolver(&self) -> Resolver<'_> {
        let program = self.view().program();
        match (self.code(), self.surroundings) {
            (Some(code), _) => code.resolver(program),
            (None, Surroundings::File) => Resolver::of_file(program, self.file),
            (None, Surroundings::Header(class)) => Resolver::of_header(program, class),
            (None, Surroundings::Class(class)) => Resolver::of_class(program, class),
            (None, Surroundings::Member(class, decl)) => Resolver::of_member(program, class, decl),
        }
    }

    /// What a simple name can mean and be used for here, nearest first, but for the classes of
    /// other files.
    pub(super) fn names_in_scope(&self, is_wanted: impl Fn(Name) -> bool) -> Vec<Binding> {
        let mut found = self.resolver().enumerate(self.code(), is_wanted);
        found.retain(|binding| binding.is_usable);
        found
    }

    /// The first token after the word, or after the cursor if there is no word.
    pub(super) fn next(&self) -> Option<SyntaxToken> {
        let index = self.token + u32::from(self.word.is_some());
        cst::token_at(&self.root, self.tokens.ranges().get(index as usize)?.start())
    }

    /// That token, if it is on the cursor's line.
    pub(super) fn next_on_line(&self) -> Option<SyntaxToken> {
        self.next().filter(|next| {
            let gap = TextRange::new(self.typed.start(), next.text_range().start());
            !self.db.source(self.file).text()[gap].contains(['\n', '\r'])
        })
    }

    /// The first and last tokens of a node, counted as the body around the place counts.
    pub(super) fn span_in_body(&self, node: &SyntaxNode) -> Option<(TokenIndex, TokenIndex)> {
        let (range, base) = (node.text_range(), self.body.as_ref()?.base);
        let before = |offset| self.tokens.index_from(offset);
        Some((before(range.start()).checked_sub(base)?, before(range.end()).checked_sub(base + 1)?))
    }

    /// The type of an expression of the body around the place, if it is known.
    pub(super) fn type_of(&self, expression: &cst::Expr) -> Option<Ty> {
        let (typed, span) = (&self.body.as_ref()?.typed, self.span_in_body(expression.syntax())?);
        let mut all = typed.body.exprs.iter();
        let (id, _) = all.rfind(|(_, it)| (it.span.first, it.span.last) == span)?;
        Some(typed[id].ty).filter(|ty| !ty.is_error())
    }

    /// Whether no line break lies between `token` and the word at the cursor.
    pub(super) fn is_on_line_of(&self, token: &SyntaxToken) -> bool {
        let gap =
            TextRange::new(token.text_range().end().min(self.typed.start()), self.typed.start());
        !self.db.source(self.file).text()[gap].contains(['\n', '\r'])
    }

    pub(super) fn is_in_comment_or_literal(&self) -> bool {
        let before = self.typed.start().checked_sub(1.into());
        before.and_then(|it| cst::token_at(&self.root, it)).is_some_and(|token| {
            match token.token_kind() {
                TokenKind::BlockComment => {
                    self.typed.start() < token.text_range().end() || !token.text().ends_with("*/")
                }
                TokenKind::LineComment | TokenKind::Invalid => true,
                kind => kind.is_literal() && !kind.is_keyword(),
            }
        })
    }
}
