//! The trace, the views, and the questions that rest on them.

mod bytecode;
mod frames;
mod links;
mod robustness;
mod scopes;
mod trace;
mod tree;
mod vars;

use slc_ide::{
    Change, MemoryLoader, Options, Severity, Snapshot, TextSize, Utf8PathBuf, Workspace,
};

use crate::project::ROOT;

/// Some files, of which the first is the one that is asked about.
struct Example {
    workspace: Workspace,
    path: Utf8PathBuf,
    text: String,
}

impl Example {
    fn new(files: &[(&str, &str)]) -> Self {
        let path = |name: &str| Utf8PathBuf::from(ROOT).join(name);
        let mut workspace = Workspace::with_loader(Options::default(), MemoryLoader::default());
        workspace.apply(files.iter().map(|&(name, text)| Change::set_text(path(name), text)));
        Self { workspace, path: path(files[0].0), text: files[0].1.to_owned() }
    }

    fn of(text: &str) -> Self {
        Self::new(&[("A.sl", text)])
    }

    /// A `.java` file without errors.
    #[track_caller]
    fn valid_java(text: &str) -> Self {
        let example = Self::new(&[("A.java", text)]);
        assert_eq!(example.errors(), Vec::<String>::new());
        example
    }

    fn snapshot(&self) -> Snapshot {
        self.workspace.snapshot()
    }

    /// The messages of the first file's errors.
    fn errors(&self) -> Vec<String> {
        let found = self.snapshot().diagnostics(&self.path).unwrap().into_iter();
        found.filter(|it| it.severity == Severity::Error).map(|it| it.message).collect()
    }

    /// The offset at which some text first starts.
    fn at(&self, text: &str) -> TextSize {
        TextSize::new(self.text.find(text).unwrap() as u32)
    }
}

#[test]
fn the_syntax_view_is_lossless_and_nested() {
    let example = Example::of("class A { // é\n  int x = ; }");
    let elements = example.snapshot().syntax(&example.path).unwrap().elements;
    let text: String = elements.iter().filter_map(|element| element.text.as_deref()).collect();
    assert_eq!(text, example.text);
    let name = elements.iter().find(|element| element.text.as_deref() == Some("x")).unwrap();
    let around = std::iter::successors(Some(name), |inner| Some(&elements[inner.parent?]));
    let kinds: Vec<_> = around.map(|element| element.kind.as_str()).collect();
    assert_eq!(
        kinds,
        ["Ident", "Declarator", "VariableDecl", "ClassBody", "ClassDecl", "SourceFile"]
    );
    assert_eq!((name.depth, name.position.line, name.position.column), (5, 2, 7));
    let tree = example.snapshot().syntax_tree(&example.path).unwrap().unwrap();
    assert_eq!(tree.to_string(), example.text);
}

#[test]
fn the_syntax_view_has_a_node_for_each_modern_construct() {
    let example = Example::valid_java(
        "record A<T>(java.util.List<? extends T> all) { enum E { X }
            @Deprecated int f(Object o) throws Exception {
                try (AutoCloseable c = () -> {}) { Runnable r = o::notify; }
                return switch (o) { case A<?>(var it) when it != null -> 1; default -> 0; }; } }",
    );
    let elements = example.snapshot().syntax(&example.path).unwrap().elements;
    let expected = "TypeParams TypeArgs Wildcard EnumConstant Annotation Resources LambdaExpr \
        MethodRef SwitchExpr RecordPattern TypePattern Guard";
    for kind in expected.split(' ') {
        assert!(elements.iter().any(|element| element.kind == kind), "{kind}");
    }
}
