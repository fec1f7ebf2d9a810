//! `switch`, and the newer forms of it that SL lacks.

use crate::NodeKind;
use crate::TokenKind::*;
use crate::error::Unsupported;
use crate::parser::Parser;

impl Parser<'_> {
    /// Reads a switch, and gives the kind of node to make of it. However many of its cases use
    /// a form that SL lacks, there is one error.
    pub(super) fn switch(&mut self, is_expression: bool) -> NodeKind {
        let was_in_expression = self.in_switch_expression;
        let mut is_reported = is_expression;
        if is_expression {
            self.unsupported(Unsupported::SwitchExpression, self.range());
            self.in_switch_expression = true;
        }
        self.keyword_and_parentheses();
        let open = self.position;
        if self.open_brace() {
            self.until_closing_brace(open, true, |parser| {
                parser.switch_case(open, is_expression, &mut is_reported);
            });
        }
        self.in_switch_expression = was_in_expression;
        if is_expression { NodeKind::ErrorExpr } else { NodeKind::SwitchStmt }
    }

    fn switch_case(&mut self, open: u32, is_expression: bool, is_reported: &mut bool) {
        let marker = self.start();
        let mut lacking = None;
        if self.eat(Case) {
            self.separated(Comma, |parser| {
                lacking = lacking.or(parser
                    .case_label()
                    .map(|construct| (construct, parser.range_from(marker.token))));
            });
        } else if !self.eat(Default) {
            self.unexpected("`case`, `default` or `}`");
        }
        let has_arrow = self.at(Arrow);
        if has_arrow && !matches!(lacking, Some((Unsupported::Pattern, _))) {
            lacking = Some((Unsupported::ArrowCase, self.range()));
        }
        if let Some((construct, range)) = lacking
            && !std::mem::replace(is_reported, true)
        {
            self.unsupported(construct, range);
        }
        if !self.eat(Arrow) {
            self.expect(Colon);
        } else if is_expression && !matches!(self.current(), OpenBrace | Throw) {
            self.expression();
            self.expect_semicolon();
        }
        while !matches!(self.current(), Case | Default | CloseBrace | Eof) {
            if self.position > marker.token && self.layout_closes(open) {
                break;
            }
            self.block_statement();
        }
        self.finish(marker, NodeKind::SwitchCase);
    }

    /// Reads one label, and names the construct if SL lacks it.
    fn case_label(&mut self) -> Option<Unsupported> {
        let is_pattern = matches!(self.current(), Final | Default)
            || self
                .after_type(self.position)
                .is_some_and(|after| self.kind_at(after) == Ident && !self.starts_line(after));
        if is_pattern {
            self.node(NodeKind::ErrorExpr, |parser| {
                parser.skip_until(|parser| matches!(parser.current(), Colon | Arrow | Semicolon));
            });
            return Some(Unsupported::Pattern);
        }
        if self.at(Null) {
            self.node(NodeKind::ErrorExpr, Self::bump);
            return Some(Unsupported::NullCase);
        }
        if self.at(Ident) && self.nth(1) == Arrow {
            self.node(NodeKind::NameExpr, Self::bump);
        } else {
            self.expression();
        }
        None
    }
}
