//! How the refactorings' examples are written and run.

use super::{assisted, offered};
use crate::features::fixture::Fixture;

/// Examples of one kind of refactoring. The code of each stands for the `…` of a frame.
pub(super) struct Examples {
    pub(super) kind: &'static str,
    pub(super) frame: &'static str,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Examples {
    fn run(&self, code: &str) -> Result<String, String> {
        assisted(&self.frame.replace('…', code), self.kind, "")
    }

    /// Each result has the pieces that `…` parts, in order, whatever its white space.
    #[track_caller]
    pub(super) fn give(&self, examples: &[(&str, &str)]) {
        let wrong = examples.iter().filter_map(|&(code, expected)| {
            let result = self.run(code).map(|it| one_line(&it));
            let mut rest = result.as_deref().unwrap_or_default();
            let has_all = expected.split('…').all(|piece| {
                rest.split_once(piece.trim()).inspect(|(_, after)| rest = after).is_some()
            });
            (!has_all).then(|| format!("{code}\n  should give {expected}\n  gave {result:?}\n"))
        });
        let wrong: String = wrong.collect();
        assert!(wrong.is_empty(), "{wrong}");
    }

    /// Each is refused, for a reason with these words.
    #[track_caller]
    pub(super) fn refuse(&self, examples: &[(&str, &str)]) {
        let wrong = examples.iter().filter_map(|&(code, words)| match self.run(code) {
            Err(reason) if reason.contains(words) => None,
            result => Some(format!("{code}\n  should be refused: {words}\n  gave {result:?}\n")),
        });
        let wrong: String = wrong.collect();
        assert!(wrong.is_empty(), "{wrong}");
    }

    /// The whole of a file becomes exactly `after`, with either line break.
    #[track_caller]
    pub(super) fn lay_out(&self, before: &str, after: &str) {
        for line_break in ["\n", "\r\n"] {
            let source = format!("//- A.java\n{}", before.replace('\n', line_break));
            assert_eq!(assisted(&source, self.kind, ""), Ok(after.replace('\n', line_break)));
        }
    }
}

#[test]
fn only_what_applies_is_listed_unasked() {
    let titles = |code: &str| {
        let at = Fixture::new(&format!("int f(int n) {{ {code} }}"));
        let range = at.marked.first().map_or(slc_ide::TextRange::empty(at.offset), |it| it.range);
        let all = at.snapshot.assists(&at.path, range, &[]).unwrap().into_iter();
        all.filter(|it| it.kind.starts_with("refactor")).map(|it| it.title).collect::<Vec<_>>()
    };
    assert_eq!(titles("return n $0+ 1;"), [""; 0]);
    assert_eq!(titles("return $0n + 1;"), [""; 0]);
    assert_eq!(titles("int m = n; return m$0;"), ["Inline `m`"]);
    assert_eq!(titles("return [|n + 1|];"), ["Extract a variable", "Extract a method"]);
    assert_eq!(
        titles("return n + [|1|];"),
        ["Extract a variable", "Extract a constant", "Extract a method"]
    );
    assert_eq!(titles("[|n++; n++;|] return n;"), ["Extract a method"]);
    assert_eq!(titles("return [|n +|] 1;"), [""; 0]);
}

/// Whatever is selected, in code that is whole or half typed, no accepted refactoring adds an error.
#[test]
fn any_selection_is_refused_or_compiles() {
    let whole = "enum E { A(1) { int g() { return 2; } }; E(int n) {} }
        @interface N { int v() default 3; }
        class A<T> { static final int K = 1, L = K + 1; T t; A() { this(K * 2); } A(int n) {}
          @N(v = 4) int f(Object o, int... ns) { int s = 0, u = s + 1; l: for (int n : ns) {
            if (o instanceof String x && x.isEmpty()) continue l; s += switch (n) { case 1 -> u; default -> { yield 0; } }; }
            Runnable r = () -> new Object() { int h = u; }.hashCode(); r.run(); return s; } }";
    for text in [whole.to_owned(), whole.replace("s + 1;", "s + ;").replace("r.run();", "r.")] {
        let mut at = Fixture::new(&text);
        let (known, tokens) = (super::errors(&at), slc_syntax::lex(&text));
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = Vec::new();
        for (first, token) in tokens.ranges().iter().enumerate() {
            let last = tokens.ranges()[(first + random.usize(..6)).min(tokens.ranges().len() - 1)];
            for range in [slc_ide::TextRange::empty(token.start()), token.cover(last)] {
                at.marked = vec![at.snapshot.source(&at.path).unwrap().unwrap().location(range)];
                if random.u8(..4) == 0 {
                    accepted.extend(
                        offered(&at, "refactor").into_iter().filter_map(|it| it.edits.ok()),
                    );
                }
            }
        }
        assert!(accepted.len() > 10);
        for edits in accepted {
            let after = super::apply(&mut at, &edits);
            assert_eq!(super::errors(&at).len(), known.len(), "{after}");
        }
    }
}
