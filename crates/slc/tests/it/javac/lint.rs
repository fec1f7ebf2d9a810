//! `-Xlint`, `-nowarn` and `-Werror`. The expected lines are those of javac 25.

use crate::check::Folder;

const WARNED: &str = "class A {
    void f(int n, java.util.List items, Thread thread, String text) {
        if (text == \"a\");
        n = n / 0;
        thread.stop();
        items.add(new java.util.Date().getYear());
        switch (n) { case 1: n = n; case 2: }
    }
}";

/// The status, the key of each warning, and that of each note after a `+`.
fn keys(options: &str) -> (i32, String) {
    let outcome = Folder::with(&[("A.java", WARNED)]).javac(&format!("{options} A.java"));
    let each = outcome.stderr.lines().filter_map(|line| match line.split_once("warning: [") {
        Some((_, rest)) => Some(rest.split_once(']')?.0.to_owned()),
        None => Some(format!("+{}", line.split_once("with -Xlint:")?.1.split_once(' ')?.0)),
    });
    (outcome.status, Vec::from_iter(each).join(" "))
}

#[test]
fn options_choose_the_warnings_and_the_notes() {
    let all = "rawtypes empty divzero removal unchecked deprecation fallthrough";
    for (options, status, expected) in [
        ("-g", 0, "removal +deprecation +unchecked"),
        ("-Xlint", 0, all),
        ("-Xlint:all,none", 0, all),
        ("-Xlint:none", 0, "+deprecation +removal +unchecked"),
        ("-Xlint:none,divzero -deprecation", 0, "divzero deprecation +removal +unchecked"),
        ("-Xlint:unchecked,-unchecked,-removal", 0, "unchecked +deprecation +removal"),
        ("-nowarn -Xlint", 0, "removal unchecked deprecation"),
        ("-Werror", 1, "removal +deprecation +unchecked"),
        ("-Werror -Xlint:-removal", 0, "+deprecation +removal +unchecked"),
        ("-Xlint:nonsense", 2, ""),
    ] {
        assert_eq!(keys(options), (status, expected.to_owned()), "{options}");
    }
}

#[test]
fn a_note_names_the_file_if_it_is_the_only_one() {
    let raw = |name: &str| format!("class {name} {{ void f(java.util.List l) {{ l.add(1); }} }}");
    let folder = Folder::with(&[("A.java", &raw("A")), ("B.java", &raw("B"))]);
    let advice = "Note: Recompile with -Xlint:unchecked for details.\n";
    let one = format!("Note: A.java uses unchecked or unsafe operations.\n{advice}");
    assert_eq!(folder.javac("A.java").stderr, one);
    let both = format!("Note: Some input files use unchecked or unsafe operations.\n{advice}");
    assert_eq!(folder.javac("A.java B.java").stderr, both);
}

#[test]
fn werror_needs_javac_for_a_named_category_that_slc_lacks() {
    let folder = Folder::with(&[("A.java", "class A {}")]);
    let outcome = folder.javac("-Werror -Xlint:unchecked,serial A.java");
    let cause = "-Werror with the lint category `serial`, and found no javac";
    assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    folder.compile("-Werror -Xlint:all,-options --release 8 A.java");
    folder.compile("-Xlint:serial A.java");
}
