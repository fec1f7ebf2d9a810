//! `Snapshot::links`, and the types of expressions.

use super::Example;

/// Each link as `name kind type owner from [scope] declaration`.
fn links(example: &Example) -> Vec<String> {
    let links = example.snapshot().links(&example.path).unwrap().links.into_iter();
    let line = |link: slc_ide::views::Link| {
        let place =
            link.target.map(|it| format!("{}:{}", it.file.file_name().unwrap(), it.position.line));
        let [ty, owner, from, target] =
            [link.ty, link.owner, link.from, place.or(link.qualified_name)]
                .map(|part| part.unwrap_or("-".to_owned()));
        format!("{} {:?} {ty} {owner} {from} [{}] {target}", link.name, link.kind, link.scope)
    };
    links.map(line).collect()
}

#[test]
fn every_kind_of_link() {
    let text = "import static java.lang.Math.PI;
        int total;
        class A extends B {
            A(int size) {
                super();
                int buf[4];
                out: while (size > buf.length) break out;
                total = count + twice(nothing);
                new B();
            }
        }";
    let base = "class B {\n int count;\n int twice(int n) { return 2 * n; }\n}";
    assert_eq!(
        links(&Example::new(&[("A.sl", text), ("B.sl", base)])),
        [
            "java Package - - - [global] java",
            "lang Package - - - [global] java.lang",
            "Math Type Math - - [global] java.lang.Math",
            "PI Field double Math - [global] java.lang.Math.PI",
            "B Type B - A [global] B.sl:1",
            "super Constructor B B A [local A level 0] B.sl:1",
            "size Parameter int A A [local A level 0] A.sl:4",
            "buf Local int[4] A A [local A level 0] A.sl:6",
            "length Field int - A [local A level 0] -",
            "out Label - A A [local A level 0] A.sl:7",
            "total Global int global A [local A level 0] A.sl:2",
            "count Field int B A [local A level 0] B.sl:2",
            "twice Method int B A [local A level 0] B.sl:3",
            "nothing Unresolved - - A [local A level 0] -",
            "B Type B - A [local A level 0] B.sl:1",
            "B Constructor B B A [local A level 0] B.sl:1",
        ]
    );
}

#[test]
fn a_captured_variable_belongs_to_one_class_and_is_used_from_another() {
    let text =
        "class A { void f(int n) {\n class L {\n int own;\n int g() { return n + own; } } } }";
    assert_eq!(
        links(&Example::of(text)),
        [
            "n Parameter int A L [local g level 0] A.sl:1",
            "own Field int L L [local g level 0] A.sl:3"
        ]
    );
}

#[test]
fn the_type_at_an_offset_is_the_innermost_expressions() {
    let example = Example::of(
        "class A { Object f(string s, boolean b) {
            long wide = s.length() + 2L;
            Object o = new Object() { int field; };
            return (b ? s : new StringBuilder()).toString();
        } }",
    );
    let type_at = |text| example.snapshot().type_at(&example.path, example.at(text)).unwrap();
    let name_at = |text| type_at(text).map(|found| found.name);
    assert_eq!(name_at("s.length").as_deref(), Some("string"));
    assert_eq!(name_at("length").as_deref(), Some("int"));
    assert_eq!(name_at(" + 2L").as_deref(), Some("long"));
    assert_eq!(name_at("new Object").as_deref(), Some("<anonymous Object>"));
    assert_eq!([name_at("wide"), name_at("field"), name_at("class")], [None, None, None]);
    let parts = type_at("? s").unwrap().parts;
    assert!(
        parts.len() > 1 && parts.iter().any(|it| it.qualified_name == "java.lang.CharSequence")
    );
}

#[test]
fn names_of_classes_packages_and_methods_are_not_expressions() {
    let example = Example::of("class A { long n = java.lang.Math.abs(1 + 2L); }");
    let all = example.snapshot().expression_types(&example.path).unwrap();
    let found: Vec<_> = all.iter().map(|it| (it.start.column, it.end.column, &*it.name)).collect();
    assert_eq!(found, [(20, 46, "long"), (39, 45, "long"), (39, 40, "int"), (43, 45, "long")]);
}

