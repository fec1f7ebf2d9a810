//! Fixes for what is legal, and only hinted at.

use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, TokenKind};

use super::Fixer;

impl Fixer<'_> {
    /// Ends the case that falls through to the diagnostic's.
    pub(super) fn add_break(&self) -> Option<()> {
        let case = self.ancestors().find_map(cst::SwitchCase::cast)?;
        let last = case.syntax().prev_sibling()?.last_child()?;
        self.offer("End the case above with `break;`", |editor| {
            (node_kind(&case.syntax().parent()?) == NodeKind::SwitchStmt)
                .then(|| editor.insert_after(&last, "break;"))
        })
    }

    /// `List<String> all = new ArrayList();` gets `<>`.
    pub(super) fn add_diamond(&self) -> Option<()> {
        let written = self.around::<cst::Type>(self.range)?;
        let creation = cst::NewExpr::cast(written.syntax().parent()?)?;
        let wanted = self.expected_type(creation.syntax())?;
        // An argument of a raw type, or a class body, may not suit what is inferred.
        let is_plain =
            creation.class_body().is_none() && creation.arg_list()?.arguments().next().is_none();
        let is_assigned = matches!(
            node_kind(&creation.syntax().parent()?),
            NodeKind::Declarator | NodeKind::AssignExpr | NodeKind::ReturnStmt
        );
        let range = written.syntax().text_range();
        (is_plain && is_assigned && !wanted.arguments().is_empty())
            .then(|| self.rewrite(range, "…<>", &[range]))?
    }

    /// Removes a private member that nothing else names, unless its initialiser may do something.
    pub(super) fn remove_private_member(&self) -> Option<()> {
        use NodeKind::{ClassDecl, Declarator, Literal, MethodDecl, VariableDecl};
        let (name, tokens) = (self.text.text(self.range), self.db.tokens(self.file));
        let member = self.ancestors().find(|it| cst::Member::cast(it.clone()).is_some())?;
        let is_inert = match node_kind(&member) {
            ClassDecl | MethodDecl => true,
            VariableDecl => {
                let [only] = <[_; 1]>::try_from(Vec::from_iter(
                    member.children().filter(|it| node_kind(it) == Declarator),
                ))
                .ok()?;
                only.children().all(|it| node_kind(&it) == Literal)
            }
            _ => false,
        };
        let mut namesakes = (0..tokens.len()).map(|it| (tokens.kind(it), tokens.range(it)));
        let is_named_elsewhere = namesakes.any(|(kind, range)| {
            kind == TokenKind::Ident
                && self.text.text(range) == name
                && !member.text_range().contains_range(range)
        });
        self.offer(format!("Remove `{name}`"), |editor| {
            (is_inert && !is_named_elsewhere).then(|| editor.remove_member(member.text_range()))
        })
    }
}
