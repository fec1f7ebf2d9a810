//! Work grows in line with the input. It is counted, as queries run and entries read, never timed.

use slc_ide::{Change, Workspace};

use crate::project::{Project, all_diagnostics, path};

type Files = Vec<(String, String)>;

fn work(workspace: &mut Workspace) -> usize {
    workspace.take_queries().len() + workspace.take_steps()
}

/// For each number below `count`, a file with that number in place of `#`.
fn numbered(count: usize, name: &str, text: &str) -> Files {
    let fill = |template: &str, number: usize| template.replace('#', &number.to_string());
    (0..count).map(|number| (fill(name, number), fill(text, number))).collect()
}

fn repeated(count: usize, text: &str) -> String {
    numbered(count, "", text).into_iter().map(|(_, line)| line + "\n").collect()
}

/// Checks a project of two sizes, and gives the larger. Quadratic work would be 16 times as much.
#[track_caller]
fn assert_linear(size: usize, files: impl Fn(usize) -> Files) -> Project {
    let [mut small, mut large] = [size, 4 * size].map(|size| Project::new(&files(size)));
    let (less, more) = (work(&mut small.workspace), work(&mut large.workspace));
    assert!(more < 5 * less, "{less} grew to {more}");
    large
}

fn help(project: &Project, file: &str) -> String {
    project.workspace.diagnostics(&path(file))[0].help.clone().unwrap_or_default()
}

#[test]
fn a_batch_in_which_half_the_files_gain_a_common_method_costs_less_than_a_cold_check() {
    let class = |more| {
        format!("class C# {{ String f(Object o) {{ return o.toString() + toString(); }} {more} }}")
    };
    let mut project = Project::new(&numbered(400, "C#.sl", &class("")));
    let cold = work(&mut project.workspace);
    let edited = numbered(200, "C#.sl", &class("public String toString() { return null; }"));
    project
        .workspace
        .apply(edited.into_iter().map(|(name, text)| Change::set_text(path(&name), text)));
    assert_eq!(project.workspace.check().files_asked, 200);
    let batch = work(&mut project.workspace);
    assert!(batch < cold, "{batch} against {cold}");
}

#[test]
fn files_that_each_name_another_missing_class() {
    // Numbers of one length, so that each name has as many neighbours at either size.
    let files =
        |size| numbered(1_000 + size, "Class#.sl", "class Class# { Clas# x; }").split_off(1_000);
    let mut project = assert_linear(330, files);
    assert_eq!(all_diagnostics(&project.workspace).len(), 1_320);
    assert_eq!(help(&project, "Class1876.sl"), "did you mean `Class1876`?");
    assert_eq!(project.write("Other.sl", "class Other {}").files_asked, 1);
    assert_eq!(project.replace("Other.sl", "{}", "{ int n; }").files_asked, 1);
}

#[test]
fn packages_that_declare_one_name_and_files_that_lack_its_import() {
    let project = assert_linear(60, |size| {
        let declaring = numbered(size, "p#/Util.sl", "package p#; public class Util {}");
        [declaring, numbered(size, "q/U#.sl", "package q; class U# { Util util; }")].concat()
    });
    assert_eq!(
        help(&project, "q/U7.sl"),
        "import `p0.Util` or `p1.Util` or `p10.Util` or `p100.Util`"
    );
}

#[test]
fn roots_of_which_half_lack_a_class() {
    let project = assert_linear(60, |size| {
        let users = numbered(2 * size, "r#/Main.sl", "class Main { Helper helper; }");
        [users, numbered(size, "r#/Helper.sl", "class Helper {}")].concat()
    });
    assert!(help(&project, "r300/Main.sl").contains("r0/Helper.sl and 239 more"));
}

#[test]
fn roots_that_each_have_the_package_they_import() {
    let text = "package p; import p.*; class Main {}";
    assert_eq!(assert_linear(60, |size| numbered(size, "r#/p/Main.sl", text)).errors(), [""; 0]);
}

#[test]
fn imports_on_demand() {
    let mut project = assert_linear(130, |size| {
        let (imports, fields) = (repeated(size, "import p#.*;"), repeated(size, "C# c#;"));
        let user = format!("import java.util.*; {imports} class User {{ Date date; {fields} }}");
        let declaring = numbered(size, "p#/C#.sl", "package p#; public class C# {}");
        [declaring, vec![("User.sl".to_owned(), user)]].concat()
    });
    assert_eq!(project.errors(), [""; 0]);
    project.write("p7/Date.sl", "package p7; public class Date {}");
    assert_eq!(project.errors(), ["User.sl:521 ambiguous-name"]);
}

#[test]
fn a_call_compares_each_overload_a_few_times() {
    let overloads = |size: usize, declaration: &dyn Fn(usize) -> String| {
        let (classes, methods) = ((0..size).map(declaration), repeated(size, "void f(C# c) {}"));
        let calls = "f(null);".repeat(100);
        let text = format!(
            "{} class A {{ {methods} void g() {{ {calls} }} }}",
            String::from_iter(classes)
        );
        vec![("A.sl".to_owned(), text)]
    };
    let unrelated = assert_linear(100, |size| overloads(size, &|n| format!("class C{n} {{}}")));
    assert!(unrelated.errors().iter().all(|it| it.contains("ambiguous")));
    let heir = |n: usize| {
        format!(
            "class C{n} extends {} {{}}",
            n.checked_sub(1).map_or("Object".to_owned(), |it| format!("C{it}"))
        )
    };
    assert_eq!(assert_linear(25, |size| overloads(size, &heir)).errors(), [""; 0]);
}

#[test]
fn a_constant_that_passes_through_every_file() {
    let work_of_edit = |size: usize| {
        let link = |n: usize| {
            (format!("C{}.sl", n + 1), format!("interface C{} {{ int K = C{n}.K; }}", n + 1))
        };
        let first = ("C0.sl".to_owned(), "interface C0 { int K = 1; }".to_owned());
        let mut project = Project::new(&Vec::from_iter((0..size).map(link).chain([first])));
        work(&mut project.workspace);
        assert_eq!(project.replace("C0.sl", "1", "2").files_asked, size + 1);
        work(&mut project.workspace)
    };
    let (less, more) = (work_of_edit(50), work_of_edit(200));
    assert!(more < 5 * less, "{less} grew to {more}");
}

#[test]
fn a_check_that_is_run_once_keeps_no_record() {
    let steps = |size| {
        let disk = Project::unchecked(&numbered(
            size,
            "C#.sl",
            "class C# { int n = C0.k; static int k; }",
        ))
        .disk;
        let options =
            slc_ide::Options { checks_once: true, record_queries: true, ..Default::default() };
        let mut workspace = Workspace::with_loader(options, disk);
        workspace.apply([Change::AddFolder(path(""))]);
        assert_eq!(workspace.check().files_asked, size);
        workspace.take_steps()
    };
    assert_eq!(steps(50) - steps(5), 45, "a class needs only the cell of its own name");
}

#[test]
fn a_completion_costs_the_same_among_more_classes() {
    let work_among = |size| {
        let many =
            numbered(size, "p/Za#.sl", "package p; public class Za# { public class Zb# {} }");
        let mut project = Project::new(&[many, numbered(1, "A.sl", "class A { Z }")].concat());
        work(&mut project.workspace);
        let found = project.workspace.snapshot().completions(&path("A.sl"), 11.into()).unwrap();
        assert!(found.is_incomplete && found.items.iter().any(|item| item.name == "Za0"));
        work(&mut project.workspace)
    };
    let (less, more) = (work_among(600), work_among(1_800));
    assert!(more <= less + less / 10, "{less} grew to {more}");
}
