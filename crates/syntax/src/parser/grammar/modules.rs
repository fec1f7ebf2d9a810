//! Module declarations (JLS 7.7).

use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Feature, NodeKind};

impl Parser<'_> {
    /// Whether a module declaration comes next, and not a variable of a class named `module`.
    pub(super) fn at_module(&self) -> bool {
        let start = self.after_annotations(self.position);
        let keyword = start + u32::from(self.is_word(start, "open"));
        self.is_word(keyword, "module")
            && self.kind_at(keyword + 1) == Ident
            && !matches!(
                self.kind_at(keyword + 2),
                Eq | Comma | Semicolon | OpenParen | OpenBracket
            )
    }

    pub(super) fn module(&mut self) {
        let marker = self.start();
        self.owner = self.position;
        self.modifiers();
        self.eat_word("open");
        self.require(Feature::Modules, self.position);
        self.bump();
        self.path();
        let open = self.position;
        if self.open_brace() {
            self.until_closing_brace(open, false, Self::directive);
        }
        self.finish(marker, NodeKind::ModuleDecl);
        if !self.at(Eof) {
            self.unexpected("the end of the file after a module");
        }
    }

    fn directive(&mut self) {
        use NodeKind::*;
        const KINDS: [(&str, NodeKind); 5] = [
            ("requires", RequiresDirective),
            ("exports", ExportsDirective),
            ("opens", OpensDirective),
            ("uses", UsesDirective),
            ("provides", ProvidesDirective),
        ];
        let marker = self.start();
        let Some(&(_, kind)) = KINDS.iter().find(|(word, _)| self.at_word(word)) else {
            self.unexpected("`requires`, `exports`, `opens`, `uses` or `provides`");
            self.skip_group();
            self.skip_line();
            return self.finish(marker, Skipped);
        };
        self.bump();
        if kind == RequiresDirective {
            self.requires_modifiers();
        }
        self.path();
        match kind {
            ExportsDirective | OpensDirective if self.at_word("to") => self.directive_targets(),
            ProvidesDirective if self.at_word("with") => self.directive_targets(),
            ProvidesDirective => self.unexpected("`with`"),
            _ => {}
        }
        self.expect_semicolon();
        self.finish(marker, kind);
    }

    fn requires_modifiers(&mut self) {
        let (mut is_static, mut is_transitive) = (false, false);
        loop {
            let seen = match self.current() {
                Static => &mut is_static,
                // In `requires transitive;` it is the module's name.
                Ident if self.at_word("transitive") && !matches!(self.nth(1), Semicolon | Dot) => {
                    &mut is_transitive
                }
                _ => return,
            };
            if std::mem::replace(seen, true) {
                self.repeated_modifier();
            }
            self.bump();
        }
    }

    fn directive_targets(&mut self) {
        self.node(NodeKind::DirectiveTargets, |parser| {
            parser.bump();
            parser.separated(Comma, Self::path);
        });
    }
}
