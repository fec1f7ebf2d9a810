//! Fixes for what people write when they come from other languages.

use super::{assert_fixes, assert_not_offered};

fn in_method(code: &str) -> String {
    format!(
        "//- A.java\nimport java.util.*; class A {{ void f(int n, String s, List<String> list) {{ {code} }} }}"
    )
}

#[test]
fn statements_and_operators() {
    let cases = [
        ("if (!n) n++;", "Change to `n == 0`", "if (n == 0)"),
        ("s = \"\" + !n;", "Change to `(n == 0)`", "\"\" + (n == 0);"),
        ("if (!s) n++;", "Change to `s.isEmpty()`", "if (s.isEmpty())"),
        ("if (s) n++;", "Change to `s != null`", "if (s != null)"),
        ("while (list) n++;", "Change to `!list.isEmpty()`", "while (!list.isEmpty())"),
        ("list[n] = s;", "Change to `list.set(n, s)`", "{ list.set(n, s); }"),
        ("list = new List<>();", "Change to `ArrayList`", "new ArrayList<>()"),
        ("n = n; n++;", "Remove `n = n;`", "{ n++; }"),
        ("for (char c : s) n++;", "Change to `s.toCharArray()`", ": s.toCharArray())"),
        (
            "if (s < \"a\") n++;",
            "Change to `s.compareTo(\"a\") < 0`",
            "if (s.compareTo(\"a\") < 0)",
        ),
        ("if (s.charAt(0) == \"a\") n++;", "Change to `'a'`", "== 'a')"),
        ("s = n.toString();", "Change to `String.valueOf(n)`", "s = String.valueOf(n);"),
        ("if (!n.equals(2)) n++;", "Change to `(n == 2)`", "if (!(n == 2))"),
        (
            "cout << \"a\" << n + 1 << endl;",
            "Change to `System.out.println(\"a\" + (n + 1))`",
            "(n + 1));",
        ),
        ("list = ArrayList<>();", "Insert `new`", "= new ArrayList<>();"),
        ("list = ArrayList<String>();", "Insert `new`", "= new ArrayList<String>();"),
        ("int[] all = int[n];", "Insert `new`", "= new int[n];"),
        ("raise new Error();", "Change to `throw`", "throw new Error();"),
        ("foreach (String t : list) n++;", "Change to `for`", "for (String t : list)"),
        ("foreach (var t in list) n++;", "Change to `for (var t :`", "for (var t : list)"),
        ("lock (s) { n++; }", "Change to `synchronized`", "synchronized (s)"),
        ("if (n == 1 || == 2) n++;", "Insert `n`", "n == 1 || n == 2"),
        ("if (n > 1) && (n < 5) n++;", "Change to `((n > 1) && (n < 5))`", "(n < 5)) n++;"),
        ("int my count = 2;", "Change to `myCount`", "int myCount = 2;"),
        ("double d = n ** 2;", "Change to `Math.pow(n, 2)`", "d = Math.pow(n, 2);"),
        ("Object o = s as Object;", "Change to `(Object) s`", "o = (Object) s;"),
        ("if (s is None) n++;", "Change to `== null`", "if (s == null)"),
    ];
    for (code, title, expected) in cases {
        assert_fixes(&[(&in_method(code), title, expected)]);
    }
}

#[test]
fn expressions_that_the_types_decide() {
    let cases = [
        ("n = int(s);", "Integer.parseInt(s)"),
        ("n = int(2.5);", "(int) 2.5"),
        ("n = int(n / 2.0);", "(int) (n / 2.0)"),
        ("int[,] grid = new int[3, n];", "int[][] grid = new int[3][n]"),
        ("var grid = new int[1, Math.max(n, 2), 3];", "int[1][Math.max(n, 2)][3]"),
        ("s = s ?? \"a\";", "s != null ? s :"),
        ("s = s?.trim();", "s == null ? null : s.trim()"),
        ("list?.clear();", "if (list != null) list.clear()"),
        ("if (s equals \"a\") n++;", "s.equals(\"a\")"),
        ("if (s.trim() in list) n++;", "list.contains(s.trim())"),
        ("var m = Map.of(1, 2); if (n not in m) n++;", "!m.containsKey(n)"),
        ("s = s[1:n];", "s.substring(1, n)"),
        ("list = list[1:];", "list.subList(1, list.size())"),
        ("s = $\"n is {n + 1}!\";", "\"n is \" + (n + 1) + \"!\""),
        ("s = f\"{n}{n}\";", "\"\" + n + n"),
        ("s = n + `${n} $`;", "(n + \" $\")"),
        ("n = `a${s}`.length();", "(\"a\" + s)"),
        ("s = \"say \"hi\" now\";", "\"say \\\"hi\\\" now\""),
        ("s = \"say \"s\" now\";", "\"say \" + s + \" now\""),
        ("list.forEach(function(t) { t.length(); });", "t ->"),
        ("n = if (n > 0) n else -n;", "n > 0 ? n : -n"),
        ("n = 1 if n > 0 else 2;", "n > 0 ? 1 : 2"),
        ("for (i in range(n)) { s += i; }", "(int i = 0; i < n; i++)"),
        ("for i in range(1, n) { s += i; }", "(int i = 1; i < n; i++)"),
        ("print \"a\" + n;", "System.out.println(\"a\" + n)"),
        ("int *p = null;", "int[] p"),
        ("n = len(s);", "s.length()"),
        ("n = len(list);", "list.size()"),
        ("n = len(s.split(\"\"));", "s.split(\"\").length"),
        ("n = strlen(s + n);", "(s + n).length()"),
        ("n = strcmp(s, \"a\");", "s.compareTo(\"a\")"),
        ("if (!isinstance(list, RandomAccess)) n++;", "(list instanceof RandomAccess)"),
    ];
    for (code, java) in cases {
        assert_fixes(&[(&in_method(code), &format!("Change to `{java}`"), java)]);
    }
}

