//! The buffers of the body being lowered, and the variables that are in scope.

use std::sync::Arc;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;
use slc_syntax::Language;

use super::patterns::Binding;
use crate::Name;
use crate::hir::*;

/// A buffer that is reused for each body, and leaves behind a copy of exactly the right size.
pub(super) struct Scratch<T>(pub(super) Vec<T>);

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Scratch<T> {
    pub(super) fn alloc(&mut self, item: T) -> Idx<T> {
        self.0.push(item);
        Idx::from_raw((self.0.len() as u32 - 1).into())
    }

    pub(super) fn append(&mut self, items: impl IntoIterator<Item = T>) -> Run {
        let start = self.0.len() as u32;
        self.0.extend(items);
        Run { start, len: self.0.len() as u32 - start }
    }

    fn take_arena(&mut self) -> Arena<T> {
        let mut arena = Arena::with_capacity(self.0.len());
        arena.alloc_many(self.0.drain(..));
        arena
    }

    fn take_slice(&mut self) -> Box<[T]> {
        let mut items = Vec::with_capacity(self.0.len());
        items.append(&mut self.0);
        items.into()
    }
}

impl<T> std::ops::Index<Idx<T>> for Scratch<T> {
    type Output = T;
    fn index(&self, id: Idx<T>) -> &T {
        &self.0[id.into_raw().into_u32() as usize]
    }
}

impl<T> std::ops::IndexMut<Idx<T>> for Scratch<T> {
    fn index_mut(&mut self, id: Idx<T>) -> &mut T {
        &mut self.0[id.into_raw().into_u32() as usize]
    }
}

/// The body being lowered.
#[derive(Default)]
pub(super) struct BodyBuilder {
    pub(super) exprs: Scratch<Expr>,
    pub(super) stmts: Scratch<Stmt>,
    pub(super) locals: Scratch<Local>,
    pub(super) patterns: Scratch<Pattern>,
    pub(super) scopes: Scratch<Scope>,
    pub(super) classes: Scratch<LocalClass>,
    pub(super) types: Scratch<TypeRef>,
    pub(super) type_arguments: Scratch<(ExprId, TypeRefId)>,
    pub(super) binding_ranges: Scratch<BindingRange>,
    pub(super) expr_lists: Scratch<ExprId>,
    pub(super) stmt_lists: Scratch<StmtId>,
    pub(super) strings: Scratch<u16>,
    /// The items of the lists that are still open, innermost last.
    pub(super) open_exprs: Vec<ExprId>,
    pub(super) open_stmts: Vec<StmtId>,
    pub(super) open_returns: Vec<StmtId>,
    pub(super) open_annotations: Vec<AnnotationGroup>,
    /// The pattern variables of the conditions that are still open.
    pub(super) bindings: Vec<Binding>,
    /// Whether the tree showed damage, whose error may lie outside the member.
    pub(super) is_damaged: bool,
    pub(super) scope: Option<ScopeId>,
    pub(super) class: Option<LocalClassId>,
    pub(super) member: Option<MemberKey>,
    pub(super) context: Context,
    /// The nearest local of each name.
    pub(super) visible: FxHashMap<Name, LocalId>,
    /// Each local in scope, and the one that it hides.
    shown: Vec<(LocalId, Option<LocalId>)>,
    reserves_underscore: bool,
}

impl BodyBuilder {
    pub(super) fn new(language: Language) -> Self {
        Self { reserves_underscore: language.reserves_underscore(), ..Self::default() }
    }

    pub(super) fn finish(
        &mut self,
        member: Arc<MemberDecl>,
        code: MemberCode,
        has_errors: bool,
    ) -> Body {
        self.type_arguments.0.sort_by_key(|entry| entry.0);
        Body {
            member,
            code,
            exprs: self.exprs.take_arena(),
            stmts: self.stmts.take_arena(),
            patterns: self.patterns.take_arena(),
            locals: self.locals.take_arena(),
            scopes: self.scopes.take_arena(),
            classes: self.classes.take_arena(),
            types: self.types.take_arena(),
            type_arguments: self.type_arguments.take_slice(),
            binding_ranges: self.binding_ranges.take_slice(),
            expr_lists: self.expr_lists.take_slice(),
            stmt_lists: self.stmt_lists.take_slice(),
            strings: self.strings.take_slice(),
            has_errors: std::mem::take(&mut self.is_damaged) || has_errors,
        }
    }

    /// Adds a variable. It comes into scope at once, unless a pattern declares it.
    pub(super) fn declare(
        &mut self,
        name: Ident,
        kind: LocalKind,
        modifiers: Modifiers,
        ty: TypeRef,
    ) -> Option<LocalId> {
        let id = self.locals.alloc(Local {
            name,
            kind,
            modifiers,
            ty: self.types.alloc(ty),
            sizes: Run::default(),
            initializer: None,
            scope: self.scope?,
            class: self.class,
            shadows: self.visible.get(&name.name).copied(),
            escape: None,
        });
        if kind != LocalKind::Binding {
            self.show(id);
        }
        Some(id)
    }

    /// Whether code can refer to a variable of this name.
    pub(super) fn is_usable(&self, name: Name) -> bool {
        name != Name::EMPTY && !(name == Name::UNDERSCORE && self.reserves_underscore)
    }

    /// Brings `local` into scope, and says whether it has a name to be found by.
    pub(super) fn show(&mut self, local: LocalId) -> bool {
        let name = self.locals[local].name.name;
        let is_usable = self.is_usable(name);
        if is_usable {
            self.shown.push((local, self.visible.insert(name, local)));
        }
        is_usable
    }

    #[inline]
    pub(super) fn shown_count(&self) -> usize {
        self.shown.len()
    }

    /// Ends the scope of all but the first `count` variables.
    #[inline]
    pub(super) fn hide_since(&mut self, count: usize) {
        while self.shown.len() > count
            && let Some((local, hidden)) = self.shown.pop()
        {
            let name = self.locals[local].name.name;
            match hidden {
                Some(hidden) => self.visible.insert(name, hidden),
                None => self.visible.remove(&name),
            };
        }
    }

    /// Likewise for the pattern variables alone: a case's other variables outlive it.
    pub(super) fn hide_bindings_since(&mut self, count: usize) {
        let since = self.shown[count..].iter().map(|entry| entry.0);
        let is_binding = |local: &LocalId| self.locals[*local].kind == LocalKind::Binding;
        if since.clone().any(|local| is_binding(&local)) {
            let others: Vec<_> = since.filter(|local| !is_binding(local)).collect();
            self.hide_since(count);
            others.into_iter().for_each(|local| _ = self.show(local));
        }
    }

    /// Whether the expressions from position `first` on may be parts of a constant.
    pub(super) fn is_constant_shaped_from(&self, first: usize) -> bool {
        use ExprKind::*;
        // A cast's type may have an annotation, which comes just after its own parts.
        let mut annotation: Option<Span> = None;
        self.exprs.0[first..].iter().rev().all(|expr| match expr.kind {
            _ if annotation.is_some_and(|it| it.contains(expr.span.first)) => true,
            Annotation(_) => {
                annotation = Some(expr.span);
                true
            }
            Boolean(_) | Char(_) | Int(_) | Long(_) | Float(_) | Double(_) | String(_) => true,
            Name { .. } | Cast { .. } | Parenthesized(_) | Conditional { .. } | Binary { .. } => {
                true
            }
            Select { receiver, .. } => {
                matches!(self.exprs[receiver].kind, Name { .. } | Select { .. })
            }
            Unary { operator, .. } => !operator.assigns(),
            _ => false,
        })
    }
}
