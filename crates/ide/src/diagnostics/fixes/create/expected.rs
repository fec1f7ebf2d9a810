//! The one type to give an unknown expression. `features/expected_type` reads what the code
//! states, and this chooses where that is nothing, or more than one.

use slc_defs::KnownClass;
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TokenKind};

use crate::diagnostics::fixes::Fixer;
use crate::diagnostics::fixes::conversions::function_around;
use crate::features::expected_type::expected_types;

impl Fixer<'_> {
    /// The type of the variable whose declarator this is.
    pub(in crate::diagnostics::fixes) fn declared_type(
        &self,
        declarator: &SyntaxNode,
    ) -> Option<Ty> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let name = cst::Declarator::cast(declarator.clone())?.name()?.text_range();
        match self.local_declared_at(name) {
            Some(id) => Some(typed[id].ty),
            None => {
                let (program, name) =
                    (place.program(), crate::diagnostics::fixes::name_of(self.text.text(name)));
                Some(program.fields_named(place.resolver().class?, name).first()?.ty)
            }
        }
    }

    /// The type that `expr` should have: `Object` where any will do, and none where that is unknown.
    pub(in crate::diagnostics::fixes) fn expected_type(&self, expr: &SyntaxNode) -> Option<Ty> {
        use NodeKind::*;
        let (parent, program) = (expr.parent()?, self.place().program());
        let operands: Vec<_> =
            parent.children().filter(|it| cst::Expr::cast(it.clone()).is_some()).collect();
        let is_first = operands.first() == Some(expr);
        let other = || operands.iter().rfind(|it| *it != expr).and_then(|it| self.type_of(it));
        let ty = match node_kind(&parent) {
            ParenExpr | RefArgument => self.expected_type(&parent)?,
            ExprStmt => Ty::VOID,
            Declarator => self.widest_expected(expr).unwrap_or(program.object()),
            AssignExpr if is_first => match other() {
                Some(ty) if ty != Ty::NULL => self.place().scope().denotable(ty),
                _ if matches!(node_kind(operands.last()?), LambdaExpr | MethodRef | ErrorExpr) => {
                    return None;
                }
                _ => program.object(),
            },
            ReturnStmt | LambdaExpr => self.result_of(&function_around(&parent)?)?,
            ConditionalExpr if !is_first => {
                self.expected_type(&parent).filter(|&it| it != Ty::VOID).or_else(other)?
            }
            ThrowStmt => program.known(KnownClass::RuntimeException).into(),
            IndexExpr if is_first => self.expected_type(&parent)?.array(1),
            PrefixExpr if parent.first_token()?.token_kind() != TokenKind::Bang => Ty::INT,
            BinaryExpr => self.operand_type(&parent, other())?,
            ForEachStmt => {
                let declarator = parent.descendants().find(|it| node_kind(it) == Declarator)?;
                let item = Some(self.declared_type(&declarator)?).filter(|it| !it.is_error());
                match item.unwrap_or(program.object()) {
                    item if item.primitive().is_some() => item.array(1),
                    item => Ty::parameterized(program.known(KnownClass::Iterable), &[item]),
                }
            }
            AssertStmt if !is_first => program.object(),
            CastExpr | InstanceofExpr | SynchronizedStmt | ListLiteral => program.object(),
            // Only a constant will do there, and no new member is one.
            SwitchCase => return None,
            _ if parent.ancestors().any(|it| node_kind(&it) == Annotation) => return None,
            _ => self.widest_expected(expr)?,
        };
        Some(ty).filter(|it| !it.has_error())
    }

    fn operand_type(&self, binary: &SyntaxNode, other: Option<Ty>) -> Option<Ty> {
        use TokenKind::{AmpAmp, BangEq, EqEq, PipePipe, Plus};
        let program = self.place().program();
        let string: Ty = program.known(KnownClass::String).into();
        Some(match (cst::own_tokens(binary).next()?.token_kind(), other) {
            (AmpAmp | PipePipe, _) => Ty::BOOLEAN,
            (EqEq | BangEq, Some(Ty::NULL) | None) => program.object(),
            (EqEq | BangEq, Some(other)) => other,
            (Plus, Some(other)) if other == string => string,
            (_, Some(other)) => program.unboxed(other)?.into(),
            (_, None) => self
                .expected_type(binary)
                .filter(|&it| {
                    it == string
                        || program.unboxed(it).is_some_and(|it| Ty::from(it) != Ty::BOOLEAN)
                })
                .unwrap_or(Ty::INT),
        })
    }

    /// One of the types that the code states for `expr`: `Object` if an overload takes that.
    fn widest_expected(&self, expr: &SyntaxNode) -> Option<Ty> {
        let program = self.place().program();
        let types =
            expected_types(self.db, self.file, expr).into_iter().filter(|it| !it.is_error());
        // What a generic call would infer is unknown.
        let types = types.map(|ty| match ty.has_error() {
            true => program.erasure(ty),
            false => ty.lower_bound().unwrap_or(ty),
        });
        types.reduce(|best, it| if it == program.object() { it } else { best })
    }
}
