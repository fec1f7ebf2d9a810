//! Documentation comments: their references, and how they are shown.

use pulldown_cmark::{Event, Options, Parser, Tag};
use slc_ide::Hover;

use super::fixture::{Fixture, assert_marked, path, workspace_of};

fn hover(source: &str) -> Hover {
    let at = Fixture::new(source);
    at.snapshot.hover(&at.path, at.offset).unwrap().unwrap_or_else(|| panic!("none in {source}"))
}

#[track_caller]
fn assert_markdown(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(hover(source).markdown.unwrap_or_default(), *expected, "{source}");
    }
}

#[test]
fn a_reference_leads_to_its_declaration() {
    let sources = [
        "/** {@link $0B} */ class A { class [|B|] {} }",
        "/** {@link B.$0C} */ class A {} class B { private class [|C|] {} }",
        "class A { /** {@link #$0f(long)} */ void f(int n) {} void [|f|](long n) {} }",
        "class A { /** @see #$0f(String[], int x) */ int f; void [|f|](String[] a, int... b) {} }",
        "class A { /** {@value #$0f} */ int [|f|]; void f() {} }",
        "class A<T> { void [|f|](T t) {} void f(int n) {} /** {@link #$0f(Object)} */ int n; }",
        "class B<K> { void f(int n) {} void [|f|](K k) {} } /** {@link B#$0f(K)} */ class A {}",
        "class B { void [|f|]() {} } class A extends B { class In { /** {@link #$0f} */ int n; } }",
        "/** {@linkplain #$0A(int) made} */ class A { A() {} [|A|](int n) {} }",
        "class [|E|] extends Error {} class A { /** @throws $0E always */ @Deprecated void f() {} }",
        "class A { /** @param $0b it */ void f(int a, int [|b|]) {} }",
        "interface A { /** @param $0b it */ @Deprecated(since = \"1\") void f(int [|b|]); }",
        "class A<T> { /** @param <$0T> it */ <[|T|]> void f() {} }",
        "/** @param $0x it */ record R(int [|x|]) {}",
        "record R(int [|x|]) { /** @param $0x it */ R {} }",
        "void f() { class [|L|] {} class M { /** {@link $0L} */ int n; } }",
        "void f() { new Object() { /** @param $0p it */ void g(int [|p|]) {} }; }",
        "int [|g|]; /** Uses {@link $0g}. */ void f() {}",
        "class A {\n/// See [this one][#$0f(int\\[\\])].\nvoid f() {} void [|f|](int[] a) {} }",
        "//- p/B.java\npackage p; public class [|B|] {}
         //- q/package-info.java\n/** {@link $0B} */ package q; import p.B;",
        "class A { int [|n|]; /** {@link #$0n */ void f( { int x = ; } }",
        "class A { int n; /** {@code $0n} n {@link #m} */ int k; }",
    ];
    assert_marked(&sources, |at| at.snapshot.definition(&at.path, at.offset).unwrap());
}

/// The marked names are the references, and what a rename edits.
const USES: [&str; 8] = [
    "//- p/A.java\npackage p; public class A { public void [|$0f|](int n) {} public void f() {} }
     //- q/B.java\npackage q; /** {@link p.A#[|f|](int)}, {@link p.A#f()} and f. */ class B {}",
    "//- p/A.java\npackage p; /** {@link [|A|]} */ public class [|$0A|] {}
     //- q/B.java\npackage q; import p.[|A|]; class B {\n/// [[|A|]] [#f(p.[|A|])]\nint n; }",
    "class A { /** @param [|n|] {@code n} */ void f(int [|$0n|]) {} /** @param n */ void g(int n) {} }",
    "/** @param <[|$0T|]> it */ class A<[|T|]> { /** {@link #f([|T|])} */ void f([|T|] t) {} }",
    "/** @param [|x|] it */ record R(int [|$0x|]) { /** {@link #[|x|]()} */ int f() { return [|x|]; } }",
    "interface I { void [|f|](); }
     /** {@link I#[|f|]} */ class A implements I { /** @see #[|$0f|]() */ public void [|f|]() {} }",
    "class A { static final int [|$0N|] = 1; /** {@value #[|N|]} /* {@link #n} */ int n; /* {@link #N} */ }",
    "enum E { [|$0ON|], /** Not {@link #[|ON|]}. */ OFF }",
];

