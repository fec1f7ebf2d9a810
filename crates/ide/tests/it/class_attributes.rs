//! What class files say beside their code. The expected rows are those of javac 25's output.

use camino::Utf8Path;
use slc_classfile::Release;
use slc_classfile::class::{ListedAttribute, Listing};
use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Settings, Workspace};

struct Classes(Vec<(Listing, Vec<u8>)>);

fn check(files: &[(&str, &str)], settings: &Settings, build: BuildOptions) -> Workspace {
    let mut options = Options { build: Some(build), ..Options::default() };
    options.config.apply(settings);
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply(files.iter().map(|(name, text)| Change::set_text(format!("/p/{name}"), *text)));
    workspace.check();
    workspace
}

fn messages(workspace: &Workspace) -> Vec<String> {
    workspace.all_diagnostics().flat_map(|it| it.1).map(|it| it.message.clone()).collect()
}

fn compile_with(files: &[(&str, &str)], settings: &Settings, options: BuildOptions) -> Classes {
    let workspace = check(files, settings, options);
    let build = workspace.build().unwrap_or_else(|_| panic!("{:?}", messages(&workspace)));
    Classes(
        build.classes().map(|it| (Listing::new(it.bytes).unwrap(), it.bytes.to_vec())).collect(),
    )
}

fn compile(text: &str) -> Classes {
    compile_with(&[("A.java", text)], &Settings::default(), BuildOptions::default())
}

fn rows(attributes: &[ListedAttribute], name: &str) -> Option<String> {
    attributes.iter().find(|it| it.name == name).map(|it| it.rows.join(" | "))
}

impl Classes {
    fn class(&self, name: &str) -> &Listing {
        &self.0.iter().find(|it| it.0.name == name).unwrap_or_else(|| panic!("no {name}")).0
    }

    /// An attribute of a class, or with `Class.member` of the first member of that name or its code.
    fn attribute(&self, owner: &str, name: &str) -> Option<String> {
        let Some((class, member)) = owner.split_once('.') else {
            return rows(&self.class(owner).attributes, name);
        };
        let member = self.class(class).members.iter().find(|it| it.name == member).unwrap();
        rows(&member.attributes, name).or_else(|| rows(&member.code.as_ref()?.attributes, name))
    }

    #[track_caller]
    fn assert(&self, owner: &str, name: &str, expected: &str) {
        assert_eq!(self.attribute(owner, name).as_deref(), Some(expected), "{name} of {owner}");
    }

    fn bridges(&self, class: &str) -> Vec<String> {
        let bridges =
            self.class(class).members.iter().filter(|it| it.flags.bits() & 0x1040 == 0x1040);
        bridges.map(|it| format!("{}{}", it.name, it.descriptor)).collect()
    }
}

#[test]
fn signatures_say_what_descriptors_cannot() {
    let classes = compile(
        "class A<X extends Object & Comparable<X>, Y extends Runnable> {
            class In<Z> {} In<? super X[]> in; int plain; Class<? extends Object> bounded; enum E { K }
            <Q extends Exception> void f(int n) throws Q, Error { class L { int m = n; } }
        }",
    );
    let class = "<X:Ljava/lang/Object;:Ljava/lang/Comparable<TX;>;Y::Ljava/lang/Runnable;>Ljava/lang/Object;";
    classes.assert("A", "Signature", class);
    classes.assert("A.in", "Signature", "LA<TX;TY;>.In<-[TX;>;");
    classes.assert("A.bounded", "Signature", "Ljava/lang/Class<+Ljava/lang/Object;>;");
    classes.assert("A.f", "Signature", "<Q:Ljava/lang/Exception;>(I)V^TQ;^Ljava/lang/Error;");
    classes.assert("A.f", "Exceptions", "java/lang/Exception | java/lang/Error");
    classes.assert("A$E.<init>", "Signature", "()V");
    classes.assert("A$1L.<init>", "Signature", "()V");
    assert_eq!(classes.attribute("A.plain", "Signature"), None);
}

