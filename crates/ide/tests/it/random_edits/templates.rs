//! What random programs are made of.
//!
//! In templates, `$` and a letter stand for: `S` this class, `N` the neighbouring class, `C` any
//! class, `T` a type, `M` modifiers, `I` a small number, `s` this class's name in lower case, `n`
//! the neighbour's and `o` the one after that.

/// Some constructs that depend on one another.
pub(super) struct Theme {
    /// A new file has the first.
    pub(super) headers: &'static [&'static str],
    pub(super) imports: &'static [&'static str],
    pub(super) starting_members: &'static [&'static str],
    /// The last class starts with the first of these in place of its first member.
    pub(super) members: &'static [&'static str],
    /// Files that are never edited. Each uses so little that few changes should make it due.
    pub(super) observers: &'static [(&'static str, &'static str)],
    pub(super) has_modules: bool,
}

pub(super) const THEMES: [Theme; 8] =
    [PLAIN, HINTS, FUNCTIONS, CASES, GENERICS, ANNOTATIONS, MODULAR, PLAIN];

/// The folders that may have a `module-info`, and its texts.
pub(super) const MODULES: [(&str, &[&str]); 2] = [
    (
        "src",
        &[
            "module app {}",
            "module app { requires other; exports p; }",
            "module app { requires java.sql; exports q; uses p.A; }",
            "module app { requires other; provides Runnable with p.B; }",
        ],
    ),
    (
        "src/other",
        &[
            "module other {}",
            "module other { exports q; }",
            "module other { requires transitive java.sql; exports q to app; }",
            "module other { requires app; exports q; }",
        ],
    ),
];

const PLAIN: Theme = Theme {
    headers: &[
        "public class $S {",
        "class $S {",
        "public final class $S {",
        "public abstract class $S extends $N {",
        "public class $S extends $N {",
        "public class $S extends $N {",
        "public class $S extends $C implements Runnable { public void run() {}",
        "public class $S extends Exception {",
        "public interface $S {",
        "class $C {",
    ],
    imports: &[
        "",
        "",
        "import q.*;",
        "import p.*;",
        "import q.$C;",
        "import static p.$N.*;",
        "import p.$N.Inner$n;",
        "final int K$n = $I;",
    ],
    starting_members: &[
        "static final int K$s = $N.K$n + 1;",
        "public $N next$s() { return null; }",
        "int value$s = 1;",
        "int far$s() { return next$s().next$n().value$o; }",
        "void pick$s(int x) { switch (x) { case K$s: case 3: } byte b = K$s * 40; }",
        "static class Inner$s { int inside; }",
    ],
    members: &[
        "static final int K$s = $I;",
        "$M int K$n = $I;",
        "static int row$s[K$s + $I];",
        "int cell$s() { return $N.row$n[$I]; }",
        "$M $T value$s;",
        "$M $T value$n;",
        "$M $T next$s() { return null; }",
        "$M $T next$n() { return null; }",
        "$M $T next$o($T x) { return x; }",
        "abstract void task$s();",
        "public void task$n() {}",
        "void risky$s() throws $C {}",
        "void call$s() { next$s().risky$n(); }",
        "$M $S($T x) {}",
        "$M $S() throws Exception {}",
        "Object make$s() { return new $N(); }",
        "Object anonymous$s() { return new $N() { int f() { return K$n; } }; }",
        "void local$s() { class Local extends $N {} }",
        "$M class $C {}",
        "static class Inner$n extends $C {}",
        "static class Nested$s extends $N.Inner$n {}",
        "Inner$n inherited$s;",
        "int deep$s() { return next$s().inherited$n.inside; }",
        "Runnable cast$s() { return next$s().next$n(); }",
        "void take$s($T x) { take$s(next$s().next$n()); }",
        "q.$C qualified$s;",
        "int slip$s() { return next$s().valeu$n; }",
        "// a comment",
    ],
    observers: &[
        ("Sub$S", "class Sub$S extends $S {}"),
        ("Leaf$S", "class Leaf$S extends Sub$S {}"),
        ("Make$S", "class Make$S { Object made = new $S(); }"),
        ("Throw$S", "class Throw$S { void f(Leaf$S leaf) throws Exception { throw leaf; } }"),
        (
            "Hold$S",
            "import static p.$S.*; class Hold$S { static final int L = K$s; static $S held; }",
        ),
        ("Narrow$S", "class Narrow$S { byte b = Hold$S.L * 40; }"),
        ("Widen$S", "class Widen$S { Runnable task = Hold$S.held; }"),
    ],
    has_modules: false,
};

