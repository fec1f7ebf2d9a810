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
