//! Keeps each class name of one file meaning what it does, through a move of that file or of others.

use rustc_hash::FxHashSet;
use slc_defs::hir::{Import, Span, TokenIndex};
use slc_defs::{ClassId, File, FileScope, Name, class_info, file_scope};
use slc_refs::{Program, dotted_name};
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{TextRange, TokenKind, identifier_name};

use super::plan::Plan;
use crate::TextEdit;
use crate::database::Database;
use crate::edit::Editor;
use crate::features::Usage;
use crate::features::entity::Entity;
use crate::features::javadoc::{self, DocName};
use crate::features::occurrence::Reader;

pub(super) struct FileEdit<'a> {
    db: &'a Database,
    plan: &'a Plan,
    file: File,
    scope: &'a FileScope,
    /// The file's package after the move.
    package: Name,
    /// The packages that it then imports with `.*`.
    on_demand: FxHashSet<Name>,
    editor: Editor<'a>,
}

fn only(packages: &FxHashSet<Name>) -> Option<Name> {
    packages.iter().next().copied().filter(|it| packages.len() == 1 && *it != Name::EMPTY)
}

impl<'a> FileEdit<'a> {
    pub(super) fn new(db: &'a Database, plan: &'a Plan, file: File) -> Self {
        let (scope, package) = (file_scope(db, file), plan.package_of(db, file));
        let imports = scope
            .header
            .imports
            .iter()
            .filter(|it| it.is_on_demand && !it.is_module && !it.is_static);
        let on_demand = imports.map(|import| dotted_name(&import.path)).collect();
        Self { db, plan, file, scope, package, on_demand, editor: Editor::new(db, file) }
    }

    pub(super) fn finish(mut self) -> Vec<TextEdit> {
        if self.is_moved() {
            self.change_package();
        }
        self.scope.header.imports.iter().for_each(|import| self.follow_package(import));
        let (in_code, in_comments) = (self.names_in_code(), self.names_in_comments());
        for (name, import) in
            in_code.into_iter().chain(in_comments.into_iter().map(|it| (it, None)))
        {
            match name.entity {
                Entity::Class(class) if class.container(self.db).is_some() => {}
                Entity::Class(class) if name.path_start == name.range.start() => {
                    self.keep_in_scope(class)
                }
                Entity::Class(class) => self.requalify(name, class, import),
                Entity::Package(package) if import.is_none() => {
                    self.follow_whole_package(name, package)
                }
                _ => {}
            }
        }
        self.editor.finish()
    }

    fn is_moved(&self) -> bool {
        self.package != self.scope.package
    }

    fn range(&self, span: Span) -> TextRange {
        self.db.span_location(self.file, span).range
    }

    fn is_wanted(&self, text: &str) -> bool {
        self.is_moved() || self.plan.names.contains(&Name::new(&identifier_name(text)))
    }

    fn names_in_comments(&self) -> Vec<DocName> {
        javadoc::map_names(
            self.db,
            self.file,
            slc_syntax::javadoc::comments(self.editor.source.text(), self.db.tokens(self.file)),
            |it| self.is_wanted(it),
            |_, it| Some(it),
        )
    }

    /// The names of classes and packages besides those of the `package` line, each with its import.
    fn names_in_code(&self) -> Vec<(DocName, Option<&'a Import>)> {
        let (tokens, header) = (self.db.tokens(self.file), &self.scope.header);
        let mut reader = Reader::new(self.db, self.file);
        let named = |token: TokenIndex| {
            let (range, text) = (tokens.range(token), self.editor.text(tokens.range(token)));
            let is_own = header.package.iter().any(|it| it.token == token);
            (tokens.kind(token) == TokenKind::Ident && !is_own && self.is_wanted(text))
                .then_some(())?;
            reader.seek(token);
            let entity =
                reader.at(token).first().filter(|it| it.usage != Usage::Declaration)?.entity;
            let mut first = token;
            while first >= 2
                && [first - 2, first - 1].map(|it| tokens.kind(it))
                    == [TokenKind::Ident, TokenKind::Dot]
            {
                first -= 2;
            }
            let import = header.imports.iter().find(|import| import.span.contains(token));
            Some((DocName { range, path_start: tokens.range(first).start(), entity }, import))
        };
        (0..tokens.len()).filter_map(named).collect()
    }

