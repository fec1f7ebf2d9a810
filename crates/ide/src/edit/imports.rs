//! Adds imports in the order and the groups that a file has.

use slc_defs::File;
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxToken, TextRange, TextSize, TokenKind};

use super::Editor;
use super::trivia::{count_line_breaks, is_blank, is_documentation};
use crate::TextEdit;
use crate::database::Database;

/// What an import names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ImportName {
    pub(crate) is_static: bool,
    /// Such as `java.util.Map` or `java.util.*`.
    pub(crate) dotted: String,
}

impl ImportName {
    pub(crate) fn of(import: &cst::ImportDecl) -> Self {
        let path = import.path().into_iter().flat_map(|it| cst::own_tokens(it.syntax()));
        let dotted: String = path.map(|it| it.text().to_owned()).collect();
        Self {
            is_static: import.static_token().is_some(),
            dotted: dotted + import.star().map_or("", |_| ".*"),
        }
    }

    fn line(&self) -> String {
        format!("import {}{};", if self.is_static { "static " } else { "" }, self.dotted)
    }

    /// How surely the two belong in one group.
    fn kinship(&self, other: &Self) -> (usize, bool) {
        let is_platform =
            |it: &Self| it.dotted.starts_with("java.") || it.dotted.starts_with("javax.");
        let pairs = self.dotted.split('.').zip(other.dotted.split('.'));
        let shared = pairs.take_while(|(left, right)| left == right).count();
        (shared, is_platform(self) == is_platform(other))
    }
}

/// An import that is written.
pub(super) struct Written {
    name: ImportName,
    is_module: bool,
    range: TextRange,
    /// How many blank lines part imports above it.
    group: usize,
}

/// Whether a comment at the top of a file is about the file, and not about what follows it.
fn is_licence(comment: &str) -> bool {
    let (is_doc, comment) = (is_documentation(comment), comment.to_ascii_lowercase());
    let has_any = |words: &[&str]| words.iter().any(|word| comment.contains(word));
    has_any(&["copyright", "licensed", "license:", "licence:", "spdx-", "all rights reserved"])
        // The documentation of a class may speak of licences.
        || !is_doc && has_any(&["license", "licence", "(c)", "©", "public domain"])
}

