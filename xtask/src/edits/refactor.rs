//! Random refactorings, each of the four sorts as often as the others.

mod plain;

use anyhow::{Context, Result};
use camino::Utf8Path;
use fastrand::Rng;
use slc_ide::Snapshot;
use slc_syntax::cst::{self, CstNode, node_kind};
use slc_syntax::{Dialect, NodeKind, SyntaxNode};

use super::{Attempt, Edit, Kind, Refusal};

/// The longest run of statements that is extracted.
const MAX_STATEMENTS: usize = 4;

pub(super) struct Refactorings;

/// A kind of assist, the nodes to select, and whether they are a plain and valid target.
type Target = (&'static str, Vec<SyntaxNode>, bool);

fn target(root: &SyntaxNode, random: &mut Rng) -> Option<Target> {
    let sort = random.u8(..8);
    let mut pick = |is_fit: &dyn Fn(&SyntaxNode) -> bool| {
        random.choice(root.descendants().filter(is_fit).collect::<Vec<_>>())
    };
    // Most expressions are bare names, which nobody extracts.
    let is_compound = |it: &SyntaxNode| plain::is_expression(it) && !plain::is_name(it);
    let in_block =
        |it: &SyntaxNode| it.parent().is_some_and(|it| node_kind(&it) == NodeKind::Block);
    let (kind, node, is_plain): (_, _, fn(&SyntaxNode) -> bool) = match sort {
        0 | 1 => ("refactor.extract.variable", pick(&is_compound)?, plain::for_variable),
        2 => ("refactor.extract.constant", pick(&is_compound)?, plain::for_constant),
        3 => ("refactor.extract.constant", pick(&plain::for_constant)?, plain::for_constant),
        4 => ("refactor.extract.function", pick(&is_compound)?, plain::for_method),
        5 => {
            let first = pick(&in_block)?;
            let run = std::iter::successors(Some(first), SyntaxNode::next_sibling);
            let run: Vec<_> = run.take(random.usize(1..=MAX_STATEMENTS)).collect();
            let is_plain = plain::statements_for_method(&run);
            return Some(("refactor.extract.function", run, is_plain));
        }
        _ => {
            let is_local = |it: &SyntaxNode| {
                cst::Declarator::cast(it.clone()).is_some_and(|it| it.initializer().is_some())
                    && it.parent().is_some_and(|it| in_block(&it))
            };
            ("refactor.inline.variable", pick(&is_local)?, plain::for_inlining)
        }
    };
    let is_plain = is_plain(&node);
    Some((kind, vec![node], is_plain))
}

impl Kind for Refactorings {
    fn attempt(
        &self,
        snapshot: &Snapshot,
        path: &Utf8Path,
        random: &mut Rng,
    ) -> Result<Option<Attempt>> {
        let source = snapshot.source(path)?.context("the file is not in the workspace")?;
        let root = slc_syntax::parse(source.text(), Dialect::Java).syntax();
        let Some((kind, nodes, is_plain)) = target(&root, random) else { return Ok(None) };
        let range = match cst::Declarator::cast(nodes[0].clone()).and_then(|it| it.name()) {
            Some(name) => name.text_range(),
            None => nodes[0].text_range().cover(nodes[nodes.len() - 1].text_range()),
        };
        let answer = snapshot.assists(path, range, &[kind])?.pop();
        let outcome = match answer.map_or(Err("it is not offered".to_owned()), |it| it.edits) {
            Ok(edits) => Ok(Edit { edits, moves: Vec::new() }),
            Err(message) => Err(Refusal { cause: kind, message }),
        };
        let (start, end) = (source.location(range).start(), source.location(range).end());
        let title =
            format!("{kind} at {path}:{}:{}-{}:{}", start.line, start.column, end.line, end.column);
        Ok(Some(Attempt { title, is_plain, outcome }))
    }
}
