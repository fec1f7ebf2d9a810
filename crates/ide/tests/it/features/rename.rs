//! Rename.

mod packages;
mod ties;

use slc_ide::{Change, Config, MemoryLoader, Options, Rename, RenameError, Workspace};

use super::fixture::{Fixture, assert_marked, changes_for, path};

fn rename(at: &Fixture, name: &str) -> Result<Rename, RenameError> {
    at.snapshot.rename(&at.path, at.offset, name).unwrap()
}

#[test]
fn renames_every_linked_name_and_no_other() {
    let sources = [
        "class A { int n; int f(int [|$0n|]) { return [|n|] + this.n; } int fresh; }",
        "void f() { [|$0a|]: for (;;) { int a; break [|a|]; } }",
        "int [|$0g|]; void f() { static int s = 0; s = [|g|]; }",
        "class [|B|] { [|$0B|]() { this(1); } [|B|](int n) {} [|B|] b = new [|B|]() {}; }",
        "void f() { class [|$0L|] { [|L|]() {} } new [|L|](); }",
        "//- I.sl\ninterface I { void [|f|](); }
         //- J.sl\ninterface J { void [|f|](); }
         //- B.sl\nclass B implements I, J { public void [|f|]() {} void f(int n) { [|f|](); } }
         //- C.sl\nclass C { J j = new J() { public void [|$0f|]() {} }; void f() { j.[|f|](); } }",
        "interface I { void [|f|](); } class Base { public void [|$0f|]() {} }
         class C extends Base implements I {}",
        "class A { private void [|$0f|]() {} } class B extends A { void f() {} }",
        "class A { static void [|$0f|]() {} } class B extends A { static void f() {} }",
        "//- p/A.sl\npackage p; public class A { void [|$0f|]() {} }
         //- q/B.sl\npackage q; class B extends p.A { void f() {} }",
        "//- p/A.sl\npackage p; public class A { public static int [|$0n|]; }
         //- B.sl\nimport static p.A.[|n|]; class B { int m = [|n|]; }",
        "class A { int [|$0n|]; void f() { int broken = [|n|] + ; missing([|n|]); } }",
        "class A { int [|$0n|]; int m = fresh; }",
    ];
    assert_marked(&sources, |at| {
        let edits = rename(at, "fresh").unwrap_or_else(|error| panic!("{error}")).edits;
        edits.into_iter().map(|edit| edit.location).collect()
    });
}

#[test]
fn a_class_takes_its_file_along() {
    let mut at = Fixture::new(
        "//- src/p/Old.sl\npackage p; public class Old { public static class In {} }
         //- src/p/Near.sl\npackage p; class Near extends Old {}
         //- test/T.sl\nimport p.Old; class T { $0Old o; p.Old.In in; }",
    );
    let done = rename(&at, "New").unwrap();
    assert_eq!(done.edits.len(), 5);
    assert_eq!(done.moved_file.as_ref().unwrap().to, path("src/p/New.sl"));
    at.workspace.apply(changes_for(&done));
    at.workspace.check();
    assert_eq!(crate::project::all_diagnostics(&at.workspace), []);
}

#[test]
fn an_import_that_other_overloads_need_is_kept() {
    let mut at = Fixture::new(
        "//- p/A.sl\npackage p; public class A { public static void $0f() {} public static void f(int n) {} }
         //- B.sl\nimport static p.A.f;\nclass B { int m; void h(int g) { f(); f(g); } }
         //- C.sl\nimport static p.A.f;\nclass C { { f(1); } }",
    );
    let done = rename(&at, "g").unwrap();
    assert!(done.edits.iter().all(|edit| edit.location.path() != path("C.sl")));
    assert!(matches!(rename(&at, "h"), Err(RenameError::Conflict { .. })));
    at.workspace.apply(changes_for(&done));
    at.workspace.check();
    assert_eq!(crate::project::all_diagnostics(&at.workspace), []);
    assert_eq!(
        at.workspace.snapshot().source(&path("B.sl")).unwrap().unwrap().text().trim_end(),
        "import static p.A.f;\nimport static p.A.g;\nclass B { int m; void h(int g) { g(); f(g); } }"
    );
}

