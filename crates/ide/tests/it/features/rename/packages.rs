//! Renaming a package.

use slc_ide::{FileMove, RenameError};

use super::rename;
use crate::features::fixture::{Fixture, changes_for, path};
use crate::project::all_diagnostics;

#[test]
fn a_package_takes_its_subpackages_and_folders_along() {
    let mut at = Fixture::new(
        "//- src/main/java/a/b/A.java\npackage a.[|$0b|]; public class A { public static int b; }
         //- src/main/java/a/b/c/C.java\npackage a.[|b|].c; public class C {}
         //- src/main/java/module-info.java\nmodule a.b { exports a.[|b|]; exports a.[|b|].c; }
         //- src/main/java/b/U.java\npackage b; import a.[|b|].*; import static a.[|b|].A.b;
         /** {@link a.[|b|].c.C} @see a.b */ class U { A x; a.[|b|].c.C c; int n = b + a.[|b|].A.b; }
         //- src/test/java/a/b/T.java\npackage a.[|b|]; class T extends A {}",
    );
    let done = rename(&at, "fresh").unwrap();
    assert_eq!(Vec::from_iter(done.edits.iter().map(|edit| edit.location.clone())), at.marked);
    let moved = ["main", "test"].map(|set| {
        let [from, to] = ["b", "fresh"].map(|name| path(&format!("src/{set}/java/a/{name}")));
        FileMove { from, to }
    });
    assert_eq!(done.moved_folders, moved);
    at.workspace.apply(changes_for(&done));
    at.workspace.check();
    assert_eq!(all_diagnostics(&at.workspace), []);
}

#[test]
fn a_package_moves_into_a_folder_that_exists() {
    let files = "//- a/b/A.sl\npackage a.$0b; class A {}\n//- a/b/notes.txt\n\n//- a/c/d/D.sl\npackage a.c.d; class D {}";
    let moves = rename(&Fixture::new(files), "c").unwrap().moved_folders;
    assert_eq!(
        Vec::from_iter(moves.iter().map(|it| it.to.clone())),
        [path("a/c/A.sl"), path("a/c/notes.txt")]
    );
    let taken = Fixture::new(&format!("{files}\n//- a/c/notes.txt\n"));
    assert_eq!(rename(&taken, "c"), Err(RenameError::FileExists(path("a/c/notes.txt"))));
}

#[test]
fn a_package_is_refused_a_name_that_is_taken_or_obscured() {
    let sources = [
        "//- a/b/A.sl\npackage a.[|$0b|]; class A {}\n//- a/taken/B.sl\npackage a.taken; class B {}",
        "//- a/b/A.sl\npackage a.$0b; class A {}\n//- a/taken.sl\npackage a; class [|taken|] {}",
        "//- a/A.sl\npackage $0a; class A { static int n; int f(int taken) { return [|a|].A.n; } }",
        "//- a/A.sl\npackage $0a; class A { class taken {} [|a|].A other; }",
    ];
    crate::features::fixture::assert_marked(&sources, |at| match rename(at, "taken") {
        Err(RenameError::Conflict { location, .. }) => vec![location],
        other => panic!("{other:?}"),
    });
    let at = Fixture::new("import java.$0util.List;");
    assert_eq!(rename(&at, "x"), Err(RenameError::Library("java.util".to_owned())));
}

#[test]
fn another_program_keeps_its_package() {
    let source = "//- one/p/A.sl\npackage [|$0p|]; public class A {} class Only {}
         //- one-tests/p/T.sl\npackage [|p|]; class T extends Only {}
         //- two/p/A.sl\npackage p; /** {@link p.A} */ public class A {}
         //- two/Main.sl\nclass Main extends p.A {}";
    crate::features::fixture::assert_marked(&[source], |at| {
        rename(at, "q").unwrap().edits.into_iter().map(|edit| edit.location).collect()
    });
}
