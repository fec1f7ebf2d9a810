//! Tests of decoding, on the built-in library and on class files written here.

use camino::Utf8Path;
use slc_classfile::class::{
    AccessFlags, Attribute, Code, Constant, Header, InnerClass, LocalVariable, Member, write_class,
};
use tempfile::TempDir;

use crate::hir::{ClassKind, Literal, MemberKind, Modifiers, Retention, Targets};
use crate::*;

#[salsa::db]
struct Database {
    storage: salsa::Storage<Self>,
    library: Library,
    drafts: Drafts,
    _classes: Option<TempDir>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn root_of(&self, _: File, _: Name) -> Root {
        Root(0)
    }
    fn class_cell(&self, _: Root, _: Name, _: Name) -> ClassCell {
        ClassCell::new(self, Vec::new())
    }
    fn package_cell(&self, _: Root, _: Name) -> PackageCell {
        PackageCell::new(self, PackageContents::Nothing)
    }
    fn library(&self) -> &Library {
        &self.library
    }
    fn drafts(&self) -> &Drafts {
        &self.drafts
    }
}

impl Database {
    fn new(options: &LibraryOptions, classes: Option<TempDir>) -> Self {
        let (library, drafts) = (Library::open(options), Drafts::default());
        Self { storage: salsa::Storage::default(), library, drafts, _classes: classes }
    }

    fn built_in(release: u8) -> Self {
        Self::new(
            &LibraryOptions { release: Release::new(release).unwrap(), ..Default::default() },
            None,
        )
    }

