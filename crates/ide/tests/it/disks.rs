//! Changes on disk that a plain read of the changed path does not reveal.

use std::io;

use slc_ide::{Change, Entry, FileLoader, MemoryLoader, Options, Utf8Path, Workspace};

use crate::project::{Project, ROOT, path};

/// Reads a file by any case of its name, as macOS and Windows do.
struct CaseInsensitive(MemoryLoader);

impl FileLoader for CaseInsensitive {
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        let (folder, name) = path.parent().zip(path.file_name()).unwrap();
        let entry = self.list(folder).into_iter().find(|it| it.name.eq_ignore_ascii_case(name));
        self.0.read(&folder.join(entry.ok_or(io::ErrorKind::NotFound)?.name))
    }

    fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
        self.0.list(folder)
    }
}

#[test]
fn a_rename_that_changes_only_case_leaves_one_file() {
    let disk = MemoryLoader::default();
    let mut workspace = Workspace::with_loader(Options::default(), CaseInsensitive(disk.clone()));
    disk.write(path("cart.sl"), "class Cart { int n }");
    workspace.apply([Change::AddFolder(ROOT.into())]);
    workspace.check();
    for (old, new, batch) in [("cart.sl", "Cart.sl", 2), ("Cart.sl", "CART.sl", 1)] {
        disk.delete(path(old));
        disk.write(path(new), "class Cart { int n }");
        for names in [old, new].chunks(batch) {
            workspace.apply(names.iter().map(|name| Change::Reload(path(name))));
            workspace.check();
        }
        let files: Vec<_> =
            workspace.all_diagnostics().map(|(file, all)| (file, all.len())).collect();
        assert_eq!((files, workspace.totals().files), (vec![(&*path(new), 1)], 1));
    }
}

#[test]
fn files_that_differ_only_in_case_may_both_exist() {
    let mut project = Project::new(&[("a.sl", "class")]);
    project.write("A.sl", "class");
    assert_eq!(project.errors(), ["A.sl:1 syntax", "a.sl:1 syntax"]);
}

#[test]
fn a_folder_that_a_source_file_replaces_loses_its_errors() {
    let mut project = Project::new(&[("X.sl/Bad.sl", "class")]);
    project.disk.delete(path("X.sl"));
    project.write("X.sl", "class X {}");
    assert_eq!((project.errors().len(), project.workspace.totals().files), (0, 1));
}

#[test]
fn a_mirrored_buffer_is_read_but_not_checked() {
    let user = "class A { int n = new B().size; }";
    let mut project = Project::new(&[("A.txt", user), ("B.txt", "class B {}")]);
    project.change(Change::AddFile(path("A.txt")));
    project.change(Change::Mirror(path("B.txt"), "class B { int size = true; }".into()));
    project.change(Change::Reload(ROOT.into()));
    assert_eq!((project.errors().len(), project.workspace.totals().files), (0, 1));
    project.change(Change::Close(path("B.txt")));
    assert_eq!(project.errors(), ["A.txt:1 undefined-name"]);
}
