//! Compares the type of each expression.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use slc_ide::views::{ExpressionType, TypePart};

use super::javac::{Expression, Facts, Position};
use super::subject::{Subject, dotted};
use super::tally::Tally;

/// A type in terms that both sides can give.
#[derive(Debug, PartialEq, Eq)]
struct Type {
    /// Several for an intersection.
    parts: BTreeSet<Part>,
    dimensions: usize,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// A class of the program, local and anonymous ones included, by where it is declared.
    At(Position),
    Named(String),
}

/// Pairs each side's expressions by extent. One that only one side has is a disagreement.
pub(super) fn compare(subject: &Subject, facts: &Facts, tally: &mut Tally) -> Result<()> {
    let classes = facts.classes.iter();
    let declared: HashMap<_, _> =
        classes.filter_map(|class| Some((class.name.as_str(), class.at.as_ref()?))).collect();
    let mut pairs = BTreeMap::<_, (Option<&Expression>, Option<Type>)>::new();
    for theirs in &facts.expressions {
        pairs.entry((theirs.start.clone(), theirs.end.clone())).or_default().0 = Some(theirs);
    }
    let snapshot = subject.workspace.snapshot();
    for name in subject.java.files.keys() {
        for ours in snapshot.expression_types(&Subject::path(name))? {
            let extent = (Position::new(name, ours.start), Position::new(name, ours.end));
            pairs.entry(extent).or_default().1 = Some(our_type(&ours));
        }
    }
    for (extent @ (start, end), (expression, ours)) in &pairs {
        let theirs = expression.map(|expression| their_type(expression, &declared));
        if theirs == *ours {
            tally.agree();
        } else if expression.is_some_and(|it| it.from_type_argument) && ours.is_some() {
            tally.exclude("types that come from a type argument, which SL erases");
        } else if expression.is_none() && is_in_negative_literal(&pairs, extent) {
            tally.exclude("the digits of a negative number, which is one literal to javac");
        } else {
            let extent = format!("{} to {}:{}", subject.show(start), end.line, end.column);
            tally.disagree(format!("{extent}: type: javac {theirs:?}, slc {ours:?}"));
        }
    }
    Ok(())
}

/// Whether the expression before this one in source order is an integer literal around it.
fn is_in_negative_literal<T>(
    pairs: &BTreeMap<(Position, Position), (Option<&Expression>, T)>,
    extent: &(Position, Position),
) -> bool {
    let mut earlier = pairs.range(..extent).rev().filter_map(|(_, pair)| pair.0).peekable();
    let start = earlier.peek().map(|nearest| &nearest.start);
    earlier
        .take_while(|theirs| Some(&theirs.start) == start)
        .any(|it| it.end == extent.1 && matches!(it.kind.as_str(), "INT_LITERAL" | "LONG_LITERAL"))
}

fn their_type(expression: &Expression, declared: &HashMap<&str, &Position>) -> Type {
    let element = expression.erased_type.trim_end_matches("[]");
    let part = |name: &str| match declared.get(name) {
        Some(&position) => Part::At(position.clone()),
        None => Part::Named(dotted(name)),
    };
    let parts = match expression.bounds.as_slice() {
        [] => BTreeSet::from([part(element)]),
        bounds => bounds.iter().map(|bound| part(bound)).collect(),
    };
    Type { parts, dimensions: expression.erased_type.matches("[]").count() }
}

fn our_type(expression: &ExpressionType) -> Type {
    let part = |part: &TypePart| match &part.declaration {
        Some(place) => Part::At(Subject::position(place)),
        None => Part::Named(dotted(&part.qualified_name)),
    };
    let parts = expression.parts.iter().map(part).collect();
    Type { parts, dimensions: expression.dimensions.into() }
}
