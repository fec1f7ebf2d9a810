//! The order of search, folders, and the modules of the class path.

use rawzip::CompressionMethod;
use slc_classfile::{ModuleDescriptor, PackageGrant, Provides, Requires, Visibility};

use crate::support::{Scratch, contents, jar, module_info, zip};

#[test]
fn the_first_entry_with_a_class_gives_it() {
    let scratch = Scratch::new();
    scratch.write("out/a/b/One.class", b"folder");
    scratch.write("out/a/b/package-info.class", b"");
    scratch.write("lib/2.JAR", &jar(&[("a/b/Two.class", "2"), ("a/b/Two$In.class", "2")]));
    scratch.write("lib/1.jar", &jar(&[("a/b/One.class", "1"), ("a/b/Two.class", "1")]));
    scratch.write("lib/notes.txt", b"");
    let class_path = scratch.open(25, &["out", "lib/*"]);
    assert_eq!(class_path.classes("a.b"), ["One", "Two", "Two$In"]);
    let found = ["One", "Two", "Two$In"].map(|name| contents(&class_path, "a.b", name).unwrap());
    assert_eq!(found, ["folder", "1", "2"]);
}

#[test]
fn a_package_is_a_folder_with_classes() {
    let scratch = Scratch::new();
    let files = [("a/b/C.class", ""), ("a/text/notes.txt", ""), ("BOOT-INF/classes/D.class", "")];
    scratch.write("a.jar", &jar(&files));
    for (name, _) in files {
        scratch.write(&format!("out/{name}"), b"");
    }
    scratch.write("Outside.class", b"");
    for entry in ["a.jar", "out"] {
        let class_path = scratch.open(25, &[entry]);
        assert_eq!(class_path.packages()[0], "a.b");
        assert!(class_path.package("a.b").is_some() && class_path.package("a").is_none());
        assert!(class_path.has_subpackages("a") && !class_path.has_subpackages("a.b"));
        assert!(class_path.package("a.text").is_none() && class_path.find("a.b", "c").is_none());
        assert!(class_path.find(scratch.path("").as_str(), "Outside").is_none());
        assert!(class_path.find("", "../Outside").is_none());
    }
}

#[test]
fn the_platform_hides_only_the_packages_that_it_exports() {
    let scratch = Scratch::new();
    let classes =
        ["java/util/List", "java/util/Extra", "jdk/internal/event/Event", "javax/xml/bind/JAXB"];
    let entries = classes.map(|class| (format!("{class}.class"), "jar"));
    scratch.write("a.jar", &zip(CompressionMethod::STORE, entries));
    let [java_8, java_9, java_25] = [8, 9, 25].map(|release| scratch.open(release, &["a.jar"]));
    assert_ne!(contents(&java_8, "java.util", "List").unwrap(), "jar");
    assert_eq!(contents(&java_8, "java.util", "Extra").unwrap(), "jar");
    assert_eq!(contents(&java_25, "java.util", "Extra"), None);
    assert_eq!(contents(&java_25, "jdk.internal.event", "Event").unwrap(), "jar");
    assert_eq!(contents(&java_9, "javax.xml.bind", "JAXB").unwrap(), "jar");
    assert_eq!(java_9.package("javax.xml.bind").unwrap().visibility, Visibility::Visible);
}

#[test]
fn each_jar_is_a_module_by_its_descriptor_its_manifest_or_its_name() {
    let scratch = Scratch::new();
    let declared = ModuleDescriptor {
        name: "org.declared".into(),
        is_open: true,
        is_automatic: false,
        is_resolved_by_default: true,
        requires: vec![Requires {
            module: "java.sql".into(),
            is_transitive: false,
            is_static: true,
        }],
        exports: vec![PackageGrant { package: "p.q".into(), to: vec!["org.friend".into()] }],
        opens: Vec::new(),
        uses: vec!["p.q.S".into()],
        provides: vec![Provides { service: "p.q.S".into(), with: vec!["p.q.A".into()] }],
    };
    let entries = [("module-info.class", module_info(declared.clone())), ("p/q/A.class", vec![])];
    scratch.write("lib/a.jar", &zip(CompressionMethod::STORE, entries));
    let manifest = ("META-INF/MANIFEST.MF", "Automatic-Module-Name: org.named\n");
    scratch.write("lib/b.jar", &jar(&[manifest, ("r/B.class", "")]));
    scratch.write("lib/commons-3d_io-2.5-jre.jar", &jar(&[("s/C.class", "")]));
    let class_path = scratch.open(25, &["lib/*"]);
    let modules =
        ["p.q", "r", "s", "java.sql"].map(|package| class_path.module_of(package).unwrap());
    assert_eq!(modules, ["org.declared", "org.named", "commons.3d.io", "java.sql"]);
    assert_eq!(class_path.module("org.declared"), Some(declared));
    assert_eq!(class_path.module("org.named").unwrap().exports[0].package, "r");
}

#[cfg(unix)]
#[test]
fn only_regular_files_are_read() {
    use std::os::unix::fs::symlink;

    use slc_classfile::ErrorKind;
    let scratch = Scratch::new();
    scratch.write("out/Folder.class/notes.txt", b"");
    scratch.write("lib/a.jar", &jar(&[("Folder.class", "jar")]));
    symlink("gone", scratch.path("lib/b.jar")).unwrap();
    let pipes = ["pipe.jar", "out/Pipe.class"].map(|name| scratch.path(name));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    let (class_path, errors) = scratch.try_open(25, &["out", "lib/*", "pipe.jar"]);
    assert_eq!(contents(&class_path, "", "Folder").unwrap(), "jar");
    let unread = class_path.find("", "Pipe").unwrap().read().unwrap_err();
    let kinds = errors.into_iter().chain([unread]).map(|error| error.kind);
    assert_eq!(Vec::from_iter(kinds), [ErrorKind::NotAFile, ErrorKind::NotAFile]);
}
