//! Puts a local variable's initialiser in the place of each use, and removes the variable.

use slc_defs::KnownClass;
use slc_defs::hir::{
    ExprId, ExprKind, LocalId, LocalKind, Modifiers, Node, Primitive, StmtId, StmtKind,
};
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, TextRange, TokenKind};

use super::refactoring::passage::{Passage, unrepeatable};
use super::refactoring::precedence::Precedence;
use super::refactoring::trial::verified;
use super::refactoring::{MemberTree, Outcome};
use super::{Assists, Selection};
use crate::edit::Editor;

/// Among this many uses, each cast is tried on its own, to see whether it is needed.
const MAX_CASTS_TRIED: usize = 8;

pub(super) fn offer(selection: &Selection<'_>, assists: &mut Assists) {
    let Some(tree) = MemberTree::at(selection) else { return };
    let Some(local) = tree.selected_local() else { return };
    let declared = &tree.body()[local];
    if selection.is_asked_for
        || declared.kind == LocalKind::Variable && declared.initializer.is_some()
    {
        assists.add(format!("Inline `{}`", declared.name.name), || {
            Inlining::new(&tree, local)?.edits()
        });
    }
}

/// A variable that may be inlined, as far as the order of evaluation goes.
struct Inlining<'a> {
    tree: &'a MemberTree<'a>,
    local: LocalId,
    value: ExprId,
    uses: Vec<ExprId>,
    declaration: SyntaxNode,
}

impl<'a> Inlining<'a> {
    fn new(tree: &'a MemberTree<'a>, local: LocalId) -> Result<Self, String> {
        let (declared, uses) = (&tree.body()[local], tree.uses(local));
        let name = declared.name.name;
        let (LocalKind::Variable, Some(Node::Stmt(statement))) =
            (declared.kind, tree.parent(Node::Local(local)))
        else {
            return Err(match declared.kind {
                LocalKind::Resource => format!("`{name}` is a resource, which the `try` closes"),
                _ => format!("`{name}` has no initialiser"),
            });
        };
        if declared.modifiers.contains(Modifiers::SIZED) {
            return Err(format!("`{name}` is a sized array, which owns its elements"));
        }
        let value = declared.initializer.ok_or_else(|| format!("`{name}` has no initialiser"))?;
        tree.require_understood(tree.body()[statement].span)?;
        tree.require_known_uses(local)?;
        if let Some(&write) = uses.iter().find(|&&it| tree.is_written(it)) {
            let change = tree.parent_expr(tree.with_parentheses(write)).unwrap_or(write);
            return Err(format!("`{name}` is changed by {}", tree.quoted(Node::Expr(change))));
        }
        if uses.is_empty() {
            return Err(format!("`{name}` is never used"));
        }
        let declaration = tree.syntax(statement).ok_or("the declaration has an error")?;
        let modifiers = cst::VariableDecl::cast(declaration.clone()).and_then(|it| it.modifiers());
        if let Some(annotation) = modifiers.and_then(|it| it.annotations().next()) {
            return Err(format!("its annotation `{}` would be lost", annotation.syntax().text()));
        }
        let inlining = Self { tree, local, value, uses, declaration };
        inlining.require_same_behaviour(statement)?;
        Ok(inlining)
    }

    fn require_same_behaviour(&self, statement: StmtId) -> Result<(), String> {
        let Self { tree, value, ref uses, .. } = *self;
        let (mut effects, end) =
            (tree.effects(Node::Expr(value), true), tree.body()[value].span.last);
        let is_repeated = uses.len() > 1;
        // Joining and boxing make objects too, though only `==` shows it.
        let ty = tree.typed[self.local].ty;
        let is_made = match tree.program().is_a(ty, KnownClass::String) {
            true => !tree.is_constant(value) && tree.last_name(value).is_none(),
            false => ty.is_reference() && tree.typed[value].ty.primitive().is_some(),
        };
        effects.allocates |= is_made && tree.compares_identities();
        if let Some(what) = unrepeatable(&effects).filter(|_| is_repeated) {
            return Err(format!(
                "{} {what}, and would run {} times",
                tree.quoted(Node::Expr(value)),
                uses.len()
            ));
        }
        let outer = tree.parent(Node::Stmt(statement)).unwrap_or(Node::Stmt(statement));
        for (number, &place) in uses.iter().enumerate() {
            if tree.body()[place].span.first <= end {
                return Err("its initialiser uses it".to_owned());
            }
            let passage = Passage::new(tree, outer, end + 1, place);
            passage.require_same_value(value, &effects)?;
            // Once it has run without an exception, it has none from the same values.
            if number == 0 {
                passage.require_same_effects(value, &effects)?;
            }
        }
        Ok(())
    }

    /// Whether a use converts the value just as the declaration did, if that takes any work.
    fn keeps_conversion(&self, place: ExprId) -> bool {
        let (tree, place) = (self.tree, self.tree.with_parentheses(place));
        let [declared, own] = [tree.typed[self.local].ty, tree.typed[self.value].ty];
        let is_assigned = match tree.parent(Node::Expr(place)) {
            Some(Node::Local(local)) => {
                tree.body()[tree.body()[local].ty].element != slc_defs::hir::ElementRef::Inferred
            }
            // What a lambda returns may decide its type, and so which box is made.
            Some(Node::Stmt(it)) => {
                matches!(tree.body()[it].kind, StmtKind::Return(_))
                    && (declared.primitive().is_some()
                        || tree.program().is_subtype(tree.program().boxed(own), declared))
            }
            Some(Node::Expr(it)) => match tree.body()[it].kind {
                ExprKind::Assign { operator: None, .. } | ExprKind::ArrayInitializer(_) => true,
                ExprKind::Call { .. } | ExprKind::New(_) => declared.primitive().is_some(),
                _ => false,
            },
            _ => false,
        };
        declared.primitive() == own.primitive()
            || is_assigned && tree.typed[place].converted == declared
    }

