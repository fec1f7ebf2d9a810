//! The guarantees of the typed tree.

use slc_ide::views::{Construct, Role, Tree};

use super::Example;

fn tree(text: &str) -> Tree {
    let example = Example::of(text);
    assert_eq!(example.errors(), Vec::<String>::new());
    example.snapshot().tree(&example.path).unwrap()
}

/// A node and all below it, as `label:type(children)`.
fn render(tree: &Tree, index: usize) -> String {
    let node = &tree.nodes[index];
    let label = match &node.construct {
        Construct::Constant(constant) => constant.literal.clone(),
        Construct::Variable { name, storage, .. } => format!("{storage} {name}"),
        Construct::Local { variable } | Construct::Field { variable } => variable.name.clone(),
        Construct::Call { method, dispatch } => format!("{dispatch:?} {}", method.name),
        Construct::New { class, .. } => format!("new {}", class.name),
        Construct::Convert { conversion } => format!("{conversion:?}"),
        Construct::Binary { operator } => (*operator).to_owned(),
        Construct::CompoundAssign { operator, operation_type } => {
            format!("{operator}= in {operation_type}")
        }
        other => format!("{other:?}").split(' ').next().unwrap().to_owned(),
    };
    let ty = node.ty.as_ref().map(|ty| format!(":{ty}")).unwrap_or_default();
    let children: Vec<_> = node.children.iter().map(|&child| render(tree, child)).collect();
    if children.is_empty() { label + &ty } else { format!("{label}{ty}({})", children.join(", ")) }
}

/// Checks the tree of an expression that initialises a variable of type `ty`.
#[track_caller]
fn check(ty: &str, expression: &str, expected: &str) {
    let tree = tree(&format!(
        "class A {{ int x; static int s; int buf[4]; class In {{}}
            static int all(long... values) {{ return 0; }}
            void f(int i, Integer b, Object o) {{ {ty} result = {expression}; }} }}"
    ));
    let is_result =
        |it: &Construct| matches!(it, Construct::Variable { name, .. } if name == "result");
    let result = tree.nodes.iter().find(|node| is_result(&node.construct)).unwrap();
    assert_eq!(render(&tree, result.children[0]), expected);
}

#[test]
fn each_declarator_is_a_declaration() {
    let tree = tree("static int a = 2 * 3, b[], c[1 + 1][3] = {{4}};");
    let expected = "Class(global a:int(6:int), global b:int[], \
        global c:int[2][3](Array:int[2][3](Array:int[3](4:int))))";
    assert_eq!(render(&tree, 0), expected);
}

#[test]
fn constants_are_values_and_parentheses_are_gone() {
    check("long", "(1 + 2) * buf.length", "12L:long");
    check("String", "\"a\" + 1", "\"a1\":string");
    check("int", "((i)) - (2 * 3)", "-:int(i:int, 6:int)");
}

#[test]
fn conversions_are_single_steps() {
    check("double", "b", "Numeric:double(Unbox:int(b:Integer))");
    check("Object", "i", "Upcast:Object(Box:Integer(i:int))");
    check("Byte", "1", "Box:Byte(1:byte)");
    check("int", "(int) o", "Unbox:int(Downcast:Integer(o:Object))");
    check("int", "(int) i", "i:int");
    check("String", "\"\" + i", "+:string(\"\":string, ToString:string(i:int))");
    check("int", "i += 1.5", "+= in double:int(i:int, 1.5:double)");
    check("int[]", "buf", "Decay:int[](A.buf:int[4](This:A))");
}

#[test]
fn receivers_and_varargs_are_explicit() {
    check("int", "x", "A.x:int(This:A)");
    check("int", "A.s", "A.s:int");
    check("int", "hashCode()", "Virtual java.lang.Object.hashCode():int(This:A)");
    check("int", "super.hashCode()", "Direct java.lang.Object.hashCode():int(This:A)");
    check("In", "new In()", "new A.In:A.In(This:A)");
    check("int", "all(i)", "Static A.all(long...):int(Array:long[](Numeric:long(i:int)))");
    let expected =
        "Class(Method:void(Block(Evaluate(Direct java.lang.Object.<init>():void(This:A)))))";
    assert_eq!(render(&tree("class A {}"), 0), expected);
    assert_eq!(render(&tree("class A { A() {} }"), 0), expected);
}

#[test]
fn the_array_comes_before_its_index() {
    check("int", "2[buf]", "Element:int(A.buf:int[4](This:A), 2:int)");
}

#[test]
fn references_lead_to_their_declarations() {
    let tree = tree(
        "class A { int f(int p) { out: for (;;) { if (later > p) break out; } return f(p); } int later; }",
    );
    let targets = tree.nodes.iter().filter_map(|node| match &node.construct {
        Construct::Local { variable: it }
        | Construct::Field { variable: it }
        | Construct::Call { method: it, .. } => it.declaration,
        Construct::Break { target } => *target,
        _ => None,
    });
    let found: Vec<_> =
        targets.map(|it| (tree.nodes[it].role, tree.nodes[it].position.column)).collect();
    let (field, parameter) = ((Role::Member, 89), (Role::Parameter, 21));
    assert_eq!(found, [field, parameter, (Role::Statement, 26), (Role::Member, 15), parameter]);
}

#[test]
fn a_long_chain_has_a_node_for_each_part() {
    let tree = tree(&format!("int f(int i) {{ return {}; }}", ["i"; 20_000].join(" + ")));
    assert_eq!(tree.nodes.len(), 5 + 2 * 20_000 - 1);
}

#[test]
fn what_has_no_nodes_is_marked_and_an_arrow_case_breaks() {
    let tree = tree(
        "record A(int n) { void f(Object o) throws Exception {
            Runnable r = () -> {}, s = o::notify;
            boolean b = o instanceof A a || switch (n) { default -> true; };
            try (AutoCloseable c = null) {}
            switch (n) { case 1, 2 -> {} }
        } }",
    );
    let omitted = tree.nodes.iter().filter_map(|node| match node.construct {
        Construct::Omitted { construct } => Some(construct),
        _ => None,
    });
    assert_eq!(
        omitted.collect::<Vec<_>>().join(", "),
        "assignment of components, lambda, method reference, pattern matching, switch expression, \
         try with resources"
    );
    let switch = tree.nodes.iter().position(|node| node.construct == Construct::Switch).unwrap();
    assert!(render(&tree, switch).ends_with("Case(1:int), Case(2:int, Block, Break))"));
}