#[test]
fn references_take_in_comments() {
    assert_marked(&USES, |at| {
        let found = at.snapshot.references(&at.path, at.offset).unwrap();
        found.into_iter().map(|reference| reference.location).collect()
    });
}

#[test]
fn rename_edits_comments() {
    let more = ["/** {@link #[|B|](int)} {@link [|B|]#[|B|]} */ class [|$0B|] { [|B|](int n) {} }"];
    assert_marked(&[&USES[..], &more].concat(), |at| {
        let edits = at.snapshot.rename(&at.path, at.offset, "fresh").unwrap().unwrap().edits;
        edits.into_iter().map(|edit| edit.location).collect()
    });
}

#[test]
fn html_becomes_markdown() {
    let cases = [
        (
            "A <b>bold </b>and\n * <i>slanted</i> {@code x<y>}.<p>Next",
            "A **bold** and *slanted* `x<y>`.\n\nNext",
        ),
        ("<ul><li>a<ol><li>b<li>c</ol>\n * <li>d</ul>e", "- a\n\n  1. b\n  2. c\n- d\n\ne"),
        (
            "<pre>{@code\n *   if (a < b) {\n *     @X f();\n *   }\n * }</pre>",
            "```java\nif (a < b) {\n  @X f();\n}\n```",
        ),
        ("<blockquote><pre>\n * a &lt; <b>b</b>\n * </pre></blockquote>", "```java\na < b\n```"),
        ("{@snippet lang=java :\n *   f();\n * }", "```java\nf();\n```"),
        ("<h2>Use</h2>a<br>b &mdash; &#65; &nope;", "**Use**\n\na  \nb — A \\&nope;"),
        (
            "<table><caption>T</caption><tr><th>a<th>b<tr><td>{@code x|y}<td></table>",
            "**T**\n\n| a | b |\n| --- | --- |\n| `x\\|y` |  |",
        ),
        (
            "<a href='https://a.org/b(c)'>web</a> <a href=\"{@docRoot}/x\">near</a>",
            "[web](https://a.org/b%28c%29) near",
        ),
        (
            "{@link String#length()} {@link #f f} {@linkplain java.util.List}",
            "`String.length()` f java.util.List",
        ),
        (
            "List<String> and Set<B>, a<b && c>d, 2 * n_1",
            "List\\<String> and Set\\<B>, a\\<b && c>d, 2 \\* n_1",
        ),
        ("{@value Long#SIZE} {@literal <b>} {@code `}", "`64` \\<b> `` ` ``"),
    ];
    for (comment, expected) in cases {
        assert_markdown(&[(&format!("/** {comment} */ class $0A {{}}"), expected)]);
    }
}

#[test]
fn markdown_comments_stay_markdown() {
    assert_markdown(&[
        (
            "/// A *[String]*, `[x]` and a[i] in a List<T>.\n///\n/// - {@code b}\n///\n///```sh\n/// @c\n///```\nclass $0A {}",
            "A *`String`*, `[x]` and a\\[i\\] in a List\\<T>.\n\n- `b`\n\n```sh\n@c\n```",
        ),
        (
            "/// ![a](https://b/c.png) [d](command:e) <script>\nclass $0A {}",
            "[a](https://b/c.png) d \\<script>",
        ),
        (
            "/// Adds.\n/// @param n **how** many\nvoid $0f(int n) {}",
            "Adds.\n\n**Parameters:**\n\n- `n` – **how** many",
        ),
    ]);
}

