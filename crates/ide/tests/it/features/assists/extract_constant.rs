use super::refactoring::Examples;

const KIND: &str = "refactor.extract.constant";
const JAVA: Examples =
    Examples { kind: KIND, frame: "//- A.java\nimport java.util.*; import java.util.regex.*; …" };
const SL: Examples = Examples { kind: KIND, frame: "…" };

#[test]
fn declares_a_field() {
    JAVA.give(&[
        ("class A { String f() { return [|\"The file is not found\"|]; } }", "{ private static final String FILE_IS_NOT_FOUND = … return FILE_IS_NOT_FOUND;"),
        ("class A { void f(int timeout) { f(3$00); } }", "int TIMEOUT = 30; … f(TIMEOUT)"),
        ("class A { static final int K = 1; int size = [|K * 8|]; }", "K = 1; private static final int DEFAULT_SIZE = K * 8; int size = DEFAULT_SIZE;"),
        ("class A { static final int K = [|2|] + 1, L = 3; }", "VALUE = 2; static final int K = VALUE + 1"),
        ("class A { int f() { return [|K + 1|]; } static final int K = 1; }", "K = 1; private static final int SUM = K + 1;"),
        ("class B { int VALUE; } class A extends B { int f() { return 1 + [|2|]; } }", "int VALUE2 = 2;"),
        ("interface A { default long f() { return [|1L << 40|]; } }", "{ long RESULT = 1L << 40;"),
        ("interface A { default int f() { return [|1|]; } }\n//- B.java\nclass B { int RESULT; class C implements A { int n = RESULT; } }", "int RESULT2 = 1;"),
        ("class A { void f() { for (int i = [|1|]; ; i++) {} } }", "int i = INITIAL_I;"),
        ("enum A { X([|5|]); A(int weight) {} }", "X(A.WEIGHT); private static final int WEIGHT = 5;"),
        ("class A { @SuppressWarnings([|\"unused\"|]) void f() {} }", "String UNUSED = \"unused\"; @SuppressWarnings(UNUSED)"),
        ("class A { void f(int n) { switch (n) { case [|1|]: } } }", "case VALUE:"),
        ("class A { Object o = new Object() { int f() { return [|7|]; } }; }", "class A { private static final int RESULT = 7;"),
        ("class A { static final Object O = f(); static Object f() { return [|Pattern.compile(\"a\")|]; } }", "Pattern PATTERN = Pattern.compile(\"a\"); static final Object O"),
        ("class A { List<String> f() { return [|List.of(\"a\")|]; } }", "List<String> LIST = List.of(\"a\");"),
        ("class A { void f(List<String> l) { l.removeIf([|x -> x.isEmpty()|]); } }", "Predicate<String> FILTER = x -> x.isEmpty();"),
    ]);
    SL.give(&[(
        "int f() { int b[[|4 * 8|]]; return b.length; }",
        "final int B_SIZE = 4 * 8; int f() { int b[B_SIZE];",
    )]);
}

#[test]
fn refuses_a_value_that_is_not_fixed() {
    let in_method = Examples {
        kind: KIND,
        frame: "//- A.java\nimport java.util.*; class B { static final Object O = new A<>(); } \
            class A<T> { int field; static int count; static int next() { return ++count; } Object f(int n) { … } }",
    };
    in_method.refuse(&[
        ("return [|n + 1|];", "`n` is a local variable"),
        ("return [|field + 1|];", "`field` needs an object"),
        ("return [|hashCode()|];", "needs an object"),
        ("return [|count + 1|];", "another value each time"),
        ("return [|System.out|];", "another value each time"),
        ("return [|next()|];", "side effects"),
        ("return [|Math.random()|];", "side effects"),
        ("return [|new ArrayList<String>()|];", "would be shared"),
        ("return [|new int[] {1}|];", "would be shared"),
        ("return [|1 / 0|];", "may throw"),
        ("try { return [|Integer.parseInt(\"x\")|]; } finally {}", "may throw"),
        ("return [|B.O == null|];", "no value yet"),
        ("return [|(T) null|];", "would not compile"),
    ]);
    JAVA.refuse(&[("enum A { X; Object f() { return [|List.of(1)|]; } }", "enum's constants")]);
}

#[test]
fn keeps_the_layout() {
    JAVA.lay_out(
        "class A {\n  /** Doc. */\n  int f(int limit) {\n    return f([|10|]);\n  }\n}\n",
        "class A {\n  private static final int LIMIT = 10;\n\n  /** Doc. */\n  int f(int limit) {\n    return f(LIMIT);\n  }\n}\n",
    );
}
