//! `slc check --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::libraries::{USER, class_file, jar};
use super::{BAD, Folder, GOOD};

pub(crate) struct Watching {
    child: Child,
    stderr: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, path: &str) -> Self {
        Self::spawn(folder.command(&["check", "--watch", path]))
    }

    pub(crate) fn spawn(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let (sender, stderr) = mpsc::channel();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, stderr }
    }

    /// Waits for a line that contains `text`. The time limit only keeps a failure from hanging.
    #[track_caller]
    pub(crate) fn until(&self, text: &str) -> String {
        let mut lines =
            std::iter::from_fn(|| self.stderr.recv_timeout(Duration::from_secs(60)).ok());
        lines
            .find(|line| line.contains(text))
            .unwrap_or_else(|| panic!("`{text}` was never printed"))
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn it_follows_renames_new_folders_and_settings() {
    let folder =
        Folder::with(&[("src/A.sl", "class A { int f() { return 1; } }"), ("src/Good.sl", GOOD)]);
    let watching = Watching::start(&folder, "src");
    watching.until("Checked 2 files: no errors");

    folder.write("src/A.sl.tmp", "class A { int f() { return true; } }");
    fs::rename(folder.path("src/A.sl.tmp"), folder.path("src/A.sl")).unwrap();
    watching.until("Checked 2 files: 1 error");
    assert!(
        watching
            .until("Took")
            .contains("asked 1 file, parsed 1 file, rebuilt no class scopes, typed 1 member")
    );

    folder.write("src/new/deep/Bad.sl", BAD);
    watching.until("Checked 3 files: 2 errors");
    folder.write("slc.toml", "exclude = [");
    watching.until("slc.toml");
    folder.write("slc.toml", "exclude = ['A.sl']");
    watching.until("Checked 2 files: 1 error");
    fs::remove_dir_all(folder.path("src/new")).unwrap();
    watching.until("Checked 1 file: no errors");
}

#[test]
fn it_follows_the_files_that_a_named_file_loads() {
    let folder = Folder::with(&[
        ("src/A.sl", "class A { p.B b; }"),
        ("src/p/B.sl", "package p; public class B {}"),
    ]);
    let watching = Watching::start(&folder, "src/A.sl");
    watching.until("Checked 1 file: no errors");
    folder.write("src/p/B.sl", "package p; class B {}");
    watching.until("Checked 1 file: 1 error");
}

#[test]
fn it_counts_again_when_an_unused_clean_file_goes() {
    let folder = Folder::with(&[("A.sl", "class A {}"), ("Good.sl", GOOD)]);
    let watching = Watching::start(&folder, ".");
    watching.until("Checked 2 files: no errors");
    fs::remove_file(folder.path("Good.sl")).unwrap();
    watching.until("Checked 1 file: no errors");
}

#[test]
fn a_new_repository_brings_its_ignore_rules() {
    let folder =
        Folder::with(&[(".gitignore", "out"), ("src/out/Bad.sl", BAD), ("src/Good.sl", GOOD)]);
    let watching = Watching::start(&folder, "src");
    watching.until("Checked 2 files: 1 error");
    fs::create_dir(folder.path(".git")).unwrap();
    watching.until("Checked 1 file: no errors");
    fs::remove_dir(folder.path(".git")).unwrap();
    watching.until("Checked 2 files: 1 error");
}

#[cfg(unix)]
#[test]
fn it_follows_links_to_files_and_packages() {
    let user = "class A { int n = new B().x + new p.C().x; }";
    let folder = Folder::with(&[("r/A.sl", user), ("o/B.sl", "class B { int x; }")]);
    std::os::unix::fs::symlink("../o/B.sl", folder.path("r/B.sl")).unwrap();
    std::os::unix::fs::symlink("../later/p", folder.path("r/p")).unwrap();
    let watching = Watching::start(&folder, "r");
    watching.until("Checked 2 files: 1 error");
    folder.write("later/p/C.sl", "package p; public class C { public int x; }");
    watching.until("Checked 2 files: no errors");
    folder.write("o/B.sl", "class B { int y; }");
    watching.until("Checked 2 files: 1 error");
    folder.write("later/p/C.sl", "package p; public class C {}");
    watching.until("Checked 2 files: 2 errors");
}

#[cfg(unix)]
#[test]
fn it_follows_a_linked_folder_that_is_pointed_elsewhere() {
    let folder = Folder::with(&[("one/A.sl", GOOD), ("two/A.sl", BAD)]);
    std::os::unix::fs::symlink("one", folder.path("now")).unwrap();
    std::os::unix::fs::symlink("two", folder.path("next")).unwrap();
    let watching = Watching::start(&folder, "now");
    watching.until("Checked 1 file: no errors");
    fs::rename(folder.path("next"), folder.path("now")).unwrap();
    watching.until("Checked 1 file: 1 error");
    folder.write("two/Good.sl", GOOD);
    watching.until("Checked 2 files: 1 error");
}

#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_folder_is_no_failure_to_watch() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let folder = Folder::with(&[("src/Good.sl", GOOD), ("src/shut/A.sl", "class A {}")]);
    let set_mode =
        |name, mode| fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode));
    set_mode("src/shut", 0).unwrap();
    let mut command = folder.command(&[]);
    // Root may read anything. Another user may not reach the build folder, and so gets a copy.
    if folder.path(".").metadata().unwrap().uid() == 0 {
        set_mode(".", 0o755).unwrap();
        let copy = Command::new("cp").arg(command.get_program()).arg(folder.path("slc")).status();
        assert!(copy.unwrap().success());
        command = Command::new(folder.path("slc"));
        command.current_dir(folder.path(".")).uid(NOBODY).gid(NOBODY);
    }
    command.args(["check", "--watch", "src"]);
    let watching = Watching::spawn(command);
    watching.until("Took");
    set_mode("src/shut", 0o755).unwrap();
    assert_eq!(watching.until(""), "Checked 2 files: no errors");
    folder.write("src/shut/A.sl", BAD);
    watching.until("Checked 2 files: 1 error");
}

