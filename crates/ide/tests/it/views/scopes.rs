//! Scopes, names in them, and classes.

use slc_ide::SymbolKind;
use slc_ide::views::{ScopeId, ScopeKind, Symbol};

use super::Example;

const TEXT: &str = "package p;
import static java.lang.Math.*;
int early;
abstract class A extends B implements Runnable {
    int x;
    abstract void f(ref int r);
    void g(long y) {
        /* before */
        class Local {}
        string x;
        try { /* inner */ } catch (Error e) { switch (1) { case 1: int z; } }
        int after;
    }
}
class B { int y; private int hidden; void g() {} class Nested {} }
int late;
";

fn example() -> Example {
    Example::new(&[("p/A.sl", TEXT)])
}

fn names(symbols: &[Symbol]) -> String {
    symbols.iter().map(|symbol| symbol.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn scopes_nest_and_hold_their_symbols_in_order() {
    let example = example();
    let view = example.snapshot().scopes(&example.path).unwrap();
    assert_eq!(view.imports, ["static java.lang.Math.*"]);
    let lines = view.scopes.iter().map(|it| {
        format!("{:?} {:?} {}: {}", it.parent.map(|id| id.0), it.kind, it.name, names(&it.symbols))
    });
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "None Package p: A B",
            "Some(0) Global global: early late",
            "Some(1) Class A: x f g",
            "Some(2) Method f: r",
            "Some(2) Method g: y",
            "Some(4) Block local g level 0: Local x after",
            "Some(5) Class Local: ",
            "Some(5) Block local g level 1: ",
            "Some(5) Catch local g level 1: e",
            "Some(8) Block local g level 2: ",
            "Some(9) Switch local g level 3: z",
            "Some(1) Class B: y hidden g Nested",
            "Some(11) Method g: ",
            "Some(12) Block local g level 0: ",
            "Some(11) Class Nested: ",
        ]
    );
    let edges = view.scopes[2].supertypes.iter().map(|it| (&*it.name, it.is_interface, it.scope));
    let expected = [("p.B", false, Some(ScopeId(11))), ("java.lang.Runnable", true, None)];
    assert_eq!(edges.collect::<Vec<_>>(), expected);
    assert_eq!(view.scopes[3].symbols[0].modifiers, "ref");
}

