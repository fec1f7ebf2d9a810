//! The explanations of the codes, and the page of the manual that is made from them.

use std::fmt::Write;
use std::fs;

use slc_ide::{Code, Severity, Utf8Path};

use super::{document, run};

/// Codes that no source text causes by itself. Other tests cover them.
const WITHOUT_EXAMPLES: [Code; 4] =
    [Code::UnreadableFile, Code::InternalError, Code::InvalidEncoding, Code::NeedsLombok];

const INTRODUCTION: &str = "\
# Diagnostics

<!-- Made from crates/defs/explanations by `UPDATE_DOCS=1 cargo test -p slc-ide explanations`. -->

Every diagnostic has one of these codes, and `slc explain CODE` prints its entry. In each failing
example, a comment marks the line that is reported. `[rules]` in [`slc.toml`](commands.md#slctoml)
changes the severity of a warning or a hint.

| Code | Severity | Meaning |
| --- | --- | --- |
";

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for code in Code::ALL {
        let (name, severity) = (code.name(), severity_name(code.severity()));
        writeln!(page, "| [`{name}`](#{name}) | {severity} | {} |", code.summary()).unwrap();
    }
    for code in Code::ALL {
        write!(page, "\n## {}\n\n{}\n\n{}", code.name(), code.summary(), code.explanation())
            .unwrap();
    }
    page
}

fn severity_name(severity: Severity) -> String {
    format!("{severity:?}").to_lowercase()
}

#[test]
fn the_manual_is_current() {
    let path = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/diagnostics.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, page()).unwrap();
    }
    let is_current = fs::read_to_string(&path).unwrap().lines().eq(page().lines());
    assert!(is_current, "docs/diagnostics.md is stale: run this test with UPDATE_DOCS=1");
}

#[test]
fn each_code_has_a_failing_and_a_fixed_example() {
    let mut faults = Vec::new();
    for &code in Code::ALL.iter().filter(|code| !WITHOUT_EXAMPLES.contains(code)) {
        let (name, examples) = (code.name(), document::parse(code.explanation()));
        let [example] = &examples[..] else { panic!("`{name}` needs one example") };
        let comments = |step: &[document::Block]| {
            let lines = step.iter().flat_map(|block| block.text.lines());
            lines.filter_map(|line| Some(line.split_once("// ")?.1.to_owned())).collect::<Vec<_>>()
        };
        let expected = format!("{}: [{name}]", severity_name(code.severity()));
        let steps: Vec<_> = example.steps.iter().map(|step| comments(step)).collect();
        assert_eq!(steps, [vec![expected], vec![]], "`{name}` must fail with its code, then pass");
        faults
            .extend(run(example).iter().map(|(line, fault)| format!("{name}.md:{line}: {fault}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
