//! Fixes for the errors of flow analysis.

use super::{assert_fixes, assert_not_offered};

#[test]
fn exceptions() {
    assert_fixes(&[
        (
            "class A { void f(java.io.Reader r) { r.read(); } }",
            "Add `throws IOException` to `f`",
            "import java.io.IOException;",
        ),
        (
            "void f() throws Error { Thread.sleep(1); }",
            "Add `throws InterruptedException` to `f`",
            "throws Error, InterruptedException {",
        ),
        (
            "void f(int e) {\n  Thread.sleep(1); // why\n}",
            "Catch `InterruptedException` with `try`",
            "  try {\n    Thread.sleep(1);\n  } catch (InterruptedException e2) {\n    throw new RuntimeException(e2);\n  } // why\n",
        ),
        (
            "int f(java.io.Reader r) {\n  final var n = r.read();\n  return n;\n}",
            "Catch `IOException` with `try`",
            "  final int n;\n  try {\n    n = r.read();\n  }",
        ),
        (
            "Runnable r = () -> Thread.sleep(1);",
            "Catch `InterruptedException` with `try`",
            "() -> {\n    try {\n        Thread.sleep(1);",
        ),
        (
            "void f(AutoCloseable c) {\n  try (c) {\n  } finally {\n  }\n}",
            "Add a `catch` for `Exception`",
            "  } catch (Exception e) {\n    throw new RuntimeException(e);\n  } finally",
        ),
        (
            "void f() {\n  Thread.sleep(\"\"\"\n    a\n   \"\"\".length());\n}",
            "Catch `InterruptedException` with `try`",
            "    Thread.sleep(\"\"\"\n    a\n   \"\"\".length());",
        ),
        (
            "void f() {\n  try {\n    f();\n  } catch (java.io.IOException e) {\n  }\n}",
            "Remove the `catch` of `java.io.IOException`",
            "{\n  f();\n}",
        ),
        (
            "java.util.function.Function<java.io.Reader, Object> f = java.io.Reader::read;",
            "Catch `IOException` in a lambda",
            "reader -> {\n    try {\n        return reader.read();",
        ),
        (
            "class A {\n  static final int n = System.in.read();\n}",
            "Catch `IOException` with `try`",
            "  static final int n;\n\n  static {\n    try {\n      n = System",
        ),
        ("Runnable r = System.in::read;", "Catch `IOException` in a lambda", "System.in.read();"),
        ("void f() { try {} catch (Error | Throwable e) {} }", "Remove `Error`", "(Throwable e)"),
        (
            "void f() { try {} catch (Throwable t) {} catch (Error e) { f(); } }",
            "Move the `catch` of `Error` up",
            "catch (Error e) { f(); } catch (Throwable t) {} }",
        ),
    ]);
    assert_not_offered(&[
        ("class A implements Runnable { public void run() { Thread.sleep(1); } }", "throws"),
        ("void f() { Runnable r = () -> { Thread.sleep(1); }; }", "throws"),
        ("class B { B() throws Exception {} } class A extends B { A() { super(); } }", "try"),
        ("java.io.Reader open() { return null; } Runnable r = open()::read;", "lambda"),
        ("java.io.Reader in; Runnable r = in::read;", "lambda"),
        ("void f(java.io.Reader in) { Runnable r = in::read; in = null; }", "lambda"),
    ]);
}

#[test]
fn cases() {
    assert_fixes(&[
        (
            "enum E { A, B, C }\nint f(E e) {\n  return switch (e) {\n    case A -> 1;\n  };\n}",
            "Add the cases `B, C`",
            "1;\n    case B -> throw new UnsupportedOperationException();\n    case C -> throw",
        ),
        (
            "//- A.sl\nvoid f(p.S s, int in) {\n  switch (s) {\n    case p.S.A a:\n      f(a, 1);\n  }\n}\n\
             //- p/S.sl\npackage p; public sealed interface S { record A() implements S {} record In() implements S {} }",
            "Add `case S.In in2`",
            "      break;\n    case S.In in2:\n      throw",
        ),
        (
            "int f(int n) { return switch (n) { case 1 -> 1; }; }",
            "Add a `default` case",
            "default -> throw",
        ),
        (
            "int f(int n) { return switch (n) { case 1 -> 1; default -> { f(1); } }; }",
            "End the case with `throw`",
            "throw new",
        ),
        (
            "void f(Object o) {\n  switch (o) {\n    case Object p -> {}\n    case Long n -> {}\n  }\n}",
            "Move `Long n` up",
            "{\n    case Long n -> {}\n    case Object p -> {}\n  }",
        ),
    ]);
}

#[test]
fn values() {
    assert_fixes(&[
        ("int f() {\n  f();\n}", "End `f` with `return 0;`", "  f();\n  return 0;\n}"),
        (
            "java.util.function.BooleanSupplier s = () -> { if (1 > 2) return true; };",
            "End the lambda with `return false;`",
            "return false;",
        ),
        (
            "int f() { int n = 1; Runnable r = () -> n++; return n; }",
            "Keep `n` in an array of one element",
            "int[] n = {1}; Runnable r = () -> n[0]++; return n[0];",
        ),
        ("int f() { int n; return n; }", "Initialise `n` to `0`", "int n = 0;"),
        ("class A { static final string s; }", "Initialise `s` to `null`", "s = null;"),
        (
            "class A {\n  final int n;\n  A(int n) {\n  }\n}",
            "Assign `n` in the constructor",
            "    this.n = n;\n  }",
        ),
        ("class A { int n; void f() { int n = n; } }", "Change to `this.n`", "= this.n;"),
        (
            "void f(int n) {\n  n++;\n  Runnable r = () -> f(n + n);\n}",
            "Copy `n` to `nCopy`, and use that",
            "  int nCopy = n;\n  Runnable r = () -> f(nCopy + nCopy);",
        ),
        ("void f() {\n  return;\n  f();\n  f();\n}", "Remove `f(); f();`", "  return;\n}"),
    ]);
    assert_not_offered(&[
        ("int f(boolean b) { final int n; if (b) n = 1; return n; }", "Initialise"),
        ("void f(int n) { Runnable r = () -> n++; }", "Copy"),
        ("void f(int n, Runnable r) { f(n = 5, () -> f(n, r)); }", "Copy"),
        ("void f(int n) { for (int i = 0; i < n; i++) new Thread(() -> f(i)); }", "array"),
        ("void f(int n) { f(late); int late = 1; }", "Remove"),
    ]);
}
