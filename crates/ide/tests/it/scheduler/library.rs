//! Changes that reach a file through the class files that name a class in source.

use camino::Utf8Path;
use slc_ide::{BuildOptions, Change, MemoryLoader, Options, Settings, Workspace};

fn checked(options: Options, files: &[(&str, &str)]) -> Workspace {
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply(files.iter().map(|(name, text)| Change::set_text(*name, *text)));
    workspace.check();
    workspace
}

#[test]
fn a_function_type_that_merges_two_results() {
    let related = "package p; class Wide {} class Narrow extends Wide {}";
    let interfaces = "package p;
        interface I { Wide get(); } interface J { Narrow get(); } interface Both extends I, J {}";
    let library = checked(
        Options { build: Some(BuildOptions::default()), ..Options::default() },
        &[("/s/p/Results.java", related), ("/s/p/Both.java", interfaces)],
    );
    let folder = tempfile::tempdir().unwrap();
    let folder = Utf8Path::from_path(folder.path()).unwrap();
    std::fs::create_dir(folder.join("p")).unwrap();
    for class in library.build().unwrap_or_else(|_| panic!("the library is valid")).classes() {
        std::fs::write(folder.join(format!("{}.class", class.name)), class.bytes).unwrap();
    }

    let mut options = Options::default();
    options.config.apply(&Settings { class_path: vec![folder.to_owned()], ..Settings::default() });
    let user = ("/s/p/User.java", "package p; class User { Both both = () -> null; }");
    let apart = related.replace(" extends Wide", "");
    let mut workspace = checked(options, &[("/s/p/Results.java", &apart), user]);
    assert_eq!(workspace.diagnostics(user.0.into()).len(), 1);
    workspace.apply([Change::set_text("/s/p/Results.java", related)]);
    workspace.check();
    assert_eq!(workspace.diagnostics(user.0.into()).len(), 0);
}
