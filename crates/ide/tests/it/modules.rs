//! A workspace for one module of a project.

use slc_ide::{Change, Config, MemoryLoader, Options, Settings, Utf8Path, Workspace};

const SETTINGS: &str = "
[[module]]
name = 'base'
sources = ['base']
[[module]]
name = 'core'
sources = ['core', 'generated']
dependencies = ['base']
[[module]]
name = 'app'
sources = ['app']
dependencies = ['core']
[[module]]
name = 'other'
sources = ['other']
";

/// One for the module `app`, which checks `checked`.
fn workspace(disk: &MemoryLoader, checked: &Change, checks_once: bool) -> Workspace {
    let mut config = Config::parse("/w/slc.toml".into(), SETTINGS).unwrap();
    config.place("/w/app".into(), &Settings::default()).unwrap();
    let options = Options { config, checks_once, ..Options::default() };
    let mut workspace = Workspace::with_loader(options, disk.clone());
    workspace.apply([checked.clone()]);
    workspace
}

fn errors(workspace: &mut Workspace) -> Vec<String> {
    workspace.check();
    let all =
        workspace.all_diagnostics().flat_map(|(path, all)| all.iter().map(move |it| (path, it)));
    all.map(|(path, it)| format!("{path} {:?} {} {:?}", it.location.range, it.message, it.help))
        .collect()
}

#[test]
fn any_edits_leave_what_a_fresh_check_finds() {
    let paths = [
        "base/p/B.java",
        "base/Stray.java",
        "core/p/B.java",
        "core/p/C.java",
        "generated/deep/p/C.java",
        "other/p/B.java",
        "app/p/Near.java",
    ];
    let texts = [
        "package p; public class B { public int size; public static final int K = 1; }",
        "package p; public class B { public String size; public static final int K = 2; }",
        "package p; public class C extends B {} class Extra { int x; }",
        "package p; public class C { public int size; }",
        "package p; class Extra {} class String {}",
        "package q; public class D extends p.B { void broken( }",
        "",
    ];
    let user = "package p; import q.*; class A { int f(C c, Extra e, D d) { String s = \"\"; \
                switch (e.x) { case B.K: case 1: } return c.size + d.size; } }";
    for seed in 0..16 {
        let (mut random, disk) = (fastrand::Rng::with_seed(seed), MemoryLoader::default());
        disk.write("/w/app/p/A.java", user);
        let checked = match seed % 2 {
            0 => Change::AddFolder("/w/app".into()),
            _ => Change::AddFile("/w/app/p/A.java".into()),
        };
        let mut live = workspace(&disk, &checked, false);
        for step in 0..25 {
            let path = Utf8Path::new("/w").join(random.choice(paths).unwrap());
            match random.usize(..5) {
                0 => disk.delete(&path),
                _ => disk.write(&path, random.choice(texts).unwrap()),
            }
            live.apply([Change::Reload(path)]);
            let fresh = errors(&mut workspace(&disk, &checked, true));
            assert_eq!(errors(&mut live), fresh, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn only_the_used_files_of_a_dependency_are_parsed() {
    let disk = MemoryLoader::default();
    disk.write("/w/app/A.java", "class A extends p.B0 {}");
    for number in 0..50 {
        disk.write(
            format!("/w/core/p/B{number}.java"),
            format!("package p; public class B{number} {{}}"),
        );
    }
    let mut workspace = workspace(&disk, &Change::AddFolder("/w/app".into()), false);
    workspace.set_options(Options { record_queries: true, ..workspace.options().clone() });
    assert_eq!(errors(&mut workspace), [""; 0]);
    assert_eq!(workspace.take_queries().iter().filter(|it| it.kind == "file_items").count(), 2);
}

#[test]
fn a_dependency_is_read_once_until_the_disk_is_forgotten() {
    let disk = MemoryLoader::default();
    disk.write("/w/base/B.java", "class B { int size; }");
    disk.write("/w/app/A.java", "class A { int n = new B().size; }");
    let shared_sources = slc_ide::SharedSources::remembering_disk();
    let check = || {
        let mut config = Config::parse("/w/slc.toml".into(), SETTINGS).unwrap();
        config.place("/w/app".into(), &Settings::default()).unwrap();
        let shared_sources = shared_sources.clone();
        let options = Options { config, shared_sources, record_reads: true, ..Options::default() };
        let mut workspace = Workspace::with_loader(options, disk.clone());
        workspace.apply([Change::AddFolder("/w/app".into())]);
        (errors(&mut workspace).len(), workspace.take_reads().files.len())
    };
    assert_eq!([check(), check()], [(0, 2), (0, 1)]);
    disk.write("/w/base/B.java", "class B {}");
    shared_sources.forget_disk();
    assert_eq!(check(), (1, 2));
}
