//! The class that members are generated for.

use slc_defs::ClassId;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TokenKind};

use super::Selection;
use crate::edit::{Editor, NameScope, Place};

/// The innermost class around a selection.
pub(super) struct TargetClass<'db> {
    pub(super) id: ClassId,
    /// Its braces.
    pub(super) body: SyntaxNode,
    pub(super) place: Place<'db>,
    /// The member above the cursor, if that is between two.
    previous: Option<SyntaxNode>,
}

impl<'db> TargetClass<'db> {
    /// Inside a method there is one only if the user asked for the assist.
    pub(super) fn of(selection: &Selection<'db>) -> Option<Self> {
        let start = selection.range.start();
        let around = selection.editor().ancestors_at(start).find(|node| match node_kind(node) {
            NodeKind::ClassDecl => true,
            NodeKind::ClassBody => node.text_range().start() < start,
            NodeKind::MethodDecl | NodeKind::ConstructorDecl | NodeKind::Block => {
                !selection.is_asked_for
            }
            _ => false,
        })?;
        let body = match cst::ClassDecl::cast(around.clone()) {
            Some(declaration) => declaration.class_body()?,
            None => cst::ClassBody::cast(around)?,
        };
        let body = body.syntax().clone();
        let brace = cst::own_tokens(&body).find(|it| it.token_kind() == TokenKind::OpenBrace)?;
        let place = Place::at(selection.db, selection.file, brace.text_range().start());
        let id = place.resolver().class?;
        let members = || body.children().filter(|it| cst::Member::cast(it.clone()).is_some());
        let is_between = members()
            .all(|it| it.text_range().intersect(TextRange::empty(start)).is_none())
            && members().any(|it| start < it.text_range().start());
        let previous = members().take_while(|it| it.text_range().end() <= start).last();
        let previous = previous.filter(|it| is_between && node_kind(it) != NodeKind::EnumConstant);
        let is_its_own = selection.editor().members_of(place.program(), id)?.text_range();
        (is_its_own == body.text_range()).then_some(Self { id, body, place, previous })
    }

    pub(super) fn scope(&self) -> NameScope<'_> {
        self.place.scope_in(self.id)
    }

    /// Adds methods at the cursor if that is between two members, and else at the end.
    pub(super) fn add_methods(&self, editor: &mut Editor<'_>, snippet: &str) {
        match &self.previous {
            Some(previous) => editor.insert_after(previous, snippet),
            None => editor.append(&self.body, snippet),
        }
    }
}
