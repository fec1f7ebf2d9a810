//! Fixes for what generic code and overloads leave open.

use slc_defs::hir::ExprKind;
use slc_defs::{Diagnostic, Site};
use slc_refs::{Method, Ty, TypeLookup};
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode};

use super::conversions::needs_parentheses;
use super::{Fixer, is_boundary, name_of, quoted};
use crate::file_links::type_variable_site;

impl Fixer<'_> {
    /// `new T[n]` becomes `(T[]) new Object[n]`.
    pub(super) fn cast_erased_array(&self) -> Option<()> {
        let (place, creation) = (self.place(), self.around::<cst::NewArrayExpr>(self.range)?);
        let (typed, range) = (place.typed()?, creation.syntax().text_range());
        let (ExprKind::NewArray { ty, .. } | ExprKind::NewInitializedArray { ty, .. }) =
            typed.body[place.expr(range)?].kind
        else {
            return None;
        };
        let (ty, written) = (*typed.tables.types.get(ty)?, creation.ty()?);
        let is_primary = creation
            .syntax()
            .parent()
            .is_some_and(|it| matches!(node_kind(&it), NodeKind::FieldExpr | NodeKind::MethodCall));
        if is_primary || place.program().is_reifiable(ty) || written.dimensions().next().is_some() {
            return None;
        }
        let erased = place.program().erasure(ty.element());
        self.offer(
            format!("Make an array of `{}`, and cast it", place.program().type_name(erased)),
            |editor| {
                let (whole, erased) = (
                    editor.write_type(place.scope(), ty)?,
                    editor.write_type(place.scope(), erased)?,
                );
                editor.insert(range.start(), format!("({whole}) "));
                Some(editor.replace(written.syntax().text_range(), erased))
            },
        )
    }

    /// Gives a static method a type parameter like the one of its class that it uses.
    pub(super) fn declare_type_parameter(&self) -> Option<()> {
        let (place, name) = (self.place(), self.text.text(self.range));
        let TypeLookup::NeedsInstance(variable) = place.scope().lookup(name_of(name)) else {
            return None;
        };
        let method = cst::MethodDecl::cast(
            self.ancestors()
                .filter(is_boundary)
                .find(|it| node_kind(it) != NodeKind::LambdaExpr)?,
        )?;
        let declared = self.range_of(type_variable_site(self.db, place.typed(), variable)?)?;
        let parameter =
            self.text.text(self.around::<cst::TypeParam>(declared)?.syntax().text_range());
        let is_own = Some(variable.class) == place.resolver().class && variable.method.is_none();
        let bound = place.program().upper_bound(variable.into());
        let stands_alone =
            !bound.mentions(&mut |it| it.is_type_variable() && it != variable.into());
        (is_own && stands_alone).then_some(())?;
        self.offer(format!("Declare `<{parameter}>` on `{}`", method.name()?.text()), |editor| {
            Some(match method.type_params().and_then(|it| it.params().last()) {
                Some(last) => {
                    editor.insert(last.syntax().text_range().end(), format!(", {parameter}"))
                }
                None => editor.insert(
                    method.return_type()?.syntax().text_range().start(),
                    format!("<{parameter}> "),
                ),
            })
        })
    }

    /// In static code, an inner class of `A<T>` is written `A<?>.Inner`.
    pub(super) fn name_outer_class(&self) -> Option<()> {
        let (place, name) = (self.place(), self.text.text(self.range));
        let TypeLookup::Found(inner) = place.scope().lookup(name_of(name)) else { return None };
        let (program, outer) = (place.program(), place.program().info(inner).outer?);
        let wildcards = vec![Ty::wildcard(None); program.this_type(outer).arguments().len()];
        let mut editor = self.text.clone();
        let outer = editor.write_type(place.scope(), Ty::parameterized(outer, &wildcards))?;
        self.offer_in_if_right(editor, self.range, format!("Change to `{outer}.{name}`"), |it| {
            Some(it.insert(self.range.start(), outer + "."))
        })
    }

    /// `Runnable & Number` becomes `Number & Runnable`.
    pub(super) fn put_bound_first(&self) -> Option<()> {
        let bound = self.around::<cst::Type>(self.range)?.syntax().clone();
        let first = bound.parent()?.children().find_map(cst::Type::cast)?.syntax().text_range();
        let (range, text) = (bound.text_range(), self.text.text(bound.text_range()));
        (first != range).then_some(())?;
        self.offer_if_right(format!("Put {} first", quoted(text)), |editor| {
            editor.replace(first, text);
            Some(editor.replace(range, editor.text(first)))
        })
    }

    /// Makes an ambiguous call mean each of the methods that its labels point at.
    pub(super) fn choose_overload(&self, found: &Diagnostic) -> Option<()> {
        let program = self.place().program();
        let method = |label: &(Site, String)| match label.0 {
            Site::Member(member) => program.member(member)?.as_method(),
            _ => None,
        };
        let [first, second] = found.labels.iter().filter_map(method).collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut calls = self.ancestors().filter(|it| it.text_range().contains_range(self.range));
        let call = calls.find(|it| it.children().any(|it| node_kind(&it) == NodeKind::ArgList))?;
        self.call_exactly(&call, first, second);
        self.call_exactly(&call, second, first)
    }

    fn call_exactly(&self, call: &SyntaxNode, method: &Method, rival: &Method) -> Option<()> {
        let (program, scope) = (self.place().program(), self.place().scope());
        if method.formals == rival.formals {
            let call = cst::MethodCall::cast(call.clone())
                .filter(|it| it.receiver().is_none() && method.modifiers.is_static())?;
            return self.offer(
                format!("Call the one in `{}`", program.class_name(method.id.class)),
                |editor| {
                    let class = editor.write_type(scope, method.id.class.into())?;
                    Some(editor.insert(call.syntax().text_range().start(), class + "."))
                },
            );
        }
        let arguments: Vec<_> = call.children().find_map(cst::ArgList::cast)?.arguments().collect();
        let is_plain = |it: &Method| it.formals.len() == arguments.len() && !it.is_varargs();
        (is_plain(method) && is_plain(rival)).then_some(())?;
        self.offer(format!("Cast to call {}", quoted(&program.signature(method))), |editor| {
            for ((argument, formal), other) in
                arguments.iter().zip(&method.formals).zip(&rival.formals)
            {
                let node = argument.syntax();
                if formal != other && self.type_of(node) != Some(formal.ty) {
                    let is_generic = formal.ty.mentions(&mut |it| it.is_type_variable());
                    let ty = editor
                        .write_type(scope, formal.ty)
                        .filter(|_| !is_generic && !formal.is_ref)?;
                    let is_loose = needs_parentheses(node)
                        && node_kind(node) != NodeKind::LambdaExpr
                        || node_kind(node) == NodeKind::PrefixExpr;
                    let (open, close) = if is_loose { ("(", ")") } else { ("", "") };
                    editor.surround(node.text_range(), &format!("({ty}) {open}"), close);
                }
            }
            Some(())
        })
    }
}
