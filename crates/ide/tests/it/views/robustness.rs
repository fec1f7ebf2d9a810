//! The views hold together on broken files.

use slc_ide::{Change, TextSize};

use super::Example;

const TEXT: &str = "package p ; import java . util . * ; import static java . lang . Math . max ; \
    int g [ 2 ] [ 3 ] ; void swap ( ref int a , ref int b ) { int t = a ; a = b ; b = t ; } \
    interface I { int K = 1 ; void m ( int p ) throws Exception ; } \
    class A extends B implements I { static { int s ; } list l = [ 1 , g [ 0 ] [ 1 ] ] ; \
    A ( ) { this ( 1 ) ; } A ( int n ) { super ( ) ; } \
    public void m ( int p ) { static int c = K ; out : for ( int i : g [ 0 ] ) { \
    abstract class L extends A { int f = p ; abstract void h ( L x ) ; class M { } } \
    try { new I ( ) { public void m ( int q ) { l [ q ] = A . this . l . size ( ) ; } } . m ( i ) ; } \
    catch ( Error | Exception e ) { switch ( max ( i , c ) ) { case K : int z ; break out ; } } } } } \
    class B { Map . Entry e ; class N extends B { } }";

const MODERN: &str = "package p ; import module java . base ; @ interface N { int v ( ) default 1 ; } \
    sealed interface S < T > permits A , E { } enum E implements S < E > { X ( 1 ) { } , Y ( 2 ) ; E ( int n ) { } } \
    @ N ( v = 2 ) record A < T extends Comparable < T > > ( T t , int ... r ) implements S < T > { \
    A { assert t != null ; } A ( T t ) { int k = 1 ; this ( t , k ) ; } \
    static Supplier < E [ ] > all = E :: values ; static Object o = all instanceof Runnable q ? q : null ; \
    < U > int m ( S < T > s , @ N List < ? extends U > l ) throws IOException { \
    record L < V > ( V v ) { < W > void g ( W w ) { } } \
    try ( var w = new StringWriter ( ) ) { l . forEach ( u -> { var x = new L < > ( u ) ; } ) ; } \
    switch ( E . X ) { case X , Y -> { } } \
    return switch ( s ) { case A < T > ( var t , _ ) when t != null -> 1 ; default -> { yield 2 ; } } ; } }";

fn check_views(example: &mut Example, text: &str) {
    example.workspace.apply([Change::set_text(&example.path, text)]);
    let (snapshot, path) = (example.snapshot(), &example.path);
    let scopes = snapshot.scopes(path).unwrap().scopes;
    assert!(scopes.iter().skip(1).all(|it| it.parent.is_some_and(|id| id.0 < it.id.0)), "{text}");
    let links = snapshot.links(path).unwrap().links;
    assert!(links.is_sorted_by_key(|link| link.position), "{text}");
    assert!(links.iter().all(|link| link.scope == scopes[link.scope_id.0].name), "{text}");
    let syntax = snapshot.syntax(path).unwrap().elements;
    assert_eq!(syntax.into_iter().filter_map(|it| it.text).collect::<String>(), text);
    assert!(snapshot.trace(path).is_ok() && snapshot.expression_types(path).is_ok());
    let vars = snapshot.vars(path).unwrap().vars;
    assert!(vars.iter().all(|var| var.is_reg != var.is_spilled), "{text}");
    assert_eq!(snapshot.frames(path).unwrap().errors, [], "{text}");
    assert_eq!(snapshot.bytecode(path).unwrap().errors, [], "{text}");
    let nodes = snapshot.tree(path).unwrap().nodes;
    for (index, node) in nodes.iter().enumerate() {
        assert!(
            node.children.iter().all(|&it| it > index && nodes[it].parent == Some(index)),
            "{text}"
        );
    }
    for offset in [text.len() / 2, text.len() * 3 / 4, text.len() + 1] {
        let offset = TextSize::new(offset as u32);
        assert_eq!(snapshot.scopes_at(path, offset).unwrap().last(), scopes.first(), "{text}");
        assert!(snapshot.type_at(path, offset).is_ok() && snapshot.class_at(path, offset).is_ok());
        assert!(snapshot.resolve_at(path, offset, "L").is_ok());
    }
}

#[test]
fn every_truncation() {
    for text in [TEXT, MODERN] {
        let mut example = Example::new(&[("p/A.sl", text)]);
        assert_eq!(example.errors(), Vec::<String>::new());
        for (end, _) in text.match_indices(' ') {
            check_views(&mut example, &text[..end]);
        }
        check_views(&mut example, "");
    }
}

#[test]
fn dropped_and_replaced_tokens() {
    let (mut example, mut random) =
        (Example::new(&[("p/A.sl", TEXT)]), fastrand::Rng::with_seed(3));
    for text in [TEXT, MODERN].into_iter().cycle().take(800) {
        let words: Vec<_> = text.split(' ').collect();
        let mut changed = words.clone();
        for _ in 0..random.usize(1..4) {
            let replacement = if random.bool() { "" } else { words[random.usize(..words.len())] };
            changed[random.usize(..words.len())] = replacement;
        }
        check_views(&mut example, &changed.join(" "));
    }
}

#[test]
fn an_unknown_path_has_empty_views() {
    let snapshot = Example::of("").snapshot();
    assert_eq!(snapshot.scopes("/nowhere/X.sl".into()).unwrap().scopes, []);
    assert_eq!(snapshot.links("/nowhere/X.sl".into()).unwrap().links, []);
}
