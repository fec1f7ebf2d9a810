//! Lombok through the workspace. `testdata/lombok.md` has the rules.

use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Workspace};

use crate::project::{Project, path};

/// Each annotation's name under `lombok`, and its elements.
const ANNOTATIONS: [(&str, &str); 26] = [
    ("AllArgsConstructor", ""),
    ("Builder", "boolean toBuilder() default false; @interface Default {}"),
    ("Cleanup", ""),
    ("Data", ""),
    ("EqualsAndHashCode", ""),
    ("Getter", "AccessLevel value() default AccessLevel.PUBLIC; boolean lazy() default false;"),
    ("NoArgsConstructor", "boolean force() default false;"),
    ("NonNull", ""),
    ("RequiredArgsConstructor", "Any[] onConstructor() default {}; @interface Any {}"),
    ("Setter", ""),
    ("Singular", "String value() default \"\";"),
    ("SneakyThrows", "Class<? extends Throwable>[] value() default Throwable.class;"),
    ("ToString", ""),
    ("Value", ""),
    ("With", ""),
    ("val", ""),
    ("experimental.Accessors", "boolean fluent() default false; boolean chain() default false;"),
    ("experimental.Delegate", ""),
    ("experimental.ExtensionMethod", "Class<?>[] value();"),
    ("experimental.FieldDefaults", "boolean makeFinal() default false;"),
    ("experimental.FieldNameConstants", ""),
    ("experimental.StandardException", ""),
    ("experimental.SuperBuilder", "boolean toBuilder() default false;"),
    ("experimental.UtilityClass", ""),
    ("extern.java.Log", ""),
    ("extern.slf4j.Slf4j", ""),
];

/// Writes declarations that stand in for Lombok's jar.
pub(crate) fn declare_annotations(disk: &MemoryLoader) {
    let levels = "package lombok; public enum AccessLevel { PUBLIC, PRIVATE, NONE }";
    disk.write(path("lombok/AccessLevel.java"), levels);
    for (name, elements) in ANNOTATIONS {
        let qualified = format!("lombok.{name}");
        let (package, name) = qualified.rsplit_once('.').unwrap();
        let text = format!("package {package}; public @interface {name} {{ {elements} }}");
        disk.write(path(&format!("{}.java", qualified.replace('.', "/"))), text.as_str());
    }
}

fn project(files: &[(&str, &str)]) -> Project {
    let mut project = Project::unchecked(files);
    declare_annotations(&project.disk);
    project.workspace.check();
    project
}

#[test]
fn a_configuration_is_followed_as_it_comes_changes_and_goes() {
    let user = "package p; class B { int n = new A().size(); }";
    let bean = "package p; @lombok.Getter class A { int size; }";
    let mut project = project(&[("p/A.java", bean), ("p/B.java", user)]);
    let missing = ["p/B.java:1 undefined-name"];
    assert_eq!(project.errors(), missing);

    project.disk.write(path("lombok.config"), "lombok.accessors.fluent = true");
    assert!(project.workspace.has_read(&path("lombok.config")));
    project.change(Change::Reload(path("lombok.config")));
    assert!(project.errors().is_empty());
    project.write("p/lombok.config", "config.stopBubbling = true");
    assert_eq!(project.errors(), missing);
    project.disk.delete(path("p/lombok.config"));
    project.change(Change::Reload(path("p")));
    assert!(project.errors().is_empty());
    project.delete("lombok.config");
    assert_eq!(project.errors(), missing);
}

#[test]
fn no_configuration_is_sought_for_files_without_lombok() {
    let mut project = Project::new(&[("A.java", "class A {}")]);
    assert_eq!(project.write("lombok.config", "lombok.accessors.chain = true").files_asked, 0);
    assert!(!project.workspace.is_in_library(&path("lombok.config")));
}

#[test]
fn an_edit_to_a_body_asks_no_other_file() {
    let bean =
        "@lombok.Value @lombok.Builder class A { int n; int f() { lombok.val x = 1; return x; } }";
    let user = "class B { int n = A.builder().n(1).build().getN(); }";
    let mut project = project(&[("A.java", bean), ("B.java", user)]);
    assert_eq!(project.replace("A.java", "x = 1", "x = 1 + 2").files_asked, 1);
    assert!(project.errors().is_empty());
}

#[test]
fn nothing_is_built_if_a_checked_or_loaded_file_uses_lombok() {
    let build = |text| {
        let disk = MemoryLoader::default();
        declare_annotations(&disk);
        disk.write(path("A.java"), text);
        disk.write(path("Bean.java"), "class Bean { @lombok.Getter int n; }");
        disk.write(
            path("Proxy.java"),
            "class Proxy { @lombok.experimental.Delegate Runnable task; }",
        );
        let options = Options { build: Some(BuildOptions::default()), ..Options::default() };
        let mut workspace = Workspace::with_loader(options, disk.clone());
        workspace.apply([Change::AddFile(path("A.java"))]);
        workspace.check();
        let project = Project { disk, workspace };
        let mut errors = project.errors();
        errors.retain(|it| !it.ends_with("unsupported-lombok"));
        assert_eq!(project.workspace.build().is_ok(), errors.is_empty());
        errors.join(", ")
    };
    assert_eq!(build("class A { @lombok.Setter int n; }"), "A.java:1 needs-lombok");
    assert_eq!(build("class A { void f(@lombok.NonNull A a) {} }"), "A.java:1 needs-lombok");
    assert_eq!(build("class A { { lombok.val n = 1; } }"), "A.java:1 needs-lombok");
    assert_eq!(build("class A { int n = new Bean().getN(); }"), "Bean.java:1 needs-lombok");
    assert_eq!(build("class A { { new Proxy().run(); } }"), "Proxy.java:1 needs-lombok");
    assert_eq!(build("import lombok.Getter; class A {}"), "");
}
