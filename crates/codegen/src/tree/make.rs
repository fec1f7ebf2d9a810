//! Short ways to write generated code, and the conversions between erased types (JLS 5).

use slc_defs::hir::{BinaryOperator, Primitive, UnaryOperator};
use slc_defs::{ClassId, KnownClass};
use slc_refs::{Program, Ty, Value};

use super::*;

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: Ty) -> Self {
        Self { kind, ty, at: None, source: None }
    }

    pub(crate) fn at(self, at: Position) -> Self {
        Self { at, ..self }
    }

    /// Moves it out, to be replaced.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::null())
    }

    pub(crate) fn null() -> Self {
        Self::new(ExprKind::Null, Ty::NULL)
    }

    pub(crate) fn int(value: i32) -> Self {
        Self::new(ExprKind::Constant(Value::Int(value)), Ty::INT)
    }

    pub(crate) fn boolean(value: bool) -> Self {
        Self::new(ExprKind::Constant(Value::Boolean(value)), Ty::BOOLEAN)
    }

    pub(crate) fn string(program: Program<'_>, text: &str) -> Self {
        let value = Value::String(text.encode_utf16().collect());
        Self::new(ExprKind::Constant(value), program.known(KnownClass::String).into())
    }

    pub(crate) fn class_literal(program: Program<'_>, ty: Ty) -> Self {
        Self::new(ExprKind::ClassLiteral(ty), program.known(KnownClass::Class).into())
    }

    /// The value that a field of this type starts with.
    pub(crate) fn zero(program: Program<'_>, ty: Ty) -> Self {
        match ty.primitive() {
            Some(Primitive::Boolean) => Self::boolean(false),
            Some(_) => Self::int(0).convert(program, ty),
            None => Self::null(),
        }
    }

    pub(crate) fn this(class: ClassId) -> Self {
        Self::new(ExprKind::This(class), class.into())
    }

    pub(crate) fn static_field(field: FieldRef) -> Self {
        Self::new(ExprKind::Field(None, field), field.ty)
    }

    pub(crate) fn field(self, field: FieldRef) -> Self {
        Self::new(ExprKind::Field(Some(Box::new(self)), field), field.ty)
    }

    pub(crate) fn element(self, index: Self) -> Self {
        let ty = self.ty.component().unwrap_or(Ty::ERROR);
        Self::new(ExprKind::Element(Box::new([self, index])), ty)
    }

    pub(crate) fn length(self) -> Self {
        Self::new(ExprKind::Length(Box::new(self)), Ty::INT)
    }

    pub(crate) fn call(dispatch: Dispatch, method: MethodRef, operands: Vec<Self>) -> Self {
        let ty = method.result;
        let call = Call { dispatch, method, operands, is_component: false };
        Self::new(ExprKind::Call(Box::new(call)), ty)
    }

    /// A call of a method of its own type that has no parameters.
    pub(crate) fn get(self, name: &str, result: Ty) -> Self {
        Self::call(Dispatch::Virtual, MethodRef::new(self.ty, name, &[], result), vec![self])
    }

    pub(crate) fn construct(class: Ty, parameters: &[Ty], arguments: Vec<Self>) -> Self {
        let constructor = MethodRef::new(class, "<init>", parameters, Ty::VOID);
        Self::new(ExprKind::New(Box::new(constructor), arguments), class)
    }

    pub(crate) fn binary(self, operator: BinaryOperator, right: Self, ty: Ty) -> Self {
        Self::new(ExprKind::Binary(operator, Box::new([self, right])), ty)
    }

    pub(crate) fn test(self, operator: BinaryOperator, right: Self) -> Self {
        self.binary(operator, right, Ty::BOOLEAN)
    }

    pub(crate) fn and(self, right: Self) -> Self {
        self.test(BinaryOperator::And, right)
    }

    pub(crate) fn negated(self) -> Self {
        let at = self.at;
        Self::new(ExprKind::Unary(UnaryOperator::Not, Box::new(self)), Ty::BOOLEAN).at(at)
    }

    pub(crate) fn assign(self, value: Self) -> Self {
        let ty = self.ty;
        Self::new(ExprKind::Assign(Box::new([self, value])), ty)
    }

    pub(crate) fn after(self, first: Vec<Stmt>) -> Self {
        let ty = self.ty;
        if first.is_empty() { self } else { Self::new(ExprKind::Let(first, Box::new(self)), ty) }
    }

    pub(crate) fn step(self, conversion: Conversion, ty: Ty) -> Self {
        let at = self.at;
        Self::new(ExprKind::Convert(conversion, Box::new(self)), ty).at(at)
    }

    /// The same value with a check for `null`, unless it plainly is none.
    pub(crate) fn non_null(self) -> Self {
        let ty = self.ty;
        match self.kind {
            ExprKind::This(_)
            | ExprKind::New(..)
            | ExprKind::Constant(_)
            | ExprKind::Convert(Conversion::NonNull, _) => self,
            _ => self.step(Conversion::NonNull, ty),
        }
    }

    pub(crate) fn as_constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    /// Its value as a `to`, by whatever steps a cast would take. A reference that is a `to`
    /// already keeps its own type.
    pub fn convert(mut self, program: Program<'_>, to: Ty) -> Self {
        let from = self.ty;
        if from == to || from.is_error() || to.is_error() || to == Ty::VOID || to == Ty::NULL {
            return self;
        }
        match (from.primitive(), to.primitive()) {
            // javac converts each branch, unless the whole is in parentheses.
            (Some(_), Some(_)) if let ExprKind::Conditional(parts) = &mut self.kind => {
                parts[1..].iter_mut().for_each(|it| *it = it.take().convert(program, to));
                Self { ty: to, ..self }
            }
            (Some(_), Some(primitive)) => {
                match self.as_constant().and_then(|it| it.cast(primitive)) {
                    Some(value) => Self::new(ExprKind::Constant(value), to).at(self.at),
                    None => self.step(Conversion::Primitive, to),
                }
            }
            (Some(_), None) => {
                let primitive = program.unboxed(to).map_or(from, Ty::from);
                self.convert(program, primitive).step(Conversion::Box, program.boxed(primitive))
            }
            (None, Some(primitive)) => {
                let unboxed = program.unboxed(from).unwrap_or(primitive).into();
                let boxed = program.boxed(unboxed);
                let value =
                    if from == boxed { self } else { self.step(Conversion::Checked, boxed) };
                value.step(Conversion::Unbox, unboxed).convert(program, to)
            }
            (None, None) if to == program.object() || program.is_subtype(from, to) => self,
            (None, None) => self.step(Conversion::Checked, to),
        }
    }

    /// As [`Self::convert`], and with exactly that type.
    pub(crate) fn cast(self, program: Program<'_>, to: Ty) -> Self {
        self.convert(program, to).widen(to)
    }

    pub(crate) fn widen(self, to: Ty) -> Self {
        if self.ty == to { self } else { self.step(Conversion::Widen, to) }
    }

    pub(crate) fn statement(self) -> Stmt {
        Stmt { at: self.at, kind: StmtKind::Expression(self) }
    }

    /// The statement that ends a method with it.
    pub(crate) fn returned(self) -> Stmt {
        match self.ty {
            Ty::VOID => self.statement(),
            _ => Stmt { at: self.at, kind: StmtKind::Return(Some(self)) },
        }
    }
}

