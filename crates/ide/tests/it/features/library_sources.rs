//! Definitions and documentation from the sources of a jar.

use std::fs;
use std::io::Write;

use rawzip::{DataDescriptorOutput, ZipArchiveWriter};
use slc_ide::{
    BuildOptions, Change, Config, Location, MemoryLoader, Options, RenameError, Snapshot, TextSize,
    Usage, Utf8Path, Workspace,
};
use tempfile::TempDir;

use super::fixture::path;

const SHAPE: &str = "package lib;
public interface Shape {
    /** The area. @see nothing
     * @param scale a factor */
    int area(int scale);
}";
const BOX: &str = "package lib;
/** A box. */
public class Box<T> implements Shape {
    private int side = 2;
    public Box() { fill((T) null); }
    public int area(int by) { return by * side; }
    /** By number. */ public void fill(int n) { area(n); }
    /** By item. */ public void fill(T item) { Helper.take(this); }
    /** A lid. */ public class Lid { /** Made. */ public Lid(String name) {} }
}";
const HELPER: &str = "package lib; class Helper { static void take(Box<?> box) {} }";
const SOURCES: [(&str, &str); 3] =
    [("lib/Shape.java", SHAPE), ("lib/Box.java", BOX), ("lib/Helper.java", HELPER)];
const USER: &str =
    "class U extends lib.Box<String> { int n = area(1); { fill(\"a\"); new Lid(\"b\"); } }";

fn write_zip<'a>(path: &Utf8Path, entries: impl IntoIterator<Item = (String, &'a [u8])>) {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let (mut entry, _) = archive.new_file(&name).start().unwrap();
        entry.write_all(bytes).unwrap();
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).unwrap();
    }
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, archive.finish().unwrap()).unwrap();
}

struct Library {
    folder: TempDir,
    jar: &'static str,
}

impl Library {
    /// Compiles `SOURCES` into `jar`, and puts `entries` in the archive `sources`.
    fn new(jar: &'static str, sources: &str, entries: &[(&str, &str)]) -> Self {
        let options = Options { build: Some(BuildOptions::default()), ..Options::default() };
        let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
        workspace.apply(SOURCES.map(|(name, text)| Change::set_text(path(name), text)));
        workspace.check();
        let (build, library) =
            (workspace.build().unwrap(), Self { folder: tempfile::tempdir().unwrap(), jar });
        write_zip(&library.top().join(jar), build.classes().map(|it| (it.file_name(), it.bytes)));
        write_zip(
            &library.top().join(sources),
            entries.iter().map(|it| (it.0.to_owned(), it.1.as_bytes())),
        );
        library
    }

    fn top(&self) -> &Utf8Path {
        Utf8Path::from_path(self.folder.path()).unwrap()
    }

    fn workspace(&self) -> Workspace {
        let mut config = Config::default();
        config.library.class_path = vec![self.top().join(self.jar)];
        let mut workspace = Workspace::with_loader(
            Options { config, ..Options::default() },
            MemoryLoader::default(),
        );
        workspace.apply([Change::open(path("U.java"), USER)]);
        workspace.check();
        workspace
    }
}

fn offset(text: &str, part: &str) -> TextSize {
    TextSize::new(text.find(part).unwrap() as u32)
}

fn definition(snapshot: &Snapshot, file: &Utf8Path, part: &str) -> Location {
    let source = snapshot.source(file).unwrap().unwrap();
    snapshot.definition(file, offset(source.text(), part)).unwrap().remove(0)
}

#[track_caller]
fn assert_at(found: &Location, text: &str, part: &str) {
    assert!(found.source.is_library() && found.path().is_relative(), "{found:?}");
    assert_eq!((found.source.text(), found.range.start()), (text, offset(text, part)));
}

#[test]
fn sources_are_found_where_build_tools_keep_them() {
    for (jar, sources) in [
        ("lib/shapes.jar", "lib/shapes-sources.jar"),
        ("org/shapes/1.0/shapes-1.0-linux.jar", "org/shapes/1.0/shapes-1.0-sources.jar"),
        ("org/shapes/1.0/3fa1/shapes-1.0.jar", "org/shapes/1.0/9bc2/shapes-1.0-sources.jar"),
    ] {
        let library = Library::new(jar, sources, &SOURCES);
        let workspace = library.workspace();
        assert_at(&definition(&workspace.snapshot(), &path("U.java"), "Box"), BOX, "Box<T>");
    }
}

