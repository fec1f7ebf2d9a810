//! Tests of lowering.

mod modern;

use std::sync::Arc;

use slc_syntax::{Dialect, lex};

use crate::hir::*;

fn lower(text: &str) -> LoweredFile {
    super::lower(text, Dialect::Sl, 25)
}

fn bodies(text: &str) -> Vec<Arc<Body>> {
    lower(text).classes.iter().flat_map(|it| &it.members).filter_map(|it| it.body.clone()).collect()
}

#[test]
fn globals_come_first_and_classes_before_their_members() {
    let file = lower(
        "import a.; import a.B;\rclass A { enum E {} int f, g; void f() {} void f(int x) {} }\r\nint n;",
    );
    let classes: Vec<_> = file.classes.iter().map(|it| (it.decl.header.kind, it.parent)).collect();
    assert_eq!(
        classes,
        [(ClassKind::Globals, None), (ClassKind::Class, None), (ClassKind::Enum, Some(1))]
    );
    let keys: Vec<_> = file.classes[1].decl.members.iter().map(|it| it.key.index).collect();
    assert_eq!((keys, file.header.imports.len(), file.lines), (vec![0, 0, 0, 1], 1, 3));
}

#[test]
fn edits_elsewhere_leave_a_body_equal() {
    let edited = bodies("import a.B; class A { int y; /* c */ int f(int x) {\n return x + 1; } }");
    assert_eq!(bodies("class A { int f(int x) { return x + 1; } }"), edited);
}

#[test]
fn names_find_the_nearest_local() {
    let body = &bodies("void f(int[] a) { b = 1; int b = b; for (int a : a) { g(a); } a(); }")[0];
    let local = |expr: &Expr| match expr.kind {
        ExprKind::Name { local, .. } => Some(local.map(|id| id.into_raw().into_u32())),
        _ => None,
    };
    let found: Vec<_> = body.exprs.values().filter_map(local).collect();
    assert_eq!(found, [None, Some(1), Some(0), None, Some(2), None]);
    let redeclared: Vec<_> = body.locals.values().map(|it| it.shadows.is_some()).collect();
    assert_eq!(redeclared, [false, false, true]);
}

#[test]
fn only_constant_shaped_and_sized_fields_are_in_the_outline() {
    let all = bodies("final int a = (@A({1}) int) -B.c + 1, b = f(); int c = 1, d[2];");
    assert_eq!(
        all.iter().map(|it| it.is_in_outline(ClassKind::Globals)).collect::<Vec<_>>(),
        [true, false, false, true]
    );
}

#[test]
fn classes_in_a_body_know_their_context() {
    let body = &bodies(
        "class A { A(int x) { this(new B() { int f(int x) { return x; } }); class C { class D {} } } }",
    )[0];
    let classes: Vec<_> = body.classes.values().map(|it| (it.placement, it.context)).collect();
    assert_eq!(
        classes,
        [
            (Placement::Anonymous, Context::EarlyConstruction),
            (Placement::Local, Context::Instance),
            (Placement::Member, Context::Instance)
        ]
    );
}

#[test]
fn a_syntax_error_marks_only_its_own_body() {
    let all = bodies("class A { void f(List<int t) { g(); } void g() {} }");
    assert_eq!([all[0].has_errors, all[1].has_errors], [true, false]);
    assert_eq!(all[0].member.parameters[0].ty.element, ElementRef::Error);
    let old = super::lower("class A { int f = switch (1) { default -> 1; }; }", Dialect::Java, 8);
    assert_eq!(old.errors.len(), 1);
    assert!(old.classes[0].members[0].body.as_ref().is_some_and(|body| !body.has_errors));
}

#[test]
fn spans_stay_in_the_member_when_any_token_is_lost() {
    let text = "package p; class A extends B { int a[2] = {1}, b; A(ref int x) { super(x.y()); } \
        void f() { for (C c : [1]) try { switch (c) { case 1: new D() { int e = -2; }; } } \
        catch (E | F e) { x = (int) a ? b[0]++ : c instanceof G; } } } \
        @A(b = {@C}) record R<@A T extends U>(@A List<? extends @A T> a) { R { f(x -> B<C>::d); } } \
        enum E { @A X(1) {}, Y; int f = switch (o) { case R(int a, _) when b -> (A & B) c; }; }";
    for range in lex(text).ranges() {
        let (before, after) = (&text[..range.start().into()], &text[range.end().into()..]);
        for file in [lower(before), lower(&format!("{before} {after}"))] {
            for member in file.classes.iter().flat_map(|class| &class.members) {
                for expr in member.body.iter().flat_map(|body| body.exprs.values()) {
                    assert!(expr.span.last <= member.last_token - member.first_token, "{before}");
                }
            }
        }
    }
}