const HINTS: Theme = Theme {
    headers: &[
        "public class $S {",
        "public class $S extends $N {",
        "public class $S<X> {",
        "public class $S<X> extends $N {",
        "@Deprecated public class $S {",
        "@Deprecated(forRemoval = true) public class $S extends $N {",
        "@SuppressWarnings($N.KEY$n) public class $S {",
    ],
    imports: &[
        "",
        "import q.*;",
        "import p.$N.*;",
        "import static p.$N.*;",
        "import p.$N.Inner$n;",
    ],
    starting_members: &[
        "static final String KEY$s = $N.KEY$n;",
        "static $N next$s() { return null; }",
        "void old$s() { next$s().old$n(); }",
        "static class Inner$s {}",
        "interface Task$s { void run(); }",
        "static <Y> void all$s(Y... each) {}",
    ],
    members: &[
        "static final String KEY$s = \"deprecation\";",
        "static final String KEY$s = \"rawtypes\";",
        "static final String KEY$s = \"unchecked\";",
        "static final String KEY$s = $N.KEY$n;",
        "static $C next$s() { return null; }",
        "void old$s() {}",
        "@Deprecated void old$s() {}",
        "@Deprecated void old$n() {}",
        "@Deprecated $S() {}",
        "@Deprecated static class Inner$s {}",
        "static class Inner$s<Y> {}",
        "interface Task$s { @Deprecated void run(); }",
        "@SafeVarargs static <Y> void all$s(Y... each) {}",
        "$M int spare$n;",
        "$M class Spare {}",
        "/** @see $C */ private $N unused$s;",
    ],
    observers: &[
        ("Sub$S", "class Sub$S extends $S { void old$s() {} void old$n() {} }"),
        ("Leaf$S", "class Leaf$S extends Sub$S { void f() { old$o(); } }"),
        ("Far$S", "class Far$S { void f() { Sub$S.next$s().old$n(); } }"),
        ("Raw$S", "class Raw$S { Sub$S.Inner$s inner; Sub$S.Task$s task = () -> {}; }"),
        ("Many$S", "class Many$S { void f(java.util.List<String> it) { Sub$S.all$s(it); } }"),
        (
            "Quiet$S",
            "@SuppressWarnings($S.KEY$s) class Quiet$S { Comparable raw; int n = new java.util.Date().getDay(); }",
        ),
        ("Import$S", "import p.$S.Inner$s.*; import q.*; /** @see $N */ class Import$S {}"),
        (
            "Static$S",
            "import static p.Sub$S.*; /** {@link Spare} */ class Static$S { int spare$n; }",
        ),
    ],
    has_modules: false,
};

const FUNCTIONS: Theme = Theme {
    headers: &[
        "public interface $S {",
        "public interface $S extends $N {",
        "public interface $S extends $N, $C {",
        "public interface $S extends AutoCloseable {",
        "public interface $S extends $N, AutoCloseable {",
        "public interface $S<X> {",
        "@FunctionalInterface public interface $S {",
        "public abstract class $S implements $N {",
    ],
    imports: &["", "import q.*;", "import q.$C;", "import static p.$N.*;"],
    starting_members: &[
        "$N apply(int x);",
        "static $N make$s() { return x -> null; }",
        "static void take$s($N task) {}",
        "default void close() {}",
    ],
    members: &[
        "Object apply(int x);",
        "$T apply($T x);",
        "$C apply(int x) throws Exception;",
        "default $T apply(int x) { return null; }",
        "void other$s();",
        "default void close() throws java.io.IOException {}",
        "void close();",
        "static void take$s(Runnable task) {}",
        "static $C make$s() { return null; }",
        "static void pass$s() { $N.take$n(x -> null); }",
        "static void use$s() { try (var it = $N.make$n()) {} }",
        "static void refer$s() { $N.take$n($C::create); }",
        "static $T create($T x) { return x; }",
    ],
    observers: &[
        ("Sub$S", "interface Sub$S extends $S {}"),
        ("Both$S", "interface Both$S extends $S, $N {}"),
        ("Hold$S", "class Hold$S { static Sub$S one; static Both$S both; }"),
        ("Lambda$S", "class Lambda$S { void f() { Hold$S.one = x -> null; } }"),
        ("Merged$S", "class Merged$S { void f() { Hold$S.both = x -> null; } }"),
        ("Refer$S", "class Refer$S { void f() { Hold$S.one = Integer::valueOf; } }"),
        ("Close$S", "class Close$S { void f() { try (var it = Hold$S.one) {} } }"),
    ],
    has_modules: false,
};

