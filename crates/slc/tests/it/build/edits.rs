//! After an edit, the classes are those of a cold build, though no diagnostic has changed.

use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Workspace};

/// A file that stays as it is, then another before and after an edit that changes its classes.
const EDITS: &[[&str; 3]] = &[
    [
        "class U { int x = D.K + 1; }",
        "class D { static final int K = 1; }",
        "class D { static final int K = 2; }",
    ],
    [
        "class U { int x = D.K; }",
        "class D { static final int K = 1; }",
        "class D { static int K = 1; }",
    ],
    [
        "class U { Object x = D.f(); }",
        "class D { static D f() { return null; } }",
        "class D { static U f() { return null; } }",
    ],
    [
        "class U { void f(D d) { d.g(); } }",
        "class D { void g() {} }",
        "class D { static void g() {} }",
    ],
    [
        "class U { void f(D d) { d.g(); } }",
        "abstract class D { abstract void g(); }",
        "interface D { void g(); }",
    ],
    [
        "class U { void f(D d) { d.g(1); } }",
        "class D { void g(long x) {} }",
        "class D { void g(long x) {} void g(int x) {} }",
    ],
    [
        "class U extends D { U f() { return null; } }",
        "class D {}",
        "class D { D f() { return null; } }",
    ],
    ["public class U extends D {}", "class D {}", "class D { public void f() {} }"],
    [
        "class U extends D implements java.util.function.Supplier<String> {}",
        "abstract class D implements java.util.function.Supplier<String> { public String get() { return null; } }",
        "class D { public String get() { return null; } }",
    ],
    [
        "public class U extends D {}",
        "class D { public void f() {} } @interface A {}",
        "class D { @A public void f() {} } @interface A {}",
    ],
    [
        "public class U extends D {}",
        "class D { @A(1) public void f() {} } @interface A { int value(); }",
        "class D { @A(2) public void f() {} } @interface A { int value(); }",
    ],
    ["class U { D d = () -> {}; }", "interface D { void f(); }", "interface D { void g(); }"],
    [
        "class U { D d = () -> {}; }",
        "interface D { void f(); }",
        "interface D extends java.io.Serializable { void f(); }",
    ],
    [
        "class U { D.In in; Object x = D.In.class; }",
        "class D { static class In {} }",
        "class D { static final class In {} }",
    ],
    [
        "@D class U {}",
        "@interface D {}",
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface D {}",
    ],
    ["@D(1) class U {}", "@interface D { int value(); }", "@interface D { long value(); }"],
    [
        "class U { @D int x; }",
        "@interface D {}",
        "@java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface D {}",
    ],
    [
        "class U { boolean f(Object o) { return o instanceof D(int x); } }",
        "record D(int a) {}",
        "record D(int b) {}",
    ],
    ["class U { Object x = new D(1) {}; }", "class D { D(int x) {} }", "class D { D(long x) {} }"],
    [
        "class U { void f(D d) { try (d) {} } }",
        "class D implements AutoCloseable { public void close() {} }",
        "interface D extends AutoCloseable { void close(); }",
    ],
    [
        "class U { void f(D d) { for (Object o : d) {} } }",
        "abstract class D implements Iterable<D> {}",
        "interface D extends Iterable<D> {}",
    ],
    [
        "class U { Object f(D<?> d) { return d.x; } }",
        "class D<T> { T x; }",
        "class D<T extends Number> { T x; }",
    ],
];

fn classes(workspace: &mut Workspace, files: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    workspace.apply(files.iter().map(|(path, text)| Change::set_text(*path, *text)));
    workspace.check();
    let build = workspace.build().unwrap_or_else(|error| panic!("{error}: {files:?}"));
    let of_user = build.classes().filter(|class| class.source.ends_with("U.java"));
    of_user.map(|class| (class.name.to_owned(), class.bytes.to_vec())).collect()
}

#[test]
fn an_edit_reaches_each_class_that_it_changes() {
    let options = Options { build: Some(BuildOptions::default()), ..Options::default() };
    let open = || Workspace::with_loader(options.clone(), MemoryLoader::default());
    let is_missed = |[user, before, after]: &&[&str; 3]| {
        let mut edited = open();
        let old = classes(&mut edited, &[("/app/U.java", user), ("/app/D.java", before)]);
        let new = classes(&mut open(), &[("/app/U.java", user), ("/app/D.java", after)]);
        assert!(old != new, "{after} changes nothing");
        classes(&mut edited, &[("/app/D.java", after)]) != new
            || classes(&mut edited, &[("/app/D.java", before)]) != old
    };
    assert_eq!(Vec::from_iter(EDITS.iter().filter(is_missed)), [&[""; 3]; 0]);
}