#[test]
fn refuses_a_name_that_collides_or_changes_a_link() {
    let sources = [
        "void f(int $0a) { int [|taken|]; }",
        "class A { int $0a; int [|taken|]; }",
        "class A { int taken; int f(int $0a) { return [|taken|]; } }",
        "class A { int $0a; int f(int taken) { return [|a|]; } }",
        "class A { void $0f() {} void [|taken|]() {} }",
        "class A { void [|taken|]() {} } class B extends A { void $0f() {} }",
        "class A { void $0f() {} } class B extends A { void [|taken|]() {} }",
        "interface I { default void [|taken|]() {} } class A { public void $0f() {} }
         class B extends A implements I {}",
        "class A { void taken(long n) {} void $0f(int n) {} void g() { [|taken|](1); } }",
        "//- A.sl\nclass A { int taken; } class B extends A { int $0b; }
         //- C.sl\nclass C { int n = new B().[|taken|]; }",
        "//- A.sl\nclass $0A {}\n//- Other.sl\nclass [|taken|] {}",
        "//- p/A.sl\npackage p; class $0A {}\n//- q/taken.sl\npackage q; public class taken {}
         //- p/U.sl\npackage p; import q.*; class U { [|taken|] t; }",
        "void f() { taken: for (;;) { [|$0a|]: for (;;) {} } }",
    ];
    assert_marked(&sources, |at| match rename(at, "taken") {
        Err(RenameError::Conflict { location, .. }) => vec![location],
        other => panic!("{other:?} for {:?}", at.marked),
    });
}

#[test]
fn refuses_while_the_name_links_to_nothing_somewhere() {
    let sources = [
        "class A { void $0f(int n) {} void f(boolean b) {} void g() { [|f|](missing); } }",
        "class A { void f(int n) {} void $0f(long n) {} void g() { [|f|](missing); } }",
        "//- A.sl\nclass A { int $0n; }\n//- B.sl\nclass B { int m = new Unknown().[|n|]; }",
        "//- A.sl\nclass $0A {}\n//- p/B.sl\npackage p; class B { [|A|] a; }",
        "void f(int $0n) { int m = missing.[|n|]; } int g() { return n; }",
    ];
    assert_marked(&sources, |at| match rename(at, "fresh") {
        Err(RenameError::Unlinked(name)) => vec![name],
        other => panic!("{other:?} for {:?}", at.marked),
    });
    let refusal = rename(&Fixture::new(sources[2]), "fresh").unwrap_err().to_string();
    assert!(refusal.contains(&format!("`n` means at {}:1:33", path("B.sl"))), "{refusal}");
}

#[test]
fn a_namesake_that_valid_code_has_stops_no_rename() {
    let sources = [
        "//- n/n/A.sl\npackage n.n; public class A { public static int [|$0n|]; }
         //- B.sl\nimport n.n.*; import n.n.A; import static n.n.A.*; class B { n.n.A a; }",
        "class A { int [|$0value|]; @SuppressWarnings(value = \"all\") int m; }",
        "class A { int [|$0Override|]; @Override public String toString() { return null; } }",
        "class A { int [|$0lang|]; @java.lang.Deprecated int m; }",
        "class A { int [|$0b|]() { return 0; } @Other(a = @In(1), b = 2) int m; }",
        "class A { int [|$0ref|]; void f(ref int n) { f(ref n); } }",
        "class A { int [|$0var|]; void f() { var n = 1; } }",
        "class A { int [|$0list|]; list all; }",
        "void f(int [|$0n|]) {} int g() { return n; }",
    ];
    assert_marked(&sources, |at| {
        let edits = rename(at, "fresh").unwrap_or_else(|error| panic!("{error}")).edits;
        edits.into_iter().map(|edit| edit.location).collect()
    });
}

#[test]
fn prepare_asks_other_workspaces_only_about_a_file_that_it_does_not_check() {
    let (at, mut other) = (Fixture::new("class A { int $0n; }"), Fixture::new("class B {}"));
    // Any question to this snapshot would now be cancelled.
    other.workspace.apply([]);
    let prepared = at.snapshot.prepare_rename_among(&[other.snapshot], &at.path, at.offset);
    assert_eq!(prepared.unwrap().unwrap().text(), "n");
}

