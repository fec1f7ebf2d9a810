//! The guarantees of the typed tree.

use slc_ide::views::{Construct, Role, Tree, TypeKind};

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
        Construct::MethodReference { callee: Some(callee), .. } => format!("::{}", callee.name),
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

/// Checks the tree of a method's last statement.
#[track_caller]
fn check_statement(code: &str, expected: &str) {
    let tree = tree(&format!(
        "import java.util.*; class A {{ record P<T>(T t, int n) {{}} enum E {{ X }}
            void f(int i, Object o, List<String> l, AutoCloseable c) throws Exception {{ {code} }} }}"
    ));
    let block = tree.nodes.iter().filter(|it| it.role == Role::Body && it.depth == 2).nth(1);
    assert_eq!(render(&tree, *block.unwrap().children.last().unwrap()), expected);
}

#[test]
fn types_keep_their_arguments_and_erasure_adds_no_cast() {
    let first = "Virtual java.util.List.getFirst():string(l:list<string>)";
    check_statement("String s = l.getFirst();", &format!("local s:string({first})"));
    check_statement("var m = (List<?>) l;", "local m:list<?>(Upcast:list<?>(l:list<string>))");
    check_statement(
        "for (CharSequence s : l);",
        "ForEach(l:list<string>, local s:CharSequence(Upcast:CharSequence(NextElement:string)), Block)",
    );
}

#[test]
fn what_a_constant_rules_out_is_still_there() {
    check(
        "boolean",
        "false && +i > 0",
        "&&:boolean(false:boolean, >:boolean(Unary:int(i:int), 0:int))",
    );
    check_statement("try {} catch (Error e) {}", "Try(Block, Catch(local e:Error, Block))");
}

#[test]
fn functions_have_their_parameters_and_receivers() {
    check_statement(
        "Comparable<String> k = s -> i;",
        "local k:Comparable<string>(Lambda:Comparable<string>(parameter s:string, Return(i:int)))",
    );
    check_statement(
        "Runnable r = o::notify;",
        "local r:Runnable(::java.lang.Object.notify():Runnable(o:Object))",
    );
    check_statement(
        "Runnable r = \"\"::formatted;",
        "local r:Runnable(::java.lang.String.formatted(Object...):Runnable(\"\":string))",
    );
}

#[test]
fn switches_have_patterns_guards_and_jumps() {
    check_statement(
        "switch (i) { case 1, 2 -> {} }",
        "Switch(i:int, Case(1:int), Case(2:int, Block, Break))",
    );
    check_statement(
        "int n = switch (o) { case P<?>(String s, _) when i > 0 -> 1; default -> 2; };",
        "local n:int(SwitchExpression:int(o:Object, Case(RecordPattern:A.P<?>(TypePattern:string(\
        local s:string), TypePattern:int), >:boolean(i:int, 0:int), Yield(1:int)), Case(Yield(2:int))))",
    );
    check_statement(
        "if (o instanceof E e) switch (e) { case null: case X: }",
        "If(Matches:boolean(o:Object, TypePattern:A.E(local e:A.E)), Switch(e:A.E, Case(Null:null), Case(A.E.X:A.E)))",
    );
}

#[test]
fn resources_come_before_their_block() {
    check_statement(
        "try (c; var d = c) {}",
        "Try(c:AutoCloseable, local d:AutoCloseable(c:AutoCloseable), Block)",
    );
}

#[test]
fn a_record_stores_its_components() {
    let expected = "Method:void(parameter n:int, Block(Evaluate(Direct java.lang.Record.<init>():void(This:R)), \
        Evaluate(Assign:int(R.n:int(This:R), n:int))))";
    assert_eq!(render(&tree("record R(int n) {}"), 1), expected);
}

#[test]
fn the_additions_have_nodes() {
    let tree = tree(
        "void f(ref int r) { static int n = 1; int g[1][2]; list<int[]> l = [g[0]]; f(ref l[0][r]); }",
    );
    let expected = "Method:void(parameter r:int, Block(static local n:int(1:int), local g:int[1][2], \
        local l:list<int[]>(List:list<int[]>(Decay:int[](Element:int[2](g:int[1][2], 0:int)))), \
        Evaluate(Static global.f(ref int):void(Address:int(Element:int(ListElement:int[](l:list<int[]>, 0:int), r:int))))))";
    assert_eq!(render(&tree, 1), expected);
}

#[test]
fn symbols_hold_across_files_and_types_come_apart() {
    let example = Example::new(&[
        ("p/A.java", "package p; class A { Object o = B.In.all(1); }"),
        (
            "p/B.java",
            "package p; class B { static class In { static Comparable<? super In>[] all(int n) { return null; } } }",
        ),
    ]);
    let tree = |path| example.snapshot().tree(path).unwrap();
    let other = example.path.with_file_name("B.java");
    let (user, declarer) = (tree(&example.path), tree(&other));
    let call = user.nodes.last_chunk::<2>().map(|it| &it[0]).unwrap();
    let Construct::Call { method, .. } = &call.construct else { panic!("{call:?}") };
    assert_eq!(
        (method.symbol, method.declaration),
        (Some("p/B$In.all:(I)[Ljava/lang/Comparable;"), None)
    );
    assert_eq!(declarer.nodes.iter().filter(|it| it.symbol == method.symbol).count(), 1);
    let outermost = &user.types[call.type_id.unwrap() as usize];
    let parts =
        std::iter::successors(Some(outermost), |it| Some(&user.types[*it.parts.first()? as usize]));
    let expected = [
        (TypeKind::Array, None),
        (TypeKind::Class, Some("java/lang/Comparable")),
        (TypeKind::SuperWildcard, None),
        (TypeKind::Class, Some("p/B$In")),
    ];
    assert_eq!(parts.map(|it| (it.kind, it.symbol)).collect::<Vec<_>>(), expected);
}
