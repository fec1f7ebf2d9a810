//! Changes, buffers, scans and snapshots.

use std::sync::mpsc;

use slc_ide::{Cancelled, Change, Config, MemoryLoader, Options, Severity, Workspace};

use crate::project::{Project, ROOT, path};

const USER: (&str, &str) = ("User.sl", "class User { Used used; }");
const USED: (&str, &str) = ("Used.sl", "class Used {}");
const MISSING: [&str; 1] = ["User.sl:1 undefined-name"];

#[test]
fn one_open_file_can_be_checked_ahead_of_the_others() {
    let mut workspace =
        slc_ide::Workspace::with_loader(Default::default(), slc_ide::MemoryLoader::default());
    workspace.apply(["/a/A.sl", "/b/B.sl"].map(|path| Change::open(path, "int n = true;")));
    assert_eq!(workspace.check_open_file("/b/B.sl".into()).changed, ["/b/B.sl"]);
    assert_eq!(workspace.check_open().changed, ["/a/A.sl"]);
}

#[test]
fn a_report_names_the_files_whose_diagnostics_changed() {
    let mut project = Project::new(&[USER, USED]);
    assert_eq!(project.delete("Used.sl").changed, [path("User.sl")]);
    assert_eq!(project.errors(), MISSING);
    assert!(project.write("Other.sl", "class Other {}").changed.is_empty());
    assert_eq!(project.replace("User.sl", "class", "\nclass").changed, [path("User.sl")]);
    assert_eq!(project.delete("User.sl").changed, [path("User.sl")]);
    assert!(project.errors().is_empty() && project.workspace.is_current());
}

#[test]
fn a_buffer_hides_the_disk_until_it_is_closed() {
    let mut project = Project::new(&[USER, USED]);
    project.change(Change::open(path("Used.sl"), "class Renamed {}"));
    assert_eq!(project.errors(), MISSING);
    project.change(Change::Reload(ROOT.into()));
    assert_eq!(project.errors(), MISSING);
    project.change(Change::Close(path("Used.sl")));
    assert!(project.errors().is_empty());
}

#[test]
fn a_buffer_that_was_never_saved_goes_when_it_is_closed() {
    let mut project = Project::new(&[USER]);
    project.change(Change::open(path("Used.sl"), "class Used { int x }"));
    assert_eq!(project.errors(), ["Used.sl:1 syntax"]);
    project.change(Change::Close(path("Used.sl")));
    assert_eq!(project.errors(), MISSING);
}

#[test]
fn untitled_buffers_do_not_see_each_other() {
    let mut project = Project::new(&[USED]);
    project.change(Change::open("Untitled-1", "class Main {}"));
    project.change(Change::open("Untitled-2", "class Main { Used used; }"));
    assert_eq!(project.errors(), ["Untitled-2:1 undefined-name"]);
}

#[test]
fn removing_and_renaming_last_until_a_reload() {
    let mut project = Project::new(&[USER, USED]);
    project.change(Change::Remove(path("Used.sl")));
    assert_eq!(project.errors(), MISSING);
    project.change(Change::Reload(path("Used.sl")));
    assert!(project.errors().is_empty());
    project.change(Change::Rename { from: path("Used.sl"), to: path("far/Used.sl") });
    assert_eq!(project.errors(), MISSING);
    project.change(Change::Rename { from: path("far"), to: ROOT.into() });
    assert!(project.errors().is_empty());
    assert_eq!(project.workspace.totals().files, 2);
}

#[test]
fn whole_folders_come_and_go() {
    let mut project = Project::new(&[("User.sl", "import p.q.*; class User { Used used; }")]);
    assert!(!project.errors().is_empty());
    project.disk.write(path("p/q/Used.sl"), "package p.q; public class Used {}");
    project.change(Change::Reload(path("p")));
    assert!(project.errors().is_empty());
    project.delete("p");
    assert_eq!(project.errors()[0], MISSING[0]);
    project.change(Change::RemoveFolder(ROOT.into()));
    assert!(project.errors().is_empty());
    assert_eq!(project.workspace.totals().files, 0);
}

#[test]
fn open_files_are_answered_before_the_scan_without_false_errors() {
    let hidden = ("Elsewhere.sl", "class Hidden {} class Broken { int x }");
    let mut project = Project::unchecked(&[USED, hidden]);
    let text = "class User extends Used {\n Hidden hidden;\n Nowhere nowhere;\n void x;\n}";
    project.workspace.apply([Change::open(path("User.sl"), text)]);
    project.workspace.check_open();
    assert!(project.workspace.is_scanning());
    assert_eq!(project.errors(), ["User.sl:4 void-variable"]);
    project.workspace.check();
    assert_eq!(
        project.errors(),
        ["Elsewhere.sl:1 syntax", "User.sl:3 undefined-name", "User.sl:4 void-variable"]
    );
}

#[test]
fn an_interrupted_check_goes_on_through_later_changes() {
    let user = |n| (format!("U{n}.sl"), format!("class U{n} {{ Used used; }}"));
    let mut project = Project::unchecked(&Vec::from_iter((0..10).map(user)));
    let mut rounds = 0;
    while !project.workspace.is_current() {
        assert!(project.workspace.check_until(|_, _| true).files_asked <= 1);
        rounds += 1;
        if rounds == 3 || rounds == 14 {
            project
                .workspace
                .apply([Change::set_text(path("U0.sl"), format!("class V{rounds} {{}}"))]);
        }
    }
    assert!(rounds > 14);
    assert_eq!(
        project.errors(),
        Vec::from_iter((1..10).map(|n| format!("U{n}.sl:1 undefined-name")))
    );
}

