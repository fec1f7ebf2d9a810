//! The text edits that fix a diagnostic.

use slc_defs::hir::Span;
use slc_defs::{ClassId, File, Name, Owner, file_items};
use slc_syntax::{TextRange, TextSize, TokenKind};

use super::{Fix, TextEdit};
use crate::database::Database;
use crate::{Encoding, Location, Source};

fn fix(title: String, location: Location, text: String) -> Fix {
    Fix { title, edits: vec![TextEdit { location, text }] }
}

pub(super) fn insert(before: &Location, text: &str) -> Fix {
    let place = before.source.location(TextRange::empty(before.range.start()));
    fix(format!("Insert `{}`", text.trim()), place, text.to_owned())
}

pub(super) fn rename(old: Location, name: Name) -> Fix {
    fix(format!("Change to `{name}`"), old, name.to_string())
}

/// Deletes some text, and its lines if nothing else is on them.
pub(super) fn remove(place: &Location) -> Fix {
    let (source, last_line) = (&place.source, place.end().line);
    let lines = TextRange::new(
        source.line_range(place.start().line).start(),
        source.line_range(last_line + 1).start(),
    );
    let is_alone = source.text()[lines].trim() == place.text();
    let place = if is_alone { source.location(lines) } else { place.clone() };
    fix("Remove it".to_owned(), place, String::new())
}

/// The line break that a file uses.
fn line_break(source: &Source) -> &str {
    match &source.text()[TextRange::new(source.line_range(1).end(), source.line_range(2).start())] {
        "" => "\n",
        found => found,
    }
}

impl Database {
    /// The edit that imports the class with this dotted name, after the file's other imports.
    pub(crate) fn import_edit(&self, file: File, dotted_name: &str) -> TextEdit {
        let header = &file_items(self, file).lowered.header;
        let (source, tokens) = (self.source(file), self.tokens(file));
        let (line, end) = (format!("import {dotted_name};"), line_break(source));
        let (at, text) = match (header.imports.last(), header.package.last()) {
            (Some(import), _) => (tokens.range(import.span.last).end(), [end, &line].concat()),
            (None, Some(name)) => {
                let has_semicolon = tokens.kind(name.token + 1) == TokenKind::Semicolon;
                let last = name.token + u32::from(has_semicolon);
                (tokens.range(last).end(), [end, end, &line].concat())
            }
            (None, None) => (TextSize::new(0), [&line, end, end].concat()),
        };
        TextEdit { location: source.location(TextRange::empty(at)), text }
    }
}

/// Adds a method for each of `headers` at the end of a class.
pub(super) fn implement(db: &Database, class: ClassId, headers: &[String]) -> Option<Fix> {
    let file = class.file(db);
    let last_token = match class.as_local(db) {
        Some((member, local)) => {
            Owner::Member(member).first_token(db)? + member.body(db)?.classes[local].span.last
        }
        None => file_items(db, file).class(class)?.extent.last,
    };
    let brace = db.span_location(file, Span::token(last_token));
    if brace.text() != "}" {
        return None;
    }
    let (source, end) = (&brace.source, line_break(&brace.source));
    let line = source.line_range(source.position(brace.range.start(), Encoding::Utf8).line);
    let before = &source.text()[TextRange::new(line.start(), brace.range.start())];
    let indent = &before[..before.len() - before.trim_start().len()];
    let step = if indent.starts_with('\t') { "\t" } else { "    " };
    let mut text = String::new();
    for header in headers {
        let statement = "throw new UnsupportedOperationException();";
        text += &format!("{end}{indent}{step}{header} {{{end}");
        text += &format!("{indent}{step}{step}{statement}{end}{indent}{step}}}{end}");
    }
    // A brace on a line of its own already has a line break before it.
    if before.trim().is_empty() && db.tokens(file).kind(last_token - 1) == TokenKind::OpenBrace {
        text.drain(..end.len());
    }
    text += indent;
    let start = line.start() + TextSize::of(before.trim_end());
    let place = source.location(TextRange::new(start, brace.range.start()));
    Some(fix("Implement the missing methods".to_owned(), place, text))
}
