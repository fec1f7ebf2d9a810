//! Random switches on random sealed hierarchies, against an enumeration of their values.

use fastrand::Rng;
use slc_ide::Code;

use crate::project::{Project, all_diagnostics};

const MAX_VALUES: usize = 150;

/// The declaration of a type `T<n>`, which names only types before it.
enum Declaration {
    Record(Vec<usize>),
    Sealed(Vec<usize>),
}

/// A record and its components.
#[derive(Clone, PartialEq)]
struct Value(usize, Vec<Value>);

enum Pattern {
    Type(usize),
    Record(usize, Vec<Pattern>),
}

#[derive(Default)]
struct Hierarchy {
    declarations: Vec<Declaration>,
    /// Every value of each type.
    values: Vec<Vec<Value>>,
}

impl Hierarchy {
    fn random(random: &mut Rng) -> Self {
        let mut hierarchy = Self::default();
        for ty in 0..random.usize(5..11) {
            let count = if ty < 2 { 0 } else { random.usize(1..4) };
            let mut parts: Vec<_> = (0..count).map(|_| random.usize(..ty)).collect();
            let declaration = if ty >= 2 && random.bool() {
                parts.sort_unstable();
                parts.dedup();
                Declaration::Sealed(parts)
            } else {
                let sizes = parts.iter().map(|&part| hierarchy.values[part].len());
                Declaration::Record(if sizes.product::<usize>() > MAX_VALUES {
                    vec![]
                } else {
                    parts
                })
            };
            hierarchy.values.push(hierarchy.enumerate(ty, &declaration));
            hierarchy.declarations.push(declaration);
        }
        hierarchy
    }

    fn enumerate(&self, ty: usize, declaration: &Declaration) -> Vec<Value> {
        match declaration {
            Declaration::Sealed(below) => {
                below.iter().flat_map(|&it| self.values[it].clone()).collect()
            }
            Declaration::Record(components) => {
                components.iter().fold(vec![Value(ty, Vec::new())], |so_far, &component| {
                    let extend = |start: &Value, next: &Value| {
                        Value(ty, start.1.iter().chain([next]).cloned().collect())
                    };
                    let values = &self.values[component];
                    so_far
                        .iter()
                        .flat_map(|it| values.iter().map(|next| extend(it, next)))
                        .collect()
                })
            }
        }
    }

    fn is_subtype(&self, lower: usize, upper: usize) -> bool {
        lower == upper
            || matches!(&self.declarations[upper], Declaration::Sealed(below)
                if below.iter().any(|&it| self.is_subtype(lower, it)))
    }

    fn matches(&self, pattern: &Pattern, value: &Value) -> bool {
        match pattern {
            Pattern::Type(ty) => self.is_subtype(value.0, *ty),
            Pattern::Record(ty, components) => {
                value.0 == *ty && components.iter().zip(&value.1).all(|it| self.matches(it.0, it.1))
            }
        }
    }

    /// A pattern that matches `value`, which has the type `place`. It names no type outside
    /// `place`, as javac does not always see what such a type covers.
    fn pattern_for(&self, value: &Value, place: usize, random: &mut Rng) -> Pattern {
        if let Declaration::Record(places) = &self.declarations[value.0]
            && random.usize(..5) > usize::from(places.is_empty()) * 3
        {
            let components = value.1.iter().zip(places);
            let components =
                components.map(|(value, &place)| self.pattern_for(value, place, random));
            return Pattern::Record(value.0, components.collect());
        }
        let is_between = |&ty: &usize| self.is_subtype(value.0, ty) && self.is_subtype(ty, place);
        let types: Vec<_> = (0..=place).filter(is_between).collect();
        Pattern::Type(if random.bool() { value.0 } else { types[random.usize(..types.len())] })
    }

    fn program(&self, selector: usize, labels: &[String]) -> String {
        let mut text = String::new();
        for (ty, declaration) in self.declarations.iter().enumerate() {
            let permits =
                |it: &Declaration| matches!(it, Declaration::Sealed(below) if below.contains(&ty));
            let above = self.declarations.iter().enumerate().filter(|it| permits(it.1));
            let above: Vec<_> =
                above.map(|(it, _)| format!("T{it}")).chain(["Top".into()]).collect();
            let above = above.join(", ");
            text += &match declaration {
                Declaration::Sealed(_) => format!("sealed interface T{ty} extends {above} {{}}\n"),
                Declaration::Record(components) => {
                    let components =
                        components.iter().enumerate().map(|(n, it)| format!("T{it} c{n}"));
                    let components = components.collect::<Vec<_>>().join(", ");
                    format!("record T{ty}({components}) implements {above} {{}}\n")
                }
            };
        }
        let cases: String = labels.iter().map(|label| format!("case {label} -> {{}}\n")).collect();
        text + &format!(
            "interface Top {{}}\nclass A {{ void f(T{selector} x) {{ switch (x) {{\n{cases}}} }} }}\n"
        )
    }
}