#[test]
fn what_c_needs_and_java_does_not() {
    assert_fixes(&[
        (
            "//- A.java\n// A.\n#include <stdio.h>\nclass A {}",
            "Remove `#include <stdio.h>`",
            "// A.\nclass A {}",
        ),
        (
            "//- A.java\n#pragma once // Why.\nclass A {}",
            "Remove `#pragma once`",
            "// Why.\nclass A {}",
        ),
        (
            "//- A.java\nusing namespace std;\nclass A {}",
            "Remove `using namespace std;`",
            "class A {}",
        ),
        (
            "//- A.java\nusing java.util.List;\nclass A { List<A> all; }",
            "Change to `import`",
            "import java.util.List;",
        ),
        (
            "//- A.java\n#define MAX -10 // Why.\nclass A {\n  int n = MAX;\n}",
            "Declare the constant `MAX`",
            "{\n  static final int MAX = -10; // Why.\n",
        ),
        (
            "//- A.java\n#define NAME \"a\"\nvoid main() { IO.println(NAME); }",
            "Declare the constant `NAME`",
            "final String NAME = \"a\";\nvoid",
        ),
        (
            "//- A.java\nclass A { void f(A a) { delete a; f(a); } }",
            "Remove `delete a;`",
            "{ f(a); }",
        ),
        (
            "//- A.java\nclass A { void f(int[] a) { if (a != null) delete[] a; } }",
            "Remove `delete[] a;`",
            "null) {}",
        ),
        (
            "//- A.java\nclass A { void f(A a) { free(a); f(a); } }",
            "Remove `free(a);`",
            "{ f(a); }",
        ),
        (
            "//- A.java\nclass A {\n  int a;\npublic:\n  static int b;\n  private int c;\n  A() {}\n}",
            "Write `public` before each member",
            "{\n  int a;\n  public static int b;\n  private int c;\n  public A() {}\n}",
        ),
        (
            "//- A.java\nimport java.io.*; class A { void f() { Console.WriteLine(1); } }",
            "Change to `System.out.println`",
            "{ System.out.println(1); }",
        ),
    ]);
}

#[test]
fn default_values_become_overloads() {
    assert_fixes(&[
        (
            "//- A.java\nclass A {\n  A(int n = 1) {}\n}",
            "Add an overload that passes the value",
            "  A(int n) {}\n\n  A() {\n    this(1);\n  }\n}",
        ),
        (
            "//- A.java\nclass A {\n  static int f(java.util.Map<A, A> m, int b = Math.max(1, 2), String c = \"\") throws Exception { return b; }\n}",
            "Add overloads that pass the values",
            "  static int f(java.util.Map<A, A> m, int b) throws Exception {\n    return f(m, b, \"\");\n  }\n}",
        ),
    ]);
    assert_not_offered(&[
        ("//- A.java\nclass A { void f(int a = 1, int b) {} }", "overload"),
        ("//- A.java\nclass A { void f(int a = 1) {} void f() {} }", "overload"),
    ]);
}

#[test]
fn declarations() {
    assert_fixes(&[
        (
            "//- A.java\nclass A { public void static f() {} }",
            "Change to `static void`",
            "public static void f()",
        ),
        (
            "//- A.java\nimport java.util;\nclass A { List<A> all; }",
            "Change to `java.util.*`",
            "import java.util.*;",
        ),
        ("//- A.java\nclass A {}\n}", "Remove `}`", "class A {}"),
        ("//- A.java\nprivate void main() {}", "Remove `private` from `main`", "void main() {}"),
        (
            "//- A.java\nclass A {\r\n\tint n;\r\n}\r\n\r\n// Why.\r\nvoid f() {\r\n\tn++;\r\n}\r\n",
            "Move `f` into `A`",
            "\tint n;\r\n\r\n\t// Why.\r\n\tvoid f() {\r\n\t\tn++;\r\n\t}\r\n}\r\n",
        ),
        (
            "//- A.java\nclass A implements Comparable<A> { public int compareTo(Object o) { return 0; } }",
            "Change to `compareTo(A)`",
            "compareTo(A o)",
        ),
    ]);
}

#[test]
fn none_that_would_mean_something_else() {
    for (code, word) in [
        ("if (s) n++;", "parseBoolean"),
        ("n = int(s);", "(int)"),
        ("n = int(2.5);", "parseInt"),
        ("n = n ?? 1;", "null"),
        ("s = s.trim() ?? s;", "null"),
        ("s = s + s?.trim();", "null"),
        ("if (n > 0) list?.clear(); else n++;", "null"),
        ("s = s[1:-1];", "substring"),
        ("s = s[1:2];", "subList"),
        ("s = f\"{n:3}\";", "+"),
        ("s = \"say \"hi\" now\";", "+"),
        ("if (s + s in list) n++;", "contains"),
        ("for (i in range(n, 0, -1)) {}", "int i"),
        ("s = `\\${n}`;", "+"),
        ("n = len(n);", "length"),
        ("free(list.removeLast());", "Remove"),
        ("s = list[n] = s;", "set"),
        ("list[n] += s;", "set"),
        ("cout << n << n;", "print"),
        ("double d = s.length() ** 2;", "pow"),
        ("double d = n ** list.size();", "pow"),
        ("for (char c : s + s) n++;", "toCharArray"),
    ] {
        assert_not_offered(&[(&in_method(code), word)]);
    }
}