    fn change_package(&mut self) {
        let (package, gap) = (self.package, self.editor.line_break().repeat(2));
        let written =
            cst::SourceFile::cast(self.editor.root().clone()).and_then(|it| it.package_decl());
        match (written, written_path(self.scope)) {
            (Some(line), _) if package == Name::EMPTY => {
                self.editor.remove(line.syntax().text_range())
            }
            (_, Some(path)) => self.editor.replace(self.range(path), package.as_str()),
            _ => match self.editor.end_of_header() {
                Some(end) => self.editor.insert(end, format!("{gap}package {package};")),
                None => self
                    .editor
                    .insert(self.editor.start_of_text(), format!("package {package};{gap}")),
            },
        }
    }

    /// An import of all of a package follows that, or goes, once nothing is left there.
    fn follow_package(&mut self, import: &Import) {
        let (old, root) = (dotted_name(&import.path), self.scope.root);
        let is_of_package = import.is_on_demand && !import.is_module && !import.is_static;
        let Some(successors) = self.plan.successors(self.db, root, old).filter(|_| is_of_package)
        else {
            return;
        };
        match only(successors).filter(|new| *new != self.package && self.on_demand.insert(*new)) {
            Some(new) => {
                let path = Span {
                    last: import.path[import.path.len() - 1].token,
                    ..import.path[0].span()
                };
                self.editor.replace(self.range(path), new.as_str());
            }
            None => self.editor.remove(self.range(import.span)),
        }
    }

    /// So does a package that a module exports, or that a comment links to.
    fn follow_whole_package(&mut self, name: DocName, package: Name) {
        let after = self.editor.source.text()[name.range.end().into()..].trim_start();
        let new = self.plan.successors(self.db, self.scope.root, package).and_then(only);
        if let Some(new) = new.filter(|_| !after.starts_with('.')) {
            self.editor.replace(TextRange::new(name.path_start, name.range.end()), new.as_str());
        }
    }

    /// Mends a top-level class that is written with its package.
    fn requalify(&mut self, name: DocName, class: ClassId, import: Option<&Import>) {
        let (old, new) = (
            class_info(self.db, class).package,
            self.plan.package_of(self.db, class.file(self.db)),
        );
        let is_import_of_it = |it: &&Import| {
            !it.is_on_demand
                && it.path.last().is_some_and(|last| self.range(last.span()) == name.range)
        };
        match import.filter(is_import_of_it) {
            Some(import) if new == self.package && old != self.scope.package => {
                self.editor.remove(self.range(import.span))
            }
            Some(import) if new == self.package && new == Name::EMPTY => {
                self.editor.remove(self.range(import.span))
            }
            // Nothing can be imported from the unnamed package.
            _ if new == old || new == Name::EMPTY && import.is_some() => {}
            _ => {
                let qualifier = if new == Name::EMPTY { String::new() } else { format!("{new}.") };
                self.editor.replace(TextRange::new(name.path_start, name.range.start()), qualifier);
            }
        }
    }

    /// Imports a top-level class that is written by its simple name, if the move would hide it.
    fn keep_in_scope(&mut self, class: ClassId) {
        let (db, info) = (self.db, class_info(self.db, class));
        let (old, new) = (info.package, self.plan.package_of(db, class.file(db)));
        let is_imported = |it: &Import| {
            !it.is_on_demand && it.path.last().is_some_and(|last| last.name == info.name())
        };
        if [self.package, Name::EMPTY].contains(&new)
            || self.scope.header.imports.iter().any(is_imported)
        {
            return;
        }
        let name = self.plan.new_names.get(&class).copied().unwrap_or(info.name());
        let resident = Program::new(db).find_class(self.scope.root, self.package, name);
        let is_shadowed = self.plan.arrivals.contains_key(&(self.package, name))
            || resident.is_some_and(|it| !self.plan.packages.contains_key(&it.file(db)));
        if is_shadowed || old == self.scope.package || old != new && !self.on_demand.contains(&new)
        {
            self.editor.import(&format!("{new}.{name}"));
        }
    }
}

fn written_path(scope: &FileScope) -> Option<Span> {
    let path = &scope.header.package;
    Some(Span { last: path.last()?.token, ..path.first()?.span() })
}
