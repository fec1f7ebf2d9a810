//! Class files that javac would not write: those of other compilers, and those that make no sense.

use slc_classfile::class::{AccessFlags, Attribute, Header, InnerClass, Member, write_class};

use super::{BAD, Folder};

const OBJECT: &str = "java/lang/Object";
const PUBLIC: AccessFlags = AccessFlags::PUBLIC;
const INTERFACE: AccessFlags = PUBLIC.union(AccessFlags::INTERFACE).union(AccessFlags::ABSTRACT);

fn class<'a>(name: &'a str, superclass: &'a str, attributes: Vec<Attribute<'a>>) -> Header<'a> {
    let (name, superclass) = (name.into(), Some(superclass.into()));
    Header { major_version: 61, flags: PUBLIC, name, superclass, attributes, ..Header::default() }
}

fn member<'a>(name: &'a str, descriptor: &'a str, signature: &'a str) -> Member<'a> {
    let attributes = vec![Attribute::Signature(signature.into())];
    Member { flags: PUBLIC, name: name.into(), descriptor: descriptor.into(), attributes }
}

fn inner<'a>(class: &'a str, outer: &'a str, name: &'a str) -> InnerClass<'a> {
    let (outer, simple_name) = (Some(outer.into()), Some(name.into()));
    InnerClass { class: class.into(), outer, simple_name, flags: PUBLIC }
}

/// A folder with `user` and a file that has a syntax error.
fn with_user(user: &str) -> Folder {
    Folder::with(&[("A.java", user), ("Bad.java", BAD)])
}

impl Folder {
    fn add_class(&self, header: &Header, fields: &[Member], methods: &[Member]) {
        let name = format!("lib/{}.class", header.name.to_str());
        self.write(&name, write_class(header, fields, methods).unwrap());
    }

    /// Each command names the class file once, and still reports the syntax error and nothing else.
    #[track_caller]
    fn expect_refusal(&self, class: &str, cause: &str) {
        self.expect(&["-cp", "lib"], 2, &["Bad.java syntax"]);
        for command in ["check", "build", "javac"] {
            let outcome = self.run(&[command, "-cp", "lib", "A.java"]);
            let refusals = outcome.stderr.lines().filter(|line| line.contains("cannot read"));
            let refusals = Vec::from_iter(refusals);
            let ending = format!("{class}.class`: {cause}");
            assert!(
                matches!(refusals[..], [only] if only.ends_with(&ending)),
                "{}",
                outcome.stderr
            );
            assert_eq!(outcome.status, if command == "javac" { 1 } else { 2 });
        }
        assert!(!self.path("slc-out").exists() && !self.path("A.class").exists());
    }
}

#[test]
fn a_class_that_inherits_from_itself_is_named() {
    let folder = with_user("class A { String f(B b) { return b.toString(); } }");
    let cause = "it is corrupt: its class inherits from itself";
    folder.add_class(&class("B", "B", vec![]), &[], &[]);
    folder.expect_refusal("B", cause);
    for (name, superclass) in [("B", "C"), ("C", "D"), ("D", "C")] {
        folder.add_class(&class(name, superclass, vec![]), &[], &[]);
    }
    folder.expect_refusal("D", cause);
}

#[test]
fn a_cycle_through_a_source_is_the_fault_of_the_source() {
    let user = "package p; class A extends B { int n = new B().hashCode(); }";
    let folder = Folder::with(&[("p/A.java", user)]);
    folder.add_class(&class("p/B", "p/A", vec![]), &[], &[member("<init>", "()V", "()V")]);
    folder.expect(&["-cp", "lib"], 1, &["p/A.java cyclic-inheritance"]);
}

#[test]
fn a_type_variable_that_is_not_declared_is_named() {
    let folder = with_user("class A { int f(B b) { return b.value.hashCode(); } }");
    folder.add_class(&class("B", OBJECT, vec![]), &[member("value", "LB;", "TT;")], &[]);
    folder.expect_refusal("B", "it is corrupt: it uses a type variable that is not declared");
}

#[test]
fn members_that_cannot_be_read_are_not_missed() {
    let folder = with_user("class A { int f(B b) { return b.size; } }");
    let name = "x".repeat(60_000);
    folder.add_class(&class("B", OBJECT, vec![]), &vec![member(&name, "I", "I"); 3_000], &[]);
    folder.expect_refusal("B", "it has more than 16777216 bytes of names and signatures");
}

#[test]
fn a_signature_and_supertypes_have_limits() {
    let folder = with_user("class A { int f(B b) { return b.next.hashCode(); } }");
    let nested = format!("{}LB;{}", "LB<".repeat(2_560), ">;".repeat(2_560));
    folder.add_class(&class("B", OBJECT, vec![]), &[member("next", "LB;", &nested)], &[]);
    folder.expect_refusal("B", "it has more than 256 levels of type arguments");

    folder.add_class(&class("B", "C0", vec![]), &[], &[]);
    for level in 0..1_100 {
        folder.add_class(
            &class(&format!("C{level}"), &format!("C{}", level + 1), vec![]),
            &[],
            &[],
        );
    }
    folder.expect_refusal("B", "it has more than 1000 levels of supertypes");
}

