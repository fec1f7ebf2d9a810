//! Fixes for the habits of other languages that need the tree or the types.

use slc_defs::{KnownClass, Name};
use slc_refs::Ty;
use slc_syntax::cst::{self, CstNode, CstToken, node_kind};
use slc_syntax::{NodeKind, SyntaxNode, TextRange, TokenKind};

use super::Fixer;
use super::conversions::needs_parentheses;
use crate::edit::is_in_list;

/// The class that most programs use for each of some interfaces in `java.util`.
const IMPLEMENTATIONS: [(&str, &str); 6] = [
    ("java.util.Collection", "java.util.ArrayList"),
    ("java.util.List", "java.util.ArrayList"),
    ("java.util.Set", "java.util.HashSet"),
    ("java.util.Map", "java.util.HashMap"),
    ("java.util.Queue", "java.util.ArrayDeque"),
    ("java.util.Deque", "java.util.ArrayDeque"),
];

/// Whether a comparison needs parentheses to stand in the place of `expr`.
pub(super) fn binds_tighter_around(expr: &SyntaxNode) -> bool {
    use TokenKind::{AmpAmp, PipePipe};
    expr.parent().is_some_and(|parent| match node_kind(&parent) {
        NodeKind::BinaryExpr => {
            !cst::own_tokens(&parent).any(|it| matches!(it.token_kind(), AmpAmp | PipePipe))
        }
        kind => matches!(kind, NodeKind::PrefixExpr | NodeKind::CastExpr),
    })
}

/// Whether an expression decides an `if`, a loop or a `?:`.
pub(super) fn is_condition(expr: &SyntaxNode) -> bool {
    use NodeKind::{ConditionalExpr, DoStmt, ForStmt, IfStmt, WhileStmt};
    expr.parent().is_some_and(|parent| match node_kind(&parent) {
        ConditionalExpr => parent.first_child().as_ref() == Some(expr),
        kind => matches!(kind, IfStmt | WhileStmt | DoStmt | ForStmt),
    })
}

impl Fixer<'_> {
    /// Puts a test of `value` in the place of `whole`, which is `value` or `!value`.
    pub(super) fn test_value(&self, whole: &SyntaxNode, value: &SyntaxNode, ty: Ty) -> Option<()> {
        let (program, is_negated) = (self.place().program(), whole != value);
        let (range, kept) = (whole.text_range(), [value.text_range()]);
        let operand = if needs_parentheses(value) { "(…)" } else { "…" };
        let nothing = if program.unboxed(ty).is_some() { "0" } else { "null" };
        let test = format!("{operand} {} {nothing}", if is_negated { "==" } else { "!=" });
        self.rewrite(
            range,
            &if binds_tighter_around(whole) { format!("({test})") } else { test },
            &kept,
        );
        let mut namesakes =
            program.classes_of(ty).flat_map(|it| program.methods_named(it, Name::new("isEmpty")));
        let is_primary = !needs_parentheses(value) && node_kind(value) != NodeKind::CastExpr;
        (is_primary && namesakes.any(|it| it.formals.is_empty() && it.result == Ty::BOOLEAN))
            .then_some(())?;
        self.rewrite(range, if is_negated { "….isEmpty()" } else { "!….isEmpty()" }, &kept)
    }

    /// For `!n`, `list[i] = x`, and the methods of `Object` on a primitive.
    pub(super) fn replace_operator(&self) -> Option<()> {
        let expr = self.around::<cst::Expr>(self.range)?;
        let (node, operand) = (expr.syntax(), expr.syntax().first_child()?);
        let ty = self.type_of(&operand).filter(|&it| it != Ty::NULL && it != Ty::VOID)?;
        match node_kind(node) {
            NodeKind::PrefixExpr if node.first_token()?.token_kind() == TokenKind::Bang => {
                self.test_value(node, &operand, ty)
            }
            NodeKind::MethodCall if ty.primitive().is_some() => {
                self.replace_object_method(&cst::MethodCall::cast(node.clone())?)
            }
            NodeKind::IndexExpr if self.place().program().is_a(ty, KnownClass::List) => {
                let assignment = cst::AssignExpr::cast(node.parent()?)?;
                let (whole, value) = (assignment.syntax(), assignment.value()?);
                // `set` gives the old element, where an assignment gives the new.
                let is_plain = value.syntax() != node
                    && node_kind(&whole.parent()?) == NodeKind::ExprStmt
                    && cst::own_tokens(whole).next()?.token_kind() == TokenKind::Eq;
                let kept =
                    [&operand, &node.last_child()?, value.syntax()].map(SyntaxNode::text_range);
                is_plain.then(|| self.rewrite(whole.text_range(), "….set(…, …)", &kept))?
            }
            _ => None,
        }
    }

    fn replace_object_method(&self, call: &cst::MethodCall) -> Option<()> {
        let (whole, receiver) = (call.syntax(), call.receiver()?.syntax().text_range());
        let arguments: Vec<_> =
            whole.children().find_map(cst::ArgList::cast)?.arguments().collect();
        match (call.name()?.text(), &arguments[..]) {
            ("toString", []) => self.rewrite(whole.text_range(), "String.valueOf(…)", &[receiver]),
            ("equals", [other]) if !needs_parentheses(other.syntax()) => {
                let test = if binds_tighter_around(whole) { "(… == …)" } else { "… == …" };
                self.rewrite(whole.text_range(), test, &[receiver, other.syntax().text_range()])
            }
            _ => None,
        }
    }

    /// `new List<>()` becomes `new ArrayList<>()`.
    pub(super) fn name_implementation(&self) -> Option<()> {
        let creation = self.around::<cst::NewExpr>(self.range)?;
        let abstract_name =
            self.place().program().qualified_name(self.class_created_by(&creation)?);
        let (_, class) = IMPLEMENTATIONS.iter().find(|it| it.0 == abstract_name)?;
        let names = cst::own_tokens(creation.ty()?.syntax()).map(|it| it.text_range());
        let written = names.reduce(TextRange::cover)?;
        self.offer(format!("Change to `{}`", class.rsplit('.').next()?), |editor| {
            let class = editor.write_class(self.place().scope(), class)?;
            Some(editor.replace(written, class))
        })
    }

    /// For `n = n;`.
    pub(super) fn remove_self_assignment(&self) -> Option<()> {
        let statement = self.around::<cst::AssignExpr>(self.range)?.syntax().parent()?;
        (node_kind(&statement) == NodeKind::ExprStmt && is_in_list(&statement))
            .then(|| self.rewrite(statement.text_range(), "", &[]))?
    }

    /// `import java.util;` becomes `import java.util.*;`.
    pub(super) fn import_whole_package(&self) -> Option<()> {
        let import = self.around::<cst::ImportDecl>(self.range)?;
        let (name, path) =
            (crate::edit::ImportName::of(&import), import.path()?.syntax().text_range());
        let contents = self
            .place()
            .program()
            .package_contents(self.place().resolver().file_scope().root, Name::new(&name.dotted));
        (!name.is_static
            && import.module_token().is_none()
            && contents == slc_defs::PackageContents::Classes)
            .then(|| self.rewrite(path, "….*", &[path]))?
    }
}
