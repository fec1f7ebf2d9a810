//! Removes or moves a whole statement, case, clause or item of a list.

use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TextSize, TokenKind};

use super::{Fixer, quoted, statement_around};
use crate::edit::{Editor, is_in_list};
use crate::file_links::{file_links, type_bodies};

fn is_type_list(kind: NodeKind) -> bool {
    use NodeKind::{CatchClause, ExtendsClause, ImplementsClause, PermitsClause, ThrowsClause};
    matches!(kind, CatchClause | ExtendsClause | ImplementsClause | PermitsClause | ThrowsClause)
}

/// The item with the `,`, `|` or `&` that parts it from the next or the previous, if it has company.
pub(super) fn with_separator(item: &SyntaxNode) -> Option<TextRange> {
    let is_item = |it: &SyntaxNode| match node_kind(item) {
        NodeKind::ReceiverParam => node_kind(it) == NodeKind::Param,
        kind => node_kind(it) == kind,
    };
    let range = item.text_range();
    match (item.next_sibling().filter(is_item), item.prev_sibling().filter(is_item)) {
        (Some(next), _) => Some(TextRange::new(range.start(), next.text_range().start())),
        (None, Some(previous)) => Some(TextRange::new(previous.text_range().end(), range.end())),
        (None, None) => None,
    }
}

/// A `try` that is left with no clause and no resource becomes its block.
fn remove_catch(editor: &mut Editor<'_>, clause: &SyntaxNode) -> Option<()> {
    let statement = cst::TryStmt::cast(clause.parent()?)?;
    if statement.syntax().children().count() > 2 {
        let previous = clause.prev_sibling()?.text_range().end();
        editor.replace(TextRange::new(previous, clause.text_range().end()), "");
        return Some(());
    }
    let block = statement.body()?;
    let declares = block
        .statements()
        .any(|it| matches!(it, cst::Stmt::VariableDecl(_) | cst::Stmt::ClassDecl(_)));
    let whole = block.syntax().text_range();
    let inside = editor.trimmed(TextRange::new(
        whole.start() + TextSize::of("{"),
        block.close()?.text_range().start(),
    ));
    let ends_in_comment = cst::token_at(block.syntax(), inside.end() - TextSize::new(1))
        .is_some_and(|it| it.token_kind() == TokenKind::LineComment);
    match is_in_list(statement.syntax()) && !declares && !ends_in_comment {
        true if inside.is_empty() => editor.remove(statement.syntax().text_range()),
        true => editor.replace_statement(statement.syntax(), &editor.snippet_of(inside)),
        false => editor.replace(statement.syntax().text_range(), editor.text(whole)),
    }
    Some(())
}

/// Removes a statement, or empties it where one must stand.
pub(super) fn remove_statement(editor: &mut Editor<'_>, statement: &SyntaxNode) {
    match is_in_list(statement) {
        true => editor.remove(statement.text_range()),
        false => editor.replace(statement.text_range(), "{}"),
    }
}

