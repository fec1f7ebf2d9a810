//! The shapes of generics, lambdas, patterns, modules and escapes.

use slc_syntax::{Dialect, NodeKind, SyntaxKind, TokenKind, identifier_name, lex, parse};

use crate::{SAMPLE, errors_of, in_method, nodes_of};

#[track_caller]
fn check(code: &str, kind: NodeKind, expected: &[&str]) {
    let text = in_method(code);
    assert_eq!(errors_of(&text, Dialect::Sl), []);
    assert_eq!(nodes_of(&text, kind), expected);
}

#[test]
fn angle_brackets_are_type_arguments_or_operators() {
    check("A<B<C>> a = b >> c;", NodeKind::TypeArgs, &["< B < C > >", "< C >"]);
    check("x = a < b >>> c;", NodeKind::BinaryExpr, &["a < b > > > c", "b > > > c"]);
    check("a >>>= b >>= c;", NodeKind::AssignExpr, &["a > > >= b > >= c", "b > >= c"]);
    check("f((a < b & c > d), e < g, h > (i));", NodeKind::TypeArgs, &[]);
    check(
        "f(A<@B(1 > 2) C, D>::g);",
        NodeKind::Type,
        &["void", "A < @ B ( 1 > 2 ) C , D >", "@ B ( 1 > 2 ) C", "D"],
    );
    let long = format!("A<{}B> a;", "B, ".repeat(500));
    assert_eq!(nodes_of(&in_method(&long), NodeKind::VariableDecl).len(), 1);
}

#[test]
fn the_arrow_of_a_case_makes_no_lambda() {
    let code =
        "switch (x) { case A -> f(); case (B) -> f(); case C c when g(y -> y) && z -> f(); }";
    check(code, NodeKind::LambdaExpr, &["y -> y"]);
    let long = format!("switch (x) {{ case {}A -> f(); }}", "A + ".repeat(50));
    check(&long, NodeKind::LambdaExpr, &[]);
    check("f = b ? x -> 1 : (F) () -> 2;", NodeKind::LambdaExpr, &["x -> 1", "( ) -> 2"]);
}

#[test]
fn labels_are_patterns_or_constants() {
    let code = "switch (x) { case a.B: case R(): case R(S(_)): case T[] t: case f(g(1)): }";
    check(code, NodeKind::RecordPattern, &["R ( )", "R ( S ( _ ) )", "S ( _ )"]);
    check(code, NodeKind::TypePattern, &["T [ ] t"]);
}

#[test]
fn yield_is_a_statement_or_a_name() {
    let code =
        "x = switch (y) { default: yield++; yield[0] = 1; yield ++z; yield [1]; yield (a) -> a; };";
    check(code, NodeKind::YieldStmt, &["yield ++ z ;", "yield [ 1 ] ;", "yield ( a ) -> a ;"]);
}

#[test]
fn contextual_keywords_are_names_elsewhere() {
    let text = "import module.a.B; module m; open when(to with) { x = non-sealed; record.f(); }";
    assert_eq!(errors_of(text, Dialect::Java), []);
    assert_eq!(nodes_of(text, NodeKind::BinaryExpr), ["non - sealed"]);
}

#[test]
fn modules() {
    let text = "import a.S; @A open module a.b { requires transitive; requires static transitive c;
        exports a to c, d.e; opens a; uses S; provides S with a.T, a.U; }";
    assert_eq!(errors_of(text, Dialect::Java), []);
    assert_eq!(nodes_of(text, NodeKind::DirectiveTargets), ["to c , d . e", "with a . T , a . U"]);
    assert!(nodes_of(text, NodeKind::Path).contains(&"transitive".to_owned()));
}

#[test]
fn any_character_may_be_an_escape() {
    let shape = |text: &str| -> Vec<SyntaxKind> {
        let tree = parse(text, Dialect::Java).syntax();
        tree.descendants_with_tokens().map(|element| element.kind()).collect()
    };
    let mut random = fastrand::Rng::with_seed(1);
    for one_in in [1, 2, 2, 3, 3, 5, 5, 10, 10] {
        let mut text = String::new();
        for char in SAMPLE.chars() {
            if char != '\\' && !text.ends_with('\\') && random.u32(..one_in) == 0 {
                text += &format!("\\u{:04x}", u32::from(char));
            } else {
                text.push(char);
            }
        }
        assert_eq!(errors_of(&text, Dialect::Java), [], "{text}");
        assert!(shape(&text) == shape(SAMPLE), "{text}");
    }
    assert_eq!(lex(r"\ud835\udc00\u200b1").kinds(), [TokenKind::Ident]);
    assert_eq!(identifier_name(r"\ud835\udc00\u200b1"), "𝐀1");
}