    fn edits(&self) -> Outcome {
        let needed: Vec<_> = self.uses.iter().map(|&it| !self.keeps_conversion(it)).collect();
        let refusal = match self.attempt(&needed) {
            Ok(edits) => return Ok(edits),
            Err(refusal) => refusal,
        };
        let mut casts = vec![true; needed.len()];
        let mut edits = self.attempt(&casts).or(Err(refusal))?;
        if (2..=MAX_CASTS_TRIED).contains(&casts.len()) {
            for at in (0..casts.len()).filter(|&it| !needed[it]) {
                casts[at] = false;
                match self.attempt(&casts) {
                    Ok(plainer) => edits = plainer,
                    Err(_) => casts[at] = true,
                }
            }
        }
        Ok(edits)
    }

    /// Tries it with the variable's type written out at the uses that `casts` marks.
    fn attempt(&self, casts: &[bool]) -> Outcome {
        let (tree, mut editor, mut moved) = (self.tree, self.tree.editor(), Vec::new());
        for (&place, &is_cast) in self.uses.iter().zip(casts) {
            let (mut text, precedence) =
                self.written_value(&mut editor, is_cast, &mut moved).ok_or_else(|| {
                    format!(
                        "the type `{}` cannot be written here",
                        tree.program().type_name(tree.typed[self.local].ty)
                    )
                })?;
            if precedence.needs_parentheses_at(tree, place) {
                text = format!("({text})");
            }
            let range = tree.range(Node::Expr(place));
            editor.replace_with_snippet(range, &tree.spaced(range, &text));
        }
        self.remove_declaration(&mut editor);
        verified(tree, editor, &moved)
    }

    fn written_value(
        &self,
        editor: &mut Editor<'_>,
        is_cast: bool,
        moved: &mut Vec<TextRange>,
    ) -> Option<(String, Precedence)> {
        let (tree, body, scope) = (self.tree, self.tree.body(), self.tree.place.scope());
        let (inner, ty) = (body.without_parentheses(self.value), tree.typed[self.local].ty);
        let is_bare = tree.replaced_range(inner) != tree.range(Node::Expr(inner));
        let value = if is_bare { inner } else { self.value };
        let (range, precedence) = (tree.range(Node::Expr(value)), Precedence::of(body, value));
        let text = tree.value_snippet(range);
        if let ExprKind::New(new) = &body[value].kind
            && is_cast
            && body[new.ty].is_diamond()
        {
            // A cast gives a diamond no target.
            let written = editor.write_type(scope, tree.typed[value].ty)?;
            let arguments = &written[written.find('<')? + 1..written.len() - 1];
            let close =
                tree.place.range_of(body[new.ty].span).end() - slc_syntax::TextSize::of('>');
            let head = TextRange::new(range.start(), close);
            moved.extend([head, TextRange::new(close, range.end())]);
            let (head, tail) = text.split_at(text.find("<>")? + 1);
            return Some((format!("{head}{arguments}{tail}"), precedence));
        }
        if is_cast && let Some(literal) = literal_as(ty, &body[value].kind, &text) {
            return Some((literal, precedence));
        }
        moved.push(range);
        if matches!(body[value].kind, ExprKind::ArrayInitializer(_)) {
            return Some((
                tree.creation_prefix(value, &editor.write_type(scope, ty)?) + &text,
                precedence,
            ));
        }
        if !is_cast {
            return Some((text, precedence));
        }
        let ty = editor.write_type(scope, ty)?;
        Some(match body[value].kind {
            ExprKind::Lambda(_) => (format!("({ty}) {text}"), precedence),
            _ if precedence < Precedence::Unary => (format!("({ty}) ({text})"), Precedence::Unary),
            _ => (format!("({ty}) {text}"), Precedence::Unary),
        })
    }

    /// Removes the declarator, or the whole declaration if it has no other.
    fn remove_declaration(&self, editor: &mut Editor<'_>) {
        let commas =
            cst::own_tokens(&self.declaration).filter(|it| it.token_kind() == TokenKind::Comma);
        let own = self.tree.range(Node::Local(self.local));
        let (earlier, later): (Vec<_>, Vec<_>) =
            commas.map(|it| it.text_range()).partition(|it| it.end() <= own.start());
        editor.remove(match (earlier.last(), later.first()) {
            (Some(&comma), _) | (None, Some(&comma)) => own.cover(comma),
            (None, None) => self.declaration.text_range(),
        });
    }
}

/// An `int` literal as one of a wider type, which reads better than a cast.
fn literal_as(ty: Ty, literal: &ExprKind, text: &str) -> Option<String> {
    let is_decimal = matches!(literal, ExprKind::Int(value) if value.to_string() == text);
    match ty.primitive().filter(|_| is_decimal)? {
        Primitive::Long => Some(format!("{text}L")),
        Primitive::Float => Some(format!("{text}f")),
        Primitive::Double => Some(format!("{text}.0")),
        _ => None,
    }
}
