//! Fixes for the functions and keywords of other languages that read as unknown names in Java.

use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode};

use super::constructs::remove_statement;
use super::habits::binds_tighter_around;
use super::{Fixer, quoted};

/// Whether a `.` after this expression selects from all of it.
fn is_primary(expr: &SyntaxNode) -> bool {
    use NodeKind::{FieldExpr, IndexExpr, Literal, MethodCall, NameExpr, ParenExpr};
    matches!(node_kind(expr), FieldExpr | IndexExpr | Literal | MethodCall | NameExpr | ParenExpr)
}

impl Fixer<'_> {
    pub(super) fn replace_foreign_name(&self) -> Option<()> {
        let node = self.ancestors().next()?;
        if let Some(call) = cst::MethodCall::cast(node.clone()) {
            return self.replace_foreign_call(&call).or_else(|| self.replace_console(&call));
        }
        // `delete n;` and `delete[] n;` read as declarations.
        let statement = cst::VariableDecl::cast(node.parent()?)?;
        let is_deletion = matches!(self.text.text(self.range), "delete" | "del")
            && statement.declarators().all(|it| it.syntax().first_child().is_none());
        is_deletion.then(|| self.remove_deallocation(statement.syntax()))?
    }

    fn replace_foreign_call(&self, call: &cst::MethodCall) -> Option<()> {
        let (whole, name) = (call.syntax(), call.name().filter(|_| call.receiver().is_none())?);
        let list = whole.children().find_map(cst::ArgList::cast)?;
        let arguments = Vec::from_iter(list.arguments().map(|it| it.syntax().clone()));
        let text = |it: &SyntaxNode| self.text.text(it.text_range());
        let operand = |it: &SyntaxNode| match is_primary(it) {
            true => text(it).to_owned(),
            false => format!("({})", text(it)),
        };
        let replace = |java: String| self.replace_if_right(whole.text_range(), &java);
        match (name.text(), &arguments[..]) {
            ("len" | "strlen", [value]) => ["length()", "size()", "length"]
                .iter()
                .find_map(|size| replace(format!("{}.{size}", operand(value)))),
            ("strcmp", [left, right]) => {
                replace(format!("{}.compareTo({})", operand(left), text(right)))
            }
            ("isinstance", [value, class]) => {
                let test = format!("{} instanceof {}", operand(value), text(class));
                replace(if binds_tighter_around(whole) { format!("({test})") } else { test })
            }
            ("free", [value]) => {
                use NodeKind::{ExprStmt, FieldExpr, IndexExpr, Literal, NameExpr};
                let is_inert = value
                    .descendants()
                    .all(|it| matches!(node_kind(&it), FieldExpr | IndexExpr | Literal | NameExpr));
                let statement =
                    whole.parent().filter(|it| is_inert && node_kind(it) == ExprStmt)?;
                self.remove_deallocation(&statement)
            }
            _ => None,
        }
    }

    /// C#'s `Console.WriteLine`, where `Console` means the class of `java.io`.
    fn replace_console(&self, call: &cst::MethodCall) -> Option<()> {
        let callee = call.receiver()?.syntax().text_range().cover(self.range);
        match self.text.text(callee) {
            "Console.WriteLine" => self.rewrite(callee, "System.out.println", &[]),
            "Console.Write" => self.rewrite(callee, "System.out.print", &[]),
            _ => None,
        }
    }

    fn remove_deallocation(&self, statement: &SyntaxNode) -> Option<()> {
        let title = format!("Remove {}", quoted(self.text.text(statement.text_range())));
        self.offer(title, |editor| Some(remove_statement(editor, statement)))
    }
}
