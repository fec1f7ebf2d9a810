//! The top level of a file: its package, imports, and classes or members.

use super::members::Container;
use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Dialect, Feature, NodeKind, Replacement};

/// The release from which a `;` cannot stand between imports.
const STRICT_IMPORTS_RELEASE: u8 = 21;

/// What the top level has held so far.
#[derive(Default)]
pub(in crate::parser) struct FileState {
    has_declaration: bool,
    /// Whether the latest declaration is a class.
    is_after_class: bool,
    /// The `package` keyword, until it is found to be in a compact source file.
    package: Option<u32>,
    /// The first lone `;` since the last import.
    semicolon: Option<u32>,
}

impl FileState {
    pub(in crate::parser) fn among_members() -> Self {
        Self { has_declaration: true, ..Self::default() }
    }
}

impl Parser<'_> {
    pub(in crate::parser) fn source_file(&mut self) {
        let (file, mut state) = (self.start(), FileState::default());
        while !self.at(Eof) {
            self.resynchronize();
            self.top_level_item(&mut state);
        }
        if self.past_limit {
            self.node(NodeKind::Skipped, |parser| parser.position = parser.tokens.len());
        }
        self.finish(file, NodeKind::SourceFile);
    }

    pub(in crate::parser) fn top_level_item(&mut self, state: &mut FileState) {
        let first = self.after_annotations(self.position);
        match self.kind_at(first) {
            Semicolon if self.at(Semicolon) => {
                state.semicolon.get_or_insert(self.position);
                self.bump();
            }
            Package => {
                state.package = Some(first);
                self.package();
            }
            Import if self.at(Import) => self.import(state),
            // The lexer has reported it, and imports may follow a line such as `#include <x>`.
            Invalid if self.at(Invalid) && self.starts_line(self.position + 1) => {
                self.node(NodeKind::Skipped, Self::bump);
            }
            _ if self.at_module() => {
                if state.has_declaration {
                    let help = "move it to a file named `module-info.java`";
                    self.reject(self.range(), "a module must be alone in its file", help);
                }
                self.module();
            }
            _ => {
                self.member(Container::File);
                state.has_declaration = true;
                self.check_compact_package(state);
                state.is_after_class =
                    self.last_node().is_some_and(|it| it.kind == NodeKind::ClassDecl);
            }
        }
    }

    /// A Java file with a top-level method or field is in no package (JLS 7.3).
    fn check_compact_package(&mut self, state: &mut FileState) {
        let is_member = |kind| matches!(kind, NodeKind::MethodDecl | NodeKind::VariableDecl);
        if self.language.dialect == Dialect::Java
            && self.last_node().is_some_and(|node| is_member(node.kind))
            && self.language.has(Feature::CompactSourceFiles)
            && let Some(package) = state.package.take()
            // After a stray `}`, the member was meant to be in a class.
            && crate::parser::braces::unclosed(self.tokens) == 0
        {
            if let Some(member) = self.last_node().filter(|_| state.is_after_class) {
                let help = "move it before the `}` that closes the class above";
                return self.reject(
                    self.tokens.range(member.start),
                    "this member is outside its class",
                    help,
                );
            }
            let message = "a file with top-level methods or fields cannot have a package";
            let help = "put them in a class, or remove the `package` line";
            self.reject(self.tokens.range(package), message, help);
        }
    }

    fn package(&mut self) {
        let marker = self.start();
        self.modifiers();
        if (0..marker.token).any(|it| self.kind_at(it) != Invalid) {
            let help = "a file has one `package` line, before its imports";
            self.reject(self.range(), "the `package` line must come first", help);
        }
        self.bump();
        self.path();
        self.expect_semicolon();
        self.finish(marker, NodeKind::PackageDecl);
    }

    fn import(&mut self, state: &mut FileState) {
        let marker = self.start();
        if state.has_declaration {
            let help = "move it to the top of the file, after the `package` line";
            self.reject(self.range(), "an import must come before all declarations", help);
        } else if let Some(semicolon) = state.semicolon.take()
            && self.language.release >= STRICT_IMPORTS_RELEASE
        {
            let place = self.tokens.range(semicolon);
            self.reject(place, "a stray `;` before an import", "remove it");
            self.offer(place, Replacement::remove(place).certain());
        }
        self.bump();
        if self.nth(1) == Ident && self.eat_word("module") {
            self.require(Feature::ModuleImports, self.position - 1);
            self.path();
            self.expect_semicolon();
            return self.finish(marker, NodeKind::ImportDecl);
        }
        self.eat(Static);
        let start = self.position;
        self.path();
        if self.position == start + 1 && !self.at(Dot) {
            self.missing("`.`");
        } else if self.eat(Dot) {
            self.expect(Star);
        }
        self.expect_semicolon();
        self.finish(marker, NodeKind::ImportDecl);
    }

    /// A dotted name, less any `.*` after it.
    pub(super) fn path(&mut self) {
        self.node(NodeKind::Path, |parser| {
            parser.expect_name();
            let mut levels = 0;
            while parser.nth(1) != Star && parser.eat(Dot) {
                parser.path_level(&mut levels);
                parser.expect_name();
            }
        });
    }
}