#[test]
fn annotations_are_kept_by_their_retention_and_repeats_go_in_their_container() {
    let classes = compile(
        "import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME) @Repeatable(Ds.class) @interface D { long value() default 'a'; }
        @Retention(RetentionPolicy.RUNTIME) @interface Ds { D[] value(); }
        @interface I { String[] s(); Class<?> c(); ElementType e(); }
        @D(1) @SuppressWarnings(\"x\") @D @I(s = \"a\" + 1, c = int[].class, e = ElementType.TYPE) class A {
            /** Old.
             * @deprecated */ void f(int a, @D int b) {}
            /** Not @deprecated here. */ final char c = 65;
            // @deprecated
            record R(@D int x) {}
        }",
    );
    classes.assert("A", "RuntimeVisibleAnnotations", "@LDs; [value [@LD; [value J:1L], @LD; []]]");
    let invisible = "@LI; [s [s:a1], c c:[I, e Ljava/lang/annotation/ElementType; TYPE]";
    classes.assert("A", "RuntimeInvisibleAnnotations", invisible);
    classes.assert("D.value", "AnnotationDefault", "J:97L");
    classes.assert("A.f", "RuntimeVisibleParameterAnnotations", "[] | [@LD; []]");
    classes.assert("A.f", "Deprecated", "");
    classes.assert("A.c", "ConstantValue", "65");
    assert_eq!(["A.c", "A$R"].map(|it| classes.attribute(it, "Deprecated")), [None, None]);
    classes.assert("A$R", "Record", "x I RuntimeVisibleAnnotations[@LD; []]");
    classes.assert("A$R.x", "RuntimeVisibleAnnotations", "@LD; []");
    classes.assert("A$R.<init>", "RuntimeVisibleParameterAnnotations", "[@LD; []]");
    classes.assert("A$R.<init>", "MethodParameters", "x 0x0");
}