#[test]
fn navigation_goes_into_a_source_and_on_from_there() {
    let library = Library::new("a.jar", "a-sources.jar", &SOURCES);
    let (workspace, user) = (library.workspace(), path("U.java"));
    let snapshot = workspace.snapshot();
    let fill = definition(&snapshot, &user, "fill");
    assert_at(&fill, BOX, "fill(T");
    assert_at(&definition(&snapshot, &user, "Lid"), BOX, "Lid(");
    let docs = |part| snapshot.hover(&user, offset(USER, part)).unwrap().unwrap().markdown.unwrap();
    assert_eq!([docs("fill"), docs("Lid")], ["By item.", "Made."]);
    assert_eq!(docs("area"), "The area. @see nothing\n\n**Parameters:**\n\n- `by` – a factor");

    // Another process knows the path too.
    let later = library.workspace();
    let (snapshot, source) = (later.snapshot(), fill.path());
    assert_at(&definition(&snapshot, source, "side;"), BOX, "side =");
    assert_at(&definition(&snapshot, source, "take"), HELPER, "take");
    assert_eq!(definition(&snapshot, source, "String").path(), "java/lang/String.sl");
    assert_eq!(snapshot.hover(source, offset(BOX, "by *")).unwrap().unwrap().signature, "int by");
    assert_at(
        &snapshot.super_declarations(source, offset(BOX, "area")).unwrap()[0],
        SHAPE,
        "area(",
    );
    let references = snapshot.references(source, offset(BOX, "area")).unwrap();
    let places = references.iter().map(|it| (it.location.path().file_name().unwrap(), it.usage));
    let expected =
        [("Box.java", Usage::Declaration), ("Box.java", Usage::Read), ("U.java", Usage::Read)];
    assert_eq!(Vec::from_iter(places), expected);
    assert_eq!(snapshot.direct_subtypes(source, offset(BOX, "Box")).unwrap()[0].name, "U");
    let refusal = snapshot.rename(source, offset(BOX, "side"), "x").unwrap();
    assert_eq!(refusal, Err(RenameError::Library("lib.Box.side".to_owned())));
}

#[test]
fn what_a_source_lacks_is_in_the_outline_and_its_errors_are_not_shown() {
    let stale =
        "package lib; public class Box<T> extends Missing { public void fill(T item) { int = ; } }";
    let library = Library::new("a.jar", "a-sources.jar", &[("lib/Box.java", stale)]);
    let workspace = library.workspace();
    let (snapshot, user) = (workspace.snapshot(), path("U.java"));
    assert_eq!(definition(&snapshot, &user, "area").path(), "lib/Box.sl");
    let fill = definition(&snapshot, &user, "fill");
    assert_at(&fill, stale, "fill");
    assert_eq!(snapshot.diagnostics(fill.path()).unwrap(), []);
}

#[test]
fn an_entry_with_a_strange_name_is_no_file() {
    let entries =
        [("lib/Box.java", BOX), ("XX/module-info.java", ""), ("XX/lib/Shape.java", SHAPE)];
    let library = Library::new("a.jar", "a-sources.jar", &entries);
    // The writer would not take the name.
    let sources = library.top().join("a-sources.jar");
    let mut bytes = fs::read(&sources).unwrap();
    while let Some(at) = bytes.windows(3).position(|it| it == b"XX/") {
        bytes[at..at + 2].copy_from_slice(b"..");
    }
    fs::write(&sources, bytes).unwrap();
    let workspace = library.workspace();
    let snapshot = workspace.snapshot();
    let found = definition(&snapshot, &path("U.java"), "Box");
    assert_eq!(definition(&snapshot, found.path(), "Shape").path(), "lib/Shape.sl");
    let outside = found.path().parent().unwrap().join("../../lib/Shape.java");
    assert!(snapshot.source(&outside).unwrap().is_none());
}

#[test]
fn a_damaged_archive_is_reported_and_leaves_the_outline() {
    let library = Library::new("a.jar", "a-sources.jar", &[]);
    fs::write(library.top().join("a-sources.jar"), "<html>404</html>").unwrap();
    let workspace = library.workspace();
    assert_eq!(workspace.library_errors(), []);
    assert_eq!(definition(&workspace.snapshot(), &path("U.java"), "Box").path(), "lib/Box.sl");
    assert_eq!(workspace.library_errors()[0].path, library.top().join("a-sources.jar"));
}

#[test]
fn completion_offers_a_jar_s_classes_with_their_documentation() {
    let library = Library::new("box.jar", "box-sources.jar", &SOURCES);
    let (mut workspace, file) = (library.workspace(), path("U.java"));
    let cases = [
        ("Lid", "Box.Lid", "A lid."),
        ("lib.Shape s = new ", "Box", "A box."),
        ("int n = new lib.Box<>().ar", "area", "The area."),
    ];
    for (code, inserted, documented) in cases {
        let text = format!("class U {{ {code}");
        workspace.apply([Change::open(&file, &*text)]);
        let snapshot = workspace.snapshot();
        let item = snapshot.completions(&file, TextSize::of(&text)).unwrap().items.remove(0);
        assert_eq!(item.text, inserted);
        assert_eq!(
            item.import.is_some_and(|it| it.text.contains("import lib.Box;")),
            inserted != "area"
        );
        let found = snapshot.completion_documentation(&file, &item.declaration.unwrap());
        assert!(found.unwrap().unwrap().text.starts_with(documented), "{code}");
    }
}
