use super::refactoring::Examples;

const KIND: &str = "refactor.extract.variable";
const JAVA: Examples = Examples {
    kind: KIND,
    frame: "//- A.java\nimport java.util.*; class A { int count; final int limit = 5; \
        int next() { return ++count; } private int peek() { return count; } String getTitle() { return \"\"; } \
        void use(Object o) {} void two(int first, int second) {} \
        void f(int n, String s, int[] items, List<String> names, Object o) { … } }",
};
const SL: Examples = Examples {
    kind: KIND,
    frame: "void inc(ref int a) { a++; } int bump(ref int a) { return ++a; } …",
};

#[test]
fn declares_the_value_before_its_statement() {
    JAVA.give(&[
        ("use([|n * 2|]);", "int product = n * 2; use(product);"),
        ("use(3 * ([|n + 1|]));", "int sum = n + 1; use(3 * sum);"),
        ("use(getTi$0tle());", "String title = getTitle(); use(title);"),
        ("[|getTitle();|]", "{ String title = getTitle(); }"),
        ("two(0, [|n - 1|]);", "int second = n - 1; two(0, second);"),
        ("use([|names.get(0)|]);", "String name = names.get(0);"),
        ("use([|items[0]|]); int item;", "int element = items[0];"),
        ("two([|count|], count);", "int first = count; two(first, count);"),
        ("if ([|s != null|]) use(s);", "boolean hasS = s != null; if (hasS)"),
        ("use([|names.stream()|]);", "import java.util.stream.Stream; … Stream<String> stream ="),
        ("use([|o.getClass()|]);", "Class<?> "),
        ("List<Long> l = [|new ArrayList<>()|];", "ArrayList<Long> arrayList = new ArrayList<>();"),
        ("names.forEach([|x -> use(x)|]);", "Consumer<String> action = x -> use(x);"),
        ("s = [|null|];", "String text = null; s = text;"),
        ("int[][] g = { [|{1}|] };", "int[] values = {1}; int[][] g = { values };"),
        ("use([|new Object() { int k; }|].k);", "var object = new Object() { int k; };"),
        ("byte b = [|1|];", "final int value = 1; byte b = value;"),
        ("use([|\"a\"|] + \"b\");", "final String text = \"a\";"),
        ("l: for (int i = [|n + 1|]; ; ) continue l;", "int sum = n + 1; l: for (int i = sum;"),
        (
            "if (n > 0) use(1); else if ([|next()|] > 0) use(2);",
            "else { int value = next(); if (value > 0) use(2); }",
        ),
        ("Runnable r = () -> use([|next()|]);", "() -> { int value = next(); use(value); };"),
        (
            "names.removeIf(x -> [|x.length()|] > n);",
            "x -> { int length = x.length(); return length > n; }",
        ),
        (
            "n = switch (n) { default -> [|next()|] + 1; };",
            "default -> { int value = next(); yield value + 1; }",
        ),
        (
            "@SuppressWarnings(\"unchecked\") int k = ([|(List<Long>) o|]).size();",
            "@SuppressWarnings(\"unchecked\") List<Long> list =",
        ),
        ("use([|n * 2|]); missing();", "int product = n * 2;"),
    ]);
}

#[test]
fn passes_what_it_cannot_affect() {
    JAVA.give(&[
        ("two(next(), [|n + limit|]);", "int second = n + limit;"),
        ("two(count, [|peek()|]);", "int peek = peek();"),
        ("use(getTitle() + [|getTitle()|]);", "String title = getTitle();"),
        ("two(n, [|next()|]);", "int second = next();"),
        ("count = [|next()|];", "count = value;"),
        ("two(s.length(), [|s.indexOf('c')|]);", "int indexOf = s.indexOf('c');"),
        (
            "if (s != null && [|n > 0|]) use(s);",
            "boolean condition = n > 0; if (s != null && condition)",
        ),
        ("for (int i = 0; i < [|s.length()|]; i++) next();", "int length = s.length(); for"),
        ("System.out.println([|next()|]);", "println(value)"),
    ]);
}

