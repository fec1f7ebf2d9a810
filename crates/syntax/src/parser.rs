//! A recursive-descent parser that writes the flat tree.
//!
//! This module moves over tokens and makes nodes. `grammar` holds the rules, `recovery` what
//! happens after an error, `habits` its wording, and `braces` the repair of a missing or stray brace.

mod braces;
mod brackets;
mod features;
mod grammar;
mod habits;
mod limits;
mod lookahead;
mod recovery;
mod reparse;

use std::cell::RefCell;
use std::ops::Range;

use rowan::TextRange;

use self::braces::BraceRepair;
use self::brackets::Brackets;
pub use self::reparse::{EditedMembers, reparse};
use crate::lexer::lex_with_errors;
use crate::tree::{NO_NODE, NodeData};
use crate::{Feature, Language, MAX_TREE_DEPTH, NodeKind, Parse, SyntaxError, TokenKind, Tokens};

/// Parses a file. Whatever the text, the tree covers all of it.
pub fn parse(text: &str, language: impl Into<Language>) -> Parse<'_> {
    parse_in(text, language.into())
}

fn parse_in(text: &str, language: Language) -> Parse<'_> {
    let (mut tokens, mut errors) = lex_with_errors(text);
    tokens.adapt_to(language);
    let mut parser = Parser::new(text, &tokens, language, 0..tokens.len());
    parser.source_file();
    let Parser { nodes, errors: parser_errors, is_resumable, .. } = braces::repaired(parser);
    errors.extend(parser_errors);
    errors.sort_by_key(|error| error.range.start());
    let is_resumable = is_resumable && (errors.is_empty() || braces::unclosed(&tokens) == 0);
    Parse { text, tokens, nodes, errors, is_resumable }
}

/// Where a node starts. A marker may be finished many times, to wrap what was made before.
#[derive(Clone, Copy)]
struct Marker {
    token: u32,
    orphans: u32,
}

struct Orphan {
    node: u32,
    /// The length of the longest path down from it.
    height: u32,
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a Tokens,
    /// The kinds that are in sight: none, once a limit is passed.
    kinds: &'a [TokenKind],
    language: Language,
    position: u32,
    nodes: Vec<NodeData>,
    /// Finished nodes that have no parent yet.
    orphans: Vec<Orphan>,
    brackets: RefCell<Brackets>,
    errors: Vec<SyntaxError>,
    /// Where the last syntax error was found, until the next statement or member after it.
    recovering: Option<u32>,
    /// How many tokens recovery has assumed or found out of place, besides those that it skipped.
    assumed_tokens: u32,
    /// No closing bracket lies between the current token and this one.
    searched_to: u32,
    reported_features: Vec<Feature>,
    nesting: u32,
    /// The nesting just inside the innermost class body.
    class_nesting: u32,
    past_limit: bool,
    in_body: bool,
    /// Whether the innermost braces hold statements, not members.
    in_block: bool,
    in_switch_expression: bool,
    /// Whether an arrow here ends the label of a case, and so makes no lambda.
    in_case_label: bool,
    /// The first token of the innermost statement or member.
    owner: u32,
    repair: Option<BraceRepair>,
    /// Whether no limit was passed, and no error's recovery reached into the next member.
    is_resumable: bool,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `part`, which it is expected to read.
    fn new(text: &'a str, tokens: &'a Tokens, language: Language, part: Range<u32>) -> Self {
        Self {
            text,
            tokens,
            kinds: tokens.kinds(),
            language,
            position: part.start,
            nodes: Vec::with_capacity(part.len()),
            orphans: Vec::with_capacity(64),
            brackets: RefCell::default(),
            errors: Vec::new(),
            recovering: None,
            assumed_tokens: 0,
            searched_to: 0,
            reported_features: Vec::new(),
            nesting: 0,
            class_nesting: 0,
            past_limit: false,
            in_body: false,
            in_block: false,
            in_switch_expression: false,
            in_case_label: false,
            owner: 0,
            repair: None,
            is_resumable: true,
        }
    }

    #[inline]
    fn kind_at(&self, index: u32) -> TokenKind {
        self.kinds.get(index as usize).copied().unwrap_or(TokenKind::Eof)
    }

    #[inline]
    fn current(&self) -> TokenKind {
        self.kind_at(self.position)
    }

    #[inline]
    fn nth(&self, ahead: u32) -> TokenKind {
        self.kind_at(self.position + ahead)
    }

    #[inline]
    fn at(&self, kind: TokenKind) -> bool {
        self.current() == kind
    }

    fn text_at(&self, index: u32) -> &'a str {
        &self.text[self.tokens.range(index)]
    }

    #[inline]
    fn first_byte(&self, index: u32) -> u8 {
        self.text.as_bytes().get(usize::from(self.tokens.range(index).start())).map_or(0, |it| *it)
    }

    /// Whether the token at `index` is the contextual keyword `word`, however it is spelled.
    #[inline]
    fn is_word(&self, index: u32, word: &str) -> bool {
        self.kind_at(index) == TokenKind::Ident
            && [word.as_bytes()[0], b'\\'].contains(&self.first_byte(index))
            && usize::from(self.tokens.range(index).len()) >= word.len()
            && crate::identifier_name(self.text_at(index)) == word
    }

    #[inline]
    fn at_word(&self, word: &str) -> bool {
        self.is_word(self.position, word)
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        self.position += u32::from(found);
        found
    }

    /// The node that was finished last.
    fn last_node(&self) -> Option<NodeData> {
        self.nodes.last().copied()
    }

    fn children_of(&self, node: NodeData) -> impl Iterator<Item = NodeData> {
        let at = |index: u32| self.nodes.get(index as usize).copied();
        std::iter::successors(at(node.first_child), move |child| at(child.next_sibling))
    }

    fn range(&self) -> TextRange {
        self.tokens.range(self.position)
    }

    /// The bytes from the token `start` to the last token read.
    fn range_from(&self, start: u32) -> TextRange {
        self.tokens
            .range(start)
            .cover(self.tokens.range(self.position.saturating_sub(1).max(start)))
    }

    #[inline]
    fn bump(&mut self) {
        self.position += u32::from((self.position as usize) < self.kinds.len());
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        self.position += u32::from(found);
        found
    }

    #[inline]
    fn start(&self) -> Marker {
        Marker { token: self.position, orphans: self.orphans.len() as u32 }
    }

    /// Makes a node of everything since `marker`.
    fn finish(&mut self, marker: Marker, kind: NodeKind) {
        let (mut first_child, mut height) = (NO_NODE, 0);
        for child in self.orphans[marker.orphans as usize..].iter().rev() {
            self.nodes[child.node as usize].next_sibling =
                std::mem::replace(&mut first_child, child.node);
            height = height.max(child.height + 1);
        }
        self.orphans.truncate(marker.orphans as usize);
        self.orphans.push(Orphan { node: self.nodes.len() as u32, height });
        let (start, end) = (marker.token, self.position);
        self.nodes.push(NodeData { kind, start, end, first_child, next_sibling: NO_NODE });
        if height == MAX_TREE_DEPTH {
            self.too_deep_in_all();
        }
    }

    /// Makes a node of what `parse` reads.
    #[inline]
    fn node(&mut self, kind: NodeKind, parse: impl FnOnce(&mut Self)) {
        let marker = self.start();
        parse(self);
        self.finish(marker, kind);
    }

    /// Reads one or more items with `separator` between them.
    #[inline]
    fn separated(&mut self, separator: TokenKind, mut item: impl FnMut(&mut Self)) {
        item(self);
        while self.eat(separator) {
            item(self);
        }
    }
}
