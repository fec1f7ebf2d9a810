//! Ends the paths that lack a value: a missing `return`, `yield`, `break` or case.

use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{NodeKind, SyntaxNode};

use super::conversions::function_around;
use super::{Fixer, quoted};
use crate::edit::{SwitchAt, default_value};

impl Fixer<'_> {
    pub(super) fn add_return(&self) -> Option<()> {
        let function = function_around(&self.ancestors().next()?)?;
        let block = function.children().find(|it| node_kind(it) == NodeKind::Block)?;
        let statement = format!("return {};", default_value(self.result_of(&function)?));
        let name = cst::MethodDecl::cast(function).and_then(|it| it.name());
        let subject = name.map_or("the lambda".to_owned(), |it| quoted(it.text()));
        self.offer(format!("End {subject} with `{statement}`"), |it| {
            Some(it.append(&block, &statement))
        });
        self.offer(format!("End {subject} with `throw`"), |editor| {
            let statement = editor.stub_body(self.place().scope())?;
            Some(editor.append(&block, &statement))
        })
    }

    /// For a case of a `switch` expression that can end without a value.
    pub(super) fn end_case(&self) -> Option<()> {
        let node = self.ancestors().find(|it| match node_kind(it) {
            NodeKind::Block => {
                it.parent().and_then(cst::SwitchCase::cast).is_some_and(|it| it.arrow().is_some())
            }
            kind => kind == NodeKind::SwitchExpr,
        })?;
        self.offer("End the case with `throw`", |editor| {
            let step = if node_kind(&node) == NodeKind::Block { "" } else { "\t" };
            let statement = editor.stub_body(self.place().scope())?;
            Some(editor.append(&node, &format!("{step}{statement}")))
        })
    }

    /// For a case that falls through to a pattern, or from one.
    pub(super) fn break_before_pattern(&self) -> Option<()> {
        let case = self.around::<cst::Pattern>(self.range)?.syntax().parent()?;
        (node_kind(&case.parent()?) == NodeKind::SwitchStmt).then_some(())?;
        let end = |case: SyntaxNode, title: &str| {
            self.offer_if_right(title, |editor| {
                Some(match case.last_child().filter(|it| cst::Stmt::cast(it.clone()).is_some()) {
                    Some(last) => editor.insert_after(&last, "break;"),
                    None => editor.insert(case.text_range().end(), " break;"),
                })
            })
        };
        let above = case.prev_sibling().filter(|it| node_kind(it) == NodeKind::SwitchCase);
        above
            .and_then(|it| end(it, "End the case above with `break;`"))
            .or_else(|| end(case, "End this case with `break;`"))
    }

    pub(super) fn add_cases(&self) -> Option<()> {
        let node = self
            .ancestors()
            .find(|it| matches!(node_kind(it), NodeKind::SwitchStmt | NodeKind::SwitchExpr))?;
        let (scope, switch) = (self.place().scope(), SwitchAt::new(self.place(), node)?);
        let mut editor = self.text.clone();
        let statement = editor.stub_body(scope)?;
        if let Some(labels) = switch.missing().and_then(|it| switch.labels(&mut editor, &it)) {
            let heads: Vec<_> = labels.iter().map(|it| format!("case {it}")).collect();
            let title = match &heads[..] {
                [only] => format!("Add {}", quoted(only)),
                _ => format!("Add the cases {}", quoted(&labels.join(", "))),
            };
            self.offer_in(editor, title, |it| switch.add(it, &heads, Some(&statement)));
        }
        self.offer("Add a `default` case", |it| {
            switch.add(it, &["default".to_owned()], Some(&statement))
        })
    }
}