#[test]
fn a_type_annotation_has_the_path_to_its_part_of_the_type() {
    let classes = compile(
        "import java.lang.annotation.*;
        @Target(ElementType.TYPE_USE) @interface T { int value(); }
        class A<X extends @T(1) Runnable> {
            class In<Z> {}
            @T(1) In<@T(2) ? extends @T(3) String> @T(4) [] f @T(5) [];
            void g(@T(1) int @T(2) [] @T(3) ... a) {}
            void h(Object o) { @T(1) String s = (@T(2) String) o; try { h(s); } catch (@T(3) Error e) {} }
        }",
    );
    let positions = |owner| {
        let all = classes.attribute(owner, "RuntimeInvisibleTypeAnnotations").unwrap();
        let rows = all.split(" | ").map(|row| row.split_once(" @LT; ").unwrap());
        let mut rows: Vec<_> = rows.map(|(position, value)| (value, position)).collect();
        rows.sort();
        rows.iter().map(|row| row.1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(positions("A"), "0x11(0 1)");
    assert_eq!(positions("A.f"), "0x13()[[. 0x13()[[.0; 0x13()[[.0;* 0x13()[ 0x13()");
    assert_eq!(positions("A.g"), "0x16(0)[[ 0x16(0) 0x16(0)[");
    assert_eq!(positions("A.h"), "0x40([@3..@9 2]) 0x47(@1 0) 0x42(0)");
}

#[test]
fn nested_classes_know_their_places() {
    let text = "class A { protected interface I {} void f() { new Object() {}; } enum E { K { void g() {} }; abstract void g(); } }";
    let classes = compile(text);
    assert_eq!(
        ["A$I", "A$E", "A$E$1"].map(|it| classes.class(it).flags.bits()),
        [0x601, 0x4420, 0x4030]
    );
    classes.assert("A$I", "InnerClasses", "A$I A I 0x60c");
    classes.assert("A$E$1", "InnerClasses", "A$E A E 0x4408 | A$E$1 - - 0x4010");
    classes.assert("A$1", "EnclosingMethod", "A f:()V");
    classes.assert("A$1.<init>", "MethodParameters", "- 0x8010");
    classes.assert("A$E", "PermittedSubclasses", "A$E$1");
    classes.assert("A$E$1", "NestHost", "A");
    assert_eq!(classes.attribute("A", "NestMembers").unwrap().split(" | ").count(), 4);

    let copier =
        compile("class A { int f() { return B.C.K + 1; } } class B { interface C { int K = 1; } }");
    copier.assert("A", "InnerClasses", "B$C B C 0x608");

    let settings = Settings { release: Release::new(8), ..Settings::default() };
    let options = BuildOptions { parameters: true, source_file: false, ..BuildOptions::default() };
    let classes = compile_with(&[("A.java", text)], &settings, options);
    classes.assert("A$E.valueOf", "MethodParameters", "name 0x8000");
    for name in ["NestHost", "PermittedSubclasses", "SourceFile"] {
        assert_eq!(classes.attribute("A$E", name), None);
    }
}

#[test]
fn a_bridge_goes_where_an_erasure_first_differs() {
    let classes = compile(
        "import java.util.function.Supplier;
        abstract class Base { public void open() {} public final void shut() {} public String get() { return null; } }
        public class A extends Base implements Supplier<String>, Comparable<A> { public int compareTo(A a) { return 0; } }
        class Heir extends A {}
        class Again extends A { public String get() { return null; } }
        interface Narrow extends Supplier<String> { String get(); }
        class Outer implements Supplier<String> { public String get() { return null; } class In extends Outer {} }",
    );
    let get = "get()Ljava/lang/Object;";
    assert_eq!(
        classes.bridges("A"),
        ["get()Ljava/lang/String;", "open()V", get, "compareTo(Ljava/lang/Object;)I"]
    );
    assert_eq!(classes.bridges("Heir"), [""; 0]);
    assert_eq!(classes.bridges("Again"), [get]);
    assert_eq!(classes.bridges("Narrow"), [get]);
    assert_eq!(classes.bridges("Outer$In"), [get]);
}

#[test]
fn a_module_and_an_annotated_package_have_class_files() {
    let files = [
        (
            "module-info.java",
            "open module m { requires static java.sql; exports q; provides Runnable with q.B; }",
        ),
        ("q/package-info.java", "@Deprecated package q;"),
        ("q/B.java", "package q; public class B implements Runnable { public void run() {} }"),
    ];
    let classes = compile_with(&files, &Settings::default(), BuildOptions::default());
    let module = "m 0x20 - | [java.base 0x8000 -, java.sql 0x40 -] | [q 0x0 []] | [] | [] | [java/lang/Runnable [q/B]]";
    classes.assert("module-info", "Module", module);
    classes.assert("q/package-info", "RuntimeVisibleAnnotations", "@Ljava/lang/Deprecated; []");
    assert_eq!(classes.class("q/package-info").flags.bits(), 0x1600);
}

#[test]
fn ref_formals_and_sizes_survive_on_the_class_path() {
    let library = "public class L { public static int grid[2][3];
        public static void f(ref list<string> a, int b) {} public static void f(list<string> a, ref int b) {} }";
    let classes = compile_with(&[("L.sl", library)], &Settings::default(), BuildOptions::default());
    let folder = tempfile::tempdir().unwrap();
    let folder = Utf8Path::from_path(folder.path()).unwrap();
    for (class, bytes) in &classes.0 {
        let path = folder.join(format!("{}.class", class.name));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let settings = Settings { class_path: vec![folder.to_owned()], ..Settings::default() };
    let problems = |statement: &str| {
        let text = format!(
            "class U {{ void g(list<string> a, list<Object> o, int b) {{ {statement} }} }}"
        );
        messages(&check(&[("U.sl", &text)], &settings, BuildOptions::default())).len()
    };
    assert_eq!(problems("L.f(ref a, b); L.f(a, ref b); L.grid[1][2] = 0;"), 0);
    assert_eq!(["L.f(a, b);", "L.f(ref o, b);", "L.grid[1][3] = 0;"].map(problems), [1; 3]);
}

#[test]
fn paths_that_meet_have_the_least_upper_bound_of_their_values() {
    let classes = compile(
        "class A { Object f(boolean b, Integer i, Long l) { return b ? (Number) i : null; }
            Object g(int n, Error e, Exception x) { return switch (n) { case 0 -> e; default -> x; }; } }",
    );
    let last = |method| {
        classes.attribute(method, "StackMapTable").unwrap().rsplit(' ').next().unwrap().to_owned()
    };
    assert_eq!([last("A.f"), last("A.g")], ["java/lang/Integer", "java/lang/Throwable"]);
}

#[test]
fn a_class_whose_constant_a_constant_copies_is_an_inner_class() {
    let classes =
        compile("class A { static final int K = B.In.K; } class B { interface In { int K = 1; } }");
    classes.assert("A", "InnerClasses", "B$In B In 0x608");
}

#[test]
fn an_anonymous_enclosing_instance_keeps_its_constructor() {
    let text = "class A { class B {} Object o = new A() {}.new B() {}; }";
    let options =
        Options { build: Some(BuildOptions::default()), checks_once: true, ..Options::default() };
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply([Change::set_text("/p/A.java", text)]);
    workspace.check();
    let build = workspace.build().unwrap();
    let class = Listing::new(build.classes().find(|it| it.name == "A$1").unwrap().bytes).unwrap();
    assert!(class.members.iter().any(|it| it.name == "<init>"));
}