impl Symbols {
    pub(crate) fn read(&self, variable: VariableId) -> Expr {
        Expr::new(ExprKind::Variable(variable), self[variable].ty)
    }

    /// Appends the declaration of a temporary with this value, and gives a read of it.
    pub(crate) fn keep(&mut self, value: Expr, statements: &mut Vec<Stmt>) -> Expr {
        let variable = self.temporary(value.ty);
        statements.push(Stmt::declare(variable, value));
        self.read(variable)
    }
}

impl Stmt {
    pub(crate) fn new(kind: StmtKind) -> Self {
        Self { kind, at: None }
    }

    pub(crate) fn at(self, at: Position) -> Self {
        Self { at, ..self }
    }

    pub(crate) fn empty() -> Self {
        Self::sequence(Vec::new())
    }

    /// Moves it out, to be replaced.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::empty())
    }

    pub(crate) fn sequence(statements: Vec<Self>) -> Self {
        Self::new(StmtKind::Sequence(statements))
    }

    pub(crate) fn block(statements: Vec<Self>) -> Self {
        Self::new(StmtKind::Block(statements, None))
    }

    pub(crate) fn declare(variable: VariableId, value: Expr) -> Self {
        Self::new(StmtKind::Declare(variable, Some(value)))
    }

    pub(crate) fn when(condition: Expr, then: Self) -> Self {
        Self::new(StmtKind::If(condition, Box::new(then), None))
    }

    pub(crate) fn throw(exception: Expr) -> Self {
        Self::new(StmtKind::Throw(exception))
    }

    /// `try` with one `catch`.
    pub(crate) fn catching(self, class: Ty, variable: VariableId, body: Self) -> Self {
        let catches = vec![Catch { classes: vec![class], variable, body, at: None }];
        let attempt = Try { body: self, catches, finally: None, finally_skips_exceptions: false };
        Self::new(StmtKind::Try(Box::new(attempt)))
    }

    /// Where its first statement is.
    pub(crate) fn start(&self) -> Position {
        match &self.kind {
            StmtKind::Block(all, _) if !all.is_empty() => all[0].at,
            _ => self.at,
        }
    }

    /// Its closing brace, or else where it is.
    pub(crate) fn end(&self) -> Position {
        match &self.kind {
            StmtKind::Block(_, end @ Some(_)) => *end,
            StmtKind::Block(all, None) | StmtKind::Sequence(all) => all.last()?.end(),
            StmtKind::MatchScope(body) | StmtKind::Synchronized(_, body) => body.end(),
            StmtKind::Resource(resource) => resource.body.end(),
            StmtKind::Switch(switch) => switch.end,
            StmtKind::Try(it) => {
                let last = it.finally.as_ref().or(it.catches.last().map(|it| &it.body));
                last.and_then(Self::end).or_else(|| it.body.end())
            }
            _ => self.at,
        }
    }
}

impl Case {
    pub(crate) fn new(label: CaseLabel, body: Vec<Stmt>) -> Self {
        Self { labels: vec![label], guard: None, body, has_implied_break: false, at: None }
    }
}

impl Switch {
    /// A generated `switch` statement, each of whose cases ends in a `break`.
    pub(crate) fn statement(
        symbols: &mut Symbols,
        selector: Expr,
        cases: impl IntoIterator<Item = (Value, Vec<Stmt>)>,
    ) -> Stmt {
        let label = symbols.label();
        let cases = cases.into_iter().map(|(value, mut body)| {
            body.push(Stmt::new(StmtKind::Break(label)));
            Case::new(CaseLabel::Constant(value), body)
        });
        let (cases, end) = (cases.collect(), None);
        let switch =
            Self { label, selector, cases, is_exhaustive: false, has_handlers: false, end };
        Stmt::new(StmtKind::Switch(Box::new(switch)))
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &CaseLabel> {
        self.cases.iter().flat_map(|case| &case.labels)
    }

    pub(crate) fn has_default(&self) -> bool {
        self.labels().any(|it| matches!(it, CaseLabel::Default))
    }
}
