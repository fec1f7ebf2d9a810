//! Documentation comments.

use slc_syntax::javadoc::{self, Doc, Inline, Subject};
use slc_syntax::lex;

fn docs(text: &str) -> Vec<Doc> {
    javadoc::comments(text, &lex(text)).map(|comment| comment.parse(text)).collect()
}

/// The names in each reference, read back from their places in the file.
fn references(text: &str) -> Vec<String> {
    let spell = |reference: &javadoc::Reference| {
        let paths = reference
            .paths()
            .map(|path| path.iter().map(|word| &text[word.range]).collect::<Vec<_>>().join("."));
        let member = reference.member.iter().map(|word| format!("#{}", &text[word.range]));
        paths.chain(member).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    };
    docs(text).iter().flat_map(Doc::references).map(spell).collect()
}

#[test]
fn references_are_found_where_javadoc_reads_them() {
    let cases: [(&str, &[&str]); 14] = [
        ("/** {@link a.B#c(int, d.E[] name) label} */", &["a.B int d.E #c"]),
        ("/** é {@linkplain\r\n * B#c(D,\r\n *   E...)} */", &["B D E #c"]),
        ("/** {@link m.n/p.B} {@link B##part} {@link c(D)} */", &["p.B", "B", "D #c"]),
        ("/** {@link B<C, ? extends D>#e(F<G>)} */", &["B F C extends D G #e"]),
        ("/** {@value} {@value #A} {@value %x B#C} {@inheritDoc D} */", &["#A", "B #C", "D"]),
        ("/** {@return a {@link A b {@link B}}} */", &["A", "B"]),
        ("/**\n * @throws A x\n * @exception B\n * @see #c\n */", &["A", "B", "#c"]),
        ("/**\n * @see \"A\"\n * @see <a href=b>C</a>\n * @see https://d\n */", &[]),
        ("/** {@code {@link A}\n * @see B\n * } a @see C [D] */", &[]),
        ("/* {@link A} */ // {@link B}\n//// [C]\nchar c = \"/** {@link D} */\";", &[]),
        ("/** {@link A#b(C\n * @see D */", &["A C #b", "D"]),
        ("/// [A] [b][C#d(E\\[\\])] [F][]\n/// @see G", &["A", "C E #d", "F", "G"]),
        ("/// `[A]` [b](C) [two words] `{@link D}`\n///\n///     [E]\n///     @see F", &[]),
        ("/// [A] {@link B}\n///\n/// [A]: https://a", &["B"]),
    ];
    for (text, expected) in cases {
        assert_eq!(references(text), expected, "{text}");
    }
}

#[test]
fn a_blank_line_ends_a_markdown_comment() {
    let all = docs("/// a\n\n  ///  b\r\n  ///   c\nclass A {}");
    let texts: Vec<_> = all.iter().map(|doc| &doc.description[..]).collect();
    assert_eq!(texts, [[Inline::Text("a\n".into())], [Inline::Text("b\n c\n".into())]]);
}

#[test]
fn block_tags_have_their_subjects() {
    let [doc] = &docs("/** a\n * @@b\n * @param <T> c\n * @param d\n * @since 1 */")[..] else {
        panic!("one comment")
    };
    assert_eq!(doc.description, [Inline::Text(" a\n @b\n ".into())]);
    assert!(matches!(&doc.tags[0].subject, Some(Subject::TypeParameter(it)) if it.text == "T"));
    assert!(matches!(&doc.tags[1].subject, Some(Subject::Parameter(it)) if it.text == "d"));
    assert_eq!((&*doc.tags[2].name, &doc.tags[2].subject), ("since", &None));
}

#[test]
fn any_text_parses_and_each_word_is_in_its_place() {
    let pieces =
        "{@link |{@code |{@value |{@|{|}|@see |@param |@|[|]|[]|\\|(|)|<|>|#|.|,|`|*|A|é| |\t";
    let pieces: Vec<_> = pieces.split('|').chain(["\n", "\r\n", "\r"]).collect();
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..3_000 {
        let inside: String = (0..24).map(|_| *random.choice(&pieces).unwrap()).collect();
        for text in [format!("/**{inside}*/"), format!("///{}", inside.replace('\n', "\n///"))] {
            for word in docs(&text).iter().flat_map(Doc::words) {
                assert_eq!(text[word.range], word.text, "{text:?}");
            }
        }
    }
}
