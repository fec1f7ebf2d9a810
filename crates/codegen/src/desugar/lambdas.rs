//! Lambdas become private methods, and `LambdaMetafactory` makes their objects.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use slc_classfile::write::Pool;
use slc_defs::hir::Modifiers;
use slc_refs::{Ty, Value};

use super::Desugar;
use super::switches::hash_code;
use crate::class::{MethodOrigin, flags};
use crate::metadata::{method_signature, variable_signature};
use crate::tree::{Bootstrap, Call, Child, Dispatch, Dynamic, Expr, ExprKind, Function};
use crate::tree::{
    FunctionCode, FunctionForm, FunctionShape, Loadable, Member, MethodRef, Stmt, StmtKind,
    VariableId,
};

/// The variables that rewritten code takes from outside in the order of their first use, and
/// whether it takes `this`.
fn free_variables(parameters: &[VariableId], body: &mut Stmt) -> (Vec<VariableId>, bool) {
    let mut seen: FxHashSet<_> = parameters.iter().copied().collect();
    let (mut free, mut uses_this) = (Vec::new(), false);
    Child::Stmt(body).walk(&mut |node| match node {
        Child::Expr(Expr { kind: ExprKind::Variable(variable), .. }) => {
            free.extend(seen.insert(*variable).then_some(*variable));
        }
        Child::Expr(Expr { kind: ExprKind::This(_), .. }) => uses_this = true,
        Child::Stmt(Stmt { kind: StmtKind::Declare(variable, _), .. }) => {
            _ = seen.insert(*variable)
        }
        Child::Stmt(Stmt { kind: StmtKind::Try(attempt), .. }) => {
            seen.extend(attempt.catches.iter().map(|it| it.variable));
        }
        _ => {}
    });
    (free, uses_this)
}

