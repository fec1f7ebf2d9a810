//! Tests of the lexer and parser, through the public API.

mod errors;
mod grammar;
mod javadoc;
mod limits;
mod literals;
mod lossless;
mod modern;
mod recovery;
mod releases;

use slc_syntax::ast::AstNode;
use slc_syntax::{Dialect, ErrorKind, Language, Node, NodeKind, parse};

/// A program that uses most of the grammar, and none of SL's additions.
const SAMPLE: &str = r#"package a.b;
import java.util.*;
import static java.lang.Math.max;
import module java.sql;
/** Doc. */
@SuppressWarnings(value = {"a", "b",}) public class Größe extends A.B implements C, D {
    static final int[] SIZES = {1, 0x2, 03,}, EMPTY[] = {,};
    static { int var = 1, record = var, yield = 2, sealed, permits; yield = yield + 1; }
    interface I extends J, K { int X = 1; default void f() {} }
    Größe(final int x, String... rest) throws E, F { this(x); }
    Größe(Outer o) { o.super(); }
    @Override int f(Größe this, ref ref, list list[])[] { // Not keywords.
        outer: for (int i = 0, j; i < 9; i++, j--) { if (i > j) continue outer; else break; }
        for (final char c : "a\tb".toCharArray()) do ; while (!(c == '\''));
        switch (x) { case 1: case 'a' + 1: int y; default: throw new E() { void g() {} }; }
        try { synchronized (this) { assert x >>> 1 > 0 : "m"; } } catch (A | B e) {} finally {}
        abstract class Local {}
        Object o = x ? (int) -1.5e3f : y ? (a.B[]) z : int[].class, p = Größe.this.new In();
        I.super.f(new int[2][], new long[] {1L}[0], o instanceof String[]);
        return super.g(x >>= 2)[0].h;
    }
}
sealed interface Shape<T extends Comparable<T> & Cloneable> permits Dot, Shape.Any {
    non-sealed interface Any extends Shape<@A int @B []> { private <U> @A U f(U @A ... us) {} }
    @interface A { int[] value() default {1, 2}; B b() default @B(x = 1); }
    enum Side implements I { @A LEFT(1) { void f() {} }, RIGHT,; Side(int i) { g(); this(); } }
}
record Dot<T>(@A int x, List<? super T>... rest) implements Shape<T> {
    Dot { var m = new <T> HashMap<String, List<int[]>>(x >> 1) {}; }
    static String s = """
        a "b" \
        """;
    int f(Object o) {
        try (var _ = open(); this.in;) { run(() -> {}, (var a, var _) -> a, x -> (A & B) y -> 1); }
        run(List<T>::size, int[]::new, super::<T>f, Outer.<T>g(), (final int a, B<C>... b) -> a);
        if (o instanceof Dot<?>(int a, Dot(var b, _)) && b instanceof final List<T> c) {}
        return switch (o) {
            case A _, B _ when x > (y) -> 1;
            case C, D.E -> throw new E();
            case null, default -> { yield (x) + 1; }
        };
    }
}
"#;

/// The line, kind and message of each error.
fn errors_of(text: &str, language: impl Into<Language>) -> Vec<(usize, ErrorKind, String)> {
    let line = |offset: usize| text[..offset].matches('\n').count() + 1;
    let errors = parse(text, language).errors().to_vec();
    errors.into_iter().map(|it| (line(it.range.start().into()), it.kind, it.message)).collect()
}

/// Puts `body` on line 2, in a method.
fn in_method(body: &str) -> String {
    format!("class A {{ void f() {{\n{body}\n}} }}")
}

#[track_caller]
fn assert_one_error(
    text: &str,
    language: impl Into<Language>,
    line: usize,
    kind: ErrorKind,
    fragment: &str,
) {
    let errors = errors_of(text, language);
    let is_expected =
        matches!(&errors[..], [it] if it.0 == line && it.1 == kind && it.2.contains(fragment));
    assert!(is_expected, "expected `{fragment}` on line {line} of\n{text:.400}\ngot {errors:?}");
}

/// The tokens of each node of one kind, in source order.
fn nodes_of(text: &str, kind: NodeKind) -> Vec<String> {
    let parse = parse(text, Dialect::Sl);
    let (mut pending, mut found): (Vec<Node<'_>>, _) = (vec![parse.file().node()], Vec::new());
    while let Some(node) = pending.pop() {
        if node.kind() == kind {
            let tokens = node.token_range().map(|index| parse.token(index).text());
            found.push(tokens.collect::<Vec<_>>().join(" "));
        }
        pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
    }
    found
}