#[test]
fn new_options_keep_the_files_and_buffers() {
    let mut project = Project::new(&[("a/User.sl", USER.1), ("old/Bad.sl", "class")]);
    project.change(Change::open(path("b/Used.sl"), USED.1));
    assert_eq!(project.errors(), ["a/User.sl:1 undefined-name", "old/Bad.sl:1 syntax"]);
    let config = Config::parse(&path("slc.toml"), "roots = ['a', 'b']\nexclude = ['old']").unwrap();
    project.workspace.set_options(Options { config, ..Options::default() });
    assert_eq!(project.workspace.check().changed, [path("a/User.sl"), path("old/Bad.sl")]);
    assert!(project.errors().is_empty());
}

#[test]
fn rules_set_the_severity_of_warnings() {
    let severities = |level| {
        let text = format!("[rules]\ninvalid-encoding = '{level}'");
        let config = Config::parse(&path("slc.toml"), &text).unwrap();
        let disk = MemoryLoader::default();
        disk.write(path("A.sl"), *b"// \xff");
        let mut workspace = Workspace::with_loader(Options { config, ..Options::default() }, disk);
        workspace.apply([Change::AddFile(path("A.sl"))]);
        workspace.check();
        Vec::from_iter(workspace.diagnostics(&path("A.sl")).iter().map(|found| found.severity))
    };
    assert_eq!(severities("error"), [Severity::Error]);
    assert_eq!(severities("warn"), [Severity::Warning]);
    assert!(severities("hint").is_empty() && severities("off").is_empty());
}

#[test]
fn a_held_snapshot_is_cancelled_and_blocks_nothing() {
    let mut project = Project::new(&[USER]);
    let snapshot = project.workspace.snapshot();
    assert_eq!(snapshot.diagnostics(&path("User.sl")).unwrap().len(), 1);
    project.write(USED.0, USED.1);
    assert_eq!(snapshot.diagnostics(&path("User.sl")), Err(Cancelled));
    assert_eq!(project.workspace.snapshot().diagnostics(&path("User.sl")), Ok(Vec::new()));
}

#[test]
fn a_change_stops_a_thread_that_keeps_asking() {
    let mut project = Project::new(&[USER]);
    let snapshot = project.workspace.snapshot();
    let (started, has_started) = mpsc::channel();
    let reader = std::thread::spawn(move || {
        while let Ok(found) = snapshot.diagnostics(&path("User.sl")) {
            assert_eq!(found.len(), 1);
            _ = started.send(());
        }
    });
    has_started.recv().unwrap();
    project.write(USED.0, USED.1);
    reader.join().unwrap();
}

#[test]
fn a_small_stack_checks_the_deepest_code() {
    let text = format!("class A {{ int f(int a) {{ return a{}; }} int x }}", " + a".repeat(19_000));
    let check = move || Project::new(&[("A.sl", text)]).errors();
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap();
    assert_eq!(thread.join().unwrap(), ["A.sl:1 syntax"]);
}

/// Panics when `Used.sl` is read.
struct Faulty(MemoryLoader);

impl slc_ide::FileLoader for Faulty {
    fn read(&self, path: &slc_ide::Utf8Path) -> std::io::Result<Vec<u8>> {
        assert!(!path.ends_with("Used.sl"), "the loader broke");
        self.0.read(path)
    }

    fn list(&self, folder: &slc_ide::Utf8Path) -> Vec<slc_ide::Entry> {
        self.0.list(folder)
    }
}

#[test]
fn a_panic_under_a_query_with_cycle_recovery_fails_all_that_need_it() {
    let files =
        [("A.sl", "class A extends Used {}"), ("B.sl", "class B extends A { int n = m; }"), USED];
    let disk = Project::unchecked(&files).disk;
    let mut workspace = Workspace::with_loader(Options::default(), Faulty(disk.clone()));
    workspace.apply(["A.sl", "B.sl"].map(|name| Change::AddFile(path(name))));
    workspace.check();
    // `Cancelled` would tell the host to ask again, for ever.
    let snapshot = workspace.snapshot();
    let question = std::panic::AssertUnwindSafe(|| snapshot.links(&path("B.sl")).is_ok());
    assert!(std::panic::catch_unwind(question).is_err());
    let errors = Project { disk, workspace }.errors();
    assert_eq!(errors, ["A.sl:1 internal-error", "B.sl:1 internal-error"]);
}

#[test]
fn a_panic_in_one_file_leaves_the_others_checked() {
    let disk = Project::unchecked(&[USER, USED, ("Z.sl", "class")]).disk;
    let mut workspace = Workspace::with_loader(Options::default(), Faulty(disk.clone()));
    workspace.apply(["User.sl", "Z.sl"].map(|name| Change::AddFile(path(name))));
    workspace.check();
    assert!(workspace.diagnostics(&path("User.sl"))[0].message.contains("the loader broke"));
    assert_eq!(Project { disk, workspace }.errors(), ["User.sl:1 internal-error", "Z.sl:1 syntax"]);
}

#[test]
fn a_workspace_meant_for_one_check_is_still_right_after_an_edit() {
    let options = Options { checks_once: true, ..Options::default() };
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply([
        Change::set_text(path("A.sl"), "class A { int f(B b) { return b.size; } }"),
        Change::set_text(path("B.sl"), "class B { int size; }"),
    ]);
    assert!(workspace.check().changed.is_empty());
    workspace.apply([Change::set_text(path("B.sl"), "class B { long size; }")]);
    assert_eq!(workspace.check().changed, [path("A.sl")]);
}
