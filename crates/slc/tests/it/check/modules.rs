//! Modules that `slc.toml`, the folders' names or Eclipse give.

use super::Folder;
use super::libraries::{USER, jar};
use super::watch::Watching;

const MAIN_AND_TEST: &str = "
[[module]]
name = 'main'
sources = ['main', 'target/generated']
[[module]]
name = 'test'
sources = ['test']
dependencies = ['main']
class-path = ['b.jar']
";

fn main_and_test(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("slc.toml", MAIN_AND_TEST);
    folder.write("b.jar", jar("I"));
    folder
}

#[test]
fn main_code_sees_no_test_code_and_no_test_jar() {
    let folder = main_and_test(&[
        ("main/q/M.java", "package q; public class M {} class Extra {}"),
        ("main/misplaced/N.java", "package q; class N {}"),
        ("test/q/T.java", "package q; class T { M m; Extra e; N n; p.B b; }"),
        ("notes/Scrap.java", "not Java"),
    ]);
    folder.expect(&[], 0, &[]);
    folder.expect(&["test/q/T.java"], 0, &[]);
    assert!(folder.run(&["check", ".", "main"]).stderr.contains("Checked 3 files"));
    folder.write("main/q/M.java", "package q; public class M { T t; p.B b; } class Extra {}");
    folder.expect(&[], 1, &["main/q/M.java undefined-name"; 2]);
    folder.expect(&["test"], 0, &[]);
}

#[test]
fn each_module_has_its_own_jars_release_and_encoding() {
    let settings = "release = 21
        [[module]]\nname = 'old'\nsources = ['old']\nclass-path = ['1.jar']\nrelease = 8\nencoding = 'latin1'
        [[module]]\nname = 'new'\nsources = ['new']\nclass-path = ['2.jar']\ndependencies = ['old']";
    let folder = Folder::with(&[
        ("slc.toml", settings),
        ("old/A.java", USER),
        ("new/A.java", "record A(p.B b) { boolean f() { return b.size && new C().caf\u{e9}; } }"),
    ]);
    folder.write("old/C.java", b"class C { boolean caf\xe9; }");
    folder.write("1.jar", jar("I"));
    folder.write("2.jar", jar("Z"));
    folder.expect(&[], 0, &[]);
    folder.write("old/R.java", "record R() {}");
    folder.expect(&[], 1, &["old/R.java newer-feature"]);
    folder.expect(&["--release", "17"], 0, &[]);
}

#[test]
fn ignored_generated_sources_count_and_are_watched() {
    let folder = main_and_test(&[
        (".ignore", "target/"),
        ("main/M.java", "class M { g.G g; }"),
        ("test/T.java", "class T { int n = new M().g.n; }"),
    ]);
    let watching = Watching::spawn(folder.command(&["check", "--watch"]));
    watching.until("Checked 2 files: 1 error");
    folder.write("target/generated/a/g/G.java", "package g; public class G { public int n; }");
    watching.until("Checked 3 files: no errors");
    folder.write("target/generated/a/g/G.java", "package g; public class G {}");
    watching.until("Checked 3 files: 1 error");
}

#[test]
fn a_bad_module_is_named() {
    let module =
        |name, more| format!("[[module]]\nname = '{name}'\nsources = ['{name}']\n{more}\n");
    for (settings, fault) in [
        (module("a", "dependencies = ['b']"), "it depends on `b`, which is no module"),
        (
            module("a", "dependencies = ['b']") + &module("b", "dependencies = ['a']"),
            "depends on itself",
        ),
        (module("a", "") + &module("a", ""), "two modules are named `a`"),
        (module("a", "release = 3"), "module `a`: `release`"),
        ("[[module]]\nname = 'a'".to_owned(), "needs a `name` and `sources`"),
    ] {
        let outcome = Folder::with(&[("slc.toml", &settings), ("a/A.java", "")]).run(&["check"]);
        assert!(outcome.stderr.contains(fault), "{}", outcome.stderr);
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn conventional_folders_need_no_settings() {
    let folder = Folder::with(&[
        ("web/src/main/java/conf/Settings.java", "package conf; class Settings { int port; }"),
        ("web/src/test/java/conf/T.java", "package conf; class T { int n = new Settings().port; }"),
        (
            "batch/src/main/java/conf/Settings.java",
            "package conf; class Settings { int size; u.U u; }",
        ),
        (
            "batch/src/test/java/conf/T.java",
            "package conf; class T { int n = new Settings().size; }",
        ),
        ("util/src/main/java/u/U.java", "package u; public class U {}"),
        ("util/src/test/java/u/Helper.java", "package u; class Helper {}"),
    ]);
    folder.expect(&[], 0, &[]);
    folder.expect(&["web/src/test/java/conf/T.java"], 0, &[]);
    folder.write("util/src/main/java/u/U.java", "package u; public class U { Helper h; }");
    folder.expect(&[], 1, &["util/src/main/java/u/U.java undefined-name"]);
    assert!(folder.run(&["check"]).stdout.contains("does not see tests"));
}

#[test]
fn jars_in_lib_are_found_unless_a_class_path_is_given() {
    let folder = Folder::with(&[("one/src/A.java", USER), ("two/A.java", USER)]);
    folder.write("one/lib/b.jar", jar("I"));
    folder.write("two/lib/b.jar", jar("Z"));
    folder.expect(&["one/src/A.java"], 0, &[]);
    folder.expect(&[], 1, &["two/A.java type-mismatch"]);
    folder.expect(&["-cp", "one/lib/b.jar"], 0, &[]);
    folder.write("slc.toml", "class-path = ['one/lib/*']");
    folder.expect(&[], 0, &[]);
}

#[test]
fn an_eclipse_class_path_is_read() {
    let app = "<classpath><classpathentry kind='src' path='src' excluding='old/'/>
        <classpathentry kind='src' path='t'><attributes><attribute name='test' value='true'/></attributes></classpathentry>
        <classpathentry kind='con' path='org.eclipse.jdt.launching.JRE_CONTAINER/vm/JavaSE-1.8'/>
        <classpathentry kind='src' path='/core'/></classpath>";
    let core = "<classpath><classpathentry kind='src' path=''/>
        <classpathentry kind='lib' path='jars/b.jar' exported='true'/></classpath>";
    let folder = Folder::with(&[
        ("app/.classpath", app),
        ("app/src/A.java", USER),
        ("app/src/old/Old.java", "not Java"),
        ("app/t/T.java", "class T { A a; c.C c; }"),
        ("core/.classpath", core),
        ("core/c/C.java", "package c; public record C() {}"),
    ]);
    folder.write("core/jars/b.jar", jar("I"));
    folder.expect(&[], 0, &[]);
    folder.write("app/src/R.java", "record R() {}");
    folder.write("app/src/U.java", "class U { T t; }");
    folder.expect(&["app"], 1, &["app/src/R.java newer-feature", "app/src/U.java undefined-name"]);
}
