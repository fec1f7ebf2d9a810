//! The class that members are generated for.

use slc_defs::hir::ClassKind;
use slc_defs::{ClassId, Name, Site};
use slc_refs::{Field, Program};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TokenKind};

use super::Selection;
use crate::edit::{Editor, NameScope, Place, instance_fields};
use crate::features::describe::View;
use crate::features::subtypes::{Reach, map_subtypes};

/// Why a member cannot be written.
pub(super) const UNNAMED_TYPE: &str = "it needs a type that is unknown, or cannot be named here";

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

    pub(super) fn name(&self) -> Name {
        self.place.program().info(self.id).name()
    }

    /// Whether it has a name, and may declare instance fields.
    pub(super) fn has_state(&self) -> bool {
        let kind = self.place.program().info(self.id).header.kind;
        matches!(kind, ClassKind::Class | ClassKind::Enum) && self.name() != Name::EMPTY
    }

    /// The instance fields whose declarations the selection touches, or else all of them.
    pub(super) fn chosen_fields(&self, selection: &Selection<'_>) -> Vec<Field> {
        let (all, editor) = (instance_fields(self.place.program(), self.id), selection.editor());
        let is_touched = |field: &&Field| {
            let declaration = editor.declaration(Site::Member(field.id));
            declaration.is_some_and(|it| it.text_range().intersect(selection.range).is_some())
        };
        let touched: Vec<_> = all.iter().filter(is_touched).copied().collect();
        if touched.is_empty() { all } else { touched }
    }

    /// What `visit` gives for each class below it.
    pub(super) fn map_subclasses<T: Send>(
        &self,
        visit: impl Fn(Program<'_>, ClassId) -> Option<T> + Sync,
    ) -> Vec<T> {
        let view =
            View { db: self.place.db, file: self.place.file, body: self.place.body.as_ref() };
        map_subtypes(view, self.id, Reach::All, |view, class| visit(view.program(), class))
    }

    /// Adds methods at the cursor if that is between two members, and else at the end.
    pub(super) fn add_methods(&self, editor: &mut Editor<'_>, snippet: &str) {
        match &self.previous {
            Some(previous) => editor.insert_after(previous, snippet),
            None => editor.append(&self.body, snippet),
        }
    }
}