const CASES: Theme = Theme {
    headers: &[
        "public class $S {",
        "public class $S extends $N {",
        "public interface $S {",
        "public enum $S { ONE, TWO;",
        "public record $S($T part) implements $N.Shape$n {",
        "public sealed class $S permits $C {",
        "public final class $S extends $C implements $C.Shape$n {",
    ],
    imports: &["", "import q.*;", "import q.$C;", "import static p.$N.*;"],
    starting_members: &[
        "static $N.Kind$n next$s() { return null; }",
        "enum Kind$s { ONE, TWO }",
        "sealed interface Shape$s {}",
        "record Dot$s(int x) implements Shape$s {}",
        "record Box$s(Shape$s inner, Kind$s kind) implements Shape$s {}",
        "static int pick$s() { return switch (next$s()) { case ONE -> 1; case TWO -> 2; }; }",
    ],
    members: &[
        "static Kind$s next$s() { return null; }",
        "enum Kind$s { ONE, TWO, THREE }",
        "enum Kind$s { ONE }",
        "sealed interface Shape$s permits Dot$s, Box$s {}",
        "sealed interface Shape$s permits Dot$s, Box$s, $C {}",
        "sealed interface Shape$s extends $N.Shape$n {}",
        "interface Shape$s {}",
        "record Dot$s($T x) implements Shape$s {}",
        "record Dot$s(int x, int y) implements Shape$s {}",
        "record Box$s($N.Shape$n inner, $N.Kind$n kind) implements Shape$s {}",
        "$M class More$I implements Shape$s {}",
        "record More$I() implements Shape$s {}",
        "enum More$I implements Shape$s { ONLY }",
        "static Object cast$s($N.Shape$n shape) { return (Runnable) shape; }",
    ],
    observers: &[
        ("Hold$S", "class Hold$S { static $S self; static $S.Kind$s kind; static $S.Shape$s shape; }"),
        ("Own$S", "class Own$S { int n = switch (Hold$S.self) { case ONE, TWO -> 1; }; }"),
        ("Pick$S", "class Pick$S { int n = switch (Hold$S.kind) { case ONE, TWO -> 1; }; }"),
        (
            "Cover$S",
            "class Cover$S { int n = switch (Hold$S.shape) { case $S.Dot$s d -> 1; case $S.Box$s b -> 2; }; }",
        ),
        ("Part$S", "class Part$S { int n = Hold$S.shape instanceof $S.Dot$s(var x) ? x : 0; }"),
        (
            "Nest$S",
            "class Nest$S { int f($S.Box$s box) { return switch (box) {
                 case $S.Box$s($S.Dot$s d, var k) -> 1; case $S.Box$s($S.Box$s b, var k) -> 2; }; } }",
        ),
        ("Cast$S", "class Cast$S { Object o = (Runnable) Hold$S.shape; }"),
    ],
    has_modules: false,
};

