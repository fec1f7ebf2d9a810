//! Makes a value and its place agree: by converting the value, or by changing the declared type.

use slc_defs::hir::{ExprKind, MemberKind, Primitive};
use slc_defs::{KnownClass, Site};
use slc_refs::{Meaning, Target, Ty};
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TokenKind};

use super::habits::is_condition;
use super::{Fixer, is_boundary, quoted};
use crate::edit::{Place, default_value};
use crate::file_links::member_site;

/// Whether an operator or a cast before this expression would take only a part of it.
pub(super) fn needs_parentheses(expr: &SyntaxNode) -> bool {
    use NodeKind::{AssignExpr, BinaryExpr, ConditionalExpr, InstanceofExpr, LambdaExpr};
    matches!(
        node_kind(expr),
        AssignExpr | BinaryExpr | ConditionalExpr | InstanceofExpr | LambdaExpr
    )
}

/// The method or the lambda that a `return` in `node` leaves.
pub(super) fn function_around(node: &SyntaxNode) -> Option<SyntaxNode> {
    node.ancestors().find(is_boundary)
}

impl Fixer<'_> {
    pub(super) fn convert(&self, value: TextRange, found: Ty, expected: Ty) -> Option<()> {
        let node = self.around::<cst::Expr>(value)?.syntax().clone();
        if node.text_range() != value || found.has_error() || expected.has_error() {
            return None;
        }
        let is_constant_place = node.ancestors().any(|it| node_kind(&it) == NodeKind::Annotation)
            || node.parent().is_some_and(|it| {
                matches!(node_kind(&it), NodeKind::SwitchCase | NodeKind::MethodDecl)
            });
        self.convert_value(&node, found, expected, is_constant_place);
        self.change_declared_type(&node, found)
    }

    fn convert_value(
        &self,
        node: &SyntaxNode,
        found: Ty,
        expected: Ty,
        must_be_constant: bool,
    ) -> Option<()> {
        let (place, value) = (self.place(), node.text_range());
        let (program, scope) = (place.program(), place.scope());
        let (string, unboxed) =
            (program.known(KnownClass::String).into(), program.unboxed(expected));
        let literal = cst::Literal::cast(node.clone()).and_then(|it| it.syntax().first_token());
        if let Some(literal) = literal.filter(|it| it.token_kind() == TokenKind::FloatingLiteral)
            && unboxed == Some(Primitive::Float)
            && literal
                .text()
                .parse::<f32>()
                .is_ok_and(|it| it.is_normal() || literal.text().parse() == Ok(0_f64))
        {
            self.rewrite(value, "…f", &[value]);
        }
        let target = match unboxed {
            Some(primitive) if found.primitive().is_some() => primitive.into(),
            _ => expected,
        };
        let call = |class: Ty, method: String| {
            let title =
                format!("Convert it with `{}.{method}`", program.class_name(class.class()?));
            self.offer(title, |editor| {
                let class = editor.write_type(scope, class)?;
                Some(editor.surround(value, &format!("{class}.{method}("), ")"))
            })
        };
        if found != Ty::NULL
            && program.is_castable(found, target)
            && (found.primitive().is_some() && found != target
                || !program.is_subtype(found, target))
        {
            // A generic call is typed anew under a cast, so only a cast between erased types is sure.
            let is_inferred = !found.arguments().is_empty()
                && matches!(node_kind(node), NodeKind::NewExpr | NodeKind::MethodCall)
                && found.class() == target.class();
            let is_signed = node_kind(node) == NodeKind::PrefixExpr && target.is_reference();
            let (open, close) =
                if needs_parentheses(node) || is_signed { ("(", ")") } else { ("", "") };
            return self.offer(
                format!("Cast to {}", quoted(&program.type_name(target))),
                |editor| {
                    let ty = editor.write_type(scope, target).filter(|_| !is_inferred)?;
                    let is_primary = node.parent().is_some_and(|it| {
                        node_kind(&it) == NodeKind::IndexExpr
                            && it.first_child().as_ref() == Some(node)
                    });
                    let (before, after) = if is_primary { ("(", ")") } else { ("", "") };
                    Some(editor.surround(
                        value,
                        &format!("{before}({ty}) {open}"),
                        &format!("{close}{after}"),
                    ))
                },
            );
        }
        match unboxed {
            _ if must_be_constant => None,
            None if expected == string && program.unboxed(found).is_some() => {
                call(string, "valueOf".to_owned())
            }
            Some(Primitive::Boolean)
                if (found == Ty::INT
                    || is_condition(node) && found != Ty::NULL && found != Ty::VOID)
                    && node_kind(node) != NodeKind::AssignExpr =>
            {
                self.test_value(node, node, found)
            }
            Some(Primitive::Char) => {
                let inside = self.text.text(value).strip_prefix('"')?.strip_suffix('"')?;
                let is_one_char = inside.encode_utf16().count() == 1 && inside != "'";
                is_one_char.then(|| {
                    self.offer(format!("Change to `'{inside}'`"), |editor| {
                        Some(editor.replace(value, format!("'{inside}'")))
                    })
                })?
            }
            Some(primitive) if found == string => {
                let (initial, rest) = primitive.keyword().split_at(1);
                call(
                    program.boxed(primitive.into()),
                    format!("parse{}{rest}", initial.to_uppercase()),
                )
            }
            _ => None,
        }
    }

    /// Gives the variable or the method that takes a value the value's type, if that suits the other
    /// values that it takes here.
    fn change_declared_type(&self, value: &SyntaxNode, found: Ty) -> Option<()> {
        let (place, typed) = (self.place(), self.place().typed()?);
        let (program, body, parent) = (place.program(), &typed.body, value.parent()?);
        let ty = Some(place.scope().denotable(found))
            .filter(|_| found != Ty::NULL && found != Ty::VOID)?;
        let fits = |it: slc_defs::hir::ExprId| {
            program.is_assignable(typed[it].ty, typed[it].constant.as_ref(), ty)
        };
        let site = match node_kind(&parent) {
            NodeKind::Declarator => {
                let name = cst::Declarator::cast(parent.clone())?.name()?.text_range();
                match self.local_declared_at(name).map(|it| &body[it]) {
                    Some(local) => {
                        Site::Tokens(slc_defs::Owner::Member(typed.member), local.name.span())
                    }
                    None => Site::Member(place.code()?.member()?),
                }
            }
            NodeKind::AssignExpr => {
                let target = cst::AssignExpr::cast(parent.clone())?.target()?;
                let link = self.link_at(target.syntax().last_token()?.text_range())?;
                match link.target {
                    Target::Local(local)
                        if body[local].kind == slc_defs::hir::LocalKind::Variable =>
                    {
                        body[local].initializer.is_none_or(fits).then_some(())?;
                        Site::Tokens(link.owner, body[local].name.span())
                    }
                    Target::Member(member) => {
                        let field = program.member(member)?.as_field()?;
                        program.is_assignable(field.ty, None, ty).then_some(())?;
                        member_site(self.db, Some(typed), member)
                    }
                    _ => return None,
                }
            }
            NodeKind::ReturnStmt => {
                let method =
                    function_around(&parent).filter(|it| node_kind(it) == NodeKind::MethodDecl)?;
                let returns = method.descendants().filter_map(cst::ReturnStmt::cast);
                let mut own =
                    returns.filter(|it| function_around(it.syntax()).as_ref() == Some(&method));
                let all_fit = own.all(|it| {
                    let other = it.value().and_then(|it| place.expr(it.syntax().text_range()));
                    it.syntax() == &parent || other.is_some_and(fits)
                });
                let member = place
                    .code()?
                    .member()
                    .filter(|it| all_fit && it.key.kind == MemberKind::Method)?;
                let is_free = program
                    .overridden_methods(program.member(member)?.as_method()?)
                    .next()
                    .is_none();
                Site::Member(
                    Some(member).filter(|_| is_free && member.key.name.as_str() != "main")?,
                )
            }
            _ => return None,
        };
        let declared = self.range_of(site);
        let takes_others = body.exprs.values().any(|expr| match expr.kind {
            ExprKind::Assign { operator: None, target, value: other } if !fits(other) => {
                matches!(typed[target].meaning, Meaning::Local(it) if Some(place.range_of(body[it].name.span())) == declared)
                    && place.range_of(body[other].span) != value.text_range()
            }
            _ => false,
        });
        if takes_others { None } else { self.retype(site, found) }
    }

    /// Changes the type at `site`, or that of the declaration there, to the nearest that can be written.
    pub(super) fn retype(&self, site: Site, ty: Ty) -> Option<()> {
        let editor = self.editor_of(site.file(self.db)).filter(|_| !ty.has_error())?;
        let range = self.db.location(site)?.range;
        let mut around = editor.ancestors_at(range.start());
        let (written, title) =
            match around.find(|it| it.text_range() == range).and_then(cst::Type::cast) {
                Some(written) => (written, "Change to".to_owned()),
                None => {
                    let node = editor.declaration(site)?;
                    let declarators: Vec<_> =
                        node.children().filter_map(cst::Declarator::cast).collect();
                    let has_brackets = |it: &SyntaxNode| {
                        it.children().any(|it| node_kind(&it) == NodeKind::Dimension)
                    };
                    if !matches!(node_kind(&node), NodeKind::VariableDecl | NodeKind::MethodDecl)
                        || declarators.len() > 1
                        || has_brackets(&node)
                        || declarators.iter().any(|it| has_brackets(it.syntax()))
                    {
                        return None;
                    }
                    let part = if declarators.is_empty() { "result" } else { "type" };
                    let title = format!("Change the {part} of {} to", quoted(editor.text(range)));
                    (node.children().find_map(cst::Type::cast)?, title)
                }
            };
        // The type may be of a class that is local to the diagnostic's own code.
        let ty = self.place().scope().denotable(ty);
        let place = Place::at(self.db, editor.file, range.start());
        let is_local =
            ty.mentions(&mut |it| it.class().is_some_and(|it| it.as_local(self.db).is_some()));
        if is_local && place.typed().map(|it| it.member) != self.place().typed().map(|it| it.member)
        {
            return None;
        }
        self.offer_in(
            editor,
            format!("{title} {}", quoted(&place.program().type_name(ty))),
            |editor| {
                let text = editor.write_type(place.scope(), ty)?;
                Some(editor.replace(written.syntax().text_range(), text))
            },
        )
    }

    /// For a `return` with a value in a method that has no result, or the other way round.
    pub(super) fn match_result(&self) -> Option<()> {
        let statement = self.around::<cst::ReturnStmt>(self.range)?;
        let result = self.result_of(&function_around(statement.syntax())?)?;
        match statement.value() {
            Some(value) if result == Ty::VOID => {
                self.change_declared_type(value.syntax(), self.type_of(value.syntax())?)
            }
            None if result != Ty::VOID => self.rewrite(
                statement.syntax().text_range(),
                &format!("return {};", default_value(result)),
                &[],
            ),
            _ => None,
        }
    }

    /// What a method or a lambda in the code around the diagnostic must return.
    pub(super) fn result_of(&self, function: &SyntaxNode) -> Option<Ty> {
        let place = self.place();
        if let Some(lambda) = place.expr(function.text_range()) {
            let Meaning::Function(function) = &place.typed()?[lambda].meaning else { return None };
            return Some(function.method.result);
        }
        Some(place.program().member(place.code()?.member()?)?.as_method()?.result)
    }
}