#[test]
fn block_tags_become_sections() {
    let source = "class A {
        /**
         * Finds it.
         * @since 2
         * @param key what to find
         * @param <T> its type
         * @return it
         * @throws Error if not
         * @see String#length()
         * @see \"A book\"
         * @deprecated Use {@link #g}.
         */
        <T> T $0f(T key) { return key; } }";
    let found = hover(source);
    let expected = "**Deprecated.** Use `g`.\n\nFinds it.\n\n**Type parameters:**\n\n- `T` – its type\n\n\
        **Parameters:**\n\n- `key` – what to find\n\n**Returns:** it\n\n**Throws:**\n\n- `Error` – if not\n\n\
        **Since:** 2\n\n**See also:**\n\n- `String.length()`\n- \"A book\"";
    assert_eq!(found.markdown.unwrap(), expected);
    assert_eq!(found.documentation.unwrap(), expected.replace("**", "").replace('`', ""));
    assert_markdown(&[
        ("/** @param n how many */ void f(int n) { $0n++; }", "how many"),
        ("/** @param x across */ record R(int x) {} int n = new R(1).$0x();", "across"),
        ("/** @param <T> items */ class A<T> { $0T t; }", "items"),
        (
            "/** {@return the size} */ int $0f() { return 1; }",
            "Returns the size.\n\n**Returns:** the size",
        ),
        ("class A { /** Is {@value}. */ static final int $0N = 2 * 3; }", "Is `6`."),
        ("int n = new java.util.Date().$0getDay();", "**Deprecated.**"),
    ]);
}

#[test]
fn a_method_inherits_each_part_that_it_lacks() {
    let above = "interface I {\n/// Of *I*.\n/// @param a first\n/// @return some\n/// @throws Exception at times\n\
        int f(int a) throws Exception; }
        interface J { /** Of J. */ int f(int a) throws Exception; }";
    let cases = [
        (
            "class A implements I { public int $0f(int b) throws Exception { return b; } }",
            "Of *I*.\n\n**Parameters:**\n\n- `b` – first\n\n**Returns:** some\n\n**Throws:**\n\n- `Exception` – at times",
        ),
        (
            "interface K extends I { /** {@inheritDoc} And K. */ int f(int a); }
             interface L extends K { /** {@inheritDoc}\n@param a {@inheritDoc}!\n@return all */ int $0f(int a); }",
            "Of *I*. And K.\n\n**Parameters:**\n\n- `a` – first!\n\n**Returns:** all",
        ),
        (
            "interface K extends I, J { /** {@inheritDoc J}\n@param a b\n@return c */ int $0f(int a); }",
            "Of J.\n\n**Parameters:**\n\n- `a` – b\n\n**Returns:** c",
        ),
    ];
    for (below, expected) in cases {
        assert_markdown(&[(&format!("{above} {below}"), expected)]);
    }
}

#[test]
fn doubling_inheritance_ends() {
    let mut source = "interface I0 { /** x */ void f(); }".to_owned();
    for level in 1..=40 {
        let cursor = if level == 40 { "$0" } else { "" };
        let method = format!("/** {{@inheritDoc}}{{@inheritDoc}} */ void {cursor}f();");
        source += &format!("interface I{level} extends I{} {{ {method} }}", level - 1);
    }
    assert!((1..1_000).contains(&hover(&source).markdown.unwrap().len()));
}

#[test]
fn text_stays_text() {
    let pieces = [
        "*", "_", "`", "[", "]", "(", ")", "!", "#", "-", "+", "1.", "\\", "|", "~", "&", "<", ">",
        "=", "x", " ",
    ];
    let mut random = fastrand::Rng::with_seed(0);
    let texts: Vec<String> =
        (0..300).map(|_| (0..8).map(|_| *random.choice(&pieces).unwrap()).collect()).collect();
    let fields = texts.iter().enumerate().map(|(at, text)| format!("/** {text} */ int n{at};\n"));
    let workspace = workspace_of(&[(path("A.sl"), fields.collect())]);
    let snapshot = workspace.snapshot();
    let source = snapshot.source(&path("A.sl")).unwrap().unwrap();
    for (line, written) in (1..).zip(&texts) {
        let name = source.line_range(line).end() - slc_ide::TextSize::of(";");
        let found = snapshot.hover(source.path(), name).unwrap().unwrap();
        let (markdown, mut shown) = (found.markdown.unwrap_or_default(), String::new());
        for event in
            Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
        {
            match event {
                Event::Text(text) => shown += &text,
                Event::Start(Tag::Paragraph) | Event::End(_) => {}
                markup => panic!("{markup:?} in {markdown}"),
            }
        }
        assert_eq!(shown, written.split_whitespace().collect::<Vec<_>>().join(" "), "{markdown}");
    }
}
