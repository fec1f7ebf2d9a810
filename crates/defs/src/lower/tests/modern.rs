//! Generics, lambdas, patterns, annotations, records, enums and modules.

use slc_syntax::{Dialect, lex};

use super::{bodies, lower};
use crate::hir::*;

/// Checks that the `x` of each `yes(x)` finds a variable, and that of each `no(x)` does not.
#[track_caller]
fn check_scopes(code: &str) {
    let text = format!("void f() {{ {code} }}");
    assert_eq!(lower(&text).errors, []);
    let (body, mut uses) = (&bodies(&text)[0], 0);
    for expr in body.exprs.values() {
        let ExprKind::Call { callee, arguments } = expr.kind else { continue };
        let (ExprKind::Name { name, .. }, [argument]) = (&body[callee].kind, &body[arguments])
        else {
            continue;
        };
        let ExprKind::Name { local, .. } = body[*argument].kind else { continue };
        let token = body[*argument].span.first;
        assert_eq!(local.is_some(), name.as_str() == "yes", "token {token} of {text}");
        if local.is_none_or(|local| body[local].kind == LocalKind::Binding) {
            let mut ranges = body.binding_ranges.iter();
            assert_eq!(ranges.any(|it| (it.first..=it.last).contains(&token)), local.is_some());
        }
        uses += 1;
    }
    assert_eq!(uses, code.matches("(x)").count() + code.matches("(y)").count());
}

#[test]
fn a_pattern_variable_is_in_scope_where_it_has_matched() {
    for code in [
        "b = o instanceof A x && yes(x) || no(x); no(x);",
        "b = !(o instanceof A x) || yes(x);",
        "b = (o instanceof A x) == no(x);",
        "b = o instanceof R(A x) ? yes(x) : no(x);",
        "if (o instanceof A x) yes(x); no(x);",
        "if (o instanceof A x) yes(x); else no(x); yes(x);",
        "{ l: if (!(o instanceof A x)) no(x); yes(x); } no(x);",
        "if (b) if (!(o instanceof A x)) return; no(x);",
        "while (o instanceof A x) yes(x); no(x);",
        "do no(x); while (!(o instanceof A x)); yes(x);",
        "for (; o instanceof A x; yes(x)) yes(x); no(x);",
        "switch (o) { case A x when yes(x): yes(x); int y; default: no(x); yes(y); }",
        "switch (o) { case A _ when o instanceof B x -> yes(x); default -> no(x); }",
        "switch (o) { case 1: if (!(o instanceof A x)) break; yes(x); default: no(x); }",
        "try (A x = g(); A y = yes(x)) { yes(y); } finally { no(x); }",
        "g(x -> yes(x), no(x));",
    ] {
        check_scopes(code);
    }
}

#[test]
fn pattern_variables_conflict_as_the_jls_says() {
    for (condition, conflicts) in [
        ("a instanceof A x && b instanceof B x", true),
        ("a instanceof A x || b instanceof B x", true),
        ("a instanceof A x || !(b instanceof B x)", false),
        ("a instanceof R(A x, B x)", true),
        ("a instanceof R(A _, B _)", false),
        ("c ? a instanceof A x : b instanceof B x", true),
        ("c ? a instanceof A x : !(b instanceof B x)", false),
        ("a instanceof A x ? c : !(b instanceof B x)", true),
    ] {
        let body = &bodies(&format!("boolean f = {condition};"))[0];
        assert_eq!(body.locals.values().any(|it| it.shadows.is_some()), conflicts, "{condition}");
    }
}

#[test]
fn an_escape_names_the_statement_that_tests() {
    let body = &bodies("void f() { l: while (!(o instanceof A x)) {} }")[0];
    let escape = body.locals.values().find_map(|local| local.escape).unwrap();
    assert!(!escape.when && matches!(body[escape.statement].kind, StmtKind::While { .. }));
}

#[test]
fn a_lambda_has_only_its_own_returns() {
    let text =
        "F f = (int a) -> { g(b -> { return 1; }, new C() { int h() { return 2; } }); return 3; };";
    let body = &bodies(text)[0];
    let lambdas = body.exprs.values().filter_map(|expr| match &expr.kind {
        ExprKind::Lambda(lambda) => Some((lambda.is_explicit, lambda.returns.len())),
        _ => None,
    });
    assert_eq!(lambdas.collect::<Vec<_>>(), [(false, 1), (true, 1)]);
}

