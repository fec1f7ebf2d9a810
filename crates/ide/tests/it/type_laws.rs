//! Laws of subtyping, least upper bounds and inference, tried on random types.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::project::{Project, all_diagnostics};

const PRELUDE: &str = "import java.util.*; class Laws { \
    static class A {} static class B extends A implements Runnable { public void run() {} } \
    static class C extends A {} static class D extends B {} \
    static class Names extends ArrayList<String> {} \
    static <T> T id(T value) { return value; } static <T> T pick(T a, T b) { return a; } \
    static <T> List<T> wrap(T value) { return null; } boolean flag;";

fn random_type(random: &mut Rng, depth: u32) -> String {
    let plain = ["Object", "A", "B", "C", "D", "Runnable", "String", "Names"];
    if depth == 0 || random.u8(..3) == 0 {
        return plain[random.usize(..plain.len())].to_owned();
    }
    let inner = random_type(random, depth - 1);
    let class = ["List", "Collection", "ArrayList", "Comparable"][random.usize(..4)];
    match random.u8(..6) {
        0 => format!("{inner}[]"),
        1 => format!("{class}<?>"),
        2 | 3 => format!("{class}<? extends {inner}>"),
        4 => format!("{class}<? super {inner}>"),
        _ => format!("{class}<{inner}>"),
    }
}

/// Whether each of some members is accepted.
fn verdicts(members: &[String]) -> Vec<bool> {
    let text = format!("{PRELUDE}\n{}\n}}", members.join("\n"));
    let project = Project::new(&[("Laws.java", text)]);
    let diagnostics = all_diagnostics(&project.workspace);
    let lines: BTreeSet<_> =
        diagnostics.iter().map(|it| it.location.start().line as usize).collect();
    assert!(!lines.contains(&1), "the prelude has an error");
    (0..members.len()).map(|position| !lines.contains(&(position + 2))).collect()
}

/// Some types, and for each pair whether the first is assignable to the second.
fn universe(seed: u64) -> (Vec<String>, Vec<Vec<bool>>) {
    let random = &mut Rng::with_seed(seed);
    let types: BTreeSet<_> = (0..40).map(|_| random_type(random, 2)).collect();
    let types = Vec::from_iter(types);
    let pairs = types.iter().flat_map(|from| types.iter().map(move |to| (from, to))).enumerate();
    let members: Vec<_> =
        pairs.map(|(n, (from, to))| format!("{to} f{n}({from} a) {{ return a; }}")).collect();
    let fits = verdicts(&members).chunks(types.len()).map(<[bool]>::to_vec).collect();
    (types, fits)
}

fn triples(count: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..count.pow(3)).map(move |n| (n / count / count, n / count % count, n % count))
}

fn assert_verdicts(cases: Vec<(String, bool)>) {
    let (members, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    assert!(expected.contains(&true) && expected.contains(&false), "the cases must go both ways");
    for ((member, expected), found) in members.iter().zip(expected).zip(verdicts(&members)) {
        assert_eq!(found, expected, "{member}");
    }
}

#[test]
fn subtyping_is_a_preorder_that_wildcards_and_arrays_follow() {
    for seed in 0..3 {
        let (types, fits) = universe(seed);
        for (a, b, c) in triples(types.len()) {
            assert!(fits[a][a], "{}", types[a]);
            assert!(
                !(fits[a][b] && fits[b][c]) || fits[a][c],
                "{} <: {} <: {}",
                types[a],
                types[b],
                types[c]
            );
        }
        let mut cases = Vec::new();
        for (n, (_, a, b)) in triples(types.len()).take(types.len().pow(2)).enumerate() {
            let (from, to) = (&types[a], &types[b]);
            cases.push((
                format!("List<? extends {to}> f{n}(List<{from}> a) {{ return a; }}"),
                fits[a][b],
            ));
            cases.push((
                format!("List<? super {from}> g{n}(List<{to}> a) {{ return a; }}"),
                fits[a][b],
            ));
            cases.push((format!("{to}[] h{n}({from}[] a) {{ return a; }}"), fits[a][b]));
        }
        assert_verdicts(cases);
    }
}

#[test]
fn a_least_upper_bound_is_above_both_types_and_below_their_plain_bounds() {
    for seed in 0..3 {
        let (types, fits) = universe(seed);
        let mut cases = Vec::new();
        for (n, (a, b, c)) in triples(types.len()).enumerate() {
            let (first, second, bound) = (&types[a], &types[b], &types[c]);
            let holds_both = fits[a][c] && fits[b][c];
            // The JLS merges type arguments upward only, so a `? super` bound may be missed.
            if (holds_both && !bound.contains("super")) || (!holds_both && n % 23 == 0) {
                let body = "var both = flag ? a : b; return both;";
                cases.push((
                    format!("{bound} f{n}({first} a, {second} b) {{ {body} }}"),
                    holds_both,
                ));
            }
        }
        assert_verdicts(cases);
    }
}

#[test]
fn inference_succeeds_exactly_when_the_values_fit_the_target() {
    for seed in 0..3 {
        let (types, fits) = universe(seed);
        let mut cases = Vec::new();
        for (n, (a, b, c)) in triples(types.len()).enumerate() {
            let (first, second, target) = (&types[a], &types[b], &types[c]);
            if a == b {
                cases.push((
                    format!("{target} f{n}({first} a) {{ return id(id(a)); }}"),
                    fits[a][c],
                ));
                cases.push((
                    format!("List<{target}> g{n}({first} a) {{ return wrap(a); }}"),
                    fits[a][c],
                ));
            } else if fits[a][c] && n % 3 == 0 {
                cases.push((
                    format!("{target} h{n}({first} a, {second} b) {{ return pick(a, b); }}"),
                    fits[b][c],
                ));
            }
        }
        assert_verdicts(cases);
    }
}