impl Pattern {
    fn text(&self) -> String {
        match self {
            Self::Type(ty) => format!("T{ty} _"),
            Self::Record(ty, components) => {
                format!(
                    "T{ty}({})",
                    components.iter().map(Self::text).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

/// The cases that slc says are missing from the program's `switch`.
fn listed_cases(project: &mut Project, text: &str) -> Vec<String> {
    project.write("A.java", text);
    let found = all_diagnostics(&project.workspace);
    assert!(found.iter().all(|it| it.code == Code::NotExhaustive), "{text}{found:?}");
    found.iter().flat_map(|it| it.message.split('`').skip(3).step_by(2)).map(String::from).collect()
}

#[test]
fn a_switch_is_exhaustive_when_every_value_matches_and_the_listed_cases_complete_it() {
    let (mut project, mut verdicts) = (Project::new(&[("A.java", "")]), [0, 0]);
    for seed in 0..250 {
        let random = &mut Rng::with_seed(seed);
        let hierarchy = Hierarchy::random(random);
        let types = 0..hierarchy.values.len();
        let selector = types.max_by_key(|&ty| hierarchy.values[ty].len()).unwrap();
        // Each case matches something new, so that none is dominated.
        let (mut unmatched, mut labels) = (hierarchy.values[selector].clone(), Vec::new());
        for _ in 0..random.usize(1..8) {
            let Some(value) = random.choice(&unmatched) else { break };
            let pattern = hierarchy.pattern_for(value, selector, random);
            unmatched.retain(|value| !hierarchy.matches(&pattern, value));
            labels.push(pattern.text());
        }
        let text = hierarchy.program(selector, &labels);
        let mut listed = listed_cases(&mut project, &text);
        assert_eq!(listed.is_empty(), unmatched.is_empty(), "seed {seed}: {listed:?}\n{text}");
        verdicts[usize::from(listed.is_empty())] += 1;

        let most = labels.len() + unmatched.len();
        while !listed.is_empty() {
            labels.append(&mut listed);
            assert!(
                labels.len() <= most,
                "seed {seed}: a listed case adds nothing: {labels:?}\n{text}"
            );
            listed = listed_cases(&mut project, &hierarchy.program(selector, &labels));
        }
    }
    assert!(verdicts.iter().all(|&count| count > 25), "{verdicts:?}");
}

/// A switch on a record of `width` bits. In each case, `bit` gives the components' patterns.
fn switch_on_bits(
    width: usize,
    cases: usize,
    bit: impl Fn(usize, usize) -> &'static str,
) -> Vec<String> {
    let list = |item: &dyn Fn(usize) -> String| (0..width).map(item).collect::<Vec<_>>().join(", ");
    let case = |case| format!("case Bits({}) -> {{}} ", list(&|column| bit(case, column).into()));
    let text = format!(
        "sealed interface Bit {{}} record O() implements Bit {{}} record I() implements Bit {{}}
        record Bits({}) {{}} class A {{ void f(Bits x) {{ switch (x) {{ {} }} }} }}",
        list(&|column| format!("Bit c{column}")),
        (0..cases).map(case).collect::<String>(),
    );
    Project::new(&[("A.java", &text)]).errors()
}

#[test]
fn a_wide_record_is_checked_without_trying_every_value() {
    let first_one = |case: usize, column: usize| match column.cmp(&case) {
        std::cmp::Ordering::Less => "O _",
        std::cmp::Ordering::Equal => "I _",
        std::cmp::Ordering::Greater => "_",
    };
    assert_eq!(switch_on_bits(60, 61, first_one), [""; 0]);
    assert_eq!(switch_on_bits(60, 60, first_one), ["A.java:2 not-exhaustive"]);
}

#[test]
fn a_switch_that_needs_every_combination_tried_gets_a_limit() {
    // Each case says that a pigeon has no hole, or that two share one, and one of those must hold.
    const HOLES: usize = 9;
    let pairs = (0..=HOLES).flat_map(|first| (0..first).map(move |second| [first, second]));
    let shared: Vec<_> = pairs.flat_map(|pair| (0..HOLES).map(move |hole| (pair, hole))).collect();
    let found = switch_on_bits((HOLES + 1) * HOLES, shared.len() + HOLES + 1, |case, column| {
        let (pigeon, hole) = (column / HOLES, column % HOLES);
        match shared.get(case) {
            Some((pair, common)) if pair.contains(&pigeon) && hole == *common => "I _",
            None if pigeon == case - shared.len() => "O _",
            _ => "_",
        }
    });
    assert_eq!(found, ["A.java:2 limit"]);
}
