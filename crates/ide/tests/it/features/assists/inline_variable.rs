use super::refactoring::Examples;

const KIND: &str = "refactor.inline.variable";
const JAVA: Examples = Examples {
    kind: KIND,
    frame: "//- A.java\nimport java.util.*; class A { int count; volatile int flag; int next() { return ++count; } \
        void use(Object o) {} void use(String s) {} void two(int a, int b) {} \
        void f(int n, String s, int[] items, List<Integer> list, Integer box) { … } }",
};
const SL: Examples = Examples { kind: KIND, frame: "void inc(ref int a) { a++; } …" };

#[test]
fn replaces_each_use() {
    JAVA.give(&[
        ("int $0x = n + 1; two(x, 2 * x);", "{ two(n + 1, 2 * (n + 1)); }"),
        ("int x = next(); two(n, x$0);", "{ two(n, next()); }"),
        ("int $0x = n - 1; use(x - x);", "use(n - 1 - (n - 1));"),
        ("int $0x = -n; two(1-x, -x);", "two(1- -n, -(-n));"),
        ("int $0x = (n + 1); use(x);", "use(n + 1);"),
        ("String $0x = n > 0 ? s : \"\"; x.length();", "(n > 0 ? s : \"\").length();"),
        ("int[] $0x = new int[2]; use(x[0]);", "use((new int[2])[0]);"),
        ("int[] $0x = {1}; use(x);", "use(new int[] {1});"),
        ("int a = 1, $0x = 2, b = x; use(a + b);", "int a = 1, b = 2;"),
        ("int $0x = 2, b = x;", "int b = 2;"),
        (
            "for (int i = 0, $0x = s.length(); i < x; i++) next();",
            "for (int i = 0; i < s.length(); i++)",
        ),
        ("int $0x = n * 2; next(); Runnable r = () -> use(x);", "() -> use(n * 2);"),
        ("int $0x = items.length; if (x > 0) use(x);", "if (items.length > 0) use(items.length);"),
        ("switch (n) { case 1: int $0x = next(); use(x); }", "case 1: use(next());"),
        (
            "List<String> $0x = new ArrayList<String>(); x.size();",
            "{ new ArrayList<String>().size(); }",
        ),
        ("int $0x = n; missing(); use(x);", "missing(); use(n);"),
    ]);
}

#[test]
fn keeps_conversions_and_overloads() {
    JAVA.give(&[
        ("long $0x = 1; use(x << 40);", "use(1L << 40);"),
        ("double $0x = n; use(x / 2);", "use((double) n / 2);"),
        ("long $0x = n; long y = x;", "long y = n;"),
        ("char $0x = 65; use(s + x);", "use(s + (char) 65);"),
        ("Integer $0x = n; list.remove(x);", "list.remove((Integer) n);"),
        ("int $0x = box; list.remove(x);", "list.remove((int) box);"),
        ("Object $0x = s; use(x); list.contains(x);", "use((Object) s); list.contains(s);"),
        ("Object $0x = new String[0]; Arrays.asList(x);", "Arrays.asList((Object) new String[0]);"),
        ("String $0x = null; x.length();", "((String) null).length();"),
        ("Runnable $0x = () -> next(); x.run();", "((Runnable) () -> next()).run();"),
        ("Runnable $0x = this::next; new Thread(x);", "new Thread(this::next);"),
        (
            "List<String> $0x = new ArrayList<>(); x.get(0).length();",
            "new ArrayList<String>().get(0).length();",
        ),
    ]);
}

#[test]
fn refuses_to_change_behaviour() {
    JAVA.refuse(&[
        ("int $0x = next(); two(x, x);", "side effects, and would run 2 times"),
        ("int[] $0x = {1}; x[0] = 2; use(x);", "new object"),
        ("int $0x = flag; two(x, x);", "2 times"),
        ("int $0x = next(); two(count, x);", "may change what `count` uses"),
        ("int $0x = count; next(); use(x);", "`next();` may change the value of `count`"),
        ("int $0x = n; n++; use(x);", "may change the value"),
        ("int $0x = items[0]; items[n] = 1; use(x);", "may change the value"),
        ("int $0x = n; while (count < 9) { use(x); n++; }", "may change the value"),
        ("int $0x = next(); while (n > 0) use(x);", "many times"),
        ("int $0x = next(); if (n > 0) use(x);", "`n > 0` decides"),
        ("int $0x = 1 / n; if (n > 0) return; use(x);", "decides whether it runs"),
        ("int $0x = box; if (n > 0) two(x, 0);", "may throw"),
        ("int $0x = 1 / n; count = 2; use(x);", "one may throw"),
        ("int $0x = 1 / n; try { use(x); } catch (RuntimeException e) {}", "edge of `try"),
        ("int $0x = count; synchronized (this) { use(x); }", "may change the value"),
        ("int $0x = count; Runnable r = () -> use(x);", "another value when"),
        ("n++; int $0x = n; Runnable r = () -> use(x);", "another value when"),
        (
            "int $0x = count; int count = 2; two(x, count);",
            "`count` on line 1 would refer to something else",
        ),
        ("A $0x = this; new A() { int k = x.next(); };", "`this` on line 1 would refer"),
        (
            "int $0x = n; new Object() { int g(int n) { return x; } };",
            "would refer to something else",
        ),
        ("String $0x = \"a\"; use(x + \"b\" == \"ab\");", "`==` could tell"),
        ("Integer $0x = 1000; use(x == x);", "new object"),
        ("String $0x = s + n; Object a = x, b = x; use(a == b);", "new object"),
        ("boolean $0x = true; while (x) next(); next();", "would not compile"),
        ("Byte $0x = 1; list.stream().map(v -> { return x; });", "would not compile"),
        ("int $0x = 1; x++; use(x);", "`x` is changed by `x++`"),
        ("int $0x; x = 1; use(x);", "no initialiser"),
        ("use($0n);", "no initialiser"),
        ("int $0x = next();", "never used"),
        ("try (var $0x = new Scanner(s)) { use(x); }", "resource"),
        ("@SuppressWarnings(\"all\") int $0x = n; use(x);", "would be lost"),
    ]);
}

#[test]
fn minds_the_additions_of_sl() {
    SL.give(&[
        ("int f() { var $0x = [1, 2]; return x[0]; }", "return ([1, 2])[0];"),
        ("int f() { static int $0x = 3; return x; }", "{ return 3; }"),
    ]);
    SL.refuse(&[
        ("int f() { int $0x = 1; inc(ref x); return x; }", "changed by `ref x`"),
        ("int f(int n) { int $0x = n; inc(ref n); return x; }", "may change the value"),
        ("int f(ref int a, ref int b) { int $0x = a; b = 0; return x; }", "may change the value"),
        ("int f() { int $0x[2] = {1}; return x[1]; }", "sized array"),
    ]);
}

#[test]
fn keeps_the_layout() {
    JAVA.lay_out(
        "class A {\n  int f(int n) {\n    // Why.\n    int $0x = // Twice.\n        n\n        * 2;\n    if (n > 0) {\n      return x;\n    }\n    return 0;\n  }\n}\n",
        "class A {\n  int f(int n) {\n    // Why.\n    // Twice.\n    if (n > 0) {\n      return n\n          * 2;\n    }\n    return 0;\n  }\n}\n",
    );
}
