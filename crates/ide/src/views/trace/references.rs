//! The Ref half of a trace: each use of a name, and each member access and indexing.

use slc_defs::File;
use slc_defs::hir::{ExprKind, Span, TokenIndex};
use slc_refs::Target;
use slc_syntax::TextRange;

use super::TraceEvent;
use crate::database::Database;
use crate::file_links::{FileBody, FileLink};
use crate::views::LinkKind;
use crate::views::expression_types::{absolute_span, type_name, values};
use crate::views::links::{link_kind, link_type};
use crate::views::symbol::is_library;

/// How many tokens are kept at each end of a long expression. Each link of a chain repeats the
/// links before it, so whole texts would make the trace quadratic.
const KEPT_TOKENS: TokenIndex = 40;

pub(super) fn replay(
    db: &Database,
    file: File,
    bodies: &[FileBody],
    links: &[FileLink<'_>],
) -> Vec<TraceEvent> {
    let names = links.iter().filter_map(|found| Some((found.token, reference(db, file, found)?)));
    let mut events: Vec<_> = names.collect();
    events.dedup();
    for body in bodies {
        let code = &body.typed.body;
        for expression in values(&body.typed) {
            let span = absolute_span(body, expression);
            let token = match code[expression].kind {
                ExprKind::Select { .. } => span.last,
                ExprKind::Index { .. } => span.focus,
                ExprKind::Call { callee, .. }
                    if matches!(code[callee].kind, ExprKind::Select { .. }) =>
                {
                    absolute_span(body, callee).last
                }
                _ => continue,
            };
            let line = db.span_location(file, Span::token(token)).start().line;
            let (text, ty) = (excerpt(db, file, span), type_name(db, &body.typed, expression));
            events.push((span.last, TraceEvent::Expression { text, ty, line }));
        }
    }
    events.sort_by_key(|(token, _)| *token);
    events.into_iter().map(|(_, event)| event).collect()
}

fn reference(db: &Database, file: File, found: &FileLink<'_>) -> Option<TraceEvent> {
    let location = db.span_location(file, Span::token(found.token));
    let (name, line) = (location.text().to_owned(), location.start().line);
    Some(match (link_kind(db, file, found), found.link.target) {
        (_, Target::Undecided) => return None,
        (LinkKind::Unresolved, _) => TraceEvent::Undefined { name, line },
        _ if !found.link.is_accessible => TraceEvent::Inaccessible { name, line },
        (_, Target::Class(class)) if !is_library(db, class) => TraceEvent::RefClass { name, line },
        (LinkKind::TypeVariable, _) => TraceEvent::RefType { name, line },
        (LinkKind::Method, _) => {
            TraceEvent::RefMethod { name, ty: link_type(db, file, found)?, line }
        }
        (LinkKind::Local | LinkKind::Parameter | LinkKind::Global | LinkKind::Field, _) => {
            TraceEvent::RefVariable { name, ty: link_type(db, file, found)?, line }
        }
        (LinkKind::Type | LinkKind::Constructor | LinkKind::Package | LinkKind::Label, _) => {
            return None;
        }
    })
}

fn excerpt(db: &Database, file: File, span: Span) -> String {
    if span.last - span.first < 2 * KEPT_TOKENS {
        return on_one_line(db, file, span.first, span.last);
    }
    let head = on_one_line(db, file, span.first, span.first + KEPT_TOKENS - 1);
    format!("{head} … {}", on_one_line(db, file, span.last + 1 - KEPT_TOKENS, span.last))
}

/// Some tokens with one space for each gap, and none for a line break before a `.`.
fn on_one_line(db: &Database, file: File, first: TokenIndex, last: TokenIndex) -> String {
    let (tokens, source) = (db.tokens(file), db.source(file).text());
    let mut text = source[tokens.range(first)].to_owned();
    for index in first + 1..=last {
        let (previous, range) = (tokens.range(index - 1), tokens.range(index));
        let gap = &source[TextRange::new(previous.end(), range.start())];
        let continues_chain = &source[range] == "." && gap != " ";
        if !gap.is_empty() && !continues_chain {
            text.push(' ');
        }
        text.push_str(&source[range]);
    }
    text
}