#[test]
fn of_two_abstract_methods_a_call_names_the_second_unless_the_first_is_narrower() {
    let text = "abstract class A extends B implements I { { tie(); narrow(); } }
        abstract class B { public abstract void tie(); public abstract string narrow(); }
        interface I { void tie(); Object narrow(); }";
    assert_eq!(
        links(&Example::of(text))[2..4],
        [
            "tie Method void I A [local <init> level 0] A.sl:3",
            "narrow Method string B A [local <init> level 0] A.sl:2"
        ]
    );
}

/// The links of a valid Java file that have one of these names.
fn links_named(text: &str, names: &str) -> Vec<String> {
    let is_sought = |line: &String| names.split(' ').any(|it| line.split(' ').next() == Some(it));
    links(&Example::valid_java(text)).into_iter().filter(is_sought).collect()
}

#[test]
fn a_type_variable_links_to_its_parameter_and_a_member_has_the_type_of_its_use() {
    let text = "class A<T> {
        T value;
        <U extends T> U f(A<String> a, java.util.List<U> all) {
            a.value.length(); return all.get(0); } }";
    assert_eq!(
        links_named(text, "T U value get"),
        [
            "T TypeVariable T A A [A] A.java:1",
            "T TypeVariable T A A [f] A.java:1",
            "U TypeVariable U A A [f] A.java:3",
            "U TypeVariable U A A [f] A.java:3",
            "value Field String A A [local f level 0] A.java:2",
            "get Method U List A [local f level 0] java.util.List.get(int)",
        ]
    );
}

#[test]
fn lambdas_and_method_references_link() {
    let text = "import java.util.function.*; class A { void f() {
        Function<String, Object> g = word -> word;
        Function<String, Integer> h = String::length;
        Supplier<A> s = A::new; } }";
    assert_eq!(
        links_named(text, "word length new"),
        [
            "word Parameter String A A [local f level 1] A.java:2",
            "length Method int String A [local f level 0] java.lang.String.length()",
            "new Constructor A A A [local f level 0] A.java:1",
        ]
    );
}

#[test]
fn an_implicit_member_links_to_what_implies_it() {
    let text = "class A { int f(R r, E e) { switch (e) { case X: E.values(); } return r.size(); } }
        enum E {
            X }
        record R(
            int size) {}";
    assert_eq!(
        links_named(text, "X values size"),
        [
            "X Field E E A [local f level 1] A.java:3",
            "values Method E[] E A [local f level 1] A.java:2",
            "size Method int R A [local f level 0] A.java:5",
        ]
    );
}

#[test]
fn patterns_resources_and_annotations_link() {
    let text = "@interface Tag { int rank(); }
        class A { @Tag(rank = 1) void f(Object o) throws Exception {
            if (o instanceof AutoCloseable found)
                try (var held = found) { held.close(); } } }";
    assert_eq!(
        links_named(text, "Tag rank found held"),
        [
            "Tag Type Tag - A [A] A.java:1",
            "rank Method int Tag A [A] A.java:1",
            "found Local AutoCloseable A A [local f level 1] A.java:3",
            "held Local AutoCloseable A A [local f level 2] A.java:4",
        ]
    );
}

#[test]
fn an_expression_has_its_instantiated_type() {
    let example = Example::valid_java("class A { Object o = java.util.Map.of(1, \"\").keySet(); }");
    let found = example.snapshot().type_at(&example.path, example.at("keySet")).unwrap().unwrap();
    assert_eq!(found.name, "Set<Integer>");
    assert_eq!(found.qualified_type, "java.util.Set<java.lang.Integer>");
    assert_eq!(found.parts[0].qualified_name, "java.util.Set");
}

#[test]
fn a_signature_polymorphic_call_has_the_type_that_its_context_gives() {
    let example = Example::valid_java(
        "class A { void f(java.lang.invoke.MethodHandle h) throws Throwable {
            h.invoke(1); long n = (long) (h.invoke(2)); Object o = h.invoke(3); } }",
    );
    let type_of =
        |call| example.snapshot().type_at(&example.path, example.at(call)).unwrap().unwrap().name;
    assert_eq!(["invoke(1", "invoke(2", "invoke(3"].map(type_of), ["void", "long", "Object"]);
}
