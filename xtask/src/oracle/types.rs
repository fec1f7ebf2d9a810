//! Compares the type of each expression and lambda parameter, with its type arguments.

use std::collections::BTreeMap;

use anyhow::Result;

use super::protocol::{Expression, FileFacts, Position};
use super::subject::Subject;
use super::tally::{Tally, or_nothing};

type Extent = (Position, Position);

/// Pairs each side's expressions by extent. One that only one side has is a disagreement.
pub(super) fn compare(subject: &Subject, facts: &FileFacts, tally: &mut Tally) -> Result<()> {
    let mut pairs = BTreeMap::<Extent, (Option<&Expression>, Option<String>)>::new();
    for theirs in &facts.expressions {
        pairs.entry((theirs.start, theirs.end)).or_default().0 = Some(theirs);
    }
    for ours in subject.workspace.snapshot().expression_types(&Subject::path(&facts.path))? {
        pairs.entry((ours.start.into(), ours.end.into())).or_default().1 =
            Some(ours.qualified_type);
    }
    for (extent @ (start, end), (expression, ours)) in &pairs {
        let (theirs, ours) = (expression.map(|it| &*it.ty), ours.as_deref());
        if are_same(theirs, ours) {
            tally.agree();
            if theirs.is_some_and(|ty| ty.contains('<')) {
                tally.note("of those that agree have type arguments");
            }
        } else if expression.is_none() && is_in_negative_literal(&pairs, extent) {
            tally.exclude("the digits of a negative number, which is one literal to javac");
        } else {
            let (start, kind) =
                (subject.show(&facts.path, *start), expression.map_or("", |it| &it.kind));
            let (theirs, ours) = (or_nothing(theirs), or_nothing(ours));
            tally.disagree(format!("{start} to {end}: type: {kind} javac {theirs}, slc {ours}"));
        }
    }
    Ok(())
}

/// Finds each of javac's lambda parameters among slc's variables.
pub(super) fn compare_parameters(
    subject: &Subject,
    facts: &FileFacts,
    tally: &mut Tally,
) -> Result<()> {
    if facts.lambda_parameters.is_empty() {
        return Ok(());
    }
    let vars = subject.workspace.snapshot().vars(&Subject::path(&facts.path))?.vars;
    let ours: BTreeMap<Position, _> =
        vars.iter().map(|it| (it.position.into(), &*it.qualified_type)).collect();
    for theirs in &facts.lambda_parameters {
        let ours = ours.get(&theirs.at).copied();
        if are_same(Some(&theirs.ty), ours) {
            tally.agree();
        } else {
            let (at, ours) = (subject.show(&facts.path, theirs.at), or_nothing(ours));
            tally.disagree(format!("{at}: lambda parameter: javac {}, slc {ours}", theirs.ty));
        }
    }
    Ok(())
}

fn are_same(theirs: Option<&str>, ours: Option<&str>) -> bool {
    theirs.zip(ours).is_some_and(|(theirs, ours)| {
        theirs == ours || canonical(&mut theirs.chars()) == canonical(&mut ours.chars())
    })
}

/// Spells a list of types, up to its closing bracket, without what makes no difference to a type:
/// the order of an intersection's parts, and `Object` as one of them or as an upper bound.
fn canonical(text: &mut std::str::Chars<'_>) -> String {
    // Each type as its parts, which are split at `&`.
    let mut types = vec![vec![String::new()]];
    while let Some(character) = text.next().filter(|it| !matches!(it, '>' | ')')) {
        let Some(parts) = types.last_mut() else { break };
        let last = parts.len() - 1;
        match character {
            ',' => types.push(vec![String::new()]),
            '&' => parts.push(String::new()),
            '<' | '(' => parts[last] += &format!("<{}>", canonical(text)),
            _ => parts[last].push(character),
        }
    }
    types.iter().map(|parts| canonical_intersection(parts)).collect::<Vec<_>>().join(",")
}

fn canonical_intersection(parts: &[String]) -> String {
    const OBJECT: &str = "java.lang.Object";
    let mut parts: Vec<_> = parts.iter().map(|part| part.trim()).collect();
    let bound_start = ["? extends ", "? super "].iter().find_map(|keyword| {
        let prefix = ["", "capture of "].map(|it| format!("{it}{keyword}"));
        prefix.into_iter().find(|prefix| parts[0].starts_with(prefix))
    });
    let prefix = bound_start.unwrap_or_default();
    parts[0] = &parts[0][prefix.len()..];
    parts.retain(|&part| part != OBJECT);
    parts.sort_unstable();
    match (prefix.strip_suffix(" extends "), parts.is_empty()) {
        (Some(unbounded), true) => unbounded.to_owned(),
        (None, true) => prefix + OBJECT,
        (_, false) => prefix + &parts.join("&"),
    }
}

/// Whether the expression before this one in source order is an integer literal around it.
fn is_in_negative_literal<T>(
    pairs: &BTreeMap<Extent, (Option<&Expression>, T)>,
    extent: &Extent,
) -> bool {
    let mut earlier = pairs.range(..extent).rev().filter_map(|(_, pair)| pair.0).peekable();
    let start = earlier.peek().map(|nearest| nearest.start);
    earlier
        .take_while(|theirs| Some(theirs.start) == start)
        .any(|it| it.end == extent.1 && matches!(it.kind.as_str(), "INT_LITERAL" | "LONG_LITERAL"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_spelling_is_forgiven() {
        let are_same = |theirs, ours| super::are_same(Some(theirs), Some(ours));
        assert!(are_same(
            "L<? extends java.lang.Object & B & A<X, Y>>",
            "L<? extends A<X, Y> & B>"
        ));
        assert!(are_same("M<? extends java.lang.Object, (B & A)[]>", "M<?, (A & B)[]>"));
        assert!(!are_same("M<A, B>", "M<B, A>"));
        assert!(!are_same("L<? super java.lang.Object>", "L<?>"));
        assert!(!are_same("L<java.lang.Object>", "L"));
        assert!(!are_same("capture of ? extends A", "A"));
    }
}
