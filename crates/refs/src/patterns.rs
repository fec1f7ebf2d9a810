//! Whether the cases of a `switch` are exhaustive (JLS 14.11.1.1), and which are missing if not.

mod alternatives;
mod coverage;
mod witness;

use slc_defs::hir::{Body, CaseLabel, PatternId, PatternKind, Switch};
use slc_defs::{ClassId, Name};

pub use self::witness::Witness;
use crate::{Meaning, Program, Tables, Ty};

/// How many missing cases are listed.
const MAX_LISTED: usize = 8;

/// What a `switch` does not cover.
pub(crate) enum MissingCases {
    /// No list of cases could cover the selector's type, so it needs a `default`.
    Unbounded,
    /// The labels to add, as they would be written after `case`.
    Listed { labels: Vec<String>, has_more: bool },
}

/// Deciding would take more than the work allowed. The problem is NP-hard in general.
pub struct TooComplex;

/// What a label matches, as far as coverage goes.
enum Pattern {
    /// Every value of its place.
    Any,
    /// The instances of an erased type.
    Type(Ty),
    Record(ClassId, Box<[Pattern]>),
    /// A constant of an enum.
    Constant(ClassId, Name),
}

impl Pattern {
    fn of(program: Program<'_>, body: &Body, tables: &Tables, id: PatternId) -> Self {
        let typed = tables[id];
        match (&body[id].kind, typed.ty.class()) {
            (PatternKind::Record { components, .. }, Some(class)) => {
                let components = components.iter().map(|&it| Self::of(program, body, tables, it));
                Self::Record(class, components.collect())
            }
            (PatternKind::Type(_), _) if !typed.is_unconditional => {
                Self::Type(program.erasure(typed.ty))
            }
            _ => Self::Any,
        }
    }
}

/// Patterns for what the labels of a well-typed `switch` leave uncovered, up to `limit` of them.
/// `null` need not be covered.
pub fn uncovered_cases(
    program: Program<'_>,
    body: &Body,
    tables: &Tables,
    switch: &Switch,
    limit: usize,
) -> Result<Vec<Witness>, TooComplex> {
    let is_true = |guard: slc_defs::hir::ExprId| {
        tables[guard].constant.as_ref().and_then(|it| it.as_boolean()) == Some(true)
    };
    let unguarded = switch.cases.iter().filter(|case| case.guard.is_none_or(is_true));
    let patterns = unguarded.flat_map(|case| &case.labels).filter_map(|label| match *label {
        CaseLabel::Default(_) => Some(Pattern::Any),
        CaseLabel::Pattern(pattern) => Some(Pattern::of(program, body, tables, pattern)),
        CaseLabel::Constant(value) => match tables[body.without_parentheses(value)].meaning {
            Meaning::Field(field, _) => Some(Pattern::Constant(field.id.class, field.id.key.name)),
            _ => None,
        },
    });
    let (selector, patterns) = (tables[switch.selector].ty, patterns.collect::<Vec<_>>());
    coverage::uncovered(program, selector, &patterns, limit)
}

/// What an error says of [`uncovered_cases`], if there are any.
pub(crate) fn missing_cases(
    program: Program<'_>,
    body: &Body,
    tables: &Tables,
    switch: &Switch,
) -> Result<Option<MissingCases>, TooComplex> {
    let selector = tables[switch.selector].ty;
    let witnesses = uncovered_cases(program, body, tables, switch, MAX_LISTED + 1)?;
    Ok(match witnesses.as_slice() {
        [] => None,
        [Witness::Any] => Some(MissingCases::Unbounded),
        _ => Some(MissingCases::Listed {
            labels: witnesses
                .iter()
                .take(MAX_LISTED)
                .map(|it| it.label(program, selector))
                .collect(),
            has_more: witnesses.len() > MAX_LISTED,
        }),
    })
}
