use super::refactoring::Examples;

const KIND: &str = "refactor.extract.function";
const JAVA: Examples = Examples {
    kind: KIND,
    frame: "//- A.java\nimport java.io.*; import java.util.*; class A { int count; void use(Object o) {} … }",
};
const SL: Examples = Examples { kind: KIND, frame: "void inc(ref int a) { a++; } …" };

#[test]
fn passes_what_the_code_reads_and_returns_what_is_needed() {
    JAVA.give(&[
        ("int f(int a, int b) { return 2 * ([|b + a|]); }", "return 2 * computeSum(a, b); } private int computeSum(int a, int b) { return b + a; }"),
        ("static void f(String text) { [|System.out.println(text);|] }", "printText(text); } private static void printText(String text)"),
        ("int f(int n) { [|int total = n; total *= 2;|] return total; }", "int total = computeTotal(n); … total *= 2; return total; }"),
        ("void f(List<A> items, A one) { [|items.add(null); items.add(one);|] }", "addItems(items, one);"),
        ("Object f() { [|int k = count;|] return new Object() { int g() { return k; } }; }", "int k = computeK();"),
        ("int f(int sum, int n) { [|sum += n;|] return sum; }", "sum = updateSum(sum, n);"),
        ("int f(int n) { int x = 0; [|if (n > 0) x = 1;|] return x; }", "x = updateX(n, x);"),
        ("int f(int n) { int x; [|if (n > 0) x = 1; else x = 2;|] return x; }", "x = computeX(n); … (int n) { int x; if"),
        ("void f(int n) { [|n++; use(n);|] }", "{ doUse(n); }"),
        ("void f(int n) { while (count < 9) { [|use(n); n++;|] } }", "n = updateN(n);"),
        ("int f() { [|int a = 1, b = 2;|] b = 3; return a + b; }", "int b; int a = computeA(); b = 3;"),
        ("void f(int a, int b) { if (a > 0) { [|a++; b++;|] use(a); } else use(b); }", "a = updateA(a, b);"),
        ("int f(Object o) { [|if (!(o instanceof String s)) throw new Error();|] return s.length(); }", "String s = computeS(o);"),
        ("record R(int n) { R { [|n = Math.abs(n);|] } }", "n = updateN(n);"),
        ("void f(int n) { if (n > 0) [|count++|]; }", "if (n > 0) updateCount();"),
        ("void f(int n) { int[] a = [|{n}|]; }", "return new int[] {n};"),
        ("void f(int n) { Runnable r = () -> [|use(n)|]; }", "() -> doUse(n); … private void doUse(int n) { use(n); }"),
        ("int f(int n) { return switch (n) { default -> [|n + 1;|] }; }", "default -> computeSum(n);"),
        ("void f(int size) { [|if (size < 0) throw new Error();|] }", "checkSize(size);"),
        ("void f(int n) { [|use(n);|] missing(); }", "doUse(n); missing();"),
        ("void f(int n) { try { [|n = Integer.parseInt(\"\");|] } catch (Exception e) {} use(n); }", "n = computeN();"),
    ]);
}

#[test]
fn declares_exceptions_and_type_variables() {
    JAVA.give(&[
        (
            "void f(Reader in) throws Exception { [|in.read(); new FileReader(\"\");|] }",
            "(Reader in) throws IOException {",
        ),
        (
            "void f(Reader in) { [|try { in.read(); } catch (IOException e) {}|] }",
            "(Reader in) { try",
        ),
        (
            "<K, T extends Comparable<T>, U extends T> void f(K k, U item) { [|use(item);|] }",
            "private <T extends Comparable<T>, U extends T> void useItem(U item)",
        ),
        (
            "<T> int f() { return [|new ArrayList<T>()|].size(); }",
            "private <T> ArrayList<T> createArrayList()",
        ),
        (
            "<T> void f(Object o) { T t = [|new ArrayList<T>()|].get(0); }",
            "this.<T>createArrayList().get(0)",
        ),
        (
            "@SuppressWarnings(\"unchecked\") <T> T f(Object o) { return [|(T) o|]; }",
            "@SuppressWarnings(\"unchecked\") private <T> T",
        ),
    ]);
}

#[test]
fn suits_its_place() {
    JAVA.give(&[
        (
            "A(int n) {} A(long n) { this([|(int) n + 1|]); }",
            "private static int computeSum(long n)",
        ),
        (
            "class B<T> { B(int n) {} B(List<T> l) { this([|l.size()|]); } }",
            "private static <T> int getSize(List<T> l)",
        ),
        (
            "int a = [|count + 1|], b; int c; void g() {}",
            "int c; private int computeSum() { return count + 1; } void g",
        ),
        (
            "interface I { default int f(int n) { return [|n + 1|]; } }",
            "private int computeSum(int n)",
        ),
        ("enum E { X([|1 + 2|]), Y(0); E(int n) {} }", "Y(0); private static int computeSum()"),
        (
            "void f(int n) { new Object() { int g(int m) { return [|n + m|]; } }; }",
            "private int computeSum(int m) { return n + m; } };",
        ),
        ("void computeSum() {} int f(int n) { return [|n + 1|]; }", "return computeSum2(n);"),
    ]);
}

