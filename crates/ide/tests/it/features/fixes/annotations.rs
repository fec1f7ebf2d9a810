//! Fixes for annotations and their interfaces.

use super::{Fixture, assert_fixes, assert_not_offered, fixes};

#[test]
fn repeats() {
    assert_fixes(&[
        (
            "//- A.java\n@T @T class A {}\n//- T.java\nimport java.lang.annotation.*;\n\n@Target(ElementType.TYPE)\n@Retention(RetentionPolicy.RUNTIME)\n@interface T {\n}\n",
            "Make `@T` repeatable",
            "@Repeatable(T.Container.class)\n@Target(ElementType.TYPE)\n@Retention(RetentionPolicy.RUNTIME)\n@interface T {\n    @Retention(RetentionPolicy.RUNTIME)\n    @Target(ElementType.TYPE)\n    @interface Container {\n        T[] value();\n    }\n}",
        ),
        (
            "//- A.java\n@Deprecated @Deprecated class A {}",
            "Remove `@Deprecated`",
            "@Deprecated class A",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Repeatable(All.class) @interface A {} @interface All {}",
            "Declare `value()` in `@All`",
            "A[] value();",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Repeatable(All.class) @interface A {} @interface All { A[] value(); int n(); }",
            "Give `n` a default",
            "int n() default 0;",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Inherited @Repeatable(All.class) @interface A {} @interface All { A[] value(); }",
            "Give `@All` the `@Inherited` of `@A`",
            "@Inherited @interface All",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Repeatable(All.class) @interface A {} @Retention(RetentionPolicy.SOURCE) @interface All { A[] value(); }",
            "Give `@All` the `@Retention` of `@A`",
            "{} @interface All",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Target({ElementType.TYPE, ElementType.FIELD}) @Repeatable(All.class) @interface A {} @Target(ElementType.METHOD) @interface All { A[] value(); }",
            "Give `@All` the `@Target` of `@A`",
            "@Target({ElementType.TYPE, ElementType.FIELD}) @interface All",
        ),
    ]);
    assert_not_offered(&[("@Deprecated @Deprecated class A {}", "repeatable")]);
}

#[test]
fn places() {
    assert_fixes(&[
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Target(ElementType.TYPE_USE) @interface U {} class A { @Deprecated @U java.lang.String s; }",
            "Move `@U` to `String`",
            "@Deprecated java.lang.@U String s;",
        ),
        (
            "//- A.java\nimport java.lang.annotation.*;\n@Target(ElementType.TYPE_USE) @interface U {} class A { java.util.List<@U Thread.State> all; }",
            "Move `@U` to `State`",
            "<Thread.@U State>",
        ),
        (
            "//- A.java\nclass A { static <T> T f(T... all) { return all[all.length - 1]; } }",
            "Add `@SafeVarargs`",
            "@SafeVarargs static <T>",
        ),
    ]);
}

#[test]
fn varargs_that_escape_are_not_marked_safe() {
    for body in ["Object[] other = all;", "all[0] = null;", "f(all);"] {
        let mut at =
            Fixture::new(&format!("class A {{ static <T> void f(T... all) {{ {body} }} }}"));
        assert!(fixes(&mut at).iter().all(|it| !it.title.contains("SafeVarargs")), "{body}");
    }
}
