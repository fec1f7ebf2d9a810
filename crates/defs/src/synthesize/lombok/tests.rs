//! Compares the expansion of `tests/Examples.java` with what `delombok` makes of it.
//!
//! To renew `tests/members.txt`, run `java -jar lombok.jar delombok -p Examples.java > FILE`, and
//! then this test with `DELOMBOKED=FILE`.

use std::collections::BTreeSet;
use std::fs;

use slc_syntax::{Dialect, Language};

use super::{Config, expand_file};
use crate::hir::*;

fn lower(text: &str) -> LoweredFile {
    crate::lower::lower(text, Dialect::Java, Language::LATEST_RELEASE)
}

fn list(all: impl Iterator<Item = String>, open: &str, close: &str) -> String {
    let all: Vec<_> = all.collect();
    if all.is_empty() { String::new() } else { [open, &all.join(", "), close].concat() }
}

/// A type by its simple name, as `delombok` qualifies more than slc does.
fn ty(written: &TypeRef) -> String {
    let element = match &written.element {
        ElementRef::Primitive(primitive) => primitive.keyword().to_owned(),
        ElementRef::Simple(name) => name.name.to_string(),
        ElementRef::Path(path) | ElementRef::Binary(_, path) => {
            let Segment { name, arguments } = path.last().unwrap();
            name.name.to_string() + &list(arguments.iter().flatten().map(ty), "<", ">")
        }
        ElementRef::Wildcard(Some((kind, bound))) => format!("? {kind:?} {}", ty(bound)),
        ElementRef::Wildcard(None) => "?".to_owned(),
        other => format!("{other:?}"),
    };
    element + &"[]".repeat(written.dimensions.into())
}

fn generics(all: &[TypeParameterDecl]) -> String {
    let one = |it: &TypeParameterDecl| {
        it.name.name.to_string() + &list(it.bounds.iter().map(ty), " extends ", "")
    };
    list(all.iter().map(one), "<", ">")
}

/// A line for each class and member, less the private helpers of `@Builder.Default`.
fn members(file: &LoweredFile) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for class in &file.classes {
        let around =
            std::iter::successors(Some(class), |it| Some(&file.classes[it.parent? as usize]));
        let names: Vec<_> = around.map(|it| it.decl.header.name.name.as_str()).collect();
        let path = names.into_iter().rev().collect::<Vec<_>>().join(".");
        let ClassDecl { header, members, generated } = &*class.decl;
        let extends = list(header.superclass.iter().map(ty), " extends ", "");
        let (modifiers, parameters) =
            (header.modifiers.keywords(), generics(&header.type_parameters));
        lines.insert(format!("{path}{parameters}{extends} [{modifiers}]"));
        for member in members.iter().chain(generated.iter().map(|it| &it.decl)) {
            let (name, modifiers) = (member.key.name, member.modifiers.keywords());
            if member.key.kind == MemberKind::Header || name.as_str().starts_with("$default$") {
                continue;
            }
            let formals = list(member.parameters.iter().map(|it| ty(&it.ty)), "", "");
            let formals =
                if member.key.kind == MemberKind::Field { formals } else { format!("({formals})") };
            let (result, parameters) = (ty(&member.ty), generics(&member.type_parameters));
            let throws = list(member.throws.iter().map(ty), " throws ", "");
            lines.insert(format!(
                "{path}#{name}{parameters}{formals}: {result}{throws} [{modifiers}]"
            ));
        }
    }
    lines
}

fn expanded(text: &str, configs: &[&str]) -> BTreeSet<String> {
    members(&expand_file(&lower(text), || Config::new(configs.iter().copied())).unwrap().0)
}

#[test]
fn members_are_those_of_delombok() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/synthesize/lombok/tests/members.txt");
    if let Some(delomboked) = std::env::var_os("DELOMBOKED") {
        let lines = members(&lower(&fs::read_to_string(delomboked).unwrap()));
        fs::write(path, lines.into_iter().map(|line| line + "\n").collect::<String>()).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect();
    let found = expanded(include_str!("tests/Examples.java"), &[]);
    let (extra, missing) = (found.difference(&expected), expected.difference(&found));
    assert!(found == expected, "extra: {extra:#?}\nmissing: {missing:#?}");
}