#[test]
fn types_keep_their_arguments() {
    let body = &bodies("a.B<? super C[]>.D<E> f = x.<F, G>g(new H<>());")[0];
    let shape: Vec<_> = body.member.ty.segments().map(|it| it.1.map(<[_]>::len)).collect();
    assert_eq!(shape, [None, Some(1), Some(1)]);
    assert_eq!(body.type_arguments(body.code.initializer.unwrap()).count(), 2);
    assert!(body.types.values().any(TypeRef::is_diamond));
}

#[test]
fn annotations_are_grouped_by_what_they_stand_before() {
    let text = "class C { @A @B <@A T> @C a.@A b.@A C<@A ?> f(@A C this, int x, @A int @A ... y) {
        @A int z = (@A int) 1; class L { @A int n; } } }";
    let body = &bodies(text)[0];
    let group = |it: &AnnotationGroup| match it.subject {
        Annotated::Qualifier(_, position) => format!("Qualifier({position})"),
        Annotated::Dimension { inner, .. } => format!("Dimension({inner})"),
        Annotated::Local(local) => body[local].name.name.to_string(),
        subject => format!("{subject:?}×{}", it.annotations.len),
    };
    assert_eq!(
        body.code.annotations.iter().map(group).collect::<Vec<_>>().join(" "),
        "Member×3 TypeParameter×1 Qualifier(1) Type×1 Type×1 Receiver×1 Parameter(1)×1 Dimension(0) z Type×1"
    );
    assert!(body.classes.values().all(|class| class.code[0].annotations.len() == 1));
}

#[test]
fn records_and_enums_have_fields() {
    let file = lower("@A record R(int a, B<C>... b) { R {} } enum E { X, Y(1) {} }");
    let [record, enumeration] = &file.classes[..] else { panic!() };
    let kinds: Vec<_> = record.decl.members.iter().map(|it| it.key.kind).collect();
    assert_eq!(
        kinds,
        [MemberKind::Header, MemberKind::Field, MemberKind::Field, MemberKind::Constructor]
    );
    let constructor = &record.decl.members[3];
    assert!(constructor.modifiers.contains(Modifiers::COMPACT | Modifiers::VARARGS));
    assert_eq!(constructor.parameters[1].ty.dimensions, 1);
    constructor.parameters[1].ty.walk(&mut |ty| assert_eq!(ty.span, constructor.name_span()));
    assert!(enumeration.decl.header.modifiers.contains(Modifiers::SPECIALIZED));
    assert!(
        enumeration.members.iter().all(|it| it.body.as_ref().unwrap().code.initializer.is_some())
    );
}

#[test]
fn a_prologue_is_early_construction() {
    let body = &bodies("class A { A() { class B {} super(); class C {} this(); } }")[0];
    let contexts: Vec<_> = body.classes.values().map(|it| it.context).collect();
    assert_eq!(contexts, [Context::EarlyConstruction, Context::Instance]);
    let call = &body[body.code.constructor_call.unwrap()].kind;
    assert!(matches!(call, ExprKind::ConstructorCall(call) if call.is_super));
}

#[test]
fn a_compact_file_holds_its_classes() {
    let file = crate::lower::lower("class A {} void main() {}", Dialect::Java, 25);
    let classes: Vec<_> = file.classes.iter().map(|it| (it.decl.header.kind, it.parent)).collect();
    assert_eq!(classes, [(ClassKind::Compact, None), (ClassKind::Class, Some(0))]);
}

#[test]
fn modules_and_packages() {
    let file = lower(
        "import module a; @A open module m.n { requires transitive b; uses; provides S with T, U; }",
    );
    assert!(file.header.imports[0].is_module);
    assert_eq!(file.classes[0].decl.header.kind, ClassKind::Unit);
    let module = file.header.module.unwrap();
    assert!(module.is_open && module.name.len() == 2);
    assert!(matches!(
        &module.directives.iter().map(|it| &it.kind).collect::<Vec<_>>()[..],
        [DirectiveKind::Requires { is_transitive: true, .. }, DirectiveKind::Provides { with, .. }]
            if with.len() == 2
    ));
    assert!(lower("@A package p; import q.*;").writes(crate::Name::new("A")));
}

#[test]
fn the_longest_chains_fit_the_stack() {
    let check = || {
        for (first, link) in [
            ("x = \"a\"", "+ \"a\""),
            ("a", ".f()"),
            ("if (a) {}", "else if (a) {}"),
            ("x = a", "? a : a"),
        ] {
            let text =
                format!("void f() {{ {first}{}; }}", link.repeat(slc_syntax::MAX_CHAIN as usize));
            let body = &bodies(&text)[0];
            assert!(!body.has_errors);
            assert_eq!(body.scopes.values().next().unwrap().span.last + 1, lex(&text).len());
        }
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(check).unwrap().join().unwrap();
}
