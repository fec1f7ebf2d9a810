//! The editor features on what Lombok generates.

use slc_ide::{RenameError, TextSize};

use super::fixture::{Fixture, assert_marked};

/// A project of one class, and of a file that has the statement `code`.
fn source(class: &str, code: &str) -> String {
    format!(
        "//- A.java\nimport lombok.*; {class}\n//- B.java\nclass B {{ void f(A a) {{ {code} }} }}"
    )
}

#[test]
fn the_definition_of_a_generated_member_is_its_field() {
    let sources = [
        source("@Data class A { int other, [|size|]; }", "a.$0getSize();"),
        source("class A { @Setter boolean [|isOn|]; }", "a.$0setOn(true);"),
        source("@Builder class A { int [|size|]; }", "A.builder().$0size(1);"),
        source(
            "@Builder class A { @Singular java.util.List<A> [|parts|]; }",
            "A.builder().$0part(a);",
        ),
        source("@Builder class [|A|] { int size; }", "A.builder().$0build();"),
        source("@Builder class [|A|] { int size; }", "A.$0ABuilder builder;"),
        source("@Value class [|A|] { int size; }", "new $0A(1);"),
        source("class A { void f() { @Data class L { int [|n|]; } new L().$0getN(); } }", ""),
    ];
    assert_marked(&sources.each_ref().map(String::as_str), |at| {
        at.snapshot.definition(&at.path, at.offset).unwrap()
    });
}

#[test]
fn hover_shows_a_generated_signature() {
    let at = Fixture::new(&source("@Builder class A { long size; }", "A.builder().$0size(1);"));
    let hover = at.snapshot.hover(&at.path, at.offset).unwrap().unwrap();
    assert!(hover.signature.ends_with("ABuilder size(long size)"), "{}", hover.signature);
}

#[test]
fn the_outline_has_only_what_is_written() {
    let at = Fixture::new(&source("@Data @Builder class $0A { int size; }", ""));
    let symbols = at.snapshot.document_symbols(&at.path).unwrap();
    assert_eq!(symbols.iter().map(|it| it.children.len()).collect::<Vec<_>>(), [1]);
}

#[test]
fn rename_leaves_no_generated_name_behind() {
    let refused = [
        source("@Getter class A { int $0size; }", "a.getSize();"),
        source("@Getter class A { int size; }", "a.$0getSize();"),
        source("@Builder class A { int $0size; }", ""),
        source("@Builder class A {}", "A.$0ABuilder builder;"),
    ];
    for source in refused {
        let at = Fixture::new(&source);
        let outcome = at.snapshot.rename(&at.path, at.offset, "fresh").unwrap();
        assert!(matches!(outcome, Err(RenameError::Generated(_))), "{source}");
    }
}

#[test]
fn every_place_of_a_file_has_an_answer() {
    let class = "@Data @lombok.experimental.SuperBuilder class A<T> { T key; \
                 static <U> U g(A<U> a) { val b = A.<U>builder().key(a.getKey()); return b.build().key; } }";
    let at = Fixture::new(&source(class, ""));
    let text = at.snapshot.source(&at.path).unwrap().unwrap().text().to_owned();
    let mut defined = 0;
    for offset in (0..text.len() as u32).map(TextSize::from) {
        at.snapshot.hover(&at.path, offset).unwrap();
        at.snapshot.completions(&at.path, offset).unwrap();
        at.snapshot.signature_help(&at.path, offset).unwrap();
        defined += at.snapshot.definition(&at.path, offset).unwrap().len();
    }
    assert!(defined > 50, "{defined}");
}