#[test]
fn refuses_to_change_behaviour() {
    JAVA.refuse(&[
        ("two(next(), [|next()|]);", "other order"),
        ("two(next(), [|count|]);", "`next()` may change the value of `count`"),
        ("two(count, [|next()|]);", "`next()` may change what `count` uses"),
        ("items[0] = names.get(0).indexOf([|next()|]);", "`names.get(0)` uses"),
        ("count += [|next()|];", "may change what `count` uses"),
        (
            "new A() { String getTitle() { return \"\" + next(); } }; use(getTitle() + [|count|]);",
            "may change",
        ),
        ("two(n++, [|n + 1|]);", "`n++` may change"),
        ("items[n] = [|n = 2|];", "may change what `n` uses"),
        ("two(items[0], [|1 / n|]);", "one may throw"),
        ("use(\"\" + names + [|names.remove(0)|]);", "may change what"),
        ("if (s != null && [|s.isEmpty()|]) use(s);", "may throw, and `s != null` decides"),
        ("use(n == 0 ? 0 : [|1 / n|]);", "`n == 0` decides"),
        ("use(o instanceof String ? [|(String) o|] : s);", "decides"),
        ("assert [|next()|] > 0;", "decides"),
        ("while ([|next()|] < 9) use(s);", "many times"),
        ("while ([|n * 2|] < 9) n++;", "may change the value"),
        ("do use(s); while ([|names.isEmpty()|]);", "may change the value"),
        ("try (var r = [|new Scanner(s)|]) {} catch (RuntimeException e) {}", "edge of `try"),
        ("for (int i = 0; [|i + 1|] < n; ) {}", "`i`, which the same statement declares"),
        ("int a = 1, b = [|a + 1|];", "`a`, which the same statement declares"),
        ("int a = next(), b = [|count|];", "may change the value"),
        ("if ([|o instanceof String t|]) use(t);", "declares `t`"),
        ("[|items[0]|] = 1;", "is assigned here"),
        ("[|use(s)|];", "has a value"),
        ("use(n * [|2 + 1|]);", "whole expression"),
        ("use([|missing(n)|]);", "has an error"),
        ("new Object() { int k = [|n + 1|]; };", "in no statement"),
        ("int k; if ([|n > 0 && (k = n) > 1|]) use(k);", "would not compile"),
    ]);
}

#[test]
fn minds_the_additions_of_sl() {
    SL.give(&[
        ("int f() { return [|[1, 2]|][0]; }", "List<Integer> list = [1, 2];"),
        ("void f(int[] a, int n) { inc(ref a[[|n + 1|]]); }", "int sum = n + 1; inc(ref a[sum]);"),
        ("int f() { int g[2][3]; return [|g[1]|][0]; }", "int[] values = g[1];"),
    ]);
    SL.refuse(&[
        ("void f(int n) { inc(ref [|n|]); }", "is assigned here"),
        ("int f(int n) { return bump(ref n) + [|n * 2|]; }", "may change the value"),
        ("int f(ref int a, ref int b) { return a++ + [|b * 2|]; }", "may change the value"),
        (
            "int f(int n) { static int calls = 0; calls++; return f(n) + [|calls * 2|]; }",
            "may change the value",
        ),
    ]);
}

#[test]
fn keeps_the_layout() {
    JAVA.lay_out(
        "class A {\n\tint f(int n) {\n\t\t// Why.\n\t\treturn([|n /* twice */\n\t\t\t\t* 2|]); // Done.\n\t}\n}\n",
        "class A {\n\tint f(int n) {\n\t\tint product = n /* twice */\n\t\t\t\t* 2;\n\t\t// Why.\n\t\treturn product; // Done.\n\t}\n}\n",
    );
    JAVA.lay_out(
        "class A {\n  void f(int n) {\n    if (n > 0)\n      f(\n          [|n - 1|]); // Again.\n  }\n}\n",
        "class A {\n  void f(int n) {\n    if (n > 0) {\n      int difference = n - 1;\n      f(\n          difference);\n    } // Again.\n  }\n}\n",
    );
}
