//! The text edits that fix a diagnostic.

use slc_defs::{ClassId, File, Name, Site};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, TextRange, TextSize, TokenKind};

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

/// The end of a node, or of the `//` comment that follows it on its line.
fn end_with_comment(root: &SyntaxNode, node: &SyntaxNode) -> TextSize {
    let end = node.text_range().end();
    let after = std::iter::successors(cst::token_at(root, end), |it| {
        cst::token_at(root, it.text_range().end())
    });
    let mut on_its_line =
        after.take_while(|it| it.is_trivia() && !it.text().contains(['\n', '\r']));
    on_its_line
        .find(|it| it.token_kind() == TokenKind::LineComment)
        .map_or(end, |it| it.text_range().end())
}

impl Database {
    /// The edit that imports the class with this dotted name, after the file's other imports.
    pub(crate) fn import_edit(&self, file: File, dotted_name: &str) -> TextEdit {
        let (source, root) = (self.source(file), self.syntax_tree(file));
        let (line, end) = (format!("import {dotted_name};"), line_break(source));
        let header = root.children().take_while(|node| cst::Member::cast(node.clone()).is_none());
        let import = header.filter_map(cst::ImportDecl::cast).last();
        let package = cst::SourceFile::cast(root.clone()).and_then(|file| file.package_decl());
        let (at, text) = match (import, package) {
            (Some(import), _) => (end_with_comment(&root, import.syntax()), [end, &line].concat()),
            (None, Some(package)) => {
                (end_with_comment(&root, package.syntax()), [end, end, &line].concat())
            }
            (None, None) => (TextSize::new(0), [&line, end, end].concat()),
        };
        TextEdit { location: source.location(TextRange::empty(at)), text }
    }
}

/// The braces of a class, and whether they hold enum constants that no `;` ends.
fn class_body(db: &Database, class: ClassId) -> Option<(cst::ClassBody, bool)> {
    let name = db.location(Site::Class(class))?.range.start();
    let named = cst::token_at(&db.syntax_tree(class.file(db)), name)?.parent()?;
    let Some(declaration) = cst::ClassDecl::cast(named.clone()) else {
        return Some((cst::ClassBody::cast(named)?, false));
    };
    let (keyword, body) = (declaration.class_keyword()?, declaration.class_body()?);
    let has = |node, kind| cst::own_tokens(node).any(|token| token.token_kind() == kind);
    let lacks_semicolon =
        has(keyword.syntax(), TokenKind::Enum) && !has(body.syntax(), TokenKind::Semicolon);
    Some((body, lacks_semicolon))
}

/// Adds a method for each of `headers` at the end of a class.
pub(super) fn implement(db: &Database, class: ClassId, headers: &[String]) -> Option<Fix> {
    let (body, lacks_semicolon) = class_body(db, class)?;
    let (source, brace) = (db.source(class.file(db)), body.close()?);
    let (last, brace, end) =
        (brace.previous_significant()?, brace.text_range().start(), line_break(source));
    let line = source.line_range(source.position(brace, Encoding::Utf8).line);
    let before = &source.text()[TextRange::new(line.start(), brace)];
    let indent = &before[..before.len() - before.trim_start().len()];
    let step = if indent.starts_with('\t') { "\t" } else { "    " };
    let mut text = String::new();
    for header in headers {
        let statement = "throw new UnsupportedOperationException();";
        text += &format!("{end}{indent}{step}{header} {{{end}");
        text += &format!("{indent}{step}{step}{statement}{end}{indent}{step}}}{end}");
    }
    // A brace on a line of its own already has a line break before it.
    if before.trim().is_empty() && last.token_kind() == TokenKind::OpenBrace {
        text.drain(..end.len());
    }
    text += indent;
    let mut start = line.start() + TextSize::of(before.trim_end());
    if lacks_semicolon {
        let kept = TextRange::new(last.text_range().end(), start);
        (start, text) = (kept.start(), format!(";{}{text}", &source.text()[kept]));
    }
    let place = source.location(TextRange::new(start, brace));
    Some(fix("Implement the missing methods".to_owned(), place, text))
}
