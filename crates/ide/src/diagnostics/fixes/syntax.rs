//! Fixes for syntax errors that need the tree, which the parser has yet to build when it reports.

use slc_defs::{Dialect, Origin};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TokenKind};

use super::{Fixer, quoted};
use crate::edit::{Editor, is_in_list};

impl Fixer<'_> {
    pub(in crate::diagnostics) fn fix_syntax(&self) -> Option<()> {
        let token = cst::token_at(self.text.root(), self.range.start())?;
        let node = token.parent()?;
        if token.text_range() != self.range {
            return self.declare_constant(&token).or_else(|| self.spread_access());
        }
        let is_java = self.file.origin(self.db) == Origin::Source(Dialect::Java);
        match (token.token_kind(), node_kind(&node)) {
            (TokenKind::Try, NodeKind::TryStmt) if node.children().count() == 1 => {
                self.add_clause(&node)
            }
            (TokenKind::Import, NodeKind::ImportDecl) => self.move_import(&node),
            (TokenKind::CloseBrace, NodeKind::Skipped) if node.text_range() == self.range => {
                self.rewrite(self.range, "", &[])
            }
            (TokenKind::Eq, NodeKind::Skipped) => self.add_overloads(&node),
            (TokenKind::At, NodeKind::Annotation) => self.rewrite(node.text_range(), "", &[]),
            (TokenKind::OpenBrace, NodeKind::ArrayInitializer) => self.name_array_type(&node),
            (TokenKind::OpenBracket, NodeKind::ListLiteral) if is_java => {
                self.replace_list_literal(&node)
            }
            (TokenKind::OpenBracket, NodeKind::Dimension)
                if let Some(skipped) =
                    node.parent().filter(|it| node_kind(it) == NodeKind::Skipped) =>
            {
                self.move_dimensions(&skipped)
            }
            (TokenKind::OpenBracket, NodeKind::Dimension) if is_java => self.create_array(&node),
            _ if is_java && self.starts_top_level_member() => self.move_into_class(),
            _ => self.repeat_parameter_type(&node).or_else(|| self.put_in_block(&node)),
        }
    }

    /// Whether the error is at the start of a method or a field that a file with a package has outside any class.
    fn starts_top_level_member(&self) -> bool {
        let kinds = || self.text.root().children().map(|it| (node_kind(&it), it.text_range()));
        kinds().any(|it| it.0 == NodeKind::PackageDecl)
            && kinds().any(|(kind, range)| {
                matches!(kind, NodeKind::MethodDecl | NodeKind::VariableDecl)
                    && range.start() == self.range.start()
            })
    }

    fn add_clause(&self, statement: &SyntaxNode) -> Option<()> {
        let name = crate::edit::unused_name("e", |it| self.place().sees_local(it));
        let catch = Editor::block(
            &format!("catch (Exception {name})"),
            &format!("throw new RuntimeException({name});"),
        );
        for (keyword, clause) in [("catch", catch), ("finally", Editor::block("finally", ""))] {
            self.offer(format!("Add a `{keyword}` block"), |editor| {
                let text =
                    editor.render(&format!(" {clause}"), editor.indent_at(self.range.start()));
                Some(editor.insert(statement.text_range().end(), text))
            });
        }
        Some(())
    }

    fn move_import(&self, import: &SyntaxNode) -> Option<()> {
        let first =
            self.text.root().children().find(|it| cst::Member::cast(it.clone()).is_some())?;
        let declaration =
            cst::ImportDecl::cast(import.clone()).filter(|it| it.module_token().is_none())?;
        let name = crate::edit::ImportName::of(&declaration);
        (first.text_range().start() < self.range.start()).then_some(())?;
        self.offer(format!("Move the import of `{}` to the top", name.dotted), |editor| {
            editor.remove(import.text_range());
            Some(if name.is_static {
                editor.import_static(&name.dotted)
            } else {
                editor.import(&name.dotted)
            })
        })
    }

    /// `a = {1, 2}` gets `new int[]`.
    fn name_array_type(&self, initializer: &SyntaxNode) -> Option<()> {
        let broken = initializer.parent().filter(|it| node_kind(it) == NodeKind::ErrorExpr)?;
        let ty = self.expected_type(&broken).filter(|it| it.is_array())?;
        self.offer(format!("Insert `new {}`", self.place().program().type_name(ty)), |editor| {
            let ty = editor.write_type(self.place().scope(), self.place().program().erasure(ty))?;
            Some(editor.insert(self.range.start(), format!("new {ty} ")))
        })
    }

    /// `[1, 2]` becomes an array or a `List`, as its place needs.
    fn replace_list_literal(&self, literal: &SyntaxNode) -> Option<()> {
        let close = literal
            .last_token()
            .filter(|it| it.token_kind() == TokenKind::CloseBracket)?
            .text_range();
        let (scope, program) = (self.place().scope(), self.place().program());
        let mut editor = self.text.clone();
        let (open, end) = match self.expected_type(literal).filter(|it| it.is_array()) {
            Some(_) if node_kind(&literal.parent()?) == NodeKind::Declarator => {
                ("{".to_owned(), "}")
            }
            Some(ty) => (format!("new {} {{", editor.write_type(scope, program.erasure(ty))?), "}"),
            None if program.release() > 8 => {
                (editor.write_class(scope, "java.util.List")? + ".of(", ")")
            }
            None => (editor.write_class(scope, "java.util.Arrays")? + ".asList(", ")"),
        };
        self.offer_in(editor, format!("Change to `{open}…{end}`"), |editor| {
            editor.replace(self.range, open);
            Some(editor.replace(close, end))
        })
    }

    /// `int a[3];` becomes `int[] a = new int[3];`.
    pub(super) fn create_array(&self, dimension: &SyntaxNode) -> Option<()> {
        let declarator = cst::Declarator::cast(dimension.parent()?)?;
        let (declaration, name) = (declarator.syntax().parent()?, declarator.name()?.text_range());
        let written = declaration.children().find_map(cst::Type::cast)?;
        let all: Vec<_> = declarator.dimensions().collect();
        let sizes = all.first()?.syntax().text_range().cover(all.last()?.syntax().text_range());
        let is_plain = written.syntax().children().next().is_none()
            && all.iter().all(|it| it.size().is_some());
        is_plain.then_some(())?;
        let (element, brackets) = (written.syntax().text_range(), "[]".repeat(all.len()));
        let needs_value =
            declarator.initializer().is_none() && node_kind(&declaration) == NodeKind::VariableDecl;
        let creation = format!("new {}{}", self.text.text(element), self.text.text(sizes));
        let title = match needs_value {
            true => format!("Make `{}` with {}", self.text.text(name), quoted(&creation)),
            false => format!("Remove the size of `{}`", self.text.text(name)),
        };
        let is_alone = declaration.children().filter_map(cst::Declarator::cast).count() == 1;
        self.offer(title, |editor| {
            editor.insert(if is_alone { element.end() } else { name.end() }, brackets);
            Some(
                editor.replace(
                    sizes,
                    if needs_value { format!(" = {creation}") } else { String::new() },
                ),
            )
        })
    }

    /// `(int a, b)` becomes `(int a, int b)`.
    fn repeat_parameter_type(&self, declarator: &SyntaxNode) -> Option<()> {
        let parameter = cst::Param::cast(declarator.parent()?)?;
        parameter.ty().filter(|it| it.syntax().text_range().is_empty())?;
        let earlier =
            std::iter::successors(parameter.syntax().prev_sibling(), SyntaxNode::prev_sibling);
        let mut types =
            earlier.filter_map(|it| Some(cst::Param::cast(it)?.ty()?.syntax().text_range()));
        self.rewrite(self.range, "… …", &[types.find(|it| !it.is_empty())?, self.range])
    }

    /// For a declaration that is the body of an `if` or a loop, and for a statement after an arrow.
    fn put_in_block(&self, node: &SyntaxNode) -> Option<()> {
        let statement = super::statement_around(node)
            .or_else(|| node.ancestors().find(|it| node_kind(it) == NodeKind::ClassDecl))?;
        let follows_arrow = node_kind(&statement.parent()?) == NodeKind::SwitchCase
            && statement.text_range().start() == self.range.start()
            && !matches!(
                node_kind(&statement),
                NodeKind::ExprStmt | NodeKind::ThrowStmt | NodeKind::ErrorStmt
            );
        let is_declared = node_kind(&statement) == NodeKind::VariableDecl
            && node_kind(node) == NodeKind::Declarator
            || node_kind(&statement) == NodeKind::ClassDecl
                && statement.text_range().start() == self.range.start();
        (!is_in_list(&statement) && (follows_arrow || is_declared)).then_some(())?;
        let range: TextRange = statement.text_range();
        self.offer(format!("Put {} in a block", quoted(self.text.text(range))), |editor| {
            Some(editor.replace_statement(&statement, &editor.snippet_of(range)))
        })
    }
}
