//! The type that the code around an unknown expression asks for.

use slc_defs::KnownClass;
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TokenKind};

use super::functions::methods_among;
use crate::diagnostics::fixes::Fixer;
use crate::diagnostics::fixes::conversions::function_around;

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
            Declarator => Some(self.declared_type(&parent)?)
                .filter(|it| !it.is_error())
                .unwrap_or(program.object()),
            AssignExpr if is_first => match other() {
                Some(ty) if ty != Ty::NULL => self.place().scope().denotable(ty),
                _ if matches!(node_kind(operands.last()?), LambdaExpr | MethodRef | ErrorExpr) => {
                    return None;
                }
                _ => program.object(),
            },
            AssignExpr => other()?,
            ReturnStmt | LambdaExpr => self.result_of(&function_around(&parent)?)?,
            IfStmt | WhileStmt | DoStmt | ForStmt | Guard => Ty::BOOLEAN,
            AssertStmt | ConditionalExpr if is_first => Ty::BOOLEAN,
            ConditionalExpr => {
                self.expected_type(&parent).filter(|&it| it != Ty::VOID).or_else(other)?
            }
            ThrowStmt => program.known(KnownClass::RuntimeException).into(),
            Dimension | PostfixExpr => Ty::INT,
            IndexExpr if is_first => self.expected_type(&parent)?.array(1),
            IndexExpr => Ty::INT,
            PrefixExpr if parent.first_token()?.token_kind() == TokenKind::Bang => Ty::BOOLEAN,
            PrefixExpr => Ty::INT,
            BinaryExpr => self.operand_type(&parent, other())?,
            ArrayInitializer => match parent.parent().filter(|it| node_kind(it) == NewArrayExpr) {
                Some(creation) => self.type_of(&creation)?.component()?,
                None => self.expected_type(&parent)?.component()?,
            },
            ForEachStmt => {
                let declarator = parent.descendants().find(|it| node_kind(it) == Declarator)?;
                let item = Some(self.declared_type(&declarator)?).filter(|it| !it.is_error());
                match item.unwrap_or(program.object()) {
                    item if item.primitive().is_some() => item.array(1),
                    item => Ty::parameterized(program.known(KnownClass::Iterable), &[item]),
                }
            }
            ArgList => self.formal_type(&parent, operands.iter().position(|it| it == expr)?)?,
            YieldStmt => {
                self.expected_type(&parent.ancestors().find(|it| node_kind(it) == SwitchExpr)?)?
            }
            CastExpr | InstanceofExpr | SynchronizedStmt | AssertStmt | ListLiteral => {
                program.object()
            }
            _ => return None,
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

    /// What the methods that a call may mean take at a position: the widest, if they differ.
    fn formal_type(&self, arguments: &SyntaxNode, position: usize) -> Option<Ty> {
        let (place, call) = (self.place(), arguments.parent()?);
        let (program, count) = (place.program(), arguments.children().count());
        let methods = match cst::MethodCall::cast(call.clone()) {
            Some(call) => {
                let name = crate::diagnostics::fixes::name_of(call.name()?.text());
                match call.receiver() {
                    None => {
                        methods_among(place.resolver().enumerate(place.code(), |it| it == name))
                    }
                    Some(it) => self.methods_of(self.type_of(it.syntax())?, name),
                }
            }
            None => {
                let class = self.class_created_by(&cst::NewExpr::cast(call.clone())?)?;
                let site = self.type_of(&call).unwrap_or(class.into());
                let all = crate::edit::constructors(program, class);
                all.iter().map(|it| program.method_in(site, it)).collect::<Vec<_>>()
            }
        };
        let fitting = methods.iter().filter(|it| {
            it.formals.len() == count || it.is_varargs() && it.formals.len() <= count + 1
        });
        let types = fitting.filter_map(|method| {
            let ty = method.formal_at(position, method.is_varargs())?.ty;
            let is_generic = ty.mentions(&mut |it| method.type_variables().any(|own| own == it));
            Some(if is_generic {
                program.erasure_in(method, ty)
            } else {
                ty.lower_bound().unwrap_or(ty)
            })
        });
        types.reduce(|best, it| if it == program.object() { it } else { best })
    }
}