#[test]
fn classes_nest_only_so_deep() {
    let folder = with_user("class A { Object f(B b) { return b.next; } }");
    let names = Vec::from_iter((0..300).map(|depth| format!("B{}", "$C".repeat(depth))));
    let nesting = names.windows(2).map(|pair| inner(&pair[1], &pair[0], "C")).collect();
    let deepest = format!("L{};", names[299]);
    let header = class("B", OBJECT, vec![Attribute::InnerClasses(nesting)]);
    folder.add_class(&header, &[member("next", &deepest, &deepest)], &[]);
    folder.expect_refusal("B", "it has more than 256 levels of nested classes");
}

#[test]
fn classes_that_enclose_each_other_are_read_by_their_names() {
    let folder = Folder::with(&[("A.java", "class A { B f(B.C c) { return c.outer; } }")]);
    let circle = vec![inner("B", "B$C", "B"), inner("B$C", "B", "C")];
    for name in ["B", "B$C"] {
        let header = class(name, OBJECT, vec![Attribute::InnerClasses(circle.clone())]);
        folder.add_class(&header, &[member("outer", "LB;", "LB;")], &[]);
    }
    folder.expect(&["-cp", "lib"], 0, &[]);
}

#[test]
fn a_type_that_doubles_at_each_supertype_is_not_walked_whole() {
    let folder = Folder::with(&[("A.java", "class A { int n(C0<A> c) { return c.value; } }")]);
    for level in 0..=60 {
        let above = if level < 60 { format!("C{}", level + 1) } else { OBJECT.to_owned() };
        let arguments = if level < 60 { "<Ljava/util/Map<TT;TT;>;>" } else { "" };
        let (name, signature) =
            (format!("C{level}"), format!("<T:L{OBJECT};>L{above}{arguments};"));
        let fields = Vec::from_iter((level == 60).then(|| member("value", "LC0;", "TT;")));
        let header = class(&name, &above, vec![Attribute::Signature(signature.as_str().into())]);
        folder.add_class(&header, &fields, &[]);
    }
    folder.expect(&["-cp", "lib"], 1, &["A.java type-mismatch"]);
}

#[test]
fn a_trait_of_scala_has_inner_and_private_classes() {
    let user = "class A { String f(Order<String> order) { return order.ops().max(\"b\"); } }";
    let folder = Folder::with(&[("A.java", user), ("B.java", "class B { Order.Own own; }")]);
    let private = InnerClass { flags: AccessFlags::PRIVATE, ..inner("Order$Own", "Order", "Own") };
    let nesting = Attribute::InnerClasses(vec![inner("Order$Ops", "Order", "Ops"), private]);
    let generic = Attribute::Signature("<T:Ljava/lang/Object;>Ljava/lang/Object;".into());
    let order = class("Order", OBJECT, vec![nesting.clone(), generic]);
    let ops = member("ops", "()LOrder$Ops;", "()LOrder<TT;>.Ops;");
    folder.add_class(&Header { flags: INTERFACE, ..order }, &[], &[ops]);
    let methods = [member("max", "(Ljava/lang/Object;)Ljava/lang/Object;", "(TT;)TT;")];
    folder.add_class(&class("Order$Ops", OBJECT, vec![nesting.clone()]), &[], &methods);
    folder.add_class(&class("Order$Own", OBJECT, vec![nesting]), &[], &[]);
    folder.expect(&["-cp", "lib"], 1, &["B.java private-access"]);
}

#[test]
fn a_class_in_a_nested_object_of_scala_goes_by_its_binary_name() {
    let user = "class A { int f(Net net) { return net.option().size; } Net$SO$Keep named; }";
    let folder = Folder::with(&[("A.java", user)]);
    let entries = vec![inner("Net$SO$", "Net", "SO$"), inner("Net$SO$Keep", "Net$SO$", "Keep")];
    let nested = |name| class(name, OBJECT, vec![Attribute::InnerClasses(entries.clone())]);
    folder.add_class(
        &nested("Net"),
        &[],
        &[member("option", "()LNet$SO$Keep;", "()LNet$SO$Keep;")],
    );
    folder.add_class(&nested("Net$SO$"), &[], &[]);
    folder.add_class(&nested("Net$SO$Keep"), &[member("size", "I", "I")], &[]);
    assert_eq!(folder.run(&["build", "-cp", "lib"]).status, 0);
    assert!(folder.file_has("slc-out/A.class", "()LNet$SO$Keep;"));
}

#[test]
fn a_class_with_preview_features_needs_them_on() {
    let folder = with_user("class A { int f(B b) { return b.hashCode(); } }");
    let mut bytes = write_class(&class("B", OBJECT, vec![]), &[], &[]).unwrap();
    bytes[4..8].copy_from_slice(&[0xFF, 0xFF, 0, 69]);
    folder.write("lib/B.class", bytes);
    folder
        .expect_refusal("B", "it was compiled with preview features, and needs `--enable-preview`");
    folder.write("slc.toml", "javac-options = ['--enable-preview']");
    folder.expect(&["-cp", "lib"], 1, &["Bad.java syntax"]);
}
