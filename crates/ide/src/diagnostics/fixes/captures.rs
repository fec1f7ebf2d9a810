//! Fixes for a variable that a lambda, a class or a `try` may not use, as it changes.

use slc_defs::Name;
use slc_defs::hir::{LocalKind, Modifiers};
use slc_refs::Target;
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, TextRange};

use super::{Fixer, statement_around};
use crate::edit::{default_value, is_in_list, unused_name, with_labels};

impl Fixer<'_> {
    /// Gives a lambda or a class a copy of the variable that it may not capture.
    pub(super) fn copy_captured(&self) -> Option<()> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let Target::Local(id) = self.link_at(self.range)?.target else { return None };
        let (local, declared) = (&typed.body[id], place.range_of(typed.body[id].name.span()));
        let capturer = self.ancestors().take_while(|it| !it.text_range().contains_range(declared));
        let capturer = capturer
            .filter(|it| {
                matches!(
                    node_kind(it),
                    NodeKind::LambdaExpr | NodeKind::ClassBody | NodeKind::Guard
                )
            })
            .last()?;
        let statement = match capturer.parent()? {
            class if node_kind(&class) == NodeKind::ClassDecl => class,
            parent => with_labels(&statement_around(&parent)?),
        };
        let mut uses = self.uses_of(id);
        // The copy is made before the statement, so it would miss what that assigns up to here.
        let reached = TextRange::new(statement.text_range().start(), capturer.text_range().end());
        let is_changed = uses
            .iter()
            .filter(|&&it| reached.contains_range(it))
            .any(|&it| self.is_assigned(it) || self.around::<cst::RefArgument>(it).is_some());
        uses.retain(|&it| capturer.text_range().contains_range(it));
        let is_loop = matches!(
            node_kind(&statement),
            NodeKind::WhileStmt | NodeKind::DoStmt | NodeKind::ForStmt
        );
        let start = statement.text_range().start();
        if is_loop || is_changed || !is_in_list(&statement) || start < declared.end() {
            return None;
        }
        let name = local.name.name;
        let copy = self.name_for_copy(name.as_str());
        self.offer(format!("Copy `{name}` to `{copy}`, and use that"), |editor| {
            let outside = crate::edit::Place::at(self.db, self.file, start);
            let ty = editor
                .write_type(outside.scope(), typed[id].ty)
                .unwrap_or_else(|| "var".to_owned());
            editor.insert_before(&statement, &format!("{ty} {copy} = {name};"));
            Some(uses.iter().for_each(|&it| editor.replace(it, copy.as_str())))
        })
    }

    /// `try (reader)` becomes `try (var readerCopy = reader)`.
    pub(super) fn copy_resource(&self) -> Option<()> {
        let resource = self.around::<cst::Expr>(self.range)?.syntax().clone();
        (node_kind(&resource.parent()?) == NodeKind::Resources).then_some(())?;
        let name = resource.last_token()?;
        let copy = self.name_for_copy(name.text());
        self.offer_if_right(
            format!("Copy `{}` to `{copy}`, and close that", name.text()),
            |editor| {
                let ty = editor.write_type(self.place().scope(), self.type_of(&resource)?)?;
                Some(editor.insert(resource.text_range().start(), format!("{ty} {copy} = ")))
            },
        )
    }

    fn name_for_copy(&self, name: &str) -> Name {
        unused_name(&format!("{name}Copy"), |it| {
            self.db.lowered(self.file).is_some_and(|file| file.writes(it))
        })
    }

    /// `int n = 1;` becomes `int[] n = {1};`, and each use `n[0]`.
    pub(super) fn box_captured(&self) -> Option<()> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let Target::Local(id) = self.link_at(self.range)?.target else { return None };
        let (local, ty, uses) = (&typed.body[id], typed[id].ty, self.uses_of(id));
        let declarator = self.around::<cst::Declarator>(place.range_of(local.name.span()))?;
        let statement = cst::VariableDecl::cast(declarator.syntax().parent()?)?;
        // The lambdas of all a loop's rounds would share its counter, and see only the last value.
        let is_counter = node_kind(&statement.syntax().parent()?) == NodeKind::ForInit;
        let is_plain = local.kind == LocalKind::Variable
            && !is_counter
            && !local.modifiers.intersects(Modifiers::FINAL | Modifiers::STATIC | Modifiers::SIZED)
            && statement.declarators().count() == 1
            && declarator.dimensions().next().is_none()
            && place.program().is_reifiable(ty);
        let is_resource = |&it: &_| {
            self.text
                .ancestors_at(TextRange::start(it))
                .nth(1)
                .is_some_and(|it| node_kind(&it) == NodeKind::Resources)
        };
        (is_plain && !uses.iter().any(is_resource)).then_some(())?;
        self.offer(format!("Keep `{}` in an array of one element", local.name.name), |editor| {
            let array = editor.write_type(place.scope(), ty.array(1))?;
            editor.replace(statement.ty()?.syntax().text_range(), array);
            uses.iter().for_each(|it| editor.insert(it.end(), "[0]"));
            Some(match declarator.initializer() {
                Some(value) => editor.surround(value.syntax().text_range(), "{", "}"),
                None => editor.insert(
                    declarator.syntax().text_range().end(),
                    format!(" = {{{}}}", default_value(ty)),
                ),
            })
        })
    }
}
