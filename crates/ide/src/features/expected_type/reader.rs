//! What each construct wants of its operands.

use slc_defs::hir::{BoundKind, Primitive, StmtKind};
use slc_defs::{KnownClass, MemberId, Name};
use slc_refs::{Definition, Meaning, Program, Signature, Ty};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{NodeKind as N, SyntaxNode, SyntaxToken, TokenKind as T, identifier_name};

use super::{ExpectedType, before_inference};
use crate::edit::parameter_names;
use crate::features::completion::elements;
use crate::features::signature_help::{overloads, takes};
use crate::features::typing_position::{Qualifier, TypingPosition};

fn name_of(token: &SyntaxToken) -> Name {
    Name::new(&identifier_name(token.text()))
}

/// The name of the variable or method that an expression ends with.
fn last_name(expression: &cst::Expr) -> Option<Name> {
    let names = cst::own_tokens(expression.syntax()).filter(|it| it.token_kind() == T::Ident);
    names.last().as_ref().map(name_of)
}

pub(super) struct Reader<'a> {
    pub(super) position: &'a TypingPosition<'a>,
    pub(super) program: Program<'a>,
    /// Whether each call has all the arguments that it will get.
    pub(super) is_finished: bool,
}

impl Reader<'_> {
    pub(super) fn of_operand(&self, operand: &SyntaxNode) -> Option<ExpectedType> {
        let (parent, start) = (operand.parent()?, operand.text_range().start());
        match cst::Expr::cast(parent.clone()).filter(|_| parent.text_range().start() == start) {
            None => self.after(&cst::token_at(operand, start)?.previous_significant()?),
            Some(cst::Expr::BinaryExpr(binary)) => self.beside(&binary, binary.right()),
            Some(cst::Expr::AssignExpr(assignment)) => self.like(assignment.value()),
            Some(cst::Expr::ConditionalExpr(_)) => Some(ExpectedType::of(Primitive::Boolean)),
            Some(cst::Expr::PostfixExpr(_)) => Some(ExpectedType::of(Primitive::Int)),
            Some(_) => None,
        }
    }

    /// The type and name of another expression.
    fn like(&self, other: Option<cst::Expr>) -> Option<ExpectedType> {
        let other = other?;
        Some(ExpectedType::of(self.position.type_of(&other)?).named(last_name(&other)))
    }

    /// What an operator wants beside its `other` operand.
    fn beside(&self, binary: &cst::BinaryExpr, other: Option<cst::Expr>) -> Option<ExpectedType> {
        match cst::own_tokens(binary.syntax()).next()?.token_kind() {
            T::AmpAmp | T::PipePipe => Some(ExpectedType::of(Primitive::Boolean)),
            T::EqEq | T::BangEq => self.like(other),
            // Anything may be joined to a string.
            _ => Some(self.like(other)?.map(|ty| self.program.unboxed(ty).map(Ty::from))),
        }
    }

    /// What is wanted of the operand that follows a token.
    pub(super) fn after(&self, token: &SyntaxToken) -> Option<ExpectedType> {
        let parent = token.parent()?;
        let expression = |index| parent.children().filter_map(cst::Expr::cast).nth(index);
        let is_second_clause = || {
            cst::own_tokens(&parent).find(|it| it.token_kind() == T::Semicolon).as_ref()
                == Some(token)
        };
        match (token.token_kind(), token.parent_kind()) {
            (T::Eq, N::Declarator) => self.initializer(&cst::Declarator::cast(parent)?),
            (_, N::AssignExpr) => self.like(expression(0)),
            (_, N::BinaryExpr) => {
                self.beside(&cst::BinaryExpr::cast(parent.clone())?, expression(0))
            }
            (T::Bang | T::Assert, _)
            | (T::OpenParen, N::IfStmt | N::WhileStmt | N::DoStmt)
            | (_, N::Guard) => Some(ExpectedType::of(Primitive::Boolean)),
            (T::Semicolon, N::ForStmt) if is_second_clause() => {
                Some(ExpectedType::of(Primitive::Boolean))
            }
            (T::OpenBracket, N::IndexExpr | N::Dimension)
            | (T::PlusPlus | T::MinusMinus, N::PrefixExpr) => {
                Some(ExpectedType::of(Primitive::Int))
            }
            (_, N::PrefixExpr | N::ConditionalExpr)
            | (T::OpenParen, N::ParenExpr | N::CastExpr) => self.of_operand(&parent),
            (T::OpenBrace | T::Comma, N::ArrayInitializer) => self.array_element(&parent),
            (T::OpenParen | T::Comma, N::ArgList) => self.argument(&parent, token),
            (T::Return, _) | (T::Arrow, N::LambdaExpr) => self.result(&parent),
            (T::Ident, N::YieldStmt) | (T::Arrow, N::SwitchCase) => {
                let is_switch = |it: &SyntaxNode| match cst::node_kind(it) {
                    N::SwitchStmt => token.token_kind() == T::Arrow,
                    kind => kind == N::SwitchExpr,
                };
                let switch = parent.ancestors().find(is_switch).and_then(cst::SwitchExpr::cast)?;
                self.of_operand(switch.syntax())
            }
            (T::Case | T::Comma, N::SwitchCase) => {
                let selector = parent.parent()?.children().find_map(cst::Expr::cast);
                Some(self.like(selector)?.named(None))
            }
            (T::Instanceof, _) => Some(self.like(expression(0))?.named(None)),
            (T::Colon, N::ForEachStmt) => self.iterable(&parent),
            (T::Throw, _) => Some(ExpectedType::of(self.program.known(KnownClass::Throwable))),
            (T::OpenParen | T::Pipe | T::Final, N::CatchClause | N::Modifiers) => {
                let clause = parent.ancestors().take(2).find_map(cst::CatchClause::cast)?;
                self.unhandled(
                    &cst::TryStmt::cast(clause.syntax().parent()?)?.body()?,
                    clause.syntax(),
                )
            }
            (_, N::ThrowsClause) => {
                self.unhandled(&parent.parent()?.children().find_map(cst::Block::cast)?, &parent)
            }
            (T::Eq, N::ElementValuePair) => {
                let name = name_of(&cst::ElementValuePair::cast(parent.clone())?.name()?);
                self.element(parent.parent()?, name)
            }
            (T::OpenParen, N::Annotation) => self.element(parent, Name::VALUE),
            _ => None,
        }
    }

    /// The type of the local that a declarator declares.
    fn local_type(&self, declarator: &cst::Declarator) -> Option<Ty> {
        let typed = self.position.view().typed()?;
        let token = self.position.index_in_body(&declarator.name()?)?;
        let (id, _) = typed.body.locals.iter().find(|(_, local)| local.name.token == token)?;
        Some(typed[id].ty)
    }

    fn member(&self) -> Option<&Signature> {
        let resolver = self.position.resolver();
        self.program.member(MemberId { class: resolver.class?, key: resolver.member?.key })
    }

    fn initializer(&self, declarator: &cst::Declarator) -> Option<ExpectedType> {
        let declaration = cst::VariableDecl::cast(declarator.syntax().parent()?)?;
        let ty = match declaration.ty()?.syntax().children().find_map(cst::Var::cast) {
            Some(_) => Ty::ERROR,
            None => self.local_type(declarator).or_else(|| Some(self.member()?.as_field()?.ty))?,
        };
        Some(ExpectedType::of(ty).named(declarator.name().as_ref().map(name_of)))
    }

    fn array_element(&self, initializer: &SyntaxNode) -> Option<ExpectedType> {
        let array = match initializer.parent().and_then(cst::Expr::cast) {
            creation @ Some(cst::Expr::NewArrayExpr(_)) => self.like(creation),
            _ => self.of_operand(initializer),
        };
        Some(array?.map(Ty::component))
    }

    fn argument(&self, list: &SyntaxNode, before: &SyntaxToken) -> Option<ExpectedType> {
        let index = cst::own_tokens(list).position(|token| token == *before)?;
        let (mut methods, mut arguments) = overloads(self.position, &list.first_token()?)?;
        arguments.resize(arguments.len().max(index + 1), Ty::ERROR);
        arguments[index] = Ty::ERROR;
        if self.is_finished {
            let count = list.children().count();
            methods.retain(|it| {
                it.formals.len() == count || it.is_varargs() && it.formals.len() <= count + 1
            });
        }
        if methods.iter().any(|method| takes(self.program, method, &arguments)) {
            methods.retain(|method| takes(self.program, method, &arguments));
        }
        let mut expected = ExpectedType::default();
        for method in &methods {
            let formals = [method.is_varargs(), false].map(|it| method.formal_at(index, it));
            let types = formals.into_iter().flatten().map(|formal| formal.ty);
            // A fix gives varargs one element, where completion offers a whole array too.
            let types = types.take(if self.is_finished { 1 } else { 2 });
            expected.types.extend(types.map(|ty| before_inference(self.program, method, ty)));
            expected.names.extend(parameter_names(self.program, method.id).get(index));
        }
        Some(expected)
    }

    /// The result of the lambda or method around a node.
    fn result(&self, node: &SyntaxNode) -> Option<ExpectedType> {
        let is_owner = |it: &SyntaxNode| matches!(cst::node_kind(it), N::LambdaExpr | N::ClassBody);
        if let Some(lambda) = node.ancestors().find(is_owner).and_then(cst::LambdaExpr::cast) {
            let functions = self.of_operand(lambda.syntax())?.functions(self.program);
            let types = functions.iter().map(|function| function.result).collect();
            return Some(ExpectedType { types, names: Vec::new() });
        }
        let method = self.member()?.as_method()?;
        Some(ExpectedType::of(method.result).named(Some(method.id.key.name)))
    }

    fn iterable(&self, statement: &SyntaxNode) -> Option<ExpectedType> {
        let variable = statement.descendants().find_map(cst::Declarator::cast)?;
        let item = self.local_type(&variable).filter(|ty| !ty.is_error());
        let items = item.map(|ty| (BoundKind::Extends, self.program.boxed(ty)));
        let iterable = self.program.known(KnownClass::Iterable);
        let iterable = Ty::parameterized(iterable, &[Ty::wildcard(items)]);
        let types = vec![iterable, item.unwrap_or(self.program.object()).array(1)];
        Some(ExpectedType { types, names: Vec::new() })
    }

    fn element(&self, annotation: SyntaxNode, name: Name) -> Option<ExpectedType> {
        let (_, elements) = elements(self.position, &cst::Annotation::cast(annotation)?)?;
        let element = elements.into_iter().find(|element| element.name == name)?;
        let Definition::Method(method) = element.definition else { return None };
        // One value may stand for an array of it.
        Some(ExpectedType {
            types: vec![method.result, method.result.element()],
            names: vec![name],
        })
    }

    /// The exceptions that a block's calls and `throw`s name, less those named up to `clause`.
    fn unhandled(&self, block: &cst::Block, clause: &SyntaxNode) -> Option<ExpectedType> {
        let (typed, owner) = (self.position.view().typed()?, clause.parent()?);
        let (first, last) =
            (self.position.span_in_body(&owner)?.0, self.position.span_in_body(block.syntax())?.1);
        let is_inside = |token| (first..=last).contains(&token);
        let mut types = Vec::new();
        for (id, _) in typed.body.exprs.iter().filter(|it| is_inside(it.1.span.first)) {
            if let Meaning::Call(callee) = &typed[id].meaning {
                types.extend(&callee.method.throws);
            }
        }
        for statement in typed.body.stmts.values().filter(|it| is_inside(it.span.first)) {
            if let StmtKind::Throw(value) = statement.kind {
                types.push(typed[value].ty);
            }
        }
        let clauses = owner.children().filter(|it| it.kind() == clause.kind());
        let written = clauses.flat_map(|it| it.children()).filter_map(cst::Type::cast);
        let earlier =
            written.filter(|it| it.syntax().text_range().end() < self.position.typed.start());
        for name in earlier.filter_map(|ty| cst::own_tokens(ty.syntax()).last()) {
            if let Some(Qualifier::Type(handled)) = self.position.follow_path(None, &name) {
                types.retain(|&ty| !self.program.is_subtype(ty, handled));
            }
        }
        Some(ExpectedType { types, names: Vec::new() })
    }
}