#[test]
fn a_missing_folder_in_the_settings_is_an_error_until_it_is_made() {
    let folder = Folder::with(&[("slc.toml", "source-path = ['lib/sl']"), ("src/Good.sl", GOOD)]);
    let watching = Watching::start(&folder, "src");
    watching.until("which is not a folder");
    watching.until("Took");
    folder.write("made/sl/Other.sl", "");
    fs::rename(folder.path("made"), folder.path("lib")).unwrap();
    assert_eq!(watching.until(""), "Checked 1 file: no errors");
}

#[test]
fn it_follows_nested_projects_and_folders_of_java() {
    let folder = Folder::with(&[("w/Bad.java", BAD), ("w/Good.java", GOOD)]);
    let watching = Watching::start(&folder, "w");
    watching.until("Checked 2 files: 1 error");
    folder.write("w/deep/Good.sl", GOOD);
    watching.until("Checked 1 file: no errors");

    folder.write("app/slc.toml", "exclude = ['Bad.sl']");
    folder.write("app/Bad.sl", BAD);
    folder.write("app/A.sl", GOOD);
    fs::rename(folder.path("app"), folder.path("w/app")).unwrap();
    watching.until("Checked 2 files: no errors (1 file excluded)");
    folder.write("w/app/A.sl", BAD);
    watching.until("Checked 2 files: 1 error");
    fs::remove_dir_all(folder.path("w/deep")).unwrap();
    watching.until("Checked 3 files: 2 errors");
}

#[test]
fn it_follows_a_package_that_is_ignored() {
    let folder = Folder::with(&[(".ignore", "target/"), ("Good.sl", GOOD)]);
    let watching = Watching::start(&folder, ".");
    watching.until("Checked 1 file: no errors");
    fs::create_dir_all(folder.path("game/target/deep")).unwrap();
    folder.write("Other.sl", "");
    watching.until("Checked 2 files: no errors");
    folder.write("game/target/deep/T.sl", "package game.target.deep; class T { int n }");
    watching.until("Checked 3 files: 1 error");
    folder.write("game/target/deep/T.sl", "package deep; class T { int n }");
    watching.until("Checked 2 files: no errors");
}

#[test]
fn it_follows_jars_and_class_folders() {
    let folder = Folder::with(&[("src/A.java", USER), ("lib/notes.txt", "")]);
    let watching =
        Watching::spawn(folder.command(&["check", "--watch", "-cp", "out:lib/*", "src"]));
    watching.until("cannot read `out`");
    watching.until("Checked 1 file: 1 error");
    folder.write("lib/b.jar", jar("I"));
    watching.until("Checked 1 file: no errors");
    folder.write("lib/b.jar", jar("Z"));
    watching.until("Checked 1 file: 1 error");
    folder.write("out/p/B.class", class_file("I"));
    watching.until("Checked 1 file: no errors");
    folder.write("out/p/B.class", class_file("Z"));
    watching.until("Checked 1 file: 1 error");
}