impl Editor<'_> {
    /// Imports a class by its dotted name, unless the file does.
    pub(crate) fn import(&mut self, dotted: &str) {
        self.imports.push(ImportName { is_static: false, dotted: dotted.to_owned() });
    }

    /// Imports a static member, such as `java.lang.Math.max`, unless the file does.
    pub(crate) fn import_static(&mut self, dotted: &str) {
        self.imports.push(ImportName { is_static: true, dotted: dotted.to_owned() });
    }

    /// The dotted names of the imports that it is to add.
    pub(crate) fn new_imports(&self) -> impl Iterator<Item = String> {
        self.imports.iter().map(|it| it.dotted.clone())
    }

    /// The imports above the file's first declaration.
    fn read_imports(&self) -> Vec<Written> {
        let header =
            self.root().children().take_while(|it| cst::Member::cast(it.clone()).is_none());
        let mut found = Vec::<Written>::new();
        for import in header.filter_map(cst::ImportDecl::cast) {
            let range = import.syntax().text_range();
            let group = found.last().map_or(0, |last| {
                let gap = TextRange::new(last.range.end(), range.start());
                let mut pieces = slc_syntax::trivia(self.source.text(), gap);
                let is_parted = pieces.any(|(kind, piece)| {
                    kind == TokenKind::Whitespace && count_line_breaks(self.text(piece)) > 1
                });
                last.group + usize::from(is_parted)
            });
            let name = ImportName::of(&import);
            found.push(Written { name, is_module: import.module_token().is_some(), range, group });
        }
        found
    }

    pub(super) fn write_imports(&mut self) {
        let mut names = std::mem::take(&mut self.imports);
        if names.is_empty() {
            return;
        }
        let written = self.written_imports.clone();
        let (removed, kept): (Vec<_>, Vec<_>) = written
            .get_or_init(|| self.read_imports())
            .iter()
            .partition(|it| self.removed.contains(&it.range));
        names.sort();
        names.dedup();
        names.retain(|name| kept.iter().all(|it| it.name != *name));
        let (end, mut new_groups) = (self.line_break(), [Vec::new(), Vec::new()]);
        for name in names {
            match neighbour(&kept, &name) {
                Some((next, true)) => {
                    let indent = self.indent_at(next.range.start());
                    self.insert(next.range.start(), [&name.line(), end, indent].concat());
                }
                Some((previous, false)) => self.insert_import_after(previous, end, &name.line()),
                None => new_groups[usize::from(!name.is_static)].push(name.line()),
            }
        }
        let [statics, others] = new_groups.map(|lines| lines.join(end));
        let gap = [end, end].concat();
        if let (Some(first), Some(last)) = (kept.first(), kept.last()) {
            if !statics.is_empty() {
                self.insert(first.range.start(), statics + &gap);
            }
            if !others.is_empty() {
                self.insert_import_after(last, if last.is_module { end } else { &gap }, &others);
            }
            return;
        }
        let between = if statics.is_empty() || others.is_empty() { "" } else { &gap };
        let text = [&statics, between, &others].concat();
        match (removed.first(), self.end_of_header()) {
            (Some(first), _) => {
                self.removed.retain(|&range| range != first.range);
                self.replace(first.range, text);
            }
            (None, Some(at)) => {
                let rest = &self.source.text()[usize::from(at)..];
                let space = &rest[..rest.len() - rest.trim_ascii_start().len()];
                let missing = if is_blank(rest) { 0 } else { 2 - count_line_breaks(space).min(2) };
                self.insert(at, [gap, text, end.repeat(missing)].concat());
            }
            (None, None) => self.insert(self.start_of_text(), text + &gap),
        }
    }

    fn insert_import_after(&mut self, previous: &Written, separator: &str, lines: &str) {
        self.insert(self.end_with_comments(previous.range.end()), [separator, lines].concat());
    }

    /// The place after a byte order mark, which must stay first.
    pub(crate) fn start_of_text(&self) -> TextSize {
        let text = self.source.text();
        TextSize::of(text) - TextSize::of(text.strip_prefix('\u{FEFF}').unwrap_or(text))
    }

    /// The end of the `package` line, or else of the comments that are about the whole file.
    pub(crate) fn end_of_header(&self) -> Option<TextSize> {
        let file = cst::SourceFile::cast(self.root().clone())?;
        if let Some(package) = file.package_decl() {
            return Some(self.end_with_comments(package.syntax().text_range().end()));
        }
        let trivia: Vec<_> = self.trivia_after(self.start_of_text()).collect();
        let is_space = |it: &SyntaxToken| it.token_kind() == TokenKind::Whitespace;
        let runs = trivia.split(|it| is_space(it) && count_line_breaks(it.text()) > 1);
        let mut comments: Vec<_> =
            runs.map(|run| run.iter().filter(|it| !is_space(it)).collect::<Vec<_>>()).collect();
        let is_attached = comments.last().is_some_and(|run| !run.is_empty());
        comments.retain(|run| !run.is_empty());
        let mut last = comments.pop()?;
        // The last run may document the first declaration, but for a licence that starts it.
        let doc = last.iter().position(|it| is_documentation(it.text()) && !is_licence(it.text()));
        last.truncate(doc.unwrap_or(last.len()));
        let is_script = last.first().is_some_and(|it| it.text().starts_with("///usr/"));
        if is_attached && !is_script && !last.iter().any(|it| is_licence(it.text())) {
            last.clear();
        }
        Some(comments.concat().into_iter().chain(last).last()?.text_range().end())
    }
}

/// The import beside which a new one goes, and whether it goes before that.
fn neighbour<'a>(written: &[&'a Written], name: &ImportName) -> Option<(&'a Written, bool)> {
    let alike = || {
        written.iter().copied().filter(|it| it.name.is_static == name.is_static && !it.is_module)
    };
    let nearest = alike().map(|it| it.name.kinship(name)).max()?;
    let kin = || alike().filter(|it| it.name.kinship(name) == nearest);
    let closest = kin().rfind(|it| it.name < *name).or_else(|| kin().next())?;
    let group: Vec<_> = alike().filter(|it| it.group == closest.group).collect();
    let orders: [fn(&ImportName) -> String; 2] =
        [|it| it.dotted.clone(), |it| it.dotted.to_lowercase()];
    match orders.into_iter().find(|key| group.is_sorted_by_key(|it| key(&it.name))) {
        Some(key) => match group.iter().rfind(|it| key(&it.name) < key(name)) {
            Some(previous) => Some((previous, false)),
            None => Some((group[0], true)),
        },
        None => Some((closest, closest.name > *name)),
    }
}

impl Database {
    /// The one edit that imports a class, or with `static ` before its dotted name a member. It
    /// changes nothing if the file has that import.
    pub(crate) fn import_edit(&self, file: File, dotted_name: &str) -> TextEdit {
        let mut editor = Editor::new(self, file);
        match dotted_name.strip_prefix("static ") {
            Some(member) => editor.import_static(member),
            None => editor.import(dotted_name),
        }
        let location = self.source(file).location(TextRange::default());
        editor.finish().pop().unwrap_or(TextEdit { location, text: String::new() })
    }
}
