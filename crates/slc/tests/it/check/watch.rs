//! `slc check --watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{BAD, Folder, GOOD};

struct Watching {
    child: Child,
    stderr: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, path: &str) -> Self {
        let mut command = folder.command(&["check", "--watch", path]);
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
    fn until(&self, text: &str) -> String {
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