#[test]
fn each_key_of_the_configuration_counts() {
    let text =
        "@lombok.Data @lombok.Builder @lombok.CustomLog class A { boolean isOn; int xAxis; }";
    let cases: [(&[&str], &str); 13] = [
        (&["lombok.accessors.chain = true"], "A#setOn(boolean): A [public]"),
        (&["lombok.accessors.fluent=true\r\n"], "A#xAxis(int): A [public]"),
        (&["LOMBOK.accessors.makefinal = TRUE"], "A#isOn(): boolean [public final]"),
        (&["lombok.accessors.prefix += x"], "A#getAxis(): int [public]"),
        (
            &["lombok.accessors.prefix += x", "lombok.accessors.prefix -= x"],
            "A#getXAxis(): int [public]",
        ),
        (&["lombok.accessors.capitalization = beanspec"], "A#getxAxis(): int [public]"),
        (&["lombok.getter.noIsPrefix = true"], "A#getIsOn(): boolean [public]"),
        (
            &["lombok.getter.noIsPrefix = true", "clear lombok.getter.noIsPrefix"],
            "A#isOn(): boolean [public]",
        ),
        (
            &["lombok.builder.className = Far", "lombok.builder.className = My*"],
            "A.MyA [public static]",
        ),
        (&["lombok.noArgsConstructor.extraPrivate = true"], "A#<init>(): Void [private]"),
        (
            &[
                "lombok.fieldDefaults.defaultPrivate = true\n# lombok.fieldDefaults.defaultFinal = true",
            ],
            "A#xAxis: int [private]",
        ),
        (
            &["lombok.log.custom.declaration = p.Sink p.Sinks.of(NAME)"],
            "A#log: Sink [private static final]",
        ),
        (
            &[
                "lombok.log.custom.declaration = p.Sink.of(TYPE)",
                "lombok.log.fieldName = out\nlombok.log.fieldIsStatic = false",
            ],
            "A#out: Sink [private final]",
        ),
    ];
    for (configs, member) in cases {
        let found = expanded(text, configs);
        assert!(found.contains(member), "{configs:?} gives no `{member}`, but {found:#?}");
    }
}

#[test]
fn a_namesake_is_no_use_of_lombok() {
    let texts = [
        "import lombok.*; import org.example.Value; @Value class A { int lombok; }",
        "import lombok.*; @interface Data {} @Data class A { val val = null; }",
        "import lombok.Getter; @lombok.Generated class A { @javax.annotation.Nonnull String s; }",
    ];
    for text in texts {
        assert!(expand_file(&lower(text), Config::default).is_none(), "{text}");
    }
}

/// Run it on a real project, with its sources in `LOMBOK_SOURCES`, and what `delombok -d` makes of
/// them in `DELOMBOKED_SOURCES`.
#[test]
#[ignore = "it needs a project and Lombok"]
fn a_project_has_the_members_of_its_delomboked_copy() {
    let [sources, copy] = ["LOMBOK_SOURCES", "DELOMBOKED_SOURCES"]
        .map(|name| std::path::PathBuf::from(std::env::var_os(name).unwrap()));
    let (mut pending, mut agreed, mut differing) = (vec![sources.clone()], 0, Vec::new());
    while let Some(path) = pending.pop() {
        pending.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
        if path.extension().is_none_or(|it| it != "java") {
            continue;
        }
        let configs =
            path.ancestors().map(|folder| fs::read_to_string(folder.join("lombok.config")));
        let configs = Vec::from_iter(configs.flatten());
        let written = lower(&fs::read_to_string(&path).unwrap());
        let expanded = expand_file(&written, || Config::new(configs.iter().rev().map(|it| &**it)));
        let found = members(expanded.as_ref().map_or(&written, |it| &it.0));
        let delomboked = copy.join(path.strip_prefix(&sources).unwrap());
        let expected = members(&lower(&fs::read_to_string(delomboked).unwrap()));
        agreed +=
            found.intersection(&expected).filter(|it| !members(&written).contains(*it)).count();
        differing.extend(found.difference(&expected).map(|it| format!("extra {it}")));
        differing.extend(expected.difference(&found).map(|it| format!("missing {it}")));
    }
    println!("{agreed} generated or changed members agree");
    assert!(agreed > 0 && differing.is_empty(), "{differing:#?}");
}