impl Fixer<'_> {
    pub(super) fn remove_construct(&self, range: TextRange) -> Option<()> {
        use NodeKind::*;
        let node = self.text.ancestors_at(range.start()).find(|it| match node_kind(it) {
            Annotation | TypeParams | Param | ReceiverParam | SwitchCase | CatchClause => true,
            Type => it.parent().is_some_and(|parent| {
                is_type_list(node_kind(&parent))
                    || matches!(node_kind(&parent), TypeParam | CastExpr)
            }),
            Block | MethodDecl | ClassDecl => true,
            _ => {
                cst::Directive::cast(it.clone()).is_some() || cst::Stmt::cast(it.clone()).is_some()
            }
        })?;
        // An error about the only type of a `catch` is at its keyword.
        let node = match cst::CatchClause::cast(node.clone()) {
            Some(clause) => clause.types().next()?.syntax().clone(),
            None => node,
        };
        let (parent, text) = (node.parent()?, quoted(self.text.text(node.text_range())));
        let is_item = matches!(node_kind(&node), Type | Param | ReceiverParam);
        match (node_kind(&node), with_separator(&node).filter(|_| is_item)) {
            // The name of a declaration stands for something in its header that has no span.
            (Block | MethodDecl | ClassDecl, _) => None,
            (_, Some(range)) => {
                self.offer(format!("Remove {text}"), |it| Some(it.replace(range, "")))
            }
            (Type, None) if node_kind(&parent) == CatchClause => {
                self.offer(format!("Remove the `catch` of {text}"), |it| remove_catch(it, &parent))
            }
            (Type, None) => self.rewrite(parent.text_range(), "", &[]),
            _ if cst::Stmt::cast(node.clone()).is_some()
                && node.text_range().start() != range.start() =>
            {
                None
            }
            _ if cst::Stmt::cast(node.clone()).is_some() => {
                self.offer(format!("Remove {text}"), |it| Some(remove_statement(it, &node)))
            }
            _ => self.rewrite(node.text_range(), "", &[]),
        }
    }

    /// Removes a loop that never runs, or a statement and those after it.
    pub(super) fn remove_unreachable(&self) -> Option<()> {
        let statement = self.ancestors().find(|it| {
            cst::Stmt::cast(it.clone()).is_some() && it.text_range().contains_range(self.range)
        })?;
        if !is_in_list(&statement) {
            let looping = statement
                .parent()
                .filter(|it| matches!(node_kind(it), NodeKind::WhileStmt | NodeKind::ForStmt))?;
            return self.offer("Remove the loop", |it| Some(remove_statement(it, &looping)));
        }
        let rest = std::iter::successors(Some(statement.clone()), SyntaxNode::next_sibling);
        let range = statement.text_range().cover(rest.last()?.text_range());
        self.rewrite(range, "", &[])
    }

    /// Moves what is at `moved` above the construct beside it that has `next`.
    pub(super) fn move_before(&self, moved: TextRange, next: TextRange) -> Option<()> {
        use NodeKind::{CatchClause, SwitchCase, VariableDecl};
        let node = self.text.ancestors_at(moved.start());
        let node =
            { node }.find(|it| matches!(node_kind(it), CatchClause | SwitchCase | VariableDecl))?;
        let parent = node.parent()?;
        let target = self
            .text
            .ancestors_at(next.start())
            .find(|it| it.parent().as_ref() == Some(&parent))?;
        let (range, start) = (node.text_range(), target.text_range().start());
        if range.start() <= start || node_kind(&target) == NodeKind::EnumConstant {
            return None;
        }
        let subject = quoted(self.text.text(moved));
        if let Some(clause) = cst::CatchClause::cast(node.clone()) {
            let subject = quoted(self.text.text(clause.types().next()?.syntax().text_range()));
            let previous = node.prev_sibling()?.text_range().end();
            let gap = self.text.text(TextRange::new(previous, range.start()));
            return self.offer(format!("Move the `catch` of {subject} up"), |editor| {
                editor.insert(start, [editor.text(range), gap].concat());
                Some(editor.replace(TextRange::new(previous, range.end()), ""))
            });
        }
        if node_kind(&node) == SwitchCase && !self.stands_alone(&node, &target) {
            return None;
        }
        if node_kind(&node) == VariableDecl
            && self.uses_names_declared_in(range, TextRange::new(start, range.start()))
        {
            return None;
        }
        let whole = TextRange::new(
            self.text.start_with_comments(range.start()),
            self.text.end_with_comments(range.end()),
        );
        let is_on_own_lines = self.text.starts_line(whole.start()) && self.text.starts_line(start);
        let whole = if is_on_own_lines { whole } else { range };
        self.offer(format!("Move {subject} up"), |editor| {
            let (at, snippet) = (editor.start_with_comments(start), editor.snippet_of(whole));
            let separator = if editor.starts_line(at) { "\n" } else { " " };
            editor.replace_with_snippet(TextRange::empty(at), &(snippet + separator));
            Some(editor.remove(whole))
        })
    }

    /// Whether no case falls through to `case` or to `target`, nor out of `case`.
    fn stands_alone(&self, case: &SyntaxNode, target: &SyntaxNode) -> bool {
        let ends = |case: &SyntaxNode| {
            let last =
                case.descendants().filter(|it| it.text_range().end() == case.text_range().end());
            let last = last.last().and_then(|it| statement_around(&it));
            let has_arrow =
                cst::SwitchCase::cast(case.clone()).is_none_or(|it| it.arrow().is_some());
            has_arrow
                || last.filter(|it| it.parent().as_ref() == Some(case)).is_some_and(|it| {
                    use NodeKind::{BreakStmt, ContinueStmt, ReturnStmt, ThrowStmt, YieldStmt};
                    matches!(
                        node_kind(&it),
                        BreakStmt | ContinueStmt | ReturnStmt | ThrowStmt | YieldStmt
                    )
                })
        };
        ends(case) && [case, target].iter().filter_map(|it| it.prev_sibling()).all(|it| ends(&it))
    }

    /// Whether the code in `user` names a variable or a local class that is declared in `region`.
    fn uses_names_declared_in(&self, user: TextRange, region: TextRange) -> bool {
        let (db, tokens) = (self.db, self.db.tokens(self.file));
        let range =
            |span: slc_defs::hir::Span| tokens.range(span.first).cover(tokens.range(span.last));
        let bodies = type_bodies(db, self.file, |span| range(span).intersect(user).is_some());
        let mut links = file_links(db, self.file, &bodies).into_iter();
        links.any(|it| {
            let is_ordered = match it.link.target {
                slc_refs::Target::Member(member) => {
                    member.key.kind == slc_defs::hir::MemberKind::Field
                }
                slc_refs::Target::Class(class) => class.as_local(db).is_some(),
                _ => true,
            };
            is_ordered
                && user.contains_range(tokens.range(it.token))
                && it
                    .declaration(db)
                    .and_then(|it| self.range_of(it))
                    .is_some_and(|it| region.contains_range(it))
        })
    }
}