impl Desugar<'_> {
    pub(super) fn function(&mut self, expr: &mut Expr) {
        let Expr { kind: ExprKind::Function(function), ty, at, .. } = expr.take() else { return };
        let Function { shape, code, form } = *function;
        let Call { dispatch, method, operands, .. } = match code {
            FunctionCode::Lambda(parameters, body) => {
                let is_written = form == FunctionForm::Lambda;
                let origin = MethodOrigin::Lambda { throws: shape.throws.clone(), at, is_written };
                self.lift(&shape, origin, parameters, body)
            }
            FunctionCode::Handle(mut call) => {
                call.operands.iter_mut().for_each(|it| self.expression(it));
                call
            }
        };
        let method_type = |parameters: &[Ty], result| {
            Loadable::MethodType(self.unit.method_descriptor(parameters.iter().copied(), result))
        };
        let mut constants = vec![
            method_type(&shape.method.parameters, shape.method.result),
            Loadable::Method(dispatch, method),
            method_type(&shape.parameters, shape.result),
        ];
        let FunctionShape { is_serializable, markers, bridges, .. } = shape;
        let mut bootstrap = Bootstrap::Metafactory;
        if is_serializable || !markers.is_empty() || !bridges.is_empty() {
            let int = |value: usize| Loadable::Value(Value::Int(value as i32));
            bootstrap = Bootstrap::AltMetafactory;
            // `FLAG_SERIALIZABLE`, `FLAG_MARKERS` and `FLAG_BRIDGES`.
            constants.push(int(usize::from(is_serializable)
                | usize::from(!markers.is_empty()) << 1
                | 4));
            constants.extend((!markers.is_empty()).then(|| int(markers.len())));
            constants.extend(markers.into_iter().map(Loadable::Class));
            constants.push(int(bridges.len()));
            constants.extend(bridges.into_iter().map(Loadable::MethodType));
        }
        let call = Dynamic { bootstrap, name: shape.method.name, constants, arguments: operands };
        *expr = Expr::new(ExprKind::Dynamic(Box::new(call)), ty).at(at);
        if is_serializable {
            self.class.serializable.push(expr.clone());
        }
    }

    fn next_lambda_name(&mut self, stem: String, first: u32) -> String {
        let count = self.class.lambda_counts.entry(stem.clone()).or_insert(first);
        *count += 1;
        format!("lambda${stem}${}", *count - 1)
    }

    /// A serialised lambda holds its method's name, which must not change when others are added.
    fn stable_lambda_name(
        &mut self,
        stem: &str,
        shape: &FunctionShape,
        captured: &[VariableId],
    ) -> String {
        let unit = self.unit;
        let around = self.frame.method.as_ref().map(|it| method_signature(unit, it));
        let mut text = around.unwrap_or_else(|| "()V".to_owned()) + ":";
        let interface = shape.method.member.map_or(shape.method.owner, |it| it.id.class.into());
        text += &unit.internal_name(interface).replace('/', ".");
        text.push(' ');
        self.frame.initialized.inspect(|name| _ = write!(text, "{name}="));
        for variable in captured.iter().map(|&it| self.symbols[it]) {
            let generic = unit.local(variable).and_then(|(typed, local)| {
                variable_signature(
                    unit,
                    typed.extend(unit.program),
                    typed[local].ty,
                    &mut Pool::default(),
                )
            });
            _ = write!(
                text,
                "{} {},",
                generic.unwrap_or_else(|| unit.descriptor(variable.ty)),
                variable.name
            );
        }
        self.next_lambda_name(format!("{stem}${:x}", hash_code(text.encode_utf16())), 1)
    }

    /// Moves a lambda's body to a method, and gives the call of that with what it captures.
    fn lift(
        &mut self,
        shape: &FunctionShape,
        origin: MethodOrigin,
        formals: Vec<VariableId>,
        mut body: Stmt,
    ) -> Call {
        let class = self.class.id;
        let field = self.frame.field.take();
        // What stands for a method reference in a field's initialiser is named after the field.
        let is_written = matches!(origin, MethodOrigin::Lambda { is_written: true, .. });
        let stem = field.filter(|_| !is_written).map_or(self.frame.name, |it| it.as_str());
        let name = (!shape.is_serializable).then(|| self.next_lambda_name(stem.to_owned(), 0));
        let had_captures = std::mem::replace(&mut self.frame.has_captures, true);
        self.function_body(&formals, &mut body);
        (self.frame.has_captures, self.frame.field) = (had_captures, field);
        let (mut parameters, uses_this) = free_variables(&formals, &mut body);
        let name = name.unwrap_or_else(|| self.stable_lambda_name(stem, shape, &parameters));
        let mut operands = self.reads(&parameters);
        operands.iter_mut().for_each(|it| self.expression(it));
        if uses_this {
            operands.insert(0, Expr::this(class));
        }
        let captured = parameters.len();
        parameters.extend(formals);
        let flags = flags::PRIVATE | flags::SYNTHETIC | if uses_this { 0 } else { flags::STATIC };
        let flags = flags | self.strictness(class, Modifiers::empty());
        let mut definition = self.synthetic(flags, &name, parameters, shape.result, body);
        definition.header.parameters[..captured].iter_mut().for_each(|it| it.is_formal = false);
        definition.header.origin = origin;
        let types: Vec<_> = definition.header.parameters.iter().map(|it| it.ty).collect();
        let mut method = MethodRef::new(class.into(), &name, &types, shape.result);
        let key = slc_defs::hir::MemberKey {
            kind: slc_defs::hir::MemberKind::Method,
            name: method.name,
            index: 0,
        };
        method.member =
            Some(Member { id: slc_defs::MemberId { class, key }, modifiers: Modifiers::PRIVATE });
        self.class.lambdas.push(definition);
        let dispatch = if uses_this { Dispatch::Virtual } else { Dispatch::Static };
        Call { dispatch, method, operands, is_component: false }
    }
}
