//! Adds the cases that a `switch` lacks.

use slc_defs::Name;
use slc_defs::hir::{ExprKind, StmtKind, Switch};
use slc_refs::{Ty, Witness, can_complete_normally, uncovered_cases};
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{Feature, SyntaxNode};

use super::{Editor, Place, name_for_type, unused_name};

/// How many cases are added at once.
const MAX_CASES: usize = 512;

/// A `switch` statement or expression.
pub(crate) struct SwitchAt<'a> {
    place: &'a Place<'a>,
    node: SyntaxNode,
    pub(crate) switch: &'a Switch,
}

impl<'a> SwitchAt<'a> {
    /// `place` is anywhere in the body that has `node`.
    pub(crate) fn new(place: &'a Place<'a>, node: SyntaxNode) -> Option<Self> {
        let (body, selector) = (&place.typed()?.body, node.children().find_map(cst::Expr::cast)?);
        let statements = body.stmts.values().filter_map(|it| match &it.kind {
            StmtKind::Switch(switch) => Some(&**switch),
            _ => None,
        });
        let expressions = body.exprs.values().filter_map(|it| match &it.kind {
            ExprKind::Switch(switch) => Some(&**switch),
            _ => None,
        });
        let range = selector.syntax().text_range();
        let switch = statements
            .chain(expressions)
            .find(|it| place.range_of(body[it.selector].span) == range)?;
        Some(Self { place, node, switch })
    }

    /// What no case matches, unless only a `default` could.
    pub(crate) fn missing(&self) -> Option<Vec<Witness>> {
        let (typed, program) = (self.place.typed()?, self.place.program());
        let missing = uncovered_cases(program, &typed.body, &typed.tables, self.switch, MAX_CASES);
        missing.ok().filter(|it| !matches!(it[..], [] | [Witness::Any]))
    }

    /// What follows `case` for each.
    pub(crate) fn labels(
        &self,
        editor: &mut Editor<'_>,
        missing: &[Witness],
    ) -> Option<Vec<String>> {
        let selector = self.place.typed()?[self.switch.selector].ty;
        let label = |witness: &Witness| match *witness {
            Witness::Constant(class, name) if selector.class() == Some(class) => {
                Some(name.to_string())
            }
            _ => self.pattern(editor, witness, None, &mut Vec::new()),
        };
        missing.iter().map(label).collect()
    }

    fn pattern(
        &self,
        editor: &mut Editor<'_>,
        witness: &Witness,
        component: Option<Name>,
        names: &mut Vec<Name>,
    ) -> Option<String> {
        let (scope, program) = (self.place.scope(), self.place.program());
        let mut variable = |ty: Ty| {
            let base = component.map_or_else(|| name_for_type(program, ty), |it| it.to_string());
            let name = unused_name(&base, |it| names.contains(&it) || self.place.sees_local(it));
            *names.push_mut(name)
        };
        Some(match *witness {
            Witness::Any => format!("var {}", variable(Ty::ERROR)),
            Witness::Type(ty) => {
                format!("{} {}", editor.write_type(scope, scope.denotable(ty))?, variable(ty))
            }
            Witness::Constant(class, name) => {
                format!("{}.{name}", editor.write_type(scope, class.into())?)
            }
            Witness::Record(class, ref parts) => {
                let pairs = parts.iter().zip(program.record_components(class));
                let parts = pairs
                    .map(|(it, field)| self.pattern(editor, it, Some(field.id.key.name), names));
                let parts = parts.collect::<Option<Vec<_>>>()?.join(", ");
                format!("{}({parts})", editor.write_type(scope, class.into())?)
            }
        })
    }

    /// Adds a case for each head, such as `case A` or `default`, that runs `statement` or nothing.
    pub(crate) fn add(
        &self,
        editor: &mut Editor<'_>,
        heads: &[String],
        statement: Option<&str>,
    ) -> Option<()> {
        let typed = self.place.typed()?;
        let has_arrows = self.place.program().release() >= Feature::SwitchExpressions.release();
        let is_arrow = self.switch.cases.first().map_or(has_arrows, |it| it.is_arrow);
        let case = |head: &String| match is_arrow {
            true => format!("{head} -> {}", statement.unwrap_or("{}")),
            false => format!("{head}:\n\t{}", statement.unwrap_or("break;")),
        };
        let mut snippet = heads.iter().map(case).collect::<Vec<_>>().join("\n");
        let falls_through = self.switch.cases.last().is_some_and(|case| {
            let last = typed.body[case.statements].last();
            last.is_none_or(|&it| can_complete_normally(&typed.body, &typed.tables, it))
        });
        if !is_arrow && falls_through && cst::SwitchStmt::cast(self.node.clone()).is_some() {
            snippet = format!("\tbreak;\n{snippet}");
        }
        editor.append(&self.node, &snippet);
        Some(())
    }
}