#[test]
fn follows_returns() {
    JAVA.give(&[
        (
            "long f(int n) { [|if (n > 0) return 1; return n * 2;|] }",
            "return computeProduct(n); } private long",
        ),
        (
            "void f(int n) { if (n > 0) { [|count++; return;|] } use(n); }",
            "{ updateCount(); return; }",
        ),
        ("void f(int n) { use(n); [|if (n > 0) return; count++;|] }", "use(n); updateCount(n); }"),
        ("int f(int n) { [|throw new Error();|] }", "return rejectState();"),
        (
            "void f() { Comparator<String> c = (a, b) -> { [|return a.length();|] }; }",
            "private int getLength(String a)",
        ),
        ("void f(int n) { [|while (true) { if (n++ > 3) break; }|] }", "updateN(n);"),
    ]);
}

#[test]
fn refuses_to_change_behaviour() {
    JAVA.refuse(&[
        ("int f(int a, int b) { [|a++; b++;|] return a + b; }", "needs `a` and `b`"),
        (
            "void f(int a, int b) { for (;;) { if (a > b) break; [|a++; b--;|] } }",
            "needs `a` and `b`",
        ),
        ("int f(int a, int b) { l: { if (a > 0) { while (count > 0) { if (count > 1) break l; [|a = 1; b = 2;|] } } a = b = 0; } return a + b; }", "needs `a` and `b`"),
        ("void f(int n) { for (;;) { use(n); try { [|n = 1; use(0);|] } catch (Error e) { continue; } n = 2; } }", "if it threw"),
        ("int f(int n) { return [|n++|] + n; }", "also assigns `n`"),
        ("void f(int n) { while (true) { [|if (n > 0) break;|] } }", "`break;` jumps out"),
        ("void f(int n) { l: for (;;) [|for (;;) continue l;|] }", "`continue l;` jumps out"),
        ("int f(int n) { return switch (n) { default: [|yield 1;|] }; }", "`yield 1;` jumps out"),
        ("int f(int n) { [|if (n > 0) return 1;|] return 2; }", "on some paths"),
        ("void f(int n) { for (;;) { [|if (n > 0) return;|] } }", "on some paths"),
        (
            "void f(int n) { try { [|n = 1; use(n);|] } catch (Exception e) { use(n); } }",
            "if it threw",
        ),
        (
            "void f(int n) { try { [|n = 1; use(n);|] } catch (Exception e) {} use(n); }",
            "if it threw",
        ),
        ("int f(int n) { try { [|n = 1; return 2;|] } finally { use(n); } }", "if it threw"),
        ("void f(Object o) { if ([|o instanceof String s|]) use(s); }", "declares `s`"),
        ("@interface Cleanup {} void f() { [|@Cleanup Reader in = null;|] use(in); }", "closed sooner"),
        ("final int k; A() { [|k = 1;|] }", "final field `k`"),
        ("A() { [|super(); use(1);|] }", "only a constructor"),
        ("static final int K = [|1 + 2|];", "no longer be a constant"),
        ("@SuppressWarnings([|\"a\"|]) void f() {}", "only constants"),
        ("void f(int n) { switch (n) { case [|1|]: } }", "would not compile"),
        ("void f() { class L {} L l = new L(); [|use(l);|] }", "`L` cannot be named"),
        ("void f() { [|class L {}|] new L(); }", "declares the class `L`"),
        ("class L {} void f() { class L {} [|use(new L());|] }", "`L` on line 1 would refer"),
        ("void f(int n) { if (n > 0) { [|use(1); } use(2);|] }", "whole statements"),
        (
            "void f(int n) { switch (n) { case 1: [|use(1); case 2: use(2);|] } }",
            "whole statements",
        ),
        ("void f() { [|missing();|] }", "has an error"),
    ]);
}

#[test]
fn minds_the_additions_of_sl() {
    SL.give(&[
        ("void f(ref int a) { [|inc(ref a);|] }", "doInc(ref a); } void doInc(ref int a)"),
        ("int f(int a, int b) { [|a++; b++;|] return a + b; }", "updateB(ref a, ref b);"),
        ("int f(int n) { [|inc(ref n);|] return n; }", "n = updateN(n);"),
        ("int f() { static int calls = 0; [|calls++;|] return 0; }", "updateCalls(ref calls);"),
        (
            "int f() { int cells[4]; [|cells[0] = 1;|] return cells[0]; }",
            "void updateCells(int[] cells)",
        ),
    ]);
    SL.refuse(&[("int f() { [|static int calls = 0;|] return ++calls; }", "static local `calls`")]);
}

#[test]
fn keeps_the_layout() {
    JAVA.lay_out(
        "class A {\n  void f(int n) {\n    if (n > 0) {\n[|      // Greet the user.\n      String s = \"\"\"\n         hi\n        \"\"\";\n\n      f(s.length()); // Again.\n|]    }\n  } // f\n\n  void g() {}\n}\n",
        "class A {\n  void f(int n) {\n    if (n > 0) {\n      greetUser();\n    }\n  } // f\n\n  private void greetUser() {\n    // Greet the user.\n    String s = \"\"\"\n         hi\n        \"\"\";\n\n    f(s.length()); // Again.\n  }\n\n  void g() {}\n}\n",
    );
}