#[test]
fn refuses_to_hide_the_library_or_an_alias() {
    let conflicts = |source, name| {
        matches!(rename(&Fixture::new(source), name), Err(RenameError::Conflict { .. }))
    };
    assert!(conflicts("//- B.sl\nclass $0A {}\n//- U.sl\nclass U { String s; }", "String"));
    assert!(conflicts("class $0B { string s; }", "string"));
    assert!(conflicts("class A { public String $0show() { return null; } }", "toString"));
    assert!(conflicts("class $0B { void f() { B b = null; } }", "var"));
}

#[test]
fn refuses_what_is_not_a_name() {
    let at = Fixture::new("class A { int $0n; }");
    for name in ["", "1a", "class", "a b", "a.b", "_", "null", " a"] {
        assert_eq!(rename(&at, name), Err(RenameError::InvalidName(name.to_owned())));
    }
    assert_eq!(rename(&at, "größe").unwrap().edits.len(), 1);
    assert_eq!(rename(&at, "n"), Ok(Rename::default()));
}

#[test]
fn prepare_refuses_what_cannot_be_renamed() {
    let prepare = |source| {
        let at = Fixture::new(source);
        at.snapshot.prepare_rename(&at.path, at.offset).unwrap().map(|name| name.text().to_owned())
    };
    let library = |name: &str| Err(RenameError::Library(name.to_owned()));
    assert_eq!(prepare("class A { int count$0; }"), Ok("count".to_owned()));
    assert_eq!(prepare("class A { $0string s; }"), library("java.lang.String"));
    assert_eq!(prepare("int f(int[] a) { return a.$0length; }"), library("length"));
    assert_eq!(
        prepare("class A implements Runnable { public void $0run() {} }"),
        library("java.lang.Runnable.run")
    );
    for source in
        ["$0class A {}", "class A { A a = $0this; }", "import $0nowhere.A;", "int n = $0no;"]
    {
        assert_eq!(prepare(source), Err(RenameError::NoSymbol), "{source}");
    }
}

#[test]
fn refuses_a_method_that_a_subclass_ties_to_the_library() {
    let at =
        Fixture::new("class A { public void $0run() {} } class B extends A implements Runnable {}");
    assert_eq!(rename(&at, "go"), Err(RenameError::Library("java.lang.Runnable.run".to_owned())));
}

#[test]
fn refuses_to_overwrite_a_file() {
    let at = Fixture::new("//- A.sl\nclass $0A {}\n//- B.sl\n// Notes.");
    assert_eq!(rename(&at, "B"), Err(RenameError::FileExists(path("B.sl"))));
}

#[test]
fn refuses_when_uses_could_be_missed() {
    let loader = MemoryLoader::default();
    loader.write(path("B.sl"), "class B { A a; }");
    let mut workspace = Workspace::with_loader(Options::default(), loader);
    workspace.apply([Change::open(path("A.sl"), "class A extends B {}")]);
    let rename = |workspace: &Workspace, offset: u32| {
        workspace.snapshot().rename(&path("A.sl"), offset.into(), "C").unwrap()
    };
    assert_eq!(rename(&workspace, 16), Err(RenameError::OutsideWorkspace(path("B.sl"))));
    assert_eq!(rename(&workspace, 6), Err(RenameError::UsedOutsideWorkspace(path("B.sl"))));
    workspace.apply([Change::AddFolder(crate::project::ROOT.into())]);
    assert_eq!(rename(&workspace, 6), Err(RenameError::Scanning));
    workspace.check();
    assert_eq!(rename(&workspace, 16).unwrap().edits.len(), 2);
}

