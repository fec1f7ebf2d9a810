//! `new`, `this(…)` and `super(…)`, with the arguments that are not written (JLS 15.9, 8.8.7).

use slc_defs::hir::{self, ExprId};
use slc_defs::{ClassId, KnownClass, Name};
use slc_refs::{Callee, Meaning, Ty};

use super::calls::{arguments, method_ref};
use super::{Builder, Operand, error};
use crate::tree::{Conversion, Dispatch, Expr, ExprKind, MethodRef, Stmt, StmtKind, Symbols};
use crate::unit::Unit;

/// What a constructor is given beside its formals and its captured variables.
#[derive(Default)]
pub(crate) struct Construction {
    /// The enclosing instance, if one is written.
    pub(crate) outer: Option<Expr>,
    /// The enclosing class whose `this` it is otherwise.
    pub(crate) implicit_this: Option<ClassId>,
    /// An enum constant's name and ordinal.
    pub(crate) enum_arguments: Vec<Expr>,
}

impl Construction {
    /// Every argument of a constructor of `class`.
    fn around(
        self,
        unit: &Unit,
        symbols: &mut Symbols,
        class: ClassId,
        formals: Vec<Expr>,
    ) -> Vec<Expr> {
        let mut all = self.enum_arguments;
        if !unit.is_enum_like(class) {
            all.clear();
            all.extend(unit.outer_instance(class).map(|outer| match self.outer {
                Some(written) => {
                    let program = unit.program_of(written.ty.class().unwrap_or(class));
                    written.convert(program, outer.into()).non_null()
                }
                None => Expr::this(self.implicit_this.unwrap_or(outer)),
            }));
        }
        all.extend(formals);
        if let Some(typed) = unit.body_around(class) {
            for &local in unit.captures(class) {
                let variable = symbols.local(unit, typed, local);
                all.push(
                    symbols.read(variable).cast(
                        unit.program_of(class),
                        unit.program_of(class).erasure(typed[local].ty),
                    ),
                );
            }
        }
        all
    }
}

/// The call that a constructor of `class` makes of another, whose formals are converted already.
/// With no `callee`, it is the one that the superclass of an enum or a record has, or `Object`'s.
pub(crate) fn super_call(
    unit: &Unit,
    symbols: &mut Symbols,
    class: ClassId,
    callee: Option<&Callee>,
    formals: Option<Vec<Expr>>,
    construction: Construction,
) -> Expr {
    let program = unit.program_of(class);
    let (method, mut operands) = match callee {
        Some(callee) => {
            let declared = unit.declared(callee.method.id).unwrap_or(&callee.method);
            let formals =
                formals.unwrap_or_else(|| arguments(unit, program, class, callee, Vec::new()));
            let target = declared.id.class;
            (
                method_ref(unit, declared, target.into()),
                construction.around(unit, symbols, target, formals),
            )
        }
        None => {
            let superclass =
                program.supertypes(class).superclass.map_or(program.object(), Ty::from);
            let types: Vec<_> = construction.enum_arguments.iter().map(|it| it.ty).collect();
            (MethodRef::new(superclass, "<init>", &types, Ty::VOID), construction.enum_arguments)
        }
    };
    operands.insert(0, Expr::this(class));
    Expr::call(Dispatch::Special, method, operands)
}

impl Builder<'_> {
    pub(super) fn constructor_call(&mut self, id: ExprId, written: &hir::ConstructorCall) -> Expr {
        let callee = match &self.typed[id].meaning {
            Meaning::Call(callee) => callee,
            _ => return error(),
        };
        let construction = Construction {
            outer: written.outer.map(|it| self.value(it)),
            implicit_this: callee.implicit_this,
            enum_arguments: self.enum_arguments.clone(),
        };
        let operands = self.operands(written.arguments);
        let formals = arguments(self.unit, self.program, self.class, callee, operands);
        let call = super_call(
            self.unit,
            self.symbols,
            self.class,
            Some(callee),
            Some(formals),
            construction,
        );
        self.annotated(id, call.at(self.position(self.body[id].span.focus)))
    }

    pub(super) fn new_object(&mut self, id: ExprId, new: &hir::New) -> Expr {
        let enum_arguments = match self.body[new.ty].element {
            hir::ElementRef::Own => std::mem::take(&mut self.enum_arguments),
            _ => Vec::new(),
        };
        let callee = match &self.typed[id].meaning {
            Meaning::Call(callee) => Some(callee),
            _ => None,
        };
        let (outer, operands) =
            (new.outer.map(|it| self.qualifying_instance(it)), self.operands(new.arguments));
        let object = match (new.class, callee) {
            (Some(class), _) => {
                let class = self.typed.class_id(Some(class));
                let mut formals: Vec<_> = outer.map(Expr::non_null).into_iter().collect();
                let arguments =
                    callee.map(|it| arguments(self.unit, self.program, self.class, it, operands));
                formals.extend(arguments.into_iter().flatten());
                let types = self.unit.anonymous_formals(self.typed, id, new);
                let formals =
                    formals.into_iter().zip(&types).map(|(it, &ty)| it.convert(self.program, ty));
                let construction = Construction { enum_arguments, ..Construction::default() };
                let all = construction.around(self.unit, self.symbols, class, formals.collect());
                let object =
                    Expr::construct(class.into(), &self.unit.constructor_types(class, types), all);
                let declaration = Stmt::new(StmtKind::Class(class));
                object.at(self.position(self.body[id].span.focus)).after(vec![declaration])
            }
            (None, Some(callee)) => {
                let construction =
                    Construction { outer, implicit_this: callee.implicit_this, enum_arguments };
                self.construct(callee, construction, operands)
                    .at(self.position(self.body[id].span.focus))
            }
            (None, None) if self.type_of(id) == self.unit.known(KnownClass::List) => {
                Expr::new(ExprKind::List(Vec::new()), self.type_of(id))
            }
            (None, None) => error(),
        };
        self.annotated(id, object)
    }

    /// The object before `.new`. javac checks even `Outer.this` for `null`.
    fn qualifying_instance(&mut self, id: ExprId) -> Expr {
        match self.value(id) {
            outer @ Expr { kind: ExprKind::This(class), ty, .. } if class != self.class => {
                outer.step(Conversion::NonNull, ty)
            }
            outer => outer,
        }
    }

    pub(super) fn construct(
        &mut self,
        callee: &Callee,
        construction: Construction,
        operands: Vec<Operand>,
    ) -> Expr {
        let class = callee.method.id.class;
        let formals = arguments(self.unit, self.program, self.class, callee, operands);
        let all = construction.around(self.unit, self.symbols, class, formals);
        let constructor = MethodRef {
            name: Name::CONSTRUCTOR,
            result: Ty::VOID,
            ..self.callee_ref(callee, class.into())
        };
        Expr::new(ExprKind::New(Box::new(constructor), all), class.into())
    }
}