const GENERICS: Theme = Theme {
    headers: &[
        "public class $S<X> {",
        "public class $S {",
        "public class $S<X, Y> {",
        "public class $S<X extends Number> {",
        "public class $S<X extends $N<?>> {",
        "public class $S<X extends Comparable<X>> extends $N<X> {",
        "public class $S<X> extends $N<String> {",
        "public class $S<X> extends $N<$C.Inner$n> {",
        "public class $S<X> extends $N<$C<X>> {",
        "public abstract class $S<X> implements Iterable<$N<X>>, Comparable<$S<X>> {",
    ],
    imports: &["", "import q.*;", "import q.$C;", "import java.util.*;"],
    starting_members: &[
        "public java.util.List<$N<String>> all$s() { return null; }",
        "public X value$s;",
        "int far$s() { return all$s().get(0).value$n.length(); }",
        "static <Y> Y same$s(Y y) { return y; }",
        "public class Inner$s { void put(X x) {} }",
    ],
    members: &[
        "public java.util.List<String> all$s() { return null; }",
        "public java.util.List<? extends $C<$T>> all$s() { return null; }",
        "public $T value$s;",
        "static <Y extends $C<?>> Y same$s(Y y) { return y; }",
        "static <Y extends Number> Y same$s(Y y) { return y; }",
        "$N<$C<String>> nested$s;",
        "void put(X x) {}",
        "void put($T x) {}",
        "void loop$s() { for (var each : all$s().get(0)) each.toString(); }",
        "Object made$s = new $N<>().value$n;",
        "String inferred$s = $N.same$n(\"\");",
        "<Y extends $N<X>> void bounded$s(Y y) { X x = y.value$n; }",
    ],
    observers: &[
        (
            "Hold$S",
            "class Hold$S { static $S<String> held; static java.util.List<$S<String>> all; }",
        ),
        ("Element$S", "class Element$S { int n = Hold$S.all.get(0).value$s.length(); }"),
        ("Far$S", "class Far$S { String s = Hold$S.held.all$s().get(0).value$n; }"),
        ("Loop$S", "class Loop$S { void f() { for (var each : Hold$S.held) {} } }"),
        ("Sort$S", "class Sort$S { void f() { java.util.Collections.sort(Hold$S.all); } }"),
        ("Infer$S", "class Infer$S { String s = $S.same$s(\"\"); }"),
        ("Bound$S", "class Bound$S { $S<$N<String>> bound; }"),
        ("Sub$S", "class Sub$S extends $S<String> { @Override void put(String x) {} }"),
        ("Raw$S", "class Raw$S { void f($S.Inner$s inner) { inner.put(\"\"); } }"),
    ],
    has_modules: false,
};

const ANNOTATIONS: Theme = Theme {
    headers: &[
        "public @interface $S {",
        "@Target(ElementType.FIELD) public @interface $S {",
        "@Target(ElementType.TYPE_USE) public @interface $S {",
        "@java.lang.annotation.Target({}) public @interface $S {",
        "@java.lang.annotation.Repeatable($N.class) public @interface $S {",
        "@java.lang.annotation.Repeatable($S.Many.class) public @interface $S {",
        "@java.lang.annotation.Documented public @interface $S {",
        "@$N public @interface $S {",
        "public interface $S {",
        "public enum $S { ONE;",
    ],
    imports: &[
        "import java.lang.annotation.*;",
        "import java.lang.annotation.*;",
        "",
        "import q.$C;",
    ],
    starting_members: &[
        "int K$s = $N.K$n + 1;",
        "int size() default $N.K$n;",
        "@interface Many { $S[] value(); }",
        "@$N(size = K$s) int marked$s = 0;",
    ],
    members: &[
        "int K$s = $I;",
        "int K$s = \"\".length();",
        "$T size();",
        "$C[] value();",
        "$N inner() default @$N;",
        "@interface Many { $C[] value(); int extra(); }",
        "@java.lang.annotation.Documented @interface Many { $S[] value(); }",
        "@$N @$N int twice$s = 0;",
        "@interface Target { int value(); }",
    ],
    observers: &[
        ("Mark$S", "@$S class Mark$S {}"),
        ("Twice$S", "@$S @$S class Twice$S {}"),
        ("Size$S", "class Size$S { @$S(size = $N.K$n) int n; }"),
        ("Type$S", "class Type$S { java.util.List<@$S String> all; }"),
        ("Nest$S", "@interface Nest$S { $S part(); }"),
    ],
    has_modules: false,
};

const MODULAR: Theme = Theme {
    imports: &[
        "import q.*;",
        "import q.$C;",
        "import module other;",
        "import module java.sql;",
        "",
    ],
    members: &[
        "static final int K$s = $I;",
        "q.$C qualified$s;",
        "java.sql.Date date$s;",
        "Connection connection$s;",
        "public q.$C next$s() { return null; }",
    ],
    observers: &[
        ("Date$S", "class Date$S { java.sql.Date date; }"),
        ("Other$S", "class Other$S { q.A a; q.B b; q.C c; }"),
        ("Whole$S", "import module other; class Whole$S { Connection connection; }"),
        ("Far$S", "class Far$S { int n = new $S().next$s().hashCode(); }"),
    ],
    has_modules: true,
    ..PLAIN
};
