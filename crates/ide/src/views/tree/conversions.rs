//! Each conversion as one step between the types that the source has.
//!
//! The back end has the steps that take an instruction. The casts that only erasure needs are left
//! out here, and the steps that take no instruction are added.

use slc_codegen::tree::{self, Expr, ExprKind};
use slc_defs::KnownClass;
use slc_defs::hir::ExprId;
use slc_refs::{Ty, with_stack_room};

use super::builder::{Attachment, Builder, child};
use super::{Construct, Conversion, Role};

/// What the context of an expression needs.
#[derive(Clone, Copy)]
pub(super) enum Context<'a> {
    /// What the typer found.
    Typed,
    /// A value of this type.
    Value(Ty),
    /// The operand as it is, or the braces for an array with these sizes.
    Place(&'a [u32]),
    /// A value of this type, from the item of a for-each that has these sizes.
    Item(Ty, &'a [u32]),
    /// An operand of the `+` of strings.
    Text,
}

/// An expression without its conversions.
pub(super) struct Core<'e> {
    pub(super) expr: &'e Expr,
    /// What runs before it.
    pub(super) first: &'e [tree::Stmt],
    pub(super) source: Option<ExprId>,
    /// Before erasure.
    pub(super) ty: Ty,
    pub(super) sizes: &'e [u32],
    pub(super) at: tree::Position,
}

impl<'a> Builder<'a> {
    pub(super) fn expression(&mut self, under: Attachment, expr: &Expr) {
        self.expression_in(under, expr, Context::Typed);
    }

    pub(super) fn expression_in(&mut self, under: Attachment, expr: &Expr, context: Context<'_>) {
        let (program, body) = (self.program(), self.describer.body);
        let (written, mut core, outermost) = self.peel(expr);
        let mut steps = Vec::new();
        if let Some((typed, id)) = body.zip(core.source)
            && self.decayed.contains(&(typed.member, id))
        {
            steps.push((Conversion::Decay, core.ty));
        }
        let mut ty = core.ty;
        for (conversion, erased, source) in written.into_iter().rev() {
            let to = self.real_type(erased, source);
            let is_upcast = || program.is_subtype(ty, program.upward_projection(to));
            let step = match conversion {
                tree::Conversion::Primitive => Conversion::Numeric,
                tree::Conversion::Box => Conversion::Box,
                tree::Conversion::Unbox => Conversion::Unbox,
                tree::Conversion::Checked | tree::Conversion::Widen
                    if source.is_some() && ty != to =>
                {
                    if is_upcast() {
                        Conversion::Upcast
                    } else {
                        Conversion::Downcast
                    }
                }
                tree::Conversion::Checked
                    if source.is_none() && !self.is_erased_subtype(ty, to) =>
                {
                    Conversion::Downcast
                }
                _ => continue,
            };
            ty = to;
            steps.push((step, to));
        }
        let typed = body.zip(outermost).map(|(typed, id)| &typed[id]);
        let string = program.known(KnownClass::String).into();
        let required = match context {
            Context::Typed => {
                typed.filter(|it| it.converted != it.ty).map_or(ty, |it| it.converted)
            }
            Context::Value(required) => required,
            Context::Item(required, sizes) => {
                core.sizes = sizes;
                steps.splice(0..0, (!sizes.is_empty()).then_some((Conversion::Decay, core.ty)));
                required
            }
            Context::Place([]) => ty,
            Context::Place(sizes) => {
                core.sizes = sizes;
                ty
            }
            Context::Text => {
                steps.extend((ty != string).then_some((Conversion::ToString, string)));
                ty
            }
        };
        if ty != required && ty.is_reference() && required.is_reference() {
            steps.push((Conversion::Upcast, required));
        }
        let under = steps.iter().rev().fold(under, |under, &(conversion, ty)| {
            let node = self.add_typed(under, Construct::Convert { conversion }, core.at, (ty, &[]));
            child(node, Role::Value)
        });
        with_stack_room(|| self.unconverted(under, &core));
    }

    /// Whether a value of type `ty` is known to be of the erased type `to`.
    fn is_erased_subtype(&self, ty: Ty, to: Ty) -> bool {
        let program = self.program();
        let bound = program.nonvariable_bound(ty);
        bound.parts().iter().any(|&it| program.is_subtype(program.erasure(it), to))
    }

    fn real_type(&self, erased: Ty, source: Option<ExprId>) -> Ty {
        let written = self.describer.body.zip(source).map(|(typed, id)| typed[id].ty);
        written.filter(|_| erased.primitive().is_none()).unwrap_or(erased)
    }

    /// An expression's conversions from the outermost, its core, and the whole as it is written.
    fn peel<'e>(&self, mut expr: &'e Expr) -> (Vec<Step>, Core<'e>, Option<ExprId>)
    where
        'a: 'e,
    {
        let (mut steps, mut first, mut source, mut outermost) = (Vec::new(), &[][..], None, None);
        loop {
            source = source.or(expr.source);
            outermost = outermost.or(source);
            expr = match &expr.kind {
                ExprKind::Annotated(_, _, inner) => inner,
                ExprKind::Let(statements, inner) => {
                    first = statements;
                    inner
                }
                ExprKind::Convert(conversion, inner) => {
                    steps.push((*conversion, expr.ty, source.take()));
                    inner
                }
                _ => break,
            };
        }
        let written = self.describer.body.zip(source);
        let source = written.map(|(typed, id)| typed.body.without_parentheses(id));
        let sizes =
            written.zip(source).and_then(|((typed, _), id)| typed.tables.expr_sizes.get(&id));
        let ty = match expr.kind {
            ExprKind::This(class) => self.program().this_type(class),
            ExprKind::NextItem(item) => item,
            _ => self.real_type(expr.ty, source),
        };
        let at =
            written.zip(source).and_then(|((typed, _), id)| self.token(typed.body[id].span.focus));
        let sizes = sizes.map_or(&[][..], |it| it);
        (steps, Core { expr, first, source, ty, sizes, at: at.or(expr.at) }, outermost)
    }
}

/// A conversion, the erased type that it gives, and the cast that it is.
type Step = (tree::Conversion, Ty, Option<ExprId>);
