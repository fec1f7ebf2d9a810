//! Which queries run, and how many files are asked, after each kind of edit.

use slc_ide::Report;

use crate::project::Project;

const SHAPES: &str = "
class Shape {
    int sides;
    int area() { return 1; }
    int twice() { return area() * 2; }
    int other() { return sides; }
}
class Neighbour {
    int size() { return 2; }
}";
const USER: &str = "
class User {
    long measure(Shape shape) { return shape.area(); }
    int count(Shape shape) { return shape.sides; }
}";

/// The classes whose scopes were rebuilt and the bodies that were typed, each sorted.
fn recomputed(project: &mut Project) -> [Vec<String>; 2] {
    let mut queries = project.workspace.take_queries();
    queries.sort();
    ["class_scope", "check_body"].map(|kind| {
        let of_kind = queries.iter().filter(|query| query.kind == kind);
        of_kind.filter_map(|query| query.subject.clone()).collect()
    })
}

fn after(old: &str, new: &str) -> [Vec<String>; 2] {
    let mut project = Project::new(&[("Shape.sl", SHAPES), ("User.sl", USER)]);
    project.replace("Shape.sl", old, new);
    recomputed(&mut project)
}

#[test]
fn a_body_edit_types_that_body_and_rebuilds_no_scope() {
    assert_eq!(after("return 1;", "int one = 1; return one;"), [vec![], vec!["Shape.area"]]);
}

#[test]
fn a_body_edit_among_lambdas_and_patterns_rebuilds_no_scope() {
    let text = "sealed interface Shape { enum Unit implements Shape { ONE } }
        record Box<T extends Number>(T size) implements Shape {
            @Deprecated int area(java.util.List<Shape> all) {
                record Local(int n) {}
                return all.stream().mapToInt(it -> switch (it) {
                    case Box<?>(var size) -> size.intValue();
                    case Shape.Unit unit -> new Local(1).n();
                }).sum();
            }
        }";
    let mut project =
        Project::new(&[("Shape.sl", text), ("User.sl", "class User { Box<Long> box; }")]);
    assert_eq!(project.replace("Shape.sl", "Local(1)", "Local(2)").files_asked, 1);
    assert_eq!(project.errors(), [""; 0]);
    let queries = project.workspace.take_queries();
    let of_kind = |kind| queries.iter().filter(move |query| query.kind == kind);
    assert_eq!(of_kind("class_scope").chain(of_kind("class_signatures")).count(), 0);
    assert_eq!(
        Vec::from_iter(of_kind("check_body").map(|it| it.subject.as_deref())),
        [Some("Box.area")]
    );
}

#[test]
fn a_comment_types_nothing() {
    assert_eq!(after("int area() {", "// Why.\n\nint area() { /* How. */"), [[""; 0]; 2]);
}

#[test]
fn a_new_field_rebuilds_the_scope_of_its_class_alone() {
    assert_eq!(after("int sides;", "int corners; int sides;"), [vec!["Shape"], vec![]]);
}

#[test]
fn a_new_return_type_types_only_the_method_and_its_users() {
    let bodies = vec!["Shape.area", "Shape.twice", "User.measure"];
    assert_eq!(after("int area()", "short area()"), [vec!["Shape"], bodies]);
}

#[test]
fn deleting_and_creating_a_file_breaks_and_fixes_its_users() {
    let mut project = Project::new(&[
        ("Shape.sl", SHAPES),
        ("User.sl", USER),
        ("Far.sl", "class Far { void f() {} }"),
    ]);
    project.delete("Shape.sl");
    assert_eq!(project.errors(), ["User.sl:3 undefined-name", "User.sl:4 undefined-name"]);
    assert_eq!(recomputed(&mut project)[1], ["User.count", "User.measure"]);
    project.write("Shape.sl", SHAPES);
    assert!(project.errors().is_empty());
    assert!(!recomputed(&mut project)[1].contains(&"Far.f".to_owned()));
}

/// Every class uses `Hub`. The first three also use `Part`, and `Whole` extends it.
fn project_of(size: usize) -> Project {
    let user = |n| {
        let part =
            if n < 3 { "int g(Part part) { return part.level() + Part.LIMIT; }" } else { "" };
        (format!("C{n}.sl"), format!("class C{n} {{ int f() {{ return Hub.next(); }} {part} }}"))
    };
    let fixed = [
        ("Hub.sl", "class Hub { static final int ONE = 1; static int next() { return 0; } }"),
        ("Part.sl", "class Part { static final int LIMIT = 8; int level() { return 0; } }"),
        ("Whole.sl", "class Whole extends Part {}"),
    ];
    let fixed = fixed.map(|(name, text)| (name.to_owned(), text.to_owned()));
    let project = Project::new(&Vec::from_iter((0..size).map(user).chain(fixed)));
    assert!(project.errors().is_empty());
    project
}

#[test]
fn the_files_asked_do_not_grow_with_the_project() {
    type Edit = fn(&mut Project) -> Report;
    let edits: [(&str, usize, Edit); 12] = [
        ("body", 1, |it| it.replace("C5.sl", "next()", "next() + 1")),
        ("hub body", 1, |it| it.replace("Hub.sl", "return 0", "return 1")),
        ("hub member", 1, |it| it.replace("Hub.sl", "static int", "void fresh() {} static int")),
        ("signature", 5, |it| it.replace("Part.sl", "int level", "short level")),
        ("common name", 2, |it| it.replace("Part.sl", "short level", "void next() {} short level")),
        ("constant", 5, |it| it.replace("Part.sl", "8", "9")),
        ("supertype", 5, |it| it.replace("Part.sl", "Part", "Part implements Cloneable")),
        ("import", 1, |it| it.replace("C5.sl", "class", "import java.util.*; class")),
        ("hub import", 1, |it| it.replace("Hub.sl", "class", "import java.util.Map; class")),
        ("new file", 1, |it| it.write("Fresh.sl", "class Fresh {}")),
        ("deleted file", 0, |it| it.delete("Fresh.sl")),
        ("unparsable", 1, |it| it.replace("C6.sl", "next()", "next(")),
    ];
    for size in [20, 200] {
        let mut project = project_of(size);
        for (name, expected, edit) in edits {
            assert_eq!(edit(&mut project).files_asked, expected, "{name}, among {size} classes");
        }
    }
}