/// Renames the member `name` of `src/p/B.sl` to `y`, with `other` beside it and `folder` checked.
fn rename_beside(
    settings: &str,
    folder: Option<&str>,
    other: (&str, &str),
    member: &str,
    name: &str,
) -> Result<usize, RenameError> {
    let (home, text) = (path("src/p/B.sl"), format!("package p; public class B {{ {member} }}"));
    let loader = MemoryLoader::default();
    loader.write(&home, &*text);
    loader.write(path(other.0), other.1);
    let config = Config::parse(&path("slc.toml"), settings).unwrap();
    let mut workspace = Workspace::with_loader(Options { config, ..Options::default() }, loader);
    workspace.apply(folder.map(|folder| Change::AddFolder(path(folder))));
    workspace.apply([Change::open(&home, &*text)]);
    workspace.check();
    let offset = text.find(name).unwrap() as u32;
    workspace.snapshot().rename(&home, offset.into(), "y").unwrap().map(|done| done.edits.len())
}

#[test]
fn refuses_only_what_would_break_an_unchecked_file() {
    let (field, method) = ("public static int x;", "public void x() {}");
    for (settings, folder, name) in [
        ("roots = ['src', 'test']", Some("src"), "test/q/U.sl"),
        ("roots = ['src', 'test']", Some("src"), "test/unit-tests/U.sl"),
        ("source-path = ['lib']", Some("src"), "lib/q/U.sl"),
        ("exclude = ['q/']", Some("src"), "src/q/U.sl"),
        ("", Some("src/p"), "src/q/U.sl"),
        ("", None, "src/q/U.sl"),
    ] {
        let rename = |code: &str, member| {
            rename_beside(settings, folder, (name, &format!("package q; {code}")), member, "x")
        };
        let used = Err(RenameError::UsedOutsideWorkspace(path(name)));
        assert_eq!(rename("class U extends p.B { int n = x; }", field), used, "{name}");
        assert_eq!(rename("import static p.B.x; class U {}", field), used);
        assert_eq!(rename("class U { int n = new Unknown().x; }", field), used);
        assert_eq!(rename("class U extends p.B { int x, n = x; }", field), Ok(1));

        let declared = Err(RenameError::OutsideWorkspace(path(name)));
        assert_eq!(rename("class U extends p.B { public void x() {} }", method), declared);
        for (code, member) in [
            ("class U extends p.B { public void y() {} }", method),
            ("class U { int y; class In extends p.B { int n = y; } }", field),
        ] {
            assert!(matches!(rename(code, member), Err(RenameError::Conflict { .. })), "{code}");
        }
    }
}

#[test]
fn no_edit_goes_to_a_file_that_did_not_decode() {
    const HOME: &str = "class A { int size, other, größe, hidden; }";
    let loader = MemoryLoader::default();
    loader.write(path("A.sl"), HOME);
    loader.write(
        path("B.sl"),
        b"class B { A s; /* caf\xe9 */ int n = s.size + 1000;\nHashMap m; }".to_vec(),
    );
    // In Shift_JIS, the string is `"表"`.
    loader.write(
        path("C.sl"),
        b"class C extends A { String s = \"\x95\\\" + hidden + \"\"; }".to_vec(),
    );
    let mut workspace = Workspace::with_loader(Options::default(), loader);
    workspace.apply([Change::AddFolder(crate::project::ROOT.into())]);
    let rename = |workspace: &mut Workspace, name| {
        workspace.check();
        let offset = HOME.find(name).unwrap() as u32;
        let done = workspace.snapshot().rename(&path("A.sl"), offset.into(), "width").unwrap();
        done.map(|done| done.edits.len())
    };
    let fixes = |workspace: &Workspace| {
        let missing = workspace.diagnostics(&path("B.sl")).last().unwrap();
        assert_eq!(missing.location.text(), "HashMap");
        missing.fixes.len()
    };
    let refusal = Err(RenameError::Undecoded(path("B.sl")));
    assert_eq!(rename(&mut workspace, "size"), refusal);
    assert_eq!(rename(&mut workspace, "größe"), refusal);
    assert_eq!(rename(&mut workspace, "hidden"), Err(RenameError::Undecoded(path("C.sl"))));
    assert_eq!(rename(&mut workspace, "other"), Ok(1));
    assert_eq!(fixes(&workspace), 0);

    let buffer = "class B { A s; /* café */ int n = s.size + 1000;\nHashMap m; }";
    workspace.apply([Change::open(path("B.sl"), buffer)]);
    assert_eq!(rename(&mut workspace, "size"), Ok(2));
    assert_eq!(fixes(&workspace), 1);
}