    /// A database whose class path has these class files in the package `p`.
    fn with_classes(classes: &[(&str, Vec<u8>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(folder.path()).unwrap().to_owned();
        std::fs::create_dir(root.join("p")).unwrap();
        for (name, bytes) in classes {
            std::fs::write(root.join(format!("p/{name}.class")), bytes).unwrap();
        }
        Self::new(&LibraryOptions { class_path: vec![root], ..Default::default() }, Some(folder))
    }

    fn class(&self, package: &str, name: &str) -> Option<ClassId> {
        self.library.class(self, Name::new(package), Name::new(name))
    }

    fn info(&self, package: &str, name: &str) -> &ClassInfo {
        class_info(self, self.class(package, name).unwrap())
    }

    fn text(&self, package: &str, name: &str) -> &str {
        self.class(package, name).unwrap().file(self).text(self)
    }

    #[track_caller]
    fn assert_declares(&self, package: &str, name: &str, line: &str) {
        let text = self.text(package, name);
        assert!(text.lines().any(|printed| printed.trim() == line), "{text}");
    }
}

fn class(
    name: &str,
    attributes: Vec<Attribute<'_>>,
    fields: &[Member<'_>],
    methods: &[Member<'_>],
) -> Vec<u8> {
    let name = format!("p/{name}");
    let header = Header {
        major_version: 61,
        flags: AccessFlags::PUBLIC,
        name: name.as_str().into(),
        superclass: Some("java/lang/Object".into()),
        interfaces: Vec::new(),
        attributes,
    };
    write_class(&header, fields, methods).unwrap()
}

fn member<'a>(
    flags: AccessFlags,
    name: &'a str,
    descriptor: &'a str,
    attributes: Vec<Attribute<'a>>,
) -> Member<'a> {
    Member { flags, name: name.into(), descriptor: descriptor.into(), attributes }
}

#[test]
fn declarations_keep_their_generics_names_and_modifiers() {
    let db = Database::built_in(25);
    let has = |package, name, line| db.assert_declares(package, name, line);
    has("java.util", "Map", "public abstract Set<Map.Entry<K, V>> entrySet();");
    has("java.util", "Map", "public default V getOrDefault(Object key, V defaultValue);");
    has("java.util", "Arrays", "public static <T> List<T> asList(T... a);");
    has(
        "java.util",
        "Collections",
        "public static <T extends Object & Comparable<? super T>> T max(Collection<? extends T> coll);",
    );
    has(
        "java.util",
        "Optional",
        "public <X extends Throwable> T orElseThrow(java.util.function.Supplier<? extends X> exceptionSupplier) throws X;",
    );
    has("java.util", "Date", "@Deprecated public int getYear();");
    has("java.io", "Closeable", "public abstract void close() throws IOException;");
    has("java.lang", "Deprecated", "public abstract String since(); // has a default");
    has("javax.swing", "JTable", "protected AccessibleJTable();");
    has(
        "jdk.net",
        "UnixDomainPrincipal",
        "public record UnixDomainPrincipal(java.nio.file.attribute.UserPrincipal user, java.nio.file.attribute.GroupPrincipal group) {",
    );
    assert!(!db.text("java.lang", "String").contains("compareTo(Object"));
    assert_eq!(db.info("java.lang", "Object").header.superclass, None);
    assert_eq!(db.info("java.util", "List").header.superclass, None);
    assert!(db.info("java.lang", "String").header.superclass.is_some());
}

#[test]
fn constants_have_exact_values() {
    let db = Database::built_in(8);
    let has =
        |name, text| db.assert_declares("java.lang", name, &format!("public static final {text};"));
    has("Long", "long MIN_VALUE = -9223372036854775808L");
    has("Float", "float NEGATIVE_INFINITY = -1.0f / 0.0f");
    has("Character", r"char MAX_VALUE = '\uffff'");
    has("System", "java.io.PrintStream out");
    let math = class_scope(&db, db.class("java.lang", "Math").unwrap());
    let pi = math.named(MemberKind::Field, Name::new("PI")).next().unwrap();
    assert_eq!(math.outline.value(pi), Some(&Literal::Double(std::f64::consts::PI.to_bits())));
}

#[test]
fn kinds_seals_previews_and_meta_annotations_are_decoded() {
    let db = Database::built_in(25);
    let state = class_info(&db, db.info("java.lang", "Thread").member_classes[&Name::new("State")]);
    assert!(state.is_enum() && state.modifiers.is_static() && state.modifiers.is_final());
    db.assert_declares("java.lang", "Thread", "RUNNABLE,");
    let sealed = db.info("java.lang.constant", "ConstantDesc");
    assert!(sealed.modifiers.contains(Modifiers::SEALED) && sealed.header.permits.len() == 9);
    assert!(db.info("java.lang", "StableValue").modifiers.contains(Modifiers::PREVIEW));
    assert!(!db.info("java.lang", "ScopedValue").modifiers.contains(Modifiers::PREVIEW));
    assert!(
        Database::built_in(21)
            .info("java.lang", "ScopedValue")
            .modifiers
            .contains(Modifiers::PREVIEW)
    );

    let meta = |package, name| db.info(package, name).header.meta_annotations.as_deref().unwrap();
    let safe_varargs = meta("java.lang", "SafeVarargs");
    assert_eq!(safe_varargs.targets, Some(Targets::METHOD | Targets::CONSTRUCTOR));
    assert!(safe_varargs.is_documented && safe_varargs.retention == Retention::Runtime);
    assert_eq!(meta("java.lang", "Override").retention, Retention::Source);
    assert!(meta("jdk.jfr", "Category").is_inherited);
}

#[test]
fn the_library_lists_top_level_classes_packages_and_modules() {
    let db = Database::built_in(25);
    let (library, util) = (&db.library, Name::new("java.util"));
    let classes = library.classes_in(util);
    assert!(classes.contains(&Name::new("Map")) && !classes.contains(&Name::new("Map$Entry")));
    assert_eq!([db.class("java.util", "Map$Entry"), db.class("java.util", "Entry")], [None; 2]);
    assert!(!library.has_package(Name::new("java")) && library.has_subpackages(Name::new("java")));
    assert_eq!(library.module_of(util), Some(Name::new("java.base")));
    let exports = &library.module(Name::new("java.base")).unwrap().exports;
    assert!(exports.contains(&Exports { package: util, to: Vec::new() }));
    let file = db.class("java.util", "Map").unwrap().file(&db);
    assert_eq!(library.file(&db, "java/util/Map.sl".into()), Some(file));
}

#[test]
fn every_member_has_its_name_in_the_printed_outline() {
    let db = Database::built_in(25);
    for package in ["java.lang", "java.lang.annotation", "java.io", "jdk.net"] {
        let names = db.library.classes_in(Name::new(package));
        let mut pending: Vec<_> =
            names.iter().map(|it| db.class(package, it.as_str()).unwrap()).collect();
        while let Some(class) = pending.pop() {
            let (info, text) = (class_info(&db, class), class.file(&db).text(&db));
            assert_eq!(file_items(&db, class.file(&db)).lowered.errors, [], "{text}");
            let tokens = slc_syntax::lex(text);
            let word_at =
                |site: Site| &text[tokens.ranges()[site.tokens(&db).unwrap().first as usize]];
            assert_eq!(word_at(Site::Class(class)), info.name().as_str());
            for member in &class_scope(&db, class).outline.members {
                let is_constructor = member.key.kind == MemberKind::Constructor;
                let name = if is_constructor { info.name() } else { member.key.name };
                assert_eq!(
                    word_at(Site::Member(MemberId { class, key: member.key })),
                    name.as_str()
                );
            }
            pending.extend(info.member_classes.values());
        }
    }
    assert_eq!(db.library.errors(), []);
}

#[test]
fn what_compilers_add_is_left_out() {
    let inner = InnerClass {
        class: "p/$A$In".into(),
        outer: Some("p/$A".into()),
        simple_name: Some("In".into()),
        flags: AccessFlags::PRIVATE,
    };
    let nesting = || vec![Attribute::InnerClasses(vec![inner])];
    let variable = |slot, name: &'static str| LocalVariable {
        start: 0,
        length: 1,
        name: name.into(),
        descriptor: "I".into(),
        slot,
    };
    let variables =
        Attribute::LocalVariableTable(vec![variable(4, "second"), variable(2, "first")]);
    let code = Attribute::Code(Code { attributes: vec![variables], ..Code::default() });
    let (none, value) =
        (AccessFlags::empty(), || vec![Attribute::ConstantValue(Constant::String("a\"\n".into()))]);
    let fields = [
        member(AccessFlags::FINAL, "text", "Ljava/lang/String;", value()),
        member(none, "variable", "Ljava/lang/String;", value()),
        member(none, "this$0", "Lp/$A;", vec![Attribute::Synthetic]),
    ];
    let methods = [
        member(none, "<init>", "(Lp/$A;JI)V", vec![code]),
        member(AccessFlags::STATIC, "<clinit>", "()V", vec![]),
        member(AccessFlags::SYNTHETIC, "access$0", "()V", vec![]),
        member(AccessFlags::BRIDGE, "size", "(I)I", vec![]),
        member(none, "box-impl", "()V", vec![]),
    ];
    let db = Database::with_classes(&[
        ("$A", class("$A", nesting(), &[], &[])),
        ("$A$In", class("$A$In", nesting(), &fields, &methods)),
        ("User", class("User", vec![], &[member(none, "unlisted", "Lp/$A$In;", vec![])], &[])),
    ]);
    let expected = r#"package p;

public class $A {

    private class In {
        final String text = "a\"\n";
        String variable;
        In(long first, int second);
        int size(int arg0);
    }
}
"#;
    assert_eq!(db.text("p", "$A"), expected);
    db.assert_declares("p", "User", "$A.In unlisted;");
    assert_eq!(db.library.classes_in(Name::new("p")), ["$A", "User"].map(Name::new));
}

#[test]
fn an_unreadable_class_is_missing_and_gives_one_error() {
    let whole = class("Cut", vec![], &[], &[]);
    let malformed = [
        member(AccessFlags::empty(), "a", "(", vec![]),
        member(AccessFlags::empty(), "b", ")", vec![]),
    ];
    let db = Database::with_classes(&[
        ("Cut", whole[..whole.len() - 1].to_vec()),
        ("Malformed", class("Malformed", vec![], &[], &malformed)),
        ("Moved", whole),
    ]);
    assert_eq!(db.library.errors(), []);
    for name in ["Cut", "Moved"] {
        assert_eq!(db.info("p", name).header.kind, ClassKind::Missing);
        assert!(class_scope(&db, db.class("p", name).unwrap()).outline.members.is_empty());
    }
    let members = &class_scope(&db, db.class("p", "Malformed").unwrap()).outline.members;
    assert!(
        members.len() == 2 && members.iter().all(|it| it.modifiers.contains(Modifiers::BROKEN))
    );
    let errors = db.library.errors();
    let files: Vec<_> = errors.iter().map(|error| error.path.file_name().unwrap()).collect();
    assert_eq!(files, ["Cut.class", "Malformed.class", "Moved.class"]);
}
