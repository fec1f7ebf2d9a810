//! Runs the examples in `testdata` and `docs`. `testdata/README.md` describes their format.

mod document;
mod expectation;
mod explanations;
pub(crate) mod fixes;

use std::collections::BTreeMap;
use std::fs;

use document::{Block, Example};
use slc_ide::{Change, Config, MemoryLoader, Options, Utf8Path, Utf8PathBuf, Workspace};

use crate::project::{ROOT, staleness};

#[test]
fn examples_report_what_they_expect() {
    let repository = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let filter = std::env::var("SLC_TEST").unwrap_or_default();
    let (mut count, mut failures) = (0, Vec::new());
    for path in ["testdata", "docs"].iter().flat_map(|name| documents(&repository.join(name))) {
        let shown = path.strip_prefix(&repository).unwrap();
        for example in document::parse(&fs::read_to_string(&path).unwrap()) {
            let name = format!("{shown}: {}", example.title);
            if name.contains(&filter) {
                count += 1;
                let faults = run(&example).into_iter();
                let faults: Vec<_> =
                    faults.map(|(line, fault)| format!("  {shown}:{line}: {fault}")).collect();
                if !faults.is_empty() {
                    failures.push(format!("{name}\n{}", faults.join("\n")));
                }
            }
        }
    }
    assert!(count > 0, "no example's name contains `{filter}`");
    assert!(
        failures.is_empty(),
        "\n{}\n\n{} of {count} examples failed",
        failures.join("\n\n"),
        failures.len()
    );
}

fn documents(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let mut found = Vec::new();
    for entry in folder.read_dir_utf8().into_iter().flatten().flatten() {
        match entry.path() {
            path if path.is_dir() => found.extend(documents(path)),
            path if path.extension() == Some("md") => found.push(path.to_owned()),
            _ => {}
        }
    }
    found.sort();
    found
}

/// What is wrong with an example, by line of its document.
fn run(example: &Example) -> Vec<(usize, String)> {
    let loader = MemoryLoader::default();
    if example.steps.iter().flatten().any(|block| block.text.contains("lombok.")) {
        crate::lombok::declare_annotations(&loader);
    }
    let mut workspace = Workspace::with_loader(Options::default(), loader.clone());
    let mut files = BTreeMap::<Utf8PathBuf, &Block>::new();
    let mut faults = Vec::new();
    let has_hints = example.steps.iter().flatten().any(|block| block.text.contains("// hint:"));
    let add = |path: &Utf8Path, block: &Block| match block {
        _ if block.has("loaded") || path.ends_with(Config::FILE_NAME) => None,
        _ if block.has("open") || has_hints => Some(Change::open(path, block.text.as_str())),
        _ => Some(Change::AddFile(path.to_owned())),
    };
    for (number, step) in (1..).zip(&example.steps) {
        let mut changes = Vec::new();
        for block in step {
            faults.extend(
                block.unknown_flag().map(|flag| (block.line, format!("unknown word `{flag}`"))),
            );
            let path = Utf8Path::new(ROOT).join(&block.path);
            changes.push(Change::Close(path.clone()));
            if block.has("delete") {
                loader.delete(&path);
                files.remove(&path);
            } else {
                loader.write(&path, block.text.as_str());
                changes.extend(add(&path, block));
                files.insert(path, block);
            }
        }
        let options = match Config::discover(&loader, ROOT.into()) {
            Ok(config) => Options { config, ..Options::default() },
            Err(error) => return vec![(step[0].line, error.to_string())],
        };
        if step.iter().any(|block| block.path == Config::FILE_NAME) {
            workspace.set_options(options.clone());
        }
        workspace.apply(changes);
        workspace.check();
        let mut found = expectation::compare(&files, &workspace);
        let mut fresh =
            Workspace::with_loader(Options { checks_once: true, ..options }, loader.clone());
        fresh.apply(files.iter().filter_map(|(path, block)| add(path, block)));
        fresh.check();
        found.extend(staleness(&workspace, &fresh).map(|fault| (step[0].line, fault)));
        if number > 1 {
            found.iter_mut().for_each(|(_, fault)| *fault = format!("step {number}: {fault}"));
        }
        faults.extend(found);
    }
    faults
}

#[test]
fn the_harness_notices_each_kind_of_fault() {
    let faults = |code: &str| {
        let examples = document::parse(&format!("# Title\n\n```sl\n{code}\n```\n"));
        run(&examples[0])
            .into_iter()
            .map(|(line, fault)| format!("{line}: {fault}"))
            .collect::<Vec<_>>()
    };
    assert!(faults("class A { int x } // error: [syntax] \"expected `;`\"").is_empty());
    assert!(faults("// error: [syntax]\nclass A { int x }").is_empty());
    assert!(faults("class A { int x }")[0].starts_with("4: unexpected error: [syntax]"));
    assert_eq!(faults("\nclass A {} // error: [syntax]"), ["5: missing error: [syntax]"]);
    assert_eq!(faults("class A { int x } // error: [syntax] \"other words\"").len(), 2);
    assert_eq!(faults("class A { int x } // warning: [syntax]").len(), 2);
}