#[test]
fn the_scopes_at_an_offset_go_outward() {
    use ScopeKind::*;
    let example = example();
    let kinds = |text| {
        let scopes = example.snapshot().scopes_at(&example.path, example.at(text)).unwrap();
        scopes.iter().map(|scope| scope.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds("/* inner"), [Block, Block, Method, Class, Global, Package]);
    assert_eq!(kinds(" catch"), [Block, Method, Class, Global, Package]);
    assert_eq!(kinds("extends"), [Global, Package]);
}

#[test]
fn a_name_resolves_outward_from_its_place() {
    let example = example();
    let resolve = |place, name| {
        example.snapshot().resolve_at(&example.path, example.at(place), name).unwrap()
    };
    let type_of = |place, name| resolve(place, name).variable.and_then(|symbol| symbol.ty);
    assert_eq!(type_of("/* before", "x").as_deref(), Some("int"));
    assert_eq!(type_of("/* inner", "x").as_deref(), Some("string"));
    assert_eq!(type_of("/* inner", "y").as_deref(), Some("long"));
    assert_eq!(type_of("int x", "y").as_deref(), Some("int"));
    assert_eq!(type_of("/* inner", "early").as_deref(), Some("int"));
    assert_eq!(type_of("/* inner", "PI").as_deref(), Some("double"));
    for unseen in ["after", "late", "hidden", "e", "nothing"] {
        assert_eq!(type_of("/* inner", unseen), None, "{unseen}");
    }
    assert_eq!(resolve("/* inner", "g").methods.len(), 2);
    assert_eq!(resolve("/* inner", "max").methods.len(), 4);
    let class = |place, name| resolve(place, name).class.map(|symbol| symbol.name);
    assert_eq!(class("/* inner", "Local").as_deref(), Some("Local"));
    assert_eq!(class("/* inner", "Nested").as_deref(), Some("Nested"));
    assert_eq!(class("/* inner", "string").as_deref(), Some("String"));
    assert_eq!([class("int x", "Local"), class("int early", "Nested")], [None, None]);
}

#[test]
fn a_name_resolves_at_the_end_of_a_scope() {
    let example = example();
    let finds = |scope, name| {
        example.snapshot().resolve(&example.path, ScopeId(scope), name).unwrap().variable.is_some()
    };
    assert!(finds(5, "after") && finds(1, "late"));
    assert!(!finds(7, "after") && !finds(99, "x"));
}

#[test]
fn a_class_gives_its_members_and_supertypes() {
    let example = example();
    let class_at = |text| example.snapshot().class_at(&example.path, example.at(text)).unwrap();
    let class = class_at("/* before").unwrap();
    assert_eq!((&*class.qualified_name, &*names(&class.members)), ("p.A", "A x f g"));
    assert_eq!(names(&class.ancestors), "B Object Runnable");
    assert_eq!(class_at("A extends").as_ref(), Some(&class));
    assert_eq!(names(&class_at("B implements").unwrap().members), "B y hidden g Nested");
    assert_eq!(class_at("Local {").unwrap().symbol.name, "Local");
    assert_eq!(class_at("int late"), None);

    let outline = &class.interfaces[0].location;
    let runnable =
        example.snapshot().class_at(outline.path(), outline.range.start()).unwrap().unwrap();
    assert_eq!((names(&runnable.members), runnable.superclass), ("run".to_owned(), None));
}

const MODERN: &str = "import module java.base;
@Deprecated record A<T extends Number>(T size) {
    A { /* compact */ }
    enum E { X }
    static Function<String, Object> field = word -> /* lambda */ word;
    <U> void f(Object o) throws IOException {
        if (!(o instanceof String text)) { /* unbound */ return; }
        /* bound */
        if (!(o instanceof Integer lapsed)) {}
        try (Reader reader = null; Reader _ = null) { /* held */ }
    }
}";

#[test]
fn modern_constructs_have_scopes_and_symbols() {
    let example = Example::valid_java(MODERN);
    let view = example.snapshot().scopes(&example.path).unwrap();
    assert_eq!(view.imports, ["module java.base"]);
    let lines = view.scopes.iter().filter(|it| !it.symbols.is_empty()).map(|scope| {
        let symbols = scope.symbols.iter().map(|it| format!("{:?} {}", it.kind, it.name));
        format!("{:?} {}: {}", scope.kind, scope.name, symbols.collect::<Vec<_>>().join(", "))
    });
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "Package : Record A",
            "Class A: TypeParameter T, RecordComponent size, Constructor A, Enum E, \
             ClassField field, Method f",
            "Method A: Parameter size",
            "Class E: EnumConstant X",
            "Lambda local <clinit> level 0: Parameter word",
            "Method f: TypeParameter U, Parameter o",
            "Block local f level 0: Local text, Local lapsed",
            "Resources local f level 1: Local reader",
        ]
    );
    assert_eq!(view.scopes[1].symbols[0].ty.as_deref(), Some("Number"));
}

#[test]
fn modern_names_resolve_where_they_are_in_scope() {
    let example = Example::valid_java(MODERN);
    let resolve = |place, name| {
        example.snapshot().resolve_at(&example.path, example.at(place), name).unwrap()
    };
    let type_of = |place, name| resolve(place, name).variable.and_then(|symbol| symbol.ty);
    assert_eq!(type_of("/* lambda", "word").as_deref(), Some("String"));
    assert_eq!(type_of("/* bound", "text").as_deref(), Some("String"));
    assert_eq!(type_of("/* held", "reader").as_deref(), Some("Reader"));
    assert_eq!([type_of("/* unbound", "text"), type_of("/* held", "lapsed")], [None, None]);
    assert_eq!(resolve("/* compact", "size").variable.unwrap().kind, SymbolKind::Parameter);
    let kind = |place, name| resolve(place, name).class.map(|symbol| symbol.kind);
    assert_eq!([kind("/* held", "T"), kind("/* held", "U")], [Some(SymbolKind::TypeParameter); 2]);
    assert_eq!([kind("/* lambda", "T"), kind("/* compact", "U")], [None, None]);
    assert_eq!(kind("/* held", "List"), Some(SymbolKind::Interface));
}

#[test]
fn a_compact_source_file_is_a_class_named_after_it() {
    let example = Example::valid_java("int count; class Inner {} void main() {}");
    let scopes = example.snapshot().scopes(&example.path).unwrap().scopes;
    assert_eq!((&*names(&scopes[0].symbols), scopes[1].kind), ("A", ScopeKind::Class));
    assert_eq!(names(&scopes[1].symbols), "count Inner main");
}
