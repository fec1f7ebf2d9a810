//! The statements that JLS 14.14.2 and 14.20.3 define by a translation.

use slc_defs::KnownClass;
use slc_defs::hir::BinaryOperator;
use slc_refs::Ty;

use super::Desugar;
use crate::tree::{Dispatch, Expr, ExprKind, ForEach, Loop, MethodRef, Position, Resource};
use crate::tree::{Stmt, StmtKind, Try, Update, UpdateForm};

impl Desugar<'_> {
    pub(super) fn for_each(&mut self, each: &mut ForEach) -> Stmt {
        let at = each.source.at;
        let (program, source, mut all) = (self.program, each.source.take(), Vec::new());
        let (condition, item, updates) = if source.ty.is_array() {
            let array = self.symbols.keep(source, &mut all);
            let length = self.symbols.keep(array.clone().length(), &mut all);
            let index = self.symbols.keep(Expr::int(0), &mut all);
            let step = Update {
                target: index.clone(),
                declared: Ty::INT,
                operator: BinaryOperator::Add,
                within: Ty::INT,
                operand: Expr::int(1),
                form: UpdateForm::Prefix,
            };
            let step = Expr::new(ExprKind::Update(Box::new(step)), Ty::INT).statement().at(at);
            (index.clone().test(BinaryOperator::Less, length), array.element(index), vec![step])
        } else {
            let iterator = source.cast(program, self.unit.library("java.util.Iterator"));
            let iterator = self.symbols.keep(iterator, &mut all);
            (
                iterator.clone().get("hasNext", Ty::BOOLEAN),
                iterator.get("next", program.object()),
                Vec::new(),
            )
        };
        let mut next = &mut each.item;
        while let ExprKind::Convert(_, ref mut operand) = next.kind {
            next = operand;
        }
        *next = item;
        let end = each.body.end();
        let body = Stmt::new(StmtKind::Block(
            vec![Stmt::declare(each.variable, each.item.take()), each.body.take()],
            end,
        ));
        let repeat = Loop {
            label: each.label,
            condition: Some(condition),
            tests_first: true,
            body,
            updates,
        };
        all.push(Stmt::new(StmtKind::Loop(Box::new(repeat))));
        Stmt::block(all).at(at)
    }

    pub(super) fn resource(&mut self, resource: &mut Resource, at: Position) -> Stmt {
        let (throwable, body) = (self.unit.known(KnownClass::Throwable), resource.body.take());
        let (value, read, end) =
            (resource.value.take(), self.symbols.read(resource.variable), body.end());
        let is_new = |it: &Expr| matches!(it.kind, ExprKind::New(..));
        let is_object = is_new(&value)
            || matches!(&value.kind, ExprKind::Let(_, it) | ExprKind::Annotated(_, _, it) if is_new(it));
        let if_open = |then: Stmt| match is_object {
            true => then,
            false => Stmt::when(read.clone().test(BinaryOperator::NotEqual, Expr::null()), then),
        };
        let close = resource.close.take().statement();
        let [primary, suppressed] = [(); 2].map(|()| self.symbols.temporary(throwable));
        let add = MethodRef::new(throwable, "addSuppressed", &[throwable], Ty::VOID);
        let add =
            Expr::call(Dispatch::Virtual, add, self.reads(&[primary, suppressed])).statement();
        let quietly = if_open(close.clone().catching(throwable, suppressed, add));
        let handler = Stmt::block(vec![quietly, Stmt::throw(self.symbols.read(primary))]);
        let catch =
            crate::tree::Catch { classes: vec![throwable], variable: primary, body: handler, at };
        let finally = Some(if_open(close).at(end));
        let attempt = Try { body, catches: vec![catch], finally, finally_skips_exceptions: true };
        Stmt::block(vec![
            Stmt::declare(resource.variable, value).at(at),
            Stmt::new(StmtKind::Try(Box::new(attempt))),
        ])
    }
}
