//! Fixes for what is legal, and only hinted at.

use slc_defs::hir::Modifiers;
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, TextRange, TokenKind};

use super::Fixer;
use super::containers::annotate;
use crate::edit::written_modifiers;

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

    /// For a method that cannot be overridden, and only reads the elements of its varargs.
    pub(super) fn mark_safe_varargs(&self) -> Option<()> {
        let method = self.around::<cst::Param>(self.range)?.syntax().parent()?.parent()?;
        let only_reads = |&name: &TextRange| {
            let Some(user) = self.text.ancestors_at(name.start()).nth(1) else { return false };
            match node_kind(&user) {
                NodeKind::IndexExpr => {
                    let is_exposed = user.parent().is_some_and(|it| {
                        matches!(node_kind(&it), NodeKind::ParenExpr | NodeKind::RefArgument)
                    });
                    !is_exposed && !self.is_assigned(user.text_range())
                }
                kind => matches!(kind, NodeKind::FieldExpr | NodeKind::ForEachStmt),
            }
        };
        self.uses_of(self.local_declared_at(self.range)?).iter().all(only_reads).then_some(())?;
        let is_fixed = node_kind(&method) == NodeKind::ConstructorDecl
            || written_modifiers(&method).intersects(Modifiers::STATIC | Modifiers::FINAL);
        self.offer("Add `@SafeVarargs`", |editor| {
            let name = editor.write_class(self.place().scope(), "java.lang.SafeVarargs")?;
            is_fixed.then(|| annotate(editor, &method, &format!("@{name}")))
        })
    }

    /// Removes a private member that nothing else names, unless its initialiser may do something.
    pub(super) fn remove_private_member(&self) -> Option<()> {
        use NodeKind::{ClassDecl, ConstructorDecl, Declarator, Literal, MethodDecl, VariableDecl};
        let (name, tokens) = (self.text.text(self.range), self.db.tokens(self.file));
        let member = self.ancestors().find(|it| cst::Member::cast(it.clone()).is_some())?;
        if node_kind(&member) == ConstructorDecl {
            // Without its last constructor, a class would get the default one.
            let all = member.parent()?.children().filter(|it| node_kind(it) == ConstructorDecl);
            return self.offer(format!("Remove this constructor of `{name}`"), |editor| {
                (all.count() > 1).then(|| editor.remove_member(member.text_range()))
            });
        }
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
