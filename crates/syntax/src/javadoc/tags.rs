//! Splits a comment's text into block tags, inline tags and the text between.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::comment::Content;
use super::markdown::{self, Region};
use super::reference::Scanner;
use super::{BlockTag, Doc, Inline, LinkForm, Subject};
use crate::lexer::line_end;

/// Tags inside more tags than this are text.
const MAX_DEPTH: usize = 16;

struct Parser<'a> {
    content: &'a Content,
    text: &'a str,
    /// The `}` of each `{` that has one.
    closers: HashMap<usize, usize>,
    regions: BTreeMap<usize, (usize, Region)>,
}

pub(super) fn parse(content: &Content) -> Doc {
    let (text, is_markdown) = (content.text.as_str(), content.is_markdown);
    let (mut open, mut closers) = (Vec::new(), HashMap::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        match brace {
            "{" => open.push(at),
            _ => closers.extend(open.pop().map(|start| (start, at))),
        }
    }
    let regions = if is_markdown { markdown::regions(text) } else { BTreeMap::new() };
    let parser = Parser { content, text, closers, regions };
    let mut unread = 0..text.len();
    let description = parser.inlines(&mut unread, 0);
    let mut tags = Vec::new();
    while !unread.is_empty() {
        tags.push(parser.block_tag(&mut unread));
    }
    Doc { is_markdown, description, tags }
}

fn is_in_tag_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '.' | '-' | '_')
}

impl Parser<'_> {
    /// Reads the tag whose `@` is next.
    fn block_tag(&self, unread: &mut Range<usize>) -> BlockTag {
        let mut scanner = Scanner::new(self.content, unread.start + 1..unread.end);
        let name = match scanner.take_while(is_in_tag_name) {
            "exception" => "throws",
            name => name,
        };
        scanner.skip_space();
        let subject = match name {
            "param" => scanner.parameter(),
            "see" if is_address(scanner.rest()) => None,
            "throws" | "see" | "uses" | "provides" => scanner.reference().map(Subject::Reference),
            _ => None,
        };
        scanner.skip_space();
        *unread = scanner.unread;
        BlockTag { name: name.to_owned(), subject, content: self.inlines(unread, 0) }
    }

    /// Reads to the end, or at the outermost level to the next block tag.
    fn inlines(&self, unread: &mut Range<usize>, depth: usize) -> Vec<Inline> {
        let (mut found, mut text) = (Vec::new(), String::new());
        while let Some(letter) = self.text[unread.clone()].chars().next() {
            let (at, region) = (unread.start, self.regions.get(&unread.start));
            let after = &self.text[at + letter.len_utf8()..unread.end];
            if let Some(&(end, Region::Code)) = region.filter(|(end, _)| *end <= unread.end) {
                text += &self.text[at..end];
                unread.start = end;
                continue;
            }
            let tag = match (letter, region) {
                _ if depth >= MAX_DEPTH => None,
                ('[', Some((end, Region::Link { label, target }))) if *end <= unread.end => {
                    self.link_in_brackets(label.clone(), target.clone(), depth).zip(Some(*end))
                }
                ('{', _) if after.starts_with('@') => self.inline_tag(unread.clone(), depth),
                _ => None,
            };
            if let Some((inline, end)) = tag {
                found.extend((!text.is_empty()).then(|| Inline::Text(std::mem::take(&mut text))));
                found.push(inline);
                unread.start = end;
                continue;
            }
            let starts_line = letter == '@' && {
                let before = self.text[..at].trim_end_matches([' ', '\t']);
                before.is_empty() || before.ends_with('\n')
            };
            if starts_line && depth == 0 && after.starts_with(char::is_alphabetic) {
                break;
            }
            // These escapes stand for what would start a tag, be taken for a margin or end the comment.
            let is_escape = starts_line && after.starts_with(['@', '*'])
                || letter == '@' && text.ends_with('*') && after.starts_with('/');
            text.extend(if is_escape { after.chars().next() } else { Some(letter) });
            unread.start += letter.len_utf8() + usize::from(is_escape);
        }
        found.extend((!text.is_empty()).then_some(Inline::Text(text)));
        found
    }

    fn link_in_brackets(
        &self,
        mut label: Range<usize>,
        target: Range<usize>,
        depth: usize,
    ) -> Option<Inline> {
        let mut scanner = Scanner::new(self.content, target);
        let target = scanner.reference().filter(|_| scanner.unread.is_empty())?;
        let label = self.inlines(&mut label, depth + 1);
        Some(Inline::Link { target, label, form: LinkForm::Brackets })
    }

    /// The tag whose `{@` is next, and its end. One that is never closed ends with its line.
    fn inline_tag(&self, unread: Range<usize>, depth: usize) -> Option<(Inline, usize)> {
        let (inside_end, end) = match self.closers.get(&unread.start) {
            Some(&close) if close < unread.end => (close, close + 1),
            _ => [line_end(&self.text[..unread.end], unread.start); 2].into(),
        };
        let mut scanner = Scanner::new(self.content, unread.start + "{@".len()..inside_end);
        let name = Some(scanner.take_while(is_in_tag_name)).filter(|name| !name.is_empty())?;
        let verbatim = scanner.rest().strip_prefix(' ').unwrap_or(scanner.rest());
        scanner.skip_space();
        let inline = match name {
            "code" | "systemProperty" => Inline::Code(verbatim.to_owned()),
            "snippet" if let Some(body) = snippet_body(verbatim) => {
                Inline::Snippet(body.to_owned())
            }
            "link" | "linkplain" if let Some(target) = scanner.reference() => {
                scanner.skip_space();
                let form = if name == "link" { LinkForm::Code } else { LinkForm::Plain };
                Inline::Link { target, label: self.inlines(&mut scanner.unread, depth + 1), form }
            }
            "value" => {
                if scanner.eat("\"") {
                    scanner.take_while(|letter| letter != '"');
                    scanner.eat("\"");
                } else if scanner.eat("%") {
                    scanner.take_while(|letter| !letter.is_whitespace());
                }
                scanner.skip_space();
                Inline::Value(scanner.reference())
            }
            "inheritDoc" => Inline::InheritDoc(scanner.reference()),
            "return" => Inline::Return(self.inlines(&mut scanner.unread, depth + 1)),
            "index" => Inline::Literal(match scanner.eat("\"") {
                true => scanner.take_while(|letter| letter != '"').to_owned(),
                false => scanner.take_while(|letter| !letter.is_whitespace()).to_owned(),
            }),
            _ => Inline::Literal(verbatim.to_owned()),
        };
        Some((inline, end))
    }
}

fn is_address(text: &str) -> bool {
    text.trim_start_matches(char::is_alphabetic).starts_with("://")
}

/// What follows the line that ends a snippet's attributes with `:`.
fn snippet_body(inside: &str) -> Option<&str> {
    let mut ends = inside.match_indices('\n').map(|(at, _)| at);
    Some(&inside[ends.find(|at| inside[..*at].trim_end_matches([' ', '\t']).ends_with(':'))? + 1..])
}
