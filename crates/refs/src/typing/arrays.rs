//! Arrays: sizes, initialisers, indexing and `length`.

use slc_defs::hir::{ExprId, ExprKind, ExprList, Ident, Primitive, Span};
use slc_defs::{Code, KnownClass, Remedy};

use super::{Meaning, Walk};
use crate::{Target, Ty, Value};

/// The most bytes that a sized array may take, so that every offset fits an `int`.
const MAX_SIZED_BYTES: u64 = i32::MAX as u64;

impl Walk<'_> {
    /// Types and checks the sizes of a variable of type `ty`, named at `name`.
    pub(super) fn sizes(&mut self, sizes: ExprList, ty: Ty, name: Span) -> Box<[u32]> {
        if sizes.is_empty() {
            return Box::default();
        }
        let written = &self.body[sizes];
        let mut sizes: Box<[u32]> = written.iter().map(|&size| self.size(size)).collect();
        let is_empty = |&size: &ExprId| self.body[size].kind == ExprKind::Missing;
        if written.iter().any(is_empty) && !self.body.has_errors {
            self.report(
                Code::InvalidArraySize,
                name,
                "either every dimension has a size, or none has",
            );
        }
        self.require_reifiable(ty, name);
        let element = ty.element().array(ty.dimensions().saturating_sub(sizes.len() as u16));
        let bytes =
            sizes.iter().fold(element.size(), |bytes, &size| bytes.saturating_mul(size.into()));
        if bytes > MAX_SIZED_BYTES {
            self.report(Code::InvalidArraySize, name, "this array is too large")
                .help("a sized array takes at most 2,147,483,647 bytes");
            sizes.fill(0);
        }
        sizes
    }

    fn size(&mut self, id: ExprId) -> u32 {
        if !self.expect(id, Ty::INT) {
            return 0;
        }
        match self.tables[id].constant.as_ref().and_then(Value::as_int) {
            Some(size @ 1..) => return size.unsigned_abs(),
            Some(size) => {
                self.report(
                    Code::InvalidArraySize,
                    self.span(id),
                    format!("a size must be above zero, and this is {size}"),
                );
            }
            None => {
                self.report(
                    Code::NotConstant,
                    self.span(id),
                    "the size of a sized array must be a constant",
                )
                .help("for a size known only at run time, make the array with `new`");
            }
        }
        0
    }

    /// Checks that an array of type `ty` can be made: it must know its elements' type (JLS 15.10.1).
    pub(super) fn require_reifiable(&mut self, ty: Ty, span: Span) -> bool {
        let is_reifiable = self.program.is_reifiable(ty);
        if !is_reifiable {
            let message = format!(
                "no array of `{}` can be made, as that type is erased",
                self.type_name(ty.element())
            );
            self.report(Code::UncheckedType, span, message)
                .help("use a `List`, or make an array of the erased type and cast it");
        }
        is_reifiable
    }

    pub(super) fn array_initializer(
        &mut self,
        id: ExprId,
        items: ExprList,
        ty: Ty,
        sizes: &[u32],
    ) -> Ty {
        let items = &self.body[items];
        let mut component = ty.component().unwrap_or(Ty::ERROR);
        if ty.is_array() && sizes.is_empty() && !self.require_reifiable(ty, self.span(id)) {
            component = Ty::ERROR;
        } else if !ty.is_array() && !ty.is_error() {
            let message = format!("`{{…}}` initialises an array, not `{}`", self.type_name(ty));
            let is_list =
                ty.class() == Some(self.program.known(KnownClass::List)) && !self.is_java();
            let span = self.span(id);
            let error = self.report(Code::TypeMismatch, span, message);
            if is_list {
                let inside = Span { first: span.first + 1, last: span.last - 1, ..span };
                error.help("a list is written `[…]`").remedy(match items.is_empty() {
                    true => Remedy::replace(span, "[]"),
                    false => Remedy::rewrite(span, "[…]", [inside]),
                });
            }
        }
        if let Some(&size @ 1..) = sizes.first()
            && let Some(&extra) = items.get(size as usize)
        {
            let message = format!("there are {} elements for an array of {size}", items.len());
            self.report(Code::InvalidArraySize, self.span(extra), message);
        }
        for &item in items {
            self.initialize(item, component, sizes.get(1..).unwrap_or_default());
        }
        (self.tables[id].ty, self.tables[id].converted) = (ty, ty);
        ty
    }

    pub(super) fn index(&mut self, id: ExprId, base: ExprId, index: ExprId) -> Ty {
        let (program, value) = (self.program, self.value(base));
        let base_type = program.nonvariable_bound(value);
        let site = self.capture(base_type);
        let list =
            program.supertype(site, program.known(KnownClass::List)).filter(|_| value != Ty::NULL);
        let is_number = program.unboxed(base_type).is_some_and(|it| it != Primitive::Boolean);
        if is_number && !self.is_java() {
            let array = self.value(index);
            if let Some(component) = array.component() {
                self.assign_to(self.standalone(base), Ty::INT);
                return self.array_element(id, index, base, component);
            } else if array.is_error() {
                return array;
            }
        } else {
            self.expect(
                index,
                if base_type.is_array() || list.is_some() { Ty::INT } else { Ty::ERROR },
            );
        }
        if let Some(component) = value.component() {
            return self.array_element(id, base, index, component);
        }
        if let Some(list) = list.filter(|_| !self.is_java()) {
            self.tables[id].meaning = Meaning::ListElement;
            return list.arguments().first().copied().unwrap_or(program.object());
        }
        if !program.is_erroneous(base_type) {
            let message =
                format!("`{}` is not an array, so it cannot be indexed", self.type_name(value));
            let is_string = base_type == program.known(KnownClass::String).into();
            let (span, kept) = (self.span(id), [self.span(base), self.span(index)]);
            let error = self.report(Code::InvalidOperand, span, message);
            if let Some(call) =
                if is_string { Some("charAt(…)") } else { list.map(|_| "get(…)") }
            {
                let to_change =
                    if is_string { "" } else { ", or `set(…, …)` to change an element" };
                error.help(format!("call `{call}`{to_change}"));
                error.remedy(Remedy::rewrite(span, format!("….{call}"), kept));
            }
        }
        Ty::ERROR
    }

    fn array_element(&mut self, id: ExprId, array: ExprId, index: ExprId, component: Ty) -> Ty {
        self.tables[id].meaning = Meaning::ArrayElement { array, index };
        let Some((&size, inner)) =
            self.tables.expr_sizes.get(&array).and_then(|it| it.split_first())
        else {
            return component;
        };
        if !inner.is_empty() {
            self.tables.expr_sizes.insert(id, inner.into());
        }
        if let Some(position) = self.tables[index].constant.as_ref().and_then(Value::as_int)
            && size > 0
            && !u32::try_from(position).is_ok_and(|position| position < size)
        {
            let message = format!("index {position} is outside an array of {size}");
            self.report(Code::IndexOutOfBounds, self.span(index), message)
                .help(format!("its indices run from 0 to {}", size - 1));
        }
        component
    }

    pub(super) fn array_length(&mut self, id: ExprId, array: ExprId, name: Ident) -> Ty {
        self.link(name, Target::ArrayMember, Ty::INT);
        self.tables[id].meaning = Meaning::ArrayLength;
        match self.tables.expr_sizes.get(&array).and_then(|sizes| sizes.first()) {
            Some(0) => return Ty::ERROR,
            Some(&size) if self.has_no_effects(array) => {
                self.tables[id].constant = Some(Value::Int(size.cast_signed()));
            }
            _ => {}
        }
        Ty::INT
    }

    /// Whether folding the expression away loses no call or assignment.
    fn has_no_effects(&self, id: ExprId) -> bool {
        self.tables[id].constant.is_some()
            || match self.body[id].kind {
                ExprKind::Name { .. } | ExprKind::This(_) | ExprKind::Super(_) => true,
                ExprKind::Select { receiver: inner, .. } | ExprKind::Parenthesized(inner) => {
                    self.has_no_effects(inner)
                }
                ExprKind::Unary { operator, operand } => {
                    !operator.assigns() && self.has_no_effects(operand)
                }
                ExprKind::Index { base: left, index: right }
                | ExprKind::Binary { left, right, .. } => {
                    self.has_no_effects(left) && self.has_no_effects(right)
                }
                _ => false,
            }
    }
}
