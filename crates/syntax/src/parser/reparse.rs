//! Parses again only the members that an edit touches.
//!
//! A parser that stands between two members, and is not recovering from an error, reads on in the
//! same way whatever came before. So the old parse holds outside those members if no error lies
//! there, and if both parses end the members in that state.

use std::ops::Range;

use super::grammar::{Container, FileState};
use super::{Parser, braces};
use crate::lexer::relex;
use crate::{Language, MAX_TREE_DEPTH, NodeKind, Parse, SyntaxError, TokenKind, Tokens};

/// A run of whole members in an earlier version of a file. Nothing else has changed since.
#[derive(Clone, Debug)]
pub struct EditedMembers<'a> {
    /// That version's text.
    pub text: &'a str,
    /// Its tokens. Their parse must have been [resumable](Parse::is_resumable).
    pub tokens: &'a Tokens,
    /// Its errors.
    pub errors: &'a [SyntaxError],
    /// The members' tokens. The text around them, up to the next tokens, may have changed too.
    pub members: Range<u32>,
    /// The name of their class, unless they are at the top level. In an enum, they must come after
    /// the constants.
    pub class_name: Option<u32>,
    /// How many classes are around them.
    pub depth: u32,
}

/// Parses what `edited` has become in `text`, unless that could differ from [`parse`](crate::parse).
///
/// The result has all the file's tokens and errors, but only those members under its root.
pub fn reparse<'a>(
    edited: &EditedMembers<'_>,
    text: &'a str,
    language: Language,
) -> Option<Parse<'a>> {
    let old = edited.members.clone();
    if !holds_errors(edited.tokens, &old, edited.errors) {
        return None;
    }
    let (mut tokens, mut errors) = relex(edited.tokens, edited.text.len(), old.clone(), text)?;
    tokens.adapt_to(language);
    let members = old.start..tokens.len() - (edited.tokens.len() - old.end);
    // After `int f();`, a block is taken for that method's body.
    if tokens.kind(members.start) == TokenKind::OpenBrace {
        return None;
    }

    let mut parser = Parser::new(text, &tokens, language, members.clone());
    (parser.nesting, parser.class_nesting) = (edited.depth, edited.depth);
    let container = edited.class_name.map_or(Container::File, |name| parser.container_named(name));
    parser.members_until(members.end, container);
    // The nodes above these count towards the limit on depth.
    let is_shallow = parser.orphans.last()?.height < MAX_TREE_DEPTH / 2;
    let is_in_step = parser.position == members.end && parser.is_resumable && is_shallow;
    errors.append(&mut parser.errors);
    let is_contained = holds_errors(&tokens, &members, &errors);
    let is_apart = (edited.errors.is_empty() || is_fenced(edited.tokens, edited.text, old.end))
        && (errors.is_empty()
            || is_fenced(&tokens, text, members.end) && braces::unclosed(&tokens) == 0);
    if !is_in_step || !is_contained || !is_apart {
        return None;
    }
    errors.sort_by_key(|error| error.range.start());
    let nodes = parser.nodes;
    Some(Parse { text, tokens, nodes, errors, is_resumable: true })
}

/// Whether every error is about `members`. One at their first token may be about the member before.
fn holds_errors(tokens: &Tokens, members: &Range<u32>, errors: &[SyntaxError]) -> bool {
    errors
        .iter()
        .all(|error| (members.start + 1..members.end).contains(&tokens.index_of_error(error)))
}

/// Whether errors before the token `next` cannot silence one from there on. Some are reported only
/// once a line, and none just after an invalid token.
fn is_fenced(tokens: &Tokens, text: &str, next: u32) -> bool {
    next == tokens.len()
        || tokens.starts_line(text, next) && tokens.kind(next.wrapping_sub(1)) != TokenKind::Invalid
}

impl Parser<'_> {
    fn members_until(&mut self, end: u32, container: Container<'_>) {
        let marker = self.start();
        while self.position < end && !self.at(TokenKind::CloseBrace) && !self.past_limit {
            self.resynchronize();
            match container {
                Container::File => self.top_level_item(&mut FileState::among_members()),
                _ => self.class_item(container),
            }
        }
        self.resynchronize();
        self.finish(marker, NodeKind::SourceFile);
    }
}
