//! The grammar of a reference: `module/package.Class#member(Type, Type name)`.

use std::ops::Range;

use super::comment::Content;
use super::{ParameterType, Reference, Subject, Word};
use crate::lexer::unicode::{continues_name, starts_name};

/// Reads names from a part of a comment.
pub(super) struct Scanner<'a> {
    content: &'a Content,
    /// What is left to read.
    pub(super) unread: Range<usize>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(content: &'a Content, unread: Range<usize>) -> Self {
        Self { content, unread }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.content.text[self.unread.clone()]
    }

    pub(super) fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(is_taken).len()];
        self.unread.start += taken.len();
        taken
    }

    pub(super) fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text);
        self.unread.start += if is_there { text.len() } else { 0 };
        is_there
    }

    /// What `read` gives. If that is nothing, nothing is consumed.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.unread.start;
        let found = read(self);
        if found.is_none() {
            self.unread.start = start;
        }
        found
    }

    fn word(&mut self) -> Option<Word> {
        let start = self.unread.start;
        let text = self.rest().starts_with(starts_name).then(|| self.take_while(continues_name))?;
        Some(Word { text: text.to_owned(), range: self.content.in_file(start..self.unread.start) })
    }

    fn path(&mut self) -> Vec<Word> {
        let first = self.word();
        std::iter::successors(first, |_| self.attempt(|it| it.eat(".").then(|| it.word())?))
            .collect()
    }

    /// What follows `@param`.
    pub(super) fn parameter(&mut self) -> Option<Subject> {
        self.attempt(|it| match it.eat("<") {
            true => it.word().filter(|_| it.eat(">")).map(Subject::TypeParameter),
            false => it.word().map(Subject::Parameter),
        })
    }

    /// A reference, which may lack its end, as while it is typed.
    pub(super) fn reference(&mut self) -> Option<Reference> {
        self.attempt(|it| {
            let start = it.unread.start;
            let mut found = Reference { path: it.path(), ..Reference::default() };
            if !found.path.is_empty() && it.eat("/") {
                found.path = it.path();
            }
            if it.unread.start > start {
                it.type_arguments(&mut found.type_arguments);
                it.dimensions();
            }
            if it.eat("##") {
                it.take_while(|letter| !letter.is_whitespace());
            } else if it.eat("#") {
                found.member = it.word();
            } else if it.rest().starts_with('(') && found.path.len() == 1 {
                found.member = found.path.pop();
            }
            if found.member.is_some() && it.eat("(") {
                found.parameters = Some(it.parameter_types(&mut found.type_arguments));
            }
            let words = it.content.text[start..it.unread.start].split_whitespace();
            found.text = words.collect::<Vec<_>>().join(" ").replace('\\', "");
            (!found.text.is_empty()).then_some(found)
        })
    }

    /// Adds the names up to the matching `>`, if a `<` is next.
    fn type_arguments(&mut self, found: &mut Vec<Vec<Word>>) {
        let paths = self.attempt(|it| {
            let (mut depth, mut paths) = (it.eat("<").then_some(1)?, Vec::new());
            while depth > 0 {
                it.take_while(|letter| letter.is_whitespace() || "?,[]\\".contains(letter));
                match it.path() {
                    path if !path.is_empty() => paths.push(path),
                    _ if it.eat("<") => depth += 1,
                    _ if it.eat(">") => depth -= 1,
                    _ => return None,
                }
            }
            Some(paths)
        });
        found.extend(paths.into_iter().flatten());
    }

    /// Markdown has the brackets escaped.
    fn dimensions(&mut self) -> u16 {
        let mut count = 0_u16;
        while ["[]", "\\[\\]", "..."].iter().any(|mark| self.eat(mark)) {
            count = count.saturating_add(1);
        }
        count
    }

    fn parameter_types(&mut self, arguments: &mut Vec<Vec<Word>>) -> Vec<ParameterType> {
        let mut types = Vec::new();
        loop {
            self.skip_space();
            let path = self.path();
            if path.is_empty() {
                break;
            }
            self.type_arguments(arguments);
            self.skip_space();
            let before_name = self.dimensions();
            self.skip_space();
            self.word();
            let dimensions = before_name.saturating_add(self.dimensions());
            types.push(ParameterType { path, dimensions });
            self.skip_space();
            if !self.eat(",") {
                break;
            }
        }
        self.eat(")");
        types
    }
}
