//! The top level of a file: its package, imports and declarations.

use super::members::Container;
use crate::NodeKind;
use crate::TokenKind::*;
use crate::error::Unsupported;
use crate::parser::Parser;

impl Parser<'_> {
    pub(in crate::parser) fn source_file(&mut self) {
        let file = self.start();
        let mut seen_declaration = false;
        while !self.at(Eof) {
            self.resynchronize();
            self.top_level_item(&mut seen_declaration);
        }
        if self.past_limit {
            self.node(NodeKind::Skipped, |parser| parser.position = parser.tokens.len());
        }
        self.finish(file, NodeKind::SourceFile);
    }

    pub(in crate::parser) fn top_level_item(&mut self, seen_declaration: &mut bool) {
        match self.kind_at(self.after_annotations(self.position)) {
            Semicolon if self.at(Semicolon) => self.bump(),
            Package => self.package(),
            Import if self.at(Import) => self.import(*seen_declaration),
            _ if self.at_module() => self.module(),
            _ => {
                self.member(Container::File);
                *seen_declaration = true;
            }
        }
    }

    fn package(&mut self) {
        let marker = self.start();
        self.modifiers();
        if marker.token > 0 {
            let help = "a file has one `package` line, before its imports";
            self.reject(self.range(), "the `package` line must come first", help);
        }
        self.bump();
        self.path();
        self.expect_semicolon();
        self.finish(marker, NodeKind::PackageDecl);
    }

    fn import(&mut self, seen_declaration: bool) {
        let marker = self.start();
        if seen_declaration {
            let help = "move it to the top of the file, after the `package` line";
            self.reject(self.range(), "an import must come before all declarations", help);
        }
        self.bump();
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

    fn at_module(&self) -> bool {
        let start = self.after_annotations(self.position);
        let keyword = start + u32::from(self.text_at(start) == "open");
        self.text_at(keyword) == "module"
            && self.kind_at(keyword + 1) == Ident
            && self.kind_at(self.after_path(keyword + 1)) == OpenBrace
    }

    fn module(&mut self) {
        let keyword = self.tokens.range(self.after_annotations(self.position));
        self.unsupported(Unsupported::Module, keyword);
        self.skip_declaration();
    }
}
